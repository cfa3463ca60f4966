"""The one door to a model: the store first, then a call that is bounded, budgeted and retried."""

import logging
import random
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from schemalift.errors import SchemaliftError
from schemalift.models.adjustments import Adjustments
from schemalift.models.faults import CallFailed, Fault
from schemalift.models.gate import Gate
from schemalift.models.keys import missing_key
from schemalift.models.ledger import Ledger, charge
from schemalift.models.line import Line
from schemalift.models.plugins import Plugins
from schemalift.models.prices import Prices
from schemalift.models.providers import embedded
from schemalift.models.providers.base import Answer
from schemalift.models.records import Model, Reply, Request, Usage
from schemalift.models.stops import Stops
from schemalift.models.store import ReplyStore
from schemalift.models.tokens import worst_usage
from schemalift.models.verdict import known_outcome
from schemalift.record import Record

__all__ = ["CallFailed", "CallSettings", "Client"]

log = logging.getLogger("schemalift")

DEFAULT_IN_FLIGHT = 8
_LONGEST_BACKOFF = 60
_LONGEST_RETRY_AFTER = 600
_LIMITED_BACKOFF = 4
_ROOM_PER_TOKEN = 8
_POLL = 0.1
_NO_USAGE = Usage(input_tokens=0, output_tokens=0)


class CallSettings(Record):
    timeout: PositiveFloat = 600
    """Seconds of silence from a provider after which an attempt is given up."""
    attempts: PositiveInt = 8
    """How often a call is tried before its cell is left for the next run."""
    backoff: NonNegativeFloat = 0.25
    """Seconds before the second attempt. Each later wait is twice as long, up to a minute."""


