"""One guarded call of a pupil's `pas`, as animations and labs make it."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any

import numpy as np

from ..common import limits
from ..common.errors import BAD_RESULT, PupilError
from ..common.french import brief
from ..common.grids import Grid, same_grid
from ..tutor.guard import Guarded


class Stepper:
    """`pas(grille)` returns the next grid, or alters it and returns None or a boolean."""

    def __init__(self, pas: Callable[..., Any], states: int) -> None:
        self.guarded = Guarded(pas, limits.SECONDS_PER_ANIMATED_CALL)
        self._states = states
        self.has_returned = False  # whether its last call gave anything but None
        named = _settings_of(pas)
        self.parameters = [p.name for p in named]
        self.required = [p.name for p in named if p.default is p.empty]

    def __call__(self, state: Any, **settings: object) -> Any:
        """The next state, in the pupil's own container. `pas` gets the settings that it names."""
        wanted = {name: value for name, value in settings.items() if name in self.parameters}
        result = self.guarded(state, **wanted)
        self.has_returned = result is not None
        if result is None or isinstance(result, bool | np.bool_):
            return state
        if not isinstance(result, list | tuple | np.ndarray | set | frozenset):
            raise wrong_return(f"Elle a renvoyé {brief(result)}.")
        return result

    def checked(self, state: object, shape: tuple[int, ...]) -> Grid:
        """`state` as an array, provided that it is still a grid of that shape."""
        try:
            return same_grid(state, self._states, shape)
        except ValueError as error:
            raise wrong_return(str(error)) from None


def refuse_namesakes(pas: object, caller: Callable[..., Any], **arguments: object) -> None:
    """`caller` keeps its own arguments, so a parameter of `pas` with that name would get none."""
    own = signature(caller).parameters
    for name in (parameter.name for parameter in _settings_of(pas)):
        if name in arguments and arguments[name] is not own[name].default:
            raise ValueError(
                f"« {name} » est à la fois un réglage de {caller.__name__}() et un paramètre de "
                "votre fonction. Donnez un autre nom à ce paramètre."
            )


def _settings_of(pas: Any) -> list[Parameter]:
    """The parameters that come after the grid, and have a name."""
    try:
        others = list(signature(pas).parameters.values())[1:]
    except (TypeError, ValueError):
        return []
    return [p for p in others if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def wrong_return(cause: str) -> PupilError:
    return PupilError(
        BAD_RESULT,
        "La fonction doit renvoyer la grille suivante, ou modifier la grille reçue sans rien "
        f"renvoyer. {cause}",
    )
