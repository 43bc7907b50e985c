# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (friends)=
# # Friends and conversion rates
#
# Do friends like the same things? On average they share about twice as many items as comparable strangers, yet on
# Epinions almost half of all friendships share none. This chapter rebuilds Fig. 1 of {cite:t}`lee2023` and the shares
# that both papers quote, and adds the control that they lack: strangers who are just as active as the friends.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.data.statistics import conversion_rates
from socialrec.papers.networks import friends
from socialrec.papers.page import quote, table
from socialrec.papers.published import published
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()
CONTROLS = {
    "matched strangers": {"color": "#222222", "linestyle": "--"},
    "all strangers": {"color": "#999999", "linestyle": ":"},
}


def panels(**options):
    """One titled panel for each dataset."""
    _, [axes] = plt.subplots(1, len(DATASETS), squeeze=False, **options)
    for ax, dataset in zip(axes, DATASETS, strict=True):
        ax.set_title(name(dataset))
        yield ax, dataset


# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph

# %% [markdown]
# (lee-fig-1)=
# ## The conversion rate
#
# Let $b_{i\alpha} = 1$ if user $i$ has item $\alpha$, and let $k_i$ be the number of $i$'s items. The *conversion
# rate* from a friend $j$ to user $i$ is the share of $i$'s items that $j$ has too:
#
# $$
# h_{ji} = \frac{1}{k_i} \sum_\alpha b_{i\alpha} b_{j\alpha} = \frac{(BB^\top)_{ij}}{k_i}.
# $$ (eq-conversion-rate)
#
# The name suggests that $j$ won $i$ over, but $h$ measures only overlap: it does not say who came first, or why.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 1(a). The friends i4 and i6 share α3 and α4, which are two of i4's three items and two of i6's four.", "name": "fig-conversion-toy"}, "image": {"alt": "The toy network twice. On the left the three items of i4 are outlined, on the right the four of i6. The two shared items are shaded in both."}}
data = toy()
both = data.interactions[data.rows(["i4", "i6"])].toarray().prod(axis=0)
assert data.items[both > 0].tolist() == ["α3", "α4"]
_, (left, right) = plt.subplots(1, 2, figsize=(8.4, 2.7))
draw(data, left, target="i4", marked=["α3", "α4"], title="from i6 to i4: h = 2/3")
draw(data, right, target="i6", marked=["α3", "α4"], title="from i4 to i6: h = 1/2")
plt.show()

# %%
B = data.interactions.toarray()
i4, i6 = data.rows(["i4", "i6"])
shared = B[i4] @ B[i6]

rates = conversion_rates(data).set_index(["friend", "user"]).rate
assert rates["i6", "i4"] == shared / B[i4].sum() == 2 / 3
assert rates["i4", "i6"] == shared / B[i6].sum() == 1 / 2

# %% [markdown]
# The two directions differ, so each link gives two rates. A user without items, like i7, has none.
#
# ## Which strangers?
#
# Two people who each have a hundred items will share some by chance. If such people also have more friends, they
# are at the ends of more links, and friends will overlap more than random pairs even if friendship has nothing to do
# with taste. So we compare friends with two kinds of stranger.
#
# All strangers
# : Every pair of users without a link. This is the papers' comparison.
#
# Matched strangers
# : Take all (user, friend) pairs and deal the friends out again, each to a user who does not know them and whose own
#   friend had about as many items. Everyone appears as often as before, so the social degrees are kept. Each pair
#   keeps its two numbers of items, one exactly and one roughly. Only the acquaintance is gone.
#
# A control should find nothing where there is nothing. In the built-in network, `coupling` sets how far friendship
# follows taste, and at zero the friends do no better than their matched strangers.

# %%
check = pd.DataFrame(
    {
        coupling: conversion_rates(sr.synthetic(2000, coupling=coupling))[
            ["rate", "stranger_rate"]
        ].mean()
        for coupling in (0.0, 0.4, 0.8)
    }
).set_axis(["friends", "matched strangers"])
ratio = check.loc["friends"] / check.loc["matched strangers"]
assert abs(ratio[0.0] - 1) < 0.05
assert ratio.is_monotonic_increasing
table(check.rename_axis(columns="coupling"), ".3f", "Mean conversion rate.")

# %% [markdown]
# ## Shared items
#
# Lee's panels show FriendFeed and Epinions. We rebuild them from the caption and the prose, with Last.fm in
# FriendFeed's place.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 1(b, c). Friends share more items than strangers do. Matched strangers lie in between, so part of that gap comes from who has friends, and not from friendship.", "name": "fig-shared-items"}, "image": {"alt": "For each dataset, the share of pairs with at least a given number of common items, on a log scale. The curve of friends is highest, then matched strangers, then all strangers."}}
mean_shared = {}
for ax, dataset in panels(sharey=True):
    shares = friends.shared_items(dataset).pivot(
        index="shared", columns="pairs", values="share"
    )
    mean_shared[dataset] = shares.mul(shares.index, axis=0).sum()
    at_least = shares.fillna(0)[::-1].cumsum()[::-1].loc[:30]
    ax.semilogy(at_least["friends"], color=colour(dataset), label="friends", lw=2)
    for pairs, look in CONTROLS.items():
        ax.semilogy(at_least[pairs], label=pairs, **look)
    ax.set(xlabel="items in common", ylabel="share of pairs with at least that")
    ax.label_outer()
    ax.legend(loc="lower left")
