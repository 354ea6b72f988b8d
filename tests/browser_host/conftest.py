import pytest

from fake_page import FakePage


@pytest.fixture
async def new_page(tmp_path):
    """Pages with data of their own. They are narrow, so that no game plays beside the menu."""
    pages = []

    def new_page(size=(56, 30), **more):
        pages.append(FakePage(tmp_path / f"tab-{len(pages)}", size=size, **more))
        return pages[-1]

    yield new_page
    for page in pages:
        await page.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def wide_page(new_page):
    return new_page(size=(80, 24))
