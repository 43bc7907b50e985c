# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # A stronger model
#
# How do the two papers' models fare beside the best that others have published, and can we do better? This chapter builds a
# stronger linear model, WeightedSBLO, and enters it on a [leaderboard](#The-leaderboard) of four published splits. It passes
# the graph neural networks that were published on all four, and a [learned reordering](22_ranker.ipynb) of its lists is
# better still.
#
# Both models are our own, and **we developed their form with this book's datasets in view**. Their parameters are always
# chosen without the probe set, but the choice of which parameters to have was not blind. Their lead may be smaller on other
# data than it is here.

# %% tags=["hide-input"]
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.papers.conclusions import keep, kept
from socialrec.papers.figures import forest, panels, show
from socialrec.papers.page import check, passage, say, table
from socialrec.papers.published import published
from socialrec.papers.records import RESULTS
from socialrec.papers.runs import gain_in_words
from socialrec.papers.settings import model_of
from socialrec.papers.store import stored
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% tags=["parameters"]
target = "i7"  # a user of the toy network
social, behavior, popularity = 0.6, 1.2, 0.3  # λ₁, λ₂ and λ₃ on the toy network
b, c, d, e, g = 0.2, 0.25, 0.3, 0.15, 0.1  # the powers of the degrees
s = 1.5  # how much a friendship itself counts
coupling = 0.9  # how closely friendship follows taste in the synthetic network
DATASETS = ["epinions", "lastfm"]  # those of the fair comparison

# %% [markdown]
# ## Four changes to SBLO
#
# [SBLO](07_sblo.ipynb) counts every shared item and every shared friend alike, and never looks at a friendship itself.
# The [diffusion models](04_diffusion.ipynb) owe their accuracy to dividing by degrees. One model can do both.
#
# SBLO sees the data only through $G = \lambda_1 AA^\top + \lambda_2 BB^\top$, which says how alike two users are. Its
# weights $S = G(I + G)^{-1}$ can be derived for any sum of such products, so we are free to choose better factors.
# Below, $D(k)$ is a diagonal matrix that holds the items' degrees $k_\alpha$, the users' degrees $k_i$, or their numbers
# of friends $k^A$.
#
# **1. Rare things say more.** Two people who share an obscure item are more alike than two who share a best seller.
# We shrink each item's column by a power of its degree:
#
# $$
# X = B\, D(k_\alpha)^{-b}. \qquad (1)
# $$
#
# **2. Friendship counts.** $AA^\top$ counts common friends, so two friends who have none in common are strangers to
# it. We make each user their own friend, $s$ times over. Then $(A + sI)^2 = A^2 + 2sA + s^2 I$ holds the friendships
# too. As with items, we shrink the rows and columns of users who have many friends. Adding one avoids a division by
# zero for a user who has none:
#
# $$
# \begin{aligned}
# Y &= E^{-c}\, (A + sI)\, E^{-d}, \\
# E &= D(k^A + 1). \qquad (2)
# \end{aligned}
# $$
#
# **3. An intercept.** A user with two friends should not be served by those two alone. We add a column $u$ that holds a
# 1 for each of the $m'$ users with an item or a friend, like an item that everyone has. Thin evidence then falls back on
# what people like in general. We also divide each product by the mean of its diagonal, written $\langle \cdot \rangle$,
# so that the strengths $\lambda$ can be compared between datasets:
#
# $$
# \begin{aligned}
# G = {} & \lambda_1 \frac{YY^\top}{\langle YY^\top \rangle}
#   + \lambda_2 \frac{XX^\top}{\langle XX^\top \rangle} \\
#   & + \lambda_3 \frac{uu^\top}{m'}. \qquad (3)
# \end{aligned}
# $$
#
# This $G$ is $ZZ^\top$, for a $Z$ that holds the rescaled $Y$, $X$ and $u$ side by side. So $S$ is again the ridge
# regression that rebuilds each row of $Z$ from the rows of all users.
#
# **4. Votes by degree.** A user who has everything says little by having one more item, and a popular item collects
# votes from everywhere. We shrink both:
#
# $$
# \begin{aligned}
# V &= D(k_i + 1)^{-e}\, B\, D(k_\alpha)^{-g}, \\
# R &= S\, V. \qquad (4)
# \end{aligned}
# $$
#
# The library, and the results below, call the nine parameters by these names.
#
# | symbol | name | a larger value |
# |---|---|---|
# | $\lambda_1$ | `social` | fits the friendships more closely |
# | $\lambda_2$ | `behavior` | fits the interactions more closely |
# | $\lambda_3$ | `popularity` | leans more on what everyone likes |
# | $b$ | `item_power` | makes a shared best seller count less |
# | $c$ | `social_power` | makes a user with many friends count less |
# | $d$ | `hub_power` | makes a common friend with many friends count less |
# | $s$ | `direct` | makes a friendship itself count more |
# | $e$ | `vote_power` | shrinks the votes of users with many items |
# | $g$ | `novelty` | shrinks the scores of popular items |
#
# Here are equations (1) to (4) on the toy network.

