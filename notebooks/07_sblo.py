# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (sblo)=
# # SBLO
#
# The models so far fix their weights over users by a rule. Can the weights be learned? SBLO (section 3 of
# {cite:t}`lee2023`) takes those that best rebuild each user's friends *and* items from everyone's, which is a ridge
# regression with a closed form. It does weigh friendships very unequally, as the paper intends, but it never
# looks at a friendship directly: it sees only what two users have in common.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import approx_fprime

import socialrec as sr
from socialrec.papers.networks.weights import COMMON, SHARED, pair_weights
from socialrec.papers.page import quote, table
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% [markdown]
# (lee-fig-2)=
# ## The idea
#
# Suppose that user $i$ is like user $j$, through shared interests, influence or anything else. Then $i$ is likely to
# befriend $j$'s friends, and likely to pick $j$'s items. One number $s_{ij}$, the weight of these *implicit factors*,
# stands behind both.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Lee's Fig. 2, rebuilt from the prose. One hidden weight between i and j predicts both a friendship and an interaction (dashed) from those that j has (solid).", "name": "fig-implicit-factor"}, "image": {"alt": "User i is joined to user j by a weight s. User j has a friend l and an item alpha. Dashed lines join i to l and to alpha.", "width": "440px"}}
places = {"i": (0, 0), "j": (1.1, 0), "l": (2, 0.8), "α": (2, -0.8)}
lines = [
    ("i", "j", "$s_{ij}$", (0.72, 0), colour("SBLO"), "-", 4),
    ("j", "l", "$a_{jl} = 1$", (1.82, 0.3), "#CC79A7", "-", 1.8),
    ("j", "α", r"$b_{j\alpha} = 1$", (1.82, -0.3), "#555555", "-", 1.8),
    ("i", "l", "a likely friend", (0.75, 0.6), "#CC79A7", "--", 1.4),
    ("i", "α", "a likely item", (0.75, -0.6), "#555555", "--", 1.4),
]
_, ax = plt.subplots(figsize=(4.4, 2.5))
for start, end, label, where, shade, style, width in lines:
    ax.plot(
        *zip(places[start], places[end], strict=True),
        style,
        color=shade,
        lw=width,
        zorder=1,
    )
    ax.text(
        *where, label, ha="center", va="center", bbox={"color": "white", "pad": 1}
    )
for node, place in places.items():
    ax.scatter(
        *place,
        620,
        "white",
        marker="s" if node == "α" else "o",
        edgecolors="#222222",
    )
    ax.text(*place, node, ha="center", va="center", style="italic", size=11)
ax.set(xlim=(-0.2, 2.2), ylim=(-1.05, 1.05))
ax.set_axis_off()
plt.show()

# %% [markdown]
# Summing over all $j$ gives a score for a friendship with $l$ and a score for item $\alpha$:
#
# $$
# (SA)_{il} = \sum_j s_{ij}\, a_{jl}, \qquad (SB)_{i\alpha} = \sum_j s_{ij}\, b_{j\alpha}.
# $$ (eq-sblo-predictions)
#
# The second is our usual form {eq}`eq-weights-votes`, with $S$ as the weights and $B$ as the votes.
#
# ## The objective
#
# Good weights should reproduce what we already know: $SA \approx A$ and $SB \approx B$. The identity matrix does that
# perfectly and recommends nothing, so we also charge for the size of $S$. With $\lVert X \rVert^2$ the sum of the
# squared entries of $X$, SBLO minimises
#
# $$
# F(S) = \lVert S \rVert^2 + \lambda_1 \lVert A - SA \rVert^2 + \lambda_2 \lVert B - SB \rVert^2.
# $$ (eq-sblo-objective)
#
# Under that charge, many small weights on similar users are cheaper than one large weight on oneself. Those users
# bring along items that the target lacks, and these errors of the fit are the recommendations. In the library,
# $\lambda_1$ is `social` and $\lambda_2$ is `behavior`.

# %%
data = toy()
A, B = data.links.toarray(), data.interactions.toarray()
identity = np.eye(len(A))
social, behavior = 0.3, 0.5


def objective(S):
    errors = social * ((A - S @ A) ** 2).sum() + behavior * ((B - S @ B) ** 2).sum()
    return (S**2).sum() + errors


