"""extract.yaml: the prompt, as a chain of steps, and its variants."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import Field, StringConstraints

from schemalift.errors import InputError
from schemalift.papers.parts import PARTS
from schemalift.parsing.datafile import read_settings
from schemalift.record import Record
from schemalift.spelling import suggest
from schemalift.study.cell import DEFAULT
from schemalift.study.validation import Names, validate

FILE = "extract.yaml"
ONLY_STEP = "extract"
DEFAULT_PROMPT = (
    "Extract structured data from the text below. Follow the schema when one is given, and leave "
    "out what the text does not state. Answer with JSON or YAML only."
)

PathName: TypeAlias = Annotated[str, StringConstraints(pattern=r"^\w[\w-]*$")]


class Step(Record):
    """One request of a chain."""

    name: PathName
    """Letters, digits, `_` and `-`."""
    prompt: str
    """The instruction."""
    system: str | None = None
    """When absent, the file's own `system`."""
    model: str | None = None
    """When absent, the cell's model."""
    part: Names = ()
    """The parts of the paper to send. When absent, `all`, or `none` for a step with inputs."""
    inputs: Names = ()
    """Earlier steps whose replies go into the prompt."""
    context: bool = True
    """Whether to send the level's schema context."""
    enabled: bool = True
    """A step that is switched off hands its inputs on to the steps that read it."""


class Variant(Record):
    """Another wording, run beside the default. What it leaves out is the default's."""

    system: str | None = None
    """The system text."""
    prompt: str | None = None
    """The instruction."""
    steps: tuple[Step, ...] = ()
    """A chain, in place of the one instruction."""


class Template(Variant):
    """The file `extract.yaml`."""

    variants: dict[PathName, Variant] = Field(default={})
    """Other wordings, by name: an axis of the grid."""


Chain: TypeAlias = tuple[Step, ...]
"""The steps that run, with every default filled in. The last gives the extraction."""


def load_chains(
    path: Path, variants: Collection[str], skipped: Collection[str]
) -> dict[str, Chain]:
    """By variant, the default first. A study with no such file gets a plain prompt."""
    data = read_settings(path) if path.exists() else {"prompt": DEFAULT_PROMPT}
    template = validate(Template, data, path)
    if DEFAULT in template.variants:
        raise InputError(path, f"a variant is named '{DEFAULT}'", "Give it another name.")
    wordings = {DEFAULT: template, **template.variants}
    for name in variants:
        if name not in wordings:
            raise InputError(path, f"there is no variant '{name}'", suggest(name, wordings))
    written = {name: _steps(path, wording, template) for name, wording in wordings.items()}
    known = {step.name: None for steps in written.values() for step in steps}
    for name in skipped:
        if name not in known:
            raise InputError(path, f"there is no step '{name}' to skip", suggest(name, known))
    return {
        name: _enabled(path, steps, skipped)
        for name, steps in written.items()
        if name == DEFAULT or not variants or name in variants
    }


def _steps(path: Path, wording: Variant, default: Variant) -> Chain:
    source = wording if wording.prompt or wording.steps else default
    if source.prompt and source.steps:
        raise InputError(path, "both `prompt` and `steps` are given", "Move the prompt to a step.")
    if not source.steps and not (source.prompt or "").strip():
        raise InputError(path, "there is no prompt", "Add `prompt:` or `steps:`.")
    system = (default.system if wording.system is None else wording.system) or ""
    steps = source.steps or (Step(name=ONLY_STEP, prompt=source.prompt or ""),)
    _check(path, steps)
    return tuple(
        step.model_copy(
            update={
                "prompt": step.prompt.strip(),
                "system": (system if step.system is None else step.system).strip(),
                "part": step.part or (("none",) if step.inputs else ("all",)),
            }
        )
        for step in steps
    )


def _check(path: Path, steps: Chain) -> None:
    earlier: list[str] = []
    for step in steps:
        if step.name in earlier:
            raise InputError(path, f"two steps are named '{step.name}'", "Rename one.")
        for name in step.inputs:
            if name not in earlier:
                cause = f"step '{step.name}' reads '{name}', which is no earlier step"
                raise InputError(path, cause, suggest(name, earlier))
        for part in step.part:
            if part not in PARTS:
                cause = f"step '{step.name}' asks for an unknown part '{part}'"
                raise InputError(path, cause, suggest(part, PARTS))
        earlier.append(step.name)
    read = {name for step in steps for name in step.inputs}
    for step in steps[:-1]:
        if step.enabled and step.name not in read:
            cause = f"no later step reads '{step.name}', so it would be paid for and not used"
            raise InputError(path, cause, "List it under a later step's `inputs`, or remove it.")


def _enabled(path: Path, steps: Chain, skipped: Collection[str]) -> Chain:
    stands_for: dict[str, tuple[str, ...]] = {}
    kept = []
    for step in steps:
        inputs = tuple(dict.fromkeys(name for read in step.inputs for name in stands_for[read]))
        is_on = step.enabled and step.name not in skipped
        stands_for[step.name] = (step.name,) if is_on else inputs
        if is_on:
            kept.append(step.model_copy(update={"inputs": inputs}))
    if not kept:
        raise InputError(path, "every step is switched off", "Switch one on.")
    # The steps that only a switched-off last step read have no reader left.
    needed = {kept[-1].name}
    for step in reversed(kept):
        if step.name in needed:
            needed.update(step.inputs)
    return tuple(step for step in kept if step.name in needed)
