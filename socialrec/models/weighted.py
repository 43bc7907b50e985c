"""SBLO with degree weights."""

import copy
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import power, scale
from socialrec.engine.cache import cached
from socialrec.engine.scorer import Equation
from socialrec.engine.systems import Ridge, Term
from socialrec.models.base import Model
from socialrec.models.linear import SBLO
from socialrec.models.parameters import parameter


def _weight(default: float, search: tuple[float, float] = (1e-3, 3)) -> Any:
    return parameter(default, 0, 1e4, search=search, log=True)


def _power(default: float, search: tuple[float, float] = (-0.2, 0.8)) -> Any:
    return parameter(default, -2, 2, search=search)


def _counted(data: Dataset) -> np.ndarray:
    """The users over whom means are taken. Dated data also lists those who join only after its cut."""
    return (data.user_degree + data.social_degree > 0) | (data.events is None)


def _normalised(weight: float, X: csr_array, users: int) -> Term:
    """The term weight · XXᵀ / mean diag(XXᵀ), which is dropped if X is empty."""
    total = (X.data**2).sum()
    return (weight * users / total if total else 0.0), X


class WeightedSBLO(Model):
    """SBLO on degree-weighted matrices, with direct friendship and an intercept. Still one linear solve.

    With D(k) a diagonal matrix of degrees, and u marking the m users who have an item or a friend::

        X = B · D(k_item)^−item_power
        Y = D(k_social + 1)^−social_power · (A + direct · I) · D(k_social + 1)^−hub_power
        G = behavior · XXᵀ / mean diag(XXᵀ) + social · YYᵀ / mean diag(YYᵀ) + popularity · uuᵀ / m
        scores = G(I + G)⁻¹ · D(k_user + 1)^−vote_power · B · D(k_item)^−novelty

    No one setting suits all data, or both kinds of user: choose it with :func:`socialrec.tune`.

    Parameters
    ----------
    social, behavior : float
        The weights of the two networks. The division makes them comparable between datasets.
    popularity : float
        The weight of the intercept, through which everyone votes a little for everyone.
    item_power : float
        How much less a shared item counts if it has many owners.
    social_power, hub_power : float
        How much less a shared friend counts if the user has many friends, or if the friend has.
    direct : float
        How much being friends counts, beside having friends in common.
    vote_power, novelty : float
        How much less a vote counts if the voter has many items, or if the item has many owners.
    """

    social: float = _weight(0.03)
    behavior: float = _weight(0.2)
    popularity: float = _weight(0.3, (0.01, 100))
    item_power: float = _power(0.2)
    social_power: float = _power(0.25)
    hub_power: float = _power(0.3)
    direct: float = parameter(1.5, 0, 100, search=(0, 6))
    vote_power: float = _power(0.15)
    novelty: float = _power(0.1, (-0.3, 0.4))

    @classmethod
    def like(cls, plain: SBLO, data: Dataset) -> Self:
        """The setting that gives ``plain``'s scores on ``data``."""
        counted = _counted(data)
        weights = {
            "social": plain.social * data.social_degree[counted].mean(),
            "behavior": plain.behavior * data.user_degree[counted].mean(),
        }
        return cls(**dict.fromkeys(cls().parameters, 0.0) | weights)

    @classmethod
    def search_plan(cls, data: Dataset, cold: bool) -> tuple[list[Self], tuple[str, ...]]:
        exact = cls.like(SBLO(behavior=0) if cold else SBLO(), data).parameters
        plain = cls(**{name: float(f"{value:.3g}") for name, value in exact.items()})
        if cold:  # X has nothing in these users' rows
            return [cls(behavior=0, popularity=10), plain], ("behavior", "item_power")
        return [cls(), plain], () if data.links.nnz else ("social", "social_power", "hub_power", "direct")

    def _ridge(self, data: Dataset) -> Ridge:
        A, counted = data.links, _counted(data)
        k_user, k_social = data.user_degree + 1, data.social_degree + 1
        X = scale(data.interactions, columns=-self.item_power)
        Y = A + self.direct * diags_array(1.0 * counted, format="csr") if A.nnz else A
        Y = scale(Y, power(k_social, -self.social_power), power(k_social, -self.hub_power))
        u = csr_array(np.where(k_user + k_social > 2, 1.0, 0.0)[:, None])
        intercept = (self.popularity / max(u.nnz, 1), u)
        m = int(counted.sum())
        return Ridge([_normalised(self.social, Y, m), _normalised(self.behavior, X, m), intercept])

    def _newcomer(self, data: Dataset, S: Ridge, likes: np.ndarray, friends: np.ndarray) -> np.ndarray:
        """A newcomer's weights. Everyone else's degrees, and the means, stay as they were in the fit."""
        if friends.any() and not likes.any() and not data.links.nnz:
            return np.zeros(len(friends))  # with no social term, they are not among the users that u marks
        k_social, k_own = data.social_degree + 1, friends.sum() + 1
        x = likes * power(data.item_degree, -self.item_power)
        y = friends * k_own**-self.social_power * power(k_social, -self.hub_power)
        column = friends * power(k_social, -self.social_power) * k_own**-self.hub_power
        corner = self.direct * k_own ** -(self.social_power + self.hub_power)
        return S.fold_in([y, x, np.ones(1)], column, corner)

    def equation(self, data: Dataset) -> Equation:
        # A search that changes only the votes keeps the inverse.
        setting = tuple((self.parameters | {"vote_power": 0, "novelty": 0}).values())
        S = cached("weighted", data, setting, lambda: self._ridge(data))
        votes = scale(data.interactions, power(data.user_degree + 1, -self.vote_power), -self.novelty)
        # Bound to a copy: bound to the model, it would form a cycle that keeps the inverse alive after use.
        return Equation(S.rows, votes, S.inverse, partial(copy.copy(self)._newcomer, data, S))


class WeightedBLO(Model):
    """WeightedSBLO without the social network: the yardstick for what the links add."""

    behavior: float = _weight(0.2)
    popularity: float = _weight(0.3, (0.01, 100))
    item_power: float = _power(0.2)
    vote_power: float = _power(0.15)
    novelty: float = _power(0.1, (-0.3, 0.4))

    def equation(self, data: Dataset) -> Equation:
        alone = cached("without links", data, None, data.without_links)
        return WeightedSBLO(**self.parameters).equation(alone)
