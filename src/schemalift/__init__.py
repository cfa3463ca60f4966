"""Find which model, prompt and schema context extracts structured data from papers best."""

from schemalift.installation import snakefile
from schemalift.version import VERSION as __version__

__all__ = ["__version__", "snakefile"]
