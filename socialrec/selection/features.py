"""Pick each user's shortlist of items, and describe each item on it by what several cheap models think."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.sparse.linalg import svds

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import overlap, parts, power, scale, times
from socialrec.engine.candidates import candidates_of
from socialrec.engine.kernels import product_at
from socialrec.engine.scorer import Scorer
from socialrec.models.decay import ages, decayed

FROM_BASE, FROM_FRIENDS, FROM_TREND = 120, 30, 25  # how many items each puts on the shortlist
TASTES = {"broad tastes": 16, "fine tastes": 64}  # how many singular vectors of B each feature rests on
TRENDS = {"short trend": 0.02, "trend": 0.1, "long trend": 0.5}  # half-lives, as quantiles of the likes' ages
SMOOTHING = 5  # added to the degrees, or every tiny island of users would be a leading singular vector
TIE = 1e-9  # scores this close, relative to their size, may differ only by how they were solved for


class Profiles(NamedTuple):
    """What is known of a block of users, who may be in the training set or new. Each has a row."""

    likes: csr_array
    known: csr_array  # the likes, and what the user has excluded
    friends: csr_array
    weights: np.ndarray  # the base model's, over all users


class Shortlists(NamedTuple):
    """The shortlists of a block of users, one after the other. The last three have an entry a pair."""

    scores: np.ndarray  # the base model's, block × items
    best: np.ndarray  # each user's highest, among the items that may be listed
    places: np.ndarray  # the user's row in the block
    items: np.ndarray
    features: dict[str, np.ndarray]


def _above(scores: np.ndarray, others: np.ndarray) -> np.ndarray:
    return (scores > others) & ~np.isclose(scores, others, rtol=TIE, atol=0)


def _item_factors(data: Dataset) -> np.ndarray:
    """The leading right singular vectors of B with its degrees evened out, as columns."""
    users, items = data.user_degree > 0, data.item_degree > 0
    roots = (np.sqrt(degree + SMOOTHING) for degree in (data.user_degree, data.item_degree))
    evened = scale(data.interactions, *(1 / root for root in roots))[users][:, items]
    factors = np.zeros((len(data.items), max(TASTES.values())))
    if (count := min(factors.shape[1], min(evened.shape) - 1)) > 0:
        _, values, vectors = svds(evened, count, rng=0)
        factors[items, :count] = (vectors.T * (values > 1e-6))[:, np.argsort(-values)]  # the rest is noise
    return factors


class Features:
    """Makes shortlists on one dataset. A saved Ranker's weights rely on these features and on their order."""

    def __init__(self, data: Dataset, base: Scorer) -> None:
        B = data.interactions
        self.data, self.base, self.item_degree = data, base, data.item_degree
        self.likes, self.shares = B.tocsc(), scale(B, rows=-1).tocsc()
        self.friend_votes = scale(B, rows=-0.5).T
        self.through_friends = scale(data.links, columns=-1).tocsc()
        self.through_items, self.diffused = scale(B, columns=-0.6).tocsc(), scale(B, -0.6, -0.4).tocsc()
        self.factors, self.root = _item_factors(data), np.sqrt(self.item_degree + SMOOTHING)
        self.log_degree = np.log1p(self.item_degree)
        self.owners_activity = np.log1p(data.user_degree) @ B * power(self.item_degree, -1)
        self.trends = {"popularity": self.item_degree.astype(float)}
        self.recent: csc_array | None = None
        self.half_life: float | None = None  # of the short trend
        if data.times is not None and B.nnz:
            # The data sets the pace, so that hours suit news as years suit books.
            half_lives = np.maximum(np.quantile(ages(data), list(TRENDS.values())), 1e-6)
            faded = {name: decayed(self, data, days) for name, days in zip(TRENDS, half_lives, strict=True)}
            self.trends |= {name: likes.sum(axis=0) for name, likes in faded.items()}
            self.recent, self.half_life = faded["trend"].tocsc(), float(half_lives[0])

    def of_users(self, rows: np.ndarray) -> Shortlists:
        """The shortlists of users of the dataset."""
        likes, known = self.data.interactions[rows], candidates_of(self.data).known[rows]
        return self.of(Profiles(likes, known, self.data.links[rows], self.base.weights(rows)))

    def of(self, users: Profiles) -> Shortlists:
        """Each user's shortlist: the best items by the base model, by their friends and by each trend."""
        block = np.arange(len(users.weights))
        scores = times(users.weights, self.base.votes)
        by_friends = overlap(users.friends, self.friend_votes)(block)
        listed = np.zeros(scores.shape, bool)
        leaders = self._add_best(listed, scores, users.known, FROM_BASE)
        self._add_best(listed, by_friends, users.known, FROM_FRIENDS)
        for trend in self.trends.values():
            self._add_best(listed, trend, users.known, FROM_TREND)
        places, items = np.nonzero(listed)

        base = scores[places, items]
        opinions = {"base": base, "friends' vote": by_friends[places, items]}
        opinions |= self._opinions(users, places, items)
        sizes = np.maximum(np.bincount(places), 1)
        features = {}
        for name, values in opinions.items():  # on one scale for all users, with the long tail drawn in
            usual = np.bincount(places, np.abs(values)) / sizes
            features[name] = np.arcsinh(3 * values / (usual[places] + 1e-8))

        likes, friends = np.diff(users.likes.indptr), np.diff(users.friends.indptr)
        owning = product_at(users.friends.toarray(), places, items, parts(self.likes))
        features |= {
            "base score": np.arcsinh(100 * base),
            "base rank": np.log1p(_above(leaders[places], base[:, None]).sum(axis=1)),
            "friends who have it": np.log1p(owning),
            "item degree": self.log_degree[items],
            "owners' activity": self.owners_activity[items],
            "user degree": np.log1p(likes)[places],
            "social degree": np.log1p(friends)[places],
            "taste for the popular": (users.likes @ self.log_degree * power(likes, -1))[places],
        }
        return Shortlists(scores, leaders[:, 0], places, items, features)

    def _add_best(self, listed: np.ndarray, scores: np.ndarray, known: csr_array, count: int) -> np.ndarray:
        """List each user's best ``count`` items, and return their scores. Items tied at the cut stay out."""
        # An item that nobody has is never listed: after a split, its mere presence gives it away.
        scores = np.broadcast_to(np.where(self.item_degree > 0, scores, -np.inf), listed.shape)
        scores = np.require(scores, requirements=["C", "W"])
        scores[known.nonzero()] = -np.inf
        best = candidates_of(self.data).top(scores, count + 1)
        values = np.where(best >= 0, np.take_along_axis(scores, best, axis=1), -np.inf)
        places, ranks = np.nonzero(
            _above(values, values[:, -1:] if len(best.T) > count else np.array(-np.inf))
        )
        listed[places, best[places, ranks]] = True
        return values

    def _opinions(self, users: Profiles, places: np.ndarray, items: np.ndarray) -> dict[str, np.ndarray]:
        """The scores that other models give to these pairs. Most are again weights over users times votes."""
        block, alike = np.arange(len(users.weights)), np.maximum(users.weights, 0)
        equations = {
            "alike users": (alike, self.base.votes),
            "most alike users": (alike**2, self.base.votes),
            "choosy users": (users.weights, self.shares),
            "diffusion": (overlap(users.likes, self.through_items)(block), self.diffused),
            "friends of friends": (overlap(users.friends, self.through_friends)(block), self.shares),
        }
        if self.recent is not None:
            equations["recent votes"] = (users.weights, self.recent)
        found = {
            name: product_at(np.ascontiguousarray(weights), places, items, parts(votes))
            for name, (weights, votes) in equations.items()
        }
        tastes = scale(users.likes, columns=1 / self.root) @ self.factors
        shared = tastes[places] * self.factors[items]
        found |= {name: shared[:, :count].sum(axis=1) * self.root[items] for name, count in TASTES.items()}
        return found | {name: trend[items] for name, trend in self.trends.items()}
