#!/usr/bin/env bash
# Start a one-node Slurm on the loopback address, for tests/workflow/test_slurm.py.
# Run it as root on a disposable Debian or Ubuntu machine: jobs find Slurm's configuration only
# at its default place, so that is where this writes it.
set -euo pipefail

conf=/etc/slurm/slurm.conf
mark="# Written by schemalift's tests/start_slurm.sh"
if [ -e "$conf" ] && ! grep -qF "$mark" "$conf"; then
    echo "$conf belongs to another cluster, and is left alone." >&2
    exit 1
fi

if [ "${1:-}" = stop ]; then
    scontrol shutdown || true
    # With a configuration and no controller, every start of Snakemake waits 10 s on scontrol.
    rm -f "$conf"
    exit
fi

if ! command -v slurmctld >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq slurmctld slurmd slurm-client munge
fi

host=$(hostname -s)
mkdir -p /etc/slurm /run/munge /var/spool/slurmctld /var/spool/slurmd /var/log/slurm
cat >"$conf" <<CONF
$mark
ClusterName=schemalift
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
StateSaveLocation=/var/spool/slurmctld
SlurmdSpoolDir=/var/spool/slurmd
SlurmctldLogFile=/var/log/slurm/slurmctld.log
SlurmdLogFile=/var/log/slurm/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF

chown munge: /run/munge
munge -n >/dev/null 2>&1 || runuser -u munge -- munged --force
scontrol ping >/dev/null 2>&1 || slurmctld -c
pgrep -x slurmd >/dev/null || slurmd

for _ in $(seq 30); do
    if sinfo --noheader --format=%T | grep -qx idle; then
        echo "Slurm is up."
        exit
    fi
    sleep 1
done
echo "Slurm did not come up; see /var/log/slurm." >&2
exit 1
