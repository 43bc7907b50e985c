# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Learning to rank
#
# Each model so far has one opinion of an item, and we have searched for the setting that makes that opinion best. But the
# evidence is spread over several models: one knows taste, another the friends, a third the fashion. Can we learn from the
# data how much to believe each?
#
# Yes: a small regression that reorders each user's best items beats a long search on three of our four real networks, and
# is undecided on the fourth. It is our own model, and goes beyond both papers. Like any learner it will also pick up an accident
# of how a dataset was made, so much of this chapter is about not being fooled.

# %% tags=["hide-input"]
import functools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import socialrec as sr
from socialrec.papers.figures import forest, panels, show
from socialrec.papers.page import check, passage, say, table
from socialrec.papers.runs import estimate, gain_in_words
from socialrec.papers.settings import model_of, setting_of
from socialrec.papers.store import stored
from socialrec.papers.style import colour, name, use_style

use_style()

# %% tags=["parameters"]
coupling = 0.8  # how closely friendship follows taste in the synthetic network
length = 60  # of the shortlists in our own small ranker
fewest = 10  # the filter below keeps the items that have at least this many likes
DATASETS = ["epinions", "lastfm", "lastfm-tags", "ciao"]

# %% [markdown]
# ## A ranker in three steps
#
# The toy network is too small to learn from, so we take a [synthetic one](02_friends.ipynb#A-synthetic-network).
#
# **1. Make a shortlist.** To weigh every item for every user would be slow, and most are hopeless. So a *base model*, here
# [mass diffusion](04_diffusion.ipynb) (MD), picks each user's best few items. We describe each by some numbers, its *features*: its rank under the base model, its
# degree, and how many of the user's friends have it. We take logarithms, because one more friend says much after none and
# little after twenty.

# %%
network = sr.synthetic(users=800, items=500, coupling=coupling, picks=12)
train, probe = sr.split(network)


def shortlists(data):
    """MD's lists, and the features of each listed item."""
    lists = sr.MD().fit(data).recommend(k=length)
    rows, columns = data.rows(lists.user), data.items.get_indexer(lists["item"])
    counts = {
        "rank": lists["rank"],
        "degree": 1 + data.item_degree[columns],
        "friends": 1 + (data.links @ data.interactions)[rows, columns],
    }
    return lists, np.log(pd.DataFrame(counts))


# %% [markdown]
# **2. Make examples.** We must not look at the probe set, so we split the training set once more. The shortlists are made
# from the part that we keep. A listed item is a *hit* if it is among the likes that we hid, and otherwise a *miss*.

# %%
kept, hidden = sr.split(train, seed=1)
lists, features = shortlists(kept)
pairs = pd.MultiIndex.from_frame(lists[["user", "item"]])
hit = pairs.isin(pd.MultiIndex.from_frame(hidden.pairs()))

# %% tags=["hide-input"]
bands = pd.cut(lists["rank"], np.linspace(0, length, 5), labels=False)
known = (features.friends > np.log(2.5)).map({True: "two or more", False: "fewer"})
rates = 100 * pd.Series(hit).groupby([known, bands]).mean().unstack(0)
_, ax = plt.subplots(figsize=(3.8, 2.5))
for label, shade in {"two or more": "FriendsVote", "fewer": "GRM"}.items():
    ax.plot(rates.index + 1, rates[label], "o-", color=colour(shade), label=label)
ax.set(xlabel="quarter of MD's shortlist", ylabel="hits, %", xticks=[1, 2, 3, 4])
ax.set_ylim(0)
ax.legend(title="friends who have it")
show(
    "Hits thin out down the shortlist. But in every part of it, an item that several friends have is the likelier hit, and MD knows nothing of friends.",
    alt="Two falling lines of the share of hits. That of the items which two or more friends have lies above the other.",
)
check(
    "an item that several friends have is the likelier hit",
    rates["two or more"] > rates.fewer,
)

