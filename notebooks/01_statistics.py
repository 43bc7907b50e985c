# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (statistics)=
# # Statistics and degrees
#
# Do we have the data that the papers had, and what does it look like? We do: the counts in Table 1 of
# {cite:t}`lee2023` and the degree shares of both papers come out of the published files, apart from a few
# self-links. The files also show two things that the papers do not say: one- and two-star ratings count as
# interactions, and the Epinions sample is the small, well-connected core of a much sparser site.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from socialrec.data.statistics import describe
from socialrec.papers.lee.groups import AS_COMPUTED, AS_WRITTEN
from socialrec.papers.networks import census, sample
from socialrec.papers.page import quote, table
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()
PAPERS = ["friendfeed", "epinions"]

# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph
WITHOUT_LINKS = ["friendfeed"]
EVERY = list(dict.fromkeys(DATASETS + WITHOUT_LINKS))

# %% [markdown]
# ## The datasets
#
# Each dataset is two networks over the same people: who has which item, and who knows whom. A one-way "follows" or
# "trusts" counts as a friendship in both directions.
#
# | dataset | an interaction | a link | credit and terms |
# |---|---|---|---|
# | Epinions | a product rating | trust | Crawled by Massa and Avesani (2007). The sample is that of Nie et al. (2014), as cited by Lee et al., who publish it with their code. No licence is stated. |
# | FriendFeed | an item that a user collected | following | Nie et al. (2014), published in the same place. No licence is stated. |
# | Last.fm | one of a user's most played artists | friendship | [Last.fm](https://www.last.fm), released for HetRec 2011 {cite:p}`cantador2011`. For non-commercial use. |
#
# Both papers use the first two. Last.fm is our addition: a network on which neither method was developed. The book
# was computed without FriendFeed's follow graph, so whatever needs that graph reads "not recomputed". None of the
# data is part of this project; `sr.load` downloads it.
#
# (lee-table-1)=
# (deng-table-1)=
# ## Size and sparsity
#
# Write $m$ for the number of users and $n$ for the number of items. The matrix $B$ holds a one for each interaction,
# and the symmetric matrix $A$ holds two ones for each link. A *degree* counts a node's neighbors: a user's items, a
# user's friends, or an item's users. This toy network runs through the whole book.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The toy network. Lines join users (circles) to their items (squares), and arcs join friends. User i7 has friends and no items yet.", "name": "fig-toy-network"}, "image": {"alt": "Seven users in a row above seven items, with lines from users to items and arcs between users.", "width": "480px"}}
draw(toy())
plt.show()

# %% [markdown]
# Table 1 needs only the number of ones in each matrix. What Lee calls sparsity is the share of entries that are one,
# so we call it density.

# %%
data = toy()
A, B = data.links.toarray(), data.interactions.toarray()
m, n = B.shape
counts = [m, n, A.sum() / 2, B.sum()]
means_and_densities = [A.sum() / m, B.sum() / m, A.mean(), B.mean()]
assert np.allclose(describe(data), counts + means_and_densities)

# %% tags=["hide-input"]
ROWS = {
    "users": ("users", ",.0f"),
    "items": ("items", ",.0f"),
    "links": ("links", ",.0f"),
    "interactions": ("interactions", ",.0f"),
    "mean_friends": ("friends per user", ".1f"),
    "mean_items": ("items per user", ".1f"),
    "link_density": ("density of A", ".4f"),
    "interaction_density": ("density of B", ".4f"),
}
sizes = census.table_1(DATASETS, WITHOUT_LINKS)
shown = {}
for dataset in EVERY:
    found = sizes.loc[dataset]
    if dataset in PAPERS:
        shown[name(dataset), "published"] = found.published.map("{:,g}".format)
    shown[name(dataset), "ours"] = {
        key: "not recomputed" if np.isnan(value) else format(value, ROWS[key][1])
        for key, value in found.reproduced.items()
    }

for (dataset, key), (theirs, ours) in sizes.dropna().iterrows():
    if key.endswith("density"):
        assert float(f"{ours:.1g}") == theirs
    elif key != "links":
        assert int(ours) == theirs, (dataset, key)
table(
    pd.DataFrame(shown)
    .rename(index=lambda key: ROWS[key][0], level=0)
    .rename_axis(None),
    caption="Lee's Table 1, published beside ours.",
)

# %% tags=["hide-input"]
raw = sample.contents("epinions").iloc[0]
links = sizes.loc["epinions", "links"]
assert links.reproduced == raw.pairs
assert links.published == raw.pairs + raw.self_links / 2
assert raw.ratings == sizes.published["epinions", "interactions"]
assert raw.low_ratings > 0
quote(
    self_links=raw.self_links,
    gap=links.published - links.reproduced,
    low=raw.low_ratings,
    low_share=raw.low_ratings / raw.ratings,
)

