# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (diffusion)=
# # Diffusion
#
# How far can we get without the social network? Put a resource on a user's items, let it flow to the people who
# share them and on to *their* items, and recommend where it gathers. The way in which each step divides by the
# degrees decides whether the list holds hits or rarities, and a setting between the two extremes is more accurate
# than either. This chapter derives the baselines GRM, MD, HC, HHP and PD (eqs. 18–20 of {cite:t}`lee2023`), in the
# notation of the {ref}`protocol <protocol>`.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np

import socialrec as sr
from socialrec.papers.networks.dials import diffusion_dials
from socialrec.papers.networks.readings import MisprintedPD
from socialrec.papers.page import quote, table
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% [markdown]
# ## Popularity (GRM)
#
# The *global ranking method* gives every user the same scores: each item's degree, $f_{i\alpha} = k_\alpha$. It needs
# to know nothing about the user, and it is the score to beat.
#
# Throughout, the *target* is the toy network's user i5, who has α5 and α7. A degree of zero gets weight zero under
# any negative power, so that i7, who has no items, divides nothing by zero.

# %%
data = toy()
B = data.interactions.toarray()
k_user, k_item = B.sum(axis=1), B.sum(axis=0)
[target] = data.rows("i5")


def power(k, exponent):
    return np.power(k, exponent, out=np.zeros_like(k), where=k > 0)


assert np.allclose(sr.GRM().fit(data).scores(), k_item)

# %% [markdown]
# ## Mass diffusion (MD)
#
# Give one unit to each item $\beta$ of the target $i$. In the first step, each item shares its unit equally among its
# $k_\beta$ users, so user $l$ receives
#
# $$
# w_{il} = \sum_\beta \frac{b_{i\beta}\, b_{l\beta}}{k_\beta}.
# $$ (eq-mass-to-users)
#
# In the second step, each user shares what they hold equally among their $k_l$ items. What item $\alpha$ receives is
# its score:
#
# $$
# f_{i\alpha} = \sum_l w_{il}\, \frac{b_{l\alpha}}{k_l}.
# $$ (eq-mass-to-items)

# %%
on_users = B @ (B / k_item).T
mass = on_users @ (B * power(k_user, -1)[:, None])

assert np.allclose(mass, sr.MD().fit(data).scores())
assert np.allclose(mass.sum(axis=1), k_user)  # nothing is lost on the way


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Mass diffusion from i5. Item α5 gives a third to each of its users, and i3 and i6 both pass some on to α3, the most popular item, which comes first among the unseen ones.", "name": "fig-mass-steps"}, "image": {"alt": "The toy network twice. After the first step i3, i5 and i6 hold resource. After the second, α3 holds 0.19, more than any other unseen item."}}
def two_steps(users, items, model):
    _, (left, right) = plt.subplots(1, 2, figsize=(8.4, 2.3))
    look = {"target": "i5", "links": False, "colour": colour(model)}
    draw(data, left, on_users=users[target], title="step 1: items to users", **look)
    draw(
        data, right, on_items=items[target], title="step 2: users to items", **look
    )
    plt.show()


def first_choice(model):
    return model.fit(data).recommend("i5", k=1).item[0]


two_steps(on_users, mass, "MD")
assert first_choice(sr.MD()) == data.items[k_item.argmax()] == "α3"
assert np.isclose(mass[target, 2], 1 / 3 * 1 / 3 + 1 / 3 * 1 / 4)

