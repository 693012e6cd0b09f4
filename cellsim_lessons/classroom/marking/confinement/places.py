"""What a copy may read outside its own folder: Python and its libraries.

Neither `sys.path` nor `sys.prefix` will do. The teacher's own folder may be on the first, and a
virtual environment may have been made in it.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

_OF_PYTHON = ("lib", "lib64", "Lib", "DLLs", "Library/bin", "share/zoneinfo")
_OF_THE_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew/Cellar"),
    *("/usr/share/zoneinfo", "/etc/localtime", "/usr/share/fonts", "/dev/urandom"),
    *("/etc/mime.types", "/etc/apache2/mime.types"),  # for `mimetypes`
    *("/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu"),  # for the libraries that count processors
    "/proc/self/statm",  # for the limit on memory
)


def is_library(entry: str) -> bool:
    """Whether an entry of `sys.path` holds installed modules, and not someone's files."""
    path = Path(entry)
    if {"site-packages", "dist-packages"}.intersection(path.parts):
        return True
    standard = Path(os.__file__).parent
    return path.is_relative_to(standard) or any(map(path.is_relative_to, _of_python()))


def readable() -> list[str]:
    """Folders and files, once `sys.path` holds only libraries. Some do not exist."""
    linked = [target for entry in sys.path for target in _linked_from(entry)]
    return [*sys.path, *linked, *_imported(), *_of_python(), *_OF_THE_SYSTEM]


def _of_python() -> list[str]:
    homes = {sys.base_prefix, sys.base_exec_prefix}
    return [os.path.join(home, name) for home in homes for name in _OF_PYTHON]


def _imported() -> Iterator[str]:
    """The folders of the packages in use, such as the course's, which may lie in a checkout."""
    for name, module in [*sys.modules.items()]:
        spec = getattr(module, "__spec__", None)
        if "." not in name and spec and spec.has_location:
            yield from spec.submodule_search_locations or ()


def _linked_from(folder: str) -> Iterator[str]:
    """Some installers put links among the libraries, to packages that they keep elsewhere."""
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.is_symlink():
            yield entry.path
        elif entry.name.endswith(".libs"):  # a wheel's shared libraries
            yield from (one.path for one in os.scandir(entry) if one.is_symlink())
        elif entry.is_dir() and os.path.islink(first := os.path.join(entry, "__init__.py")):
            yield os.path.dirname(os.path.realpath(first))
