# Needs: the papers.
# Makes: each paper's structure and repairs, and the text that models are given.

from schemalift.installation import script_command
from schemalift.steps.text import reading_of, write_document, write_text


ruleorder: read_pdf > read_other_paper


rule read_pdf:
    """Read a PDF in a process of its own, since PyMuPDF is not thread-safe."""
    input:
        grid.paper_inputs,
    output:
        grid.path(paths.DOCUMENT),
    wildcard_constraints:
        paper=grid.pdf_names(),
    resources:
        heavy=1,
    params:
        reading=lambda wildcards: reading_of(study, *grid.paper(wildcards)).model_dump_json(),
        command=script_command("read_pdf.py"),
    shell:
        "{params.command:q} {params.reading:q} {output:q}"


rule read_other_paper:
    """Read plain text, Markdown or JATS XML."""
    input:
        grid.paper_inputs,
    output:
        grid.path(paths.DOCUMENT),
    localrule: True
    run:
        write_document(study, *grid.paper(wildcards))


rule write_text:
    """Write a paper's text, or name the cause when it has none."""
    input:
        grid.path(paths.DOCUMENT),
    output:
        grid.path(paths.TEXT),
    localrule: True
    run:
        write_text(study, *grid.paper(wildcards))
