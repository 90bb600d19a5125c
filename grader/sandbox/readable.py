"""The files that Python itself needs, and so the only ones that student code may read."""

import glob
import os
import sys
from collections.abc import Collection, Iterator

_SYSTEM = ("/etc/ld.so.cache", "/dev/urandom", "/dev/zero", "/usr/share/zoneinfo", "/sys/devices/system/cpu")
_NEVER = ("grader", "mlreference", "__main__")


def readable_paths(package_folders: Collection[str], hidden: Collection[str]) -> Iterator[str]:
    """The standard library, shared libraries, and the packages that are loaded by now."""
    folders = {os.path.realpath(folder) for folder in package_folders}
    library = {os.path.realpath(folder) for folder in sys.path} - folders
    installed = {os.path.join(folder, name) for folder in library for name in ("site-packages", "dist-packages")}
    secret = {os.path.realpath(path) for path in hidden}
    for path in {*library, *_SYSTEM, *_shared_library_folders()}:
        yield from _without(os.path.realpath(path), secret | folders | installed)
    for path in _loaded_packages(folders):
        yield from _without(os.path.realpath(path), secret)


def _loaded_packages(folders: set[str]) -> Iterator[str]:
    # A package has imported what it depends on. Time zones are the exception: pandas loads them late.
    names = {name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names - set(_NEVER)
    for folder in folders:
        yield from glob.glob(os.path.join(glob.escape(folder), "*.libs"))
        for name in (*names, "tzdata", "pytz"):
            yield from filter(os.path.exists, (os.path.join(folder, name), os.path.join(folder, name + ".py")))


def _shared_library_folders() -> Iterator[str]:
    with open("/proc/self/maps") as maps:
        folders = {os.path.dirname(line[line.index("/") :]) for line in maps if "/libc.so" in line or "/libc-" in line}
    for folder in {*folders, os.path.join(sys.base_prefix, "lib")}:
        if os.path.basename(folder).endswith(("-gnu", "-gnueabihf")):
            yield folder
        else:  # such a folder holds other things too, and every Python's packages among them
            yield from glob.glob(os.path.join(glob.escape(folder), "*.so*"))


def _without(path: str, hidden: set[str]) -> Iterator[str]:
    """Landlock can only allow, so a folder that holds a hidden one is allowed entry by entry."""
    if path in hidden or not os.path.exists(path):
        return
    if not any(secret.startswith(path + os.sep) and os.path.exists(secret) for secret in hidden):
        yield path
        return
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _without(entry.path, hidden)
