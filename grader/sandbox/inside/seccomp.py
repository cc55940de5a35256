"""Confines a guest's system calls. This is the only module that knows the seccomp binding."""

import contextlib
import ctypes
import errno
import fcntl
import os
import socket
import struct
import tempfile
import termios

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

# Landlock decides which files these may touch.
_FILES = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 ftruncate fsync fdatasync umask
"""
_ITSELF = """
    brk mmap munmap mremap mprotect madvise futex set_robust_list set_tid_address rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo getrusage times getrlimit
    clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep getrandom
    sched_yield sched_getaffinity alarm setitimer getitimer pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    recvfrom getsockname
"""
# These report success and do nothing, so that shutil.copy works in the scratch folder.
_IGNORED = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr"

_AS_A_TREE = 2  # the kernel tries every call on a new filter, and a list makes that slow
_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_CAPABILITY_VERSION = 0x20080522
_FCNTL_COMMANDS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *(fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK),
)
_IOCTL_REQUESTS = (termios.TCGETS, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)


class SyscallRules:
    """Holds an allow-list, which is compiled once in the server and installed in each guest."""

    def __init__(self, folder: str) -> None:
        with tempfile.TemporaryFile(dir=folder) as file:  # conda's Python has no memfd_create
            _allow_list().export_bpf(file)
            file.seek(0)
            code = file.read()
        self._code = ctypes.create_string_buffer(code)
        self._program = struct.pack("HP", len(code) // 8, ctypes.addressof(self._code))
        self._libc = ctypes.CDLL(None, use_errno=True)

    def enforce(self) -> None:
        """Drops all capabilities and installs the filter in this process, for good."""
        header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION, 0))
        if self._libc.capset(header, bytes(24)) != 0:
            raise OSError(ctypes.get_errno(), "capabilities could not be dropped")
        if self._libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, self._program, 0, 0) != 0:
            raise OSError(ctypes.get_errno(), "the seccomp filter was refused")


def _allow_list() -> pyseccomp.SyscallFilter:
    # ENOSYS, not EPERM: only then does the C library fall back from clone3 to clone for threads.
    rules = pyseccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    with contextlib.suppress(AttributeError, OSError):  # before libseccomp 2.5
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, _AS_A_TREE)
    for name in (_FILES + _ITSELF).split():
        rules.add_rule(ALLOW, name)
    for name in _IGNORED.split():
        rules.add_rule(ERRNO(0), name)
    # Before its third version, Landlock lets O_TRUNC empty a file that is opened without writing.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for command in _FCNTL_COMMANDS:
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for request in _IOCTL_REQUESTS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    # asyncio wakes itself through a stream pair; a datagram pair could reach a named socket.
    stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    rules.add_rule(ALLOW, "sendto", Arg(4, EQ, 0))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    return rules
