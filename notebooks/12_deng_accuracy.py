# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (deng-accuracy)=
# # The accuracy of SMD
#
# Does the social step make {ref}`SMD <social-diffusion>` more accurate than MD? On Epinions it improves the ranking
# score by {glue:text}`gain:.2f`%, where {cite:t}`deng2017` report {glue:text}`published_gain:.2f`%. But
# {glue:text}`tie_share:.0%` of that gain is the mere breaking of ties, the top of the list gets worse, and on Last.fm
# no $p$ beats MD.
#
# This chapter covers the paper's Table II and Figs. 3 to 5. Our copy has only the prose, so the tables and figures
# are rebuilt from it, and only the numbers that it quotes can be compared. Its account of the
# data is checked in the chapters on {ref}`statistics <statistics>` and {ref}`friends <friends>`. FriendFeed appears
# wherever its follow graph is not needed; if you have that file, add `"friendfeed"` to the list below.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

from socialrec.papers.deng import tables
from socialrec.papers.deng.claims import all_claims, verdicts
from socialrec.papers.deng.protocol import METRICS, gain
from socialrec.papers.deng.study import studies
from socialrec.papers.deng.tables import by_run, each_degree, of_group
from socialrec.papers.page import quote, table
from socialrec.papers.published import published
from socialrec.papers.style import colour, name, use_style

use_style()

# %%
DATASETS = ["epinions", "lastfm"]
study = studies(DATASETS)

# %% tags=["hide-input"]
tested = all_claims(study, "accuracy")
BAND = ("se", 2)


def panels(**options):
    _, axes = plt.subplots(1, len(DATASETS), squeeze=False, **options)
    for ax, dataset in zip(axes[0], DATASETS, strict=True):
        ax.set_title(name(dataset))
        yield ax, study[dataset]


# %% [markdown]
# (deng-table-2)=
# ## Four models, seven metrics
#
# Each run hides a random tenth of the interactions, and every user with a training item and a probe item counts. Lists
# have length 20, and the {ref}`protocol chapter <protocol>` defines the metrics. The paper's "Hybrid" is
# {ref}`HHP <diffusion>`. Both λ and $p$ are chosen for the lowest ranking score on the probe sets, as the paper
# chooses $p$.

# %% tags=["hide-input"]
means = {
    d: s.table.groupby("model")[list(METRICS)].mean() for d, s in study.items()
}
for dataset in ("epinions", "lastfm"):
    assert means[dataset].ranking_score.idxmin() == "HHP"
    assert means[dataset].precision.idxmax() == "HHP"
    assert (
        means[dataset].hamming.idxmax()
        == means[dataset].popularity.idxmin()
        == "HC"
    )
change = {
    key: gain(*means["epinions"].loc[["SMD", "MD"], key], key) for key in METRICS
}
assert [key for key, value in change.items() if value > 0] == ["ranking_score"]
assert study["lastfm"].best_p == 1
quote(precision_loss=-change["precision"])
tables.metric_tables(
    {dataset: s.table for dataset, s in study.items()},
    "Deng's Table II, recomputed: means of 20 runs.",
)

# %% [markdown]
# On Epinions SMD beats MD on ranking score and on nothing else: its precision is {glue:text}`precision_loss:.1f`%
# lower. HHP, which uses no friendships, is the most accurate on both networks. The paper says the same of Epinions.
#
# ## Beside the published numbers

# %% tags=["hide-input"]
numbers = {d: tables.numbers(s) for d, s in study.items()}
epinions, friendfeed = numbers["epinions"], numbers["friendfeed"]
for row in (epinions.loc["gain"], friendfeed.loc["md_ranking_score"]):
    assert row.low < row.published < row.high
quote(gain=epinions["mean"]["gain"], published_gain=epinions.published["gain"])
table(
    pd.concat(
        {
            name(d): tables.beside(numbers[d].iloc[:4])
            for d in ("epinions", "friendfeed")
        }
    ),
    caption="The paper does not print FriendFeed's ranking score for MD; it "
    "follows from SMD's, printed as 0.095, and the gain.",
)

