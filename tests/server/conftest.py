import pytest
from pages import settled
from playwright.sync_api import expect
from server_client import Client

import goeval


@pytest.fixture(scope="module")
def server():
    with goeval.serve(browser=False) as server:
        yield server


@pytest.fixture
def visit(server, open_url):
    """Opens a record, and its page as in a new tab."""
    expect.set_options(timeout=30_000)
    pages = []

    def visit(data, phone=None, name="Pasted text"):
        Client(server.url).open(data, name)
        pages.append(open_url(server.url, phone, quiet=()))  # a refusal is logged, and is no fault
        return settled(pages[-1])

    yield visit
    for page in pages:
        page.evaluate("sessionStorage.clear(); stop()")  # which ends its readings
