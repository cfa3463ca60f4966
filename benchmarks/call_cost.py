"""The CPU time of one call through the client, beside that of the same call through plain `llm`.

    python benchmarks/call_cost.py [--calls 1000]

A loopback gateway in another process answers a 20 kB prompt at once, with 48 calls in flight.
Each row starts from the replies of the rows before it, so the store grows down the table.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

from schemalift.models.client import Client
from schemalift.models.plugins import Plugins
from schemalift.models.prices import Prices
from schemalift.models.records import ModelSpec, Prompt, Request
from schemalift.models.resolve import resolve_models

IN_FLIGHT = 48
PAPER = "Cells were given 5 µM of it for 24 h. " * 520


def serve(llm_folder: Path, parent: Connection) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from loopback import Server

    with Server(answer=lambda seen: "dose: 5 µM\n" * 100) as server:
        parent.send(server.gateway(llm_folder, ["lab/a"]))
        parent.recv()
        parent.send(len(server.requests))


def cpu_ms(call: Callable[[int], object], numbers: range) -> float:
    started = time.process_time()
    with ThreadPoolExecutor(IN_FLIGHT) as pool:
        list(pool.map(call, numbers))
    return 1000 * (time.process_time() - started) / len(numbers)


def measure(folder: Path, calls: int) -> int:
    """Print the table, and return how many requests it should have taken."""
    replies = folder / "replies"
    (model,) = resolve_models([ModelSpec(name="lab/a")], replies).values()

    def through_client(budget_usd: float | None) -> Callable[[int], object]:
        limits = {"max_in_flight": {"lab": IN_FLIGHT}, "budget_usd": budget_usd}
        client = Client(replies, folder / "run", Prices({"a": [1, 2]}), **limits)
        return lambda n: client.ask(Request(model=model, prompt=Prompt(body=f"{n} {PAPER}")))

    free, budgeted = through_client(None), through_client(1e6)
    plain = Plugins().find("lab/a")
    cpu_ms(free, range(-IN_FLIGHT, 0))  # imports and connections are paid for once
    rows = {
        "plain llm": cpu_ms(lambda n: plain.prompt(f"{n} {PAPER}").text(), range(IN_FLIGHT)),
        "client": cpu_ms(free, range(calls)),
        "client, under a budget": cpu_ms(budgeted, range(calls, 2 * calls)),
        "the same, later in the run": cpu_ms(budgeted, range(2 * calls, 3 * calls)),
        "client, already stored": cpu_ms(free, range(calls)),
    }
    for name, ms in rows.items():
        print(f"{name:28}{ms:7.2f} ms of CPU a call {ms / rows['plain llm']:7.2f}× plain llm")
    return 2 * IN_FLIGHT + 3 * calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000)
    calls = parser.parse_args().calls
    ours, theirs = multiprocessing.Pipe()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        multiprocessing.Process(target=serve, args=(folder / "llm", theirs), daemon=True).start()
        os.environ.update(ours.recv())
        expected = measure(folder, calls)
        ours.send("done")
        print(f"The server counted {ours.recv():,} requests; {expected:,} were needed.")


if __name__ == "__main__":
    main()
