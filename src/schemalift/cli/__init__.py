"""The command line. Each command is a module, imported only when it is used."""

import importlib
import logging
from typing import Any

import click

from schemalift.errors import SchemaliftError
from schemalift.spelling import suggest
from schemalift.version import VERSION

COMMANDS = {
    "init": "init",
    "doctor": "doctor",
    "plan": "plan",
    "run": "run",
    "run-all": "run",
    "list-models": "list_models",
    "show-context": "show_context",
    "score": "score",
    "diff": "diff",
    "draft-gold": "draft_gold",
    "snapshot": "snapshot",
    "compare": "compare",
    "check": "check",
    "evaluate": "evaluate",
    "coverage": "coverage",
    "selfcheck": "selfcheck",
    "export-prompts": "answers",
    "export-answers": "answers",
    "import-answers": "answers",
    "export": "export",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"No such command '{cmd_name}'. {suggest(cmd_name, COMMANDS)}")
        module = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SchemaliftError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


@click.group("schemalift", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """Find which model, prompt and schema context extracts structured data from papers best."""
    logging.basicConfig(format="%(message)s")
