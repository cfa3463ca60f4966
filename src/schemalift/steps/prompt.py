"""The prompts of one step. Gold has no way in here, so it cannot leak to a model."""

from collections.abc import Sequence

from schemalift.models.records import Prompt
from schemalift.models.tokens import fits
from schemalift.papers.parts import part_text
from schemalift.papers.split import split_text
from schemalift.steps.context import response_schema_of
from schemalift.steps.failures import explained
from schemalift.steps.records import StepPrompts, StepReplies
from schemalift.steps.text import document_of
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.chain import Step
from schemalift.study.study import Study

# Splitting is no use when the rest of the prompt leaves no room for a paragraph.
_A_PARAGRAPH = "One more word. " * 60


@explained
def write_prompt(study: Study, cell: Cell, step_name: str) -> None:
    step = study.step(cell, step_name)
    inputs = [StepReplies.read(study.paths.of_cell(paths.REPLY, cell, s)) for s in step.inputs]
    prompts = build_prompts(study, cell, step, inputs)
    prompts.write(study.paths.of_cell(paths.PROMPT, cell, step_name))


def build_prompts(
    study: Study, cell: Cell, step: Step, inputs: Sequence[StepReplies]
) -> StepPrompts:
    if study.papers[cell.paper].is_withheld:
        return StepPrompts()
    document = document_of(study, cell.paper, cell.text)
    text = part_text(document, step.part)
    model = study.model(cell, step)
    if model is None:
        return StepPrompts(prompts=(Prompt(body=text),))
    if any(earlier.dead_end for earlier in inputs):
        return StepPrompts(note=f"Step {step.name} was not run, as a step before it gave nothing.")
    if not text.strip() and not any(earlier.replies for earlier in inputs):
        missing = "its inputs are empty" if inputs else f"the paper has no {', '.join(step.part)}"
        return StepPrompts(note=f"Step {step.name} was not run: {missing}.")

    def prompt(source: str) -> Prompt:
        return _assemble(study, cell, step, inputs, source)

    whole = prompt(text)
    if study.config.split_long_papers and not fits(model, whole):
        if not fits(model, prompt(_A_PARAGRAPH)):
            return StepPrompts(prompts=(whole,), note="Too long even without the paper.")
        pieces = split_text(document, step.part, lambda piece: fits(model, prompt(piece)))
        note = f"Step {step.name} read the paper in {len(pieces)} parts."
        return StepPrompts(prompts=tuple(map(prompt, pieces)), note=note)
    return StepPrompts(prompts=(whole,))


def _assemble(
    study: Study, cell: Cell, step: Step, inputs: Sequence[StepReplies], source: str
) -> Prompt:
    """Every character here is part of a stored reply's name: changing one makes users pay again."""
    context = study.contexts[cell.level].strip() if step.context else ""
    shared = f"## Schema Context\n\n{context}\n\n" if context else ""
    sections = [f"## Output of {earlier.step}\n\n{earlier.text or '(none)'}" for earlier in inputs]
    if source.strip():
        sections.append(f"## Source Text\n\n{source}")
    return Prompt(
        system=step.system or "",
        shared=f"{shared}{step.prompt}\n\n",
        body="\n\n".join(sections),
        response_schema=response_schema_of(study) if study.enforces_schema(cell, step) else None,
    )