# %% [markdown]
# **3. Learn, and reorder.** A *logistic regression* turns the features $x_1, x_2, \dots$ of an item into a chance of being a
# hit,
#
# $$
# \pi = \frac{1}{1 + e^{-z}}, \qquad z = c_0 + \sum_j c_j x_j. \qquad (1)
# $$
#
# It chooses the *coefficients* $c$ under which our hits and misses are most probable. That is, it maximises
#
# $$
# \sum_{\text{hits}} \log \pi + \sum_{\text{misses}} \log (1 - \pi), \qquad (2)
# $$
#
# less a small penalty on the squares of the $c_j$. We then make the shortlists again, from the whole training set, and sort
# each by $z$.

# %%
regression = LogisticRegression(solver="newton-cholesky").fit(features, hit)
coefficients = pd.Series(regression.coef_[0], features.columns)

lists, features = shortlists(train)
z = regression.intercept_ + features @ coefficients
assert np.allclose(1 / (1 + np.exp(-z)), regression.predict_proba(features)[:, 1])
reordered = lists.assign(rank=z.groupby(lists.user).rank("first", ascending=False))

ranker = sr.Ranker(base=sr.MD()).fit(train)
tops = {"MD": lists, "ours": reordered, "sr.Ranker": ranker.recommend(k=length)}
ndcg = pd.Series(
    {
        label: sr.evaluate(top, probe, train=train, k=20).summary.ndcg
        for label, top in tops.items()
    }
)

# %% tags=["hide-input"]
table(coefficients.to_frame("coefficient"), "+.2f", "What our ranker learned.")
table(ndcg.to_frame("NDCG@20"), caption="On the probe set.")
with passage():
    say(f"""
    A later rank counts against an item, and friends count for it. Three features raise MD's NDCG by
    {ndcg.ours / ndcg.MD - 1:.0%}. The last row is the library's version.
    """)
    check(
        "A later rank counts against an item, and friends count for it.",
        coefficients["rank"] < 0 < coefficients.friends,
    )
    check("Three features raise MD's NDCG", ndcg.ours > ndcg.MD)

# %% [markdown]
# ## What the library adds
#
# `sr.Ranker` takes the same three steps, with more care in each.
#
# - **A wider shortlist.** To the base model's best 120 items it adds the friends' best 30 and the 25 most popular, and
#   the trending ones if there are times. The shortlist comes first in the ranking. All other items keep the base
#   model's order, so long lists and AP still work.
# - **More features**, which the table below groups. Each score is divided by its mean size on the user's shortlist, so
#   that one coefficient suits all users, and compressed by arcsinh, which acts like a logarithm but takes any sign.
# - **Weighted examples.** It keeps only a fifth of the misses, and weights the examples so that the most active users do
#   not decide everything. So $\pi$ orders the items, but is no longer a chance.
# - **Coefficients that vary.** Friends should count for more if we know few of the user's likes. So each $c_j$ is itself a
#   linear function of the user's degree, their number of friends, the item's degree and the feature `base`. That is
#   still equation (1), with products of features as further features. New users get a regression of their own.
# - **Time order.** If the data has times, the hidden likes are [the latest ones](21_time.ipynb).
#
# | features | what they hold |
# |---|---|
# | base, base score, base rank | the base model's score relative to the shortlist, the score itself, and the rank |
# | alike, most alike and choosy users | three variants of that score: with negative weights set to zero, with those weights squared, and with each user's votes divided by their degree |
# | diffusion | the score of RP3beta, a relative of [mass diffusion](04_diffusion.ipynb) |
# | broad and fine tastes | the user's likes, projected on the first 16 and 64 singular vectors of a rescaled $B$ |
# | friends' vote, friends who have it, friends of friends | the links |
# | popularity, item degree, owners' activity | the item, and how many items its owners have |
# | user degree, social degree, taste for the popular | the user, and how popular their items are |
# | three trends, recent votes | only with times: Trending at three half-lives, and the base model's weights on faded votes |
#
# `features` shows what the regression sees, and lets us check that the shortlist comes first.

