"""CPU time to parse a reply: an ordinary one, and how the time grows on broken ones."""

import json
import time
from pathlib import Path

from schemalift.parsing.reply import parse_reply
from schemalift.schema.load import load_schema

SCHEMA = Path(__file__).parent.parent / "examples" / "cdr" / "schema.yaml"
SIZE = 20_000
GROWTH = 4
REPEATED = [
    *("- a: b\n", "a: [\n", 'a: "b\n', "a: |\n", "a: %\n", "```\n", "```\na: 1\n```\n"),
    *("<think>", "</think>\n", '{"a": 1,}\n', "a ", " ", "\n", '"', "{ ", "a:", "(", "[a]", "/*"),
    *("  ```\n", "a: 1\n---\n", '"a" ', "# a\n"),
]


def seconds(text, schema):
    start = time.process_time()
    parse_reply(text, schema)
    return time.process_time() - start


def main():
    schema = load_schema(str(SCHEMA)).model
    effects = [{"chemical": f"chemical {n}", "disease": f"disease {n}"} for n in range(50)]
    reply = json.dumps({"adverse_effects": effects}, indent=2)
    print(f"50 objects: {min(seconds(reply, schema) for _ in range(5)) * 1000:.1f} ms")
    rows = []
    for piece in REPEATED:
        for start in ("", '{"a": [', "a:\n- b: "):
            text = piece * (SIZE // len(piece))
            small, large = seconds(start + text, schema), seconds(start + text * GROWTH, schema)
            rows.append((large, large / small, start + piece))
    print(f"The slowest loops of {SIZE * GROWTH:,} characters (linear growth is {GROWTH}x):")
    for large, ratio, piece in sorted(rows, reverse=True)[:8]:
        print(f"{large:6.2f} s {ratio:5.1f}x  {piece!r}")


if __name__ == "__main__":
    main()
