"""The commands and their options."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from slotlab.text.errors import InputError, unknown_name
from slotlab.text.languages import ASKED, catalogue_of, language_named
from slotlab.text.messages import tr, tr_later, use_catalogue


class _Parser(argparse.ArgumentParser):
    """Reports mistakes in one line, and leaves the catalog unimported until help is asked for."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # so that -1..1 is a value, not an option
        self.takes_setup = False

    def error(self, message: str) -> NoReturn:
        raise InputError(tr("{message}. See '{command} --help'.", message=message, command=self.prog))

    def format_help(self, *formatter: Any, **options: Any) -> str:
        if not self.takes_setup:
            return super().format_help(*formatter, **options)
        from slotlab.cli.setup import setup_help

        return super().format_help(*formatter, **options) + setup_help()


class _Language(argparse.Action):
    """Takes effect at once: in the terminal, and in any window that opens."""

    def __call__(self, parser: object, namespace: object, values: object, option_string: object = None) -> None:
        code = os.environ[ASKED] = language_named(str(values))
        use_catalogue(catalogue_of(code))


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="slotlab", description=tr("A slot-machine game about exploring and exploiting."))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", parser_class=_Parser)

    def command(name: str, module: str, summary: str, setup: bool = True) -> _Parser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(module=module)
        if setup:
            _add_setup(subparser)
        if module in ("window", "serve"):
            subparser.add_argument("--language", action=_Language, metavar="CODE", help=tr("such as en, es or de"))
        return subparser

    play = command("play", "window", tr("Play against the auto-players (the default)."))
    play.add_argument("--open-book", action="store_true", help=tr("show the true odds from the start"))
    command("watch", "window", tr("Watch an auto-player at the levers."))
    command("lab", "window", tr("Compare the auto-players over thousands of games."))
    lecture = command("class", "window", tr("Let a whole room play from its phones."))
    lecture.add_argument("--public-url", metavar="URL", help=tr("where a proxy or a tunnel shows the page"))
    command("booth", "window", tr("Run an exhibit, full screen; staff leave with Ctrl+Alt+Shift+Q."))
    lesson = command("lesson", "window", tr("Give a lecture, full screen; PageDown and PageUp step."), setup=False)
    lesson.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=tr("open-day, textbooks, or a lesson of your own in TOML")
    )
    lesson.add_argument("--output", type=Path, metavar="FILE", help=tr("write it as a .pdf handout, with no window"))

    simulate = command("simulate", "simulate", tr("Play many games with no window, and print the regret."))
    simulate.add_argument("--runs", default="1000", metavar="N", help=tr("how many games (default 1000)"))
    simulate.add_argument("--threads", metavar="N", help=tr("every core by default; the result is the same"))
    simulate.add_argument("--json", action="store_true", help=tr("print JSON in place of a table"))
    simulate.add_argument(
        "--output", type=Path, metavar="FILE", help=tr("also write .csv, .xlsx, .json, .png, .svg or .pdf")
    )

    contest = command("contest", "contest", tr("Rank a folder of students' algorithms, on shared luck."), setup=False)
    contest.add_argument("folder", type=Path, metavar="FOLDER", help=tr("its Python files run with your rights"))
    _add_setup(contest)
    contest.add_argument("--runs", default="100", metavar="N", help=tr("how many games (default 100)"))
    contest.add_argument("--json", action="store_true", help=tr("print JSON in place of a table"))
    contest.add_argument(
        "--output", type=Path, metavar="FILE", help=tr("also write .csv, .xlsx, .json, .png, .svg or .pdf")
    )

    serve = command("serve", "serve", tr("Run a class with no window; the first line printed is the join address."))
    serve.add_argument("--host", metavar="H", help=tr("the address to listen on; by default the likeliest Wi-Fi one"))
    serve.add_argument("--port", metavar="N", help=tr("by default 8765, or the next that is free"))
    serve.add_argument("--public-url", metavar="URL", help=tr("where a proxy or a tunnel shows the page"))
    serve.add_argument("--start", action="store_true", help=tr("start the round at once"))
    serve.add_argument("--resume", action="store_true", help=tr("reopen the latest class, with everyone's seats"))
    serve.add_argument("--typed-names", action="store_true", help=tr("ask students for their names"))
    serve.add_argument(
        "--skin",
        default="casino",
        metavar="NAME",
        help=tr("{usual} (the default) or {other}", usual="casino", other="fishing"),
    )

    rehearse = command("rehearse", "rehearse", tr("Fill a class with simulated students."), setup=False)
    rehearse.add_argument("url", metavar="URL", help=tr("the join address"))
    rehearse.add_argument("--students", default="100", metavar="N", help=tr("how many (default 100)"))

    export = command("export", "export", tr("Write a saved game or class as a table."), setup=False)
    export.add_argument(
        "game",
        nargs="?",
        metavar="GAME",
        help=tr("a number in History, or a folder of hand-ins; by default the latest"),
    )
    export.add_argument("--output", required=True, type=Path, metavar="FILE", help=tr("a .csv or .xlsx file"))

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["play", *argv]
    if not argv[0].startswith("-") and argv[0] not in commands.choices:
        raise unknown_name(tr_later("Unknown command {name}."), argv[0], commands.choices)
    return parser.parse_args(argv)


def _add_setup(parser: _Parser) -> None:
    parser.takes_setup = True
    parser.add_argument("scenario", nargs="?", metavar="SCENARIO", help=tr("a built-in name or a TOML file"))
    parser.add_argument("--machines", nargs="+", action="extend", metavar="M", help=tr("in place of the scenario's"))
    parser.add_argument("--pulls", metavar="T", help=tr("how many pulls each player gets"))
    parser.add_argument("--players", nargs="+", action="extend", metavar="P", help=tr("the auto-players"))
    parser.add_argument("--seed", metavar="S", help=tr("the same seed gives the same luck"))
    parser.add_argument("--drift", metavar="SD", help=tr("the step that each mean takes after every pull"))
    parser.add_argument("--stop-chance", metavar="Q", help=tr("the chance that the game ends after each pull"))
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help=tr("a Python file with your own algorithm"),
    )
