"""Has Linux itself refuse what the hook refuses. See the kernel's userspace-api/landlock page."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH, _PR_SET_NO_NEW_PRIVS = 1, 1, 38

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << k for k in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_ON_A_FILE = _READ_FILE | _WRITE_FILE | _TRUNCATE
_READ = _READ_FILE | _READ_DIR
_WRITE = _READ | _ON_A_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE

# From each version on, how many rights the kernel knows: on files, on the network, and on other
# processes. All are withheld but those that a rule grants, and none grants running a program.
_KNOWN = {
    1: (13, 0, 0),
    2: (14, 0, 0),  # moving a file to another folder, which version 1 always refuses
    3: (15, 0, 0),  # truncating
    4: (15, 2, 0),  # TCP
    5: (16, 2, 0),  # devices
    6: (16, 2, 2),  # signals, and abstract sockets
    9: (17, 2, 2),  # sockets that have a path
    10: (17, 4, 2),  # UDP
}


def version() -> int:
    """That of the kernel's Landlock, or 0 where there is none."""
    if sys.platform != "linux":
        return 0
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:  # too old, turned off, or hidden by a container
        return 0


def restrict(readable: Iterable[str], writable: Iterable[str]) -> None:
    """Does nothing where there is no Landlock."""
    if not (found := version()):
        return
    counts = _KNOWN[max(since for since in _KNOWN if since <= found)]
    files, network, processes = ((1 << count) - 1 for count in counts)
    withheld = struct.pack("=QQQ", files, network, processes)
    rules = _call(_CREATE_RULESET, withheld, len(withheld), 0)
    for paths, rights in ((readable, _READ), (writable, _WRITE)):
        for path in {os.path.realpath(path) for path in paths if os.path.exists(path)}:
            _grant(rules, path, rights & files)
    ctypes.CDLL(None).prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    _call(_RESTRICT_SELF, rules, 0)
    os.close(rules)


def _grant(rules: int, path: str, rights: int) -> None:
    if not os.path.isdir(path):
        rights &= _ON_A_FILE
    # It stays open, since a rule is tied to an inode, which /proc forgets once nothing holds it.
    held = os.open(path, os.O_PATH)
    _call(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", rights, held), 0)


def _call(*arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock")
    return result
