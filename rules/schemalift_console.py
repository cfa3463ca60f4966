"""What a run prints: progress and our own messages, in place of a paragraph for every job."""

import logging
import time
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from schemalift.steps.failures import ExplainedFailure

_SECONDS_BETWEEN_PROGRESS = 2.0
_ROUTINE = {
    LogEvent.WORKFLOW_STARTED,
    LogEvent.RESOURCES_INFO,
    LogEvent.JOB_INFO,
    LogEvent.GROUP_INFO,
    LogEvent.JOB_STARTED,
    LogEvent.JOB_FINISHED,
}
_CHATTER = (
    "Select jobs to execute",
    "missing provenance/metadata",
    "Look above for error",
    "Failed to set marker file",
)


def tidy(workflow: Any) -> None:
    """A dry run, `--verbose` and a workflow that uses this one as a module keep every line."""
    # On a full disk, each line that the log file cannot take would print a traceback.
    logging.raiseExceptions = False
    ours = logging.getLogger("schemalift")
    ours.setLevel(logging.INFO)
    ours.parent = logger
    ours.addFilter(_fill_in)
    keep_jobs = (
        workflow.dryrun
        or workflow.output_settings.verbose
        or not workflow.modifier.is_main_snakefile()
    )
    logger.addFilter(_Quieter(keep_jobs))


def _fill_in(record: logging.LogRecord) -> bool:
    """Snakemake's formatter prints a record's message without its arguments."""
    record.msg, record.args = record.getMessage(), ()
    return True


class _Quieter(logging.Filter):
    def __init__(self, keep_jobs: bool) -> None:
        super().__init__()
        self._keep_jobs = keep_jobs
        self._last_progress = 0.0
        self._unexplained = 0

    def filter(self, record: logging.LogRecord) -> bool:
        event, text = getattr(record, "event", None), str(record.msg)
        if event == LogEvent.ERROR:
            explained = ExplainedFailure.__name__ in text
            self._unexplained += not explained
            return not explained
        if any(words in text for words in _CHATTER):
            return False
        if self._keep_jobs:
            return True
        if event == LogEvent.JOB_ERROR:
            # On a cluster the block names the job's log, which has the cause.
            return bool(self._unexplained or getattr(record, "log", None))
        if event == LogEvent.PROGRESS:
            return self._progress_is_due()
        return event not in _ROUTINE

    def _progress_is_due(self) -> bool:
        now = time.monotonic()
        if now - self._last_progress < _SECONDS_BETWEEN_PROGRESS:
            return False
        self._last_progress = now
        return True
