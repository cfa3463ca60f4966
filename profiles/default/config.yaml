# Snakemake reads this by itself.

# Light steps run in threads: a process for each would cost a hundred times as much.
force-use-threads: true
scheduler: greedy
max-jobs-per-timespan: 100000/1s

# Staleness follows the stamps in results/inputs/, not Snakemake's records.
rerun-triggers: [mtime]
drop-metadata: true

# A failed cell holds up no other, and a killed run needs no clean-up: schemalift holds a lock
# of its own, which ends with the process.
keep-going: true
rerun-incomplete: true
nolock: true
