"""Headless browsers that make no requests of their own."""

import os
import shutil
from collections.abc import Callable

from selenium.webdriver.chrome import options as chrome_options
from selenium.webdriver.chrome import service as chrome_service
from selenium.webdriver.chrome import webdriver as chrome
from selenium.webdriver.firefox import options as firefox_options
from selenium.webdriver.firefox import service as firefox_service
from selenium.webdriver.firefox import webdriver as firefox
from selenium.webdriver.remote.webdriver import WebDriver

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--force-prefers-reduced-motion",
]
# These add to what geckodriver turns off.
FIREFOX_PREFERENCES: dict[str, bool | int | str] = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "ui.prefersReducedMotion": 1,
}


def program(*names: str) -> str:
    """Selenium would download one for which it is given no path."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH"
    return found


def start_chromium() -> WebDriver:
    options = chrome_options.Options()
    options.binary_location = program("chromium")
    options.enable_bidi = True
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    return chrome.WebDriver(options, chrome_service.Service(program("chromedriver")))


def start_firefox() -> WebDriver:
    options = firefox_options.Options()
    options.binary_location = program("firefox-esr", "firefox")
    options.enable_bidi = True
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return firefox.WebDriver(options, firefox_service.Service(program("geckodriver")))


BROWSERS: dict[str, Callable[[], WebDriver]] = {
    "chromium": start_chromium,
    "firefox": start_firefox,
}
