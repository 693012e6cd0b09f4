import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from cellsim_lessons.classroom import lessons
from cellsim_lessons.classroom.cli import main


def course(folder, *options):
    return main(["cours", str(folder), "--sans-ouvrir", *options])


def test_the_missing_lessons_are_copied_and_no_corrige(tmp_path):
    work = tmp_path / "02-les-voisins.ipynb"
    work.write_text("mon travail", encoding="utf-8")
    assert course(tmp_path) == 0
    assert sorted(os.listdir(tmp_path)) == [path.name for path in lessons.notebooks()]
    assert work.read_text(encoding="utf-8") == "mon travail"


@pytest.mark.parametrize("name", ["2", "02", "les-voisins", "02-les-voisins.ipynb"])
def test_a_fresh_lesson_goes_beside_the_old_ones(tmp_path, name):
    course(tmp_path)
    for stem in ("02-les-voisins-neuve", "02-les-voisins-neuve-2"):
        assert course(tmp_path, "--neuve", name) == 0
        assert (tmp_path / f"{stem}.ipynb").read_bytes() == lessons.find("02").read_bytes()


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
            if sys.platform == "linux":  # a terminal opens where the server stands
                assert os.path.samefile(f"/proc/{server.pid}/cwd", tmp_path / "Mes leçons d'été")
        finally:
            server.terminate()
    assert {path for path in own.rglob("*") if path.name != "migrated"} == before
