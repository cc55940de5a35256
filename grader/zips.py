"""Writes reproducible zips: the same files give the same bytes, at any time and on any system."""

import io
import zipfile
from collections.abc import Collection, Mapping

_UNIX = 3  # unzip ignores a file's mode unless the zip says that it was made on Unix


def zipped(
    files: Mapping[str, bytes], *, executable: Collection[str] = (), compress: bool = False
) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = _UNIX
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)
    return stream.getvalue()
