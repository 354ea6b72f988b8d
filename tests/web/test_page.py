"""The page with a keyboard and a mouse."""

from browsing import RECORD_INPUT


def prevented(tab, key):
    """Whether the page takes a key away from the browser."""
    listener = "addEventListener('keydown', (event) => { window.lastKey = event }, true)"
    tab.page.evaluate(listener)
    tab.press(key)
    return tab.page.evaluate("lastKey.defaultPrevented")


def test_progress_shows_before_any_script_has_run(visit):
    tab = visit(java_script_enabled=False)
    assert tab.page.get_by_role("progressbar").is_visible()
    assert "Loading" in tab.page.inner_text("#cover")


def test_the_arcade_is_drawn_by_webgl_and_leaves_the_browser_its_shortcuts(visit):
    tab = visit()
    tab.wait_for("Blackjack")
    assert tab.page.locator(".xterm-screen canvas").count() > 0
    shortcuts = ["Control+r", "Control+l", "Control+-", "Meta+w", "Alt+d", "F5", "F11", "F12"]
    assert [key for key in shortcuts if prevented(tab, key)] == []
    assert all(prevented(tab, key) for key in ["ArrowDown", "Tab", "/"])
    tab.click("Challenge")
    tab.wait_for("Type or paste")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('PASTED')")
    tab.press("Control+v", "Shift+X", "7")
    tab.wait_for("PASTEDX7")
    tab.page.set_viewport_size({"width": 1500, "height": 900})
    tab.wait_until(lambda: tab.size()[0] > 130)


def test_every_key_that_goes_down_comes_up_and_the_first_asks_to_keep_the_storage(visit):
    tab = visit()
    tab.wait_for("Blackjack")
    tab.page.evaluate(RECORD_INPUT)
    tab.page.evaluate("navigator.storage.persist = async () => { window.asked = true }; 0")
    keyboard = tab.page.keyboard
    keyboard.down("Digit1")
    keyboard.down("Digit1")
    keyboard.down("Shift")  # The key has another name by the time that it comes up.
    keyboard.up("Digit1")
    keyboard.up("Shift")
    keyboard.down("ArrowLeft")
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    digit = [f"\x1b[49::49;1:{phase};49u" for phase in (1, 2, 3)]
    assert tab.page.evaluate("sent") == [*digit, "\x1b[1;1:1D", "\x1b[1;1:3D"]
    assert tab.page.evaluate("window.asked")
