# Needs: an extraction, its paper's text, and gold where there is any.
# Makes: the faults found in gold, and each cell's verdicts, counts and checks.

from schemalift.steps.gold import check_gold
from schemalift.steps.score import score_cell

JUDGE_ON_LOGIN = CALLS_ON_LOGIN and bool(study.reference and study.reference.judge)


rule check_gold:
    """Give gold the checks that an extraction gets, before any call."""
    input:
        grid.gold_inputs,
    output:
        grid.path(paths.GOLD_CHECKS),
    priority: 9
    localrule: True
    run:
        check_gold(study)


rule score_extraction:
    """Compare one extraction with its reference, and check it against schema and paper."""
    input:
        grid.score_inputs,
    output:
        grid.path(paths.RESULT),
        grid.path(paths.DETAIL),
    priority: 3
    group:
        None if JUDGE_ON_LOGIN else "cell"
    localrule: JUDGE_ON_LOGIN
    run:
        score_cell(study, grid.cell(wildcards))
