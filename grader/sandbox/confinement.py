"""The four layers on Linux. Each is prepared once, in the server, and applied in every child."""

import ctypes
import errno
import fcntl
import importlib
import math
import os
import resource
import signal
import struct
from collections.abc import Callable, Iterable

MEMORY_BYTES = 512 * 2**20
FILE_BYTES = 8 * 2**20
OPEN_FILES = 32

# Landlock decides which files these may touch. Nothing here starts, signals or talks to another process.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd
    unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise futex getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer getitimer alarm
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit nanosleep clock_nanosleep
    select pselect6 poll ppoll pause sched_yield sched_getaffinity
    getpid gettid getuid geteuid getgid getegid uname sysinfo exit exit_group
"""
_USUAL_IMPORTS = """
    __future__ bisect collections copy csv dataclasses decimal enum fractions functools heapq itertools math numbers
    operator pprint random re statistics string time typing warnings
"""
_FIONCLEX, _FIOCLEX = 0x5450, 0x5451
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 1, 22, 38, 2
_CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capset = _libc.prctl, _libc.capset
_prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong)

Apply = Callable[[float], None]  # takes the job's CPU seconds


def _succeeded(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def die_with_parent(parent: int) -> None:
    _succeeded(_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, None, 0, 0))
    if os.getppid() != parent:
        os._exit(1)


def other_user(user: int, folder: str, scratch: str) -> Callable[[int], None]:
    """For root where there is no Landlock: files' permissions then keep the code out. It takes the server's id."""
    os.chmod(folder, 0o711)
    os.chown(scratch, user, user)
    for module in _USUAL_IMPORTS.split():  # Python itself may lie in root's home
        importlib.import_module(module)

    def apply(server: int) -> None:
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
        die_with_parent(server)  # a change of user clears that

    return apply


def limits() -> Apply:
    with open("/proc/self/statm") as sizes:
        in_use = int(sizes.read().split()[0]) * resource.getpagesize()

    def apply(seconds: float) -> None:
        for kind, most in (
            (resource.RLIMIT_AS, in_use + MEMORY_BYTES),
            (resource.RLIMIT_CPU, math.ceil(seconds)),
            (resource.RLIMIT_FSIZE, FILE_BYTES),
            (resource.RLIMIT_NOFILE, OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(kind)[1]
            limit = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(kind, (limit, limit))

    return apply


def capabilities() -> Apply:
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    return lambda seconds: _succeeded(_capset(header, none))


def landlock(readable: Iterable[str], scratch: str) -> Apply:
    from landlockpy import AccessFS, Ruleset

    rules = Ruleset()
    for path in readable:
        rules.allow_path(path, AccessFS.READ_FILE | AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.READ_FILE)
    writing = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    rules.allow_path(os.devnull, writing)
    # Plain files only, so that the folder is quick to measure and safe to empty.
    rules.allow_path(scratch, writing | AccessFS.READ_DIR | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE)

    def apply(seconds: float) -> None:
        rules.restrict()
        rules.close()  # or this child could add rules for the next

    return apply


def seccomp() -> Apply:
    import pyseccomp
    from pyseccomp import ALLOW, EQ, MASKED_EQ, Arg

    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        rules.add_rule(ALLOW, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for request in (_FIOCLEX, _FIONCLEX):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read its own limits only
    # libseccomp would compile the filter again for each child, which costs more than the cases do.
    reading, writing = os.pipe()
    with open(reading, "rb") as compiled:
        with open(writing, "wb") as export:
            rules.export_bpf(export)
        program = ctypes.create_string_buffer(compiled.read())
    header = ctypes.create_string_buffer(struct.pack("HP", len(program) // 8, ctypes.addressof(program)))

    def apply(seconds: float, _kept_alive: object = program) -> None:
        _succeeded(_prctl(_PR_SET_NO_NEW_PRIVS, 1, None, 0, 0))
        _succeeded(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0))

    return apply
