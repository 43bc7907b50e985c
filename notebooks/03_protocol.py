# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (protocol)=
# # Protocol and metrics
#
# How do we tell whether one recommender is better than another? We hide some of the interactions, let each model
# rank the items that it has not seen, and look at where the hidden ones land. This chapter defines the splits and
# the metrics of both papers (sections 4.2 and 4.4 of {cite:t}`lee2023`; the prose of {cite:t}`deng2017`), and shows
# that the "AUPR" of Lee's tables is not the usual area: it gives nothing for a hit at rank 1.

# %% tags=["hide-input"]
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.papers.page import quote, table
from socialrec.papers.style import name, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% [markdown]
# ## Two networks
#
# There are $m$ users and $n$ items. The $m \times n$ matrix $B$ has $b_{i\alpha} = 1$ if user $i$ has item $\alpha$
# (rated it, or listened to it), and the symmetric $m \times m$ matrix $A$ has $a_{ij} = 1$ if users $i$ and $j$ are
# friends. Latin indices are users and Greek ones are items. The *degrees* are $k_i = \sum_\alpha b_{i\alpha}$ for a
# user, $k_\alpha = \sum_i b_{i\alpha}$ for an item, and $k^A_i = \sum_j a_{ij}$ for a user's friends.
#
# A *split* moves some interactions from $B$ to a *probe set*. The model sees the rest, the *training set*, and all
# of $A$. On the toy network we hide two of user i6's four items.

# %%
data = toy()
train, probe = sr.hold_out(
    data, pd.DataFrame({"user": ["i6", "i6"], "item": ["α3", "α6"]})
)
assert train.interactions.multiply(probe.interactions).nnz == 0

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The split takes α3 and α6 from user i6 and leaves the friendships (arcs) alone. Nobody else has α6, so no model can learn of it.", "name": "fig-split"}, "image": {"alt": "The toy network twice, users above items. User i6 has four items on the left and two on the right."}}
_, (left, right) = plt.subplots(1, 2, figsize=(8.4, 2.7))
draw(data, left, target="i6", title="all the data")
draw(train, right, target="i6", title="the training set")
plt.show()

# %% [markdown]
# The papers use two kinds of split.
#
# | split | probe set | call |
# |---|---|---|
# | random | a tenth of all interactions, rounded up; repeated with fresh seeds, each repeat being a *run* | `sr.split(data, share=0.1, seed=run)` |
# | cold start | every interaction of the users who have few, so that they look new | `sr.split_cold(data, max_degree=13)` |
#
# ## From scores to ranks
#
# A model gives a score to each of a user's $C$ *candidates*, the items that the user does not have in training.
# Sorted by score, the user's $P$ probe items stand at ranks $r_1 < r_2 < \dots < r_P$, and the top $L$ candidates are
# the user's *list* (`k` in the code). Here is i6's ranking by {ref}`social mass diffusion
# <social-diffusion>`; how it finds its scores does not matter yet.

# %%
model = sr.SMD(p=0.5).fit(train)
ranking = model.recommend("i6", k=7)
ranking["in probe"] = ranking.item.isin(probe.pairs().item)
table(ranking, ".3f")

# %% [markdown]
# ## Accuracy
#
# Every accuracy metric is a function of those ranks. With $H$ the number of *hits*, the probe items in the list:
#
# $$
# \text{precision} = \frac{H}{L}, \qquad \text{recall} = \frac{H}{P},
# $$ (eq-hits)
#
# $$
# \text{NDCG} = \frac{\sum_{r_h \le L} 1/\log_2(r_h + 1)}{\sum_{r=1}^{\min(P, L)} 1/\log_2(r + 1)}.
# $$ (eq-top)
#
# F is the harmonic mean of precision and recall. Two more metrics read the whole ranking and need no $L$:
#
# $$
# \text{AP} = \frac{1}{P} \sum_{h=1}^{P} \frac{h}{r_h}, \qquad
# \text{ranking score} = \frac{1}{P} \sum_{h=1}^{P} \frac{r_h}{C}.
# $$ (eq-whole)
#
# *Average precision* (AP) is the mean of the precisions at the hits, so it is decided at the top: moving a hit from
# rank 2 to rank 1 matters more than moving one from rank 2,000 to rank 100. Deng's *ranking score*, where lower is
# better and chance is about one half, weighs every step alike, so it is decided in the long tail. Two models can
# therefore win one metric each.
#
# ## The papers' AUPR
#
# Walk down the ranking and plot precision against recall. The $h$-th hit moves recall by $1/P$ and lifts precision
# from $(h-1)/(r_h-1)$ to $h/r_h$. AP is the area under that curve when each step takes the height *after* the hit.
# The script that Lee et al. published joins the points by trapezoids instead, and its first point is rank 1, not
# rank 0. A hit at rank 1 has no point before it and so no trapezoid:
#
# $$
# \text{paper AUPR} = \frac{1}{P} \sum_{h:\, r_h > 1} \frac{1}{2} \left( \frac{h}{r_h} + \frac{h-1}{r_h-1} \right).
# $$ (eq-aupr)


