"""Firefox and WebKit, as the system has them. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 90

# The visible elements, in any shadow root, that match a selector and have these words.
FIND = """
const [selector, words] = arguments
const under = root =>
  [...root.querySelectorAll("*")].flatMap(one => one.shadowRoot ? under(one.shadowRoot) : one)
return under(document).filter(one => one.matches(selector) && one.getClientRects().length
  && one.textContent.includes(words))"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"needs {names[0]}: Debian has firefox-esr, webkit2gtk-driver and xvfb, "
            "and conda-forge has geckodriver"
        )
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen that nobody sees."""
    driver, screen = program("WebKitWebDriver"), program("Xvfb")
    command = [screen, "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            xvfb.terminate()


class Visitor:
    def __init__(self, browser):
        self.browser = browser

    def until(self, condition, what=""):
        return WebDriverWait(self.browser, PATIENCE, 0.05).until(lambda _: condition(), what)

    def all(self, selector, words=""):
        return self.browser.execute_script(FIND, selector, words)

    def find(self, selector, words=""):
        """Waits for it."""
        return self.until(lambda: self.all(selector, words), f"no {selector} with {words!r}")[0]

    def press(self, words):
        self.find("button:enabled", words).click()

    def enter(self, selector, text):
        """Sent with the text, Enter would reach Firefox before the page had its turn."""
        box = self.find(selector)
        box.send_keys(text)
        box.send_keys(webdriver.Keys.ENTER)
