# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (social-diffusion)=
# # Social mass diffusion
#
# How can friendships enter {ref}`mass diffusion <diffusion>` (MD)? Social mass diffusion (SMD, {cite:t}`deng2017`)
# adds one step in the middle: each user who has received some resource keeps a share $p$ of it and passes the rest to
# their friends. That reaches items which MD leaves at zero, and serves users who have no items at all.
#
# Our copy of the paper has its prose but no equations or figures. The equations below and the counterpart of its
# Fig. 1 are rebuilt from that prose; the {ref}`results <deng-accuracy>` show how closely they give the paper's numbers.

# %% tags=["hide-input"]
from io import BytesIO

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython import get_ipython
from IPython.display import display

import socialrec as sr
from socialrec.papers.page import table
from socialrec.papers.style import colour, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% [markdown]
# (deng-fig-1)=
# ## Following the resource
#
# Fix a target user $i$, and put one unit of resource on each of their items. It then moves three times.
#
# **From items to users.** Each item divides its unit equally among the $k_\beta$ users who have it, so user $j$
# receives
#
# $$
# g_j = \sum_\beta \frac{b_{i\beta}\, b_{j\beta}}{k_\beta}.
# $$ (eq-smd-received)
#
# **From users to friends.** Each user keeps the share $p$, and divides the rest equally among their $k^A_j$ friends.
# User $l$ now holds what they kept and what they were given:
#
# $$
# h_l = p\, g_l + (1 - p) \sum_j \frac{a_{jl}}{k^A_j}\, g_j.
# $$ (eq-smd-held)
#
# **From users to items.** Each user divides what they hold equally among their $k_l$ items. What lands on an item is
# its score:
#
# $$
# f_\alpha = \sum_l \frac{b_{l\alpha}}{k_l}\, h_l.
# $$ (eq-smd-score)
#
# Let $T$ and $U$ be $A$ and $B$ with each row divided by its sum, where a row of zeros stays zero. Each move is then
# one product.

# %%
data = toy()
A, B = data.links.toarray(), data.interactions.toarray()


def by_rows(M):
    return M / np.maximum(M.sum(axis=1, keepdims=True), 1)


T, U = by_rows(A), by_rows(B)


def flow(target, p):
    start = B[data.users.get_loc(target)]
    g = start @ by_rows(B.T)
    h = p * g + (1 - p) * g @ T
    return start, g, h, h @ U


start, g, h, f = flow("i1", p=0.5)
assert np.allclose(f, sr.SMD(p=0.5).fit(data).scores("i1"))

# %% tags=["hide-input"] mystnb={"figure": {"caption": "SMD for user i1 at p = 0.5, after Deng's Fig. 1. The social step brings resource to i5 and i6, who share no item with i1, and through them to α6 and α7.", "name": "fig-smd-flow"}, "image": {"alt": "Four drawings of the toy network. The resource sits first on items α1 and α2, then on users i1 to i4, then on users i1 to i6, and finally on all seven items."}}
stages = {
    "(a) one unit on each of i1's items": {"on_items": start},
    "(b) from items to users: g": {"on_users": g},
    "(c) from users to friends: h": {"on_users": h},
    "(d) from users to items: f": {"on_items": f},
}
_, axes = plt.subplots(2, 2, figsize=(8.4, 5.4))
for ax, (title, amounts) in zip(axes.flat, stages.items(), strict=True):
    draw(data, ax, target="i1", colour=colour("SMD"), title=title, **amounts)
plt.show()
assert data.users[(g == 0) & (h > 0)].tolist() == ["i5", "i6"]
assert np.allclose([g[3], h[5], f[5]], [1 / 3, 1 / 12, 1 / 48])
assert (f > 0).all()

# %% [markdown]
# Follow one path. User i4 gets $\frac13$ from α2, keeps half, and gives $\frac1{12}$ to each of two friends. One of
# them is i6, who has four items, so α6 scores $\frac1{48}$.
#
# ## The transfer matrix
#
# Put {eq}`eq-smd-received` into {eq}`eq-smd-held`, and that into {eq}`eq-smd-score`. The score is linear in the
# target's items, $f_\alpha = \sum_\beta w_{\alpha\beta}\, b_{i\beta}$. The *transfer matrix* $W$ holds the share of item
# $\beta$'s unit that ends on item $\alpha$:
#
# $$
# w_{\alpha\beta} = \frac{p}{k_\beta} \sum_j \frac{b_{j\beta}\, b_{j\alpha}}{k_j}
# + \frac{1 - p}{k_\beta} \sum_{j,\,l} \frac{b_{j\beta}\, a_{jl}\, b_{l\alpha}}{k^A_j\, k_l}.
# $$ (eq-smd-transfer)
#
# The first term sums over paths item → user → item, and the second over paths item → user → friend → item. With $D$
# the diagonal matrix of item degrees, the scores of all users are
#
# $$
# F = B D^{-1} B^\top S\, U, \qquad S = pI + (1 - p)\,T.
# $$ (eq-smd)


