"""Make a new study from one of the bundled ones."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from schemalift import files, installation
from schemalift.errors import InputError
from schemalift.schema.source import is_url
from schemalift.spelling import suggest
from schemalift.study import catalogue, chain, config
from schemalift.study.corpus import find_papers

_SNAKEFILE = '''"""A schemalift study. Run it with `snakemake --cores 4 results/all`."""

import schemalift


include: schemalift.snakefile()
'''
_GITIGNORE = """# Keep replies/: they were paid for, and every number can be rebuilt from them.
results/
.snakemake/
"""
_INPUTS = {"schema", "papers", "gold"}
_NOT_COPIED = ("results", "replies", ".snakemake", "__pycache__")


def example_names() -> list[str]:
    examples = (installation.root() / "examples").iterdir()
    return sorted(path.name for path in examples if (path / config.FILE).exists())


def frame() -> dict[Path, Path | str]:
    """What every study has, by its place: a file to copy, or its text."""
    root = installation.root()
    copied = _files_under(root, "profiles") | _files_under(root, "config/README.md")
    return {Path("Snakefile"): _SNAKEFILE, Path(".gitignore"): _GITIGNORE, **copied}


def create_study(
    target: Path, example: str | None = None, schema: str | None = None, papers: Path | None = None
) -> None:
    """Nothing in `target` is overwritten: a folder with its own prompt or models keeps them."""
    own = _own_inputs(schema, papers)
    bundled = _bundled(example, own)
    contents: dict[Path, Path | str] = {**frame(), **bundled}
    if own:
        contents[config.FILE] = _configured(bundled[config.FILE], own)
    if schema and not example:
        contents[Path(chain.FILE)] = f"prompt: >\n  {chain.DEFAULT_PROMPT}\n"
    _check_target(target, contents)
    for place, content in contents.items():
        if not (target / place).exists():
            raw = content.read_bytes() if isinstance(content, Path) else content.encode()
            files.write_bytes(target / place, raw)


def _check_target(target: Path, places: Iterable[Path]) -> None:
    if target.exists() and not target.is_dir():
        raise InputError(target, "it is a file", "Name a new folder.")
    for place in (config.FILE, Path("Snakefile")):
        if (target / place).exists():
            raise InputError(target, f"it already has {place}", "Name a new folder.")
    for name in sorted({place.parts[0] for place in places} & _INPUTS):
        if (target / name).exists():
            fix = "Name a new folder, or pass your own --schema and --papers."
            raise InputError(target, f"the example would be mixed into its {name}/", fix)


def _own_inputs(schema: str | None, papers: Path | None) -> dict[str, str]:
    """They stay where they are, so that a schema's imports hold and edits take effect."""
    own = {}
    if schema:
        if not is_url(schema):
            files.read_bytes(Path(schema))
        own["schema"] = schema if is_url(schema) else str(Path(schema).resolve())
    if papers:
        find_papers(Path(), str(papers))
        own["papers"] = str(papers.resolve())
    return own


def _bundled(example: str | None, own: dict[str, str]) -> dict[Path, Path]:
    """The example's files, by their place in the new study."""
    root = installation.root()
    if example is None:
        inputs = _INPUTS - own.keys() - ({"gold"} if own else set())
        names = (str(config.FILE), chain.FILE, catalogue.FILE, *inputs)
        return {place: path for name in names for place, path in _files_under(root, name).items()}
    if example not in example_names():
        raise InputError("--example", f"there is no '{example}'", suggest(example, example_names()))
    return _files_under(root / "examples" / example, ".")


def _files_under(root: Path, name: str) -> dict[Path, Path]:
    found = (root / name).rglob("*") if (root / name).is_dir() else [root / name]
    placed = {path.relative_to(root): path for path in found if path.is_file()}
    return {
        place: path for place, path in placed.items() if set(place.parts).isdisjoint(_NOT_COPIED)
    }


def _configured(template: Path, own: dict[str, str]) -> str:
    """The bundled config with the user's inputs. Its gold and root class are the example's own."""
    text = files.read_text(template)
    for key in ("gold", "root_class") if "schema" in own else ("gold",):
        text = re.sub(rf"^{key}:", f"# {key}:", text, flags=re.MULTILINE)
    for key, value in own.items():
        line = f"{key}: {json.dumps(value, ensure_ascii=False)}"
        before = re.search(rf"^{key}:.*$", text, flags=re.MULTILINE)
        text = text.replace(before[0], line, 1) if before else f"{line}\n{text}"
    return text