# %% [markdown]
# The paper cuts its means down to whole numbers and gives one digit of each density. Read that way, everything
# agrees except Epinions' links. Two differences lie behind the table.
#
# - **Self-links.** In the file, {glue:text}`self_links:.0f` users trust themselves. Each puts a single one on the
#   diagonal of $A$, so halving the sum of $A$ counts it as half a link. That is exactly the gap of
#   {glue:text}`gap:.0f`. We drop self-links.
# - **Low ratings.** The text says that only ratings of three stars or more are interactions. But the published count
#   is that of all rows in the file, and {glue:text}`low:,.0f` of them ({glue:text}`low_share:.1%`) have one or two
#   stars. We follow the numbers and keep them. On Epinions, then, the models predict what a user will *review*,
#   whether or not they like it.
#
# (deng-fig-2)=
# ## Degrees
#
# The means hide how unequal users and items are. Our copies of both papers lack their images, so here and
# throughout the book the figures are rebuilt from what the prose says of them.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Degrees are heavy-tailed (the left panel is Deng's Fig. 2). The exception is Last.fm's items per user, because that dataset lists at most 50 artists for each.", "name": "fig-degree-distributions"}, "image": {"alt": "Three log-log plots of the share of nodes at each degree: items per user, users per item and friends per user. The points fall over several orders of magnitude, except that nearly all Last.fm users have 50 items."}}
degrees = {
    dataset: census.degree_counts(dataset, links=dataset in DATASETS)
    .set_index(["kind", "degree"])["count"]
    .groupby("kind")
    .transform(lambda count: count / count.sum())
    for dataset in EVERY
}
panels = {
    "user": ("items per user", "share of users"),
    "item": ("users per item", "share of items"),
    "social": ("friends per user", "share of users"),
}
figure, axes = plt.subplots(1, 3, figsize=(8.4, 3), sharey=True)
for ax, (kind, (xlabel, ylabel)) in zip(axes, panels.items(), strict=True):
    for dataset in DATASETS if kind == "social" else EVERY:
        share = degrees[dataset][kind].drop(0, errors="ignore")
        ax.loglog(share, ".", color=colour(dataset), label=name(dataset), ms=4)
        if (dataset, kind) != ("lastfm", "user"):
            assert share.index.max() > 8 * (share * share.index).sum()
    ax.set(xlabel=xlabel, ylabel=ylabel)
figure.legend(
    *axes[0].get_legend_handles_labels(),
    loc="outside upper center",
    ncols=3,
    markerscale=2.5,
)
plt.show()

# %% tags=["hide-input"]
assert degrees["lastfm"]["user"].index.max() == 50
assert degrees["epinions"]["user"].index.min() == 7
assert degrees["epinions"]["item"].index.min() == 7
quote(
    fifty=degrees["lastfm"]["user"][50],
    lone=degrees["lastfm"]["item"][1],
    busiest=degrees["friendfeed"]["user"].index.max(),
    typical=(degrees["friendfeed"]["user"].cumsum() >= 0.5).idxmax(),
)

# %% [markdown]
# On FriendFeed the median user has {glue:text}`typical:.0f` items and the busiest has {glue:text}`busiest:,.0f`.
# Most of the algorithms in this book are ways of keeping such users, and the most popular items, from drowning out
# the rest. Last.fm is different in two ways: {glue:text}`fifty:.0%` of its users have exactly 50 artists, and
# {glue:text}`lone:.0%` of its artists have a single listener. On Epinions no user or item has a degree below seven, for
# a reason that we come to below.
#
# (lee-fig-3)=
# ## Groups of users
#
# Lee et al. report results for three groups, cut from the cumulative distribution of the users' items. *Inactive*
# users have few items and *active* users many. *Cold-start* users have the fewest, and the experiment hides all
# of them. Deng et al. quote the share of users with at most seven items.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 3, with the thresholds of the text: each of the paper's groups is between a seventh and a quarter of the users. Last.fm's groups are ours, and go by the number of friends.", "name": "fig-cumulative-degrees"}, "image": {"alt": "Cumulative share of users against degree for FriendFeed, Epinions and Last.fm, with points marking the cold-start, inactive and active thresholds."}}
_, axes = plt.subplots(1, 3, figsize=(8.4, 2.9), sharey=True)
for ax, dataset in zip(axes, [*PAPERS, "lastfm"], strict=True):
    groups = AS_WRITTEN[dataset]
    social = groups.degree == "social"
    below = degrees[dataset]["social" if social else "user"].cumsum()
    ax.step(below.index, below, where="post", color=colour(dataset))
    marks = {
        f"cold start ≤ {groups.cold}": groups.cold,
        f"inactive ≤ {groups.inactive}": groups.inactive,
        f"active ≥ {groups.active}": groups.active,
    }
    for label, degree in marks.items():
        if degree is not None:
            point = degree, below.loc[:degree].iloc[-1]
            ax.plot(*point, "o", color="#222222", ms=4)
            ax.annotate(label, point, (7, -5), textcoords="offset points", size=9)
    xlabel = "friends per user" if social else "items per user"
    ax.set(xscale="log", xlabel=xlabel, title=name(dataset), ylim=(0, 1.02))
axes[0].set_ylabel("share of users with at most that")
plt.show()