# %%
network = toy()
A, B = network.links.toarray(), network.interactions.toarray()
k_user, k_item, k_social = B.sum(axis=1), B.sum(axis=0), A.sum(axis=1)
identity, u = np.eye(len(A)), np.ones((len(A), 1))

X = B * k_item**-b
Y = (k_social[:, None] + 1) ** -c * (A + s * identity) * (k_social + 1) ** -d
XX, YY = X @ X.T, Y @ Y.T
G = social * YY / YY.diagonal().mean() + behavior * XX / XX.diagonal().mean()
G += popularity * u @ u.T / len(u)
S = G @ np.linalg.inv(identity + G)
R = S @ ((k_user[:, None] + 1) ** -e * B * k_item**-g)

model = sr.WeightedSBLO(
    social=social,
    behavior=behavior,
    popularity=popularity,
    item_power=b,
    social_power=c,
    hub_power=d,
    direct=s,
    vote_power=e,
    novelty=g,
)
assert np.allclose(R, model.fit(network).scores())

# %% [markdown]
# With $\lambda_3$, $s$ and all the powers at zero, this is SBLO again. The new user i7 shows what the changes do.

# %%
plain = sr.SBLO(social / k_social.mean(), behavior / k_user.mean()).fit(network)
zeros = dict.fromkeys(model.parameters, 0)
stripped = sr.WeightedSBLO(**zeros | {"social": social, "behavior": behavior})
assert np.allclose(stripped.fit(network).scores(), plain.scores())

plain_G = plain.social * A @ A.T + plain.behavior * B @ B.T
plain_S = plain_G @ np.linalg.inv(identity + plain_G)

# %% tags=["hide-input"]
place = network.users.get_loc(target)
both = {"SBLO": (plain_S, plain.scores()), "WeightedSBLO": (S, R)}
for ax, title in panels(both, figsize=(3.5, 2.3)):
    weights, scores = both[title]
    amounts = {"on_users": weights[place], "on_items": scores[place]}
    draw(network, ax, target=target, colour=colour(title), title=title, **amounts)
show(
    "The target's weights (on the users) and scores (on the items), with negative ones in gray. SBLO listens most to i3 and i4, who share a friend with i7, and gives i7's own friends nothing or less. "
    "WeightedSBLO listens most to the friends.",
    alt="The toy network twice. Under SBLO, i3 and i4 have the largest weights after i7; under WeightedSBLO, i5 and i6 do.",
)
before, after = (
    pd.Series(w[place], network.users).drop(target) for w in (plain_S, S)
)
check(
    "SBLO listens most to i3 and i4", set(before.nlargest(2).index) == {"i3", "i4"}
)
check("gives i7's own friends nothing or less", before.reindex(["i5", "i6"]) < 0)
check(
    "WeightedSBLO listens most to the friends.",
    set(after.nlargest(2).index) == {"i5", "i6"},
)