plt.show()

# %% tags=["hide-input"]
means = pd.DataFrame(mean_shared).T[["friends", *CONTROLS]]
gap = means["friends"] - means["all strangers"]
explained = (means["matched strangers"] - means["all strangers"]) / gap
naive, fair = (means["friends"] / means[key] for key in reversed(CONTROLS))
for dataset in ("epinions", "lastfm"):
    assert 0.25 < explained[dataset] < 0.4
    assert 1.7 < fair[dataset] < 2.1
    quote(
        **{
            f"{dataset}_naive": naive[dataset],
            f"{dataset}_fair": fair[dataset],
            f"{dataset}_explained": explained[dataset],
        }
    )
table(means.rename(index=name), ".2f", "Mean number of items in common.")

# %% [markdown]
# Against all strangers, friends share {glue:text}`epinions_naive:.1f` times as many items on Epinions and
# {glue:text}`lastfm_naive:.1f` times as many on Last.fm. Against matched strangers the factors are
# {glue:text}`epinions_fair:.1f` and {glue:text}`lastfm_fair:.1f`. Put another way, {glue:text}`epinions_explained:.0%`
# and {glue:text}`lastfm_explained:.0%` of the gap is there without any friendship.
#
# ## Common friends
#
# Lee's next panel says that users with more friends in common also have more items in common. The same caution
# applies, since two users with many friends have some in common by chance. Here the control is the whole network
# with nine tenths of its links {ref}`rewired <lee-randomization>`: everyone keeps their items and their number of
# friends, and hardly any path through a common friend survives.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 1(d). Shared items rise with common friends. On Epinions they rise about as fast in a rewired network, so the degrees account for the trend; on Last.fm the real network stays ahead. Pairs are grouped by 0, 1, 2–3, 4–7, … common friends, and groups of under 100 pairs are left out.", "name": "fig-common-friends"}, "image": {"alt": "Mean common items against common friends. For Epinions the real and the rewired curve nearly coincide. For Last.fm the real curve is higher."}}
curves = {}
for ax, dataset in panels():
    found = friends.by_common_friends(dataset).query("pairs >= 100")
    curves[dataset] = found.pivot(index="least", columns="network", values="shared")
    looks = {
        "real": {"color": colour(dataset), "lw": 2},
        "rewired": CONTROLS["matched strangers"],
    }
    for network, points in found.groupby("network"):
        ax.plot(
            points.common,
            points.shared,
            marker="o",
            label=network,
            **looks[network],
        )
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.set(
        xlabel="friends in common",
        ylabel="mean items in common",
        xlim=(-0.2, None),
        ylim=(0, None),
    )
    ax.legend()
plt.show()

# %% tags=["hide-input"]
lead = {key: (c.real / c.rewired).dropna().drop(0) for key, c in curves.items()}
assert all(
    curves[key].real.is_monotonic_increasing for key in ("epinions", "lastfm")
)
assert lead["epinions"].between(0.85, 1.15).all()
assert (lead["lastfm"] > 1.3).all()
quote(
    epinions_low=lead["epinions"].min(),
    epinions_high=lead["epinions"].max(),
    lastfm_low=lead["lastfm"].min(),
    lastfm_high=lead["lastfm"].max(),
)

# %% [markdown]
# For the same number of common friends (one or more), real pairs on Epinions share between {glue:text}`epinions_low:.2f` and
# {glue:text}`epinions_high:.2f` times as many items as rewired ones. On Last.fm the factor is
# {glue:text}`lastfm_low:.2f` to {glue:text}`lastfm_high:.2f`. The trend in this panel is therefore weak evidence that
# common friends tell us about taste on Epinions. That matters, because common friends are all that
# {ref}`SBLO <sblo>` sees of the social network.
#
# ## How the rates are spread

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 1(e, f). Conversion rates vary widely. On Epinions the commonest rate is zero, and high rates are rare, though less so than among matched strangers. The first bar is exactly zero; the others are 0.02 wide.", "name": "fig-conversion-rates"}, "image": {"alt": "Histograms of the conversion rate on a log scale, with friends as bars and matched strangers as a dashed line. Strangers have more zeros and fewer high rates."}}
for ax, dataset in panels(sharey=True):
    shares = friends.rate_histogram(dataset).pivot(
        index="rate", columns="pairs", values="share"
    )
    bins = np.arange(friends.BINS + 1) / friends.BINS
    shares = shares.reindex(bins, fill_value=0).fillna(0)
    edges = np.r_[-bins[1], bins]
    ax.stairs(
        shares["friends"],
        edges,
        fill=True,
        color=colour(dataset),
        alpha=0.7,
        label="friends",
    )
    control = "matched strangers"
    ax.stairs(shares[control], edges, label=control, **CONTROLS[control])
    ax.set(yscale="log", xlabel="conversion rate h", ylabel="share of pairs, f(h)")
    ax.label_outer()
    ax.legend()
    assert dataset != "epinions" or shares["friends"].idxmax() == 0
