"""Entry point of the rule compile_schema: `compile_schema.py SCHEMA OUTPUT [ROOT_CLASS]`."""

import gc
import json
import sys
from pathlib import Path

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.schema.export import json_schema

# The first call waits for this short-lived process.
gc.disable()

location, output, *root_class = filter(None, sys.argv[1:])
try:
    compiled = json_schema(location, *root_class)
except SchemaliftError as error:
    sys.exit(f"Error: {error}")
files.write_text(Path(output), json.dumps(compiled, indent=1))