# %%
user = train.users[7]
shortlist = ranker.features(user)
ours, plain = (
    m.recommend(user, k=500)["item"] for m in (ranker, ranker.fitted_base)
)
assert set(ours[: len(shortlist)]) == set(shortlist.index)
assert list(ours[len(shortlist) :]) == list(plain[~plain.isin(shortlist.index)])

shown = ["base", "diffusion", "friends' vote", "popularity"]
table(
    shortlist.loc[ours[:4], shown], ".2f", "Four features of one user's top items."
)

# %% [markdown]
# ## A leak that a learner would find
#
# Many published datasets were *filtered* before anyone split them: an item with too few likes was dropped. Suppose that every
# item has at least ten likes, and that one has seven in the training set. Then we know that three or more are in the probe
# set. To recommend such items raises the measured accuracy, and helps nobody, since no real future is bound by a filter.
# That is a *leak*: the training set gives away something about the probe set that it would not know in real use.
#
# It is easy to see. A random split that hides a tenth should hide about one like for every nine that an item keeps. For the
# items of each training degree, we divide the likes that they did lose by that fair share.


# %%
def load_both(dataset, links):
    fixed = dataset.startswith("splits/")
    return sr.load_split(dataset) if fixed else sr.split(sr.load(dataset, links))


tiny = sr.synthetic(170, 120, 0.7, picks=12, friends=10, communities=4)


@stored(load=load_both, tiny=lambda: sr.split(tiny))
def excess_by_degree(split, most=15):
    """The probe likes of the items of each training degree, over their fair share."""
    train, probe = split
    items = pd.DataFrame({"kept": train.item_degree, "hidden": probe.item_degree})
    sums = items.groupby(items.kept.rename("degree")).sum()
    excess = sums.hidden / sums.kept * items.kept.sum() / items.hidden.sum()
    return excess.loc[1:most].reset_index(name="excess")


whole = sr.synthetic(users=2000, items=4000).pairs()
filtered = whole[whole.groupby("item").user.transform("size") >= fewest]
excess = {
    label: excess_by_degree(sr.split(sr.Dataset.from_frames(likes)))
    for label, likes in {"whole": whole, "filtered": filtered}.items()
}
REAL = ["epinions", "splits/douban-book", "splits/yelp", "lastfm"]
excess |= {dataset: excess_by_degree(dataset) for dataset in REAL}

# %% tags=["hide-input"]
excess = {label: rows.set_index("degree").excess for label, rows in excess.items()}
LINES = {
    "Synthetic": {"filtered": "#D55E00", "whole": "#888888"},
    "Real": dict(
        zip(
            REAL,
            [colour("epinions"), "#228833", "#CCBB44", colour("lastfm")],
            strict=True,
        )
    ),
}
for ax, title in panels(LINES, figsize=(3.5, 2.6)):
    for label, shade in LINES[title].items():
        ax.plot(
            excess[label],
            "o-",
            ms=3,
            color=shade,
            label=name(label),
        )
    ax.axhline(1, color="#888888", linewidth=0.8, zorder=0)
    ax.set(
        xlabel="training degree of the item",
        ylabel="probe likes over their fair share",
    )
    ax.set(yscale="log", xticks=[1, 5, 10, 15], ylim=(0.3, 80))
    ax.set_yticks(
        [0.5, 1, 2, 5, 10, 20, 50], ["0.5", "1", "2", "5", "10", "20", "50"]
    )
    ax.legend()
