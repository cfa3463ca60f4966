"""Where the Snakefile and the bundled studies are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def root() -> Path:
    """The top of the checkout, which a wheel carries as `workflow/`."""
    carried = _PACKAGE / "workflow"
    return carried if carried.is_dir() else _PACKAGE.parent.parent


def snakefile() -> str:
    """The path of the installed workflow, to `include:` or to use as a `module`."""
    return str(root() / "Snakefile")
