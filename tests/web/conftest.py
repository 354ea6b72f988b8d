"""Tests of the site in a real Chromium. `make test-web` runs them."""

import os
from pathlib import Path

import pytest


def pytest_ignore_collect(config):
    """These run only when they are asked for, as in `pytest tests/web`."""
    return True if config.rootpath != Path(__file__).parent else None


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of the whole arcade's site. ARCADE_SITE names one that is already built."""
    from browsing import build

    return Path(os.environ.get("ARCADE_SITE") or build(tmp_path_factory.mktemp("site")))


@pytest.fixture
def site(built):
    from browsing import serve

    with serve(built) as served:
        yield served


@pytest.fixture(scope="session")
def browser():
    from browsing import find_chromium, launch
    from playwright.sync_api import sync_playwright

    if not find_chromium():
        pytest.fail("these tests need chromium on the PATH", pytrace=False)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visit(browser, site):
    """Opens a link in a tab. Each visit has fresh storage, unless given `tab.page.context`.

    The test fails if a page raises an error, or asks anything of another address.
    """
    from browsing import DESKTOP, PHONE, Tab

    contexts = []
    tabs = []
    addresses = {site.url}
    asked = []

    def open_tab(link="", *, phone=False, site=site, context=None, **options):
        if context is None:
            context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
            context.on("request", lambda request: asked.append(request.url))
            contexts.append(context)
        addresses.add(site.url)
        tab = Tab(context.new_page())
        tabs.append(tab)
        tab.page.goto(f"{site.url}#{link.removeprefix('#')}" if link else site.url)
        if phone:  # Its buttons and swipes follow the first frame, and change the screen's size.
            tab.page.locator(".keys button").first.wait_for()
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [url for url in asked if not url.startswith((*addresses, "blob:", "data:"))] == []