# %%
def by_ranks(ranks, candidates, length):
    r = np.sort(ranks)
    h = np.arange(1, len(r) + 1)
    trapezoids = (h / r + (h - 1) / np.maximum(r - 1, 1)) / 2
    ideal = (1 / np.log2(h[:length] + 1)).sum()
    return pd.Series(
        {
            "ap": np.mean(h / r),
            "paper_aupr": trapezoids[r > 1].sum() / len(r),
            "precision": (r <= length).sum() / length,
            "recall": (r <= length).mean(),
            "ndcg": (1 / np.log2(r[r <= length] + 1)).sum() / ideal,
            "ranking_score": np.mean(r / candidates),
        }
    )


ranks = ranking.loc[ranking["in probe"], "rank"].to_numpy()
assert ranks.tolist() == [1, 5]
worked = by_ranks(ranks, candidates=5, length=3)
assert np.allclose(worked, sr.evaluate(model, probe, k=3).summary[worked.index])
assert np.isclose(worked.ap, (1 / 1 + 2 / 5) / 2)
assert np.isclose(worked.paper_aupr, (0 + (2 / 5 + 1 / 4) / 2) / 2)
quote(ap=worked.ap, aupr=worked.paper_aupr)

# %% [markdown]
# User i6's hits are at ranks 1 and 5. AP is $\frac12(\frac11 + \frac25)$ = {glue:text}`ap:.2f`. The
# papers' area is $\frac12[0 + \frac12(\frac25 + \frac14)]$ = {glue:text}`aupr:.4f`.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "One ranking, two areas. The papers' curve starts after the first hit, so the best part of the ranking adds nothing.", "name": "fig-areas"}, "image": {"alt": "Two precision-recall plots for hits at ranks 1 and 5. On the left two rectangles are shaded; on the right only one low trapezoid is."}}
found = np.cumsum(ranking["in probe"].to_numpy())
recall, precision = found / 2, found / np.arange(1, 6)
_, (left, right) = plt.subplots(1, 2, figsize=(7.2, 2.7), sharey=True)
left.fill_between(
    np.r_[0, recall], np.r_[1, precision], step="pre", alpha=0.3, linewidth=0
)
right.fill_between(recall, precision, alpha=0.3, linewidth=0)
for ax, key in ((left, "ap"), (right, "paper_aupr")):
    ax.plot(recall, precision, "o-", color="#222222", linewidth=0.8, markersize=4)
    for rank, point in enumerate(zip(recall, precision, strict=True), start=1):
        ax.annotate(
            f"rank {rank}",
            point,
            xytext=(-5, 3),
            textcoords="offset points",
            ha="right",
            size=8,
        )
    ax.set(
        xlim=(0, 1.03),
        ylim=(0, 1.12),
        xlabel="recall",
        title=f"{name(key)} = {worked[key]:.4f}",
    )
left.set_ylabel("precision")
plt.show()
assert np.isclose(np.trapezoid(precision, recall), worked.paper_aupr)

# %% [markdown]
# The difference is not only one of scale. For a user with a single probe item, the papers' area is half of AP at
# every rank but the first, where it is zero: a perfect ranking scores worse than any other.

# %%
single = pd.DataFrame(
    {
        rank: by_ranks([rank], 100, 10)[["ap", "paper_aupr"]]
        for rank in (1, 2, 3, 10, 100)
    }
)
assert single.loc["paper_aupr"].idxmin() == 1
table(single.rename(index=name).rename_axis(columns="rank of the hit"), ".3f")

# %% [markdown]
# We report `paper_aupr` wherever we compare with Lee's tables. Everywhere else, and whenever the library chooses
# between models, the metric is AP.
#
# ## Ties
#
# Items tie often, above all at a score of zero, and the outcome
# should not hang on how they happen to be numbered. A *list* must take some order, so it breaks ties by degree and
# then by id, which gives the popular items to a user about whom nothing is known. The *accuracy metrics* give no
# credit for that: they are the exact mean over all orders of the tied items. Scores tie when they agree to about 12
# digits, so that rounding in a sum decides nothing.
#
# A user with no items shows the rule best, since {ref}`mass diffusion <diffusion>` gives all their candidates zero. The library's
# closed form equals the mean over all 5,040 orders.

