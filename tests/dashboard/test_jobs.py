import asyncio
import os
import runpy
import subprocess
import sys
import threading
import time

import psutil
import pytest
from filelock import FileLock
from serving import WINDOWS, WINE, Server, interrupt

from cranium.agents import AGENTS, agent, simulate
from cranium.dashboard import jobs
from cranium.dashboard.jobs import pool, runner, watchdog
from cranium.dashboard.setup import Setup
from cranium.dashboard.watch.state import Watch
from cranium.engine import CraniumError, jit, stuck

BOTS = """\
import sys, numba, numpy as np
from cranium.agents import Bot

class Loops(Bot):
    def choose(self, view):
        while True: pass

@numba.njit
def spin(x):
    while x > 0:
        x = np.sqrt(x) + 1
    return x

class KeepsTheGil(Bot):
    def choose(self, view):
        return spin(2.0)

class LoopsLate(Bot):  # only in a compiled run: games that try it out end sooner
    def start(self, briefing):
        self.turns = 0.0
    def observe(self, seen):
        self.turns += 1
    def choose(self, view):
        while self.turns > 5000:
            self.turns = 6000 + np.sqrt(self.turns)
        return view.options[0]

class Eats(Bot):
    def choose(self, view):
        kept = {}
        while True:
            kept[len(kept)] = np.ones(1_000_000)

class Quits(Bot):
    def choose(self, view):
        sys.exit()
"""


@pytest.fixture
def enlisted(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.setattr(runner, "PATIENCE_SECONDS", 1)
    return lambda name: monkeypatch.setitem(AGENTS, name, agent(f"{tmp_path}/mine.py:{name}"))


@pytest.mark.parametrize("lane", [jobs.SHORT, jobs.PAGE], ids=["thread", "worker"])
def test_a_job_that_waits_for_a_kernel_says_so(lane, tmp_path):
    (file := tmp_path / "twice.py").write_text("def twice(x):\n    return 2 * x\n")

    def work(*_):
        twice = jit.kernel(runpy.run_path(str(file))["twice"])
        twice._cache._cache_file._index_path = str(tmp_path / "index")
        return twice(2)

    async def wait():
        with (another_process := FileLock(tmp_path / "index.lock")):

            def progress(news):
                if news.waiting == runner.COMPILING:
                    another_process.release()

            answer = await asyncio.wait_for(jobs.run(work, lane, progress=progress), 100)
            return answer, another_process.is_locked

    assert asyncio.run(wait()) == (4, False)


async def begun(work, lane, **options):
    """The task of a job, once that has told of a result, and the result."""
    told = asyncio.get_running_loop().create_future()

    def progress(news):
        if news.result:
            told.set_result(news.result)

    return asyncio.create_task(jobs.run(work, lane, progress=progress, **options)), await told


def waiting_work():
    return lambda tell, cancel: (tell(0, os.getpid()), cancel.wait())


def assert_ends(*processes):
    for _ in range(600):
        if all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes):
            return
        time.sleep(0.1)
    pytest.fail("a worker lives on")


def test_a_job_runs_at_low_priority_and_every_result_is_shown_in_order():
    def work(tell, cancel):
        for step in 1, 2, 3:
            tell(step / 4, step)
        return psutil.Process().nice()

    shown = []
    assert asyncio.run(jobs.run(work, jobs.STUDY, progress=shown.append)) == pool.PRIORITY
    assert [news[:2] for news in shown if news.result] == [(0.25, 1), (0.5, 2), (0.75, 3)]


def test_a_job_that_stops_waiting_keeps_its_share():
    async def main():
        lane, gate, news = jobs.Lane(1), threading.Event(), asyncio.Queue()
        first, _ = await begun(waiting_work(), lane)
        second = jobs.run(
            lambda tell, _: (tell(0.5, 1), gate.wait()), lane, progress=news.put_nowait
        )
        second = asyncio.create_task(second)
        assert (await news.get()).waiting
        first.cancel()
        shares = [(await news.get()).share for _ in range(2)]
        gate.set()
        await second
        return shares

    assert asyncio.run(main())[-1] == 0.5


def test_bad_input_comes_back_as_it_is_and_a_fault_with_its_traceback():
    with pytest.raises(CraniumError, match=r"^games: "):
        asyncio.run(jobs.run(lambda *_: simulate("classroom", games=0), jobs.PAGE))
    with pytest.raises(RuntimeError, match=r"(?s)in <lambda>.*ZeroDivisionError"):
        asyncio.run(jobs.run(lambda *_: 1 / 0, jobs.PAGE))


def test_a_cancelled_job_leaves_its_worker_for_the_next_and_one_that_goes_on_is_killed(monkeypatch):
    async def main():
        task, first = await begun(waiting_work(), jobs.LARGE)
        task.cancel()
        task, second = await begun(
            lambda tell, _: (tell(0, os.getpid()), time.sleep(999)), jobs.LARGE
        )
        monkeypatch.setattr(pool, "GRACE_SECONDS", 0)
        task.cancel()
        return first, second, await jobs.run(lambda *_: os.getpid(), jobs.LARGE)

    first, second, third = asyncio.run(main())
    assert first == second != third