# %% [markdown]
# Both numbers that we can check lie inside our intervals. The gain also settles a definition that our copy lacks: the
# ranking score could be a mean over users or over probe links, which gives active users more weight.

# %% tags=["hide-input"]
readings = tables.readings(study["epinions"]).loc["all"]
assert readings.high["links"] < epinions.published["gain"] / 4
quote(link_gain=readings["mean"]["links"], link_p=readings.best_p["links"])

# %% [markdown]
# Over links, the gain on Epinions would be {glue:text}`link_gain:.2f`% at its own best $p$ of
# {glue:text}`link_p:.2f`, far from the published value. So we take the mean over users.
#
# (deng-fig-3)=
# ## The less data, the larger the gain

# %% tags=["hide-input"] mystnb={"figure": {"caption": "SMD gains more as the training set shrinks, and overtakes HHP (Deng's Fig. 3). Both are tuned again at each size, SMD among values of p below 1. Bands are two standard errors over 3 runs.", "name": "fig-deng-probe"}, "image": {"alt": "Gain of SMD over MD and over HHP against the probe share, for each dataset. On Epinions it rises from about zero to nearly 30 percent; on Last.fm from minus 16 to above 20 percent."}}
for ax, s in panels(sharey=True):
    gains = tables.probe_gains(s)
    for rival in ("MD", "HHP"):
        look = {"color": colour(rival), "marker": "o", "label": f"over {rival}"}
        sns.lineplot(gains, x="share", y=rival, errorbar=BAND, ax=ax, **look)
    ax.axhline(0, color="#888888", linewidth=0.8)
    ax.set(xlabel="share of interactions in the probe", ylabel="SMD's gain, %")
plt.show()

sizes = {d: tables.probe_gains(study[d]).groupby("share").mean() for d in DATASETS}
for dataset in ("epinions", "lastfm"):
    assert sizes[dataset].MD.is_monotonic_increasing
    assert sizes[dataset].HHP.iloc[0] < 0 < sizes[dataset].HHP.iloc[-1]
chosen = study["epinions"].probe_sizes.groupby("share").p.max()
assert chosen.is_monotonic_decreasing
density = published("networks").set_index(["quantity", "dataset"]).value
assert density["link_density"].idxmax() == "friendfeed"
assert density["interaction_density"].idxmax() == "epinions"
quote(
    sparse_gain=sizes["epinions"].MD[0.8], p_dense=chosen[0.1], p_sparse=chosen[0.8]
)

