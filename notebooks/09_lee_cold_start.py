# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (lee-cold-start)=
# # Cold start
#
# What can be offered to a user who has friends and no history? Any model that asks the friends does far better than
# a list of best sellers. SBLO's published accuracy reproduces, but its lead does not: a tuned random walk is as good
# on Epinions and better on Last.fm.
#
# This chapter covers Table 5 of {cite:t}`lee2023`. The whole history of the cold-start users becomes the probe set,
# and their friendships stay. As in the authors' script, they are the users with at most 13 items on Epinions and 3 on
# FriendFeed, so there is one split and no run-to-run error. On Last.fm we draw 15% of the users, 20 times.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display

import socialrec as sr
from socialrec.papers.lee import cold, diagnosis, grids, tables, users
from socialrec.papers.page import quote, table
from socialrec.papers.published import published
from socialrec.papers.runs import best, with_parameters
from socialrec.papers.style import colour, name, use_style

use_style()
MEASURED = ["epinions", "lastfm"]  # the findings in the prose are about these

# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph
LINKS = users.with_links(DATASETS)
SHOWN = sorted(LINKS)

# %% [markdown]
# ## The search
#
# MD, HHP, PD and CosRA+T start from the user's own items and have nothing to start from. Four models remain.
#
# - GRM lists the most popular items, and has no parameter.
# - In SocMD only the social term is left, so every $p < 1$ gives the same ranking.
# - The RWR-based model needs $\theta_2 = 0$, because the user's cosine with everyone is zero.
# - SBLO finds the user's weights from their row of $A$ alone.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The search for cold-start users. The RWR-based model levels off once it listens to direct friends only, at a small θ₃. SBLO does best with little or no weight on behavior.", "name": "fig-lee-cold-search"}, "image": {"alt": "Two line plots of AUPR for each dataset: against theta 1 for three values of theta 3, and against the social weight for four behavior weights. The curves for the largest theta 3 and the largest behavior weight lie lowest."}}
size = 7.6, 2.5 * len(DATASETS)
_, axes = plt.subplots(len(DATASETS), 2, figsize=size, sharey="row", squeeze=False)
for dataset, (left, right) in zip(DATASETS, axes, strict=True):
    walk, sblo = (
        with_parameters(cold.search(dataset, m)) for m in (sr.RWR, sr.SBLO)
    )
    walks = walk.pivot_table("paper_aupr", "theta1", "theta3")
    ridges = sblo.pivot_table("paper_aupr", "social", "behavior")
    ridges = ridges.loc[list(grids.COLD[sr.SBLO]["social"]), [0, 3e-4, 1e-3, 3e-3]]
    for ax, curves, key in ((left, walks, "θ₃"), (right, ridges, "λ₂")):
        for value, line in zip(curves, ["o-", "s--", "^:", "v-."], strict=False):
            ax.plot(curves[value], line, markersize=3, label=f"{key} = {value:g}")
    left.set(xlabel="RWR-based: θ₁", ylabel=f"{name(dataset)}\npaper AUPR")
    right.set(xlabel="SBLO: social weight λ₁", xscale="log")
    if dataset in MEASURED:
        assert walks.max()[0.3] > 0.98 * walks.max().max() > walks.max()[0.9]
        assert walks.index[0] < best(walk, "paper_aupr").theta1 < walks.index[-1]
        choice = best(sblo, "paper_aupr")
        assert ridges.index[0] < choice.social < ridges.index[-1]
        assert choice.behavior <= 3e-4
        socmd = cold.search(dataset, sr.SocMD).groupby("setting").paper_aupr.mean()
        assert np.isclose(socmd["SocMD(p=0.0)"], socmd["SocMD(p=0.5)"])
for ax in axes[0]:
    ax.legend(fontsize=7.5)
plt.show()

# %% [markdown]
# The walk's best $\theta_3$ is the lowest on the grid, but the curve for 0.3 reaches nearly the same height. Both are
# close to the limit in which the walker never gets past a direct friend.

# %%
results = {dataset: cold.results(dataset, LINKS[dataset]) for dataset in SHOWN}

# %% tags=["hide-input"]
settings = {name(d): results[d].groupby("model").setting.first() for d in DATASETS}
chosen = pd.concat({d: s[["RWR", "SBLO"]] for d, s in settings.items()})
table(chosen.rename(index=name).rename_axis([None, None]).to_frame())

# %% [markdown]
# (lee-table-5)=
# ## Table 5
#
# The columns are {ref}`those of Table 2 <lee-table-2>`. A star marks an AUPR, precision or recall that is more than
# 3% from the published one.

