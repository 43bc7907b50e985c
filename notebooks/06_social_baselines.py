# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (social-baselines)=
# # Social baselines
#
# Where can friendship enter a recommender? The three social baselines of {cite:t}`lee2023` (eqs. 21–23) give three
# answers: CosRA+T *amplifies* what reaches a friend, SocMD *adds* a walk on the social network, and the RWR-based
# model *multiplies* closeness in taste by closeness in that network. On Epinions the first and the last gain a
# few percent from the friendships, and SocMD gains nothing.
#
# All three have the form {eq}`eq-weights-votes`, weights over users times votes, and we follow the same target as in
# the chapter on {ref}`diffusion <diffusion>`. User i5 shares an item with i3 and with i6, and is a friend of i3 and of
# the newcomer i7.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np

import socialrec as sr
from socialrec.papers.networks import dials
from socialrec.papers.networks.readings import ColumnRWR
from socialrec.papers.page import quote
from socialrec.papers.published import published
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()


def side_by_side(model, panels):
    """Draw two sets of i5's weights over users, each under its title."""
    _, axes = plt.subplots(1, 2, figsize=(8.4, 2.7))
    for ax, (title, weights) in zip(axes, panels.items(), strict=True):
        draw(
            data,
            ax,
            target="i5",
            on_users=weights,
            colour=colour(model),
            title=title,
        )
    plt.show()


# %% [markdown]
# Two matrices with rows that sum to one will recur. A walker at user $i$ steps to a random friend by
# $T_{ij} = a_{ij} / k^A_i$, or to a random item of theirs by $U_{i\alpha} = b_{i\alpha} / k_i$. A row with nothing in it
# stays zero.

# %%
data = toy()
A, B = data.links.toarray(), data.interactions.toarray()
k_friends, k_item = A.sum(axis=1), B.sum(axis=0)
k_user = np.maximum(B.sum(axis=1), 1)  # i7's row is zero, whatever divides it
T, U = A / k_friends[:, None], B / k_user[:, None]
i1, i2, i3, i4, i5, i6, i7 = range(7)

# %% [markdown]
# ## CosRA+T: amplify the friends
#
# Start from a diffusion in which each step, from an item $\beta$ to a user $j$ or back, divides by the square root of
# both degrees. With $c_{j\beta} = b_{j\beta} / \sqrt{k_j k_\beta}$, the resource that reaches user $j$ from the target
# $i$ is
#
# $$
# t_{ij} = \sum_\beta b_{i\beta}\, c_{j\beta}.
# $$ (eq-cosra-resource)
#
# Before it flows on to the items, a friend's resource is raised to a power $\theta$:
#
# $$
# f_{i\alpha} = \sum_j \left[ a_{ij}\, t_{ij}^\theta + (1 - a_{ij})\, t_{ij} \right] c_{j\alpha}.
# $$ (eq-cosra-scores)
#
# For $t < 1$, a power $\theta < 1$ is a boost, and the smaller $t$ is, the larger the factor $t^{\theta - 1}$. At
# $\theta = 1$ the friendships drop out. The two square roots of $k_j$ then make one $k_j$, and what is left is the
# hybrid {eq}`eq-hybrid-matrix` at $\lambda = \frac12$.

# %%
C = B / np.sqrt(np.outer(k_user, k_item))
t = B @ C.T
boosted = np.where(A == 1, t**0.5, t)

assert np.allclose(boosted @ C, sr.CosRAT(theta=0.5).fit(data).scores())
assert np.allclose(t @ C, sr.HHP(lam=0.5).fit(data).scores())

# %% tags=["hide-input"] mystnb={"figure": {"caption": "CosRA+T lifts the friend i3 and leaves the stranger i6 alone. The friend i7 shares no item with i5, so there is nothing to lift.", "name": "fig-cosra-weights"}, "image": {"alt": "The toy network twice. The weight of i3 rises from 0.33 to 0.58, while that of i6 stays at 0.29."}}
side_by_side("CosRAT", {"the resource t": t[i5], "with θ = 0.5": boosted[i5]})
assert boosted[i5, i3] > t[i5, i3]
assert boosted[i5, i6] == t[i5, i6]
assert boosted[i5, i7] == 0
assert not boosted[i7].any()

