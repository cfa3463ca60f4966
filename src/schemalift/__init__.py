"""Find which model, prompt and schema context extracts structured data from papers best.

The names below are the whole public API. Submodules may change in any release.
"""

from schemalift.api import evaluate_labels, run, score, selfcheck, table
from schemalift.errors import SchemaliftError
from schemalift.installation import snakefile
from schemalift.version import VERSION as __version__

__all__ = [
    "SchemaliftError",
    "__version__",
    "evaluate_labels",
    "run",
    "score",
    "selfcheck",
    "snakefile",
    "table",
]
