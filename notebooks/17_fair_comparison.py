# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # A fair comparison
#
# [Lee et al. (2023)](https://arxiv.org/abs/2206.13072) choose each model's parameters on the probe set, and judge
# by the paper AUPR, which [gives no credit for a hit at rank 1](03_protocol.ipynb). Does SBLO still win when no choice
# has seen the probe set, the metric is average precision (AP), and three standard models join the field?
#
# For users with history it still has the highest AP of the published models, though on Epinions its lead is not
# significant. For new users it is a little ahead of a tuned random walk on Epinions, again not significantly, and a
# little behind it on Last.fm. The links add a few percent for users with history,
# and far more for new users.

# %% tags=["hide-input"]
import functools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.papers.conclusions import keep
from socialrec.papers.figures import forest, panels, show
from socialrec.papers.page import check, passage, say, table
from socialrec.papers.runs import gain_in_words
from socialrec.papers.settings import model_of, setting_of
from socialrec.papers.store import stored
from socialrec.papers.style import colour, name, use_style
from socialrec.papers.toy import toy

use_style()

# %% tags=["parameters"]
a, b = 0.6, 0.4  # RP3beta's two powers, on the toy network
penalty = 2  # EASE's penalty, on the toy network
coupling = 0.9  # how closely friendship follows taste in the synthetic network
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph

# %% [markdown]
# ## Three more baselines
#
# Simple models, once they are tuned, have often turned out to match newer ones
# ([Ferrari Dacrema et al., 2019](https://arxiv.org/abs/1907.06902)). So we add three to the papers' field. As before,
# $A$ holds the links and $B$ the interactions.
#
# **FriendsVote** counts the target's friends who have an item, so its scores are $AB$. Any social model should beat
# that.
#
# **RP3beta** ([Paudel et al., 2016](https://doi.org/10.1145/2955101)) is [mass diffusion](04_diffusion.ipynb) with two
# parameters. It raises the chance of each step to a power $a$, and divides an item's score by a power $b$ of its
# degree. With $D(k_\alpha)$ the diagonal matrix of the items' degrees and $D(k_i)$ that of the users', the weights
# and the scores are
#
# $$
# \begin{aligned}
# w &= B\, D(k_\alpha)^{-a} B^\top, \\
# R &= w\, D(k_i)^{-a} B\, D(k_\alpha)^{-b}. \qquad (1)
# \end{aligned}
# $$
#
# **EASE** ([Steck, 2019](https://arxiv.org/abs/1905.03375)) predicts each item's column of $B$ from the other columns,
# by a ridge regression with penalty $\ell$. Let $P = (I + B^\top B / \ell)^{-1}$. Steck shows that item $\beta$ then has the
# coefficient $-P_{\beta\alpha} / P_{\alpha\alpha}$ in the regression for item $\alpha$. So if user $i$ lacks $\alpha$, its score is
# $-(BP)_{i\alpha} / P_{\alpha\alpha}$. Now $BP = (I + BB^\top / \ell)^{-1} B$, and by equation (8) of [the chapter on SBLO](07_sblo.ipynb),
# $-(BP)_{i\alpha}$ is BLO's score for that item at $\lambda_2 = 1/\ell$. So EASE is BLO with one factor for each item.

# %%
network = toy()
A, B = network.links.toarray(), network.interactions.toarray()
k_user, k_item, unseen = np.maximum(B.sum(axis=1), 1), B.sum(axis=0), B == 0

w = (B * k_item**-a) @ B.T
R = w @ (k_user[:, None] ** -a * B * k_item**-b)
P = np.linalg.inv(np.eye(len(k_item)) + B.T @ B / penalty)
ease = sr.EASE(l2=penalty).fit(network).scores()
blo = sr.BLO(behavior=1 / penalty).fit(network).scores()

assert np.allclose(A @ B, sr.FriendsVote().fit(network).scores())
assert np.allclose(R, sr.RP3beta(alpha=a, beta=b).fit(network).scores())
assert np.allclose(ease[unseen], (-B @ P / P.diagonal())[unseen])
assert np.allclose(ease[unseen], (blo / P.diagonal())[unseen])

