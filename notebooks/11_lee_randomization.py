# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (lee-randomization)=
# # Randomization
#
# How much of SBLO's accuracy does it owe to the social network? Little: on both real networks it gains a few percent
# at most over the same model without friends. The gain fades as links are moved at random, and it can be large where
# friendship is built to follow taste.
#
# This chapter covers section 5 and Fig. 7 of {cite:t}`lee2023`, rebuilt from the prose, since our copy has no images.
# BLO is SBLO at $\lambda_1 = 0$. We tune each for itself {ref}`as before <lee-users>`, run both on the same ten
# splits, and measure
#
# $$
# \text{gain} = \frac{\text{AUPR of SBLO}}{\text{AUPR of BLO}} - 1.
# $$ (eq-social-gain)

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.papers.lee import randomization, users
from socialrec.papers.page import quote, table
from socialrec.papers.runs import interval, with_parameters
from socialrec.papers.style import colour, name, use_style

use_style()
MEASURED = ["epinions", "lastfm"]  # the findings in the prose are about these

# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph
SHARES = [0.25, 0.5, 0.75, 1.0]  # a graph with huge hubs may not get as far as 1

# %% [markdown]
# (lee-fig-7)=
# ## With and without friends

# %%
real = {dataset: randomization.by_group(dataset) for dataset in DATASETS}


def gain(sblo, both, by, metric="paper_aupr"):
    """The mean gain in percent and its 95% interval, for each value of `by`."""
    runs = randomization.gains(sblo, both).groupby(by, sort=False)[metric]
    return 100 * runs.apply(interval).unstack(sort=False)


by_group = {d: gain(r[r.model == "SBLO"], r, "group") for d, r in real.items()}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 7(a–b). SBLO is only a little above BLO in every group. Each label gives the gain and the half-width of its 95% interval over paired runs.", "name": "fig-lee-blo"}, "image": {"alt": "For each dataset, pairs of bars for BLO and SBLO for all, inactive and active users. The two bars of each pair are almost equally high."}}
size = 3.9 * len(DATASETS), 2.9
_, axes = plt.subplots(1, len(DATASETS), figsize=size, squeeze=False)
for dataset, ax in zip(DATASETS, axes[0], strict=True):
    gains = by_group[dataset]
    means = (
        real[dataset].pivot_table("paper_aupr", "group", "model").loc[gains.index]
    )
    means.plot.bar(
        ax=ax, color=[*map(colour, means)], rot=0, width=0.7, legend=False
    )
    labels = [
        f"{g['mean']:+.1f} ± {g.high - g['mean']:.1f}%" for _, g in gains.iterrows()
    ]
    for place, (label, top) in enumerate(
        zip(labels, means.max(axis=1), strict=True)
    ):
        ax.text(place, top * 1.02, label, ha="center", va="bottom", size=8)
    ax.set(title=name(dataset), xlabel="users", ylabel="paper AUPR")
    ax.margins(y=0.12)
axes[0, 0].legend(loc="upper left")
plt.show()
assert all(by_group[d]["mean"].between(0, 6).all() for d in MEASURED)
assert all(by_group[d].low["all"] > 0 for d in MEASURED)
quote(**{f"gain_{d}": by_group[d]["mean"]["all"] for d in MEASURED})

# %% [markdown]
# For all users the gain is {glue:text}`gain_epinions:.1f`% on Epinions and {glue:text}`gain_lastfm:.1f`% on Last.fm.
# That bears out the paper, which finds that Epinions' friendships contribute little. (It reports a larger gain on
# FriendFeed, which takes the follow graph to check.) It also says where {ref}`SBLO's lead <lee-table-2>` comes from.

# %% tags=["hide-input"]
rows = {}
for dataset in DATASETS:
    runs = pd.concat(
        [users.results(dataset), real[dataset].query("model == 'BLO'")]
    )
    runs = runs.query("group == tuned_for == 'all' and run < @randomization.RUNS")
    means = runs.groupby("model").paper_aupr.mean()
    rivals = means.drop(["SBLO", "BLO"])
    rows[name(dataset)] = [
        name(rivals.idxmax()),
        rivals.max(),
        means.BLO,
        means.SBLO,
    ]
ladder = pd.DataFrame(rows, ["best rival", "its AUPR", "BLO", "SBLO"]).T
steps = ladder.loc["Last.fm"]
assert steps.BLO - steps["its AUPR"] > 10 * (steps.SBLO - steps.BLO)
steps = ladder.loc["Epinions"]
assert steps.BLO < steps["its AUPR"] < steps.SBLO
table(ladder, caption="Paper AUPR for all users, on the same ten runs")

# %% [markdown]
# On Epinions BLO is behind the best rival, so the small social gain is what puts SBLO first. On Last.fm nearly the
# whole lead is already there without any friends: it comes from the regression.
#
# ## Moving the links
#
# A gain might come from who is friends with whom, or merely from how many friends each user has. To tell these apart
# we *cross* links: $a$–$b$ and $c$–$d$ become $a$–$d$ and $c$–$b$, which keeps every degree. `sr.rewire` repeats that
# until a share $\sigma$ of the original links is gone, and makes no self-link or double link.

# %%
data = sr.synthetic(coupling=0.8)
shuffled = sr.rewire(data, share=0.5, seed=0)
assert (shuffled.social_degree == data.social_degree).all()
kept = shuffled.links.multiply(data.links).nnz / data.links.nnz
assert np.isclose(shuffled.moved, 1 - kept)
print(f"{shuffled.moved:.1%} of {data.links.nnz // 2:,} links moved")