# %% [markdown]
# ## The leaderboard
#
# Four networks come with a [fixed training set and probe set](../book/data.md), on which papers about graph neural networks
# report the NDCG of lists of 20. We enter the models of our two papers, and three baselines without links that a sceptic would
# ask for, all from the library [irspack](https://github.com/tohtsky/irspack):
#
# - *item kNN* scores an item by how alike its owners are to those of the user's items;
# - *SLIM* regresses each item on the others, with weights that are few and positive;
# - *iALS* factorises $B$ by alternating least squares ([Hu et al., 2008](https://doi.org/10.1109/ICDM.2008.22)).
#
# We also enter **Ranker**, which [a later chapter](22_ranker.ipynb) explains. It takes WeightedSBLO's best items, and learns to
# reorder them from what several other models think.
#
# Every model is tuned inside the training set, on the same 1,000 users, with four trials for each parameter and at least eight.
# To save time, SLIM is searched with three passes over the items and fitted with six, and iALS with 8 passes and 16.
# iALS gets twelve trials, and its factors are then doubled until that gains less than 1%. Ranker makes its own brief search. Each
# then meets the probe set once. The whole takes an hour, so we read what `make accuracy` recorded.

# %%
board = pd.read_csv(RESULTS.parents[1] / "book" / "measured" / "accuracy.csv")
board = board.set_index(["split", "model"])
rivals = published("rivals").set_index(["split", "model"])
best_published = rivals.ndcg.groupby("split").max()

# %% tags=["hide-input"]
SPLITS = ["lastfm", "ciao", "douban-book", "yelp"]
PEERS = {"item kNN": "v", "SLIM": "s", "iALS": "D"}
PAPERS = ["GRM", "MD", "HHP", "PD", "CosRAT", "SocMD", "SMD", "RWR"]
LOOKS = {
    "Ranker": {"marker": "o", "color": colour("Ranker")},
    "Ranker without links": {
        "marker": "o",
        "color": colour("Ranker"),
        "mfc": "white",
    },
    "WeightedSBLO": {"marker": "o", "color": colour("WeightedSBLO")},
    "SBLO": {"marker": "o", "color": colour("SBLO")},
    **{
        peer: {"marker": mark, "color": "#333333", "ms": 4}
        for peer, mark in PEERS.items()
    },
}
for ax, split in panels(SPLITS, figsize=(3.5, 3.3)):
    rows = board.loc[split]
    for label, look in LOOKS.items():
        ax.plot(rows.seconds[label], rows.ndcg[label], ls="", label=label, **look)
    others = rows.reindex(PAPERS)
    ax.plot(
        others.seconds,
        others.ndcg,
        ".",
        color="#999999",
        label="the papers' others",
    )
    ax.axhline(
        best_published[split],
        ls="--",
        lw=1,
        color="#888888",
        label="best published",
    )
    ax.set(xscale="log", xlabel="seconds to tune, fit and list", ylabel="NDCG@20")
    ax.set_ylim(0.7 * rows.ndcg.reindex(PAPERS).median(), 1.04 * rows.ndcg.max())
    ax.xaxis.set_major_formatter("{x:g}")
    ax.figure.legend(loc="outside lower center", ncols=2, fontsize=7)
show(
    "Accuracy against time on 2 cores. A Ranker is first on each split, and takes less time than a tuned WeightedSBLO or iALS. "
    "Models that are far behind, such as popularity, lie below the panels.",
    alt="A dot for each model, in a panel for each of four networks. Ranker's and WeightedSBLO's lie above the dashed line of the best published figure.",
)
ndcg, seconds = (
    board[column].unstack("split")[SPLITS] for column in ("ndcg", "seconds")
)
learned = ndcg.index.str.startswith(("Ranker", "Auto"))
check("A Ranker is first on each split", ndcg[learned].max() > ndcg[~learned].max())
check(
    "takes less time than a tuned WeightedSBLO or iALS",
    seconds.loc[["WeightedSBLO", "iALS"]].min() > seconds.loc["Ranker"],
)

order = (ndcg / ndcg.loc["Ranker"]).mean(axis=1).sort_values(ascending=False).index
shown = ndcg.loc[order].rename(index=name)
shown.loc["best published"] = best_published
table(
    shown.rename(columns=name).rename_axis(columns=None),
    caption="NDCG@20 on each fixed probe set.",
)

