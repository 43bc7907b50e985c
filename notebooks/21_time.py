# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Does it survive time?
#
# Both papers [split the interactions at random](03_protocol.ipynb), and so has every chapter until now. A model may then
# learn from what happened in December in order to predict what happened in March. A real recommender has only the past.
# How good are the models, and what do the links add, when they are judged on what came after?
#
# For users with history, a random split flatters our best model on both networks that we try, and on one of them recent
# popularity serves new users better than it does. On Last.fm the links still help, above all for new users; on Ciao we
# cannot show that they add anything once the times are used.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.papers.figures import panels, show
from socialrec.papers.page import check, passage, say, table
from socialrec.papers.settings import model_of, setting_of
from socialrec.papers.store import stored
from socialrec.papers.style import colour, name, use_style

use_style()

# %% tags=["parameters"]
half_life = 10  # in days, for the small example
lifetime = 20  # for how many days an item of the synthetic network is in fashion
DATASETS = ["lastfm-tags", "ciao"]

# %% [markdown]
# ## One cut for everyone
#
# Here are ten likes of three records. A *split in time* picks one moment, the *cut*. All that happened before it is the
# training set, and the rest is the probe set. The cut is the same for everyone. If we hid each user's last item instead,
# a model could still learn Ann's future from what Bob did a year later.

# %%
likes = pd.DataFrame(
    [
        ("Ann", "jazz", "2024-01-02"),
        ("Bob", "jazz", "2024-01-05"),
        ("Cy", "jazz", "2024-01-12"),
        ("Dee", "folk", "2024-01-15"),
        ("Ann", "folk", "2024-02-04"),
        ("Dee", "jazz", "2024-01-08"),
        ("Bob", "folk", "2024-02-09"),
        ("Cy", "folk", "2024-02-18"),
        ("Eve", "folk", "2024-02-21"),
        ("Ann", "punk", "2024-02-25"),
    ],
    columns=["user", "item", "date"],
)
example = sr.Dataset.from_frames(likes)
train, probe = sr.split_time(example, at="2024-02-14")
assert train.times.max() < probe.cut <= probe.times.min()
assert probe.unknown == 1

# %% tags=["hide-input"]
_, ax = plt.subplots(figsize=(4.6, 2))
for part, fill in ((train, "#333333"), (probe, "white")):
    dots = part.pairs().assign(time=part.times)
    height = example.items.get_indexer(dots["item"])
    ax.plot(dots.time, height, "o", color="#333333", markerfacecolor=fill)
    for user, time, y in zip(dots.user, dots.time, height, strict=True):
        ax.annotate(user, (time, y + 0.18), ha="center", fontsize=7)
ax.axvline(probe.cut, color="#888888", linestyle="--")
ax.set_yticks(range(3), example.items)
ticks = pd.to_datetime(["2024-01-01", "2024-02-01", probe.cut])
ax.set_xticks(ticks, ["1 January", "1 February", "the cut"])
ax.set_ylim(-0.4, 2.6)
show(
    "Filled likes are the training set, and open ones the probe set. Jazz has the most likes at the cut, but none after it.",
    alt="Ten dots on a time line, in a row for each record. Jazz is liked in January, folk mostly in February, and punk once after the cut.",
)

# %% [markdown]
# Two things happen that a random split hides. Eve first appears after the cut, so she is a real *new user*: we did not
# have to hide her history. And punk first appears after the cut, so no model could have known it. Its like stays in the
# probe set, and `probe.unknown` counts such likes.
#
# ## Letting old likes fade
#
# Popularity (GRM) would offer Eve jazz. **Trending** counts likes too, but halves the weight of each for every $h$ days of
# its age. We call $h$ the *half-life*. If user $i$ liked item $\alpha$ at an age of $t_{i\alpha}$ days before the latest
# like of the training set, the item's score is
#
# $$
# r_\alpha(h) = \sum_i B_{i\alpha}\, 2^{-t_{i\alpha} / h}. \qquad (1)
# $$
#
# As $h$ grows, this becomes the item's degree $k_\alpha$.

# %%
age = (train.times.max() - train.times).days
weights = train.pairs().assign(weight=0.5 ** (age / half_life))
r = weights.groupby("item").weight.agg(["size", "sum"])

trending = sr.Trending(half_life=half_life).fit(train)
assert np.allclose(r["sum"], trending.scores("Eve")[0, :2])
table(r.set_axis(["degree", "Trending's score"], axis=1).astype(float), ".2f")