# %%
def transfer(p):
    direct = np.einsum("jb,ja->ab", B, U)
    social = np.einsum("jb,jl,la->ab", B, T, U)
    return (p * direct + (1 - p) * social) / B.sum(axis=0)


known = data.user_degree > 0
for p in (0, 0.5, 1):
    assert np.allclose(
        B[known] @ transfer(p).T, sr.SMD(p=p).fit(data).scores()[known]
    )
assert np.allclose(B @ transfer(1).T, sr.MD().fit(data).scores())

# %% [markdown]
# At $p = 1$ the second term vanishes and SMD is MD, as the last line checks. At $p = 0$ nobody keeps anything. Every
# other $p$ gives a weighted mean of those two sets of scores, which `sr.sweep` uses to try many values of $p$ at
# little cost.
#
# The prose leaves two cases open. We let a user without friends keep everything. What reaches a user without items
# goes no further, so a column of $W$ can sum to less than one: here i7 absorbs some of what passes through i5 and i6.

# %%
arrives = pd.DataFrame(
    {f"p = {p}": transfer(p).sum(axis=0) for p in (1, 0.5, 0)}, index=data.items
)
assert np.allclose(arrives["p = 1"], 1)
assert np.allclose(1 - arrives["p = 0"], by_rows(B.T) @ T[:, -1])
table(arrives.T, ".2f", "The share of each item's unit that arrives on any item.")

# %% [markdown]
# ## A little goes a long way
#
# MD cannot tell α4 from α5 for user i1, and it gives both α6 and α7 nothing. Any $p < 1$ settles both ties, however
# little resource takes the social path. The ranking therefore jumps at $p = 1$, although the scores do not, and
# {ref}`part of SMD's measured gain <deng-fig-5>` comes from that jump alone.

# %%
ps = {"p = 1": 1, "p = 1 − 10⁻⁸": 1 - 1e-8, "p = 0.5": 0.5}
scores = pd.DataFrame({key: flow("i1", p)[-1] for key, p in ps.items()}, data.items)
ranks = scores[start == 0].round(12).rank(ascending=False)
assert ranks["p = 1"].tolist() == [1, 2.5, 2.5, 4.5, 4.5]
assert ranks["p = 1 − 10⁻⁸"].is_unique
table(ranks.T, "g", "Ranks for i1. Tied items share a mean rank.")

# %% [markdown]
# ## New users
#
# A target without items has nowhere to put the first units, and MD scores every item zero. SMD puts one unit on the
# *user* instead and sends all of it to their friends:
#
# $$
# f_\alpha = \sum_l \frac{a_{il}}{k^A_i}\, \frac{b_{l\alpha}}{k_l}.
# $$ (eq-smd-new)
#
# This is a vote among the friends in which each has the same total weight. It has no $p$: whatever the target kept
# could reach no item, and would only scale all scores alike.

# %%
for p in (0.2, 0.9):
    assert np.allclose(T[-1] @ U, sr.SMD(p=p).fit(data).scores("i7"))
assert not sr.MD().fit(data).scores("i7").any()

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The new user i7 is served by two friends. Item α5, which both of them have, comes first.", "name": "fig-smd-new"}, "image": {"alt": "The toy network twice. Users i5 and i6 hold half a unit each, which then lands on items α3 to α7, most of it on α5."}}
_, (left, right) = plt.subplots(1, 2, figsize=(8.4, 2.7))
look = {"target": "i7", "colour": colour("SMD")}
draw(data, left, on_users=T[-1], title="from i7 to friends", **look)
draw(data, right, on_items=T[-1] @ U, title="from friends to items", **look)
plt.show()
assert data.items[(T[-1] @ U).argmax()] == "α5"

# %% [markdown]
# ## Move $p$ yourself
#
# Run this chapter in JupyterLab (`make lab`), and the next cell gives you a slider for $p$ and a choice of target. On
# the built page it shows a still picture.


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each score is a straight line in p, from the purely social score at 0 to MD's at 1. For user i5 the lines of α1 and α6 cross, so p decides their order.", "name": "fig-smd-slider"}, "image": {"alt": "Left, the toy network with the scores for user i5 at p = 0.7. Right, the score of each of i5's five candidates as a line against p, with a marker at 0.7."}}
def picture(p, target):
    def scores(p):
        return sr.SMD(p=p).fit(data).scores(target)[0]

    figure, (left, right) = plt.subplots(
        1, 2, figsize=(8.4, 3), width_ratios=[1.15, 1]
    )
    title = f"scores for {target} at p = {p:.2f}"
    draw(data, left, target=target, on_items=scores(p), colour=colour("SMD"))
    ends = np.array([scores(0), scores(1)])
    for item in np.flatnonzero(B[data.users.get_loc(target)] == 0):
        shade = f"C{(0, 1, 2, 4, 3, 7, 9)[item]}"
        right.plot([0, 1], ends[:, item], color=shade, label=data.items[item])
        right.plot(p, scores(p)[item], "o", color=shade)
    right.axvline(p, color="#888888", linewidth=0.8, zorder=0)
    right.set(xlabel="share kept, p", ylabel="score")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    left.set_title(title)
    return figure


