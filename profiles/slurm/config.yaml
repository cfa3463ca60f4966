# snakemake --profile profiles/slurm results/all
# This adds to profiles/default, which Snakemake also reads.

executor: slurm
jobs: 50
local-cores: 4
latency-wait: 60

# squeue needs no accounting database. With sacct and none, a failed job is waited for forever.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 10

default-resources:
  mem_mb: 1000
  runtime: 10 # minutes
  # slurm_partition: short
  # slurm_account: mylab

# A cell's steps are one submission, which gets their largest memory and the sum of their times.
set-resources:
  read_pdf: { mem_mb: 2000, runtime: 15 }
  write_prompt: { mem_mb: 1000, runtime: 5 }
  call_model: { mem_mb: 2000, runtime: 60 }
  parse_reply: { mem_mb: 1000, runtime: 5 }
  score_extraction: { mem_mb: 2000, runtime: 10 }
