"""Looks into a released kit, whose checker is one archive."""

import gzip
import zipfile


def all_files(kit):
    """Gives every file's content by its path, also from inside the archive and decompressed."""
    paths = (path for path in kit.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(kit).as_posix(): path.read_bytes() for path in paths}
    with zipfile.ZipFile(kit / "checker.pyz") as archive:
        files |= {f"checker/{name}": archive.read(name) for name in archive.namelist()}
    del files["checker.pyz"]
    return {n: gzip.decompress(data) if n.endswith(".gz") else data for n, data in files.items()}


def unpacked(kit, folder):
    with zipfile.ZipFile(kit / "checker.pyz") as archive:
        archive.extractall(folder)
    return folder