resource = dials.friends_resource("epinions").iloc[0]
quote(**resource)

# %% [markdown]
# A power leaves zero at zero (we keep that at $\theta = 0$ too). So CosRA+T ignores every friend with whom the target
# shares no item, and it cannot serve a new user. On Epinions it ignores {glue:text}`zero:.1%` of friends and boosts
# {glue:text}`below:.1%`. Only {glue:text}`rest:.2%` have $t \ge 1$, where the power is no boost.
#
# ## SocMD: add a second walk
#
# A walker leaves the target and takes three steps. With chance $p$ it goes to one of the target's items, to a user
# $l$ of that item, and to an item of theirs. Otherwise it goes to a friend $j$, to a friend $l$ of that friend, and to
# an item of theirs. The chances of standing at $l$ after two steps are
#
# $$
# w^B_{il} = \sum_\beta \frac{b_{i\beta}}{k_i} \frac{b_{l\beta}}{k_\beta}, \qquad
# w^A_{il} = \sum_j \frac{a_{ij}}{k^A_i} \frac{a_{jl}}{k^A_j} = (T^2)_{il},
# $$ (eq-socmd-walks)
#
# and the score is the chance of ending at the item:
#
# $$
# f_{i\alpha} = \sum_l \left[ p\, w^B_{il} + (1 - p)\, w^A_{il} \right] \frac{b_{l\alpha}}{k_l}.
# $$ (eq-socmd-scores)
#
# At $p = 1$ this is MD divided by $k_i$, which ranks the items as MD does.

# %%
by_items, by_friends = U @ (B / k_item).T, T @ T
scores = (0.7 * by_items + 0.3 * by_friends) @ U

assert np.allclose(scores, sr.SocMD(p=0.7).fit(data).scores())
assert np.allclose(by_items @ U, sr.MD().fit(data).scores() / k_user[:, None])

# %% tags=["hide-input"] mystnb={"figure": {"caption": "SocMD's two walks from i5. The social one passes through the friends i3 and i7 and gives them no weight: it stops at their friends.", "name": "fig-socmd-walks"}, "image": {"alt": "The toy network twice. Through items, i3, i5 and i6 get weight. Through friends, i2, i5 and i6 do."}}
side_by_side(
    "SocMD",
    {"through an item": by_items[i5], "through a friend": by_friends[i5]},
)
assert not by_friends[i5, [i3, i7]].any()
assert scores[i7].any()

# %% [markdown]
# A friend gets social weight only by also being a friend's friend. The social walk needs no items of the target's,
# so SocMD can serve i7. Despite the name, it is not Deng's {ref}`social mass diffusion <social-diffusion>` (SMD), in
# which the resource takes one social step in the *middle* of MD.
#
# ## RWR-based: multiply two similarities
#
# The third model looks beyond two steps, with a *random walk with restart*. At each tick a walker moves to a random
# friend with chance $\theta_3$, and otherwise jumps back to the target $i$. Let the row vector $r_i$ hold the long-run
# chances of finding it at each user, and let $e_i$ be row $i$ of the identity matrix $I$. One more tick must leave
# $r_i$ as it is:
#
# $$
# r_i = \theta_3\, r_i T + (1 - \theta_3)\, e_i.
# $$ (eq-restart-balance)
#
# Collect the terms in $r_i$ and invert. The inverse exists because no eigenvalue of $\theta_3 T$ reaches one in size,
# and its series shows that a path of $s$ steps is discounted by $\theta_3^s$:
#
# $$
# r_i = e_i \Pi, \qquad
# \Pi = (1 - \theta_3)(I - \theta_3 T)^{-1} = (1 - \theta_3) \sum_{s=0}^\infty \theta_3^s T^s.
# $$ (eq-restart-solution)
#
# The weight of user $j$ is a power of that chance, times a power of the cosine of the two users' items. The votes are
# $B$ itself:
#
# $$
# f_{i\alpha} = \sum_j \Pi_{ij}^{\theta_1}
# \left( \frac{\sum_\beta b_{i\beta} b_{j\beta}}{\sqrt{k_i k_j}} \right)^{\theta_2} b_{j\alpha}.
# $$ (eq-restart-scores)

