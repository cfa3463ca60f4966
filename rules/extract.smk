# Needs: a paper's text and a level's context. Never gold.
# Makes: for each step of a cell a prompt and a reply, and from the last the extraction.

from schemalift.steps.call import call_model
from schemalift.steps.parse import parse_cell
from schemalift.steps.preflight import check_before_calls
from schemalift.steps.prompt import write_prompt

# On a cluster a cell is one submission. With calls on the login node, only its end is.
CALLS_ON_LOGIN = study.config.calls_from == "login"
CALL_GROUP = None if CALLS_ON_LOGIN else "cell"


rule check_before_calls:
    """Stop before any call when a key is missing or the budget would not do."""
    input:
        grid.preflight_inputs,
    output:
        grid.path(paths.PREFLIGHT),
    priority: 9
    localrule: True
    run:
        check_before_calls(study, cells=dispatch.cells_to_call(workflow, grid))


rule write_prompt:
    """Join the context, the instruction, earlier replies and the paper."""
    input:
        grid.prompt_inputs,
    output:
        grid.path(paths.PROMPT),
    priority: grid.priority
    group:
        CALL_GROUP
    localrule: CALLS_ON_LOGIN
    run:
        write_prompt(study, grid.cell(wildcards), wildcards.step)


rule call_model:
    """Take the reply from replies/, or make the call and keep it there."""
    input:
        grid.call_inputs,
    output:
        grid.path(paths.REPLY),
    priority: grid.priority
    group:
        CALL_GROUP
    localrule: CALLS_ON_LOGIN
    threads: 0
    resources:
        **grid.call_needs(),
    run:
        call_model(study, grid.cell(wildcards), wildcards.step)


rule parse_reply:
    """Read data out of what the model sent."""
    input:
        grid.parse_inputs,
    output:
        grid.path(paths.EXTRACTION),
        grid.path(paths.PARSED),
    priority: 2
    group:
        "cell"
    run:
        parse_cell(study, grid.cell(wildcards))
