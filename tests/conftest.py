import gc
import os
import signal

import pytest
from playwright.sync_api import Error, expect, sync_playwright
from serving import DESKTOP, WINE, Server, faults_of, launch

PATIENCE = 90_000  # a first visit may wait for kernels to compile on a busy machine

# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests start hundreds of processes. None should compile our sources again, or spin up threads
# that would only take the processor from the tests beside it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all that the tests have imported


def pytest_collection_modifyitems(items):
    """Files with a browser go first, so that no process is left with a long one at the end."""
    slow = {item.path for item in items if "browser" in item.fixturenames}
    items.sort(key=lambda item: item.path not in slow)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    hurried = "from cranium.dashboard.classroom import classroom; classroom.SIMULATED_SECONDS = 0.1"
    with Server(tmp_path_factory.mktemp("data"), prelude=hurried, ready=True) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it runs
def browser():
    if WINE:
        pytest.skip("Playwright's Node.js does not start under Wine 8")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium: see docs/installing.md")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, request):
    """Opens a path or a whole address as a new visitor. Any fault on the page fails the test."""
    pages = []

    def open_page(address, screen=DESKTOP, **options):
        if address.startswith("/"):
            address = request.getfixturevalue("server").url + address
        page = browser.new_context(**screen, **options).new_page()
        page.set_default_timeout(PATIENCE)
        page.faults = faults_of(page)
        pages.append(page)
        page.goto(address)
        return page

    yield open_page
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.context.close()
    assert not faults
