"""Sets up .venv when it has to, and then does one task.

make.py run [OPTIONS]    open the dashboard; the options are those of `cranium serve`
make.py test [OPTIONS]   run the tests; the options are pytest's
make.py lint             check style, types and imports
make.py bench [NAMES]    measure speed
make.py install [EXTRAS] only set up, with these extras of pyproject.toml
"""

# Only the standard library, in syntax that Python 3.6 reads, so that it can say it is too old.
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST, NEWEST_ON_INTEL_MAC = (3, 11), (3, 13)

ROOT = Path(__file__).absolute().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages"
PYTHON = BIN / "python"


def main(task: str = "", *options: str) -> None:
    if task == "run":
        install()
        hand_over(BIN / "cranium", "serve", *options)
    os.chdir(ROOT)
    if task == "test":
        install("test")
        two_at_once = "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"
        hand_over(PYTHON, "-P", "-m", "pytest", *two_at_once, *options)
    elif task == "lint":
        install("test", "lint")
        for tool, *words in map(str.split, ("ruff check", "ruff format --check", "mypy")):
            call(PYTHON, "-m", tool, *words)
        hand_over(BIN / "lint-imports")
    elif task == "bench":
        install("bench")
        hand_over(PYTHON, "-m", "benchmarks", *options)
    elif task == "install":
        install(*options)
    else:
        sys.exit(__doc__)


def install(*extras: str) -> None:
    """Each extra's file is written last, so an install that was cut short is done again."""
    if not venv_runs(f"import sys; assert sys.version_info >= {OLDEST}"):
        check_python()
        call(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    stamps = [VENV / f"with-{extra}" for extra in ("nothing", *extras)]
    current = all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps)
    if current and venv_runs("import cranium.cli"):
        return

    print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
    for stamp in stamps:
        stamp.write_bytes(b"")
    for package in VENV.glob(f"{PACKAGES}/*.dist-info"):
        if not (package / "INSTALLER").exists():  # half unpacked, yet pip would take it for whole
            shutil.rmtree(package)
    call(PYTHON, "-m", "ensurepip", failure="This Python has no pip")
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    pip = "-m", "pip", "install", "--only-binary=:all:"  # few people have a compiler
    call(PYTHON, *pip, "--editable", project, failure="The libraries could not be installed")
    for stamp in stamps:
        stamp.write_bytes(wanted)


def check_python() -> None:
    version, system = sys.version_info[:2], (sys.platform, platform.machine())
    if version < OLDEST:
        needs = "Python {}.{} or later".format(*OLDEST)
    elif version > NEWEST_ON_INTEL_MAC and system == ("darwin", "x86_64"):
        needs = "Python {}.{} to {}.{} on an Intel Mac".format(*OLDEST, *NEWEST_ON_INTEL_MAC)
    elif sysconfig.get_platform() == "win32":
        needs = "a 64-bit Python"
    else:
        return
    sys.exit(
        f"Cranium Lab needs {needs}, and this is Python {version[0]}.{version[1]}. "
        "docs/installing.md tells how to get one."
    )


def venv_runs(code: str) -> bool:
    try:
        return not subprocess.call([str(PYTHON), "-I", "-c", code], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def call(*command: object, failure: str = "") -> None:
    status = subprocess.call(list(map(str, command)))
    if status:
        sys.exit(f"{failure}: see above, and docs/installing.md." if failure else status)


def hand_over(*command: object) -> None:
    """From here on, Ctrl-C and the exit status are the command's."""
    words = list(map(str, command))
    if os.name != "nt":  # Windows's `exec` would give the prompt back at once
        os.execv(words[0], words)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(words))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")
    except OSError as problem:
        sys.exit(f"{problem}. Cranium Lab has to be in a folder that you can write to.")