# %% [markdown]
# The published figures are SocialLGN's ([Liao et al., 2022](https://doi.org/10.1016/j.ins.2022.01.001)), RecDiff's
# ([Li et al., 2024](https://arxiv.org/abs/2406.01629)), GBSR's ([Yang et al., 2024](https://arxiv.org/abs/2406.08214)) and
# SGIL's ([Yang et al., 2025](https://arxiv.org/abs/2504.10432)). We did not run those models, and have no times for them.
# *Second-hand* means that we have a figure from a third party's notes on the paper. The sizes that those notes give for
# Douban-Book and Yelp differ from those of the authors' files, which we use, so the data may not be quite the same.

# %% tags=["hide-input"]
shown = rivals.assign(
    ours=board.recall.xs("Ranker", level="model").reindex(
        rivals.index, level="split"
    )
)
labels = {"ndcg": "NDCG", "ours": "Ranker's recall"}
table(
    shown[["ndcg", "recall", "ours", "chosen on", "source"]]
    .rename(index=name, columns=labels)
    .rename_axis([None, None]),
    ".4g",
    "Published figures for lists of 20, with the data on which each paper chose its model.",
)

# %% [markdown]
# Two doubts remain about Ranker's lead over WeightedSBLO. Some of these datasets were filtered before they were split, and
# a learner can profit from that in a way that [no real user would](22_ranker.ipynb#A-leak-that-a-learner-would-find). So we
# measure the lead again without the *rare* items, which have five training likes or fewer. And the lead need not come from
# friends, so we fit the same Ranker without the links.

# %% tags=["hide-input"]
ranker, alone = (
    board.xs(m, level="model").loc[SPLITS]
    for m in ("Ranker", "Ranker without links")
)
common = ranker.filter(like="common_").rename(
    columns=lambda c: c.removeprefix("common_")
)
cases = {"Ranker": ranker, "no rare items": common, "no links": alone}
shown = {label: rows.apply(gain_in_words, axis=1) for label, rows in cases.items()}
table(
    pd.DataFrame(shown).rename(index=name).rename_axis(index=None),
    caption="Ranker's gain in NDCG@20 over WeightedSBLO, with its 95% interval over users.",
)

# Where the lead shrinks without the rare items, only the smaller lead counts.
remaining = ndcg.loc["WeightedSBLO"] * (
    1 + np.minimum(ranker.gain, common.gain) / 100
)
over_published = 100 * (remaining / best_published - 1)
leak, links = ranker.gain - common.gain, 100 * (ranker.ndcg / alone.ndcg - 1)
say(f"""
**Little of the lead can be the leak.** Without the rare items it shrinks by {leak["douban-book"]:.1f} points on Douban-Book,
which has the leak, and by at most {leak.max():.1f} anywhere. If on each split we keep the smaller of the two leads, Ranker is ahead of the best published
figure by {over_published["lastfm"]:.0f}% on Last.fm, {over_published["ciao"]:.0f}% on Ciao,
{over_published["douban-book"]:.0f}% on Douban-Book and {over_published["yelp"]:.0f}% on Yelp.

**Friends earn much only on Yelp.** There the links add {links["yelp"]:.0f}% to Ranker. They add {links["lastfm"]:.1f}% on
Last.fm and {links["douban-book"]:.1f}% on Douban-Book, and on Ciao it does better without them.

**A well-tuned baseline is a higher bar than the published figures.** iALS, which uses no links, passes them on all four splits, and
cannot be told from WeightedSBLO on Last.fm and Ciao. On Douban-Book SLIM beats WeightedSBLO, and Ranker is only
{ndcg["douban-book"]["Ranker"] / ndcg["douban-book"]["SLIM"] - 1:.1%} ahead of it. Of our two papers' models, SBLO is the best on every split.

Each figure comes from one split and one search. The searches are short, which may cost WeightedSBLO most, since it has nine
parameters. Longer ones might narrow Ranker's lead, or let a baseline pass it.
""")
check(
    "It passes the graph neural networks that were published on all four",
    ndcg.loc["WeightedSBLO"] > best_published[SPLITS],
)
check("is better still", ranker.low > 0)
check("Little of the lead can be the leak.", leak < ranker.gain / 3)
check(
    "On Douban-Book SLIM beats WeightedSBLO", board.low["douban-book", "SLIM"] > 0
)
check("on Ciao it does better without them", links["ciao"] < 0)
check(
    "passes them on all four splits",
    ndcg.loc["iALS"] > best_published[SPLITS],
)
ials = board.xs("iALS", level="model").loc[["lastfm", "ciao"]]
check(
    "cannot be told from WeightedSBLO on Last.fm and Ciao",
    (ials.low < 0) & (ials.high > 0),
)
check(
    "SBLO is the best on every split", ndcg.loc["SBLO"] > ndcg.reindex(PAPERS).max()
)