show(
    "After a filter, the items of low training degree hold several times their share of the probe set. Epinions and Douban-Book have that leak, and Last.fm does not.",
    alt="Lines against the training degree. The filtered synthetic network's, Epinions' and Douban-Book's start far above one and fall to it. The others stay near one.",
)
check(
    "hold several times their share of the probe set", excess["filtered"].max() > 3
)
check(
    "Epinions and Douban-Book have that leak",
    [excess[d].max() > 3 for d in REAL[:2]],
)
check("Last.fm does not", excess["lastfm"] < 1.3)

# %% [markdown]
# A formula with a few parameters can hardly exploit this, but a learner that is given the degree can. So `sr.Ranker` computes
# the same ratio on its own inner split, and divides each hit's weight by it wherever it is above one: at a ratio of four, each hit counts as a
# quarter of an example. And it never shortlists an item without a training like, since that item is in the data only because
# its likes were hidden. In time order nothing is discounted, since there a rare item may be a rising one.
#
# We do not take that defence on trust. We measure each gain a second time, with the *rare* items, of training degree five or
# less, struck from both the lists and the probe set. The figure shows that they hold most of the leak, though not all
# of Epinions'. And we use three datasets whose items were not filtered: Last.fm, and [the two dated ones](21_time.ipynb), in time order.
#
# ## Is learning better than searching?
#
# The rival is the best single model after a search of 40 settings: WeightedSBLO, or in time order RecentSBLO. `sr.Ranker`
# searches only eight settings for its base model. Both searches go by AP, while the Ranker's examples are weighted
# with NDCG in mind, which may favour it here. There is one split of each network, and it is our own, so the figures
# are not those of the leaderboard's fixed splits. We also fit the Ranker without the links, to see how much of its accuracy it owes to
# friends.


# %%
def lead_over(data, entrants, in_time, **_):
    """Add Ranker's gain in NDCG@20 over each entrant, in percent, with its interval."""
    data = data if in_time else data.without_times()
    train, probe, users = sr.held_out(data, cold=False, seed=0)
    common, pairs = train.items[train.item_degree > 5], probe.pairs()
    _, common_probe = sr.hold_out(probe, pairs[pairs["item"].isin(common)])
    cases = {"all": (train.items, probe), "common": (common, common_probe)}
    ndcg, gains = {}, []
    for label, setting in (
        entrants.groupby("entrant", sort=False).setting.first().items()
    ):
        alone = label.endswith("without links")
        model = model_of(setting).fit(train.without_links() if alone else train)
        for items, (allowed, wanted) in cases.items():
            top = model.recommend(users, 20, items=allowed)
            found = sr.evaluate(top, wanted, 20, users, train=train).per_user.ndcg
            ndcg[label, items] = found
            change = 100 * (ndcg["Ranker", items] - found) / found.mean()
            gains.append(
                [label, setting, items, found.mean(), *estimate(change)[:3]]
            )
    columns = ["entrant", "setting", "scope", "ndcg", "gain", "low", "high"]
    return pd.DataFrame(gains, columns=columns)


tiny_dated = sr.synthetic(
    260, 60, 0.8, picks=14, friends=10, communities=4, lifetime=90
)


# %%
@stored(
    small={"trials": 2}, tiny=lambda: tiny_dated, recheck=lead_over, search="Auto"
)
def ranker_against_search(data, in_time, trials=40):
    """Choose each entrant's setting inside the training set, and measure it."""
    train = sr.held_out(
        data if in_time else data.without_times(), False, seed=0
    ).train
    single = sr.RecentSBLO if in_time else sr.WeightedSBLO
    models = {
        "Ranker": sr.Ranker(base=sr.Ranker().fit(train).fitted_base),
        "the long search": sr.tune(single, train, trials=trials),
        "Ranker without links": sr.Ranker(
            base=sr.Ranker().fit(train.without_links()).fitted_base
        ),
    }
    entrants = {
        "entrant": list(models),
        "setting": map(setting_of, models.values()),
    }
    return lead_over(data, pd.DataFrame(entrants), in_time)