# %% [markdown]
# ## The gradient
#
# Since $\lVert X \rVert^2 = \operatorname{tr}(XX^\top)$ and $A - SA = (I - S)A$, the social error is
# $\operatorname{tr}[(I - S) AA^\top (I - S)^\top]$, and likewise for $B$. The two merge into one term:
#
# $$
# F(S) = \operatorname{tr}(SS^\top) + \operatorname{tr}\left[(I - S)\, G\, (I - S)^\top\right],
# $$ (eq-sblo-trace)
#
# $$
# G = \lambda_1 AA^\top + \lambda_2 BB^\top.
# $$ (eq-sblo-gram)
#
# The data enters only through the symmetric matrix $G$. Its entry $g_{ij}$ is $\lambda_1$ times the number of friends
# that $i$ and $j$ have in common, plus $\lambda_2$ times the number of items. Now move $S$ by some $E$ and multiply
# out, using $\operatorname{tr} X = \operatorname{tr} X^\top$ to join the cross terms:
#
# $$
# \begin{aligned}
# F(S + E) - F(S) = {} & 2 \operatorname{tr}\left[ \big(S - (I - S) G\big) E^\top \right] \\
# & + \operatorname{tr}\left[ E (I + G) E^\top \right].
# \end{aligned}
# $$ (eq-sblo-expansion)
#
# The part that is linear in $E$ gives the gradient. (Lee's eq. 9 leaves out the factor 2, which does not move the
# zero.)
#
# $$
# \nabla F(S) = 2 \left[ S (I + G) - G \right].
# $$ (eq-sblo-gradient)

# %%
G = social * A @ A.T + behavior * B @ B.T

anywhere = np.random.default_rng(0).normal(size=G.shape)
numerical = approx_fprime(anywhere.ravel(), lambda s: objective(s.reshape(G.shape)))
gradient = 2 * (anywhere @ (identity + G) - G)
assert np.allclose(numerical, gradient.ravel(), atol=1e-4)

# %% [markdown]
# ## The closed form
#
# For any vector $x$, $x^\top G x = \lambda_1 \lVert A^\top x \rVert^2 + \lambda_2 \lVert B^\top x \rVert^2 \ge 0$. So
# $I + G$ is positive definite. It has an inverse, and the last term of {eq}`eq-sblo-expansion` is positive for every
# $E \ne 0$: the point where the gradient vanishes is the one minimum. That minimum and the scores $R$ are
#
# $$
# S^* = G\, (I + G)^{-1}, \qquad R = S^* B.
# $$ (eq-sblo-solution)

# %%
S = G @ np.linalg.inv(identity + G)
R = S @ B

model = sr.SBLO(social=social, behavior=behavior).fit(data)
assert np.allclose(R, model.scores())
assert objective(S) < objective(S + 0.001 * anywhere)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The fitted weights of i3 (on the users) and the scores that follow (on the items). The stranger i4 outweighs both of i3's friends, and brings the best unseen item, α4.", "name": "fig-sblo-toy"}, "image": {"alt": "The toy network with a weight in each user and a score in each item. Apart from i3 itself, i4 has the largest weight.", "width": "540px"}}
i1, i2, i3, i4, i5, i6, i7 = range(7)
draw(data, target="i3", on_users=S[i3], on_items=R[i3], colour=colour("SBLO"))
plt.show()
assert A[i3, i4] == 0
assert np.argsort(-S[i3])[:2].tolist() == [i3, i4]
assert (A @ A)[i3, i4] == 1
assert (B @ B.T)[i3, i4] == 2
assert model.recommend("i3", k=1).item[0] == "α4"
assert np.where(A[i3] + identity[i3], -np.inf, (S @ A)[i3]).argmax() == i6
assert (S < 0).any()
assert R[i7].any()

# %% [markdown]
# This is the first figure come true, with i3 as $i$ and i4 as $j$. They share two items and a friend, so $s_{ij}$ is
# large. Then i4's item α4 leads i3's list, and in $SA$, i4's friend i6 is i3's likeliest new friend. Unlike the weights
# of a diffusion, these can be negative. And the newcomer i7 gets scores too, through common friends.
#
# ## Why it is ridge regression
#
# Put each user's friends and items side by side in one row $z_i$ of
# $Z = [\sqrt{\lambda_1} A,\ \sqrt{\lambda_2} B]$, so that $G = ZZ^\top$. The objective is a sum over the rows $s_i$ of
# $S$, and each row can be found alone:
#
# $$
# \min_{s_i}\; \Big\lVert z_i - \sum_j s_{ij}\, z_j \Big\rVert^2 + \lVert s_i \rVert^2.
# $$ (eq-sblo-ridge)
#
# That is a ridge regression with penalty one. The response is user $i$'s row, the predictors are all users' rows, and
# each possible friend or item is one observation. A plain least-squares solver finds the same weights, once the
# penalty is written as extra observations.

# %%
Z = np.hstack([np.sqrt(social) * A, np.sqrt(behavior) * B])
predictors = np.vstack([Z.T, identity])
response = np.r_[Z[i3], np.zeros(len(A))]
assert np.allclose(np.linalg.lstsq(predictors, response)[0], S[i3])

