# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (lee-sensitivity)=
# # Parameter sensitivity
#
# How carefully must SBLO's two weights be set? Near the optimum the behavior weight $\lambda_2$ matters and the
# social weight $\lambda_1$ hardly does, and one setting serves every user who has a history. But it does not serve
# cold-start users, and diversity is far from stable.
#
# This chapter covers Figs. 4, 5 and 6 of {cite:t}`lee2023`. Our copy of the paper has no images, so the figures are
# rebuilt from its prose and the ranges are ours. The prose makes three claims: accuracy is more sensitive to
# $\lambda_2$ than to $\lambda_1$; diversity is relatively stable; and the best setting changes little with the group
# of users or the length of the list.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import socialrec as sr
from socialrec.papers.lee import cold, grids, users
from socialrec.papers.lee.experiments import DIVERSITY
from socialrec.papers.page import quote, table
from socialrec.papers.runs import with_parameters
from socialrec.papers.style import name, use_style

use_style()
MEASURED = ["epinions", "lastfm"]  # the findings in the prose are about these


def tick(weight):
    return f"{weight:.0e}".replace("e-0", "e−") if weight else "0"


def draw_maps(panels):
    """A column of maps for each dataset; `panels(dataset)` gives them by title."""
    columns = [panels(dataset) for dataset in DATASETS]
    shape = len(columns[0]), len(columns)
    size = 3.9 * shape[1], 2.35 * shape[0]
    _, axes = plt.subplots(*shape, figsize=size, squeeze=False)
    for dataset, column, places in zip(DATASETS, columns, axes.T, strict=True):
        for (title, values), ax in zip(column.items(), places, strict=True):
            accuracy = title not in map(name, DIVERSITY)
            text = values.rename(index=tick, columns=tick)
            sns.heatmap(text, ax=ax, cmap="viridis" if accuracy else "cividis")
            if accuracy:
                row, place = np.unravel_index(
                    values.to_numpy().argmax(), values.shape
                )
                ax.plot(place + 0.5, row + 0.5, "*", color="#222222", markersize=9)
            ax.invert_yaxis()
            ax.tick_params(labelsize=7, length=0, labelrotation=0)
            ax.set(xlabel="behavior weight λ₂", ylabel="social weight λ₁")
            ax.set_title(f"{name(dataset)}: {title}")
    plt.show()


# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph

# %% [markdown]
# (lee-fig-4)=
# ## Accuracy and diversity
#
# The maps are the first round of the {ref}`search behind Tables 2–4 <lee-users>`: both weights from $10^{-4}$ to
# $10^{-1}$, each cell the mean of two runs.

# %%
maps = {dataset: with_parameters(users.sblo_map(dataset)) for dataset in DATASETS}


def surface(dataset, metric, group="all", length=50):
    rows = maps[dataset].query("group == @group and length == @length")
    return rows.pivot_table(metric, index="social", columns="behavior")


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 4, for all users. Accuracy peaks (star) on a ridge that runs along small social weights. Diversity has no peak: lists grow more varied and less popular as the behavior weight rises.", "name": "fig-lee-maps"}, "image": {"alt": "Heat maps of AUPR, intra-similarity, Hamming distance and popularity over the two weights, one column for each dataset. AUPR is highest at a middling behavior weight and a small social weight; the other three change steadily from left to right."}}
draw_maps(
    lambda d: {name(key): surface(d, key) for key in ["paper_aupr", *DIVERSITY]}
)
for dataset in MEASURED:
    social, behavior = surface(dataset, "paper_aupr").stack().idxmax()
    assert 1e-4 < social < 1e-1
    assert 1e-4 < behavior < 1e-1
    assert surface(dataset, "hamming").loc[social].is_monotonic_increasing
    assert surface(dataset, "popularity").loc[social].is_monotonic_decreasing

# %% [markdown]
# To put a number on sensitivity, start at the star, move one weight, and take the largest relative change in each
# metric: first within one step (a factor of about three), then along the whole axis.


# %%
def changes(dataset, accuracy="paper_aupr", steps=1, **where):
    peak = surface(dataset, accuracy, **where)
    found = {
        name(key): grids.around_peak(peak, surface(dataset, key, **where), steps)
        for key in [accuracy, *DIVERSITY]
    }
    return pd.DataFrame(found, index=["λ₁", "λ₂"])


reach = {"one step": 1, "whole axis": 6}
moved = pd.concat(
    {(name(d), r): changes(d, steps=reach[r]) for d in DATASETS for r in reach}
)
table(moved, ".0%")

# %% tags=["hide-input"]
near, far = (moved.loc["Epinions"].loc[extent] for extent in reach)
assert near["paper AUPR"]["λ₂"] > 5 * near["paper AUPR"]["λ₁"]
assert far["paper AUPR"]["λ₁"] > far["paper AUPR"]["λ₂"]
assert near.loc["λ₂"].idxmax() == "popularity"
assert near.loc["λ₂"].idxmin() == "Hamming"
assert near["intra-similarity"]["λ₂"] > near["paper AUPR"]["λ₂"]
quote(
    near_social=near["paper AUPR"]["λ₁"],
    near_behavior=near["paper AUPR"]["λ₂"],
    far_social=far["paper AUPR"]["λ₁"],
    near_popularity=near.popularity["λ₂"],
    near_similarity=near["intra-similarity"]["λ₂"],
)

