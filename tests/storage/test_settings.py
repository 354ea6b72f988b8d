import errno
import tomllib
from itertools import permutations, product
from pathlib import Path

import pytest

from arcade_ecs import BadInput, load_game
from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli.launch import user_folders
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.session.request import Request
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.storage.settings.text import edited
from arcade_ecs.view.look_and_sound import LookAndSound
from support import command, refusal

MISSILES, MINES = load_game("missiles"), load_game("mines")


def settings_in(path=None):
    return Settings(path or user_folders().settings, Catalogue().names())


@pytest.fixture
def file(home):
    path = user_folders().settings
    assert path.is_relative_to(home), "these tests must not write over real settings"
    path.parent.mkdir(parents=True)
    return path


def test_a_flag_beats_the_file_and_the_file_beats_the_default(file):
    file.write_text(
        'theme = "light"\nsound = "off"\n[missiles]\ncannon-speed = "0,5s"\nreload = 9\n'
    )
    arcade, plan = new_arcade(user_folders()), Request("missiles", MISSILES, {"reload": 7})
    arcade.resolver.look_flags = {"sound": "bell"}
    options, preferences = (
        MISSILES.options(**arcade.resolver.options(plan)),
        arcade.resolver.look_and_sound(plan),
    )
    assert (options.reload, options.cannon_speed, options.sight_speed) == (7, 500, 50)
    assert (preferences.sound, preferences.theme) == ("bell", "light")


def test_a_level_flag_beats_a_size_in_the_file(file):
    file.write_text("[mines]\nwidth = 20\nno-guess = true\n")
    assert new_arcade(user_folders()).resolver.options(
        Request("mines", MINES, {"level": "expert"})
    ) == {
        "level": "expert",
        "no_guess": True,
    }


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, end):
    data = b'\xef\xbb\xbfTheme = "Light"\r\n\r\n[Missiles]\r\nCannon_Speed = "1 S"\r\n'
    file.write_bytes(data.replace(b"\r\n", end))
    settings = settings_in()
    assert settings.top == {"theme": "light"}
    assert settings.of("missiles", MISSILES).values == {"cannon_speed": 1000}


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('thme = "light"', "unknown setting 'thme'; did you mean 'theme'?"),
        ('theme = "lihgt"', "did you mean 'light'?"),
        ("[misiles]\nreload = 5", "did you mean 'missiles'?"),
        (
            "[missiles]\ncanon-speed = 5",
            "[missiles] unknown setting 'canon-speed'; did you mean 'cannon-speed'?",
        ),
        ("[missiles]\nreload = 100ms", "line 2"),
        ('[missiles.keys]\nfier = "f"', "did you mean 'fire'?"),
        ('[missiles.keys]\nfire = "spcae"', "did you mean 'space'?"),
        ('[missiles.keys]\nfire = "q"', "bound to both fire and quit"),
        ("mines = 3", "[mines] must be a table"),
    ],
)
def test_a_mistake_is_named_with_the_nearest_valid_word(file, text, words):
    file.write_text(text)
    message = refusal("config")
    assert words in message
    assert "config.toml" in message


def mistake(file, text):
    file.write_text(text, encoding="utf-8", newline="")
    with pytest.raises(BadInput) as caught:
        settings_in().of("mines", MINES)
    return str(caught.value)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("ending", ["\n", "\r\n[duel]\r\n"])
@pytest.mark.parametrize(
    "line",
    [
        r'board = "C:\Users\x"',
        r'board = "C:\data"',
        r'board = "C:\boards\"',
        r"board = C:\data",
        "level = “expert”",
        'level = "expert”',
        'level = "expert',
        "level = expert # hard",
        "level = 100ms",
        'keys.flag = ["f", space]',
        "keys.flag = [5s]",
        "keys.flag = ;",
        "keys.flag = [1 2]",
        "no-guess = True",
        "height = 09",
        "height =",
        "height\xa0= 9",
        "height: 9",
        "height = 9 // tall",
        "width = 10",
        "[mines]",
    ],
)
def test_what_is_not_toml_is_refused_with_its_line_and_the_parsers_words(file, line, ending):
    text = f"[mines]\nwidth = 9\n{line}{ending}"
    with pytest.raises(tomllib.TOMLDecodeError) as caught:
        tomllib.loads(text)
    complaint, _, _ = str(caught.value).partition(" (at ")
    assert mistake(file, text).startswith(f"line 3, {line!r}: {complaint} (in ")


