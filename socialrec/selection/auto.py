"""Choose the model and its parameters from the data."""

import copy
import logging

from socialrec.data.dataset import Dataset
from socialrec.data.time_split import known_part
from socialrec.models import EASE, GRM, SBLO, SMD, FriendsVote, Model, RP3beta, SocMD, WeightedSBLO
from socialrec.models.parameters import parameter
from socialrec.models.recent import FOREVER, RecentSBLO, Trending, popularity_beside
from socialrec.models.switch import Router
from socialrec.selection.ranker import COLD_TRIALS, WARM_TRIALS, Ranker, search_base
from socialrec.selection.tune import search
from socialrec.selection.validation import CUTS, LARGE, TooSmall, Validation, note_order, quick_sample

log = logging.getLogger("socialrec")

LEARNS_FROM = 20_000  # interactions; from here on Ranker is a candidate, and the searches are brief

# Each candidate with its trials, in a full search and in a brief one. Simpler models come first and win ties.
WARM: dict[type[Model], tuple[int, int]] = {
    GRM: (1, 1),
    SMD: (6, 0),
    RP3beta: (12, 8),
    SBLO: (1, 0),
    EASE: (4, 0),
    WeightedSBLO: (50, WARM_TRIALS),
}
COLD: dict[type[Model], tuple[int, int]] = {
    GRM: (1, 1),
    FriendsVote: (1, 1),
    SocMD: (1, 1),
    SBLO: (1, 0),
    WeightedSBLO: (26, COLD_TRIALS),
}
# On dated data, these join the candidates for either kind of user.
DATED: dict[type[Model], tuple[int, int]] = {Trending: (10, 8), RecentSBLO: (44, 16)}
# What a brief search of RecentSBLO moves.
RECENCY = ["momentum", "trend_half_life", "half_life", "popularity"]


def _starts(kind: type[Model], tuned: dict[type[Model], Model]) -> list[Model]:
    """Where earlier searches suggest that the search of a dated model should start."""
    if kind is Trending and kind in tuned:  # new users are too few to time a fashion by themselves
        return [tuned[kind]]
    if kind is not RecentSBLO:
        return []
    static, trend = tuned[WeightedSBLO], tuned[Trending]  # on the way from the one to the other
    shared = static.parameters | {"half_life": FOREVER, "trend_half_life": trend.parameters["half_life"]}
    nearly_trend = {"momentum": 1, "popularity": 100, "vote_power": 0, "novelty": 0}
    steps: list[dict] = [*({"momentum": momentum} for momentum in (0, 0.25, 0.5, 1)), nearly_trend]
    return [RecentSBLO(**shared | step) for step in steps]


class Auto(Router):
    """Chooses and tunes one model for users with history, and one for users who have only friends.

    Each candidate is tuned on a validation split of the training data. The tuned candidates then meet on a
    fresh split, so that a model with many parameters gains nothing from having fitted the first one's noise.
    Users with neither items nor friends are scored by popularity.

    From 20,000 interactions on, the searches are brief and a :class:`Ranker` on the tuned WeightedSBLO takes
    the place of SMD, SBLO and EASE, since learning gains more than a long search does. It is chosen, for
    either kind of user, only if it does best on the fresh split.

    Data with times is validated in time order, and the fresh split is one cut more. :class:`Trending` joins
    the candidates, and so does :class:`RecentSBLO`, whose search starts between the tuned trend and the tuned
    WeightedSBLO. If the choice for new users goes by recent popularity, so do the lists of unknown users.

    On data of over 5,000 users, it validates on a sample of users. On data too small to validate, it warns
    and uses WeightedSBLO's defaults.

    It reports through ``logging.getLogger("socialrec")``, and its repr names the choice once it is fitted.
    ``Switch(auto.warm, auto.cold)`` repeats the choice without the search.
    """

    seed: int = parameter(0)

    @property
    def warm(self) -> Model:
        """The model chosen for users who have items."""
        return self._chosen(0)

    @property
    def cold(self) -> Model:
        """The model chosen for users who have friends but no items."""
        return self._chosen(1)

    def __repr__(self) -> str:
        chosen = f", chose warm={self.warm!r}, cold={self.cold!r}" if "_train" in vars(self) else ""
        return f"Auto(seed={self.seed}{chosen})"

    def _chosen(self, route: int) -> Model:
        _ = self.train  # raises unless fitted
        return copy.copy(self._routes[route])  # refitting it must not alter this model

    def choose(self, train: Dataset) -> tuple[Model, Model]:
        train = known_part(train)
        dated = note_order(train)
        tuned: dict[type[Model], Model] = {}
        warm = self._best(train, False, dated, tuned)
        cold = self._best(train, True, dated, tuned) if train.links.nnz or dated else GRM()
        if cold is None and isinstance(warm, Ranker) and dated:
            cold = warm if train.links.nnz else tuned[Trending]
        if cold is None and warm is not None and dated:
            cold = warm if train.links.nnz and isinstance(warm, WeightedSBLO) else popularity_beside(warm)
        if warm is None:
            # With one item each, users have nothing in common to learn from: only their friends can tell.
            warm = cold if cold and train.user_degree.max(initial=0) <= 1 else WeightedSBLO()
        cold = cold or WeightedSBLO()
        log.info("Auto chose %r for users with history", warm)
        log.info("Auto chose %r for users without history", cold)
        return warm, cold

    def _best(self, train: Dataset, cold: bool, dated: bool, tuned: dict[type[Model], Model]) -> Model | None:
        """The best candidate for one kind of user. ``tuned`` keeps each candidate's latest setting."""
        brief = train.interactions.nnz >= LEARNS_FROM
        try:
            first = Validation.inside(train, cold, 2 * self.seed, quick_sample(train))
            second = Validation.inside(train, cold, 2 * self.seed + 1, cuts=CUTS + 1)
        except TooSmall as error:
            log.warning(
                "Auto makes a fixed choice for users %s history; %s", "without" if cold else "with", error
            )
            return None
        candidates = (COLD if cold else WARM) | (DATED if dated else {})
        if cold and not train.links.nnz:
            candidates = {kind: candidates[kind] for kind in (GRM, Trending)}
        if min(train.interactions.shape) > LARGE:  # it must solve for all before it can serve one
            candidates.pop(EASE, None)
        budgets = {kind: both[brief] for kind, both in candidates.items() if both[brief]}
        for kind, trials in budgets.items():
            if trials == 1:
                tuned[kind] = kind()
            elif brief and kind is WeightedSBLO:
                tuned[kind] = search_base(first, self.seed, cold)
            else:
                starts, only = _starts(kind, tuned), RECENCY if brief and kind is RecentSBLO else []
                found = search(kind, first, self.seed, cold=cold, trials=trials, first=starts, only=only)
                tuned[kind] = found.model
        del first  # frees the matrices that it keeps
        finalists = [tuned[kind] for kind in budgets]
        if brief and WeightedSBLO in budgets:
            finalists.append(Ranker(self.seed, tuned[WeightedSBLO], cold))
        return max(finalists, key=second.score)
