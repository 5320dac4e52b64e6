"""All the work that is too slow for the event loop, which every visitor shares.

**Short work** that a person is waiting for goes to a thread, and never queues behind long work.
It must take well under a second, or release the GIL, and must call no user's bot:

    move = await jobs.off_loop(lambda cancel: bot.choose(view))

**Anything else** goes to a worker process of low priority, through one of the lanes:

    def work(tell: jobs.Tell, cancel: Event) -> Simulation:
        return simulate(scenario, names, progress=lambda run: tell(0.5, run), cancel=cancel)

    result = await jobs.run(work, jobs.STUDY, agents=names, progress=show)

- `work` may be a closure. It is pickled with all that it refers to, so it must not refer to `self`
  or a widget, and whatever it changes is a copy. Its results are pickled too.
- `tell(share, result)` gives the share done, and the result so far or None. `show` gets each as a
  `Progress`, on the loop. While the job queues, `Progress.waiting` says so, in a visitor's words.
- `agents` names those that it seats, so that users' bots go with it, and are named if they fail.
- A `CraniumError` in the work is raised by `run`. So is one for a bot that does not return, and for
  a job that takes too much memory.

**To cancel** either kind, cancel the task that awaits it. `cancel` is then set, and a worker that
does not stop is killed. `latest.Latest` holds a visitor's task, and cancels it when the next one
starts or the visit ends.

`solves` shares exact solves, and `selfplay` is a run that a page can watch as it grows.
"""

from cranium.dashboard.jobs.runner import (
    LARGE,
    PAGE,
    SHORT,
    STUDY,
    Lane,
    Progress,
    Show,
    off_loop,
    run,
    start,
    stop,
)
from cranium.dashboard.jobs.worker import Tell

__all__ = [
    "LARGE",
    "PAGE",
    "SHORT",
    "STUDY",
    "Lane",
    "Progress",
    "Show",
    "Tell",
    "off_loop",
    "run",
    "start",
    "stop",
]
