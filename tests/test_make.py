"""make.py, on a project so small that it needs no network."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = r"""
from zipfile import ZipFile
FILES = {
    "cranium/cli.py": "import sys\ndef main():\n print(sys.argv[1:])\n return 7",
    "lab-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: lab\nVersion: 1",
    "lab-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
    "lab-1.dist-info/entry_points.txt": "[console_scripts]\ncranium = cranium.cli:main",
    "lab-1.dist-info/RECORD": "",
}
def build_editable(folder, *_, **__):
    with ZipFile(f"{folder}/lab-1-py3-none-any.whl", "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(name, text)
    return "lab-1-py3-none-any.whl"
"""


def test_it_sets_up_once_and_mends_an_install_that_was_cut_short(tmp_path):
    def run():
        command = [sys.executable, folder / "make.py", "run", "--data-dir", "my class"]
        settings = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""}
        ran = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True)
        assert ran.returncode == 7, ran.stderr
        assert ran.stdout.splitlines()[-1] == b"['serve', '--data-dir', 'my class']"
        return b"Setting up" in ran.stdout

    (folder := tmp_path / "Zoë's lab (2)").mkdir()
    shutil.copy(ROOT / "make.py", folder)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / ".venv").mkdir()
    (folder / ".venv" / "pyvenv.cfg").touch()  # and no Python yet
    assert [run(), run()] == [True, False]

    (installer,) = folder.glob(".venv/**/pip-*.dist-info/INSTALLER")
    installer.unlink()
    shutil.rmtree(installer.parents[1] / "pip" / "_internal")
    (folder / ".venv" / "with-nothing").write_bytes(b"")
    assert run()


@pytest.mark.parametrize(
    ("version", "system", "machine", "needs"),
    [
        ((3, 9), "darwin", "arm64", "needs Python 3.11 or later, and this is Python 3.9"),
        ((3, 14), "darwin", "x86_64", "needs Python 3.11 to 3.13 on an Intel Mac"),
    ],
)
def test_a_python_that_will_not_do_is_named(monkeypatch, version, system, machine, needs):
    make = runpy.run_path(str(ROOT / "make.py"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        patch.setattr(sys, "platform", system)
        patch.setattr(make["platform"], "machine", lambda: machine)
        with pytest.raises(SystemExit, match=needs):
            make["check_python"]()
