"""A test can save the screen as a picture."""

from PIL import Image

from arcade_ecs.testing import play


async def test_a_picture_is_a_png_of_the_whole_screen_in_its_colours(tmp_path):
    async with play("duel", size=(60, 20)) as pilot:
        pilot.picture(tmp_path / "duel.png")
        background = pilot.cell(0, 0).background
    with Image.open(tmp_path / "duel.png") as image:
        assert (image.format, image.size) == ("PNG", (60 * 8, 20 * 16))
        assert image.getpixel((0, 0)) == background