# %% [markdown]
# Trending gives everyone the same scores. A *static* model, which ignores the times, knows taste but not fashion.
# **RecentSBLO** has both. It keeps the weights over users of [WeightedSBLO](18_stronger_model.ipynb), and multiplies the
# vote of user $i$ for item $\alpha$ by
#
# $$
# 2^{-t_{i\alpha} / h_1} \left( \frac{r_\alpha(h_2)}{k_\alpha} \right)^{\mu}. \qquad (2)
# $$
#
# The first factor lets an old vote fade. The ratio is the share of the item's likes that are recent, and the *momentum*
# $\mu$ says how much that matters. With $\mu = 0$ and a long $h_1$ we have the static model again, so a search can find
# that the times do not help. **RecentBLO** is the same without the links.

# %%
recent = sr.RecentSBLO(half_life=1e12, trend_half_life=half_life, momentum=0.5)
static = sr.WeightedSBLO().fit(train).scores()[:, :2]
factor = (r["sum"] / r["size"]).to_numpy() ** 0.5
assert np.allclose(static * factor, recent.fit(train).scores()[:, :2])

# %% [markdown]
# ## The experiment
#
# We follow [the fair comparison](17_fair_comparison.ipynb): each model is tuned inside the training set, for users with
# history and for new users, and then measured once on the probe set. On data with times, `sr.held_out` cuts off the latest
# tenth of the interactions, and `sr.tune` validates on earlier cuts. On `data.without_times()` both split at random. The
# models that need times take part only in time order.
#
# Each social model has a *twin* that lacks only the links, and its gain over the twin is what the links add. For new users
# the twin is popularity, or recent popularity. You can skip `remeasure` and `tiny`, which let the book check a stored search.

# %%
STATIC = {
    "warm": [sr.GRM, sr.WeightedBLO, sr.WeightedSBLO],
    "cold": [sr.GRM, sr.WeightedSBLO],
}
DATED = {
    "warm": [sr.Trending, sr.RecentBLO, sr.RecentSBLO],
    "cold": [sr.Trending, sr.RecentSBLO],
}
TWINS = {
    "warm": {"WeightedSBLO": "WeightedBLO", "RecentSBLO": "RecentBLO"},
    "cold": {"WeightedSBLO": "GRM", "RecentSBLO": "Trending"},
}


def measured(data, group, models):
    """Each model's NDCG@20 on the probe set, and its gain over its twin in percent."""
    named = {type(model).__name__: model for model in models}
    settings = [(label, group, 0, model) for label, model in named.items()]
    found = sr.measure_settings(data, settings, k=20)
    wanted = f"group == '{group}' and metric == 'ndcg'"
    rows = found.summary.query(wanted).set_index("model")[
        ["group", "users", "mean"]
    ]
    for model, twin in TWINS[group].items():
        if model in named:
            gains = found.against(twin).query(wanted).set_index("model")
            for column in ("gain", "low", "high"):
                rows.loc[model, column] = 100 * gains[column][model]
    rows["setting"] = [setting_of(named[model]) for model in rows.index]
    return rows.rename(columns={"mean": "ndcg"}).reset_index()


def remeasure(data, found, order, group, **_):
    data = data if order == "in time" else data.without_times()
    return measured(data, group, map(model_of, found.setting))


tiny = sr.synthetic(260, 60, 0.8, picks=14, friends=10, communities=4, lifetime=90)


# %%
@stored(small={"trials": 2}, tiny=lambda: tiny, recheck=remeasure, search="tune")
def tuned_in_order(data, order, group, trials=6):
    """Tune and measure the models for one group, with splits "in time" or "at random"."""
    data = data if order == "in time" else data.without_times()
    kinds = STATIC[group] + (DATED[group] if order == "in time" else [])
    cold = group == "cold"
    train = sr.held_out(data, cold, seed=0).train
    models = [
        sr.tune(k, train, cold=cold, trials=trials, sample=300) for k in kinds
    ]
    return measured(data, group, models)


def both_orders(data, **budget):
    frames = [
        tuned_in_order(data, order, group, **budget).assign(order=order)
        for order in ("at random", "in time")
        for group in STATIC
    ]
    return pd.concat(frames).set_index(["group", "order", "model"])


# %% [markdown]
# We run it first on a [synthetic network](02_friends.ipynb#A-synthetic-network) with dates. Each item has a debut, and is
# liked `lifetime` days after it on average.

# %%
synthetic = sr.synthetic(users=500, items=300, coupling=0.8, lifetime=lifetime)
live = both_orders(synthetic, trials=4)

# %% tags=["hide-input"]
GROUPS = {"warm": "with history", "cold": "new users"}


