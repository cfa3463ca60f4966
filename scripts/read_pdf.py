"""Entry point of the rule read_pdf: `read_pdf.py READING_AS_JSON OUTPUT`."""

import os
import sys

from schemalift.steps.reading import Reading

# The matrices are small, and several papers are read at once. NumPy is not yet imported here.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

reading, output = sys.argv[1:]
Reading.model_validate_json(reading).document().write(output)