# %%
compared = {
    dataset: tables.cold_table(results[dataset], dataset) for dataset in SHOWN
}
for dataset, cells in compared.items():
    display(table(tables.layout(cells), caption=f"Lee's Table 5, {name(dataset)}"))

# %% tags=["hide-input"]
cells = compared["epinions"]
assert cells[cells.outside].index.unique("model").tolist() == ["RWR-based"]
assert not compared["friendfeed"].outside["GRM"].any() or LINKS["friendfeed"]
quote(walk_gap=cells.gap["RWR-based", "paper_aupr"])

# %% [markdown]
# ## The row that differs
#
# FriendFeed's GRM and three of Epinions' rows agree, but on Epinions our RWR-based model has an AUPR {glue:text}`walk_gap:.0%` above the published
# one. The published lists are nearly as popular as GRM's, which points to a walk that strays far from
# the user. Eq. 21 also has {ref}`two readings <social-baselines>`, a row or a column. So we run both over a range of
# $\theta_1$ and $\theta_3$, and sort the settings by how near their I, H and Pop come to the published ones.

# %%
row = published("lee-tables").set_index(["table", "dataset", "model"])
row = row.loc[(5, "epinions", "RWR-based"), list(tables.COLUMNS)]
walks = diagnosis.cold_walks("epinions")
distance = diagnosis.distances(walks, row)

# %% tags=["hide-input"]
walks = walks.set_index("setting")[row.index]
assert distance.index[0] == "ColumnRWR(theta1=1.0, theta2=0.0, theta3=0.9)"
digits = np.where(row.index == "popularity", 0.5, 0.00005)
assert (abs(walks.loc[distance.index[0]] - row) <= digits).all()
nearest = pd.concat([row.to_frame("published").T, walks.loc[distance.index[:3]]])
nearest.index = (
    nearest.index.str.replace(
        r"(\w+)\(theta1=(.*), theta2.*=(.*)\)", r"\1, θ₁ = \2, θ₃ = \3", regex=True
    )
    .str.replace("ColumnRWR", "column")
    .str.replace("RWR", "row")
)
columns = walks[walks.index.str.startswith("Column")]
assert columns.paper_aupr.max() > 0.98 * cells["mean"]["SBLO", "paper_aupr"]
quote(best_column=columns.paper_aupr.max())
table(nearest.astype(float).rename(columns=tables.COLUMNS), {"Pop": ".0f"})

# %% [markdown]
# The nearest setting gives all seven published numbers to the last digit, although accuracy played no part in finding
# it. So the authors took the column, with $\theta_1 = 1$ and $\theta_3 = 0.9$, and their row is computed correctly. But
# it is not the optimum that the paper takes it for: the column itself reaches an AUPR of
# {glue:text}`best_column:.4f` at another of the settings tried here.
#
# ## Does SBLO lead?
#
# We add two contestants. `FriendsVote` scores an item by the number of friends who have it, and has no parameter. The
# other is SBLO with the setting that Table 2 chose for all users. The intervals come from the differences between two
# models user by user; on Last.fm they are those of a single draw, which is cautious.


# %%
def behind(dataset, metric):
    """Each model's relative difference from tuned SBLO, and its 95% margin."""
    means = results[dataset].groupby("model", sort=False).mean(numeric_only=True)
    scale, rivals = means[metric].SBLO, means.drop("SBLO")
    margin = 1.96 * rivals[f"{metric}_gap_error"] / scale
    return pd.DataFrame({"gap": rivals[metric] / scale - 1, "margin": margin})


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each rival against tuned SBLO, with 95% intervals. On Epinions neither the tuned walk nor a plain vote of friends can be told from SBLO. On Last.fm the walk is ahead in AUPR and AP.", "name": "fig-lee-cold-lead"}, "image": {"alt": "Three panels for AUPR, AP and recall, with a point and an interval for each rival and dataset. The RWR-based model lies at or to the right of zero; GRM and untuned SBLO lie far to the left."}}
KEYS = ["paper_aupr", "ap", "recall"]
_, axes = plt.subplots(1, 3, figsize=(8.4, 2.8), sharex=True, sharey=True)
for metric, ax in zip(KEYS, axes, strict=True):
    for place, dataset in enumerate(DATASETS):
        gaps = 100 * behind(dataset, metric)
        y = np.arange(len(gaps)) + 0.2 * place - 0.1
        look = {"fmt": "osD"[place], "ms": 3.5, "color": colour(dataset)}
        ax.errorbar(gaps.gap, y, xerr=gaps.margin, label=name(dataset), **look)
    ax.axvline(0, color="#888888", linewidth=0.8)
    ax.set(title=name(metric), xlabel="difference from SBLO, %")
