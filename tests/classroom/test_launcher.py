import json
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from copies import Copy, code, untouched
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from marks import contents
from paths import DATA

from cellsim_lessons.__main__ import main
from cellsim_lessons.classroom import editions, folder
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.notebook.reading import read_notebook

WELCOME = "00-bienvenue.ipynb"


def course(place, *options):
    return main(["cours", str(place), "--sans-ouvrir", *options])


def test_the_missing_lessons_are_copied_and_no_corrige(tmp_path):
    work = tmp_path / "02-les-voisins.ipynb"
    work.write_text("mon travail", encoding="utf-8")
    assert course(tmp_path) == 0
    assert sorted(os.listdir(tmp_path)) == [path.name for path in COURSE.notebooks()]
    assert work.read_text(encoding="utf-8") == "mon travail"


@pytest.mark.parametrize("name", ["2", "02", "les-voisins", "02-les-voisins.ipynb"])
def test_a_fresh_lesson_goes_beside_the_old_ones(tmp_path, name):
    course(tmp_path)
    for stem in ("02-les-voisins-neuve", "02-les-voisins-neuve-2"):
        assert course(tmp_path, "--neuve", name) == 0
        assert (tmp_path / f"{stem}.ipynb").read_bytes() == COURSE.notebook("02").read_bytes()


def released():
    return Copy((DATA / "lessons_1" / WELCOME).read_bytes())


def another_edition():
    copy = untouched("00-bienvenue").append("1 + 1")
    stamp = editions.fingerprint(read_notebook(bytes(copy)))
    copy.notebook["metadata"][editions.STAMP] = stamp
    return copy


def run_and_saved(copy):
    copy.notebook["metadata"]["language_info"]["version"] = "3.12.1"
    for cell in copy.cells:
        if cell["cell_type"] == "code":
            cell |= {"execution_count": 3, "outputs": [{"output_type": "stream", "text": "1"}]}
    copy.cells.append(code(""))
    return copy


@pytest.mark.parametrize("edition", [released, another_edition])
@pytest.mark.parametrize("saved", [bytes, lambda copy: bytes(run_and_saved(copy))])
def test_an_untouched_lesson_is_renewed(tmp_path, capsys, edition, saved):
    (tmp_path / WELCOME).write_bytes(saved(edition()))
    assert course(tmp_path) == 0
    assert (tmp_path / WELCOME).read_bytes() == COURSE.notebook("00").read_bytes()
    assert sorted(os.listdir(tmp_path)) == [path.name for path in COURSE.notebooks()]
    assert "1 leçon mise à jour" in capsys.readouterr().out


@pytest.mark.parametrize("edition", [released, another_edition])
@pytest.mark.parametrize(
    "work",
    [
        lambda copy: copy.named("Zoé"),
        lambda copy: copy.append("# une note"),
        lambda copy: copy.write("labo_schelling("),
        lambda copy: copy.each(lambda cells: [*cells[1:], cells[0]]),
    ],
)
def test_work_is_kept_and_the_way_to_the_new_lesson_is_told(tmp_path, capsys, edition, work):
    (tmp_path / WELCOME).write_bytes(content := bytes(work(edition())))
    course(tmp_path)
    (advice,) = re.findall(r"(?m)^    cellsim (.*)", capsys.readouterr().out)
    assert advice == f'cours "{tmp_path}" --neuve 00-bienvenue'
    course(tmp_path, *advice.split()[-2:])
    course(tmp_path)
    assert "--neuve" not in capsys.readouterr().out
    assert (tmp_path / WELCOME).read_bytes() == content
    assert (tmp_path / "00-bienvenue-neuve.ipynb").read_bytes() == COURSE.notebook(
        "00"
    ).read_bytes()


@pytest.mark.parametrize(
    "content",
    [
        bytes(run_and_saved(untouched("00-bienvenue"))),
        bytes(untouched("00-bienvenue").named("Zoé")),
        bytes(another_edition().stripped()),
        bytes(released())[:-50],
        b'{"cells": [], "metadata": 3}',
    ],
    ids=["run", "begun", "a teacher's", "cut", "odd"],
)
def test_any_other_file_is_left_in_peace(tmp_path, capsys, content):
    (tmp_path / WELCOME).write_bytes(content)
    assert course(tmp_path) == 0
    assert (tmp_path / WELCOME).read_bytes() == content
    assert len(capsys.readouterr().out.splitlines()) == 1


