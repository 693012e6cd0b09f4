"""`replace_ours`, through which every file of the kit's own is replaced."""

import errno
from pathlib import Path

import pytest

from cellsim_lessons.common.files import replace_ours

BEFORE = {"changed": b"old", "deleted": b"old", "last": b"old", "same": b"mine"}
ASKED = {"changed": b"new", "deleted": None, "added": b"new", "last": b"new", "same": b"mine"}


@pytest.fixture
def files(tmp_path):
    for name, content in BEFORE.items():
        (tmp_path / name).write_bytes(content)
    return {tmp_path / name: content for name, content in ASKED.items()}


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def is_ours(path):
    return path.read_bytes() == b"old"


def test_files_are_added_replaced_and_deleted(tmp_path, files):
    replace_ours(files, is_ours)
    assert held(tmp_path) == {name: content for name, content in ASKED.items() if content}


@pytest.mark.parametrize("name", ["deleted", "added", "last"])
def test_one_file_that_is_not_ours_stops_everything(tmp_path, files, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(FileExistsError) as caught:
        replace_ours(files, is_ours)
    assert caught.value.filename == str(tmp_path / name)
    assert held(tmp_path) == BEFORE | {name: b"mine"}


def test_a_full_disk_leaves_every_file_whole(tmp_path, files, monkeypatch):
    room, write = [7], Path.write_bytes

    def filling(path, content):
        write(path, content[: max(room[0], 0)])
        room[0] -= len(content)
        if room[0] < 0:
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(OSError, match=r"full.*[/\\]last'"):
        replace_ours(files, is_ours)
    assert held(tmp_path) == BEFORE


@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
def test_a_failure_midway_is_undone(tmp_path, files, monkeypatch, error):
    replace = Path.replace

    def held_open(draft, path):
        if path.name == "last":
            raise error(errno.EACCES, "in use")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises(error):
        replace_ours(files, is_ours)
    assert held(tmp_path) == BEFORE
