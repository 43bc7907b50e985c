"""From the flags that name a model to the model, and back."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from socialrec.cli.console import note

if TYPE_CHECKING:
    from socialrec.data.dataset import Dataset
    from socialrec.models import Model


def _named(name: str, settings: list[str], seed: int, prefix: str = "") -> "Model":
    from socialrec.selection.names import NAMED

    if name.lower() not in NAMED:
        choices = ", ".join([*([] if prefix else ["auto"]), *NAMED])
        raise ValueError(f"--{prefix}model: unknown model {name!r}; choose from {choices}")
    model: Any = NAMED[name.lower()]()
    if ranker := name.lower() == "ranker":
        model.seed, model.cold = seed, bool(prefix)
    for setting in settings:
        key, _, text = (part.strip() for part in setting.partition("="))
        flag, owner = f"--{prefix}set {setting}", model
        if ranker and key == "base":
            if NAMED.get(text.lower()) in (None, type(model)):
                raise ValueError(f"{flag}: name a model, as in base=weightedsblo")
            model.base = NAMED[text.lower()]()
            continue
        if ranker and key.startswith("base."):
            if model.base is None:
                raise ValueError(f"{flag}: name the base model first, as in --{prefix}set base=weightedsblo")
            owner, key = model.base, key.removeprefix("base.")
        if key not in owner.parameters:
            known = ", ".join(owner.parameters) or "no parameters"
            raise ValueError(f"{flag}: {type(owner).__name__.lower()} has {known}")
        try:
            value = int(text) if text.isdecimal() else float(text)
        except ValueError:
            raise ValueError(f"{flag}: give one number, as in {key}={+owner.parameters[key]}") from None
        setattr(owner, key, value)
    return model


def _settings(model: Any) -> Iterator[str]:
    for key, value in model.parameters.items():
        if key == "base":  # a Ranker's, which it may have searched for
            yield f"base={type(model.fitted_base).__name__.lower()}"
            yield from (f"base.{setting}" for setting in _settings(model.fitted_base))
        else:
            yield f"{key}={+value!r}"  # the plus writes True as 1


def flags(warm: "Model", cold: "Model | None") -> str:
    """The flags that name these fitted models with all their parameters, ready for a shell."""
    words = []
    for prefix, model in (("", warm), ("cold-", cold)):
        if model is not None:
            words += [f"--{prefix}model", type(model).__name__.lower()]
            for setting in _settings(model):
                words += [f"--{prefix}set", setting]
    return shlex.join(words)


@dataclass(frozen=True)
class Choice:
    """The flags that name a model."""

    model: Annotated[str, Option(metavar="NAME", help="auto, or a model such as sblo, smd or ranker.")] = (
        "auto"
    )
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="A parameter of the model; may be repeated."),
    ] = None
    cold_model: Annotated[
        str | None, Option(metavar="NAME", help="Another model for users who have friends but no items.")
    ] = None
    cold_set: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A parameter of that model.")] = (
        None
    )
    tune: Annotated[bool, Option("--tune", help="Search the named model's parameters.")] = False

    def models(self, seed: int = 0) -> "tuple[Model | None, Model | None]":
        """The models for users with and without items, not yet fitted. Without the first, Auto chooses."""
        if self.cold_set and not self.cold_model:
            raise ValueError("--cold-set needs a --cold-model")
        if self.model.lower() == "auto":
            if self.settings or self.cold_model:
                raise ValueError("--set and --cold-model need a --model: auto chooses for itself")
            return None, None
        if self.tune and (self.settings or self.cold_set):
            raise ValueError("--tune chooses the parameters itself; give either --tune or --set")
        cold = _named(self.cold_model, self.cold_set or [], seed, "cold-") if self.cold_model else None
        return _named(self.model, self.settings or [], seed), cold

    def fit(self, data: "Dataset", seed: int) -> "Model":
        """The fitted model. After a search, a note says how to get it again without one."""
        from socialrec.models.switch import Switch

        (warm, cold), fitted = self.models(seed), None
        if warm is None:
            from socialrec.selection.auto import Auto

            note("Choosing a model on validation data.")
            fitted = Auto(seed=seed).fit(data)
            warm, cold = fitted.warm, fitted.cold
        elif self.tune:
            from socialrec.selection.tune import tune

            warm = tune(type(warm), data, seed)
            cold = cold and tune(type(cold), data, seed, cold=True)
        if fitted or self.tune:
            note(f"To repeat this choice without the search: {flags(warm, cold)}")
        if fitted is not None:
            return fitted
        if cold is not None:
            return Switch(warm, cold).fit(data)
        return warm if self.tune else warm.fit(data)
