"""Providers that fail, runs that are killed, and money."""

import json
import os
import random
import shutil
import signal
import subprocess
import threading
import time
from collections import Counter

import pytest
from loopback import Server
from loopback.script import Cut, Drop, Say, Status
from loopback.server import KEY
from studies import SLOW, TABLES, Lab, answer, finish, paper_number

pytestmark = pytest.mark.workflow

QUICK = {"backoff": 0.001}


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def stored(lab):
    return list(lab.folder.glob("replies/*.json"))


def test_mixed_failures_give_the_tables_of_a_clean_run(tmp_path):
    chance, failures = random.Random(4), []
    faults = [Status(429, headers={"Retry-After": "0"}), Status(500), Status(529), Cut(), Drop()]

    def flaky(seen):
        if chance.random() >= 0.3:
            return answer(seen)
        failures.append(chance.choice([*faults, Cut(tidy=False)]))
        return failures[-1]

    with Server(answer=flaky) as server:
        lab = Lab.make(tmp_path / "study", server, papers=15, calls={**QUICK, "attempts": 20})
        clean = Lab(shutil.copytree(lab.folder, tmp_path / "clean"), lab.env)
        lab.snakemake(target=TABLES)
        assert len(set(map(repr, failures))) >= 4
        assert len(server.requests) == 30 + len(failures)
        server.answer = answer
        clean.snakemake(target=TABLES)
    assert lab.numbers() == clean.numbers()


def test_a_bad_key_stops_one_provider_and_the_next_run_tries_only_its_cells(tmp_path):
    def refuse_b(seen):
        return Status(401, f"Incorrect API key: {seen.key}") if seen.model == "b" else answer(seen)

    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path / "study", server, papers=5, models=["lab/a", "other/b"])
        lab.configure(max_in_flight=2)
        lab.snakemake(target=TABLES)
        lab.edit("extract.yaml", "Extract the", "Describe the")
        server.answer, server.requests[:] = refuse_b, []

        printed = lab.snakemake("--verbose", ok=False, traceback=True)

        assert sum(line.startswith("Error: ") for line in printed.splitlines()) == 1
        assert Counter(seen.model for seen in server.requests)["b"] <= 2
        statuses = Counter((row["model"], row["status"]) for row in lab.table())
        assert statuses == {("lab/a", "success"): 10, ("other/b", "error"): 10}
        assert "incomplete" in lab.read("results/report.html").lower()
        assert not (lab.folder / "results/all").exists()
        assert not list(lab.folder.glob("results/*/other--b/*.yaml"))
        assert KEY not in printed
        for path in filter(os.path.isfile, lab.folder.rglob("*")):
            assert KEY.encode() not in path.read_bytes(), path

        server.answer, server.requests[:] = answer, []
        lab.snakemake(target=TABLES)
        assert [seen.model for seen in server.requests] == ["b"] * 10


def test_a_hanging_provider_holds_up_no_other_and_a_second_run_is_refused(tmp_path):
    release = threading.Event()

    def hang(seen):
        release.wait(200)
        return answer(seen)

    with Server(answer=answer) as fast, Server(answer=hang) as slow:
        lab = Lab.make(tmp_path / "study", fast, papers=10, models=["fast/a"], gateway=["slow/b"])
        slow.gateway(tmp_path / "study-llm", ["slow/b"])
        lab.configure(models=["slow/b", "fast/a"])
        run = lab.start("snakemake", "--cores", 4, "results/all")
        try:
            wait_for(lambda: len(list(lab.folder.glob("results/*/fast--a/*.yaml"))) == 20)
            wait_for(lambda: slow.in_flight == 8)
            assert "another run is already going" in lab.cli("run", ok=False)
        finally:
            release.set()
        finish(run)
        assert slow.most_in_flight == 8
        assert len(slow.requests) == len(fast.requests) == 20


