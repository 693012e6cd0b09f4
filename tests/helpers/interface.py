"""The package's public interface as plain data, and what would break its users."""

import argparse
import enum
import inspect
from unittest import mock

import cellsim_lessons
from cellsim_lessons import life, schelling
from cellsim_lessons.__main__ import main

_BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def signatures():
    """Each public name, with its parameters if it can be called, and otherwise None."""
    kit = cellsim_lessons
    names = {name: getattr(kit, name) for name in kit.__all__}
    names |= {f"life.{name}": getattr(life, name) for name in life.__all__}
    names |= {"schelling.City": schelling.City, "schelling.Ending": schelling.Ending}
    owners = {name: value for name, value in names.items() if inspect.isclass(value)}
    owners |= {  # instances, where the constructor sets attributes
        "schelling.City": schelling.City([[1, 0], [0, 2]], 0.3),
        "life.Rule": life.Universe({(0, 0)}).rule,
        "life.Pattern": life.parse_pattern("x = 1, y = 1\no!"),
        "life.Universe": life.Universe({(0, 0)}),
        "simuler()": kit.simuler([[1, 0], [0, 2]], graine=1),
        "balayer()": kit.balayer("seuil", [0.2, 0.3], taille=5, repetitions=1, graine=1),
        "univers()": kit.univers({(0, 0)}),
        "verifier()": kit.verifier("voisines"),
        "afficher()": kit.afficher([[1]]),
        "tracer()": kit.tracer([1, 2]),
        "animer()": kit.animer([[[1]], [[2]]]),
    }
    for prefix, owner in owners.items():
        public = (name for name in dir(owner) if not name.startswith("_"))
        names |= {f"{prefix}.{name}": getattr(owner, name) for name in public}
    names |= {f"life.NAMED_RULES[{name}]": None for name in life.NAMED_RULES}
    names |= {f"motif({name})": None for name in kit.motifs()}
    return {name: parameters(value) for name, value in sorted(names.items())}


def parameters(value):
    """[name, kind], followed by the default's repr if there is one."""
    if not callable(value) or isinstance(value, enum.EnumType):
        return None
    try:
        found = inspect.signature(value).parameters.values()
    except ValueError:  # written in C, as exceptions are
        return None
    return [
        [p.name, p.kind.name, *([] if p.default is p.empty else [_written(p.default)])]
        for p in found
    ]


def _written(default):
    return "..." if type(default) is object else repr(default)  # a sentinel has no fixed repr


def breaks(released, today):
    """Why a call that fitted the `released` parameters might not do the same `today`."""
    before, now = ({name: rest for name, *rest in each} for each in (released, today))
    for rank, (name, kind, *default) in enumerate(released):
        if name not in now:
            yield f"{name} is gone"
            continue
        new_kind, *new_default = now[name]
        widened = new_kind == "POSITIONAL_OR_KEYWORD" and not kind.startswith("VAR")
        if new_kind != kind and not widened:
            yield f"{name} is passed another way"
        elif kind in _BY_POSITION and list(now).index(name) != rank:
            yield f"{name} has moved"
        if default and new_default != default:
            yield f"{name} has another default"
    takes_the_rest = any(kind == "VAR_POSITIONAL" for _, kind, *_ in released)
    for name, kind, *default in today:
        if name not in before and not kind.startswith("VAR"):
            if not default:
                yield f"{name} is required"
            elif takes_the_rest and kind in _BY_POSITION:
                yield f"{name} takes another's place"


def command(name):
    """The flags and positional arguments of `cellsim NAME`, from its parser."""
    parser = argparse.ArgumentParser
    with mock.patch.object(parser, "print_help", autospec=True, side_effect=SystemExit) as shown:
        try:
            main([name, "--help"])
        except SystemExit:
            actions = shown.call_args.args[0]._actions
    places = [action for action in actions if not action.option_strings]
    return {
        word: {
            "values": action.nargs,
            "required": action.required,
            "repeats": isinstance(action, argparse._AppendAction),
        }
        for action in actions
        for word in action.option_strings or [f"argument {places.index(action) + 1}"]
    }