# %% [markdown]
# So what we know of ridge regression carries over. $S^*$ has the eigenvectors of $G$, and turns each eigenvalue $g$
# into $g / (1 + g)$. Strong patterns, such as "popular items go together", are capped at one, weak ones fade, and the
# $\lambda$s set where the line falls.
#
# - For tiny $\lambda$s, $S^* \approx G$: users are weighed by a plain count of what they share.
# - The next term of the series $S^* = G - G^2 + \dots$, which holds while every $g < 1$, subtracts what two users
#   share by way of third users. Ten near-copies of one user split a weight that a diffusion would give to each.
# - For huge $\lambda$s, $S^*B \to B$, and the scores of unseen items shrink to nothing.

# %%
g, vectors = np.linalg.eigh(G)
assert np.allclose(vectors * (g / (1 + g)) @ vectors.T, S)

tiny, huge = (
    sr.SBLO(c * social, c * behavior).fit(data).scores() for c in (1e-4, 1e5)
)
assert np.allclose(tiny / 1e-4, G @ B, atol=0.01)
assert np.allclose(huge, B, atol=0.01)

# %% [markdown]
# ## The Cholesky form
#
# Equation {eq}`eq-sblo-solution` asks for an inverse and a product of two dense $m \times m$ matrices. Writing
# $G = (I + G) - I$ removes the product:
#
# $$
# S^* = I - (I + G)^{-1}, \qquad R = B - (I + G)^{-1} B.
# $$ (eq-sblo-cholesky)
#
# For an unseen item $b_{i\alpha} = 0$, so only the second term is left. A positive definite matrix factors as
# $I + G = CC^\top$ with $C$ triangular, and inverting it that way takes about $m^3$ operations, where a general inverse
# and the product take about $4m^3$. What remains is a product with the sparse $B$. The library does this, and for
# networks too large for a dense matrix it solves for a block of users at a time by conjugate gradients.

# %%
assert np.allclose(B - cho_solve(cho_factor(identity + G), B), R)

# %% [markdown]
# ## Without friends: BLO
#
# At $\lambda_1 = 0$ the social network drops out, which leaves Lee's eq. 24:
#
# $$
# R = \lambda_2 BB^\top (I + \lambda_2 BB^\top)^{-1} B.
# $$ (eq-blo-scores)
#
# BLO has the regression and not the friendships, so the gap between it and SBLO is what the friendships are worth. The
# chapter on {ref}`randomization <lee-randomization>` measures that gap. BLO has nothing to offer i7.

# %%
taste = behavior * B @ B.T
alone = taste @ np.linalg.solve(identity + taste, B)

assert np.allclose(alone, sr.BLO(behavior=behavior).fit(data).scores())
assert not alone[i7].any()

# %% [markdown]
# ## Which friendships does it keep?
#
# The paper's aim is to strengthen the friendships that bear on behavior and weaken the rest. To see whether it does, we
# fit SBLO with the library's default parameters on one training set of each dataset, and read off $s_{ij}$ for all
# friends and for their {ref}`matched strangers <friends>`.

# %%
fitted = {
    dataset: pair_weights(dataset, model=sr.SBLO(social=1e-3, behavior=4e-3))
    for dataset in ("epinions", "lastfm")
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "A friend's weight grows with shared items and, where those are few, with common friends. Friends who have neither get a negative weight. Cells with fewer than 50 pairs are blank.", "name": "fig-sblo-friend-weights"}, "image": {"alt": "Two heat maps of the mean weight of a friend, by items in common and friends in common, for Epinions and Last.fm. The lower left corner is negative, and the weight rises upward and mostly to the right."}}
assert sr.SBLO().parameters == {"social": 1e-3, "behavior": 4e-3}
pairs = pd.concat(fitted, names=["dataset"]).reset_index(level=0)
classes = pairs.query("view == 'class' and pairs == 'friends' and size >= 50")
_, axes = plt.subplots(1, 2, figsize=(7.6, 3.1), sharey=True)
for ax, dataset in zip(axes, fitted, strict=True):
    cells = classes[classes.dataset == dataset].pivot(
        index="shared_class", columns="common_class", values="weight"
    )
    cells = 1000 * cells.reindex(index=list(SHARED), columns=list(COMMON))
    cells = cells.dropna(axis=1, how="all")
    sns.heatmap(
        cells[::-1],
        ax=ax,
        annot=True,
        fmt=".1f",
        cmap="RdBu_r",
        vmin=-10,
        vmax=10,
        cbar=ax is axes[-1],
        cbar_kws={"label": "mean weight × 1,000"},
    )
    ax.set(
        title=name(dataset), xlabel="friends in common", ylabel="items in common"
    )
    ax.tick_params(axis="y", rotation=0)
    ax.label_outer()
    assert cells.iloc[0, 0] < 0
    assert cells.iloc[0].dropna().is_monotonic_increasing
    assert cells.iloc[:, 0].dropna().is_monotonic_increasing