def controls(p, target):
    slider = widgets.FloatSlider(
        p, min=0, max=1, step=0.05, description="p", continuous_update=False
    )
    menu = widgets.Dropdown(options=data.users, value=target, description="target")
    image, listing = widgets.Image(), widgets.Label()

    def redraw(_=None):
        figure, png = picture(slider.value, menu.value), BytesIO()
        figure.savefig(png, format="png", dpi=100)
        plt.close(figure)
        image.value = png.getvalue()
        best = sr.SMD(p=slider.value).fit(data).recommend(menu.value)
        listing.value = f"list for {menu.value}: {', '.join(best.item)}"

    slider.observe(redraw, "value")
    menu.observe(redraw, "value")
    redraw()
    return widgets.VBox([widgets.HBox([slider, menu]), listing, image])


# Only a front end with a person at it accepts input; a build or a test does not.
shell = get_ipython()
if shell and shell.kernel.get_parent()["content"].get("allow_stdin"):
    display(controls(0.7, "i5"))
else:
    picture(0.7, "i5")
    plt.show()
social, plain = flow("i5", 0)[-1], flow("i5", 1)[-1]
assert social[0] > social[5]
assert plain[0] < plain[5]

# %% [markdown]
# ## Several social steps
#
# The paper remarks that the social step could be repeated. With $s$ steps,
#
# $$
# F = B D^{-1} B^\top S^{s}\, U.
# $$ (eq-smd-steps)
#
# Each unit then crosses a binomial number of friendships, $s(1 - p)$ on average, so friends of friends get a say. Too
# many steps erase the target. For $0 < p < 1$ on a connected social network, $S^s$ tends to a matrix whose every row
# is proportional to the social degrees $k^A_j$, and all users get the same ranking.

# %%
S = 0.5 * np.eye(len(A)) + 0.5 * T
three = B @ by_rows(B.T) @ np.linalg.matrix_power(S, 3) @ U
assert np.allclose(three[known], sr.SMD(p=0.5, steps=3).fit(data).scores()[known])

limit = A.sum(axis=1) / A.sum() @ U
many = sr.SMD(p=0.5, steps=300).fit(data).scores()
assert np.allclose(many[known], np.outer(data.user_degree[known], limit))

# %% [markdown]
# Whether a few steps beat one is {ref}`a question for the data <deng-steps>`.
#
# ## SMD is not SocMD
#
# Lee et al. compare with a model of almost the same name, {ref}`SocMD <social-baselines>`, which comes from another
# paper. It too has a parameter $p$ and ranks as MD does at $p = 1$, but its social path is another one.
#
# | | SMD | SocMD |
# |---|---|---|
# | social path | target → item → user → friend → item | target → friend → friend → item |
# | scores at $p = 0$ | $B D^{-1} B^\top T\, U$ | $T^2\, U$ |
# | whose friends count | those of everyone who shares an item | the target's, and theirs |
# | a new user hears from | friends | friends of friends |
#
# The last row shows on the toy network. User i7's friends are i5 and i6, and SMD recommends their items. SocMD walks
# past them to i3 and i4, and never finds α6 or α7.

# %%
both = pd.DataFrame(
    {
        "SMD": sr.SMD(p=0.5).fit(data).scores("i7")[0],
        "SocMD": sr.SocMD(p=0).fit(data).scores("i7")[0],
    },
    index=data.items,
).T
assert np.allclose(both.loc["SocMD"], (T @ T @ U)[-1])
assert (both.loc["SMD", ["α6", "α7"]] > 0).all()
assert not both.loc["SocMD", ["α6", "α7"]].any()
table(both, ".3f", "Scores for the new user i7.")

# %% [markdown]
# ## Try it
#
# At which $p$ do α1 and α6 change places for user i5? Find it without a search, from the scores at $p = 0$ and
# $p = 1$.
#
# ````{dropdown} Solution
# The gap between two scores is linear in $p$, so it is zero at one point.
#
# ```python
# def gap(p):
#     f = flow("i5", p)[-1]
#     return f[0] - f[5]
#
# crossing = gap(0) / (gap(0) - gap(1))
# assert np.isclose(crossing, 0.5) and np.isclose(gap(crossing), 0)
# ```
# ````
