# Which model, prompt and amount of schema context extracts best from a set of papers?
#
#     results/text/<paper>.txt                  the text that models are given
#     results/context/<level>.md                the schema context
#     results/cells/<level>/<model>/<paper>/    a cell's prompts, replies and verdicts
#     results/<level>/<model>/<paper>.yaml      its extraction
#     results/by/<axis>=<value>/...             the same, for a repeat, prompt variant or text mode
#     results/{cells,summary,contrasts}.tsv     the tables
#     results/report.html                       the answer
#     results/all                               there when every cell has an outcome
#
# The settings are in config/config.yaml, and config/README.md explains every key.
#
# `snakemake --lint` asks for two things that the rules leave out on purpose:
# - `log:`. A log for each step of each cell would add four files a cell, all empty. A step that
#   fails says why on the console and in cells.tsv.
# - `conda:` on the two shell rules. They run this package, in the environment that Snakemake
#   itself runs in, which envs/ describes.


include: "rules/study.smk"
include: "rules/text.smk"
include: "rules/context.smk"
include: "rules/extract.smk"
include: "rules/score.smk"
include: "rules/report.smk"


rule all:
    """Run the grid, and end with a short table of results."""
    default_target: True
    input:
        grid.promised_files(),
    output:
        grid.path(paths.ALL),
    localrule: True
    run:
        publish.finish(study)
