"""Names of papers and models, made safe for a path only where they must be."""

import re
import unicodedata

# Separators, what Windows and shared drives forbid, and the braces of Snakemake's wildcards.
_UNSAFE = re.compile(r'[/\\:*?"<>|{}\x00-\x1f\x7f]')


def safe_name(name: str) -> str:
    """A paper's name. Spaces, brackets, commas and dots stay."""
    # macOS stores accents decomposed; the same paper must have one name everywhere.
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name).strip())
    return re.sub(r"^\.", "_", name) or "_"


def model_folder(model: str) -> str:
    """The folder of a model's results. Ollama's `name:tag` keeps its colon."""
    return ":".join(map(safe_name, model.replace("/", "--").split(":")))