# %%
walk = (1 - 0.8) * np.linalg.inv(np.eye(7) - 0.8 * T)
cosine = B @ B.T / np.sqrt(np.outer(k_user, k_user))
setting = {"theta1": 0.5, "theta2": 2, "theta3": 0.8}

assert np.allclose(walk, 0.8 * walk @ T + 0.2 * np.eye(7))
assert np.allclose(
    (walk**0.5 * cosine**2) @ B, sr.RWR(**setting).fit(data).scores()
)

# %% [markdown]
# A product is zero if either factor is, so a user must be close in both ways to count. With $0^0 = 1$, an exponent of
# zero switches a factor off: $\theta_1 = 0$ ignores the friendships, and $\theta_2 = 0$ ignores taste and can serve
# new users.
#
# ### A row or a column?
#
# Lee's text multiplies the inverse by a unit vector from the right, with $T$ as above. That takes *column* $i$ of
# $\Pi$: not where the target's walker is found, but how often each other user's walker is found at the target. The
# two are closely related. Since $k^A_i T_{ij} = a_{ij}$ is symmetric, so is $k^A_i (T^s)_{ij}$ for every $s$, and the
# series gives
#
# $$
# \Pi_{ji} = \frac{k^A_i}{k^A_j}\, \Pi_{ij}.
# $$ (eq-restart-column)
#
# The factor $k^A_i$ is the same for all of a target's scores. So the column is the row with each user marked down
# by their number of friends.

# %%
assert np.allclose(walk.T, walk * np.outer(k_friends, 1 / k_friends))
assert np.allclose(
    (walk.T**0.5 * cosine**2) @ B, ColumnRWR(**setting).fit(data).scores()
)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The two readings for i5, at θ₃ = 0.8. They differ only for users with another number of friends than i5: the column marks down i2, who has three, and marks up i1, who has one.", "name": "fig-restart-readings"}, "image": {"alt": "The toy network twice, with a weight on every user that falls with distance from i5. The weights of i1 and i2 differ between the panels."}}
side_by_side(
    "RWR",
    {
        "row: where i5's walker is": walk[i5],
        "column: whose walker is at i5": walk[:, i5],
    },
)
assert walk[i2, i5] < walk[i5, i2]
assert walk[i1, i5] > walk[i5, i1]
assert np.allclose(walk[i5, i3:], walk[i3:, i5])

# %% [markdown]
# The library takes the row, which is the walk that the name describes. Lee's {ref}`published numbers <lee-table-5>`
# come from the column.
#
# ## On real data
#
# Each model has a setting at which it ignores the friendships. We start there and turn them up, on three random
# splits of Epinions. The RWR-based model keeps the library's defaults for $\theta_2$ and $\theta_3$.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "What the friendships add on Epinions, against the same model without them (the left end of each panel). A little helps CosRA+T and the RWR-based model, in either reading; any amount hurts SocMD. Bands are one standard error of the paired change over three splits.", "name": "fig-social-dials"}, "image": {"alt": "Three plots of the change in average precision as the social parameter is turned up. CosRA+T and RWR-based rise a few percent and then fall. SocMD only falls."}}
runs = dials.social_dials("epinions")
DIALS = {
    "CosRAT": ("theta", 1, "power θ"),
    "SocMD": ("p", 1, "chance p of the walk through items"),
    "RWR": ("theta1", 0, "social exponent θ₁"),
}
ap, change = {}, {}
_, axes = plt.subplots(1, 3, figsize=(8.4, 3), sharey=True)
for ax, (model, (dial, off, label)) in zip(axes, DIALS.items(), strict=True):
    looks = {model: {"color": colour(model), "lw": 2, "label": "row"}}
    if model == "RWR":
        looks["ColumnRWR"] = {"color": "#222222", "ls": "--", "label": "column"}
    for reading, look in looks.items():
        each = runs[runs.model == reading].pivot(
            index=dial, columns="run", values="ap"
        )
        ap[reading], paired = each.mean(axis=1), each / each.loc[off] - 1
        mean, error = paired.mean(axis=1), paired.sem(axis=1)
        change[reading] = mean
        ax.plot(mean, marker="o", ms=3, **look)
        ax.fill_between(
            mean.index,
            mean - error,
            mean + error,
            color=look["color"],
            alpha=0.2,
            lw=0,
        )
    ax.axhline(0, color="#999999", lw=0.8, zorder=0)
    ax.set(
        title=name(model),
        xlabel=label,
        xlim=(1.04, -0.04) if off else (-0.04, 1.04),
    )