# %% [markdown]
# ## The protocol, by hand
#
# A setting that was chosen on the probe set has had a look at the answers. To avoid that, `sr.tune` splits the
# training set once more, and hides a part of it as the *validation set*. It tries settings, keeps the one with the
# best AP on the validation set, and fits it on the whole training set. Only then do we open the probe set. Here is one
# run for one model, on a [synthetic network](02_friends.ipynb#A-synthetic-network).

# %%
synthetic = sr.synthetic(users=400, items=200, coupling=coupling, picks=8)

train, probe = sr.split(synthetic, share=0.1, seed=0)
tuned = sr.tune(sr.SBLO, train, seed=0)
with_history = train.users[train.user_degree > 0]
by_hand = sr.evaluate(tuned, probe, users=with_history).summary.ap
print(f"{tuned} has an AP of {by_hand:.3f}")

# %% [markdown]
# Each run also makes a second split, for *new users*: it hides the whole history of a random fifth of the users who
# have friends. Every model is tuned again for them. The papers hide the users with the fewest items instead, but nearly
# everyone on Last.fm has 50. Our figures for new users are therefore not comparable with
# [Lee's](09_lee_cold_start.ipynb).
#
# `sr.compare` does all this for several models. It calls the users with history `warm` and the new users `cold`. It
# also divides the former into those with fewer items than the median user and the rest. It labels these `inactive` and
# `active`, but they are not Lee's groups, so we say *few items* and *many items*. The last column is the $p$-value of a
# paired $t$-test against the best model: the chance of so large a difference if the two were equally good.

# %%
live = sr.compare(synthetic, [sr.GRM, sr.FriendsVote, sr.BLO, sr.SBLO], runs=1)
means = live.summary.set_index(["group", "metric", "model"])["mean"]
assert np.isclose(means["warm", "ap", "SBLO"], by_hand)
live

# %% [markdown]
# The intervals here are not [those over splits](03_protocol.ipynb#What-an-interval-means). They come from drawing the
# users again at random, with replacement, many times (the *bootstrap* of
# [Efron, 1979](https://doi.org/10.1214/aos/1176344552)). They too say nothing about other networks.
#
# Two models are scored on the same users, so we test the differences, and a user who appears in several runs counts
# once. Among many pairs of models, some would differ by luck alone. The correction of
# [Holm (1979)](https://www.jstor.org/stable/4615733) allows for that, over all pairs and all groups, and we call a
# difference *significant* if its corrected $p$-value is below 0.05. The intervals are not corrected, so one can exclude
# zero where the test finds nothing.
#
# ## The search on real data
#
# The field holds the papers' models, the three baselines, and two models of our own: WeightedSBLO, from
# [the next chapter](18_stronger_model.ipynb), and its form without links, WeightedBLO. For new users, only popularity
# (GRM) and the models that can start from friends take part.
#
# Each setting that a search tries is a *trial*, and a model's *budget* is the number of trials that it gets. The
# budget grows with the number of parameters, so our own models get the most. We
# [come back to that](#Equal-budgets).

# %%
SOCIAL = [sr.FriendsVote, sr.SocMD, sr.SMD, sr.RWR, sr.SBLO, sr.WeightedSBLO]
DIFFUSION = [sr.MD, sr.HHP, sr.PD, sr.CosRAT, sr.RP3beta]
FIELD = {
    "warm": [sr.GRM, *DIFFUSION, sr.EASE, sr.BLO, sr.WeightedBLO, *SOCIAL],
    "cold": [sr.GRM, *SOCIAL],
}
budgets = {
    group: {
        kind.__name__: sr.default_trials(kind, synthetic, cold=group == "cold")
        for kind in models
    }
    for group, models in FIELD.items()
}

