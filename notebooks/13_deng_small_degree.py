# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (deng-small-degree)=
# # Small-degree users
#
# Who gains from the social step? Users with few items: on Epinions their ranking score improves by
# {glue:text}`gain:.2f`% at $p$ = {glue:text}`p:.2f`, where {cite:t}`deng2017` report {glue:text}`published_gain:.2f`% at
# {glue:text}`published_p:.2f`. Users with many items are better off without it.
#
# This chapter covers the paper's Figs. 6 to 8 and Table III, rebuilt from its prose. The runs and the metrics are
# those of the {ref}`previous chapter <deng-accuracy>`.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.ticker import ScalarFormatter

from socialrec.papers.deng import tables
from socialrec.papers.deng.claims import all_claims, verdicts
from socialrec.papers.deng.protocol import METRICS, SMALL_DEGREES, gain
from socialrec.papers.deng.study import studies
from socialrec.papers.deng.tables import each_degree, of_group
from socialrec.papers.page import quote, table
from socialrec.papers.style import colour, name, use_style

use_style()

# %%
DATASETS = ["epinions", "lastfm"]
study = studies(DATASETS)

# %% tags=["hide-input"]
tested = all_claims(study, "small degree")
BAND = ("se", 2)


def degrees(dataset):
    rows = each_degree(study[dataset].degrees)
    rows = rows.assign(degree=rows.groupby("group").degree.transform("mean"))
    return rows[rows.groupby("group").users.transform("sum") >= 50]


def panels(**options):
    _, axes = plt.subplots(1, len(DATASETS), squeeze=False, **options)
    for ax, dataset in zip(axes[0], DATASETS, strict=True):
        thinned = ", thinned" if study[dataset].thin else ""
        ax.set_title(name(dataset) + thinned)
        yield ax, dataset


def log_degrees(ax):
    ax.set(xscale="log", xlabel="user's degree in training")
    ticks = (1, 2, 5, 10, 20, 50, 100, 200)
    ax.set_xticks([t for t in ticks if ax.get_xlim()[0] <= t <= ax.get_xlim()[1]])
    ax.xaxis.set_major_formatter(ScalarFormatter())
    ax.minorticks_off()