# %% [markdown]
# ## How much stronger than SBLO?
#
# The fixed splits have one run each, and do not set new users apart. So we return to [the fair comparison](17_fair_comparison.ipynb).
# No one setting suits all data, or both kinds of user, so the model has to be tuned. The search starts both from the
# defaults and from plain SBLO. The fair comparison ran it, and kept for this chapter the settings that it chose and the
# gains over SBLO, which was tuned for each kind of user too.

# %%
chosen = kept("settings-17_fair_comparison").query("dataset in @DATASETS")
gains = kept("gains-17_fair_comparison").query("dataset in @DATASETS")
settings = {dataset: [] for dataset in chosen.dataset.unique()}
for row in chosen.itertuples():
    tuned = model_of(row.setting)
    settings[row.dataset].append(("tuned", row.group, row.run, tuned))


# %% tags=["hide-input"]
GROUPS = {"warm": "with history", "cold": "new users"}
LABELS = {
    ("warm", "usual"): "with history",
    ("warm", "equal"): "… equal budgets",
    ("cold", "usual"): "new users",
    ("cold", "equal"): "… equal budgets",
}
gains = gains.set_index(["dataset", "group", "budget"]).sort_index()
for ax, dataset in panels(settings, figsize=(3.5, 1.9)):
    rows = gains.loc[dataset].loc[list(LABELS)].set_axis(LABELS.values())
    forest(ax, rows, colour("WeightedSBLO"))
    ax.set_xlabel("gain in AP over SBLO, %")
show(
    "WeightedSBLO is ahead of a tuned SBLO for both kinds of user. At equal budgets SBLO gets as many trials as WeightedSBLO. "
    "Lines are 95% intervals over users, and a filled dot is significant after Holm's correction.",
    alt="Four dots with intervals in a panel for each network. All lie right of zero.",
)
check(
    "WeightedSBLO is ahead of a tuned SBLO for both kinds of user.",
    gains.query("group in @GROUPS").low > 0,
)

medians = {}
for (dataset, group), rows in chosen.groupby(["dataset", "group"], sort=False):
    values = pd.DataFrame(model_of(s).parameters for s in rows.setting).median()
    # item_power has no effect where behavior is zero.
    values = values.drop("item_power") if group == "cold" else values
    medians[name(dataset), GROUPS[group]] = values
table(
    pd.DataFrame(medians).loc[list(model.parameters)],
    ".3g",
    "The median over the runs of each chosen parameter.",
)

# %% [markdown]
# ## Which changes matter?
#
# We set one parameter of each run's tuned model to zero, leave the others as they are, and measure it on the same
# probe sets. Such an *ablation* shows what the model leans on. It overstates what would be lost for good, since a new
# search would let other parameters make up for part of it.

# %%
tiny = sr.synthetic(170, 120, 0.7, picks=12, friends=10, communities=4)


@stored(small={"settings": lambda settings: settings[:1]}, tiny=lambda: tiny)
def change_one(data, settings, changes):
    """The gain in AP, in percent, from each change of (parameter, value)."""
    changed = [
        (f"{key} = {value}", group, run, replace(model, **{key: value}))
        for _, group, run, model in settings
        for key, value in changes
    ]
    found = sr.measure_settings(data, settings + changed).against("tuned")
    found = found[(found.metric == "ap") & found.group.isin(["warm", "cold"])]
    found[["gain", "low", "high"]] *= 100
    return found.drop(columns="metric")