# %% tags=["hide-input"]
GROUPS = {"warm": "with history", "cold": "new users"}
shown = pd.DataFrame(budgets).query("warm > 1").sort_values("warm", kind="stable")
table(
    shown.astype(float).rename(index=name, columns=GROUPS),
    ".0f",
    "Each model's budget of trials. GRM, MD and FriendsVote have no parameters.",
)
check(
    "our own models get the most",
    set(shown.index[-2:]) == {"WeightedBLO", "WeightedSBLO"},
)

# %% [markdown]
# On real data the searches take many minutes, so we do the work of `sr.compare` in two
# [stored](03_protocol.ipynb#Stored-results) steps. The first is the cell that we wrote by hand, with `held_out` making
# either kind of split. It records each choice as the model's name and its parameters. Epinions is slow to search, so
# it gets a single run, and its intervals are wider than Last.fm's. You can skip `rescore`, `tiny` and `two_models`: they
# only let the book check a stored search cheaply.


# %%
def as_row(data, model, group, run):
    """A setting, and its AP on the probe set of one run."""
    train, probe, users = sr.held_out(data, cold=group == "cold", seed=run)
    result = sr.evaluate(model.fit(train), probe, users=users, lists=False)
    labels = {"model": type(model).__name__, "group": group, "run": run}
    return labels | {"setting": setting_of(model), "ap": result.summary.ap}


def rescore(data, found, **_):
    """How the book's tests check a stored search without repeating it."""
    rows = found.itertuples()
    return pd.DataFrame(
        as_row(data, model_of(r.setting), r.group, r.run) for r in rows
    )


# %%
# Before a replay, a quick run on this network shows whether the code has changed.
tiny = sr.synthetic(170, 120, 0.7, picks=12, friends=10, communities=4)


@functools.cache  # so that no search is made twice
def search(data, kind, group, run, trials):
    train = sr.held_out(data, cold=group == "cold", seed=run).train
    model = sr.tune(kind, train, seed=run, cold=group == "cold", trials=trials)
    return as_row(data, model, group, run)


@stored(
    small={"run": 0, "trials": 4}, tiny=lambda: tiny, recheck=rescore, search="tune"
)
def validated_settings(data, models, group, run, trials=None):
    """Each model's setting, chosen inside the training set of one run."""
    return pd.DataFrame(search(data, kind, group, run, trials) for kind in models)


assert np.isclose(validated_settings(synthetic, [sr.SBLO], "warm", 0).ap, by_hand)

# %%
RUNS = {"epinions": 1, "lastfm": 5, "friendfeed": 3}
chosen = {
    dataset: pd.concat(
        validated_settings(dataset, models, group, run)
        for group, models in FIELD.items()
        for run in range(RUNS[dataset])
    )
    for dataset in DATASETS
}

# %% tags=["hide-input"]
OURS = ["WeightedSBLO", "WeightedBLO"]
first_run = {
    (name(dataset), name(row.model), parameter): float(value)
    for dataset, rows in chosen.items()
    for row in rows.query("run == 0 and group == 'warm'").itertuples()
    for parameter, value in model_of(row.setting).parameters.items()
    if row.model not in OURS and parameter != "steps"
}
table(
    pd.Series(first_run).unstack(0, sort=False),
    ".3g",
    "The settings that the first run chose for users with history. The next chapter has those of WeightedSBLO.",
)

# %% [markdown]
# A search starts from the model's defaults and moves one parameter at a time. The defaults were not chosen blind
# to these networks, for the papers' models or for ours.
#
# The second step, `sr.measure_settings`, measures those settings on the probe sets of all runs together, and finds each model's *gain* over a
# few rivals: by how many percent its AP is higher.


# %%
def settings_of(choices, suffix=""):
    rows = choices.itertuples()
    return [(r.model + suffix, r.group, r.run, model_of(r.setting)) for r in rows]


def two_models(settings):
    """The few settings that are enough for the quick run on `tiny`."""
    names = ("SBLO", "WeightedSBLO")
    return [
        (model, group, run, setting)
        for model, group, run, setting in settings
        if model in names and run == 0
    ]