# %% [markdown]
# A user's degree here is their number of items in the training set. On Last.fm {ref}`nearly everyone has 50 artists
# <statistics>`, so we make small degrees: in each run a random third of the users keep only 1 to 35 of their training
# items, and those users are evaluated. That is also a cleaner test, because their degree is then unrelated to anything
# else about them.
#
# (deng-fig-6)=
# ## Ranking score against degree

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Small degrees are served worst, and SMD narrows the gap (Deng's Fig. 6). SMD has the best p for each degree. Bands are two standard errors over 20 runs; degrees with fewer than 50 cases in all are left out.", "name": "fig-deng-degree"}, "image": {"alt": "Ranking score of MD and SMD against user degree up to 35, for each dataset. Both fall with degree; SMD lies below MD at small degrees and joins it at larger ones."}}
for ax, dataset in panels():
    rows = degrees(dataset).query("degree <= @SMALL_DEGREES")
    for model in ("MD", "SMD"):
        look = {"color": colour(model), "label": model, "errorbar": BAND}
        sns.lineplot(rows, x="degree", y=model.lower(), ax=ax, **look)
    ax.set(
        xlabel="user's degree in training", ylabel="ranking score (lower is better)"
    )
plt.show()

by_degree = {
    d: degrees(d).groupby("degree")[["best_p", "md", "smd", "shared"]].mean()
    for d in DATASETS
}
epinions, lastfm = by_degree["epinions"], by_degree["lastfm"]
for means in (epinions, lastfm):
    assert means.md.loc[:10].min() > means.md.loc[25:].max()
assert (epinions.shared < epinions.md).loc[:SMALL_DEGREES].all()
assert tested.verdict["epinions", "every_degree"] == "unclear"
helped = lastfm.index[lastfm.best_p < 1]
assert helped.tolist() == list(range(1, len(helped) + 1))
quote(shared_p=study["epinions"].best_p, last_helped=helped.max())

# %% [markdown]
# The paper finds SMD ahead at every degree up to 35. With a $p$ for each degree it could hardly be behind, since
# $p = 1$ is MD. The stricter test uses the single $p$ = {glue:text}`shared_p:.2f` that is best for all users. On
# Epinions the mean is then still lower at every one of those degrees, though the smallest lead is within the noise. On
# Last.fm no $p$ helps beyond degree {glue:text}`last_helped:.0f`.
#
# (deng-fig-7)=
# ## The best p against degree

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The more items a user has, the less resource should go to friends (Deng's Fig. 7). Points are the best p over all 20 runs, on a grid of step 0.02. The dashed line is the mean degree.", "name": "fig-deng-best-p"}, "image": {"alt": "Best p against user degree for each dataset. On Epinions it rises steeply from 0.3 and levels off at 1 beyond degree 60. On Last.fm it reaches 1 by degree 9."}}
for ax, dataset in panels(sharey=True):
    means = by_degree[dataset]
    ax.plot(means.index, means.best_p, "o", color=colour("SMD"), markersize=3.5)
    middle = of_group(study[dataset].degrees, "all").degree.mean()
    ax.axvline(middle, color="#888888", linestyle="--", linewidth=0.8)
    ax.set(xlabel="user's degree in training", ylabel="best p", ylim=(0, 1.05))
    ax.label_outer()
plt.show()

for dataset in ("epinions", "lastfm"):
    assert set(tested.verdict[dataset][["p_rises", "p_slows"]]) == {"holds"}
assert (epinions.best_p.loc[61:] == 1).all()
quote(rho=tested["mean"]["epinions", "p_rises"])

# %% [markdown]
# As the paper says, the best $p$ rises with degree (on Epinions the rank correlation within a run is
# {glue:text}`rho:.2f`), quickly at first and slowly beyond the mean degree. The slowing is partly forced, for $p$
# cannot pass 1. Above 60 items it is 1: the user's own history says more than friends can add.
#
# (deng-fig-8)=
# ## The gain against degree

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The gain over MD fades with degree (Deng's Fig. 8). On Epinions one p for everyone turns it into a loss for the most active users; on Last.fm that one p is 1. Bands are two standard errors over 20 runs.", "name": "fig-deng-gain"}, "image": {"alt": "Gain in ranking score against user degree on a log scale. It falls from about 15 percent on Epinions and 33 percent on Last.fm to zero. With one shared p, the Epinions curve ends at minus 6 percent."}}
for ax, dataset in panels(sharey=True):
    rows = degrees(dataset)
    lines = {
        "smd": {"label": "best p for each degree", "color": colour("SMD")},
        "shared": {"label": "one p for all", "color": "#555555", "linestyle": "--"},
    }
    for column, look in lines.items():
        gains = gain(rows[column], rows.md)
        sns.lineplot(x=rows.degree, y=gains, errorbar=BAND, ax=ax, **look)
    log_degrees(ax)
    ax.set_ylabel("gain over MD, %")
plt.show()

for dataset in ("epinions", "lastfm"):
    assert tested.verdict[dataset, "gain_falls"] == "holds"
assert study["lastfm"].degrees.query("group == 'all'").best_p.eq(1).all()
busiest, large = (of_group(study["epinions"].degrees, g) for g in ("151+", "large"))
assert (large.shared > large.md).all()
quote(
    busiest=-gain(busiest.shared, busiest.md).mean(),
    large=-gain(large.shared, large.md).mean(),
)

# %% [markdown]
# The paper stops at the gains. With one $p$ for everyone, Epinions users above the mean degree *lose*
# {glue:text}`large:.1f`%, and those with more than 150 items {glue:text}`busiest:.1f`%. They have the most probe
# items, which is why the overall gain {ref}`nearly vanishes <deng-accuracy>` when it is averaged over links.
#
# (deng-table-3)=
# ## The small-degree group
#
# The paper's group has fewer than 13 items on Epinions and fewer than 5 on FriendFeed. We use 13 on Last.fm too, and
# choose λ and $p$ for the group.

# %% tags=["hide-input"]
small = study["epinions"].small_table.groupby("model")[list(METRICS)].mean()
better = [key for key in METRICS if gain(*small.loc[["SMD", "MD"], key], key) > 0]
assert better == ["ranking_score"]
for dataset in ("epinions", "lastfm"):
    scores = study[dataset].small_table.groupby("model").ranking_score.mean()
    assert scores.idxmin() == "SMD"
tables.metric_tables(
    {dataset: s.small_table for dataset, s in study.items()},
    "Deng's Table III, recomputed: means of 20 runs.",
)

# %% tags=["hide-input"]
numbers = {d: tables.numbers(s).iloc[4:] for d, s in study.items()}
ours = numbers["epinions"]
assert ours["mean"]["small_p"] == ours.published["small_p"]
assert (
    ours.low["small_gain"] < ours.published["small_gain"] < ours.high["small_gain"]
)
assert ours.high["small_precision_gain"] < 0
assert tested.verdict["lastfm", "small_precision"] == "unclear"
quote(gain=ours["mean"]["small_gain"], published_gain=ours.published["small_gain"])
quote(p=ours["mean"]["small_p"], published_p=ours.published["small_p"])
quote(
    sd=ours.sd["small_gain"], precision_loss=-ours["mean"]["small_precision_gain"]
)
table(
    pd.concat({name(d): tables.beside(frame) for d, frame in numbers.items()}),
    caption="The group's numbers beside those in the paper's prose.",
)

# %% [markdown]
# The best $p$ on Epinions matches, and the published gain lies inside our interval; the gain of a single run has a
# standard deviation of {glue:text}`sd:.1f` points. For this group SMD has a lower ranking score than HHP, too. But
# every other metric is worse than MD's, precision by {glue:text}`precision_loss:.1f`%. The paper quotes a gain in
# precision for FriendFeed alone.
#
# ### Which degree?
#
# The prose does not say whether "fewer than 13 items" counts the probe items. It does say that the group holds more
# than 20% of the users, and that decides it.

# %% tags=["hide-input"]
readings = (
    tables.readings(study["epinions"]).xs("users", level="mean over").drop("all")
)
readings.insert(0, "share", 100 * study["epinions"].small_shares.mean())
assert readings.share["small_full"] < 20 < readings.share["small"]
assert readings.low["small_full"] > ours.published["small_gain"]
quote(friendfeed_share=study["friendfeed"].small_shares.small.mean())
table(
    readings.set_axis(["training degree", "full degree"]).set_axis(
        ["share of users, %", "best p", "gain, %", "95% from", "to"], axis=1
    ),
    ".2f",
    "Epinions users with fewer than 13 items, by two readings.",
)

# %% [markdown]
# By full degree the group is too small and its gain too large. By training degree all three published figures fit,
# and FriendFeed's group holds {glue:text}`friendfeed_share:.0%` of its users.
#
# ## Verdict
#
# The paper's Epinions numbers reproduce, and the trends with degree appear
# again on Last.fm, where degree was set at random. The gain is in the ranking score: on neither network do small-degree
# users get a clearly better top 20.

# %% tags=["hide-input"]
table(
    verdicts(tested).rename(columns=name),
    caption="The paper's claims, judged by 95% intervals. It makes the last one for "
    "FriendFeed only. A dash: not applicable, or not recomputed.",
)

# %% [markdown]
# The measure and the interval behind each verdict are folded here.

# %% tags=["hide-cell"]
table(tested.droplevel("key").rename(index=name), ".3g")

# %% [markdown]
# ## Try it
#
# Suppose that each Epinions user got the best $p$ for their degree. How large would the overall gain be? The frame
# `each_degree(study["epinions"].degrees)` has what you need: `users`, `md` and `smd` for each degree and run.
#
# ````{dropdown} Solution
# Weigh each degree by its users. The gain is more than half as large again as with one $p$. It is a little flattering,
# since some forty values of $p$ were chosen on the probe sets.
#
# ```python
# rows = each_degree(study["epinions"].degrees)
# own, shared = (gain(rows[key] @ rows.users, rows.md @ rows.users) for key in ("smd", "shared"))
# assert own > 1.5 * shared
# ```
# ````
