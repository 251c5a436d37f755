"""One Chromium for all the page's tests."""

import pytest
from playwright.sync_api import sync_playwright
from support import installed

from patamat.cli.web.page import page_of
from patamat.cli.web.settings import Settings

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"width": 390, "height": 750}


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, its event loop keeps other tests from starting theirs."""
    path = installed("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser):
    """A phone's screen. The test fails on any console error, and on any request but for a file or to our server."""
    context = browser.new_context(viewport=PHONE, locale="en-GB", reduced_motion="reduce")
    page, problems = context.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: message.type in ("error", "warning") and problems.append(message.text))
    page.on("dialog", lambda dialog: (problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))

    def requested(request):
        is_served = page.url.startswith("http://127.0.0.1:") and request.url.startswith(page.url)
        if not (request.is_navigation_request() or is_served):
            problems.append(f"request: {request.url}")

    page.on("request", requested)
    yield page
    context.close()
    assert problems == []


@pytest.fixture
def export(tmp_path):
    """Writes a page with one setting, which is quicker than all of them, and gives its address."""

    def export(game, seed=1, **details):
        path = tmp_path / "game.html"
        path.write_text(page_of(Settings([game._checked], True), seed=seed, **details), encoding="utf-8")
        return path.as_uri()

    return export