axes[0].set_ylabel("change in average precision")
axes[0].yaxis.set_major_formatter(
    lambda share, _: f"{share:+.0%}" if share else "0"
)
axes[2].legend(loc="lower left")
plt.show()

# %% tags=["hide-input"]
assert all(
    0 < change[model].max() < 0.05 for model in ("CosRAT", "RWR", "ColumnRWR")
)
assert (change["SocMD"].drop(1) < 0).all()
md, hybrid, best = ap["SocMD"][1], ap["CosRAT"][1], ap["CosRAT"].max()
assert hybrid - md > 5 * (best - hybrid)
tuned = published("lee-tables").query("table == 2").set_index(["model", "dataset"])
assert tuned.loc["SocMD"].equals(tuned.loc["MD"])

cold = dials.cold_walks("epinions")
cold_ap = cold.groupby("model").ap.max()
assert abs(cold_ap["ColumnRWR"] / cold_ap["RWR"] - 1) < 0.03
quote(
    over_md=best / md - 1,
    hybrid_over_md=hybrid / md - 1,
    cosra=change["CosRAT"].max(),
    rwr=change["RWR"].max(),
    row=ap["RWR"].max(),
    column=ap["ColumnRWR"].max(),
    cold_row=cold_ap["RWR"],
    cold_column=cold_ap["ColumnRWR"],
)

# %% [markdown]
# - **CosRA+T** has an AP {glue:text}`over_md:.0%` above MD's, but it is already {glue:text}`hybrid_over_md:.0%` above
#   with the friendships switched off. They add {glue:text}`cosra:.1%`.
# - **SocMD** is best at $p = 1$, where it is MD. That is why its rows in Lee's Table 2 repeat MD's digit for digit.
# - **The RWR-based model** gains {glue:text}`rwr:.1%`, and the reading hardly matters: the best AP is
#   {glue:text}`row:.4f` by the row and {glue:text}`column:.4f` by the column. For cold-start users, who have only the
#   walk, it is {glue:text}`cold_row:.4f` and {glue:text}`cold_column:.4f`, each at the best of three values of
#   $\theta_1$.
#
# These are best points on the probe sets, so they flatter the gains a little. The tuned models meet
# {ref}`SBLO <sblo>` in the {ref}`results <lee-users>`.
#
# ## Try it
#
# Serve the newcomer i7 with the walk alone, and make the walker ever less willing to restart. What does the ranking
# turn into?
#
# ````{dropdown} Solution
# A walker that hardly ever restarts forgets where it began, and is found at each user in proportion to their number
# of friends. The scores become popularity, with each user's vote weighted by that number, and are the same for every
# target.
#
# ```python
# far = sr.RWR(theta1=1, theta2=0, theta3=0.999).fit(data).scores()
# assert np.allclose(far, k_friends @ B / k_friends.sum(), atol=0.01)
# ```
# ````
