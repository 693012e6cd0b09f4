"""The `cellsim` command: arguments in, French messages out."""

import argparse
import io
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import Any, NoReturn

from ..common.files import described
from ..common.french import suggestion
from ..common.terminal import write_utf8
from ..tutor.course import Course
from .powershell import as_typed

# argparse speaks English only.
_TRANSLATIONS = {
    r"the following arguments are required:": "il manque",
    r"unrecognized arguments:": "arguments inconnus :",
    r"argument (\S+): expected (at least )?one argument": r"\1 attend une valeur",
    r"argument (\S+): expected (\d+) arguments": r"\1 attend \2 valeurs",
    r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)": r"\1 accepte \3, pas \2",
    r"argument (\S+): invalid \w+ value:": r"\1 n'accepte pas la valeur",
    r"argument (\S+): not allowed with argument": r"\1 ne va pas avec",
    r"argument (\S+): ignored explicit argument.*": r"\1 ne prend pas de valeur",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Without abbreviations, a new flag can never break a command that works today.
        super().__init__(add_help=False, allow_abbrev=False, **options)
        self._positionals.title = "arguments"
        self.add_argument("-h", "--help", action="help", help="affiche cette aide")

    def format_help(self) -> str:
        text = super().format_help().replace("usage:", "usage :", 1)
        return re.sub(r"(?m)^(\w+):$", r"\1 :", text)

    def error(self, message: str) -> NoReturn:
        for english, french in _TRANSLATIONS.items():
            message = re.sub(english, french, message)
        raise ValueError(f"{message}. Voyez « {self.prog} --help ».")


def _modules(course: Course) -> dict[str, str]:
    """Each command's module, in the order of the help: the pupils' commands come first."""
    names = ("cours", "site", "distribuer", "corriger", "publier")
    own = {name: f"{__package__}.commands.{name}" for name in names}
    return {"cours": own["cours"], **course.commands, **own}


def _parse(course: Course, argv: list[str]) -> argparse.Namespace:
    modules = _modules(course)
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["cours", *argv]
    if not argv[0].startswith("-") and argv[0] not in modules:
        raise ValueError(
            f"la commande « {argv[0]} » n'existe pas.{suggestion(argv[0], modules)} "
            f"Les commandes sont : {', '.join(modules)}."
        )
    parser = _Parser(prog="cellsim", description="Sans commande, cellsim ouvre le cours.")
    name_and_version = f"cellsim-lessons {version('cellsim-lessons')}"
    parser.add_argument(
        "--version", action="version", version=name_and_version, help="affiche la version"
    )
    commands = parser.add_subparsers(title="commandes", metavar="COMMANDE")
    for name in modules:
        module = import_module(modules[name])
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.configure(course, command)
        command.set_defaults(run=module.run)
    # argparse would hand the first of JupyterLab's options to DOSSIER.
    cut = argv.index("--") if argv[0] == "cours" and "--" in argv else len(argv)
    return parser.parse_args(argv[:cut], argparse.Namespace(passed_on=argv[cut + 1 :]))


def main(course: Course, argv: Sequence[str] | None = None) -> int:
    write_utf8()
    if argv is None:
        argv = as_typed(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    try:
        args = _parse(course, list(argv))
        return int(args.run(course, args))
    except KeyboardInterrupt:
        print("\nInterrompu.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = io.StringIO()
        return 0
    except OSError as error:
        message = described(error)
    except ValueError as error:
        message = str(error)
    print(f"Erreur : {message}", file=sys.stderr)
    return 2