DATED = ["lastfm-tags", "ciao"]
results = {"synthetic": ranker_against_search(network, in_time=False, trials=12)}
results |= {d: ranker_against_search(d, in_time=d in DATED) for d in DATASETS}

# %% tags=["hide-input"]
leads = pd.concat(results, names=["dataset"]).reset_index("dataset")
leads = leads.set_index(["entrant", "scope", "dataset"])


def over(rival, scope):
    return leads.xs(rival).xs(scope)


RIVALS = {
    "the long search": "What learning adds",
    "Ranker without links": "What the links add",
}
SCOPES = {"all": "all items", "common": "… no rare items"}
for ax, rival in panels(RIVALS, figsize=(3.5, 3.2)):
    rows = leads.xs(rival)
    labels = [
        name(d) if scope == "all" else SCOPES[scope] for scope, d in rows.index
    ]
    shades = [
        colour("Ranker") if scope == "all" else "#888888" for scope, _ in rows.index
    ]
    forest(ax, rows.set_axis(labels), shades)
    ax.set(title=RIVALS[rival], xlabel="Ranker's gain in NDCG@20, %")
show(
    "Learning adds a few percent on the undated networks, with the rare items or without. The first panel sets Ranker against the long search, and the second against itself without links. Lines are 95% intervals over users, and gray ones leave out the rare items.",
    alt="A dot and an interval for each network, with all items and without the rare ones, in a panel for each rival.",
)
learning, links = (over(rival, "all") for rival in RIVALS)
shown = {"learning": learning, "the links": links}
shown = {key: rows.apply(gain_in_words, axis=1) for key, rows in shown.items()}
table(
    pd.DataFrame(shown).rename(index=name).rename_axis(index=None),
    caption="What each adds to NDCG@20 for users with history, with its 95% interval.",
)

# %% tags=["remove-input"]
with passage():
    common = over("the long search", "common")
    say(f"""
    **The gain does not come from the rare items.** On Epinions it is {learning.gain["epinions"]:.1f}% with the rare items and
    {common.gain["epinions"]:.1f}% without them. It also shows where there is no filter, on Last.fm, and in time order on
    Ciao. Few users are active after a cut, so the dated networks have wide intervals. Ciao's only just clears zero, and on
    Last.fm tags we cannot tell the two models apart.

    **What the links add depends on the network.** On Epinions and Last.fm they are worth {links.gain["epinions"]:.1f}% and
    {links.gain["lastfm"]:.1f}% to users with history. That is not a part of what learning adds, since the rival uses the
    links too. Indeed, a Ranker with no links at all is ahead of that rival on both. On Last.fm tags they add {links.gain["lastfm-tags"]:.0f}%,
    though undated links flatter a split in time. On Ciao the links do the Ranker no good.
    """)
    check(
        "The gain does not come from the rare items.",
        common.low[["epinions", "lastfm"]] > 0,
    )
    check(
        "beats a long search on three of our four real networks",
        learning.low[["epinions", "lastfm", "ciao"]] > 0,
    )
    check(
        "we cannot tell the two models apart",
        learning.low["lastfm-tags"] < 0 < learning.high["lastfm-tags"],
    )
    alone, rival = (
        over(who, "all").ndcg for who in ("Ranker without links", "the long search")
    )
    check(
        "a Ranker with no links at all is ahead of that rival on both",
        (alone > rival)[["epinions", "lastfm"]],
    )
    check("On Ciao the links do the Ranker no good.", links.gain["ciao"] < 0)

# %% [markdown]
# ## Letting the data choose
#
# No one model is right everywhere. Where friendship says nothing about taste, a new user is best served by
# popularity. `sr.Auto` makes the choice, once for users with history and once for new users.
#
# 1. It tunes a few models, from popularity (GRM) to WeightedSBLO, on a validation set. From 20,000 interactions on, there is enough
#    to learn from: the searches are then brief, and a Ranker joins the models.
# 2. The tuned models meet on a fresh validation set, so that a model with many parameters gains little from having
#    fitted the noise of the first.
# 3. Users with neither items nor friends get popularity. If the data is too small to validate on, it warns and uses
#    WeightedSBLO's defaults.
#
# To see whether that is safe, we hide both a fifth of the users' histories and a tenth of the other interactions. We
# fit `Auto` once, and set its choices beside popularity and a tuned SBLO.


