"""The page on a touch screen of 390×844, upright and turned."""

import re
from contextlib import contextmanager

from browsing import RECORD_INPUT, ROOT, build, serve

FINGERTIP = 38
"""The least width and height of what is to be tapped, in the page's pixels."""
TURNED = {"width": 844, "height": 390}


@contextmanager
def finger_on(tab, x, y):
    session = tab.page.context.new_cdp_session(tab.page)
    points = [{"x": x, "y": y}]
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    yield
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def cramped_buttons(tab):
    """The buttons that are too small, too narrow for their words, or off the screen."""
    return tab.page.locator("footer button:visible").evaluate_all(
        """(buttons, least) => buttons.filter((button) => {
            const { width, height, right, bottom } = button.getBoundingClientRect();
            const isOff = right > innerWidth || bottom > innerHeight;
            return Math.min(width, height) < least || button.scrollWidth > width || isOff;
        }).map((button) => button.textContent)""",
        FINGERTIP,
    )


def test_a_long_press_flags_a_tap_opens_and_a_tile_is_as_large_as_a_fingertip(visit):
    tab = visit("mines+--level+beginner+--seed+3", phone=True)
    tab.wait_for("► 10")
    columns, rows = tab.size()
    assert 4 * 390 / columns >= FINGERTIP  # A large tile has four columns.
    middle = tab.point(columns // 2, rows // 2 - 2)
    with finger_on(tab, *middle):
        tab.wait_for("► 9")
    with finger_on(tab, *middle):
        tab.wait_for("► 10")
    tab.page.touchscreen.tap(*middle)
    tab.wait_until(lambda: re.search(r" [123]   [123] ", tab.text()))
    assert cramped_buttons(tab) == []


def test_a_sideways_swipe_is_no_tap_and_moves_over_the_board(visit):
    tab = visit("mines+--level+expert+--seed+3", phone=True)
    tab.wait_for("► 99")
    # All is in one task, so that a busy machine cannot make a long press of it, and the terminal's
    # answers to the arcade's first questions cannot come in between.
    sent = tab.page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        let sent = "";
        Worker.prototype.postMessage = function (message) {
            sent += message.text ?? "";
            post.call(this, message);
        };
        for (const [type, clientX] of [["down", 300], ["move", 100], ["up", 100]]) {
            const finger = { pointerType: "touch", clientX, clientY: 300 };
            const event = new PointerEvent(`pointer${type}`, finger);
            document.getElementById("screen").dispatchEvent(event);
        }
        return sent;
    }""")
    assert sent == "\x1b[1;1:1C\x1b[1;1:3C" * 16


def test_the_card_games_and_a_typed_code_need_no_keyboard(visit):
    tab = visit("blackjack+--seed+1", phone=True)
    tab.button("deal").tap()
    tab.button("stand").wait_for()
    assert cramped_buttons(tab) == []
    tab.button("stand").tap()
    tab.button("deal").wait_for()

    tab.page.evaluate("location.hash = 'duel+--seed+1'")
    tab.wait_for("Player 1's turn")
    tab.button("hit").tap()
    tab.wait_for("Player 2's turn")

    tab.button("menu").tap()
    tab.wait_until(lambda: tab.size()[0] < 50)
    tab.page.wait_for_function("new Promise(requestAnimationFrame)")
    tab.tap("Challenge")
    field = tab.page.get_by_placeholder("Type here")
    field.fill("HELLO")  # A phone's keyboard names no keys, and may rewrite a word.
    field.fill("HELP")
    tab.wait_for("▸ HELP_")
    tab.button("back").tap()
    field.wait_for(state="hidden")


def test_siege_fills_a_turned_phone_a_tap_fires_and_a_button_can_be_held(visit):
    tab = visit("siege+--seed+1", phone=True, viewport=TURNED, device_scale_factor=1)
    tab.wait_for("WAVE 1")
    columns, rows = tab.size()
    assert columns >= 80
    assert rows >= 24

    def has_fired():
        if tab.button("go on").is_visible():  # A busy machine can stall the game into a pause.
            tab.button("go on").tap()
        tab.page.touchscreen.tap(*tab.point(columns // 2, rows // 2))
        return not re.search(r"a 10 +s 10 +d 10", tab.text())

    tab.wait_until(has_fired)
    assert cramped_buttons(tab) == []
    tab.page.evaluate(RECORD_INPUT)
    tab.button("←").tap(trial=True)
    box = tab.button("←").bounding_box()
    with finger_on(tab, box["x"] + 20, box["y"] + 20):
        assert tab.wait_until(lambda: tab.page.evaluate("sent")) == ["\x1b[1;1:1D"]
    tab.wait_until(lambda: tab.page.evaluate("sent") == ["\x1b[1;1:1D", "\x1b[1;1:3D"])


def test_a_word_game_takes_a_phones_keyboard_and_the_ctrl_keys_that_it_names(visit, tmp_path):
    with serve(build(tmp_path / "site", "--game", ROOT / "examples/words.py")) as site:
        tab = visit(site=site, phone=True)
        tab.page.get_by_placeholder("Type here").tap()
        before = tab.text()
        tab.page.keyboard.insert_text("qzq")
        tab.wait_until(lambda: tab.text().count("Q") == before.count("Q") + 2)
        assert "PAUSED" not in tab.text()
        tab.page.locator(".xterm-helper-textarea").press("Control+p")
        tab.wait_for("PAUSED")
