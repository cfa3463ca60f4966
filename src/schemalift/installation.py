"""Where the Snakefile and the bundled studies are."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def root() -> Path:
    """The top of the checkout, which a wheel carries as `workflow/`."""
    carried = _PACKAGE / "workflow"
    return carried if carried.is_dir() else _PACKAGE.parent.parent


def script_command(name: str) -> list[str]:
    """Snakemake's own `script:` fails when the path of Python has a space."""
    return [sys.executable, str(root() / "scripts" / name)]


def snakefile() -> str:
    """The path of the installed workflow, to `include:` or to use as a `module`."""
    return str(root() / "Snakefile")
