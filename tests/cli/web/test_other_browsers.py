"""An exported page starts, and a move is made in it, in Firefox and in WebKit."""

import pytest
from marionette_driver.marionette import Marionette
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.support.wait import WebDriverWait
from support import game, installed

PATIENCE = 120  # seconds, for a busy machine


@pytest.fixture
def firefox(tmp_path):
    """Through Marionette, since Debian has no geckodriver, which Selenium would need."""
    driver = Marionette(
        bin=installed("firefox-esr", "firefox"),
        app="fxdesktop",
        headless=True,
        port=free_port(),
        startup_timeout=PATIENCE,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        driver.start_session()
        yield driver, driver.navigate
    finally:
        driver.cleanup()


@pytest.fixture
def webkit():
    """WebKitGTK cannot run without a display."""
    path = installed("WebKitWebDriver")
    installed("Xvfb")
    with Display(manage_global_env=False) as display:
        service = webdriver.WebKitGTKService(path, env=display.env() | {"GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver, driver.get


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_move_is_made_and_a_robot_answers(request, export, name):
    driver, visit = request.getfixturevalue(name)

    def found(selector):
        wait = WebDriverWait(driver, PATIENCE, poll_frequency=0.2)
        return wait.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector), f"there is no {selector}")

    visit(export(game("tic-tac-toe"), language="cs", seats={"p1": "human", "p2": "random"}))
    [start] = found(".lobby button.primary")
    assert start.text == "Hrát!"
    start.click()
    # The middle of the board is tapped, once that cannot be taken for the second half of a double tap.
    found("body:not(:has(.shield)) [data-prompt=choose] .board")[0].click()

    found("[data-prompt=choose] .news p:nth-child(2)")
    mine, robots = (line.text for line in found(".news p"))
    assert mine == "Křížky: značka na b2."
    marked = {cell.get_attribute("data-label") for cell in found(".board [data-label]:has(.item)")}
    [answer] = marked - {"b2"}
    assert marked == {"b2", answer}
    assert robots == f"Kolečka: značka na {answer}."
    assert found(".now h2")[0].text.endswith("Křížky: hraješ!")
    assert len(found(".board [data-tap]")) == 7
