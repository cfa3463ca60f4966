"""The tables, the report, and the few lines that end a run."""

from functools import partial

import click

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.once import once
from schemalift.report.page import write_report as render_report
from schemalift.steps import collect
from schemalift.steps.failures import explained
from schemalift.steps.leftovers import remove_leftovers
from schemalift.steps.text import readable_documents
from schemalift.study import paths
from schemalift.study.study import Study
from schemalift.tables import write
from schemalift.tables.analysis import Analysis, analyse
from schemalift.tables.records import Run
from schemalift.tables.text import results_table


@explained
def write_run(study: Study) -> None:
    collect.collect_run(study).write(study.paths.of(paths.RUN))


@explained
def write_tables(study: Study) -> None:
    run, analysis = _analysed(study)
    write.write_tables(run, analysis, study.paths.results)
    for level in study.levels:
        write.write_run_metadata(run, level, study.paths.of(paths.RUN_METADATA, level=level))


@explained
def write_report(study: Study) -> None:
    run, analysis = _analysed(study)
    render_report(
        run,
        analysis,
        partial(collect.cell_detail, study),
        readable_documents(study),
        study.paths.of(paths.REPORT),
        study.paths.of(paths.FIGURES),
    )


@explained
def finish(study: Study) -> None:
    if not _analysed(study)[1].complete:
        raise SchemaliftError("Some cells' results changed during the run. Run it again.")
    remove_leftovers(study)
    show_results(study)
    files.write_text(study.paths.of(paths.ALL), collect.state_of(study))


def show_results(study: Study) -> None:
    table = results_table(*_analysed(study))
    click.echo(f"\n{table.rstrip()}\n\nReport: {study.paths.of(paths.REPORT)}")


@once
def _analysed(study: Study) -> tuple[Run, Analysis]:
    run = Run.read(study.paths.of(paths.RUN))
    return run, analyse(run, study.config.statistics)
