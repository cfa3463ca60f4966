# Needs: the study's config, prompt, models, schema, papers and gold.
# Makes: `study` and `grid` for the other rule files, and a stamp of each input.

import sys

from schemalift.errors import SchemaliftError

import schemalift_console as console
import schemalift_dispatch as dispatch
from schemalift.steps import failures, lifecycle
from schemalift.study import paths
from schemalift.study.grid import Grid

console.tidy(workflow)
dispatch.collect_garbage_rarely()
try:
    study = lifecycle.open_study(config, leads=workflow.is_main_process, dry_run=workflow.dryrun)
except (SchemaliftError, OSError) as error:
    sys.exit(f"Error: {failures.describe(error)}")
grid = Grid(study)
dispatch.limit_resources(workflow, study, grid)


wildcard_constraints:
    by=paths.BY,
    level=grid.level_names(),
    model="[^/]+",
    paper="[^/]+",
    step="[^/]+",


onstart:
    dispatch.take_over(workflow, study)


onerror:
    lifecycle.finish_incomplete(study)
