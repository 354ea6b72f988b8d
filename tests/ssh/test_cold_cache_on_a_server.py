"""A visitor plays on while the server's solvers are busy."""

from concurrent.futures import Future

from arcade_ecs.server.solvers.pool import SolverPool
from support import until


async def test_a_counter_is_dealt_to_and_paid_while_no_solver_answers(door, monkeypatch):
    monkeypatch.setattr(SolverPool, "_run_in_a_process", lambda pool, job: Future())
    words = "blackjack --count --shoe 10,9,10,8 --deal-speed 20"
    ann = await door.join("ann", words, "Bankroll 1000.00")
    await until(lambda: door.ssh.solvers.job_count)
    await ann.press("\r", "s stand")
    await ann.press("s", "Bankroll 1010.00")
    assert "Suggested bet" not in ann.text
