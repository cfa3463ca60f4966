"""Entry point of the rule read_pdf."""

from schemalift.steps.reading import Reading

job = snakemake  # noqa: F821 (Snakemake defines it)
Reading.model_validate_json(job.params.reading).document().write(job.output[0])