@stored(small={"settings": two_models, "rivals": ["SBLO"]}, tiny=lambda: tiny)
def probe_results(data, settings, rivals):
    """Each model's mean metrics, and its gain in AP over each rival."""
    found = sr.measure_settings(data, settings)
    keys = ["group", "model", "users"]
    means = found.summary.pivot(index=keys, columns="metric", values="mean")
    gains = pd.concat(found.against(rival).assign(rival=rival) for rival in rivals)
    gains = gains[gains.metric == "ap"].drop(columns="metric")
    gains[["gain", "low", "high"]] *= 100
    return means.reset_index().merge(gains)


# %%
RIVALS = ["SBLO", "RWR", "BLO", "WeightedBLO", "MD", "GRM"]
results = {
    dataset: probe_results(dataset, settings_of(chosen[dataset]), RIVALS)
    for dataset in DATASETS
}


def versus(results, rival, group):
    """The gains over one rival for one group, by model."""
    rows = results[(results.rival == rival) & (results.group == group)]
    return rows.set_index("model").sort_values("gain", ascending=False)


# %% [markdown]
# ## Users with history


# %% tags=["hide-input"]
def gains_of(ax, rows, models):
    labels = rows.index.str.replace("RWR", name("RWR")).map(name)
    forest(ax, rows.set_axis(labels), map(colour, models))


def league(group):
    for dataset, rows in results.items():
        rows = rows[rows.group == group].groupby("model").first()
        shown = rows[["ap", "ndcg", "recall"]].sort_values("ap", ascending=False)
        caption = f"{name(dataset)}, {GROUPS[group]}: {rows.users.max():,} users. NDCG and recall are for lists of 50."
        table(shown.rename(index=name, columns=name), caption=caption)


for ax, dataset in panels(results, figsize=(3.5, 3.3)):
    rows = versus(results[dataset], "SBLO", "warm").drop(["GRM", "FriendsVote"])
    gains_of(ax, rows, rows.index)
    ax.set_xlabel("gain in AP over SBLO, %")
show(
    "For users with history, only our own two models are ahead of SBLO. Lines are 95% intervals, and a filled dot differs significantly from SBLO. "
    "GRM and FriendsVote lie far to the left, and are only in the tables.",
    alt="A dot and an interval for each model, a panel for each network. Most lie left of the zero line that marks SBLO; WeightedSBLO and WeightedBLO lie right of it.",
)
league("warm")

# %% tags=["remove-input"]
with passage():
    epinions, lastfm = (
        versus(results[d], "SBLO", "warm") for d in ("epinions", "lastfm")
    )
    close = epinions.drop(OURS).query("p_holm >= 0.05").index
    say(f"""
    SBLO has the highest AP of the published models on both networks. On Epinions its lead is slim. RP3beta, which needs
    neither links nor a linear solve, is {-epinions.gain.RP3beta:.1f}% behind. With one run the corrected tests are weak,
    and SBLO's lead is not significant over any of these: {", ".join(map(name, close))}.

    On Last.fm even the best diffusion model is
    {-lastfm.gain[[kind.__name__ for kind in DIFFUSION]].max():.0f}% behind. That lead is due to the regression and not to
    the links, since BLO is within {-lastfm.gain.BLO:.1f}%.
    """)
    ahead = [set(rows.index[rows.gain > 0]) for rows in (epinions, lastfm)]
    check(
        "only our own two models are ahead of SBLO", [a == set(OURS) for a in ahead]
    )
    check(
        "SBLO has the highest AP of the published models on both networks.",
        [a <= set(OURS) for a in ahead],
    )
    check("On Epinions its lead is slim.", "RP3beta" in close)
    check(
        "due to the regression and not to the links",
        lastfm.gain.drop(OURS).idxmax() == "BLO",
    )

# %% [markdown]
# ## New users

