"""Fit Snakemake's scheduler to thousands of short jobs that mostly wait on a network.

This reaches into Snakemake, which is why pyproject.toml holds it to one minor version.
"""

import gc
import heapq
import os
import signal
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import inf
from typing import Any

from snakemake.scheduling.job_scheduler import JobScheduler

from schemalift.steps import lifecycle
from schemalift.study.cell import Cell
from schemalift.study.grid import Grid
from schemalift.study.study import Study

# Light steps share one interpreter, so more of them at once would only delay the next call.
_LIGHT_AT_ONCE = 3


def collect_garbage_rarely() -> None:
    """Jobs and imported modules last as long as the run, and each collection walks them all."""
    gc.set_threshold(100_000, 20, 20)


def limit_resources(workflow: Any, study: Study, grid: Grid) -> None:
    """Bound calls by provider and processes by CPU, so that any `--cores` is safe."""
    limits = grid.call_limits() | {"heavy": os.cpu_count() or 1}
    if not workflow.local_exec:
        del limits["heavy"]
        if study.config.calls_from == "compute":
            limits.pop("calls_embedded", None)
    for name, limit in limits.items():
        if name not in workflow.global_resources:
            workflow.register_resource(name, limit)


def cells_to_call(workflow: Any, grid: Grid) -> list[Cell] | None:
    """The cells whose calls this run needs. A job in a process of its own cannot know."""
    if not workflow.is_main_process:
        return None
    jobs = workflow.dag.needrun_jobs(exclude_finished=False)
    calls = (job for job in jobs if grid.is_call(job.output))
    return sorted({grid.cell(job.wildcards) for job in calls})


def take_over(workflow: Any, study: Study) -> None:
    scheduler = workflow.scheduler
    # Snakemake keeps cores + 5 threads for all jobs, so a slow provider could take them all.
    executor = scheduler._local_executor or scheduler._executor
    executor.workers += sum(study.in_flight.values())
    executor.pool = ThreadPoolExecutor(max_workers=executor.workers)
    if workflow.local_exec and not any(workflow.dag.checkpoint_jobs):
        scheduler.__class__ = _QueueingScheduler
        scheduler.backlog = defaultdict(list)
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, lambda *_: _interrupt(study))


def _interrupt(study: Study) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    lifecycle.interrupt(study)
    raise KeyboardInterrupt


class _QueueingScheduler(JobScheduler):
    """Weighs only the jobs that could start now.

    Snakemake weighs every waiting job each time that one ends, which is quadratic in the cells.
    """

    backlog: dict[str, list[tuple[float, int, Any]]]

    @property
    def open_jobs(self) -> list[Any]:
        ready = self.workflow.dag.ready_jobs
        for job in [job for job in ready if not job.is_group()]:
            heapq.heappush(self.backlog[self._lane(job)], (-job.priority, job.jobid, job))
            ready.remove(job)
        busy = Counter(self._lane(job) for job in self.running if not job.is_group())
        for lane, waiting in self.backlog.items():
            width = _LIGHT_AT_ONCE if lane == "light" else self.global_resources.get(lane, inf)
            room = int(min(len(waiting), width - busy[lane]))
            ready.update(heapq.heappop(waiting)[-1] for _ in range(room))
        return list(ready)

    @property
    def remaining_jobs(self) -> list[Any]:
        return list(self.workflow.dag.ready_jobs)

    @staticmethod
    @cache
    def _lane(job: Any) -> str:
        for name, needed in job.resources.items():
            if needed and (name == "heavy" or name.startswith("calls_")):
                return str(name)
        return "light" if job.is_run else "other"