# %% [markdown]
# Put the first equation into the second and swap the sums. The two steps become one matrix from items to items, which
# is how the papers write it:
#
# $$
# f_{i\alpha} = \sum_\beta W_{\alpha\beta}\, b_{i\beta}, \qquad
# W^\text{MD}_{\alpha\beta} = \frac{1}{k_\beta} \sum_l \frac{b_{l\alpha} b_{l\beta}}{k_l}.
# $$ (eq-mass-matrix)
#
# Each column of $W^\text{MD}$ sums to one: it holds the chances that a random walker who leaves $\beta$ is at
# $\alpha$ two steps later. An item collects from all its users, so popular items collect the most.
#
# ## Heat conduction (HC)
#
# Now read the ones as temperatures. Each user takes the *mean* over their items, and then each item takes the mean
# over its users. The receiver divides by its degree, where in MD the sender did:
#
# $$
# f_{i\alpha} = \frac{1}{k_\alpha} \sum_l b_{l\alpha}\, \frac{1}{k_l} \sum_\beta b_{l\beta}\, b_{i\beta},
# $$ (eq-heat-steps)
#
# $$
# W^\text{HC}_{\alpha\beta} = \frac{1}{k_\alpha} \sum_l \frac{b_{l\alpha} b_{l\beta}}{k_l} = W^\text{MD}_{\beta\alpha}.
# $$ (eq-heat-matrix)

# %%
warmth = B @ B.T * power(k_user, -1)
heat = warmth @ B / k_item

assert np.allclose(heat, sr.HC().fit(data).scores())

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Heat conduction from i5. Item α3 is cooled by its two cold users, while α6 takes the full temperature of its only user and comes first.", "name": "fig-heat-steps"}, "image": {"alt": "The toy network twice. After the first step i3, i5 and i6 are warm. After the second, α6 has 0.25, more than any other unseen item."}}
two_steps(warmth, heat, "HC")
assert first_choice(sr.HC()) == "α6"
assert k_item[5] == 1
assert (B[:, 2] @ (warmth[target] == 0)) == 2

# %% [markdown]
# ## The hybrid (HHP)
#
# The two matrices differ only in which item's degree stands in front. The hybrid divides by a power of each, with
# $\lambda$ from 0 (HC) to 1 (MD). Deng et al. call it Hybrid.
#
# $$
# W^\text{HHP}_{\alpha\beta} = \frac{1}{k_\alpha^{1-\lambda} k_\beta^{\lambda}}
# \sum_l \frac{b_{l\alpha} b_{l\beta}}{k_l}.
# $$ (eq-hybrid-matrix)


# %%
def hybrid(lam):
    paths = B.T @ (B * power(k_user, -1)[:, None])
    W = paths / np.outer(k_item ** (1 - lam), k_item**lam)
    return B @ W.T


assert np.allclose(hybrid(1), mass)
assert np.allclose(hybrid(0), heat)
assert np.allclose(hybrid(0.3), sr.HHP(lam=0.3).fit(data).scores())

# %% [markdown]
# ## Preferential diffusion (PD)
#
# PD keeps MD's first step and tilts the second. User $l$ gives item $\alpha$ a share in proportion to
# $k_\alpha^\varepsilon$, so a negative $\varepsilon$ favors rare items. For the shares to sum to one, they must be
# divided by their total over $l$'s items, $\mathcal{M}_l$:
#
# $$
# W^\text{PD}_{\alpha\beta} = \frac{k_\alpha^\varepsilon}{k_\beta}
# \sum_l \frac{b_{l\alpha} b_{l\beta}}{\mathcal{M}_l}, \qquad
# \mathcal{M}_l = \sum_{r=1}^{n} b_{lr}\, k_r^\varepsilon.
# $$ (eq-preferential-matrix)
#
# At $\varepsilon = 0$, $\mathcal{M}_l = k_l$ and this is MD.


# %%
def preferential(epsilon, M):
    return on_users @ (B * k_item**epsilon * power(M, -1)[:, None])


tilted = preferential(-0.5, M=B @ k_item**-0.5)
assert np.allclose(tilted, sr.PD(epsilon=-0.5).fit(data).scores())
assert np.allclose(tilted.sum(axis=1), k_user)
assert np.allclose(preferential(0, M=k_user), mass)

