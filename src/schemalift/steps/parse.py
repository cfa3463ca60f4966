"""From a cell's replies to its extraction."""

from collections.abc import Sequence

from schemalift import files
from schemalift.parsing.datafile import dump_yaml
from schemalift.parsing.merge import merge_extractions
from schemalift.parsing.reply import parse_reply
from schemalift.schema.maps import restore_maps
from schemalift.schema.model import Schema
from schemalift.steps.failures import explained
from schemalift.steps.records import ParsedCell, StepReplies
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.study import Study
from schemalift.tables.records import Status

_DEAD_ENDS = {"too_long": "The prompt does not fit", "refused": "The request was refused by"}


@explained
def parse_cell(study: Study, cell: Cell) -> None:
    parsed = parse_chain(replies_of(study, cell), study.schema_model)
    heading = "" if parsed.status == "success" else f"# status: {parsed.status}\n"
    files.write_text(study.paths.extraction(cell), heading + dump_yaml(parsed.data))
    parsed.write(study.paths.of_cell(paths.PARSED, cell))


def replies_of(study: Study, cell: Cell) -> list[StepReplies]:
    steps = study.chain(cell)
    return [StepReplies.read(study.paths.of_cell(paths.REPLY, cell, step.name)) for step in steps]


def parse_chain(steps: Sequence[StepReplies], schema: Schema) -> ParsedCell:
    """The last step gives the data. A fault in any step or part shows in the status."""
    notes = [step.note for step in steps if step.note]
    for step in steps:
        if step.dead_end:
            notes.insert(0, f"{_DEAD_ENDS[step.dead_end]} {step.model} (step {step.step}).")
            return ParsedCell(data={}, status=step.dead_end, notes=tuple(notes))
    parts = [
        parse_reply(reply.text, schema, truncated=reply.finish == "length")
        for reply in steps[-1].replies
        if reply.finish != "refused"
    ]
    notes += [note for part in parts for note in part.notes]
    read = [
        restore_maps(part.data, schema)
        for part in parts
        if part.status != "unparseable" and part.data is not None
    ]
    if 0 < len(read) < len(steps[-1].replies):
        notes.append(f"Only {len(read)} of {len(steps[-1].replies)} parts could be read.")

    statuses = {part.status for part in parts}
    status: Status
    if not read and "truncated" not in statuses:
        status = "unparseable"
    elif "truncated" in statuses or any(r.finish == "length" for s in steps for r in s.replies):
        status = "truncated"
    else:
        is_clean = statuses == {"success"} and len(read) == len(steps[-1].replies)
        status = "success" if is_clean else "repaired"
    data = read[0] if len(read) == 1 else merge_extractions(read, schema) if read else {}
    return ParsedCell(data=data, status=status, notes=tuple(dict.fromkeys(notes)))