def test_killed_runs_need_no_clean_up_and_repeat_only_what_was_in_flight(tmp_path):
    chance = random.Random(20)
    with Server(answer=answer, delay=0.15) as server:
        lab = Lab.make(tmp_path / "study", server, papers=30, max_in_flight=2)
        clean = Lab(shutil.copytree(lab.folder, tmp_path / "clean"), lab.env)
        unanswered = 0
        for moment in range(20 if SLOW else 6):
            asked, kept = len(server.requests), len(stored(lab))
            how = chance.choice([signal.SIGKILL, signal.SIGINT])
            run = lab.start("schemalift", "run", start_new_session=True)
            # Half of the moments fall in start-up, and half among the calls.
            if moment % 2:
                wait_for(lambda r=run, n=asked: len(server.requests) > n or r.poll() is not None)
            time.sleep(chance.uniform(0, 0.3 if moment % 2 else 2.5))
            if run.poll() is None:
                os.killpg(run.pid, how)
            run.communicate(timeout=120)
            wait_for(lambda: server.in_flight == 0)
            lost = (len(server.requests) - asked) - (len(stored(lab)) - kept)
            assert 0 <= lost <= (2 if how == signal.SIGKILL else 0)
            unanswered += lost
        lab.cli("run")
        assert len(server.requests) == 60 + unanswered
        server.delay = 0
        clean.snakemake(target=TABLES)
    assert lab.numbers() == clean.numbers()


def test_the_budget_holds_before_during_and_across_runs(tmp_path):
    """Replies are far longer than the estimate, so only the ledger can keep the budget."""
    limit, budget = 4000, 0.5

    def long_winded(seen):
        return Say(answer(seen), output_tokens=limit)

    with Server(answer=long_winded, delay=1) as server:
        lab = Lab.make(tmp_path / "study", server, papers=50, max_in_flight=48, budget_usd=0.001)
        lab.update("models.yaml", models=[{"name": "lab/a", "options": {"max_tokens": limit}}])
        for number in range(1, 26):
            (lab.folder / f"gold/p{number}.yaml").unlink()
        assert "budget_usd" in lab.snakemake(ok=False)
        assert server.requests == []

        lab.configure(budget_usd=budget)
        lab.snakemake(ok=False)
        assert server.most_in_flight > 24
        assert all(paper_number(seen.prompt) > 25 for seen in server.requests[:20])
        made = len(server.requests)
        shutil.rmtree(lab.folder / "results")
        lab.snakemake(ok=False)
        assert len(server.requests) == made
    usage = [json.loads(path.read_text())["usage"] for path in stored(lab)]
    paid = sum(each["input_tokens"] + 2 * each["output_tokens"] for each in usage) / 1e6
    assert len(usage) == made
    assert 0.9 * budget < paid <= budget


def test_offline_rebuilds_with_no_key_and_names_what_is_missing(tmp_path):
    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path / "study", server, levels=["baseline"])
        lab.snakemake(target=TABLES)
    before = lab.table()
    lab.env = {}
    shutil.rmtree(lab.folder / "results")
    lab.snakemake("--config", "offline=true")
    assert lab.table() == before

    shutil.rmtree(lab.folder / "results")
    damaged = next(path for path in stored(lab) if "drug2" in path.read_text())
    damaged.write_text(damaged.read_text()[:40])
    printed = lab.snakemake("--config", "offline=true", ok=False)
    assert f"{damaged.name} is damaged" in printed
    assert "p2 (lab/a, baseline)" in printed
    assert [row["status"] for row in lab.table()] == ["success", "error"]


def test_a_full_disk_loses_no_reply(tmp_path):
    def mount(*args):
        return subprocess.run(["mount", *args, tmp_path], capture_output=True).returncode == 0

    if not (shutil.which("mount") and mount("-t", "tmpfs", "-o", "size=1500k", "tmpfs")):
        pytest.skip("needs the right to mount a small disk")
    try:
        with Server(answer=answer) as server:
            lab = Lab.make(tmp_path / "study", server, papers=30, max_in_flight=2)
            assert "No space left on device" in lab.snakemake(ok=False, traceback=True)
            assert 0 < len(stored(lab)) == len(server.requests) < 60
            assert mount("-o", "remount,size=50m")
            lab.snakemake(target=TABLES)
            assert len(server.requests) == 60
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)