synthetic = sr.synthetic(users=400, items=200, coupling=coupling, picks=8)
untuned = [("tuned", "cold", 0, sr.WeightedSBLO())]
live = change_one(synthetic, untuned, [("direct", 0), ("social", 0)])
table(
    live.set_index("model")[["gain", "low", "high"]].rename_axis("change"),
    "+.0f",
    "New users of a synthetic network: the gain in AP over the default setting, in percent, with its interval.",
)

# %% tags=["remove-input"]
check(
    "only the loss of `social` can be told from chance",
    live.model[(live.low > 0) | (live.high < 0)].tolist() == ["social = 0"],
)

# %% [markdown]
# With an untuned model on so small a network, only the loss of `social` can be told from chance. On real data we set
# each parameter to zero in turn, except the one that carries the model. That is `behavior` for users with history, and
# `social` for new users.

# %%
SHARED = [
    "popularity",
    "direct",
    "social_power",
    "hub_power",
    "vote_power",
    "novelty",
]
REMOVED = {"warm": ["social", "item_power", *SHARED], "cold": SHARED}


def of_group(settings, group):
    return [setting for setting in settings if setting[1] == group]


ablation = {
    (dataset, group): change_one(
        dataset, of_group(settings[dataset], group), [(key, 0) for key in keys]
    ).set_index("model")
    for group, keys in REMOVED.items()
    for dataset in settings
}

# %% tags=["hide-input"]
for (dataset, group), rows in ablation.items():
    _, ax = plt.subplots(figsize=(3.5, 2.4))
    rows = rows.rename(index=lambda change: change.removesuffix(" = 0"))
    forest(ax, rows.sort_values("gain"), colour(dataset))
    ax.set(title=f"{name(dataset)}, {GROUPS[group]}")
    ax.set_xlabel("gain in AP when set to zero, %")
show(
    "Users with history depend most on `item_power`, and new users on direct friendship. A filled dot is significant after Holm's correction.",
    alt="A dot and an interval for each parameter, in a panel for each network and kind of user. Most dots lie left of zero.",
)

# %% tags=["remove-input"]
with passage():
    lost = (
        -pd.concat(ablation)
        .gain.rename(lambda c: c.removesuffix(" = 0"), level=-1)
        .sort_index()
    )
    say(f"""
    For users with history, the largest loss comes from counting all shared items alike (`item_power`):
    {lost["epinions", "warm", "item_power"]:.1f}% on Epinions and {lost["lastfm", "warm", "item_power"]:.1f}% on Last.fm.
    For new users it comes from ignoring friendship itself (`direct`): {lost["epinions", "cold", "direct"]:.1f}% and
    {lost["lastfm", "cold", "direct"]:.1f}%. On Epinions they lose almost as much without `novelty`. The intercept
    (`popularity`) does nothing for users with history, and is worth {lost["lastfm", "cold", "popularity"]:.1f}% for new
    users on Last.fm. The effect of `vote_power` is nowhere significant. We keep it because it is cheap to tune: it changes only
    $V$, so $S$ need not be computed again.
    """)
    for dataset in ("epinions", "lastfm"):
        warm, cold = lost[dataset, "warm"], lost[dataset, "cold"]
        check(
            "Users with history depend most on `item_power`",
            warm.idxmax() == "item_power",
        )
        check("and new users on direct friendship", cold.idxmax() == "direct")
        check("does nothing for users with history", abs(warm.popularity) < 0.1)
    cold = lost["epinions", "cold"]
    check(
        "they lose almost as much without `novelty`",
        cold.novelty > 0.8 * cold.direct,
    )
    check(
        "is nowhere significant",
        [rows.p_holm["vote_power = 0"] >= 0.05 for rows in ablation.values()],
    )

