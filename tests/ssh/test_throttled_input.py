"""Input that the server itself holds back is not taken for input that never came."""

from arcade_ecs.server.throttle import budget
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input import decoder


async def test_a_paste_that_waits_for_its_budget_is_not_played_as_keys(door, monkeypatch):
    ann = await door.join("ann", "duel --deck 7", "turn")
    (connection,) = door.ssh.connections
    receive = App.receive

    def receive_at_a_cost(app, text):
        receive(app, text)
        if text == "$":
            connection.link.budget.charge(1)

    monkeypatch.setattr(App, "receive", receive_at_a_cost)
    monkeypatch.setattr(budget, "LONGEST_WAIT_S", 0.02)
    monkeypatch.setattr(decoder, "SEQUENCE_WAIT_S", 0.001)
    stands = ("$" + "s" * 29) * 20
    await ann.press(f"\x1b[200~{stands}\x1b[201~h", "Total 7")
    assert "stands" not in ann.text
