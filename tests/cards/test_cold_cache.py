"""Play goes on while the solver works out a table's chart and indexes."""

import pytest

from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.solver import chart, indexes
from arcade_ecs.authoring.rehearsal import Rehearsal
from arcade_ecs.engine.virtual_time import _VirtualScheduler
from arcade_ecs.testing import play

WINS_BY_STANDING = "10,9,10,8," * 2


@pytest.fixture
def held_jobs(monkeypatch):
    """No solver's job is done until the test calls it."""
    jobs = []

    def hold(scheduler, job, then):
        jobs.append(lambda: scheduler.fetch(job, then))

    monkeypatch.setattr(_VirtualScheduler, "think", hold)
    return jobs


@pytest.fixture
def solved(monkeypatch, tmp_path):
    """Empties every cache. It then lists each column that the solver is asked for."""
    asked = []
    monkeypatch.setattr(Rehearsal, "start", lambda self: None)  # A player's game has none.

    def forget(module, name, columns):
        def column(rules, up):
            asked.append((name, up))
            return columns[chart.UPS.index(up)]

        monkeypatch.setattr(module, "_known", {})
        monkeypatch.setattr(module, "_column", column)

    forget(chart, "chart", chart.chart_for(Rules()).columns)
    forget(indexes, "indexes", indexes.indexes_for(Rules()).columns)
    chart.column_for.cache_clear()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "empty")
    return asked


async def press_and_wait(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await pilot.wait(1500)


async def release(pilot, jobs):
    """The jobs that are held now, and not those that follow from them."""
    for _ in range(len(jobs)):
        jobs.pop(0)()
    await pilot.wait(1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("options", [{}, {"count": True}, {"spread": "1-8"}])
async def test_deals_and_payouts_go_on_while_the_solver_is_held_back(solved, held_jobs, options):
    async with play("blackjack", shoe=WINS_BY_STANDING, **options) as pilot:
        await press_and_wait(pilot, "enter", "t", "c", "c", "s", "enter", "s")
        assert "Bankroll 1020.00" in pilot.text
    assert held_jobs
    assert solved == []


async def test_a_grade_does_not_queue_behind_all_the_indexes(solved, held_jobs):
    async with play("blackjack", shoe=WINS_BY_STANDING, count=True, coach=True) as pilot:
        await press_and_wait(pilot, "enter", "s")
        await release(pilot, held_jobs)
        await release(pilot, held_jobs)
        assert "Bankroll 1010.00" in pilot.text
        assert [up for name, up in solved if name == "indexes"] == [2, 9]
        while held_jobs:
            await release(pilot, held_jobs)
        assert "Suggested bet 10." in pilot.text


async def test_a_round_with_the_coach_starts_no_job_ahead_of_its_grade(solved, held_jobs):
    async with play("blackjack", shoe=WINS_BY_STANDING, count=True, coach=True) as pilot:
        await press_and_wait(pilot, "enter")
        await release(pilot, held_jobs)
        await press_and_wait(pilot, "s")
        await release(pilot, held_jobs)
        assert "Bankroll 1010.00" in pilot.text


async def test_the_open_cards_columns_are_worked_out_before_the_player_decides(solved, held_jobs):
    async with play("blackjack", shoe=WINS_BY_STANDING, count=True, coach=True) as pilot:
        await press_and_wait(pilot, "enter")
        await release(pilot, held_jobs)
        assert {("chart", 9), ("indexes", 9)} <= set(solved)


async def test_the_menu_opens_without_working_out_a_chart(solved, held_jobs, tmp_path):
    async with play("blackjack", shoe=WINS_BY_STANDING, folder=tmp_path) as pilot:
        await press_and_wait(pilot, "enter", "s")
    async with play(folder=tmp_path) as pilot:
        await pilot.wait(500)
        assert "Scores" in pilot.text
    assert solved == []


@pytest.mark.exhaustive
async def test_lessons_turn_while_a_grade_is_held_back_and_that_answer_counts(solved, held_jobs):
    async with play("blackjack-learn", lesson="soft") as pilot:
        await press_and_wait(pilot, *["enter"] * 4, "u", "n")
        assert "▸Pairs" in pilot.text
        await press_and_wait(pilot, *["enter"] * 5)
        assert "Working out the chart" in pilot.text
        assert solved == []
        while held_jobs:
            await release(pilot, held_jobs)
        await pilot.wait(1500)
        assert "•  Soft totals" in pilot.text
        assert "· ▸Pairs" in pilot.text
        assert "x split" in pilot.text


@pytest.mark.exhaustive
async def test_the_lesson_on_indexes_shows_the_solvers_progress_and_then_deals(solved, held_jobs):
    async with play("blackjack-learn", lesson="indexes") as pilot:
        await press_and_wait(pilot, *["enter"] * 4)
        assert "Working out the chart" in pilot.text
        assert solved == []
        while held_jobs:
            await release(pilot, held_jobs)
        await pilot.wait(1500)
        assert "The true count is" in pilot.text