def test_a_file_that_ends_too_soon_is_refused_in_the_parsers_words(file):
    assert "end of document" in mistake(file, "[mines]\nlevel = 'expert")


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n[duel]\r\n"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r'board = "C:\boards\new.txt"', "board: a backslash"),
        ("Width = 10", "'width' and 'Width' differ"),
        ("no_guess = true\nno-guess = false", "'no_guess' and 'no-guess' differ"),
        ("[Mines]\nwidth = 10", "'mines.width' and 'Mines.width' differ"),
        ('keys.flag = "a"\n[Mines.keys]\nflag = "b"', "'mines.keys.flag' and 'Mines.keys.flag'"),
        ('[keys]\npause = "a"\n[Keys]\npause = "b"', "'keys.pause' and 'Keys.pause' differ"),
    ],
)
def test_a_mistake_is_refused_by_its_own_cause(file, line, words, ending):
    message = mistake(file, f"[mines]\nwidth = 9\n{line}{ending}")
    assert words in message


def test_any_slip_of_the_finger_is_read_or_refused_in_plain_text(file):
    text = 'theme = "dark" # a\n[mines]\nwidth = 9\nkeys = { flag = ["a", \'b\'] }\n'
    for at, slip in product(range(len(text)), ["", *"\"'\\[]{=,#\n\r\x1b\x9b“"]):
        file.write_text(text[:at] + slip + text[at + 1 :], encoding="utf-8", newline="")
        try:
            settings_in().of("mines", MINES)
        except BadInput as error:
            assert str(error).isprintable()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_refused_for_its_encoding(file, encoding):
    file.write_text('theme = "dark"', encoding=encoding)
    with pytest.raises(BadInput, match="not UTF-8"):
        settings_in()


def test_spellings_that_agree_read_like_a_clean_file(file):
    file.write_text(
        'Theme = "Light"\ntheme = "light"\n[missiles]\nreload = "1s"\nkeys.fire = "f"\n'
        '[Missiles]\nReload = 1000\ncannon_speed = 5\nKeys = { Fire = ["F"], left = "a" }\n'
        "[tetris]\nspeed = 1\nSpeed = 2\n"
    )
    missiles = settings_in().of("missiles", MISSILES)
    assert settings_in().top == {"theme": "light"}
    assert missiles.values == {"reload": 1000, "cannon_speed": 5}
    assert (missiles.keymap.keys["fire"], missiles.keymap.keys["left"]) == (["f"], ["a"])


def test_spellings_that_differ_at_the_top_are_refused(file):
    assert "'Theme' and 'theme' differ" in mistake(file, 'Theme = "dark"\ntheme = "light"')


def test_a_named_file_must_exist(tmp_path):
    assert "no such file" in refusal("config", "--config", tmp_path / "missing.toml")


def test_a_rebound_key_leaves_the_control_that_had_it(file):
    file.write_text('[keys]\npause = "B"\n[mines.keys]\nflag = ["a", "Tab"]\n')
    keymap = settings_in().of("mines", MINES).keymap
    assert [keymap.keys[name] for name in ("pause", "flag", "left")] == [
        ["b"],
        ["a", "tab"],
        ["left", "h"],
    ]


def test_config_prints_a_file_that_means_the_same(file, tmp_path):
    file.write_text(
        'theme = "dark"\n[duel]\nplayers = ["Zoë", "B, jr"]\ndeck = [13, 2]\n'
        '[mines]\nmines = "5-9"\n'
        '[mines.keys]\npause = "b"\n[tetris]\nspeed = 3\n',
        encoding="utf-8",
    )
    printed = command("config").stdout
    assert f"# settings:   {file}" in printed
    assert "[tetris] is ignored" in printed
    (copy := tmp_path / "copy.toml").write_text(printed, encoding="utf-8")
    for name in ("duel", "mines"):
        mine, theirs = (settings_in(path).of(name, load_game(name)) for path in (file, copy))
        assert (mine.values, mine.keymap.keys) == (theirs.values, theirs.keymap.keys)


def test_saving_keeps_comments_and_all_else(file):
    file.write_text(
        '# Mine.\n[missiles]\nreload = 9 # quick\ndifficulty = "easy"\n'
        '[missiles.keys]\nfire = "f"\n'
    )
    settings = settings_in()
    settings.save("missiles", {"reload": 5, "cannon_speed": 100}, MISSILES.options.settable())
    settings.save(None, {"theme": "dark"}, [LookAndSound.theme])
    again = settings_in()
    assert again.top == {"theme": "dark"}
    assert again.of("missiles", MISSILES).values == {"reload": 5, "cannon_speed": 100}
    assert again.of("missiles", MISSILES).keymap.keys["fire"] == ["f"]
    assert "# Mine." in file.read_text()
    assert "# quick" in file.read_text()


