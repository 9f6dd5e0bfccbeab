"""The `autograder` command. Each subcommand is the `command` of the module that has its name.

Those modules import the engine lazily, so that `--help` stays quick.
"""

import atexit
import gc
import os
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from autograder.errors import UserError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--course", type=click.Path(path_type=Path), metavar="DIR", hidden=True)
@click.version_option(package_name="ml-autograder")
def main(course: Path | None) -> None:
    """Auto-graded exercises and practice quizzes for a machine-learning course."""
    # Work is spread over processes; BLAS threads would only compete with them.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    # Imports make many objects and little garbage; sweeping them costs a sixth of a short run.
    gc.set_threshold(250_000)
    atexit.register(gc.freeze)
