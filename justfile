bin := ".venv/bin"

# List the tasks
default:
    @just --list

# Make .venv, with the tools for development
install:
    python3 -m venv .venv && {{bin}}/pip install -e '.[dev]'

# Run the bundled example
run *args:
    {{bin}}/snakemake --cores 4 results/all {{args}}

# Run the tests
test *args:
    {{bin}}/pytest -n auto {{args}}

# Run the tests that start neither Snakemake nor a model
quick:
    {{bin}}/pytest -n auto -m "not workflow and not weights"

# Check style and types
lint:
    {{bin}}/ruff check .
    {{bin}}/ruff format --check .
    {{bin}}/mypy
    {{bin}}/snakefmt --check Snakefile rules

# Format the code and the rules
format:
    {{bin}}/ruff format .
    {{bin}}/snakefmt Snakefile rules

# Write the generated references, and build the manual in site/
docs:
    {{bin}}/python docs/generate.py
    {{bin}}/mkdocs build --strict

# Do all that CI does, from a fresh install
ci:
    .ci/run
