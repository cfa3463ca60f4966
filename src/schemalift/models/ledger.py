"""What a study has spent, and the reservations that keep calls in flight within its budget."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from schemalift import files
from schemalift.models.faults import CallFailed
from schemalift.models.prices import Prices
from schemalift.models.records import Model, Reply, Request
from schemalift.models.resolve import remembered_models
from schemalift.models.store import ReplyStore, read_kept
from schemalift.models.tokens import worst_usage

log = logging.getLogger("schemalift")

_FILE = "ledger.state"
_POLL = 0.2


class _State(BaseModel):
    format: Literal[1] = 1
    lost_usd: float = 0
    """The worst case of the attempts that may have been billed but left no reply."""
    reserved: dict[str, float] = {}
    """The worst case of each call in flight, by request key."""
    stored_usd: float = 0
    """The cost of the stored replies. It is added up afresh by each run, at that run's prices."""
    run: str = ""


@dataclass
class Reservation:
    """The holder says what came of its call; until then, the worst is assumed."""

    billed: bool = True
    reply: Reply | None = None


def spent(replies: Path, prices: Prices) -> float:
    """All that counts against the budget: stored replies, and the worst case of lost calls."""
    store = ReplyStore(replies)
    state = _read(replies)
    unsettled = sum(usd for key, usd in state.reserved.items() if not _paid_reply(store, key))
    return _stored_usd(store, prices, skip=()) + state.lost_usd + unsettled


def charge(reply: Reply, model: Model, prices: Prices) -> float | None:
    """What a reply counts for: its cost, or its worst case if the provider gave no usage."""
    if not reply.usage.known and reply.worst_usage:
        return prices.worst_cost(model, reply.worst_usage)
    return prices.cost(model, reply.usage)


class Ledger:
    def __init__(
        self, store: ReplyStore, run_dir: Path, prices: Prices, budget_usd: float | None
    ) -> None:
        self._store = store
        self._run_dir = run_dir
        self._prices = prices
        self._budget = budget_usd
        self._run = ""
        self._swept = 0.0
        self._settled = threading.Condition()

    @contextmanager
    def reserve(
        self, request: Request, key: str, check: Callable[[], None]
    ) -> Iterator[Reservation]:
        """Wait until the worst case fits the budget. The caller holds the request's lock."""
        reservation = Reservation()
        worst = self._worst_usd(request)
        if not worst:
            yield reservation
            return
        alive = self._store.lock(f"{key}.reserved")
        try:
            with self._settled:
                check()
                while not self._try_reserve(key, worst, request.model, alive.acquire):
                    self._settled.wait(_POLL)
                    check()
            try:
                yield reservation
            finally:
                self._settle(key, reservation)
        finally:
            alive.release()

    def _worst_usd(self, request: Request) -> float:
        model = request.model
        if self._budget is None:
            self._sweep_once()
            return 0
        worst = self._prices.worst_cost(model, worst_usage(request))
        if worst is None:
            raise CallFailed(
                f"{model.name}: its price is unknown, so budget_usd cannot be kept. "
                "Add it under `pricing:` in models.yaml."
            )
        if worst and model.max_output_tokens not in model.options.values():
            raise CallFailed(
                f"{model.name}: its plugin cannot limit the output, so budget_usd cannot be kept. "
                "Remove the model or the budget."
            )
        return worst

    def _try_reserve(self, key: str, worst: float, model: Model, hold: Callable[[], bool]) -> bool:
        assert self._budget is not None
        with self._store.lock("ledger"):
            state = _read(self._store.folder)
            before = state.model_copy(deep=True)
            self._count_store(state)
            if key in state.reserved or time.monotonic() - self._swept > _POLL:
                self._sweep(state)
            left = self._budget - state.stored_usd - state.lost_usd
            fits = key not in state.reserved and worst <= left - sum(state.reserved.values())
            if fits := fits and hold():
                state.reserved[key] = worst
            if state != before:
                self._write(state, sync=fits)
        if worst > left:
            raise CallFailed(
                f"{model.name}: the worst case of a call no longer fits budget_usd "
                f"(${self._budget:g}). Raise budget_usd, or lower the model's max_tokens."
            )
        return fits

    def _settle(self, key: str, reservation: Reservation) -> None:
        # On a full disk the reservation stays, and is settled later like that of a killed run.
        with self._settled, suppress(OSError), self._store.lock("ledger"):
            state = _read(self._store.folder)
            _close(state, key, reservation)
            self._write(state, sync=False)
            self._settled.notify(2)

    def _sweep(self, state: _State) -> None:
        """Settle the reservations whose holder has died."""
        for key in list(state.reserved):
            alive = self._store.lock(f"{key}.reserved")
            if alive.acquire():
                alive.release()
                _close(state, key, Reservation(reply=_paid_reply(self._store, key)))
        self._swept = time.monotonic()

    def _sweep_once(self) -> None:
        """With no budget now, still count a killed run's calls before replies replace them."""
        with self._settled:
            if not self._swept and (self._store.folder / _FILE).exists():
                with self._store.lock("ledger"):
                    state = _read(self._store.folder)
                    self._sweep(state)
                    state.run = ""
                    self._write(state, sync=True)

    def _count_store(self, state: _State) -> None:
        if not self._run:
            path = self._run_dir / "ledger-run"
            if not path.exists():
                files.write_text(path, uuid.uuid4().hex)
            self._run = files.digest([path.read_text(), self._prices.fingerprint])[:16]
        if state.run != self._run:
            # A reply whose reservation is still open is counted when that is settled.
            state.stored_usd = _stored_usd(self._store, self._prices, skip=state.reserved)
            state.run = self._run

    def _write(self, state: _State, *, sync: bool) -> None:
        files.write_text(self._store.folder / _FILE, state.model_dump_json(), sync=sync)


def _close(state: _State, key: str, reservation: Reservation) -> None:
    worst = state.reserved.pop(key, 0)
    if reservation.reply:
        charged = reservation.reply.charged_usd
        state.stored_usd += worst if charged is None else charged
    elif reservation.billed:
        state.lost_usd += worst


def _paid_reply(store: ReplyStore, key: str) -> Reply | None:
    reply = store.get(key)
    return reply if reply and reply.finish != "too_long" else None


def _read(replies: Path) -> _State:
    return read_kept(replies / _FILE, _State) or _State()


def _stored_usd(store: ReplyStore, prices: Prices, skip: Container[str]) -> float:
    models = remembered_models(store.folder)
    total, unpriced = 0.0, set()
    for reply in store:
        if reply.key in skip or (reply.finish == "too_long" and not reply.usage.input_tokens):
            continue
        by_id = Model.unresolved(reply.model_id)
        costs = (charge(reply, model, prices) for model in models.get(reply.model_id, [by_id]))
        cost = max((cost for cost in costs if cost is not None), default=reply.charged_usd)
        if cost is None:
            unpriced.add(reply.model_id)
        total += cost or 0
    if unpriced:
        names = ", ".join(sorted(unpriced))
        log.warning("Stored replies of %s have no price, and count as nothing spent.", names)
    return total
