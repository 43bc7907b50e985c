"""Load a saved model. It may be any of the library's, so this comes after all the folders that define one."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from socialrec.data.archive import read_archive, reading
from socialrec.data.dataset import Dataset
from socialrec.models import Model
from socialrec.models.switch import Switch
from socialrec.selection.auto import Auto
from socialrec.selection.names import NAMED


class _Saved(NamedTuple):
    """A model that is yet to be fitted, and what its last fit learned."""

    model: Model
    learned: dict[str, Any]

    def restore(self, train: Dataset) -> Model:
        learned = {
            name: value.restore(train) if isinstance(value, _Saved) else value
            for name, value in self.learned.items()
        }
        return self.model._restore(train, learned)


def _classes(described: Any) -> Iterator[tuple[str, bool]]:
    """The name of each class in a description, and whether it is the reader's own."""
    if isinstance(described, dict) and "class" in described:
        yield described["class"], described["own"]
        for value in [*described["parameters"].values(), *described.get("learned", {}).values()]:
            yield from _classes(value)


def load_model(path: str | os.PathLike[str], models: Iterable[type[Model]] = ()) -> Model:
    """The fitted model that :meth:`Model.save` wrote to a file.

    Loading repeats no search, forms no dense inverse, and runs no code from the file.

    Parameters
    ----------
    path : str or path
        The file.
    models : list of classes, optional
        The classes of your own that the file names. It holds their parameters and not their code. They learn
        again from the saved data, except for what they :meth:`~Model.remember`.

    Raises
    ------
    ValueError
        If the file is no saved model, is cut short or damaged, has a newer format, or names a class that is
        neither the library's nor among ``models``.
    """
    path = Path(path).expanduser()
    description, train, arrays = read_archive(path)
    kinds = {(kind.__name__, False): kind for kind in (*NAMED.values(), Switch, Auto)}
    for kind in [models] if isinstance(models, type) else models:
        if not (isinstance(kind, type) and issubclass(kind, Model)):
            raise TypeError(f"models takes classes, such as [Mine] without parentheses, not {kind!r}")
        kinds[kind.__name__, True] = kind

    def build(described: Any) -> Any:
        if not isinstance(described, dict):
            return described
        if "array" in described:
            return arrays[described["array"]]
        parameters = {name: build(value) for name, value in described["parameters"].items()}
        model = kinds[described["class"], described["own"]](**parameters)
        if "learned" not in described:
            return model
        return _Saved(model, {name: build(value) for name, value in described["learned"].items()})

    with reading(path):
        missing = sorted(set(_classes(description["model"])) - kinds.keys())
    for name, own in missing:
        way_out = f"in Python, call sr.load_model(path, models=[{name}])" if own else "upgrade socialrec"
        raise ValueError(f"{path} holds the model {name}, which is not one of this library's; {way_out}")
    with reading(path):
        saved = build(description["model"])
    return saved.restore(train)