def test_short_work_and_pages_pass_a_full_lane_whose_queue_is_told_its_place():
    async def main():
        running = [await begun(waiting_work(), jobs.STUDY) for _ in range(jobs.STUDY.size)]
        told = [asyncio.Queue(), asyncio.Queue()]
        queued = [
            asyncio.create_task(jobs.run(lambda *_: "done", jobs.STUDY, progress=news.put_nowait))
            for news in told
        ]
        assert [(await news.get()).waiting for news in told] == [
            "waiting for other runs to finish",
            "waiting for other runs to finish, with 1 more in front",
        ]
        assert await jobs.off_loop(lambda _: 1) == await jobs.run(lambda *_: 1, jobs.PAGE)
        assert not any(task.done() for task in queued)
        running[0][0].cancel()
        assert await asyncio.gather(*queued) == ["done", "done"]

    asyncio.run(main())


def test_jobs_on_one_topic_run_together():
    async def main():
        lane, order, gate = jobs.Lane(1), [], threading.Event()
        first, _ = await begun(lambda tell, _: (tell(0, 1), gate.wait()), lane, topic="a")
        rest = [jobs.run(lambda *_, t=t: order.append(t), lane, topic=t) for t in "bacb"]
        await asyncio.gather(first, *rest, asyncio.to_thread(gate.set))
        return "".join(order)

    assert asyncio.run(main()) == "abbc"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Loops", r"had not returned from choose \(mine.py, line 6\) after 1 seconds"),
        ("KeepsTheGil", "had not returned"),
        ("LoopsLate", "had not returned from compiled code"),
        ("Eats", r"took more than 0.7 GB of memory"),
        ("Quits", "stopped, because its process crashed"),
    ],
)
def test_a_bot_that_goes_wrong_is_stopped_and_named(name, words, enlisted, monkeypatch):
    def work(*_):
        return simulate("classroom", [name, "greedy"], 1000, series=1000, threads=1)

    if WINE and name == "KeepsTheGil":
        pytest.skip("Wine 8 cannot tell another process's processor time")
    enlisted(name)
    monkeypatch.setattr(jobs.STUDY, "gigabytes", 0.7)
    if name == "Eats":
        monkeypatch.setattr(runner, "PATIENCE_SECONDS", 60)
    with pytest.raises(CraniumError, match=f"^bot {name} {words}"):
        asyncio.run(jobs.run(work, jobs.STUDY, agents=[name, "greedy"]))


def test_a_bot_that_a_cancelled_job_leaves_running_goes_with_its_worker(enlisted, monkeypatch):
    def work(tell, cancel):
        def tell_once_stuck():
            dog = watchdog.Watchdog()
            while "compiled" not in (dog.look(0.3) or ""):
                time.sleep(0.1)
            tell(0, os.getpid())

        threading.Thread(target=tell_once_stuck).start()
        simulate("classroom", ["LoopsLate", "greedy"], 1000, series=1000, cancel=cancel)

    async def main():
        task, first = await begun(work, jobs.LARGE, agents=["LoopsLate"])
        task.cancel()
        return first, await jobs.run(lambda *_: os.getpid(), jobs.LARGE)

    enlisted("LoopsLate")
    monkeypatch.setattr(runner, "PATIENCE_SECONDS", 999)
    monkeypatch.setattr(pool, "GRACE_SECONDS", 999)
    first, second = asyncio.run(main())
    assert first != second


def test_watch_names_a_bot_that_loops(enlisted):
    async def main():
        watch = Watch(Setup.of("classroom", ["Loops"]))
        watch.start()
        await watch.finished()
        return watch

    enlisted("Loops")
    watch = asyncio.run(main())
    for words in watch.problems[0], watch.self_play.problem, watch.self_play.why_inexact:
        assert "bot Loops had not returned from choose (mine.py, line 6)" in words


def test_a_script_needs_no_guard_and_its_bots_go_to_workers_as_they_now_are(tmp_path):
    (tmp_path / "script.py").write_text("""
import asyncio, os, threading
from cranium.agents import Bot, enlist, play
from cranium.dashboard import jobs

class Mine(Bot):
    def choose(self, view):
        return view.options[which[0]]

def work(*_):
    return play("classroom", "Mine").to_json(), os.getpid()

print("once")
enlist(Mine)
for which in [0], [-1], [0, threading.Lock()]:  # the last cannot be copied
    game, pid = asyncio.run(jobs.run(work, jobs.PAGE, agents=["Mine"]))
    print(game == work()[0], pid == os.getpid())
""")
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("once\nTrue False\nTrue False\nTrue True\n", "")


# From the start, a job loops for ever.
ENDLESS = """
import asyncio
from cranium.dashboard import jobs

def work(*_):
    print("looping", flush=True)
    while True: pass

jobs.start = lambda: tasks.append(asyncio.get_event_loop().create_task(jobs.run(work, jobs.STUDY)))
tasks = []
"""


@pytest.mark.parametrize("ending", [interrupt, subprocess.Popen.kill])
def test_workers_end_with_the_server_even_in_mid_job(ending, tmp_path):
    with Server(tmp_path, prelude=ENDLESS) as server:
        while server.process.stdout.readline() not in ("looping\n", ""):
            pass
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert workers
        ending(server.process)
        assert (server.process.wait(60) == 0) == (ending is interrupt)
        assert_ends(*workers)
    if not WINDOWS or ending is interrupt:  # see `Server.kill`
        assert "Traceback" not in server.log.read_text()


def test_the_work_of_a_first_page_needs_no_panel():
    modules = (f"cranium.dashboard.{one}" for one in ("jobs.selfplay", "watch.state", "lab.answer"))
    code = f"import sys, {', '.join(modules)}; sys.exit('panel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_look_at_the_threads_leaves_out_its_own_which_would_make_a_cycle():
    assert threading.get_ident() not in stuck.stacks()