# %% [markdown]
# ## Why λ₂ is zero for new users
#
# For new users the search holds $\lambda_2$ (`behavior`) at zero. A new user's row of $X$ is empty, but that does not
# prove zero to be the best value. The term $XX^\top$ still ties the *other* users to each other, and through the inverse
# in $S$ that changes the new user's weights. So we measure it, by giving the tuned settings a $\lambda_2$ above zero.

# %%
STRENGTHS = [0.001, 0.01, 0.1]
with_behavior = {
    dataset: change_one(
        dataset,
        of_group(settings[dataset], "cold"),
        [("behavior", strength) for strength in STRENGTHS],
    ).set_index("model")
    for dataset in settings
}


# %% tags=["hide-input"]
shown = {
    name(d): rows.apply(gain_in_words, axis=1) for d, rows in with_behavior.items()
}
table(
    pd.DataFrame(shown).set_axis(pd.Index(STRENGTHS, name="λ₂")),
    caption="New users: the gain in AP over λ₂ = 0, with its 95% interval.",
)
say("""
A very small $\\lambda_2$ makes no difference that we can measure, and larger ones do harm. So zero is as good as any
value that we tried, and it spares the search both $\\lambda_2$ and `item_power`, which then has no effect. We held the other parameters fixed, so this does not rule
out a better setting with $\\lambda_2 > 0$ somewhere else.
""")
for rows in with_behavior.values():
    check(
        "makes no difference that we can measure",
        rows.low.iloc[0] < 0 < rows.high.iloc[0],
    )
    check("larger ones do harm", rows.high.iloc[1:] < 0)


# %% [markdown]
# ## What we found

# %% tags=["remove-input"]
with passage():
    over = gains.gain.xs("usual", level="budget")
    say(f"""
    - **On four published splits, WeightedSBLO passes the published neural models, and Ranker passes WeightedSBLO.** On
      Last.fm the margins are small.
    - **WeightedSBLO is ahead of a tuned SBLO on both networks.** For users with history its AP is
      {over["epinions", "warm"]:.1f}% higher on Epinions and {over["lastfm", "warm"]:.1f}% on Last.fm. For new users the
      gains are {over["epinions", "cold"]:.1f}% and {over["lastfm", "cold"]:.1f}%.
    - **That is no test on unseen data**, since we developed the models with these networks in view.
    - **WeightedSBLO needs tuning**, once for each kind of user. Each fit is one solve, as for SBLO, but it has nine parameters to
      SBLO's two, and so a longer search.
    - **On [your own data](19_your_data.ipynb), start with [`Auto`](22_ranker.ipynb#Letting-the-data-choose)**, which
      chooses among these models.
    """)
    rows = gains.query("group in @GROUPS").reset_index()
    users = rows.group.map({"warm": "users with history", "cold": "new users"})
    budget = rows.budget.map({"usual": "", "equal": ", equal budgets"})
    rows = rows.assign(
        quantity="WeightedSBLO over SBLO, " + users + budget, value=rows.gain
    )
    leads = over_published.rename_axis("dataset").reset_index(name="value")
    rows = pd.concat(
        [rows, leads.assign(quantity="Ranker over the best published")]
    )
    keep(
        "headlines-18_stronger_model",
        rows[["quantity", "dataset", "value", "low", "high"]],
    )

# %% [markdown]
# ## Try it
#
# Four users form two pairs of friends, and only one of them has an item. Can SBLO offer it to that user's friend? Can
# WeightedSBLO, without its intercept?
#
# <details><summary>Solution</summary>
#
# No two users have a friend or an item in common, so SBLO's $G$ is diagonal, and it scores every unseen item zero. In
# WeightedSBLO the term $2sA$ joins the friends.
#
# ```python
# pairs = sr.Dataset.from_frames(
#     pd.DataFrame([("ann", "book")]), pd.DataFrame([("ann", "bo"), ("cy", "di")])
# )
# assert sr.SBLO().fit(pairs).scores("bo")[0, 0] == 0
# assert sr.WeightedSBLO(popularity=0).fit(pairs).scores("bo")[0, 0] > 0
# assert sr.WeightedSBLO(popularity=0, direct=0).fit(pairs).scores("bo")[0, 0] == 0
# ```
#
# </details>
