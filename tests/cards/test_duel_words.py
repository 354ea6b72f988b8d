"""What the duel says after a round."""

from arcade_ecs.testing import play


async def test_the_computer_is_not_told_of_its_mistakes():
    """The easy rival stands on 12, although it is behind."""
    async with play("duel", rival="easy", deck="13,12,8") as pilot:
        for key in "hhs":
            await pilot.press(key)
            await pilot.wait(3000)
        assert "PLAYER WINS" in pilot.text
        assert "Computer stood" not in pilot.text
        assert "mistake" in pilot.text


async def test_the_end_of_a_match_names_the_key_for_another_once():
    async with play("duel", first_to=1) as pilot:
        for key in "hss":
            await pilot.press(key)
            await pilot.wait(3000)
        assert "WINS THE MATCH" in pilot.text
        assert pilot.text.count(" r ") == 1