# %% [markdown]
# Each run gets its own rewired graph. SBLO is tuned anew at every $\sigma$, with $\lambda_1$ from a tenth to three
# times its best value on the real graph, and with SBLO's or BLO's $\lambda_2$. We do the same on three built-in
# networks that share their interactions and differ in *coupling*, the chance that a link is drawn within a community
# of taste. Their users have short histories and fall into 20 communities, so friends have something to add.

# %%
planted = randomization.planted()
sources = {d: d for d in DATASETS} | planted
real |= {coupling: randomization.by_group(d) for coupling, d in planted.items()}
moved = {k: randomization.rewired(d, real[k], SHARES) for k, d in sources.items()}
curves = {k: gain(runs[runs.chosen], real[k], "share") for k, runs in moved.items()}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 7(c), with 95% bands, and its counterpart on built-in networks. The gain fades as links are moved. It grows with the coupling, and none can be detected without it.", "name": "fig-lee-rewired"}, "image": {"alt": "Two line plots of the gain against the share of links moved. The curves of the real networks and of the coupled built-in networks fall toward zero; the curve for no coupling stays near zero."}}
_, (left, right) = plt.subplots(1, 2, figsize=(8, 3.1))
shades = dict(zip(planted, ["#999999", "#56B4E9", "#332288"], strict=True))
for (key, curve), marker in zip(curves.items(), "osD^vP", strict=False):
    ax, label = (
        (right, f"coupling {key:g}") if key in planted else (left, name(key))
    )
    shade = shades.get(key) or colour(key)
    ax.plot(curve["mean"], marker=marker, markersize=4, color=shade, label=label)
    ax.fill_between(
        curve.index, curve.low, curve.high, color=shade, alpha=0.2, lw=0
    )
for ax, title in ((left, "real networks"), (right, "built-in networks")):
    ax.axhline(0, color="#222222", linewidth=0.6)
    ax.set(title=title, xlabel="share of links moved, σ", ylabel="gain over BLO, %")
    ax.legend()
plt.show()

# %% tags=["hide-input"]
for runs in moved.values():
    assert (runs.moved - runs.share).between(0, 0.01).all()
for key in [*MEASURED, 0.4, 0.8]:
    assert curves[key].high.iloc[-1] < curves[key].low[0] > 0
    assert curves[key]["mean"].iloc[-1] < curves[key]["mean"][0] / 4
assert curves[0.0].low[0] <= 0 < curves[0.4]["mean"][0] < curves[0.8]["mean"][0]
quote(strong=curves[0.8]["mean"][0])


def social(runs):
    return with_parameters(runs[runs.chosen]).groupby("share").social.first()


summary = pd.concat(
    {
        name(dataset): pd.DataFrame(
            {
                "chosen λ₁": social(runs).map("{:g}".format),
                "gain in AUPR, %": curves[dataset]["mean"],
                "gain in AP, %": gain(
                    runs[runs.chosen], real[dataset], "share", "ap"
                )["mean"],
            }
        ).T
        for dataset, runs in moved.items()
        if dataset in DATASETS
    }
)
for dataset in MEASURED:
    assert social(moved[dataset]).iloc[-1] < social(moved[dataset])[0]
table(summary.rename(columns="σ = {:g}".format).rename_axis(columns=None), "+.2f")

# %% [markdown]
# The gain is tied to the particular links, and the degrees alone keep next to nothing of it. As the graph loses its
# worth, the search turns $\lambda_1$ down; where it picks the lowest value on offer, it is heading for BLO, whose gain
# is zero by definition. At $\sigma = 1$ no original link may come back, so a close-knit group ends up a little less
# linked than by chance.
#
# The built-in networks supply the control that real data cannot. With no coupling the gain cannot be told from zero,
# and at a coupling of 0.8 it is {glue:text}`strong:.0f`%. So SBLO can use an informative graph. The two real ones
# add little to what a user's own history already tells, although they are worth much {ref}`when there is no history
# <lee-cold-start>`.

# %% tags=["hide-input"]
longer = randomization.by_group(sr.synthetic(coupling=0.8))
idle = gain(longer[longer.model == "SBLO"], longer, "group").loc["all"]
assert idle.low < 0 < idle.high
quote(idle_low=idle.low, idle_high=idle.high)

# %% [markdown]
# Coupling alone is not enough, which is why we shortened the histories. On the default built-in network, whose
# histories are longer and communities fewer, the same coupling of 0.8 gives no detectable gain
# ({glue:text}`idle_low:+.1f`% to {glue:text}`idle_high:+.1f`%).
#
# ## Verdict
#
# - **Friendships add little on Epinions**, as the paper says, and less still on Last.fm.
# - **The gain declines with $\sigma$**, as the paper says, and next to none is left on a random graph.
# - **The gain follows the coupling** of friendship and taste where that coupling is known.
#
# ## Try it
#
# Retuning protects SBLO from a bad graph. What happens on Epinions when all links are moved and the setting for the
# real graph is kept? The search's two runs hold the answer.
#
# ````{dropdown} Solution
# The gain turns into a loss: a random graph is noise in the regression.
#
# ```python
# runs = moved["epinions"]
# kept = runs[(runs.setting == runs.setting.iloc[0]) & (runs.share == 1)]
# assert (randomization.gains(kept, real["epinions"]).ap < 0).all()
# ```
# ````