# %% [markdown]
# ### A misprint in eq. 20
#
# Lee's $\mathcal{M}$ has $a_{lr}$, an entry of the *social* matrix, in place of $b_{lr}$. That cannot be meant: $r$
# runs over $n$ items and $A$ has $m$ columns, and the paper lists PD among the methods that use no social network.
# The nearest reading that can be computed sums $k_r^\varepsilon$ over $l$'s friends. It no longer conserves the
# resource, and it is not MD at $\varepsilon = 0$.

# %%
A = data.links.toarray()
printed = preferential(-0.5, M=A @ power(k_user, -0.5))

assert np.allclose(printed, MisprintedPD(epsilon=-0.5).fit(data).scores())
assert not np.allclose(MisprintedPD(epsilon=0).fit(data).scores(), mass)
quote(start=k_user[target], end=printed[target].sum())

# %% [markdown]
# User i5 starts with {glue:text}`start:.0f` units and ends with {glue:text}`end:.2f`. We measure the damage on real
# data below.
#
# ## One form for all of them
#
# The papers' $W$ has $n^2$ entries, and we never need it. Stop halfway instead, as in
# {eq}`eq-mass-to-items`: the target gives each user a *weight*, and each user casts *votes* for their own items.
#
# $$
# f_{i\alpha} = \sum_l \underbrace{w_{il}}_{\text{weight}}\; \underbrace{v_{l\alpha}}_{\text{vote}}.
# $$ (eq-weights-votes)
#
# | model | weight $w_{il}$ | vote $v_{l\alpha}$ |
# |---|---|---|
# | GRM | $1$ | $b_{l\alpha}$ |
# | MD | $\sum_\beta b_{i\beta} b_{l\beta} / k_\beta$ | $b_{l\alpha} / k_l$ |
# | HC | $\sum_\beta b_{i\beta} b_{l\beta}$ | $b_{l\alpha} / (k_l k_\alpha)$ |
# | HHP | $\sum_\beta b_{i\beta} b_{l\beta} / k_\beta^\lambda$ | $b_{l\alpha} / (k_l k_\alpha^{1-\lambda})$ |
# | PD | $\sum_\beta b_{i\beta} b_{l\beta} / k_\beta$ | $b_{l\alpha} k_\alpha^\varepsilon / \mathcal{M}_l$ |
#
# The votes are always $B$ with its rows and columns rescaled, so they stay sparse. Every model in this book has this
# form, and the social ones bring in friendship through the weights. The terms of the sum also say *whose* history
# made a recommendation, and `explain` lists them. Here is why MD offers α3 to i5: a third of a unit reached each of i3
# and i6, who have three and four items.

# %%
reasons = sr.MD().fit(data).explain("i5", "α3")
assert np.allclose(reasons.contribution, [1 / 3 * 1 / 3, 1 / 3 * 1 / 4])
table(reasons, ".3f")

# %% [markdown]
# The form also shows the limit of these models. A user without items gives everyone weight zero, so only GRM can
# serve i7.

# %%
[new] = data.rows("i7")
assert not (mass[new].any())
assert not (heat[new].any())
assert not (tilted[new].any())

# %% [markdown]
# ## On real data
#
# We turn each model's dial on three random splits of Epinions, and plot accuracy against the mean degree of the
# items in the lists of 50.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "On Epinions, moving from MD toward rarer items first raises accuracy and then ruins it. PD as printed stays below PD as meant. Bars are one standard error over three splits.", "name": "fig-diffusion-dials"}, "image": {"alt": "Average precision against popularity of the recommended items. The HHP and PD curves are arches that peak between HC on the left and MD on the right. GRM is far right and low."}}
runs = diffusion_dials("epinions")
runs["dial"] = runs.lam.fillna(runs.epsilon).fillna(0)
grouped = runs.groupby(["model", "dial"])
found = grouped.mean().assign(error=grouped.ap.sem())
looks = {
    "HHP": {"color": colour("HHP"), "label": "HHP, λ from 0 to 1"},
    "PD": {"color": colour("PD"), "label": "PD, ε from −1 to 0"},
    "MisprintedPD": {
        "color": colour("PD"),
        "label": "PD as printed",
        "ls": ":",
        "mfc": "white",
    },
    "GRM": {"color": colour("GRM")},
}
_, ax = plt.subplots(figsize=(7.2, 3.6))
for model, look in looks.items():
    points = found.loc[model]
    ax.errorbar(
        points.popularity, points.ap, points.error, marker="o", ms=4, **look
    )