# %% tags=["hide-input"]
for ax, dataset in panels(results, figsize=(3.5, 2.2)):
    rows = versus(results[dataset], "SBLO", "cold")
    gains_of(ax, rows, rows.index)
    ax.set_xlabel("gain in AP over SBLO, %")
show(
    "For new users, the RWR-based model is a little behind SBLO on Epinions, and a little ahead of it on Last.fm. A filled dot differs significantly from SBLO.",
    alt="A dot and an interval for each model, a panel for each network. WeightedSBLO lies right of the zero line, the RWR-based model near it, and GRM far to the left.",
)
league("cold")

# %% tags=["remove-input"]
with passage():
    epinions, lastfm = (
        versus(results[d], "SBLO", "cold") for d in ("epinions", "lastfm")
    )
    over_rwr = {
        d: versus(results[d], "RWR", "cold").loc["SBLO"]
        for d in ("epinions", "lastfm")
    }
    say(f"""
    SBLO's gain over the tuned RWR-based model is {gain_in_words(over_rwr["epinions"])} on Epinions, where the brackets hold
    the 95% interval. That excludes zero, although the lead is not significant after the correction. On Last.fm the gain is
    {gain_in_words(over_rwr["lastfm"])}, so SBLO is significantly behind. Which of the two is better depends on the network, and
    under this protocol neither wins by much. SBLO does beat a plain count of the friends' items,
    and SMD does not.
    """)
    check(
        "That excludes zero, although the lead is not significant after the correction.",
        over_rwr["epinions"].low > 0 and epinions.p_holm.RWR >= 0.05,
    )
    check(
        "a little behind SBLO on Epinions, and a little ahead of it on Last.fm",
        -10 < epinions.gain.RWR < 0 < lastfm.gain.RWR < 10,
    )
    check("so SBLO is significantly behind", lastfm.p_holm.RWR < 0.05)
    for rows in (epinions, lastfm):
        vote = rows.loc["FriendsVote"]
        check(
            "SBLO does beat a plain count of the friends' items, and SMD does not.",
            vote.gain < 0 and vote.p_holm < 0.05 and vote.gain > rows.gain.SMD,
        )

# %% [markdown]
# ## Equal budgets
#
# WeightedSBLO had several times the trials of any published model. Is that why it is first? We search again for each
# published model that has more than one parameter, with as many trials as WeightedSBLO had. These searches are long, so
# we make them for the first runs only. The models with one parameter keep their budget, since there is only a line to search.

# %%
LONGER = {"warm": [sr.RP3beta, sr.RWR, sr.SBLO], "cold": [sr.RWR, sr.SBLO]}
LONGER_RUNS = {"epinions": 1, "lastfm": 2, "friendfeed": 1}

longer, equal = {}, {}
for dataset in DATASETS:
    runs = range(LONGER_RUNS[dataset])
    longer[dataset] = pd.concat(
        validated_settings(
            dataset, models, group, run, budgets[group]["WeightedSBLO"]
        )
        for group, models in LONGER.items()
        for run in runs
    )
    repeated = ["WeightedSBLO", *longer[dataset].model]
    usual = chosen[dataset].query("model in @repeated and run in @runs")
    settings = settings_of(usual) + settings_of(longer[dataset], ", longer")
    rivals = sorted({setting[0] for setting in settings} - {"WeightedSBLO"})
    equal[dataset] = probe_results(dataset, settings, rivals)

# %%
both = {}
for dataset in DATASETS:
    same_runs = chosen[dataset][chosen[dataset].run < LONGER_RUNS[dataset]]
    usual_ap = same_runs.groupby(["group", "model"]).ap.mean()
    longer_ap = longer[dataset].groupby(["group", "model"]).ap.mean()
    both[dataset] = pd.DataFrame(
        {"usual budget": usual_ap, "equal budget": longer_ap}
    )