# %%
blank, hidden = sr.hide_users(data, ["i1"])
library = sr.evaluate(sr.MD().fit(blank), hidden, k=3).summary
orders = pd.Series([order[:2] for order in permutations(range(1, 8))]).value_counts(
    normalize=True
)
enumerated = sum(
    chance * by_ranks(pair, candidates=7, length=3)
    for pair, chance in orders.items()
)
assert np.allclose(library[enumerated.index], enumerated)
table(
    pd.DataFrame({"library": library[enumerated.index], "all orders": enumerated})
    .rename(index=name)
    .T
)

# %% [markdown]
# ## Diversity
#
# A model that shows everyone the same hits can be accurate and of little use. Five metrics describe the lists
# themselves, with $O_i$ the list of user $i$ and all degrees taken from the training set.
#
# | key | definition | Lee | Deng |
# |---|---|---|---|
# | `intra_similarity` | mean over pairs $\alpha \ne \beta$ in $O_i$ of the cosine $\sum_j b_{j\alpha} b_{j\beta} / \sqrt{k_\alpha k_\beta}$ | $I$, eq. 15 | one minus it is intra-user diversity |
# | `hamming` | mean over pairs of users of $1 - \lvert O_i \cap O_j \rvert / L$ | $H$, eq. 16 | inter-user diversity |
# | `popularity` | mean of $k_\alpha$ over $O_i$; lower is more novel | $Pop$, eq. 17 | novelty |
# | `coverage` | share of all items that are in some list | | coverage |
# | `congestion` | Gini coefficient of how often each item is listed; lower is more even | | congestion |
#
# Hamming distance needs no loop over pairs of users. An item that is in $c_\alpha$ of the $N$ lists is shared by
# $c_\alpha (c_\alpha - 1)$ ordered pairs, so
#
# $$
# \text{Hamming} = 1 - \frac{\sum_\alpha c_\alpha (c_\alpha - 1)}{L\, N (N - 1)}.
# $$ (eq-hamming)
#
# When a user has fewer than $L$ candidates, their list's real length stands in for $L$. We check the formula on a
# built-in network that is large enough for a random split, and show everything that `evaluate` returns.

# %%
train, probe = sr.split(sr.synthetic(seed=0), share=0.1, seed=0)
model = sr.MD().fit(train)
result = sr.evaluate(model, probe, k=20)

c = model.recommend(result.per_user.index, k=20).item.value_counts()
N = len(result.per_user)
assert np.isclose(
    1 - (c * (c - 1)).sum() / (20 * N * (N - 1)), result.summary.hamming
)
result

# %% [markdown]
# ## Who counts, and who chooses
#
# Each metric is a mean over users. By default that is every user with a probe item, including those whom the model
# cannot serve, who count at chance: leaving them out would reward a model for giving up. Three habits of the papers
# matter when we compare with their numbers.
#
# - Lee's accuracy covers only users who have both training and probe items. The results chapters pass that
#   population as `users=`.
# - Lee's F is the harmonic mean of the *mean* precision and the *mean* recall, although eq. 14 defines it per user.
#   `result.summary` holds the first and `result.per_user` the second.
# - Both papers choose parameters by their score on the probe set. The reproductions do the same and say so. The
#   {ref}`fair comparison <fair-comparison>` chooses on a validation split and measures what that changes.

# %% tags=["hide-input"]
assert result.summary.f > result.per_user.f.mean()
quote(f_of_means=result.summary.f, mean_of_f=result.per_user.f.mean())

# %% [markdown]
# The two versions of F are not interchangeable: above, they are {glue:text}`f_of_means:.4f` and
# {glue:text}`mean_of_f:.4f`.
#
# ## Try it
#
# Find two rankings of the same two probe items, among 100 candidates, that AP and ranking score put in opposite
# orders.
#
# ````{dropdown} Solution
# Put one hit at the very top and the other at the very bottom, and compare that with two fairly good hits.
#
# ```python
# extreme, steady = by_ranks([1, 100], 100, 10), by_ranks([10, 11], 100, 10)
# assert extreme.ap > steady.ap                        # AP prefers the hit at the top
# assert steady.ranking_score < extreme.ranking_score  # ranking score punishes the one at the bottom
# ```
# ````
