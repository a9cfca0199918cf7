import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            chromium_sandbox=os.geteuid() != 0,  # as root it starts only without
            args=["--disable-gpu", "--disable-quic"],
        )


@pytest.fixture
def open_html(browser, tmp_path):
    """Any console message, script error or request for a second file fails the test."""
    noise, pages = [], []

    def open_html(data, **options):
        path = tmp_path / "page.html"
        path.write_bytes(data)
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: noise.append(message))
        page.on("request", lambda sent: sent.url == path.as_uri() or noise.append(sent))
        page.goto(path.as_uri())
        return page

    yield open_html
    for page in pages:
        page.close()
    assert noise == []