# %% [markdown]
# On Epinions one step in $\lambda_2$ costs up to {glue:text}`near_behavior:.0%` of AUPR, and one in $\lambda_1$ only
# {glue:text}`near_social:.0%`. That is the paper's first claim, but it is local. A small $\lambda_1$ is harmless
# because SBLO then turns into BLO, {ref}`which is nearly as good <lee-randomization>`. A large one costs up to
# {glue:text}`far_social:.0%`, more than any $\lambda_2$ on the grid.
#
# The second claim fails for two of the three metrics. The same step in $\lambda_2$ moves intra-similarity by
# {glue:text}`near_similarity:.0%` and popularity by {glue:text}`near_popularity:.0%`, both more than it moves
# accuracy. Only Hamming distance, which is already near its ceiling of one, is steadier.
#
# (lee-fig-5)=
# ## By group of users
#
# Cold-start users have a grid of their own, which reaches down to $\lambda_2 = 0$.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 5, in paper AUPR, with cold-start users added. Inactive and active users peak within a step of all users. Cold-start users want a far smaller behavior weight.", "name": "fig-lee-maps-groups"}, "image": {"alt": "Heat maps of AUPR over the two weights for inactive, active and cold-start users. The stars of the first two rows are near the middle; those of the last row are at far smaller behavior weights."}}
searched = {d: with_parameters(cold.search(d, sr.SBLO)) for d in DATASETS}


def group_surface(dataset, group):
    if group != "cold-start":
        return surface(dataset, "paper_aupr", group)
    axes = grids.COLD[sr.SBLO]
    means = searched[dataset].pivot_table("paper_aupr", "social", "behavior")
    return means.loc[list(axes["social"]), list(axes["behavior"])]


GROUPS = ["inactive", "active", "cold-start"]
draw_maps(lambda d: {f"{group} users": group_surface(d, group) for group in GROUPS})

# %% [markdown]
# (lee-fig-6)=
# ## By length of the list
#
# AUPR does not depend on the length $L$, so the paper turns to F.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 6, in F. The level changes with the length of the list, and the peak stays within a step.", "name": "fig-lee-maps-lengths"}, "image": {"alt": "Heat maps of F over the two weights for lists of 10, 20, 50 and 100 items. The four maps of a dataset look alike."}}
draw_maps(
    lambda d: {f"F at L = {L}": surface(d, "f", length=L) for L in grids.LENGTHS}
)

# %% [markdown]
# ## Does one setting serve all?
#
# An optimum may wander along a flat ridge at no cost, so the useful question is what each case loses by taking the
# setting that is best for all users. The last three columns repeat the one-step test on each case's own lists: the
# change in accuracy for either weight, and in popularity for $\lambda_2$.

# %% tags=["hide-input"]
cases = {f"{g} users": ("paper_aupr", {"group": g}) for g in GROUPS[:2]}
cases |= {f"L = {L}": ("f", {"length": L}) for L in grids.LENGTHS}
rows = {}
for dataset in DATASETS:
    common = surface(dataset, "paper_aupr").stack().idxmax()
    for case, (metric, where) in [*cases.items(), ("cold-start users", (None, {}))]:
        if metric:
            values = surface(dataset, metric, **where).stack()
            step = changes(dataset, metric, **where)
            steps = [*step[name(metric)], step.popularity["λ₂"]]
        else:
            values, steps = group_surface(dataset, "cold-start").stack(), [None] * 3
        loss = 1 - values.get(common, np.nan) / values.max()
        rows[name(dataset), case] = [*values.idxmax(), loss, *steps]
heads = ["best λ₁", "best λ₂", "loss", "λ₁ step", "λ₂ step", "λ₂ step, Pop"]
optima = pd.DataFrame(rows, index=heads, dtype=float).T

checked = optima.loc[[name(dataset) for dataset in MEASURED]]
new = checked.xs("cold-start users", level=1)
others = checked.drop("cold-start users", level=1)
assert others.loss.max() < 0.03
assert new.loss.min() > 0.15
reversed_cases = others.index[others["λ₂ step"] < others["λ₁ step"]]
assert reversed_cases.tolist() == [("Epinions", "inactive users")]
assert (others["λ₂ step, Pop"] > others["λ₂ step"]).all()
for dataset in MEASURED:
    common = surface(dataset, "paper_aupr").stack().idxmax()
    ratios = others.loc[name(dataset), heads[:2]] / np.array(common)
    assert (abs(np.log(ratios)) < np.log(3.4)).all(axis=None)
    assert new["best λ₂"][name(dataset)] < common[1] / 9
quote(most=others.loss.max(), cold_low=new.loss.min(), cold_high=new.loss.max())
table(optima, dict.fromkeys(heads[:2], "g") | dict.fromkeys(heads[2:], ".1%"))

# %% [markdown]
# ## Verdict
#
# - **More sensitive to $\lambda_2$ than to $\lambda_1$:** holds near the optimum, at every list length and on both
#   networks, with one exception: the best cell of Epinions' inactive users is at the end of the ridge, where the next
#   step in $\lambda_1$ falls off it. On Epinions a large $\lambda_1$ is the worse mistake.
# - **Stable diversity:** does not hold for $\lambda_2$. In every case one step moves popularity more than accuracy,
#   which makes $\lambda_2$ a dial between popular and novel lists.
# - **One setting for all:** holds for users with a history, who lose at most {glue:text}`most:.1%`. Cold-start users
#   lose {glue:text}`cold_low:.0%` to {glue:text}`cold_high:.0%`, and {ref}`need a setting of their own
#   <lee-cold-start>`.
#
# ## Try it
#
# The maps use the papers' AUPR, which {ref}`gives nothing for a hit at rank 1 <protocol>`. Would average precision
# choose another cell on Epinions?
#
# ````{dropdown} Solution
# No.
#
# ```python
# by_ap = surface("epinions", "ap").stack().idxmax()
# assert by_ap == surface("epinions", "paper_aupr").stack().idxmax()
# ```
# ````
