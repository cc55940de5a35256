"""Gives system errors in Pyodide the numbers that they have on Linux, such as 2 for ENOENT."""

import errno
import os
import sys

# Linux numbers these from 1. A dash stands for a number that has no name.
_NAMES = """
    EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT
    ENOTBLK EBUSY EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG
    ENOSPC ESPIPE EROFS EMLINK EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP
    - ENOMSG EIDRM ECHRNG EL2NSYNC EL3HLT EL3RST ELNRNG EUNATCH ENOCSI EL2HLT EBADE EBADR EXFULL
    ENOANO EBADRQC EBADSLT - EBFONT ENOSTR ENODATA ETIME ENOSR ENONET ENOPKG EREMOTE ENOLINK EADV
    ESRMNT ECOMM EPROTO EMULTIHOP EDOTDOT EBADMSG EOVERFLOW ENOTUNIQ EBADFD EREMCHG ELIBACC ELIBBAD
    ELIBSCN ELIBMAX ELIBEXEC EILSEQ ERESTART ESTRPIPE EUSERS ENOTSOCK EDESTADDRREQ EMSGSIZE
    EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT ENOTSUP EPFNOSUPPORT EAFNOSUPPORT
    EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED ECONNRESET ENOBUFS EISCONN
    ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN EHOSTUNREACH EALREADY
    EINPROGRESS ESTALE EUCLEAN ENOTNAM ENAVAIL EISNAM EREMOTEIO EDQUOT ENOMEDIUM EMEDIUMTYPE
    ECANCELED ENOKEY EKEYEXPIRED EKEYREVOKED EKEYREJECTED EOWNERDEAD ENOTRECOVERABLE
"""
_TO_LINUX = {
    vars(errno)[name]: number
    for number, name in enumerate(_NAMES.split(), 1)
    if name in vars(errno)
}
_FROM_LINUX = {linux: own for own, linux in _TO_LINUX.items()}
_own_text = os.strerror


def renumber_names() -> None:
    """Changes `os.strerror`, the module `errno`, and the names that others have taken from it."""
    numbers = {name: own for name, own in vars(errno).items() if name.startswith("E")}
    for names in [getattr(module, "__dict__", {}) for module in sys.modules.values()]:
        for name in numbers.keys() & names.keys():
            if names[name] == numbers[name]:
                names[name] = _TO_LINUX.get(numbers[name], numbers[name])
    vars(errno)["errorcode"] = {n: errno.errorcode[own] for n, own in _FROM_LINUX.items()}
    vars(os)["strerror"] = lambda number: _own_text(_FROM_LINUX.get(number, -1))


def renumber(error: OSError) -> None:
    """Mends an error as it is raised. It may raise another, which then takes its place."""
    if type(number := error.errno) is not int:
        return
    if number in _TO_LINUX and error.strerror == _own_text(number):  # Pyodide's C code made it.
        error.errno = _TO_LINUX[number]
        error.args = error.errno, *error.args[1:]
    elif number in _FROM_LINUX and type(error) is _error_class_for(number):
        # Python code made it with `OSError(number, ...)`, which picks a class by Pyodide's numbers.
        kind = _error_class_for(_FROM_LINUX[number])
        if kind is not type(error):
            meant = kind(number, error.strerror, error.filename)
            raise meant.with_traceback(error.__traceback__) from error.__cause__


def _error_class_for(own_number: int) -> type[OSError]:
    return type(OSError(own_number, ""))