plt.show()

# %% tags=["hide-input"]
SHARES = {
    "rate_zero": "h = 0",
    "any_shared": "some item in common",
    "rate_above": "h > 0.2",
    "rate_at_least": "h ≥ 0.2",
}
quoted = friends.quoted_shares(DATASETS)
draws = {
    dataset: friends.conversion(dataset).query("pairs != 'friends'")[list(SHARES)]
    for dataset in DATASETS
}
strangers = pd.concat({key: draw.mean() for key, draw in draws.items()})
shown = quoted.loc[strangers.index].assign(strangers=strangers)
shown = shown.map(lambda share: "–" if pd.isna(share) else f"{share:.2%}")
shown.loc[("epinions", "any_shared"), "published"] = "{:.1%}".format(
    quoted.published["epinions", "any_shared"]
)
if "friendfeed" not in DATASETS:
    theirs = published("networks").query(
        "dataset == 'friendfeed' and quantity in @SHARES"
    )
    for key, value in zip(theirs.quantity, theirs.value, strict=True):
        shown.loc[("friendfeed", key), :] = [f"{value:.2%}", "not recomputed", "–"]

ours, theirs = quoted.reproduced["epinions"], quoted.published["epinions"]
assert 0 < theirs.rate_zero - ours.rate_zero < 0.00015
assert round(ours.any_shared, 3) == theirs.any_shared
assert round(ours.rate_at_least, 4) == theirs.rate_above > round(ours.rate_above, 4)
assert strangers["epinions", "rate_zero"] > ours.rate_zero > 0.45
quote(
    **ours[list(SHARES)],
    published_zero=theirs.rate_zero,
    published_high=theirs.rate_above,
    strangers_any=strangers["epinions", "any_shared"],
    high_factor=ours.rate_at_least / strangers["epinions", "rate_at_least"],
    lastfm_zero=quoted.reproduced["lastfm", "rate_zero"],
    spread=100 * max(draw.std().max() for draw in draws.values()),
)
table(
    shown.set_axis(["published", "friends", "matched strangers"], axis=1)
    .rename(index=lambda key: SHARES.get(key, name(key)))
    .rename_axis([None, None]),
    caption="Shares of all pairs, with each link counted in both directions.",
)

# %% [markdown]
# The strangers' column is a mean over five draws, whose standard deviation is at most {glue:text}`spread:.1f`
# percentage points. On Epinions:
#
# - Lee's {glue:text}`published_zero:.2%` of friendships with $h = 0$ is {glue:text}`rate_zero:.2%` here. We have not
#   found the cause of the last digit.
# - Lee's {glue:text}`published_high:.2%` with a rate "larger than 0.2" is the share with $h \ge 0.2$. With the strict
#   inequality it is {glue:text}`rate_above:.2%`. Pairs with $h \ge 0.2$ are {glue:text}`high_factor:.1f` times as frequent among
#   friends as among matched strangers.
# - Deng's {glue:text}`any_shared:.1%` of friends with an item in common agrees. It is the first share seen from
#   the other side: Deng et al. offer it as evidence that friendships are informative, and Lee et al. as evidence that
#   many are not. Matched strangers reach {glue:text}`strangers_any:.1%`.
#
# ## Verdict
#
# **Reproduced, with a smaller effect than the figure suggests.** Friends do share more than strangers, but about a
# third of the gap, and on Epinions nearly all of the trend with common friends, is there without friendship. What
# remains is real and uneven, which is the case for a model that weighs each tie. A rate of zero does not prove a
# friendship useless, though: it also reflects how sparse the data is, and on Last.fm only
# {glue:text}`lastfm_zero:.0%` of friendships have it.
#
# ## Try it
#
# Why not use `sr.rewire` for the strangers too? Build a network in which friendship ignores taste, but links users
# with equally many items. Which control is fooled?
#
# ````{dropdown} Solution
# Rewiring keeps each user's degrees but not which degrees meet. It parts the pairs of heavy users, who share the
# most by chance, and so reports an effect of friendship where there is none.
#
# ```python
# data = sr.synthetic(2000, coupling=0)
# by_activity = data.users[np.argsort(data.user_degree, kind="stable")]
# chain = pd.DataFrame({"user": by_activity[1:], "friend": by_activity[:-1]})
# data = sr.Dataset.from_frames(data.pairs(), chain)
#
# real, rewired = conversion_rates(data), conversion_rates(sr.rewire(data, share=1))
# assert real.shared.mean() > 1.4 * rewired.shared.mean()
# assert abs(real.shared.mean() / real.stranger_shared.mean() - 1) < 0.1
# ```
# ````
