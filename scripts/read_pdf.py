"""Entry point of the rule read_pdf."""

import os

from schemalift.steps.reading import Reading

# The matrices are small, and several papers are read at once. NumPy is not yet imported here.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

job = snakemake  # noqa: F821 (Snakemake defines it)
Reading.model_validate_json(job.params.reading).document().write(job.output[0])
