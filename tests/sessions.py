"""Sessions on virtual time, in the folders that the installed command would use."""

from arcade_cards.blackjack.components import Table
from arcade_cards.blackjack.events import Choose, Deal
from arcade_ecs import assembly, load_game
from arcade_ecs.cli.launch import user_folders
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage import database, results
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.score_pages import kinds_in
from arcade_mines.components import Board, Cell, Mine
from arcade_mines.events import Open, Point
from arcade_siege.components import Offer
from arcade_siege.events import Choose as Improve


def new_arcade(threaded=False):
    time = VirtualTime()
    arcade = assembly.new_arcade(user_folders(), time.scheduler, threaded=threaded)
    arcade.time = time
    return arcade


def begin(arcade, name, record=None, **chosen):
    game = load_game(name)
    parsed = {k: game.options.declared[k].parse(v) for k, v in game.options.pick(chosen).items()}
    return opening.new(arcade, Request(name, game, chosen | parsed, record))


def resume(arcade, name=""):
    return opening.resume(arcade, arcade.unfinished(name)[0])


def restart(arcade, session, changes):
    request = arcade.next_request(session, changes)
    session.close(abandoned=True)
    return opening.new(arcade, request, afresh=True)


def play(session, *steps):
    """A number is that many milliseconds of waiting."""
    for step in steps:
        session.world.run(step) if isinstance(step, int) else session.world.act(step)
        session.announce_change()
    return session


def kill(session):
    """Leave the files as a killed process would."""
    session.fail(SystemExit("killed"))


def win_mines(arcade, time_ms=1000, *before, **chosen):
    session = finish_mines(play(begin(arcade, "mines", **chosen), Open(), *before, time_ms))
    arcade.time.advance(0)
    session.close()
    return session


def finish_mines(session):
    world, board = session.world, session.world.one(Board)
    for index, (entity, cell) in enumerate(world.query(Cell)):
        if not world.has(entity, Mine) and not cell.open:
            play(session, Point(*board.point(index)), Open())
    return session


def play_for_gain(session):
    """Stand on every hand until the bankroll has changed, and give the change."""
    before = bankroll(session)
    while bankroll(session) == before:
        play(session, Deal(), 2000, Choose("decline"), Choose("stand"), 5000)
    return bankroll(session) - before


def bankroll(session):
    return session.world.one(Table).bankroll / 100


def next_bankroll(arcade):
    found = bankroll(session := begin(arcade, "blackjack"))
    session.close()
    return found


def rows(arcade):
    return arcade.worker.submit(arcade.scores.rows).result()


def standings_of(arcade):
    return [page.standing for page in arcade.scores.pages({})]


def store_rows(path, rows):
    """Results that no recording holds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with database.connect(path) as connection:
        connection.execute("BEGIN")
        database.migrate(connection)
        results.add(connection, rows)
        connection.commit()


def arcade_in(folder, **more):
    """Like `new_arcade`, for a folder such as `testing.play` takes."""
    time = VirtualTime()
    arcade = assembly.new_arcade(Folders.within(folder), time.scheduler, threaded=False, **more)
    arcade.time = time
    return arcade


def lose_mines(session):
    world, board = session.world, session.world.one(Board)
    for index, (entity, _) in enumerate(world.query(Cell)):
        if world.has(entity, Mine) and not world.over:
            play(session, Point(*board.point(index)), Open())
    return session


def open_a_hand(session):
    """Deal until there is a decision to make."""
    while session.world.one(Table).phase != "playing":
        play(session, Deal(), 2000, Choose("decline"), 5000)
    return session


def accuracy(arcade, figure="accuracy"):
    """Blackjack's right answers and all answers, as its page of scores gives them."""
    pages = arcade.scores.pages(kinds_in(arcade.catalogue, "blackjack"), "blackjack")
    shown = pages[0].figures.get(figure, "0/0") if pages else "0/0"
    return tuple(map(int, shown.split()[0].split("/")))


def cut_before(path, text):
    """Lose a recording's end, from the last line that holds the text, as a power cut would."""
    data = path.read_bytes()
    path.write_bytes(data[: data.rindex(b"\n", 0, data.rindex(text)) + 1])


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek(number * 4096)
        file.write(bytes(4096))


def daily(arcade, name, day=None):
    shared = SharedGames(arcade)
    return shared.start(shared.daily(name, day or days.today()))


def challenge(arcade, code):
    shared = SharedGames(arcade)
    return shared.start(shared.challenge(code))


def play_out(session):
    """With no key but Siege's choices, until it is over. Then leave it."""
    while session.world.run(results=1) or session.world.query(Offer):
        session.world.act(Improve(0))
    play(session, 0).close()
    return session
