"""A real dashboard server and a real browser, for tests and benchmarks."""

import ctypes
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"viewport": {"width": 1366, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

# Beside other tests, a worker of the usual low priority would hardly run at all.
BRISK = "from cranium.dashboard.jobs import pool; pool.PRIORITY -= 9 * (pool.PRIORITY == 10)"
# Getting ready for a first visitor takes five seconds of processor, at every start.
UNREADY = "from cranium.dashboard import jobs; jobs.start = lambda: None"

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
PROGRAM = [sys.executable, "-c", "from cranium.cli import main; raise SystemExit(main())"]
# Windows gives Ctrl-C to all of a console, so what `interrupt` stops needs one of its own.
APART = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
PRESS_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1])) and windows.SetConsoleCtrlHandler(None, True)
windows.GenerateConsoleCtrlEvent(0, 0)
"""


def interrupt(process):
    if WINDOWS:
        subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(process.pid)], check=True, **APART)
    else:
        process.send_signal(signal.SIGINT)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Server:
    """`cranium serve` in a process of its own. `prelude` is Python to run there first.

    Unless it is `ready`, as a user's is, it starts each worker only when a job needs one.
    """

    def __init__(self, data_dir, *options, prelude="", brisk=True, ready=False):
        self.port, self.data_dir = free_port(), Path(data_dir)
        self.url = f"http://localhost:{self.port}"
        prelude = f"{BRISK * brisk}\n{UNREADY * (not ready)}\n{prelude}"
        self._program = f"{prelude}\nfrom cranium.cli import main\nraise SystemExit(main())"
        self._options = ["--port", str(self.port), "--data-dir", str(data_dir), *options]
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.log = self.data_dir / "server.log"

    def start(self):
        command = [sys.executable, "-c", self._program, "serve", "--no-browser", *self._options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, **APART
            )
        assert self.url in self.process.stdout.readline(), self.log.read_text() or self.process
        return self

    def kill(self):
        if WINDOWS:  # where a worker that is still starting would log that its server has gone
            with suppress(psutil.Error):
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


def launch(playwright):
    """The Chromium on PATH, else Playwright's own. The shell has no windows, and is quicker."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=found)


def faults_of(page):
    """A list that fills with the page's console errors and its requests to the outside."""
    faults = []

    def requested(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "file") and address.hostname != "localhost":
            faults.append(f"outside request: {request.url}")

    page.on("request", requested)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
    return faults


def overflows(page):
    """Whether the page scrolls sideways. A phone widens `innerWidth` to fit, so that won't do."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def serious_violations(page):
    """What axe finds that would stop somebody using the page.

    Text that is fading in lacks contrast for a moment, so a fault has to outlast three looks.
    """
    return _look(page) and _look(page) and _look(page)


def _look(page):
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