# %% [markdown]
# The social network stays whole while the interactions thin out. With a fifth of them left, the gain on Epinions is
# {glue:text}`sparse_gain:.0f`%, and the best $p$ has fallen from {glue:text}`p_dense:.1f` to
# {glue:text}`p_sparse:.1f`. The paper puts SMD's better showing on FriendFeed down to that network being denser. That is
# {ref}`true of its friendships and false of its interactions <deng-table-1>`, and the figure suggests that the sparser
# interactions may be part of the reason.
#
# (deng-fig-4)=
# ## Every metric against p


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each metric against p, as a change from MD, where up is better (Deng's Fig. 4). On Epinions only the ranking score ever improves. On Last.fm it drops by a step as soon as p leaves 1. Bands are two standard errors over 3 runs.", "name": "fig-deng-p"}, "image": {"alt": "Seven panels, one for each metric, with a curve for each dataset against p from 0 to 1. Most Epinions curves lie below zero and rise to it at p = 1; the Last.fm curves are flatter."}}
def over_md(s, metric, group="all"):
    values = by_run(s.curves[s.curves.group == group], metric, "p")
    return values.apply(lambda column: gain(column, values[1], metric))


_, axes = plt.subplots(2, 4, figsize=(8.4, 4.6))
for ax, (metric, title) in zip(axes.flat, tables.TITLES.items(), strict=False):
    for d in DATASETS:
        points = over_md(study[d], metric).melt()
        look = {"color": colour(d), "label": name(d), "legend": False}
        sns.lineplot(points, x="p", y="value", errorbar=BAND, ax=ax, **look)
    ax.axhline(0, color="#888888", linewidth=0.8, zorder=0)
    ax.set(title=title, xlabel="share kept, p", ylabel="")
for ax in axes[:, 0]:
    ax.set_ylabel("gain over MD, %")
axes[1, 3].legend(*axes[0, 0].get_legend_handles_labels(), loc="center")
axes[1, 3].set_axis_off()
plt.show()

peaks = {key: over_md(study["epinions"], key).mean().max() for key in METRICS}
assert [key for key, peak in peaks.items() if peak > 0.1] == ["ranking_score"]
for key in ("hamming", "intra_diversity"):
    assert 0 < over_md(study["lastfm"], key)[0].mean() < 1
assert over_md(study["lastfm"], "ranking_score").mean().drop(1).max() < -10

# %% [markdown]
# The paper says that $p = 0$ greatly improves both diversities, above all for users of large degree. On Epinions it
# halves the inter-user diversity. With so many friends to each user, one social step spreads the resource over most of
# the network, and the lists drift toward the same popular items. On Last.fm, with far fewer friends, both
# diversities do rise, by under 1%.
#
# The sentence has another reading, since it speaks of the *first* step: the target might send the resource straight to
# their friends, as a {ref}`new user <social-diffusion>` does. That does raise both diversities, at a high price in
# accuracy, but it is not SMD at any $p$.

# %% tags=["hide-input"]
curves, first = study["epinions"].curves, study["epinions"].friends_first
options = {
    "MD": curves[curves.p == 1],
    "SMD, p = 0": curves[curves.p == 0],
    "friends first": first,
}
keys = ["ranking_score", "hamming", "intra_diversity", "popularity"]
diversity = pd.concat(options, names=["rule"]).groupby(
    ["group", "rule"], sort=False
)
diversity = diversity[keys].mean().loc[["all", "large"]]
for group in ("all", "large"):
    md, social, direct = (diversity.loc[group, model] for model in options)
    assert 0.45 < social.hamming / md.hamming < 0.6
    assert social.popularity > md.popularity
    assert (direct > md)[keys[:3]].all()
table(
    diversity.rename(columns=tables.TITLES).rename_axis([None, None]),
    tables.FORMATS,
    "Epinions, 3 runs: all users, and those of more than the mean degree.",
)

# %% [markdown]
# (deng-fig-5)=
# ## How much is the breaking of ties?
#
# MD gives exactly zero to every item that its resource cannot reach, and a probe item among those gets their
# middle rank. At $p = 1 - \varepsilon$ with $\varepsilon = 10^{-8}$, the social step is too weak to do anything but
# put tied items in order. The paper reports that this alone lowers the ranking score of every user.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "MD's zeros, and what ordering them does (Deng's Fig. 5). Ties are commonest at small degrees, and that is where p = 1 − 10⁻⁸ helps on Epinions. On Last.fm, where nearly all degrees are large, it does harm. Bands are two standard errors over 10 runs.", "name": "fig-deng-ties"}, "image": {"alt": "Left, the share of candidates that MD scores zero falls with user degree on all three datasets. Right, the gain from breaking ties falls from about ten percent to zero on Epinions, and is mostly negative on Last.fm."}}
_, (left, right) = plt.subplots(1, 2, figsize=(7.6, 3.1))
for dataset, s in study.items():
    rows = each_degree(s.ties)
    degree = rows.groupby("group").degree.transform("mean")
    look = {"color": colour(dataset), "marker": "o", "errorbar": BAND}
    sns.lineplot(x=degree, y=100 * rows.zeros, ax=left, label=name(dataset), **look)
    if s.links:
        sns.lineplot(x=degree, y=gain(rows.nudged, rows.md), ax=right, **look)
right.axhline(0, color="#888888", linewidth=0.8, zorder=0)
left.set(xscale="log", xlabel="user's degree", ylabel="candidates scored zero, %")
right.set(xscale="log", xlabel="user's degree", ylabel="gain at p = 1 − 10⁻⁸, %")
plt.show()

for s in study.values():
    bands = each_degree(s.ties).groupby("group")[["degree", "zeros"]].mean()
    assert bands.zeros.idxmax() == bands.degree.idxmin()
assert tested.verdict["epinions", "jump_by_degree"] == "holds"


# %% tags=["hide-input"]
def tie_facts(s):
    mean = of_group(s.ties, "all").drop(columns="group").mean()
    return {
        "users who gain at 1 − ε, %": 100 * mean.gained / mean.users,
        "users who lose at 1 − ε, %": 100 * mean.lost / mean.users,
        "gain at 1 − ε, %": gain(mean.nudged, mean.md),
        "the same without orphans, %": gain(mean.nudged_owned, mean.md_owned),
        "orphans among probe items, %": 100 * mean.orphans,
        "gain if popularity breaks ties, %": gain(mean.popular, mean.md),
        "gain at the best p, %": gain(mean.smd, mean.md),
    }


facts = pd.DataFrame({name(d): tie_facts(study[d]) for d in DATASETS})
won, lost, jump, _, _, popular, whole = facts["Epinions"]
_, _, harm, owned, orphans, _, _ = facts["Last.fm"]
assert 0 < lost < won < 10
assert popular < 0 < jump < whole
assert harm < 0 < owned
mean = of_group(study["epinions"].ties, "all").drop(columns="group").mean()
head, tail = gain(mean.smd_first, mean.md_first), gain(mean.smd_last, mean.md_last)
assert head < 0 < whole < tail
quote(won=won, lost=lost, tie_share=jump / whole, head=head, tail=tail, whole=whole)
quote(harm=-harm, orphans=orphans, owned=owned)
table(facts, ".2f", "Means of 10 runs. An orphan has no owner in the training set.")

# %% [markdown]
# On Epinions {glue:text}`won:.1f`% of users gain and {glue:text}`lost:.1f`% lose; the rest do not move. The claim
# holds on average and not for each user, since an item can also be put at the *end* of its ties. The jump makes up
# {glue:text}`tie_share:.0%` of the whole gain. It is not popularity in disguise: breaking the same ties by item
# degree gains nothing.
#
# So the gain depends on a convention that the prose does not state. Our mid-rank is the expectation under a random
# order, and gives {glue:text}`whole:.1f`% on these runs. A probe item put last among its ties would make that
# {glue:text}`tail:.1f`%, and one put first {glue:text}`head:.1f`%.
#
# On Last.fm the jump goes the other way and costs {glue:text}`harm:.0f`%. There {glue:text}`orphans:.0f`% of the probe
# items are *orphans*, artists whose only listeners were hidden. No diffusion reaches them. Under MD they share the
# middle rank of a large block of zeros, and SMD lifts much of that block above them. Without the orphans, the jump is
# a gain of {glue:text}`owned:.1f`%. The Epinions sample hides this weakness, because it keeps only items with at least
# seven users.
#
# (deng-steps)=
# ## Do more social steps help?
#
# The paper leaves this open. For each number of steps we choose $p$ again, among values at which 50% to
# 90% of the resource never leaves its first holder.


# %% tags=["hide-input"]
def by_steps(s):
    scores = by_run(s.steps, across="setting")
    smd = s.steps[s.steps.model == "SMD"].groupby("steps")
    rows = smd[["p", "ranking_score", "precision"]].mean()
    rows["gain over MD, %"] = [
        gain(scores[setting], scores["MD()"]).mean()
        for setting in smd.setting.first()
    ]
    return rows.rename(columns=name, index=int)


steps = pd.concat({name(d): by_steps(study[d]) for d in DATASETS})
for dataset in ("Epinions", "Last.fm"):
    assert steps.loc[dataset, "ranking score"].idxmin() == 1
    assert np.ptp(steps.loc[dataset, "precision"]) < 0.0003
table(steps, {"p": ".2f", "gain over MD, %": ".2f"}, "Means of 3 runs.")

# %% [markdown]
# They do not. One step has the lowest ranking score on both networks, and precision hardly moves.
#
# (smd-and-sblo)=
# ## SMD beside SBLO
#
# The two papers use the same data and never meet: Deng et al. tune for ranking score, and Lee et al. tune
# {ref}`SBLO <sblo>` for their AUPR. Here each model is tuned both ways, on a coarse grid in the first run, and judged
# by both papers' metrics.


# %% tags=["hide-input"]
def side_by_side(s):
    deng, lee = (s.side_by_side(k).groupby("rival", sort=False) for k in (20, 50))
    lee = lee.mean(numeric_only=True).eval("intra_similarity = 1 - intra_diversity")
    keys = ["paper_aupr", "precision", "recall", "f"]
    keys += ["intra_similarity", "hamming", "popularity"]
    both = {
        "Deng, L = 20": deng[list(METRICS)].mean().rename(columns=tables.TITLES),
        "Lee, L = 50": lee[keys].rename(columns=name),
    }
    frame = pd.concat(both, axis=1).T
    frame.columns = pd.MultiIndex.from_product(
        [["SMD", "SBLO"], ["for RS", "for AUPR"]]
    )
    return frame


both = {name(d): side_by_side(study[d]) for d in DATASETS}
for dataset in ("Epinions", "Last.fm"):
    score = both[dataset].loc["Deng, L = 20", "ranking score"]
    top = (
        both[dataset].loc["Lee, L = 50"].loc[["paper AUPR", "precision", "recall"]]
    )
    assert score.idxmin() == ("SBLO", "for RS")
    assert set(top.idxmax(axis=1)) == {("SBLO", "for AUPR")}
score = both["Epinions"].loc["Deng, L = 20", "ranking score"]
aupr = both["Epinions"].loc["Lee, L = 50", "paper AUPR"]
assert score.idxmax() == ("SBLO", "for AUPR")
assert aupr["SBLO", "for RS"] > aupr["SMD"].max()
score = both["Last.fm"].loc["Deng, L = 20", "ranking score"]
aupr = both["Last.fm"].loc["Lee, L = 50", "paper AUPR"]
assert score["SBLO"].max() < score["SMD"].min()
assert aupr["SBLO"].min() > aupr["SMD"].max()
runs = by_run(study["epinions"].side_by_side(20), across="rival")
assert (runs["SBLO for ranking_score"] < runs["SMD for ranking_score"]).all()
weak, strong = (
    study["epinions"].rivals[f"SBLO for {key}"]
    for key in ("ranking_score", "paper_aupr")
)
assert weak.social < strong.social
assert weak.behavior < strong.behavior
quote(weak=repr(weak), strong=repr(strong))
table(
    both["Epinions"],
    "#.4g",
    "Epinions, means of 3 runs. Each model is tuned for ranking score (RS) and for "
    "paper AUPR.",
)

# %% tags=["hide-input"]
table(
    pd.concat({key: both[key] for key in both if key != "Epinions"}, axis=1),
    "#.4g",
    "The same on the other data.",
)

# %% [markdown]
# With each model tuned as in its own paper, each wins its own paper's metric on Epinions. The figure shows where the
# probe items land.


# %% tags=["hide-input"] mystnb={"figure": {"caption": "How many more of the probe items SBLO has found than SMD, by each depth of the ranking. On Epinions SBLO leads for the first few hundred ranks and trails for the thousands after them, which the ranking score weighs just as much. Each model is tuned as in its own paper; bands are two standard errors over 3 runs.", "name": "fig-deng-depth"}, "image": {"alt": "Difference in the share of probe items found against depth on a log scale. On Epinions it is positive up to about rank 500 and negative after. On Last.fm it is positive, dips below zero, and peaks again near rank 10,000."}}
def lead(s):
    rows = s.depths[s.depths.group == "all"]
    found = rows.pivot(index=["depth", "run"], columns="model", values="found")
    return (100 * (found.SBLO - found.SMD)).rename("lead").reset_index()


for ax, s in panels(sharey=True):
    look = {"color": colour("SBLO"), "marker": "o", "errorbar": BAND}
    sns.lineplot(lead(s), x="depth", y="lead", ax=ax, **look)
    ax.axhline(0, color="#888888", linewidth=0.8, zorder=0)
    ax.set(xscale="log", xlabel="depth in the ranking")
    ax.set_ylabel("SBLO − SMD, % of probe items")
plt.show()

ahead = lead(study["epinions"]).groupby("depth").lead.mean()
assert (ahead.loc[:500] > 0).all()
assert (ahead.loc[1000:7000] < 0).all()
assert lead(study["lastfm"]).groupby("depth").lead.mean().idxmax() == 10000
late = study["lastfm"].depths.query("model == 'SBLO'").groupby("depth").found.mean()
assert 100 * (late[10000] - late[5000]) > orphans
parts = (
    study["epinions"].depths.query("model == 'SBLO'").groupby(["group", "depth"])
)
parts = parts[["found", "cost"]].mean()
below, total = parts.loc["negative"].iloc[0], parts.loc["all"].iloc[-1]
assert below.cost / total.cost > 3 * below.found
novelty = both["Epinions"].loc["Deng, L = 20", "novelty"]
assert novelty["SBLO", "for AUPR"] < 0.6 * novelty["SMD", "for RS"]
quote(below=below.found, below_cost=below.cost / total.cost)

# %% [markdown]
# SBLO is a regression, and can give a user a negative weight. Its lists hold far less of what is merely popular, and
# more hits, but it also makes confident mistakes. On Epinions it scores {glue:text}`below:.0%` of the
# probe items below zero, and those few make up {glue:text}`below_cost:.0%` of its ranking score. A diffusion never
# subtracts. On Last.fm the negative scores have a side effect: the orphans, at exactly zero, stand above them all, which
# makes the late peak in the figure.
#
# The loss is a matter of tuning, though, and not of the model. With smaller weights, {glue:text}`weak` in place of
# {glue:text}`strong`, SBLO beats SMD on both papers' main metrics at once. On Last.fm it does so under either tuning.
#
# ## Verdict
#
# The published gain on Epinions reproduces, and so does MD's score on FriendFeed. The gain is small, lies deep in the
# ranking, rests in part on how ties are counted, and does not carry over to Last.fm. Two statements fail on Epinions:
# that $p = 0$ makes the lists more diverse, and that every user gains from a tiny social step.

# %% tags=["hide-input"]
for key in ("p0_hamming_all", "p0_intra_diversity_all", "all_gain"):
    assert tested.verdict["epinions", key] == "fails"
assert tested.verdict["lastfm", "beats_md"] == "fails"
table(
    verdicts(tested).rename(columns=name),
    caption="The paper's claims, judged by 95% intervals. Last.fm is not in the "
    "paper. A dash: not claimed there, or not recomputed.",
)

# %% [markdown]
# The measure and the interval behind each verdict are folded here.

# %% tags=["hide-cell"]
table(tested.droplevel("key").rename(index=name), ".3g")

# %% [markdown]
# ## Try it
#
# The social path should be worth more when friendship follows taste. Check that on `sr.synthetic`, whose `coupling`
# sets how far it does: compare the ranking score at $p = 0$, where all the resource goes to friends, for couplings of 0
# and 1.
#
# ````{dropdown} Solution
# The coupling changes the friendships and leaves the interactions alone, so the two scores can be compared directly.
#
# ```python
# import socialrec as sr
#
# def score(coupling):
#     train, probe = sr.split(sr.synthetic(coupling=coupling, seed=0))
#     return sr.evaluate(sr.SMD(p=0).fit(train), probe).summary.ranking_score
#
# assert score(1) < 0.8 * score(0)
# ```
# ````