# %%
def hide_both(data):
    """One training set, and a probe set with its users for each group."""
    rest, histories, new_users = sr.held_out(data, cold=True, seed=0)
    train, probe, old_users = sr.held_out(rest, cold=False, seed=0)
    return train, {"warm": (probe, old_users), "cold": (histories, new_users)}


def score_choices(data, choices):
    """Add Auto's gain in AP over each choice, in percent, with its interval."""
    train, probes = hide_both(data)
    ap, gains = {}, []
    for row in choices.itertuples():
        model = model_of(row.setting).fit(train)
        probe, users = probes[row.group]
        ap[row.entrant] = sr.evaluate(model, probe, users=users).per_user.ap
        change = 100 * (ap["Auto"] - ap[row.entrant]) / ap[row.entrant].mean()
        gains.append(estimate(change)[:3])
    return choices.assign(**pd.DataFrame(gains, columns=["gain", "low", "high"]))


# %% [markdown]
# Four synthetic networks join Last.fm, chosen so that a social model could go wrong. In the *uncoupled* ones friendship
# has nothing to do with taste, and in the *sparse* ones a user has about two items.

# %%
NETWORKS = {
    "coupled": {"users": 1000, "coupling": 0.6},
    "uncoupled": {"users": 1000, "coupling": 0},
    "coupled-sparse": {"users": 1500, "items": 300, "coupling": 0.6, "picks": 2},
    "uncoupled-sparse": {"users": 1500, "items": 300, "coupling": 0, "picks": 2},
}


def load(network, links):
    if network in NETWORKS:
        return sr.synthetic(**NETWORKS[network])
    return sr.load(network, links)


@functools.cache
def choose(data):
    """For each group: Auto's choice, popularity, and a tuned SBLO."""
    train, _ = hide_both(data)
    auto, rows = sr.Auto(seed=0).fit(train), []
    for group, choice in {"warm": auto.warm, "cold": auto.cold}.items():
        sblo = sr.tune(sr.SBLO, train, cold=group == "cold")
        for entrant, model in {
            "Auto": choice,
            "GRM": sr.GRM(),
            "SBLO": sblo,
        }.items():
            row = {
                "group": group,
                "entrant": entrant,
                "model": type(model).__name__,
            }
            rows.append(row | {"setting": setting_of(model)})
    return pd.DataFrame(rows)


@stored(load=load, tiny=lambda: tiny, recheck=score_choices, search="Auto")
def auto_against_rivals(data):
    return score_choices(data, choose(data))


networks = [dataset for dataset in DATASETS if dataset == "lastfm"] + list(NETWORKS)
auto = pd.concat({network: auto_against_rivals(network) for network in networks})

# %% tags=["hide-input"]
GROUPS = {"warm": "with history", "cold": "new users"}
auto = auto.droplevel(1).set_index(["group", "entrant"], append=True)
choice = auto.model.xs("Auto", level="entrant")
rivals = auto.drop("Auto", level="entrant")
for ax, group in panels(GROUPS, figsize=(3.5, 2)):
    rows = rivals.xs((group, "SBLO"), level=["group", "entrant"]).rename(index=name)
    look = {"fmt": "o", "ms": 4, "color": colour("Auto")}
    ax.errorbar(rows.gain, rows.index, xerr=rows.high - rows.gain, **look)
    ax.axvline(0, color="#888888", linewidth=0.8)
    ax.set(title=GROUPS[group], xlabel="Auto's gain over SBLO, %")
    ax.invert_yaxis()