# %% tags=["hide-input"]
at_equal = {
    (dataset, group): rows.query("model == 'WeightedSBLO' and group == @group")
    .set_index("rival")
    .sort_index()
    for group in GROUPS
    for dataset, rows in equal.items()
}
for (dataset, group), rows in at_equal.items():
    _, ax = plt.subplots(figsize=(3.5, 0.9 + 0.25 * len(rows)))
    gains_of(ax, rows, rows.index.str.removesuffix(", longer"))
    ax.set(title=f"{name(dataset)}, {GROUPS[group]}")
    ax.set_xlabel("WeightedSBLO's gain in AP, %")
show(
    "WeightedSBLO's gain over each rival hardly changes when the rival's search is longer. A filled dot is a significant gain.",
    alt="Pairs of dots with intervals, one pair for each rival, by network and kind of user. The two dots of a pair lie close together, right of zero.",
)

for dataset in DATASETS:
    shown = both[dataset].query("`equal budget`.notna() or model == 'WeightedSBLO'")
    shown = shown.sort_values(["group", "usual budget"], ascending=False)
    runs = (
        "the first run"
        if LONGER_RUNS[dataset] == 1
        else f"the first {LONGER_RUNS[dataset]} runs"
    )
    table(
        shown.rename(index=GROUPS).rename(index=name).rename_axis([None, None]),
        caption=f"{name(dataset)}: AP on the probe set in {runs}.",
    )

# %% tags=["remove-input"]
with passage():
    both = pd.concat(both)
    usual = both["usual budget"]
    change = 100 * (both["equal budget"] / usual - 1).dropna()
    ranks = [
        ap.groupby(level=[0, 1]).rank(ascending=False)
        for ap in (usual, both["equal budget"].fillna(usual))
    ]
    say(f"""
    The longer searches change a rival's AP by {change.min():+.1f}% to {change.max():+.1f}%. More trials can make it worse,
    because they fit the noise of the validation set more closely. The order of the models does not change, on either network or
    for either kind of user. WeightedSBLO stays first, and its lead over each of the three remains significant.
    """)
    check("The order of the models does not change", ranks[0] == ranks[1])
    check(
        "its lead over each of the three remains significant",
        pd.concat(at_equal).eval("gain > 0 and p_holm < 0.05"),
    )
    check("More trials can make it worse", change.min() < 0)
    check("hardly changes when the rival's search is longer", change.abs() < 3)
    check(
        "WeightedSBLO stays first", ranks[1].xs("WeightedSBLO", level="model") == 1
    )

# %% [markdown]
# ## What tuning on the probe set is worth
#
# We now give SBLO the papers' advantage. In each run we lay a grid around the validated setting, from a third of each
# parameter to three times it, and keep whichever setting does best on the probe set itself.


# %%
@stored(
    small={"settings": lambda settings: settings[:1], "factors": [1, 3]},
    tiny=lambda: tiny,
    recheck=rescore,
    search="tune",
)
def peeked_settings(data, settings, factors=(1 / 3, 0.6, 1, 1.7, 3)):
    """The setting of SBLO near each given one that is best on the probe set."""
    rows = []
    for _, group, run, start in settings:
        train, probe, users = sr.held_out(data, cold=group == "cold", seed=run)
        grid = sr.grid(
            sr.SBLO,
            social=[start.social * factor for factor in factors],
            behavior=[start.behavior * factor for factor in factors],
        )
        trials = sr.sweep(grid, [(train, probe)], users=users, lists=False)
        best = max(trials, key=lambda trial: trial.result.summary.ap)
        rows.append(as_row(data, best.model, group, run))
    return pd.DataFrame(rows)


peeking = {}
for dataset in DATASETS:
    validated = chosen[dataset].query("model == 'SBLO'")
    peeked = peeked_settings(dataset, settings_of(validated))
    ways = {"validated": validated, "on the probe set": peeked}
    peeking[dataset] = pd.DataFrame(
        {
            way: rows.groupby("group", sort=False).ap.mean()
            for way, rows in ways.items()
        }
    )
peeking = pd.concat(peeking)
peeking["gain, %"] = 100 * (peeking["on the probe set"] / peeking.validated - 1)

