# The environment for a cluster. Create it once, on a disk that every node sees, then install
# schemalift into it with its pip; docs/cluster.md has the commands. pip brings Snakemake and the
# rest, so that their versions are stated in pyproject.toml alone.
name: schemalift
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
