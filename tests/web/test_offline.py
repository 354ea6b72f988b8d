"""The service worker: visits with no network, and new builds."""

import shutil


def build_of(folder):
    [archive] = folder.glob("*/arcade.zip")
    return archive.parent.name


def as_new_build(built, folder, name):
    """A copy of a site under another hash, which is all that a browser sees of a new build."""
    shutil.copytree(built, folder)
    old = build_of(built)
    (folder / old).rename(folder / name)
    for file in ("index.html", f"{name}/index.html", "service-worker.js"):
        (folder / file).write_text((folder / file).read_text("utf-8").replace(old, name), "utf-8")
    return folder


def kept_builds(tab):
    """The builds that the browser has whole."""
    names = tab.page.evaluate("""async () => {
        const whole = [];
        for (const name of await caches.keys()) {
            if ((await (await caches.open(name)).keys()).length) whole.push(name.split(" ").at(-1));
        }
        return whole;
    }""")
    return set(names)


def builds_in_use(tab):
    urls = tab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {url.partition("path/")[2].partition("/")[0] for url in urls}


def visit_until_kept(visit, link):
    tab = visit(link)
    tab.wait_until(lambda: tab.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    return tab


def test_a_second_visit_needs_no_network_even_for_a_game_and_a_solver_not_yet_used(visit, site):
    first = visit_until_kept(visit, "")
    first.page.close()
    site.is_up = False
    first.page.context.set_offline(True)
    second = visit("mines+learn", context=first.page.context)
    second.wait_for("Mines lie under")
    assert "What a number means" in second.text()


def test_a_new_build_is_picked_up_whole_and_keeps_the_data(visit, site, built, tmp_path):
    new = "0123456789abcdef"
    tab = visit_until_kept(visit, "duel")
    tab.wait_for("Player 1's turn")
    tab.press("h")
    tab.wait_for("Player 2's turn")
    context = tab.page.context

    site.folder = as_new_build(built, tmp_path / "new", new)
    site.asked.clear()
    tab.page.reload()
    tab.wait_for("Player 2's turn")
    assert builds_in_use(tab) == {new}
    assert not [name for name in site.asked_files() if build_of(built) in name]
    tab.wait_until(lambda: new in kept_builds(tab))
    tab.page.close()

    site.is_up = False
    tab = visit("duel", context=context)
    tab.wait_for("Player 2's turn")
    assert builds_in_use(tab) == {new}


def test_a_site_that_is_half_uploaded_says_so_and_the_old_build_is_kept(visit, site, tmp_path):
    old = build_of(site.folder)
    tab = visit_until_kept(visit, "")
    site.folder = as_new_build(site.folder, tmp_path / "new", "0123456789abcdef")
    (site.folder / "0123456789abcdef/pyodide/pyodide.asm.wasm").unlink()
    tab.page.reload()
    tab.wait_for("could not start")
    site.is_up = False
    tab.page.reload()
    tab.wait_for("Blackjack")
    assert builds_in_use(tab) == kept_builds(tab) == {old}
