"""Starting Snakemake, which is the only engine."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from schemalift import files, installation
from schemalift.record import Data


def launch(folder: Path, overrides: Mapping[str, Data], targets: Sequence[str] = ()) -> int:
    """Run a study and return Snakemake's exit status. `targets` may hold its flags too."""
    return subprocess.run(_command(folder, overrides, targets), cwd=folder, check=False).returncode


def become_snakemake(
    folder: Path, overrides: Mapping[str, Data], arguments: Sequence[str]
) -> NoReturn:
    """Replace this process, so that a signal meant for the run reaches it and leaves no orphan."""
    command = _command(folder, overrides, arguments)
    os.chdir(folder)
    os.execv(command[0], command)


def _command(folder: Path, overrides: Mapping[str, Data], arguments: Sequence[str]) -> list[str]:
    profile = folder.resolve() / "profiles" / "default"
    if not profile.is_dir():
        profile = installation.root() / "profiles" / "default"
    command = [sys.executable, "-m", "snakemake"]
    if overrides:
        # A file, since Snakemake's --config would read a name such as `010` as a number.
        path = Path(".snakemake", "overrides", f"{files.digest(overrides)[:16]}.json")
        files.write_text(folder / path, json.dumps(overrides, default=str))
        command += ["--configfile", str(path)]
    command += ["--cores", str(max(4, os.cpu_count() or 1))]
    command += ["--snakefile", installation.snakefile(), "--workflow-profile", str(profile)]
    return [*command, *arguments]
