"""`patamat serve`, with a browser for each player."""

import re

import pytest
from playwright.sync_api import expect
from serving import started

from patamat.interpreter.play import saves

expect.set_options(timeout=120_000)
NAMES = ["Anna", "<b>Bořek</b>", "Cyril"]
#: Answers this phone's prompts by itself while `window.taps` lasts. Each tap is on something that is marked.
TAP_WHEN_ASKED = """(taps) => {
  let seed = 7;
  if (window.taps === undefined) setInterval(function tap() {
    const marked = document.querySelectorAll("[data-prompt=choose] [data-tap]:not([data-held], [data-aside])");
    if (!marked.length || window.taps <= 0) return;
    window.taps -= 1;
    marked[(seed = (seed * 48271) % 2147483647) % marked.length].dispatchEvent(new MouseEvent("click"));
    tap();
  }, 20);
  window.taps = taps;
}"""


@pytest.fixture
def phones(browser):
    """Three browsers that share nothing."""
    size, errors = {"width": 390, "height": 750}, []
    contexts = [browser.new_context(viewport=size, locale="en-GB", reduced_motion="reduce") for _ in NAMES]
    for context in contexts:
        context.set_default_timeout(120_000)
        context.add_init_script("if (location.host) localStorage.setItem('patamat:speed', 'instant')")
        context.on("weberror", lambda error: errors.append(error.error))
    yield [context.new_page() for context in contexts]
    for context in contexts:
        context.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def hand(page):
    return page.locator(".hands [role=img]").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def play_a_little(phones):
    for page in phones:
        page.evaluate(TAP_WHEN_ASKED, 4)
    for page in phones:
        expect(page.locator(".log")).to_contain_text(re.compile("|".join(NAMES)))
    while not any(page.evaluate("!window.taps && !!document.querySelector('[data-prompt=choose]')") for page in phones):
        phones[0].wait_for_timeout(200)
    for page in phones:
        page.evaluate("window.taps = 0")
    phones[0].wait_for_timeout(500)


@pytest.mark.thorough
def test_kvarteto_is_played_to_its_end_through_a_reload_and_a_killed_server(phones, tmp_path):
    host, by_link, by_code = phones
    with started("serve", "--port", 0, "--data", tmp_path) as (server, address):
        host.goto(address)
        host.locator('a[href="#kvarteto"]').click()
        host.get_by_role("button", name="3", exact=True).click()
        press(host, "Open a table")
        by_link.goto(host.get_by_role("textbox").input_value())
        by_code.goto(address)
        by_code.get_by_role("textbox").fill(host.locator(".code").inner_text())
        press(by_code, "Join")
        for seat, (page, name) in enumerate(zip(phones, NAMES, strict=True), 1):
            page.locator(f"[data-seat=p{seat}]").get_by_role("button", name="Sit here").click()
            page.locator("dialog input").fill(name)
            press(page, "Sit down")
        press(host, "Play!")
        for page in phones:
            expect(page.locator(".hands [role=img]").first).to_be_visible()
            expect(page.locator(".seats")).to_contain_text(NAMES[1])
        assert len({tuple(hand(page)) for page in phones}) == 3

        play_a_little(phones)
        hands = [hand(page) for page in phones]
        by_link.reload()
        expect(by_link.locator(".table")).to_contain_text(NAMES[0])
        assert hand(by_link) == hands[1]

        server.kill()
        for page in phones:
            expect(page.locator(".notice")).to_contain_text("The connection is lost")
    with started("serve", "--port", address.split(":")[2].strip("/"), "--data", tmp_path):
        for page in phones:
            expect(page.locator(".notice")).not_to_contain_text("The connection is lost")
        assert [hand(page) for page in phones] == hands
        for page in phones:
            page.evaluate(TAP_WHEN_ASKED, 100_000)
        for page in phones:
            expect(page.locator(".result li")).to_have_count(3, timeout=600_000)
        press(by_code, "Play again")
        with by_code.expect_download() as download:
            press(by_code, "Save game 1")
        save = saves.read(download.value.path())
        winners = [save.names[seat] for seat, place in save.state().places.items() if place == 1]
        assert list(save.names.values()) == NAMES
        for name in winners:
            expect(host.locator(".tray h2")).to_contain_text(name)
            expect(by_code.locator(".standings li", has_text=name)).to_contain_text("1 win")
