"""What friends have in common, beside strangers: Lee's Fig. 1 and the shares that both papers quote."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.rewiring import rewire
from socialrec.data.statistics import conversion_rates
from socialrec.engine.algebra import overlap
from socialrec.papers.networks.census import beside_published
from socialrec.papers.store import stored

BINS = 50  # of the conversion rate, from 0 to 1
HIGH_RATE = 0.2


def _all_pairs(data: Dataset) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Shared items, common friends and whether they are linked, for each pair once, a block at a time."""
    items, friends = overlap(data.interactions, data.interactions), overlap(data.links, data.links)
    everyone = np.arange(len(data.users))
    for block in np.array_split(everyone, 1 + len(everyone) // 256):
        later = everyone > block[:, None]
        linked = data.links[block].toarray() > 0
        yield items(block)[later].astype(int), friends(block)[later].astype(int), linked[later]


@stored()
def shared_items(data: Dataset) -> pd.DataFrame:
    """Fig. 1(b, c): the ``share`` of each kind of ``pairs`` that has ``shared`` items in common."""
    rates, most = conversion_rates(data), data.user_degree.max() + 1
    counts = {
        "friends": np.bincount(rates.shared, minlength=most),
        "matched strangers": np.bincount(rates.stranger_shared.dropna().astype(int), minlength=most),
        "all strangers": sum(
            np.bincount(items[~linked], minlength=most) for items, _, linked in _all_pairs(data)
        ),
    }
    shares = pd.DataFrame(counts).rename_axis("shared").transform(lambda count: count / count.sum())
    return shares.reset_index().melt("shared", var_name="pairs", value_name="share").query("share > 0")


@stored()
def by_common_friends(data: Dataset, moved: float = 0.9) -> pd.DataFrame:
    """Fig. 1(d): mean ``shared`` items against mean ``common`` friends, in the real and a rewired network.

    The pairs are grouped by their common friends: 0, 1, 2–3, 4–7 and so on.
    """
    frames, most = [], len(data.users)
    for network, version in {"real": data, "rewired": rewire(data, moved)}.items():
        pairs, shared = np.zeros(most), np.zeros(most)
        for items, friends, _ in _all_pairs(version):
            pairs += np.bincount(friends, minlength=most)
            shared += np.bincount(friends, items, minlength=most)
        exact = pd.DataFrame({"pairs": pairs, "common": pairs * np.arange(most), "shared": shared})
        sums = exact.groupby(lambda common: (1 << common.bit_length()) // 2).sum().query("pairs > 0")
        sums[["common", "shared"]] = sums[["common", "shared"]].div(sums.pairs, axis=0)
        frames.append(sums.rename_axis("least").reset_index().assign(network=network))
    return pd.concat(frames)


@stored()
def rate_histogram(data: Dataset) -> pd.DataFrame:
    """Fig. 1(e, f): the ``share`` of rates in each bin that ends at ``rate``. Zero has a bin of its own."""
    rates = conversion_rates(data)
    both = pd.DataFrame({"friends": rates.rate, "matched strangers": rates.stranger_rate})
    long = (np.ceil((both * BINS).round(9)) / BINS).melt(var_name="pairs", value_name="rate")
    return long.groupby("pairs").rate.value_counts(normalize=True).sort_index().reset_index(name="share")


def _summary(rates: pd.Series, shared: pd.Series) -> dict[str, float]:
    rates = rates.dropna()
    return {
        "rate_zero": (rates == 0).mean(),
        "any_shared": (rates > 0).mean(),
        "rate_above": (rates > HIGH_RATE).mean(),
        "rate_at_least": (rates >= HIGH_RATE).mean(),
        "mean_rate": rates.mean(),
        "mean_shared": shared.mean(),
    }


@stored(small={"runs": 2})
def conversion(data: Dataset, runs: int = 5) -> pd.DataFrame:
    """Summaries of the conversion rates of friends, and of matched strangers in each of ``runs`` draws."""
    rows = []
    for run in range(runs):
        rates = conversion_rates(data, seed=run)
        if run == 0:
            rows.append({"pairs": "friends", "run": run} | _summary(rates.rate, rates.shared))
        rows.append(
            {"pairs": "matched strangers", "run": run} | _summary(rates.stranger_rate, rates.stranger_shared)
        )
    return pd.DataFrame(rows)


def quoted_shares(names: Sequence[str]) -> pd.DataFrame:
    """The friends' summaries beside the shares that the papers quote."""

    def measure(name: str) -> pd.DataFrame:
        return (
            conversion(name)
            .query("pairs == 'friends'")
            .drop(columns=["pairs", "run"])
            .melt(var_name="quantity")
        )

    return beside_published(names, measure)