best = found.ap.groupby("model").idxmax()
marks = {
    "HC": (("HHP", 0), (-20, 0)),
    "MD": (("HHP", 1), (7, 0)),
    "GRM": (("GRM", 0), (-12, 8)),
    f"λ = {best['HHP'][1]:g}": (best["HHP"], (-12, 9)),
}
for label, (key, offset) in marks.items():
    point = found.popularity[key], found.ap[key]
    ax.annotate(label, point, offset, textcoords="offset points")
ax.set(
    xlabel="mean degree of the recommended items",
    ylabel="average precision",
    xlim=(-8, None),
    ylim=(0, 0.056),
)
ax.legend(loc="lower center")
plt.show()

# %% tags=["hide-input"]
rows = {
    "GRM": ("GRM", 0),
    "MD": ("HHP", 1),
    "HC": ("HHP", 0),
    f"HHP, λ = {best['HHP'][1]:g}": best["HHP"],
    f"PD, ε = {best['PD'][1]:g}": best["PD"],
    f"PD as printed, ε = {best['MisprintedPD'][1]:g}": best["MisprintedPD"],
}
shown = found.loc[list(rows.values()), ["ap", "recall", "popularity", "coverage"]]
grm, md, hc, hhp, meant, misprinted = (row for _, row in shown.iterrows())
assert hc.ap < grm.ap < md.ap < meant.ap < hhp.ap
assert hc.popularity < hhp.popularity < md.popularity
assert hhp.coverage > md.coverage
assert (found.ap["MisprintedPD"] < found.ap["PD"]).all()
quote(
    gain=hhp.ap / md.ap - 1,
    md_coverage=md.coverage,
    hhp_coverage=hhp.coverage,
    meant=meant.ap / md.ap - 1,
    misprinted=misprinted.ap / md.ap - 1,
)
table(
    shown.set_axis(list(rows)).rename(columns=name),
    {"popularity": ".0f", "coverage": ".0%"},
    "Each model at the setting of the figure with the best AP on the probe sets.",
)

# %% [markdown]
# HC alone is less accurate than recommending the same hits to everyone. Yet mixing it into MD raises AP by
# {glue:text}`gain:.0%`, and the share of items that reach some list from {glue:text}`md_coverage:.0%` to
# {glue:text}`hhp_coverage:.0%`. MD leans on popularity more than is good for it, so at first novelty costs no
# accuracy. PD gains {glue:text}`meant:.0%` over MD in the same way, and the misprint would cut that to
# {glue:text}`misprinted:.0%`.
#
# A social model that beats MD has therefore shown little. The one to beat is a tuned hybrid, which uses no
# friendships at all; the {ref}`results <lee-users>` make that comparison.
#
# ## Try it
#
# HC offers i5 the rare α6 first, and MD the popular α3. At which $\lambda$ does the hybrid change its mind?
#
# ````{dropdown} Solution
# Both items are reached only from α5, so $k_\beta^\lambda$ cancels. The paths to α3 sum to $\frac13 + \frac14$ and
# $k_{\alpha 3} = 4$; the path to α6 gives $\frac14$ and $k_{\alpha 6} = 1$. The scores are equal when
# $\frac{7}{12} \cdot 4^{\lambda - 1} = \frac14$.
#
# ```python
# turn = 1 + np.log(3 / 7) / np.log(4)  # about 0.39
# assert first_choice(sr.HHP(lam=turn - 0.01)) == "α6"
# assert first_choice(sr.HHP(lam=turn + 0.01)) == "α3"
# ```
# ````
