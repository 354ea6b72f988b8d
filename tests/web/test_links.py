"""Links, as a browser follows them. tests/browser_host has their rules."""

from playing import LOST_AT_ONCE, open_a_cell


def test_a_copied_result_leads_a_friend_to_the_same_game(visit, site):
    tab = visit(LOST_AT_ONCE, permissions=["clipboard-read", "clipboard-write"])
    tab.wait_for("space open")
    tab.press("Space")
    tab.wait_for("GAME OVER")
    tab.press("c")
    copied = tab.wait_until(lambda: tab.page.evaluate("navigator.clipboard.readText()"), "copy")
    address, link = copied.splitlines()[-1].split("#")
    assert address == site.url
    visit(link).wait_for("A tie: you both lost")


def test_a_bad_link_is_named_as_plain_text_over_the_menu(visit):
    tab = visit("<img/src=x/onerror=alert(1)>")
    tab.wait_for("That link does not work")
    assert "Blackjack" in tab.text()
    assert tab.page.locator("img").count() == 0


def test_a_reload_keeps_the_links_game_and_the_menu_drops_the_link(visit, site):
    tab = visit("mines+--level+expert")
    open_a_cell(tab)
    tab.page.reload()
    tab.wait_for("PAUSED")
    tab.press("Escape")
    tab.wait_for("Continue")
    assert tab.page.url == site.url