plt.show()

# %% tags=["hide-input"]
overall = pairs.query("view == 'all'").set_index(["dataset", "pairs"])
cells = classes.set_index(["dataset", "shared_class", "common_class"]).sort_index()
no_items = cells.loc["epinions", "0"]
weight = overall.weight.unstack()
assert (weight["friends"] > 5 * weight["matched strangers"]).all()
assert no_items.weight["64+"] > weight["friends"]["epinions"]
quote(
    factor=weight["friends"]["epinions"] / weight["matched strangers"]["epinions"],
    negative=overall.negative["epinions", "friends"],
    lastfm_negative=overall.negative["lastfm", "friends"],
    bare_negative=no_items.negative["0"],
    no_items_positive=1 - np.average(no_items.negative, weights=no_items["size"]),
)

fifths = pairs.query("view == 'fifth' and pairs == 'friends'").astype(
    {"fifth": int}
)
fifths = fifths.assign(rate=1000 * fifths.hits / fifths.offered)
rate = fifths.pivot(index="fifth", columns="dataset", values="rate")
chance = (1000 * overall.hits / overall.offered).xs(
    "matched strangers", level="pairs"
)
assert (rate.idxmax() == 5).all()
assert (rate.idxmin() == 2).all()
assert (rate.min() > chance).all()
assert (fifths.query("fifth == 1").negative == 1).all()
quote(
    top=rate.epinions[5] / rate.epinions[2],
    lastfm_top=rate.lastfm[5] / rate.lastfm[2],
)

# %% [markdown]
# On Epinions a friend weighs on average {glue:text}`factor:.0f` times as much as a matched stranger. Still,
# {glue:text}`negative:.0%` of friends get a negative weight, and {glue:text}`lastfm_negative:.0%` on Last.fm. The link
# itself earns nothing, because $a_{ij}$ adds nothing to $g_{ij}$: of the Epinions friends with no item and no friend in
# common, {glue:text}`bare_negative:.0%` are negative. Nor is a conversion rate of zero a reason to be discarded:
# {glue:text}`no_items_positive:.0%` of the friends who share no training item keep a positive weight.
#
# Are the friends that it keeps the useful ones? Sort the friendships into fifths by weight, take the items that
# the friend has and the target lacks, and count how many turn up in the target's probe set.

# %% tags=["hide-input"]
shown = {}
for dataset in fitted:
    rows = fifths[fifths.dataset == dataset].set_index("fifth")
    strangers = overall.weight[dataset, "matched strangers"]
    shown[name(dataset), "weight"] = 1000 * np.r_[rows.weight[::-1], strangers]
    shown[name(dataset), "hit rate"] = np.r_[rows.rate[::-1], chance[dataset]]
labels = [
    "highest fifth",
    "second",
    "third",
    "fourth",
    "lowest fifth",
    "matched strangers",
]
table(
    pd.DataFrame(shown, index=labels),
    ".1f",
    "Mean weights and hit rates, both times 1,000.",
)

# %% [markdown]
# At the top, yes: an item of a friend in the highest fifth is {glue:text}`top:.1f` times as likely to be a hit as one
# from the fourth on Epinions, and {glue:text}`lastfm_top:.1f` times on Last.fm. But the most negative friends are not
# the least useful, and every fifth does better than strangers. As in any regression, a negative coefficient is a
# correction for what the other predictors already supply. $S$ is not a table of whom to trust.
#
# ## Try it
#
# Two new users join the toy network with no items. One befriends only the other; then, instead, both befriend i6. What
# can SBLO tell them in each case, and whose items does it draw on?
#
# ````{dropdown} Solution
# As an isolated pair they have nothing in common with anyone, and all their scores are zero. As friends of i6 they
# resemble i6's *other friends*, so the largest weight on a user with items goes to i4. The list starts with one of
# i4's items, and α6, which only their friend i6 has, scores below zero.
#
# ```python
# from socialrec.papers.toy import FRIENDS
#
#
# def joined(*links):
#     network = sr.Dataset.from_frames(data.pairs(), pd.DataFrame([*FRIENDS, *links]))
#     return sr.SBLO(social, behavior).fit(network)
#
#
# assert not joined(("x", "y")).scores("x").any()
# model = joined(("x", "i6"), ("y", "i6"))
# scores = model.recommend("x", k=7).set_index("item").score
# assert model.explain("x", scores.idxmax()).user[0] == "i4" and scores["α6"] < 0
# ```
# ````