def draw(results):
    """A panel for each dataset and group, with a dot for each model and order."""
    for dataset, rows in results.items():
        for ax, group in panels(GROUPS, figsize=(3.5, 2.3)):
            ndcg = rows.ndcg[group].unstack("order", sort=False)
            for place, (model, row) in enumerate(ndcg.iterrows()):
                ax.plot(row, [place] * 2, color=colour(model), linewidth=1)
                for order, fill in (
                    ("at random", "white"),
                    ("in time", colour(model)),
                ):
                    ax.plot(row[order], place, "o", color=colour(model), mfc=fill)
            ax.set_yticks(range(len(ndcg)), ndcg.index)
            ax.set(title=f"{name(dataset)}, {GROUPS[group]}", xlabel="NDCG@20")
            ax.set(xlim=(0, 1.08 * ndcg.max().max()), ylim=(len(ndcg) - 0.5, -0.5))


draw({"Synthetic": live})
show(
    "Where items come and go, the static models lose most of their accuracy in time order, and Trending beats them. "
    "An open dot is a random split, and a filled dot a split in time.",
    alt="A row for each model, and a panel for each kind of user. The static models' filled dots lie far left of their open ones, and those of the models that use times lie furthest right.",
)
with passage():
    ndcg = live.ndcg.xs("WeightedSBLO", level="model").unstack("order")
    trend = live.ndcg.xs("Trending", level="model").droplevel("order")
    check(
        "the static models lose most of their accuracy in time order",
        ndcg["in time"] < ndcg["at random"] / 2,
    )
    check("Trending beats them", trend[ndcg.index] > ndcg["in time"])

# %% [markdown]
# A random split hides a like from the middle of an item's life, and leaves the likes around it to learn from. In time order
# the items that are about to be liked have few likes yet, and the items with many are past their time.
#
# ## Two real networks
#
# The papers' datasets have no dates, so we take [two that do](../book/data.md#The-dated-datasets). In *Last.fm tags* a user
# has an artist from the month in which they first tagged it. *Ciao* holds eleven years of product reviews. The searches are
# short and there is one run, so small differences between models mean little.

# %%
results = {dataset: both_orders(dataset) for dataset in DATASETS}


@stored(tiny=lambda: tiny)
def after_the_cut(data):
    """When the cut falls, and the percentages of the probe set that are new."""
    train, probe = sr.split_time(data)
    of_new_users = probe.user_degree[train.user_degree == 0].sum()
    shares = {"by new users": of_new_users, "of unknown items": probe.unknown}
    shares = {key: 100 * n / probe.interactions.nnz for key, n in shares.items()}
    return pd.DataFrame([{"cut": f"{probe.cut:%Y-%m-%d}", **shares}])


cuts = pd.concat({dataset: after_the_cut(dataset) for dataset in DATASETS})
cuts = cuts.droplevel(1)

# %% tags=["hide-input"]
draw(results)
show(
    "For users with history, the personal models are less accurate in time order than on a random split. An open dot is a random split, and a filled dot a split in time.",
    alt="A row for each model, and a panel for each network and kind of user. For users with history WeightedSBLO's filled dot lies left of its open one, and on Ciao for new users too.",
)
for dataset, rows in results.items():
    shown = rows.ndcg.unstack("order", sort=False).rename(index=GROUPS)
    users = rows.users.groupby(["order", "group"]).first()["in time"]
    table(
        shown.rename_axis(index=[None, None], columns=None),
        caption=f"{name(dataset)}: NDCG@20. In time order, {users['warm']:,} users with history and {users['cold']:,} new users are measured.",
    )
table(
    cuts.rename(index=name),
    ".0f",
    "The cut, and the percentage of the likes after it that are by new users, or of items that were unknown until then.",
)

# %% tags=["remove-input"]
with passage():
    lastfm, ciao = (results[d].ndcg for d in ("lastfm-tags", "ciao"))
    warm = {dataset: rows.ndcg["warm"] for dataset, rows in results.items()}
    kept = {dataset: n["in time"] / n["at random"] for dataset, n in warm.items()}
    say(f"""
    For users with history, WeightedSBLO keeps {kept["lastfm-tags"].WeightedSBLO:.0%} of its NDCG on Last.fm and
    {kept["ciao"].WeightedSBLO:.0%} on Ciao. The two splits measure different users on different likes, so this is how far a
    random split's estimate is off, and not only what the model gained from seeing the future. On Ciao,
    {cuts["of unknown items"]["ciao"]:.0f}% of the likes after the cut are of products that nobody had reviewed before it.

    On Last.fm, taste lasts: the static WeightedSBLO is well ahead of Trending, and recency changes little. On Ciao, fashion
    matters: for new users Trending scores {ciao["cold", "in time", "Trending"]:.4f}, against
    {ciao["cold", "in time", "WeightedSBLO"]:.4f} for WeightedSBLO.
    """)
    for share in kept.values():
        personal = share[["WeightedBLO", "WeightedSBLO"]]
        check("the personal models are less accurate in time order", personal < 0.9)
        check("a random split flatters our best model", share.WeightedSBLO < 0.9)
    in_time = lastfm.xs("in time", level="order").unstack("model")
    check(
        "is well ahead of Trending", in_time.WeightedSBLO > 1.3 * in_time.Trending
    )
    change = in_time.RecentSBLO / in_time.WeightedSBLO - 1
    check("recency changes little", change.abs() < 0.05)
    new = ciao["cold"]["in time"]
    check("serves new users better than it does", new.Trending > new.WeightedSBLO)

