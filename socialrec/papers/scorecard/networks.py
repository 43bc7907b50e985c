"""What both papers say about their data."""

from collections.abc import Iterator

from socialrec.papers.networks import census, friends, sample
from socialrec.papers.scorecard.rule import Check, direction, exact, number

SHARES = {"cold": "cold-start", "inactive": "inactive", "active": "active"}


def _sizes(dataset: str, links: bool) -> Iterator[Check]:
    sizes = census.table_1([dataset] if links else [], [dataset]).loc[dataset].dropna()
    for quantity, (theirs, ours) in sizes.iterrows():
        key = "social_sizes" if quantity in census.SOCIAL else "sizes"
        yield number(key, quantity.replace("_", " "), exact(ours), theirs)
    if dataset == "epinions":
        raw = sample.contents(dataset).iloc[0]
        kept = exact(raw.ratings - raw.low_ratings)
        yield number("sizes", "interactions", kept, sizes.published["interactions"])._replace(reading="text")


def _shares(dataset: str) -> Iterator[Check]:
    for group, (theirs, ours) in (100 * census.shares([dataset]).loc[dataset]).iterrows():
        key, who = ("groups", SHARES[group]) if group in SHARES else ("few_items", "such")
        yield number(key, f"{who} users, %", exact(ours), theirs)


def _friends(dataset: str) -> Iterator[Check]:
    quoted = 100 * friends.quoted_shares([dataset]).loc[dataset]
    ours, theirs = quoted.reproduced, quoted.published
    for key in ("rate_zero", "any_shared"):
        yield number(key, "friendships, %", exact(ours[key]), theirs[key])
    for reading, value in (("code", ours.rate_at_least), ("text", ours.rate_above)):
        check = number("rate_above", "friendships, %", exact(value), theirs.rate_above)
        yield check._replace(reading=reading)

    shares = friends.shared_items(dataset).pivot(index="shared", columns="pairs", values="share")
    amounts = {"more_shared": shares.mul(shares.index, axis=0).sum(), "likelier_shared": 1 - shares.loc[0]}
    for key, amount in amounts.items():
        yield direction(key, "friends / strangers", exact(amount["friends"] / amount["all strangers"]), 1)

    bins = friends.by_common_friends(dataset).query("network == 'real' and pairs >= 100")
    yield direction("common_friends", "rank correlation", exact(bins.common.corr(bins.shared, "spearman")))


def checks(dataset: str, links: bool) -> Iterator[Check]:
    """Lee's Table 1 and Fig. 1, and the shares that the papers quote."""
    yield from _sizes(dataset, links)
    yield from _shares(dataset)
    if links:
        yield from _friends(dataset)
