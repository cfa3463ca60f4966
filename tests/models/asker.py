"""Asks some requests of `lab/a` in a process of its own: REPLIES RUN_DIR FIRST COUNT BUDGET."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from schemalift.models.client import Client
from schemalift.models.prices import Prices
from schemalift.models.records import ModelSpec, Prompt, Request
from schemalift.models.resolve import resolve_models

if __name__ == "__main__":
    replies, run_dir = map(Path, sys.argv[1:3])
    first, count, budget = map(int, sys.argv[3:])
    (model,) = resolve_models(
        [ModelSpec(name="lab/a", options={"max_tokens": 1000})], replies
    ).values()
    client = Client(replies, run_dir, Prices({"a": [0, 1000]}), budget_usd=budget)
    with ThreadPoolExecutor(count) as pool:
        for number in range(first, first + count):
            pool.submit(client.ask, Request(model=model, prompt=Prompt(body=f"Paper {number:03}.")))
    print(*{"llm", "openai", "anthropic", "ollama", "llm_gemini"} & sys.modules.keys())