# %% [markdown]
# ## What the links add
#
# **The links of both networks are undated.** They were collected at the end, so the training set holds friendships that
# were made after the cut, perhaps because of the very likes that we predict. A new user may have had no friends at all
# at the cut. The gains in time order are therefore an upper bound. Where your links have times, `sr.split_time` cuts them too.

# %% tags=["hide-input"]
links = {dataset: rows.dropna(subset="gain") for dataset, rows in results.items()}
for dataset, rows in links.items():
    for ax, group in panels(GROUPS, figsize=(3.5, 1.9)):
        gains = rows.xs(group)
        for place, ((_, model), row) in enumerate(gains.iterrows()):
            ax.plot([row.low, row.high], [place] * 2, color=colour(model), lw=1.8)
            ax.plot(row.gain, place, "o", color=colour(model))
        ax.axvline(0, color="#888888", linewidth=0.8, zorder=0)
        ax.set_yticks(range(len(gains)), [f"{m}\n{o}" for o, m in gains.index])
        ax.set(
            title=f"{name(dataset)}, {GROUPS[group]}", ylim=(len(gains) - 0.5, -0.5)
        )
        ax.set_xlabel("gain from links, %")
show(
    "On Last.fm the links help on either kind of split, and new users gain most. Lines are 95% intervals over users.",
    alt="A dot and an interval for each social model and kind of split, in a panel for each network and kind of user.",
)
shown = {
    name(dataset): rows.apply(
        lambda row: f"{row.gain:+z.0f}% ({row.low:+z.0f} to {row.high:+z.0f})",
        axis=1,
    )
    for dataset, rows in links.items()
}
table(
    pd.DataFrame(shown).rename(index=GROUPS).rename_axis([None] * 3),
    caption="The gain in NDCG@20 over the model's twin, with its 95% interval.",
)

# %% tags=["remove-input"]
with passage():
    lastfm, ciao = links["lastfm-tags"], links["ciao"]
    gain = lastfm.gain.xs("WeightedSBLO", level="model")
    say(f"""
    On Last.fm, the links add {gain["warm", "in time"]:.0f}% to WeightedSBLO in time order for users with history,
    and {gain["cold", "in time"]:.0f}% for new users. On a random split they add {gain["warm", "at random"]:.0f}%
    and {gain["cold", "at random"]:.0f}%. On Ciao a random split credits them with
    {ciao.gain["cold", "at random", "WeightedSBLO"]:.0f}% for new users. In time order, neither of RecentSBLO's intervals
    there lies above zero.
    """)
    check("the links help on either kind of split", lastfm.low > 0)
    check("new users gain most", gain["cold"].min() > gain["warm"].max())
    check(
        "neither of RecentSBLO's intervals there lies above zero",
        ciao.low.xs("RecentSBLO", level="model") <= 0,
    )

# %% [markdown]
# ## What we found
#
# - **A random split flatters.** For users with history, its estimate is too high on both networks.
# - **Whether recency helps depends on the data.** It changes little on Last.fm, and wins for new users on Ciao.
# - **The links survive on Last.fm**, as far as undated links can show. On Ciao they add nothing clear to a model that uses the times.
#
# No one model is best everywhere, so on data with times `sr.Auto` tunes the static models, Trending and RecentSBLO in time
# order, and keeps the best of those and of [a learned ranking](22_ranker.ipynb). Give `sr.read` or the [command](../book/command-line.md#Times) a file with a column of times,
# and that happens by itself.
#
# ## Try it
#
# What half-life does `sr.tune` choose for Trending when items stay in fashion for 5 days, and when they stay for 200?
#
# <details><summary>Solution</summary>
#
# The longer items last, the longer the half-life. A short one follows fashion closely but counts few likes, so it is noisy.
#
# ```python
# quick, slow = (
#     sr.tune(sr.Trending, sr.synthetic(1000, 300, lifetime=days)).half_life
#     for days in (5, 200)
# )
# assert 5 * quick < slow
# ```
#
# </details>
