"""Entry point of the rule compile_schema."""

import json
import sys
from pathlib import Path

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.schema.export import json_schema

job = snakemake  # noqa: F821 (Snakemake defines it)
try:
    compiled = json_schema(job.params.location, job.params.root_class)
except SchemaliftError as error:
    sys.exit(f"Error: {error}")
files.write_text(Path(job.output[0]), json.dumps(compiled, indent=1))
