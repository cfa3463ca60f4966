# The environment for a cluster. Create it once from a checkout, on a disk that every node sees.
name: schemalift
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # The checkout above this file. It brings Snakemake and the rest, so that their versions are
  # stated in pyproject.toml alone.
  - pip:
      - ..
