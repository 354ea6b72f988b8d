import pytest

from arcade_ecs import BadInput, load_game
from arcade_ecs.arcade import Arcade
from arcade_ecs.session import Plan
from arcade_ecs.storage.settings import Settings
from arcade_ecs.view.preferences import Preferences
from support import command, refusal

MISSILES, MINES = load_game("missiles"), load_game("mines")


@pytest.fixture
def file(home):
    (home / "config/arcade-ecs").mkdir(parents=True)
    return home / "config/arcade-ecs/config.toml"


def test_a_flag_beats_the_file_and_the_file_beats_the_default(file):
    file.write_text(
        'theme = "light"\nsound = "off"\n[missiles]\ncannon-speed = "0,5s"\nreload = 9\n'
    )
    arcade, plan = Arcade(None, {"sound": "bell"}), Plan("missiles", MISSILES, {"reload": 7})
    options, preferences = MISSILES.options(**arcade.options(plan)), arcade.preferences(plan)
    assert (options.reload, options.cannon_speed, options.sight_speed) == (7, 500, 50)
    assert (preferences.sound, preferences.theme) == ("bell", "light")


def test_a_level_flag_beats_a_size_in_the_file(file):
    file.write_text("[mines]\nwidth = 20\nno-guess = true\n")
    assert Arcade().options(Plan("mines", MINES, {"level": "expert"})) == {
        "level": "expert",
        "no_guess": True,
    }


def test_a_file_as_people_save_it_reads_like_a_clean_one(file):
    file.write_bytes(b'\xef\xbb\xbfTheme = "Light"\r\n\r\n[Missiles]\r\nCannon_Speed = "1 S"\r\n')
    settings = Settings()
    assert settings.preferences == {"theme": "light"}
    assert settings.of("missiles", MISSILES).values == {"cannon_speed": 1000}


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


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        Settings(tmp_path / "missing.toml")


def test_a_rebound_key_leaves_the_control_that_had_it(file):
    file.write_text('[keys]\npause = "B"\n[mines.keys]\nflag = ["a", "Tab"]\n')
    keymap = Settings().of("mines", MINES).keymap
    assert [keymap.keys[name] for name in ("pause", "flag", "left")] == [
        ["b"],
        ["a", "tab"],
        ["left", "h"],
    ]


def test_config_prints_a_file_that_means_the_same(file, tmp_path):
    file.write_text(
        'theme = "dark"\n[duel]\nplayers = ["Zoë", "B, jr"]\ndeck = [13, 2]\n'
        '[mines]\nmines = "5-9"\n'
        '[mines.keys]\npause = "b"\n[tetris]\nspeed = 3\n'
    )
    printed = command("config").stdout
    assert f"# settings:   {file}" in printed
    assert "[tetris] is ignored" in printed
    (copy := tmp_path / "copy.toml").write_text(printed)
    for name in ("duel", "mines"):
        mine, theirs = (Settings(path).of(name, load_game(name)) for path in (file, copy))
        assert (mine.values, mine.keymap.keys) == (theirs.values, theirs.keymap.keys)


def test_saving_keeps_comments_and_all_else(file):
    file.write_text(
        '# Mine.\n[missiles]\nreload = 9 # quick\ndifficulty = "easy"\n'
        '[missiles.keys]\nfire = "f"\n'
    )
    settings = Settings()
    settings.save("missiles", {"reload": 5, "cannon_speed": 100}, MISSILES.options.settable())
    settings.save(None, {"theme": "dark"}, [Preferences.theme])
    again = Settings()
    assert again.preferences == {"theme": "dark"}
    assert again.of("missiles", MISSILES).values == {"reload": 5, "cannon_speed": 100}
    assert again.of("missiles", MISSILES).keymap.keys["fire"] == ["f"]
    assert "# Mine." in file.read_text()
    assert "# quick" in file.read_text()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mi", {"mines", "missiles"}),
        ("mines --level ex", {"expert"}),
        ("duel an", {"analyze"}),
        ("missiles --can", {"--cannon-speed"}),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"arcade-ecs {typed}", "COMP_CWORD": str(len(typed.split()))}
    lines = command(env={"_ARCADE_ECS_COMPLETE": "bash_complete", **words}).stdout.split()
    assert {line.partition(",")[2] for line in lines} == offered