axes[0].set_yticks(range(len(gaps)), map(name, gaps.index))
axes[0].invert_yaxis()
axes[0].legend(fontsize=8, loc="center left")
plt.show()

for metric in KEYS:
    epinions, lastfm = (behind(dataset, metric) for dataset in MEASURED)
    tied = epinions.gap.abs() < epinions.margin
    assert tied[tied].index.tolist() == ["RWR", "FriendsVote"]
    assert metric == "recall" or lastfm.gap.RWR > lastfm.margin.RWR
    assert lastfm.gap.FriendsVote < -lastfm.margin.FriendsVote
    assert (epinions.gap.drop("GRM") > epinions.gap.GRM).all()
epinions, lastfm = (behind(dataset, "paper_aupr").gap for dataset in MEASURED)
assert lastfm.idxmin() == cold.UNTUNED
assert epinions[cold.UNTUNED] < epinions.SocMD < 0
quote(
    walk_epinions=epinions.RWR,
    walk_lastfm=lastfm.RWR,
    untuned_epinions=-epinions[cold.UNTUNED],
    untuned_lastfm=-lastfm[cold.UNTUNED],
    over_grm=1 / (1 + epinions.GRM) - 1,
)

# %% [markdown]
# On Epinions the tuned walk passes SBLO by {glue:text}`walk_epinions:.0%` in AUPR, which is within the noise, and
# counting friends' items ties it. On Last.fm the walk leads by {glue:text}`walk_lastfm:.0%`, while the plain count
# falls behind.
#
# SBLO also depends on being tuned for these users. With Table 2's setting it loses {glue:text}`untuned_epinions:.0%`
# on Epinions and {glue:text}`untuned_lastfm:.0%` on Last.fm, where it drops below GRM. A service would have to fit it
# twice.
#
# ## The threshold of the text
#
# The paper's text puts Epinions' threshold at 11 items, not 13. GRM has no parameter, so it can tell which was used.

# %% tags=["hide-input"]
splits = {"at most 11": cold.results("epinions", written=True)}
splits["at most 13"] = results["epinions"]
precision = pd.DataFrame(
    {key: frame.set_index("model").precision for key, frame in splits.items()}
).rename(index=name)
precision["published"] = cells.published[:, "precision"]
precision = precision.dropna().rename_axis(None)
grm = precision.loc["GRM"]
assert abs(grm["at most 13"] - grm.published) < 0.00005
assert grm["at most 11"] < 0.95 * grm.published
assert (precision.rank()["at most 11"] == precision.rank()["at most 13"]).all()
table(precision.T, caption="Precision on Epinions, at the settings chosen above")

# %% [markdown]
# It was 13. The order of the models is the same at either threshold.
#
# ## Verdict

# %% tags=["hide-input"]
hamming = {d: compared[d]["mean"][:, "hamming"] for d in MEASURED}
assert [hamming[d].idxmax() for d in MEASURED] == ["SBLO", "RWR-based"]

# %% [markdown]
# - **The numbers reproduce** on Epinions for SocMD, GRM and SBLO, and for the RWR-based model at the authors' setting.
# - **Friends are worth a great deal to a new user.** SBLO's AUPR on Epinions is {glue:text}`over_grm:.0%` above GRM's.
# - **SBLO's lead in accuracy does not hold.** On Epinions it rests on a rival that was not at its optimum. Its lists
#   differ most between users on Epinions, and the walk's do on Last.fm.
# - The published lead on FriendFeed is larger, and testing it takes that network's follow graph.
#
# ## Try it
#
# In the limit of a small $\theta_3$, at $\theta_1 = 1$, the walk should rank a new user's items like the friends'
# vote. Check that on a built-in network.
#
# ````{dropdown} Solution
# To first order the walker is at each friend with chance $\theta_3 / k^A_i$, so the scores are the vote times that
# constant. The higher orders only break the vote's ties, by the items of friends of friends.
#
# ```python
# train, probe = sr.split_cold(sr.synthetic(), max_degree=5)
# new = train.users[(train.user_degree == 0) & (train.social_degree > 0)]
# walk = sr.RWR(theta1=1, theta2=0, theta3=1e-5).fit(train).scores(new)
# vote = sr.FriendsVote().fit(train).scores(new)
# friends = train.social_degree[train.rows(new), None]
# assert np.allclose(walk * friends / 1e-5, vote, atol=0.01)
# ```
# ````
