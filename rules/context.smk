# Needs: the schema.
# Makes: each level's context, and the JSON Schema that extractions are held to.

from schemalift.installation import script_command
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
    priority: 9
    localrule: True
    resources:
        heavy=1,
    params:
        location=lambda _: study.schema_location,
        root_class=study.config.root_class or "",
        command=script_command("compile_schema.py"),
    shell:
        "{params.command:q} {params.location:q} {output:q} {params.root_class:q}"