PIECES = ['[mines.keys]\nflag = "a"', "[duel.keys]", "[mines]\nwidth = 20\nheight = 10", "[duel]"]
LAYOUTS = [
    'mines.level = "expert"\nmines.width = 20\nmines.height = 10',
    'mines.width = 20\nsound = "off"\nmines.keys.flag = "a"\nmines.height = 10\n[duel]',
    "mines.width = 20",
    'mines = { width = 20, keys = { flag = "a" }, height = 10 }',
    'mines = { width = 20, keys.flag = "a", keys.open = "b" }',
    "mines = {}",
    'mines.width = 20\n[mines.keys]\nflag = "a"',
    '[mines.keys]\nflag = "a"',
    "[Mines]\r\nNo_Guess = true\r\nno-guess = true\r\n[tetris]\r\nspeed = nan",
    '[mines]\nwidth = 20\n[Mines]\nheight = 10\nWidth = 20\n[MINES.Keys]\nflag = "a"',
    'Theme = "light"\ntheme = "Light"\nMines.height = 10\n[mines]\nheight = 10\n[duel]',
    "[[tetris.levels]]\n[mines]\nwidth = 20\n[[tetris.levels]]\nsince = 1984-06-06",
    *map("\n".join, permutations(PIECES)),
]


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("values", [{}, {"level": "beginner"}, {"height": 12, "no_guess": True}])
@pytest.mark.parametrize("text", LAYOUTS)
def test_any_layout_of_the_file_saves(file, text, values):
    file.write_bytes(f"# Mine.\n{text}".encode())
    keys = settings_in().of("mines", MINES).keymap.keys
    settings_in().save("mines", values, MINES.options.settable())
    settings_in().save(None, {"theme": "dark"}, [LookAndSound.theme])
    saved = settings_in().of("mines", MINES)
    assert (saved.values, saved.keymap.keys) == (values, keys)
    assert settings_in().top["theme"] == "dark"
    assert "# Mine." in file.read_text()
    before, after = tomllib.loads(text), tomllib.loads(file.read_text())
    for other in ("duel", "tetris", "sound"):
        assert repr(before.get(other)) == repr(after.get(other))


def test_dotted_keys_keep_their_place_and_their_comments(file):
    file.write_text('mines.level = "expert" # hard\nmines.width = 20\nmines.height = 10\n')
    settings_in().save("mines", {"level": "beginner"}, MINES.options.settable())
    assert file.read_text() == 'mines.level = "beginner" # hard\n'


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(file, monkeypatch):
    def fill_the_disk(path, *args, **kwargs):
        path.write_text("th")
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text('theme = "light"')
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(BadInput, match="no space left"):
        settings_in().save(None, {"theme": "dark"}, [LookAndSound.theme])
    assert [path.read_text() for path in file.parent.iterdir()] == ['theme = "light"']


HUGE = "0x" + "f" * 5000
EXCESSES = {
    "choice": (f"theme = {HUGE}", "'theme' is too long"),
    "option": (f"[missiles]\nreload = {HUGE}", "'reload' is too long"),
    "list": (f"[duel]\ndeck = [1, [{HUGE}]]", "'deck' is too long"),
    "key": (f"[keys]\npause = {HUGE}", "'pause' is too long"),
    "decimal": ("theme = " + "9" * 5000, "too long"),
    "tables": ("".join(f"[t{n}]\n" for n in range(100_000)), "more than 5000 tables"),
    "dots": ("a." * 100_000 + "a = 1", "more than 20 parts"),
    "nested": ("theme = " + "[" * 30 + "]" * 30, "nested"),
    "nested past the stack": ("theme = " + "[" * 100_000, "nested"),
}


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("kind", EXCESSES)
def test_a_file_past_a_limit_is_refused(file, kind):
    text, words = EXCESSES[kind]
    file.write_text(text, newline="")
    with pytest.raises(BadInput, match=words):
        settings_in()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mi", {"mines", "mines-learn", "missiles"}),
        ("mines --level ex", {"expert"}),
        ("duel an", {"analyze"}),
        ("missiles --can", {"--cannon-speed"}),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"arcade-ecs {typed}", "COMP_CWORD": str(len(typed.split()))}
    lines = command(env={"_ARCADE_ECS_COMPLETE": "bash_complete", **words}).stdout.split()
    assert {line.partition(",")[2] for line in lines} == offered


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[keys]\npause = "z"\n\n[mines]\n[mines.keys]\nflag = "g"\n', ""),
        ('[Mines]\nlevel = "expert"\n[Mines.keys]\nflag = "g"\n', '[Mines]\nlevel = "expert"\n'),
        ('[keys] # mine\npause = "z"\n[duel]\n', "[keys] # mine\n[duel]\n"),
        ('[mines.keys]\nflag = "g"\n[keys]\npause = "z"\n[mines]\n# why\n', "[mines]\n# why\n"),
        ('[mines]\n[mines.keys]\nflag = "g"\ntip = "i"\n', '[mines]\n[mines.keys]\ntip = "i"\n'),
    ],
)
def test_a_table_goes_with_its_last_value_unless_it_has_a_comment(before, after):
    assert edited(before, {("keys", "pause"): None, ("mines", "keys", "flag"): None}) == after