def test_the_course_reopens_on_the_lesson_saved_last(tmp_path):
    course(tmp_path)
    assert folder.in_progress(COURSE, tmp_path).name == WELCOME
    saved = {
        "07-jeu-de-la-vie.ipynb": untouched("07-jeu-de-la-vie").named("Zoé"),
        "02-les-voisins-neuve.ipynb": run_and_saved(untouched()),
    }
    for moment, (name, copy) in enumerate(saved.items(), 1_000_000):
        (tmp_path / name).write_bytes(bytes(copy))
        os.utime(tmp_path / name, (moment, moment))
        assert folder.in_progress(COURSE, tmp_path).name == name


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["cours", "x", "--neuve", "99"], "« 99 » n'existe pas"),
        (["cours", "fichier"], "porte déjà ce nom"),
        (["cours", "--neuve"], "attend une valeur"),
        (["--port", "1", "2"], "arguments inconnus"),
        (["cour"], "« cours »"),
    ],
)
def test_bad_arguments_get_a_french_line(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fichier").touch()
    assert main(arguments) == 2
    assert words in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["fichier"]


def test_the_server_is_private_and_french_whatever_the_users_settings(tmp_path):
    own = tmp_path / "jupyter"
    foreign = own / "kernels" / "python3" / "kernel.json"
    foreign.parent.mkdir(parents=True)
    foreign.write_text('{"argv": ["false"], "display_name": "autre"}', encoding="utf-8")
    settings = {"ServerApp": {"ip": "localhost", "token": ""}, "IdentityProvider": {"token": ""}}
    elsewhere = {"root_dir": str(own), "preferred_dir": str(own / "kernels")}
    settings["ServerApp"] |= elsewhere | {"notebook_dir": str(own)}
    settings |= {f"{kind}Manager": elsewhere for kind in ("Contents", "FileContents", "LargeFile")}
    settings |= {"AsyncLargeFileManager": elsewhere, "NotebookApp": {"notebook_dir": str(own)}}
    (own / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    before = set(own.rglob("*"))
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(own), "JUPYTER_PATH": str(own)}
    env |= {"JUPYTER_DATA_DIR": str(tmp_path / "data"), "JUPYTER_TOKEN": ""}
    command = [sys.executable, "-m", "cellsim_lessons", "cours", str(tmp_path / "Mes leçons d'été")]
    command += ["--", "--no-browser", "--port=0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(line.strip() for line in server.stdout if "http" in line)
            pattern = r"(http://127\.0\.0\.1:\d+)/lab/tree/00-bienvenue\.ipynb(\?token=\w{32,})"
            root, token = re.fullmatch(pattern, address).groups()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def get(path):
                with direct.open(root + path, timeout=60) as answer:
                    return json.load(answer)

            with pytest.raises(urllib.error.HTTPError, match="403"):
                get("/api/contents")
            assert get("/api/contents/00-bienvenue.ipynb" + token)["type"] == "notebook"
            language = get("/lab/api/settings/@jupyterlab/translation-extension:plugin" + token)
            assert language["settings"]["locale"] == "fr_FR"
            kernel = get("/api/kernelspecs" + token)["kernelspecs"]["python3"]["spec"]
            assert "ipykernel_launcher" in kernel["argv"]
            with direct.open(f"{root}/lab{token}", timeout=60) as page:
                assert b'"preferredPath": "/"' in page.read()
            if sys.platform == "linux":  # a terminal opens where the server stands
                assert os.path.samefile(f"/proc/{server.pid}/cwd", tmp_path / "Mes leçons d'été")
        finally:
            server.terminate()
    assert {path for path in own.rglob("*") if path.name != "migrated"} == before


def test_a_folder_of_release_1_1_gets_todays_kernel_and_keeps_the_rest(tmp_path):
    place = shutil.copytree(DATA / "release_1_1" / "mes-lecons", tmp_path / "mes-lecons")
    kernels, before = place / ".cellsim" / "kernels", contents(place)
    assert b"cellsim_lessons.tutor.kernel" in before.pop(kernels / "python3" / "kernel.json")
    command = [sys.executable, "-m", "cellsim_lessons", "cours", place]
    command += ["--", "--no-browser", "--port=0"]
    env = os.environ | {"JUPYTER_DATA_DIR": str(tmp_path / "data")}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert any("http" in line for line in server.stdout)
        finally:
            server.terminate()
    assert before.items() <= contents(place).items()

    specs = KernelSpecManager(kernel_dirs=[str(kernels)], ensure_native_kernel=False)
    kernel = KernelManager(kernel_name="python3", kernel_spec_manager=specs)
    kernel.start_kernel(cwd=place)
    client, shown = kernel.client(), []
    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        client.execute_interactive("1 / 0", output_hook=shown.append, timeout=60)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert "par zéro" in str([message["content"] for message in shown])