# %% tags=["hide-input"]
table(
    peeking.rename(index=GROUPS).rename(index=name).rename_axis([None, None]),
    {"gain, %": "+.1f"},
    "SBLO's AP on the probe set, by where its setting was chosen. Means over the runs.",
)
with passage():
    flattery = peeking["gain, %"]
    over_blo = versus(results["epinions"], "BLO", "warm").gain.SBLO
    say(f"""
    The advantage is worth at most {flattery.max():.1f}%. On Epinions that is far less than the {over_blo:.1f}% that the
    links add for users with history. Two parameters cannot fit much of the noise of so many users, so tuning on the probe
    set did not make SBLO's result. The scorecard lists it among the [departures](16_scorecard.ipynb#Departures).
    """)
    check("far less than the", 2 * flattery["epinions"] < over_blo)
    check("did not make SBLO's result", flattery.between(-1e-4, 3))
    departure = {
        "departure": 8,
        "quantity": "SBLO's AP on Epinions",
        "text": peeking.validated["epinions", "warm"],
        "computed": peeking["on the probe set"]["epinions", "warm"],
        "published": np.nan,
    }
    keep("departures-17_fair_comparison", pd.DataFrame([departure]))

# %% [markdown]
# ## When do the links help?
#
# Three social models have a *twin* that differs only in ignoring the links, so the gain over the twin is what the links
# add. For new users a twin has nothing to go on, and the fair rival is popularity.

# %%
TWINS = {"SMD": "MD", "SBLO": "BLO", "WeightedSBLO": "WeightedBLO"}


def link_gains(results):
    """Each social model's gain over its twin, by group and model."""
    twin = np.where(results.group == "cold", "GRM", results.model.map(TWINS))
    rows = results[results.model.isin(TWINS) & (results.rival == twin)]
    return rows.set_index(["group", "model"])


links = {dataset: link_gains(results[dataset]) for dataset in DATASETS}

# %% tags=["hide-input"]
KINDS = {"active": "many items", "inactive": "few items", "cold": "new"}
for ax, dataset in panels(links, figsize=(3.5, 2.8)):
    order = [(group, model) for group in KINDS for model in TWINS]
    rows = links[dataset].reindex(order).dropna()
    labels = [f"{KINDS[group]}: {model}" for group, model in rows.index]
    gains_of(ax, rows.set_axis(labels), rows.index.get_level_values("model"))
    ax.set_xlabel("gain in AP from links, %")
show(
    "The less we know of a user, the more the links add. The gain is over the model's twin, and for new users over popularity. A filled dot is significant.",
    alt="A dot and an interval for each model and kind of user, a panel for each network. Those of users with many or few items lie near zero, and those of new users far to the right.",
)
shown = {
    name(dataset): rows.apply(gain_in_words, axis=1)
    for dataset, rows in links.items()
}
shown = pd.DataFrame(shown).loc[list(GROUPS)].rename(index=GROUPS)
table(
    shown.rename_axis([None, None]),
    caption="The gain in AP from the links, with its 95% interval.",
)

# %% tags=["remove-input"]
with passage():
    epinions, lastfm = links["epinions"].gain, links["lastfm"].gain
    p = [
        model_of(row.setting).p
        for row in chosen["epinions"]
        .query("model == 'SMD' and group == 'warm'")
        .itertuples()
    ]
    say(f"""
    On Epinions the links add {epinions["active", "SBLO"]:.1f}% to SBLO's AP for users with many items and
    {epinions["inactive", "SBLO"]:.1f}% for those with few, and for new users SBLO is {epinions["cold", "SBLO"]:.0f}% above
    popularity. On Last.fm only {links["lastfm"].users["inactive", "SBLO"]} users have few items, so their intervals are wide.
    For all its users with history the links add {lastfm["warm", "SBLO"]:.1f}%. That is near the limit of what
    [the earlier test](11_lee_randomization.ipynb) could detect, which chose from a coarse grid by paper AUPR.

    SMD gains nothing for users with history. Tuned for AP on Epinions, it chooses $p = 1$, which switches its social step
    off. That does not contradict [the gain that Deng et al. report](12_deng_accuracy.ipynb). Theirs is in the ranking
    score, which is decided far down the list, whereas AP is decided near its top.
    """)
    for gains in (epinions, lastfm):
        by_group = gains.unstack("group").drop("SMD")
        check(
            "The less we know of a user, the more the links add.",
            (by_group.active < by_group.inactive)
            & (by_group.inactive < by_group.cold),
        )
        check(
            "far more for new users", gains["cold"].min() > 4 * gains["warm"].max()
        )
        check(
            "The links add a few percent for users with history",
            0 < gains["warm", "SBLO"] < 10,
        )
        check(
            "SMD gains nothing for users with history.",
            abs(gains["warm", "SMD"]) < 0.1,
        )
    check("it chooses $p = 1$", set(p) == {1})

