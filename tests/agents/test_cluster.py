import json
import os
import signal

import numpy as np
import pytest
from distributed import Client, LocalCluster
from serving import free_port

from cranium.agents import Bot, agent, simulate, sweep, tournament, train
from cranium.agents.running import cluster
from cranium.cli import main
from cranium.engine import BotError, CraniumError

BOT = """
from cranium.agents import Bot
from ends import last
class Last(Bot):
    def choose(self, view):
        return last(view.options)
"""
POLICY = """
import numpy as np
from cranium.agents import data_file
WEIGHTS = np.load(data_file("w.npy"))[:68]
def linear(batch):
    return batch["observation"] @ WEIGHTS
"""


class Broken(Bot):
    def choose(self, view):
        return "nonsense"


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as local, Client(local) as connected:
        yield connected


def test_a_cluster_gives_the_counts_of_one_thread(client):
    for experiment, settings in (
        (tournament, ("strangers", "bayes,random", 5000)),
        (train, ("strangers", "greedy", 400)),
        (sweep, ("classroom", {"timer.wild": [0, 0.3, 0.6]}, "optimal")),
    ):
        assert (
            experiment(*settings, cluster=client).rows() == experiment(*settings, threads=1).rows()
        )


@pytest.mark.parametrize("scenario", ["strangers", "shouters"])
def test_a_cluster_records_the_rows_of_one_thread(client, scenario):
    settings = {"games": 70, "record_games": True, "record_choices": True, "values": True}
    there, here = (simulate(scenario, **settings, cluster=where) for where in (client, None))
    assert there.game_rows.equals(here.game_rows)
    assert there.choice_rows.equals(here.choice_rows)


def test_a_bots_source_goes_to_workers_that_cannot_read_its_file(
    client, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)  # the workers began elsewhere
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "ends.py").write_text("def last(options): return options[-1]")
    command = [
        "simulate",
        "classroom",
        "--agents",
        "bot.py:Last,greedy",
        "--games",
        "6000",
        "--json",
    ]
    assert main([*command, "--cluster", client.scheduler.address]) == 0
    wins = json.loads(capsys.readouterr().out)["wins"]
    assert tuple(wins) == simulate("classroom", "bot.py:Last,greedy", 6000).wins


def test_data_files_and_a_policy_go_to_workers(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("w.npy", np.random.default_rng(0).normal(size=(30_000, 6)))  # too large for every chunk
    (tmp_path / "p.py").write_text(POLICY)
    policy = agent("p.py:linear")
    (tmp_path / "w.npy").unlink()
    for one in policy, lambda batch: batch["action_mask"] * np.arange(6):
        here, there = (
            simulate("strangers", [one, "greedy"], 9000, cluster=c) for c in (None, client)
        )
        assert here.lengths.tolist() == there.lengths.tolist()


def test_an_object_goes_too_and_its_error_comes_back(client):
    with pytest.raises(BotError, match=r"bot Broken failed in game \d+, turn \d+"):
        simulate("classroom", Broken(), 1000, cluster=client)


def test_a_worker_with_other_code_adds_no_counts(client, monkeypatch):
    monkeypatch.setattr("cranium.agents.running.fingerprints.of_cranium", lambda: "edited")
    with pytest.raises(CraniumError, match="a worker has another version"):
        simulate("classroom", games=1000, cluster=client)


def test_no_chunk_waits_for_what_another_worker_holds(client):
    def needs(dask_scheduler):
        return [len(task.dependencies) for task in dask_scheduler.tasks.values()]

    seen = []
    simulate(
        "classroom",
        games=10_000_000,
        cluster=client,
        progress=lambda _: seen.extend(client.run_on_scheduler(needs)),
    )
    assert set(seen) == {0}


def test_a_worker_killed_mid_run_changes_nothing(client):
    victims, killed_at = list(client.run(os.getpid).values())[:1], []

    def kill(so_far):
        if victims and so_far.games > 100_000:
            os.kill(victims.pop(), signal.SIGKILL)
            killed_at.append(so_far.games)

    run = simulate("classroom", games=10_000_000, cluster=client, progress=kill)
    alone = simulate("classroom", games=10_000_000, threads=1)
    assert killed_at[0] < run.games / 2
    assert (run.wins, run.lengths.tolist()) == (alone.wins, alone.lengths.tolist())


def test_an_address_where_no_scheduler_answers_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.3)
    with pytest.raises(CraniumError, match="no Dask scheduler answers at"):
        simulate("classroom", cluster=f"tcp://127.0.0.1:{free_port()}")
