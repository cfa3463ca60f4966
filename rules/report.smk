# Needs: every cell's result, and the prices.
# Makes: the tables, the report and its figures.

from schemalift.steps import publish


rule collect_results:
    """Gather every cell's result, and price its calls."""
    input:
        grid.run_inputs,
    output:
        grid.path(paths.RUN),
    localrule: True
    run:
        publish.write_run(study)


rule write_tables:
    """Summarise over papers, and contrast levels and models."""
    input:
        grid.path(paths.RUN),
    output:
        [grid.path(table) for table in paths.TABLES],
        expand(grid.path(paths.RUN_METADATA), level=study.levels),
    localrule: True
    run:
        publish.write_tables(study)


rule write_report:
    """Write the one page that answers the question."""
    input:
        grid.path(paths.RUN),
    output:
        grid.path(paths.REPORT),
    localrule: True
    run:
        publish.write_report(study)
