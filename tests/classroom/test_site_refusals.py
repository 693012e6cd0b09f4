"""What `cellsim site` refuses, and what it takes of a local Pyodide."""

import errno
import json
import shutil
from pathlib import Path

import pytest
from copies import save

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom.handout import site
from cellsim_lessons.classroom.handout.site import publication, runtime

pytestmark = pytest.mark.slow  # the command that runs those has the extra `site`


@pytest.fixture
def pyodide(tmp_path):
    """A distribution of empty files."""
    constants = pytest.importorskip("jupyterlite_pyodide_kernel.constants")
    folder = tmp_path / "source" / "pyodide"
    folder.mkdir(parents=True)
    names = [*runtime.LIBRARIES, "prompt-toolkit", "scipy"]
    packages = {name: {"file_name": f"{name}.whl", "depends": []} for name in names}
    packages["ipython"]["depends"] = ["prompt_toolkit"]
    lock = {"info": {"python": f"{constants.PYODIDE_PYTHON_VERSION}.2"}, "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    for name in (*runtime._CORE, *(f"{name}.whl" for name in names)):
        (folder / name).touch()
    return folder


def test_without_jupyterlite_the_command_says_how_to_get_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(site, "find_spec", lambda name: None)
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "--extra site" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("form", ["folder", "parent", "bztar"])
def test_only_what_the_course_needs_is_taken(pyodide, tmp_path, form):
    source = {"folder": pyodide, "parent": pyodide.parent}.get(form)
    source = source or tmp_path / shutil.make_archive(tmp_path / "p", form, pyodide.parent)
    assert runtime.bundle(source, tmp_path / "out") == (runtime.LIBRARIES, [])
    lock = json.loads((tmp_path / "out/pyodide-lock.json").read_bytes())
    assert lock["packages"].keys() == {*runtime.LIBRARIES, "prompt-toolkit"}
    assert {path.stem for path in tmp_path.glob("out/*.whl")} == lock["packages"].keys()


@pytest.mark.parametrize(
    ("file", "change", "words"),
    [
        ("prompt-toolkit.whl", None, "il manque ipython"),
        ("pyodide.asm.wasm", None, "il manque pyodide.asm.wasm"),
        ("pyodide-lock.json", None, "pas un Pyodide lisible"),
        ("pyodide-lock.json", lambda text: text[:50], "pas un Pyodide lisible"),
        ("pyodide-lock.json", lambda text: text.replace('"3.', '"2.'), "pour Python 2"),
    ],
)
def test_a_wrong_pyodide_is_named(pyodide, tmp_path, file, change, words):
    if change:
        text = (pyodide / file).read_text(encoding="utf-8")
        (pyodide / file).write_text(change(text), encoding="utf-8")
    else:
        (pyodide / file).unlink()
    with pytest.raises(ValueError, match=words):
        runtime.bundle(pyodide, tmp_path / "out")


def test_a_cut_archive_is_refused(pyodide, tmp_path):
    archive = tmp_path / shutil.make_archive(tmp_path / "p", "bztar", pyodide.parent)
    archive.write_bytes(archive.read_bytes()[:-40])
    with pytest.raises(ValueError, match="pas un Pyodide lisible"):
        runtime.bundle(archive, tmp_path / "out")


def test_a_new_version_replaces_only_what_the_last_one_wrote(tmp_path):
    def publish(**files):
        built = tmp_path / "-".join(files.values())
        built.mkdir()
        for name, content in files.items():
            (built / name).write_text(content, encoding="utf-8")
        publication.check(tmp_path / "site")
        publication.publish(built, tmp_path / "site")
        return {p.name: p.read_text(encoding="utf-8") for p in tmp_path.glob("site/[!.]*")}

    publish(a="1", b="2")
    (tmp_path / "site/CNAME").write_text("mine", encoding="utf-8")
    assert publish(a="3") == {"a": "3", "CNAME": "mine"}
    with pytest.raises(ValueError, match="modifié ou ajouté à la main"):
        publish(a="4", CNAME="5")
    with pytest.raises(ValueError, match="ni vide, ni un site"):
        publication.check(tmp_path)


def test_a_first_build_that_failed_can_be_run_again(tmp_path, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, "full")

    built, folder = save(tmp_path / "built", {"lab/index.html": b"1"}), tmp_path / "site"
    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(Path, "replace", full)
        publication.publish(built, folder)
    publication.check(folder)
    publication.publish(built, folder)
    assert (folder / "lab/index.html").read_bytes() == b"1"