class Client:
    """One per process, shared by its threads."""

    def __init__(
        self,
        replies: Path,
        run_dir: Path,
        prices: Prices,
        *,
        budget_usd: float | None = None,
        max_in_flight: Mapping[str, int] | None = None,
        offline: bool = False,
        settings: CallSettings | None = None,
    ) -> None:
        self._store = ReplyStore(replies)
        self._prices = prices
        self._ledger = Ledger(self._store, run_dir, prices, budget_usd)
        self._stops = Stops(run_dir)
        # An embedded model takes every core, and waiting for it is no part of a call's duration.
        self._limits = {**(max_in_flight or {}), embedded.NAME: 1}
        self._offline = offline
        self._settings = settings or CallSettings()
        self._plugins = Plugins()
        self._gates: dict[str, Gate] = {}
        self._lines: dict[str, Line] = {}
        self._opening = threading.Lock()
        self._stopping = threading.Event()

    def ask(self, request: Request) -> Reply:
        """The request's outcome, stored before it is returned. Raises CallFailed without one."""
        key = request.key
        try:
            return self._known(request, key) or self._ask_once(request, key)
        except OSError as error:
            cause = error.strerror
        raise CallFailed(
            f"{self._store.folder} cannot be written ({cause}), so no more calls are made. "
            "Free space there, or check its permissions, and run again."
        )

    def stop(self) -> None:
        """Fail the calls that wait, and all later ones. Replies in flight are still stored."""
        self._stopping.set()
        for gate in list(self._gates.values()):
            gate.wake()

    def _known(self, request: Request, key: str) -> Reply | None:
        stored = self._store.get(key)
        reply = known_outcome(request, key, stored)
        # A verdict of ours is kept, for where no tokenizer is at hand, but never over an answer.
        if reply and reply is not stored and (stored is None or stored.finish == "too_long"):
            with suppress(OSError):
                self._store.put(reply)
        return reply

    def _ask_once(self, request: Request, key: str) -> Reply:
        model = request.model
        if self._offline:
            raise CallFailed(
                f"{model.name}: offline, and {self._store.path(key)} is not stored. "
                "Run without offline=true to make the call."
            )
        lock = self._store.lock(key)
        while not lock.acquire():
            self._wait(_POLL, model)
        try:
            reply = self._known(request, key) or self._recover(request, key)
            return reply or self._call(request, key)
        finally:
            lock.release()

    def _recover(self, request: Request, key: str) -> Reply | None:
        return self._store.recover(key) and self._known(request, key)

    def _call(self, request: Request, key: str) -> Reply:
        model = request.model
        line, gate = self._open(model)
        adjustments, failures = line.adjustments, 0
        while True:
            with gate.enter(partial(self._check, model)) as entered:
                if adjustments == Adjustments():
                    adjustments = line.adjustments  # it may have learnt while this call waited
                result = self._attempt(request, key, line, adjustments)
                if isinstance(result, Reply):
                    gate.answered()
                    return result
                if adjusted := adjustments.after(result, request):
                    adjustments = adjusted
                    line.learn(result, request)
                    continue
                self._fail_if_lasting(result, model)
                wait = self._backoff(result, failures)
                # A 429 that lowers the limit is the limit's fault, and uses up no attempt.
                failures += not (result.kind == "limited" and gate.limited(entered, wait))
                if failures >= self._settings.attempts:
                    raise self._given_up(result, model)
            self._wait(wait, model)

    def _open(self, model: Model) -> tuple[Line, Gate]:
        self._check(model)
        identity = f"{model.model_id} {model.endpoint} {model.served_as} {model.options}"
        if identity not in self._lines:
            if message := missing_key(model):
                raise self._stops.stop(model, message, provider=True)
            try:
                line = Line(model, self._plugins, self._settings.timeout)
            except SchemaliftError as error:
                raise self._stops.stop(model, str(error), provider=False) from None
            self._lines.setdefault(identity, line)
        with self._opening:
            limit = self._limits.get(model.provider, DEFAULT_IN_FLIGHT)
            return self._lines[identity], self._gates.setdefault(model.provider, Gate(limit))

    def _attempt(
        self, request: Request, key: str, line: Line, adjustments: Adjustments
    ) -> Reply | Fault:
        model = request.model
        with (
            self._store.room(key, 4096 + _ROOM_PER_TOKEN * model.max_output_tokens),
            self._ledger.reserve(request, key, partial(self._check, model)) as reservation,
        ):
            started = time.monotonic()
            result = line.attempt(request, adjustments)
            duration_ms = round(1000 * (time.monotonic() - started))
            if isinstance(result, Fault):
                reservation.billed = result.billed
                if result.kind not in ("too_long", "refused") or adjustments.after(result, request):
                    return result
                result = Answer("", result.kind, result.message, _NO_USAGE)
            reply = self._reply(request, key, result, adjustments, duration_ms)
            self._keep(reply)
            reservation.reply = reply
            return reply

    def _reply(
        self, request: Request, key: str, answer: Answer, adjustments: Adjustments, duration_ms: int
    ) -> Reply:
        reply = Reply(
            key=key,
            model_id=request.model.model_id,
            **vars(answer),
            duration_ms=duration_ms,
            dropped_options=adjustments.recorded,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            context_tokens=request.model.context_tokens,
            worst_usage=None if answer.usage.known else worst_usage(request),
        )
        return reply.model_copy(update={"charged_usd": charge(reply, request.model, self._prices)})

    def _keep(self, reply: Reply) -> None:
        """Store a reply that is paid for, trying everything before it is let go."""
        warned = False
        while True:
            for put in (self._store.put_in_room, self._store.put):
                with suppress(OSError):
                    return put(reply)
            with suppress(OSError):
                path = self._store.put_elsewhere(reply)
                raise CallFailed(
                    f"{self._store.folder} is full, so replies wait in {path.parent}. "
                    "Free space and run again; they will not be paid for twice."
                )
            if not warned:
                log.warning("%s is full. Free space: a paid reply is waiting.", self._store.folder)
                warned = True
            if self._stopping.wait(1):
                return self._store.put(reply)

    def _fail_if_lasting(self, fault: Fault, model: Model) -> None:
        if fault.kind == "rejected":
            raise CallFailed(f"{model.name} rejected a request ({fault.message}).")
        if fault.kind == "model":
            message = f"{model.name} cannot be used: {fault.message.rstrip('.')}."
            raise self._stops.stop(model, message, provider=False)
        if fault.kind == "key":
            fix = f"Set a valid one with `llm keys set {model.key_name}`"
            fix = fix if model.key_name else "Give the model a key (api_key_name, for a gateway)"
            raise self._stop_provider(model, "rejected the key", fault, fix)
        if fault.kind == "quota":
            raise self._stop_provider(model, "has no quota left", fault, "Add credit or wait")
        if (fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            what = f"asks to wait {(fault.retry_after or 0) / 60:,.0f} minutes"
            raise self._stop_provider(model, what, fault, "Wait")

    def _given_up(self, fault: Fault, model: Model) -> CallFailed:
        if fault.kind == "unreachable":
            fix = f"Check the network and {model.endpoint or 'any proxy'}"
            return self._stop_provider(model, "cannot be reached", fault, fix)
        return CallFailed(
            f"{model.name} gave no reply in {self._settings.attempts} attempts ({fault.message}). "
            "Run again to retry."
        )

    def _stop_provider(self, model: Model, what: str, fault: Fault, fix: str) -> CallFailed:
        message = (
            f"{model.provider} {what} ({fault.message}), so its calls are stopped. "
            f"{fix}, then run again."
        )
        return self._stops.stop(model, message, provider=True)

    def _backoff(self, fault: Fault, failures: int) -> float:
        # Rate limits are counted by the minute, so they need longer waits than passing errors.
        slower = _LIMITED_BACKOFF if fault.kind == "limited" and fault.retry_after is None else 1
        longest = min(self._settings.backoff * slower * 2 ** min(failures, 20), _LONGEST_BACKOFF)
        return float((fault.retry_after or 0) + random.uniform(longest / 2, longest))

    def _wait(self, seconds: float, model: Model) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._stopping.wait(min(left, 5 * _POLL))
            self._check(model)

    def _check(self, model: Model) -> None:
        if self._stopping.is_set():
            raise CallFailed("The run was interrupted. Run again to finish it.")
        self._stops.check(model)