show(
    "`Auto` gains most over a tuned SBLO for new users, and can lose for users with history. Bars are 95% intervals over users.",
    alt="A dot and an interval for each of five networks, in a panel for each kind of user.",
)
check(
    "gains most over a tuned SBLO for new users",
    rivals.gain.xs("SBLO", level="entrant").idxmax()[1] == "cold",
)
star = np.where((rivals.low > 0) | (rivals.high < 0), "*", "")
shown = (rivals.gain.map("{:+.0f}".format) + star).unstack().loc[choice.index]
shown.insert(0, "Auto chose", choice)
table(
    shown.rename(index=GROUPS)
    .rename(index=name)
    .rename_axis(index=[None, None], columns=None),
    caption="Auto's gain in AP over popularity (GRM) and over a tuned SBLO, in percent. A star means that the 95% interval excludes zero. We make no correction, so that a loss would show as easily as possible.",
)
with passage():
    losses = rivals.gain[rivals.high < 0]
    few = len(hide_both(load("uncoupled-sparse", True))[1]["warm"][1])
    say(f"""
    On Last.fm it picks a Ranker for both kinds of user. `Auto` is never behind popularity, and it does fall back on it for the new users of the uncoupled networks. But it
    can choose wrongly. It is clearly behind a tuned SBLO in two cases, both for users with history. On the coupled
    network it loses {-losses["coupled", "warm", "SBLO"]:.0f}%. On the uncoupled sparse one it picks popularity, and loses
    {-losses["uncoupled-sparse", "warm", "SBLO"]:.0f}%. Only {few} users can be measured there, and the validation sets are
    about as small, so the choice rests on little evidence. On data as thin as that, check it with `sr.compare`.
    """)
    check("it picks a Ranker for both kinds of user", choice["lastfm"] == "Ranker")
    check("is never behind popularity", rivals.gain.xs("GRM", level="entrant") >= 0)
    check(
        "it does fall back on it for the new users of the uncoupled networks",
        [
            choice[network, "cold"] == "GRM"
            for network in ("uncoupled", "uncoupled-sparse")
        ],
    )
    check("clearly behind a tuned SBLO in two cases", len(losses) == 2)
    check("it picks popularity", choice["uncoupled-sparse", "warm"] == "GRM")

# %% [markdown]
# ## What we found
#
# - **Learning beats searching** on Epinions and Last.fm. It is barely significant on Ciao, and undecided on Last.fm tags.
#   [The leaderboard](18_stronger_model.ipynb#The-leaderboard)
#   sets it beside other libraries and published models.
# - **A filter on degrees leaks the probe set** to any model that can use the degrees freely. Before you believe a gain on
#   a filtered dataset, measure it again without the rare items.
# - **A Ranker can gain without any friends**, as on Epinions and Ciao. So `sr.compare` leaves a Ranker out when it asks whether the links help.
# - **A Ranker explains less.** `explain` can take apart only the base model's score.
# - We chose the features and the learner on validation parts of these same networks, so the gain may be smaller on yours.
#   That is why `Auto` tests it first.

# %% [markdown]
# ## Try it
#
# Give `sr.Ranker` a base model that knows nothing of taste, GRM. How does it compare with a Ranker on SBLO, on a network of 500
# items and on one of 5,000?
#
# <details><summary>Solution</summary>
#
# With few items it comes close, since the other features know taste. But it can only reorder its shortlist, which now holds
# just the popular items and the friends' items. Among many items, that shortlist misses most of what a user will like.
#
# ```python
# def share_reached(items):
#     train, probe = sr.split(sr.synthetic(800, items, coupling=0.2))
#     weak, strong = (
#         sr.evaluate(sr.Ranker(base=base).fit(train), probe, k=20).summary.ndcg
#         for base in (sr.GRM(), sr.SBLO())
#     )
#     return weak / strong
#
#
# assert share_reached(500) > share_reached(5000)
# ```
#
# </details>
