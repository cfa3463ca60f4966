# Needs: the schema.
# Makes: each level's context, and the JSON Schema that extractions are held to.

from schemalift.steps.context import write_context


rule write_context:
    """Render as much of the schema as one level shows."""
    input:
        grid.context_inputs,
    output:
        grid.path(paths.CONTEXT),
    localrule: True
    run:
        write_context(study, wildcards.level)


rule compile_schema:
    """Generate the JSON Schema in a process of its own, since LinkML is slow to import."""
    input:
        grid.schema_inputs,
    output:
        grid.path(paths.JSON_SCHEMA),
    localrule: True
    priority: 9
    resources:
        heavy=1,
    params:
        location=lambda _: study.schema_location,
        root_class=study.config.root_class,
    script:
        "../scripts/compile_schema.py"
