"""The columns that ``--explain`` adds to the lists."""

import numpy as np
import pandas as pd

from socialrec.data.ids import locate
from socialrec.engine.progress import progress
from socialrec.models.base import Model
from socialrec.models.explanation import Contributions, contributions


def with_reasons(model: Model, lists: pd.DataFrame, top: int = 3) -> pd.DataFrame:
    """A frame from ``model.recommend`` with two more columns, which sum up ``model.explain`` for each row.

    ``from_friends`` is the part of the score that the user's friends contribute. ``because`` names the
    ``top`` users who add the most, with what they add. Where a Ranker made a list, they take apart its
    base model's score, which a further column, ``base_score``, then holds.
    """
    train = model.train
    names = train.users.tolist()
    from_friends, total, because = np.zeros(len(lists)), np.zeros(len(lists)), [""] * len(lists)

    def sum_up(parts: Contributions) -> None:
        owner = np.repeat(np.arange(len(parts.pairs)), parts.sizes)
        from_friends[parts.pairs] = np.bincount(owner, parts.share * parts.friend, len(parts.pairs))
        total[parts.pairs] = np.bincount(owner, parts.share, len(parts.pairs))
        left, some = parts.share.copy(), parts.sizes > 0
        starts = (np.cumsum(parts.sizes) - parts.sizes)[some]
        for _ in range(top if some.any() else 0):  # a few passes cost less than a sort
            peaks = np.flatnonzero(left == np.repeat(np.maximum.reduceat(left, starts), parts.sizes[some]))
            best = peaks[np.searchsorted(peaks, starts)]
            best = best[left[best] > 0]
            found = (parts.pairs[owner[best]], parts.user[best], parts.friend[best], left[best])
            for pair, user, friend, share in zip(*(each.tolist() for each in found), strict=True):
                comma = ", " if because[pair] else ""
                because[pair] += f"{comma}{names[user]} ({'friend, ' if friend else ''}{share:.3g})"
            left[best] = 0

    rows, columns = train.rows(lists["user"]), locate(train.items, lists["item"], "item")
    list(progress(contributions(train, model.scorers, rows, columns, sum_up), "explaining"))
    if any(scorer.reranks for scorer, _ in model.scorers(rows)):
        lists = lists.assign(base_score=total + 0.0)
    return lists.assign(from_friends=from_friends + 0.0, because=pd.array(because, dtype=lists["user"].dtype))