# %% tags=["hide-input"]
GROUPS = {
    "cold": "cold start",
    "inactive": "inactive",
    "active": "active",
    "at_most_7": "at most 7 items (Deng)",
}
written, computed = census.shares(EVERY), census.shares(EVERY, as_computed=True)
quoted = written.dropna()
assert len(quoted) == 8
assert np.allclose(quoted.reproduced.round(4), quoted.published)
assert quoted.drop("at_most_7", level=1).reproduced.between(1 / 7, 0.252).all()

script = computed.reproduced
assert (script.loc[PAPERS, "inactive"] > 0.5).all()
assert script["epinions", "cold"] == written.reproduced["epinions", "inactive"]
quote(
    script_inactive=script["epinions", "inactive"],
    text_inactive=written.reproduced["epinions", "inactive"],
    **{f"{d}_inactive": AS_COMPUTED[d].inactive for d in EVERY},
    epinions_cold=AS_COMPUTED["epinions"].cold,
    lastfm_active=AS_COMPUTED["lastfm"].active,
    lastfm_cold=script["lastfm", "cold"],
)
table(
    written.rename(columns={"reproduced": "by the text"})
    .assign(**{"by the script": script.drop("at_most_7", level=1)})
    .rename(index=lambda key: GROUPS.get(key, name(key)))
    .rename_axis([None, None]),
    ".2%",
    "Shares of all users: published, and ours by two sets of thresholds. Where a group depends on the split, the share is a mean over 20 runs.",
)

# %% [markdown]
# All eight published shares agree to the last digit. They are not, however, the groups behind Lee's result tables.
# The authors' script counts a user's items in the *training set*, and calls them inactive with up to
# {glue:text}`friendfeed_inactive:.0f` items on FriendFeed and {glue:text}`epinions_inactive:.0f` on Epinions. That
# is more than half of the users: {glue:text}`script_inactive:.0%` on Epinions, where the text says
# {glue:text}`text_inactive:.0%`. Its cold-start users on Epinions have up to {glue:text}`epinions_cold:.0f` items,
# which makes them the text's inactive group. The {ref}`results <lee-users>` are given both ways.
#
# The number of items cannot divide Last.fm's users, so we cut the number of friends where the script cuts the number
# of items. Inactive users are at or below the median ({glue:text}`lastfm_inactive:.0f` friends), and active users
# are the top fifth ({glue:text}`lastfm_active:.0f` or more). Its cold-start users are a random
# {glue:text}`lastfm_cold:.0%`.
#
# ## Where the Epinions sample comes from
#
# Our copies of the papers do not say how the sample was drawn from the full crawl, `sr.load("epinions-full")`. We found a rule by
# matching counts. Keep every rating and self-link, and repeat until nothing changes:
#
# - drop each user who trusts nobody, is trusted by nobody, gives and receives fewer than 26 trust statements in
#   all, or has fewer than 7 ratings;
# - drop each item that has fewer than 7 ratings.
#
# Equal counts could be luck, so we also compare the content. The *signature* is a hash of every rating, with its
# stars, and every trust statement, after users and items are renumbered in order.

# %%
rounds = sample.sampling("epinions-full", least_trust=26, least_ratings=7)
assert rounds.signature.iloc[-1] == sample.contents("epinions").signature[0]

# %% tags=["hide-input"]
steps = rounds.set_index("round").drop(columns="signature").astype(float)
first, last = steps.iloc[0], steps.iloc[-1]
quote(
    rounds=len(steps) - 1,
    kept_users=last.users / first.users,
    kept_items=last["items"] / first["items"],
    trust_before=first.trust / first.users,
    trust_after=last.trust / last.users,
    ratings_before=first.ratings / first.users,
    ratings_after=last.ratings / last.users,
)
picked = steps.iloc[[0, 1, 2, 3, -1]].rename(
    index=lambda number: f"after round {number}" if number else "the full crawl"
)
picked.loc["the papers' files"] = raw[steps.columns].astype(float)
table(
    picked.rename(columns={"trust": "trust statements"}).rename_axis(None), ",.0f"
)

# %% [markdown]
# After {glue:text}`rounds:.0f` rounds the rule gives the authors' files, row for row. It keeps
# {glue:text}`kept_users:.0%` of the users and {glue:text}`kept_items:.0%` of the items. The mean user of the crawl
# trusts {glue:text}`trust_before:.0f` people and rates {glue:text}`ratings_before:.0f` items; in the sample it is
# {glue:text}`trust_after:.0f` and {glue:text}`ratings_after:.0f`.
#
# ## Verdict
#
# **Reproduced.** Table 1 and every quoted share match, apart from the self-links. Read the later results with
# the sampling in mind: even a "cold-start" user of this sample was chosen for having many social ties, which a
# real newcomer seldom has.
#
# ## Try it
#
# An item with one user cannot be learned from anyone else once that interaction is hidden. What share of Last.fm's
# interactions is of that kind, and so out of every model's reach?
#
# ````{dropdown} Solution
# About one in nine. On Epinions the sampling has removed them all.
#
# ```python
# items = census.degree_counts("lastfm").query("kind == 'item'")
# interactions = (items["count"] * items.degree).set_axis(items.degree)
# assert round(interactions.sum() / interactions[1]) == 9
# ```
# ````
