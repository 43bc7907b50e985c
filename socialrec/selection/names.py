"""The models that can be asked for by name, as on the command line."""

from typing import Any

from socialrec.models import DATED, MODELS, Model
from socialrec.selection.ranker import Ranker

NAMED: dict[str, type[Model]] = MODELS | DATED | {"ranker": Ranker}


def create(name: str, **parameters: Any) -> Model:
    """The model whose class is called ``name``, in any letter case."""
    if name.lower() not in NAMED:
        raise ValueError(f"unknown model {name!r}; choose from {', '.join(NAMED)}")
    return NAMED[name.lower()](**parameters)
