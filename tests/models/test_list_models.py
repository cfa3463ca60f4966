import re
from pathlib import Path

from click.testing import CliRunner

from schemalift.cli import main


def listed(folder, *arguments):
    result = CliRunner().invoke(main, ["list-models", "-d", str(folder), *arguments])
    assert result.exit_code == 0, result.output
    table, _, advice = result.output.partition("\n\n")
    rows = [re.split(r"\s{2,}", line.strip()) for line in table.splitlines()]
    return {row[0]: row[1:] for row in rows}, advice


def test_every_model_of_the_checkout_resolves_and_has_a_price():
    rows, advice = listed(Path(__file__).parents[2])
    assert rows["smollm2-360m"] == ["default", "embedded", "0.00", "0.00", "not needed"]
    assert not {"unknown", "unresolved"} & {fact for row in rows.values() for fact in row}
    assert len(advice.splitlines()) == 3


def test_a_name_that_does_not_resolve_is_listed_with_its_price(bench, tmp_path):
    (tmp_path / "models.yaml").write_text(
        "models: [lab/a, no-model]\ntiers: {cheap: [lab/a, gone/x]}\npricing: {x: [0.075, 2]}\n"
    )
    rows, advice = listed(tmp_path)
    assert rows["lab/a"] == ["default, cheap", "lab", "unknown", "unknown", "found"]
    assert rows["gone/x"] == ["cheap", "unresolved", "0.075", "2.00", "unknown"]
    assert "model 'gone/x'" in advice
    assert "no-model" in rows.keys() - listed(tmp_path, "--tier", "cheap")[0].keys()
    assert not bench.replies.exists()
