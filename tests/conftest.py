import os
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from pages import program

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Of Chromium's features: the address bar's hidden pages, which cost a second a tab, and one that
# holds back input after a load.
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,PaintHolding"
# Or Chromium calls its maker.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            chromium_sandbox=os.geteuid() != 0,  # as root it starts only without
            args=["--disable-gpu", "--disable-quic", f"--disable-features={UNWANTED}", *OFFLINE],
        )


@pytest.fixture(scope="module")
def tabs(browser):
    """One with a mouse and one with a touch screen, shared by a module's tests."""
    return cache(lambda is_phone: browser.new_page(has_touch=is_phone, is_mobile=is_phone))


@pytest.fixture
def open_url(tabs):
    """On a `phone` of (width, height), or a desktop. A script error or a stray request fails."""
    noise, undo = [], ExitStack()

    def open_url(url, phone=None, quiet=("console", "dialog")):
        page, home = tabs(bool(phone)), url.partition("?")[0]
        width, height = phone or (1000, 640)
        page.set_viewport_size({"width": width, "height": height})
        listeners = {
            **dict.fromkeys(("pageerror", *quiet), lambda message: noise.append(message)),
            "request": lambda sent: home in sent.url or noise.append(sent),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            undo.callback(page.remove_listener, event, listener)
        page.mouse.move(0, 0)
        page.goto(url)
        return page

    with undo:
        yield open_url
    assert noise == []


@pytest.fixture
def open_html(open_url, tmp_path):
    def open_html(data, phone=None):
        (tmp_path / "page.html").write_bytes(data)
        return open_url((tmp_path / "page.html").as_uri(), phone)

    return open_html