# %% [markdown]
# ## What we found

# %% tags=["remove-input"]
with passage():
    say(f"""
    - **For users with history, SBLO still has the highest AP of the published models.** On Epinions, where we have one run,
      its lead is not significant, and RP3beta comes close without any links.
    - **For new users, a tuned RWR-based model is a close rival.** SBLO's gain over it is {over_rwr["epinions"].gain:+.1f}% on
      Epinions and {over_rwr["lastfm"].gain:+.1f}% on Last.fm.
    - **Tuning on the probe set was worth little**: {flattery.max():.1f}% at most.
    - **The links matter mainly for new users.** They lift SBLO {epinions["cold", "SBLO"]:.0f}% above popularity on Epinions
      and {lastfm["cold", "SBLO"]:.0f}% on Last.fm. For users with history they add {epinions["warm", "SBLO"]:.1f}% and
      {lastfm["warm", "SBLO"]:.1f}%.
    - **Our own model is first, also at equal budgets.** But we developed it with these networks in view, an advantage
      that no budget evens out.
    """)

# %% tags=["remove-input"]
# For the front page and the next chapter.
HEADLINES = {
    "SBLO over BLO, users with history": ("BLO", "warm"),
    "SBLO over popularity, new users": ("GRM", "cold"),
    "SBLO over RWR, new users": ("RWR", "cold"),
}
headlines = []
for quantity, (rival, group) in HEADLINES.items():
    for dataset in DATASETS:
        sblo = versus(results[dataset], rival, group).loc["SBLO"]
        headlines.append([quantity, dataset, sblo.gain, sblo.low, sblo.high])
columns = ["quantity", "dataset", "value", "low", "high"]
keep("headlines-17_fair_comparison", pd.DataFrame(headlines, columns=columns))

ours = pd.concat(chosen, names=["dataset"]).query("model == 'WeightedSBLO'")
keep("settings-17_fair_comparison", ours.droplevel(1).reset_index())

usual = pd.concat(results, names=["dataset"]).query("rival == 'SBLO'")
matched = pd.concat(equal, names=["dataset"]).query("rival == 'SBLO, longer'")
ours = pd.concat([usual.assign(budget="usual"), matched.assign(budget="equal")])
ours = ours.query("model == 'WeightedSBLO'").reset_index()
columns = ["budget", "dataset", "group", "gain", "low", "high", "p_holm"]
keep("gains-17_fair_comparison", ours[columns])

# %% [markdown]
# ## Try it
#
# What does `sr.compare` say of the links when the coupling is zero, so that friendship says nothing about taste?
#
# <details><summary>Solution</summary>
#
# The links do not help users with history, and a new user is better served by popularity than by SBLO.
#
# ```python
# unrelated = sr.synthetic(users=600, items=400, coupling=0, picks=8)
# result = sr.compare(unrelated, [sr.GRM, sr.BLO, sr.SBLO], runs=3)
# verdict = result.social_gain.set_index("group").verdict
# assert verdict["warm"] != "helps" and verdict["cold"] == "hurts"
# ```
#
# </details>
