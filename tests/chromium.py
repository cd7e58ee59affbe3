"""The machine's own Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 860}

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# This list replaces Playwright's own, so it repeats those of its features that matter here.
_FEATURES_OFF = [
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "HttpsUpgrades", "PaintHolding"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    *("AimEnabled", "DestroyProfileOnBrowserClose", "LensOverlay"),
    # It builds a new frame and compositor for each page, which adds a fifth to the cost of a load.
    "RenderDocument",
]


def program():
    """The headless shell if there is one: the same engine, without a window to build for a page."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser")
    names = (os.environ.get("TENZONE_TEST_CHROMIUM", ""), *usual)
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def started():
    with sync_playwright() as playwright:
        flags = [*_OFFLINE, "--disable-gpu", f"--disable-features={','.join(_FEATURES_OFF)}"]
        browser = playwright.chromium.launch(executable_path=program(), args=flags)
        try:
            yield browser
        finally:
            browser.close()
