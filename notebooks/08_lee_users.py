# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# (lee-users)=
# # All, inactive and active users
#
# Is SBLO the most accurate of the seven models, and do the published numbers come out again? It is, on Epinions and
# by a wider margin on Last.fm. Nearly all of the published accuracy reproduces, and the few cells that do not can be
# traced to the choice of parameters.
#
# This chapter covers Tables 2, 3 and 4 of {cite:t}`lee2023`. It follows {ref}`the authors' protocol <protocol>`:
# 20 runs, lists of 50, their AUPR, and parameters chosen on the probe set for each table separately. The groups are
# {ref}`those of their script <lee-fig-3>`. FriendFeed is run without its follow graph, and Last.fm is our addition.
# Nearly everyone there has 50 artists, so its inactive and active users are those with few and with many friends.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display

import socialrec as sr
from socialrec.papers.lee import diagnosis, grids, tables, users
from socialrec.papers.lee.experiments import DIVERSITY
from socialrec.papers.page import quote, table
from socialrec.papers.published import published
from socialrec.papers.runs import interval, model_of, with_parameters
from socialrec.papers.style import colour, name, use_style

use_style()
MEASURED = ["epinions", "lastfm"]  # the findings in the prose are about these

# %%
DATASETS = ["epinions", "lastfm"]  # add "friendfeed" if you have its follow graph
LINKS = users.with_links(DATASETS)
SHOWN = sorted(LINKS)

# %% [markdown]
# ## The search
#
# The paper does not print its parameters, so we search for them. Each setting is run on the first two splits, and
# each group takes the one with its highest mean AUPR. Four models have a single parameter.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The search for the models with one parameter, as AUPR relative to MD's for the same users; dots mark the choices. On Epinions active users gain most from HHP and PD, which favor rare items. SocMD is best at p = 1, where it is MD.", "name": "fig-lee-search"}, "image": {"alt": "A row of four line plots for each dataset, with a curve for all, inactive and active users. HHP, PD and CosRA+T peak inside their ranges, and SocMD rises to its right end."}}
SYMBOLS = {"lam": "λ", "epsilon": "ε", "theta": "θ", "p": "p"}
LINES = {"all": "-", "inactive": "--", "active": ":"}
_, axes = plt.subplots(len(SHOWN), 4, figsize=(8.4, 2.1 * len(SHOWN)), sharey="row")
for dataset, row in zip(SHOWN, axes, strict=True):
    md = (
        users.search(dataset, sr.MD, LINKS[dataset])
        .groupby("group")
        .paper_aupr.mean()
    )
    row[0].set_ylabel(f"{name(dataset)}\nAUPR / MD's")
    for model, ax in zip((sr.HHP, sr.PD, sr.CosRAT, sr.SocMD), row, strict=True):
        if not users.available([model], LINKS[dataset]):
            ax.set_axis_off()
            ax.text(0.5, 0.5, "not recomputed", ha="center", transform=ax.transAxes)
            continue
        [key], label = grids.WARM[model], name(model.__name__)
        tried = with_parameters(users.search(dataset, model, LINKS[dataset]))
        curves = tried.pivot_table("paper_aupr", key, "group") / md
        for group, line in LINES.items():
            ax.plot(curves[group], line, color=colour(label), label=group)
            ax.plot(
                curves[group].idxmax(), curves[group].max(), ".", color="#222222"
            )
        ax.set_xlabel(f"{label}: {SYMBOLS[key]}")
        if dataset in MEASURED and model is sr.SocMD:
            assert (curves.idxmax() == 1).all()
        elif dataset in MEASURED:
            assert curves.idxmax().isin(curves.index[1:-1]).all()
        if dataset == "epinions" and model in (sr.HHP, sr.PD):
            assert curves.max().idxmax() == "active"
    row[0].set_ylim(bottom=0.6)
axes[0, 3].legend(fontsize=8)
plt.show()

# %% [markdown]
# SBLO's search starts from {ref}`a 7 × 7 grid <lee-fig-4>` and then tries half steps around each group's best cell.
# The RWR-based model's grid has $\theta_1$ from 0 to 2, $\theta_2$ from 1 to 6 (up to 12 where 6 is chosen) and three
# values of $\theta_3$. These are the choices, with SBLO's as $\lambda_1, \lambda_2$.

# %%
results = {dataset: users.results(dataset, LINKS[dataset]) for dataset in SHOWN}


# %% tags=["hide-input"]
def values(setting):
    return ", ".join(f"{v:g}" for v in model_of(setting).parameters.values())


chosen = pd.concat(
    {
        name(dataset): frame[frame.model != "MD"]
        .groupby(["model", "tuned_for"], sort=False)
        .setting.first()
        .map(values)
        .unstack(sort=False)
        .rename(index=name)
        for dataset, frame in results.items()
    }
)
walk_losses = []
for dataset in MEASURED:
    tried = with_parameters(users.search(dataset, sr.RWR))
    means = tried.pivot_table("paper_aupr", ["theta3", "setting"], "group")
    peaks = means[list(users.TABLES)].groupby("theta3").max()
    walk_losses.append((1 - peaks.loc[0.3] / peaks.max()).max())
    for choice in users.choices(tried).values():
        assert choice.theta1 < tried.theta1.max()
        assert choice.theta3 == 0.05
        assert tried.theta2.min() < choice.theta2 < tried.theta2.max()
assert max(walk_losses) < 0.03
assert chosen.loc[("Last.fm", "RWR-based"), "all"].startswith("0,")
quote(walk_loss=max(walk_losses))
table(chosen.rename_axis(index=[None, None], columns=None))

# %% [markdown]
# Three choices lie on an edge. SocMD's $p = 1$ and, on Last.fm, the RWR-based model's $\theta_1 = 0$ both switch the
# social network off, and there is nothing beyond that. And $\theta_3$ takes its lowest value because it hardly
# matters: a smaller $\theta_3$ and a larger $\theta_1$ both shift weight to near friends, so one makes up for the
# other. Holding $\theta_3$ at 0.3 costs at most {glue:text}`walk_loss:.1%`.
#
# (lee-table-2)=
# ## Table 2: all users
#
# I, H and Pop are intra-similarity, Hamming distance and popularity; a varied list has a low I, a high H and a low
# Pop. The entry 0.0172(1) has a standard error over runs of 1 in its last digit. A star marks an AUPR, precision or
# recall that is more than 3% *and* more than three standard errors from the published one.

# %%
compared = {d: tables.warm_tables(results[d], d) for d in SHOWN}


def show(number):
    for dataset in SHOWN:
        if number in compared[dataset]:
            text = tables.layout(compared[dataset][number])
            display(table(text, caption=f"Lee's Table {number}, {name(dataset)}"))


show(2)

# %% [markdown]
# (lee-table-3)=
# ## Table 3: inactive users
#
# As in the paper, I, H and Pop describe the lists of *all* users under the setting chosen for the group. That is why
# MD, which has no parameter, has the same three numbers in every table.

# %% tags=["hide-input"]
for dataset in SHOWN:
    hamming = [c["mean"]["MD", "hamming"] for c in compared[dataset].values()]
    assert np.ptp(hamming) == 0
show(3)

# %% [markdown]
# (lee-table-4)=
# ## Table 4: active users

# %% tags=["hide-input"]
show(4)

# %% [markdown]
# ## The cells that differ

# %% tags=["hide-input"]
cells = pd.concat(
    {
        (dataset, number): part
        for dataset in ("epinions", "friendfeed")
        for number, part in compared[dataset].items()
    },
    names=["dataset", "table"],
).dropna(subset=["gap"])
cells = cells[cells.index.isin(tables.CHECKED, level="metric")]
graphless = cells.index.isin(["MD", "HHP", "PD"], level="model")
cells = cells[graphless | cells.index.isin(["epinions"], level="dataset")]
starred = cells[cells.outside].loc["epinions"]
odd = {(2, "RWR-based"), (3, "HHP"), (3, "SBLO")}
assert set(starred.index.droplevel("metric")) == odd
if not LINKS["friendfeed"]:
    assert len(starred) == cells.outside.sum()
assert (starred.gap[2] > 0).all()
assert (starred.gap[3] < 0).all()
quote(
    cells=len(cells), agree=(~cells.outside).sum(), widest=starred.gap.abs().max()
)

# %% [markdown]
# Of the {glue:text}`cells:.0f` accuracy cells that need no FriendFeed graph, {glue:text}`agree:.0f` agree. The others
# are off by at most {glue:text}`widest:.1%`, and lie in three rows of Epinions: the RWR-based model does better than
# published in Table 2, and HHP and SBLO do worse in Table 3.
#
# The diversity columns help to explain them. They barely vary between runs and move steadily with the parameters, so
# they are a fingerprint of the authors' setting. We take the setting whose I, H and Pop are nearest to the published
# ones, without a look at its accuracy, and see whether the accuracy then agrees. This is a diagnosis only; the tables
# above keep our own choices.

# %%
paper = published("lee-tables").query("dataset == 'epinions'")
paper = paper.set_index(["table", "model"], drop=False)
suspects = {
    (2, "RWR-based"): diagnosis.warm_walks("epinions"),
    (3, "HHP"): users.search("epinions", sr.HHP),
}
retried = {
    row: diagnosis.nearest("epinions", settings, paper.loc[row])
    for row, settings in suspects.items()
}
sblo = results["epinions"].query("model == 'SBLO' and tuned_for == 'all'")
retried[3, "SBLO"] = users.as_tabulated(sblo.assign(tuned_for="inactive"))

# %% tags=["hide-input"]
again = pd.concat(
    tables.compare(runs, "epinions", number).loc[[model]]
    for (number, model), runs in retried.items()
)
assert not again.outside.any()
prints = again.gap.unstack().loc[["RWR-based", "HHP"], DIVERSITY]
assert (prints.abs() < 0.005).all(axis=None)
assert (
    retried[2, "RWR-based"]
    .setting[0]
    .startswith("ColumnRWR(theta1=1.0, theta2=1.8,")
)
assert retried[3, "HHP"].setting[0] == "HHP(lam=0.6)"
assert chosen.inactive["Epinions", "HHP"] == "0.8"

inactive = users.search("epinions", sr.SBLO).query("group == 'inactive'")
searched = inactive.groupby("setting").paper_aupr.mean()
over_all_runs = compared["epinions"][3]["mean"]["SBLO", "paper_aupr"]
assert over_all_runs < again["mean"]["SBLO", "paper_aupr"]
quote(edge=searched.max() / searched[sblo.setting.iloc[0]] - 1)
table(tables.layout(again), caption="The three rows at other settings, Epinions")

# %% [markdown]
# - **RWR-based, Table 2.** {ref}`The cold-start table <lee-table-5>` shows that the authors read the walk as a
#   column, with $\theta_1 = 1$ and $\theta_3 = 0.9$. Keeping those and varying $\theta_2$, the fingerprint matches
#   at 1.8, and so does the accuracy. The published row is a correct run of a setting that a wider search improves on.
# - **HHP, Table 3.** The fingerprint gives $\lambda = 0.6$, and the accuracy then agrees. Our search chose 0.8: an
#   inactive user has only a probe item or two, and two runs cannot tell nearby settings apart.
# - **SBLO, Table 3.** The same cause. Our choice beat Table 2's setting by {glue:text}`edge:.1%` on the two search
#   runs, and falls behind it over all 20. With Table 2's setting, shown here, the accuracy agrees.
#
# Near an optimum accuracy is flat and diversity is not, which is also why I, H and Pop differ from the published
# values more than accuracy does for the tuned models.
#
# ## How large is SBLO's lead?
#
# All models share their splits, so we can compare them run by run.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "SBLO's lead in paper AUPR over each rival, with 95% intervals of the paired runs. It leads in every group; on Epinions CosRA+T is close behind.", "name": "fig-lee-lead"}, "image": {"alt": "Three panels for all, inactive and active users, with a point and an interval for each rival and dataset. All points lie to the right of zero."}}
RIVALS = [model.__name__ for model in users.MODELS[:-1]]


def lead(dataset, group, metric):
    runs = users.as_tabulated(results[dataset]).query("tuned_for == @group")
    wide = runs.pivot(index="run", columns="model", values=metric)
    return (wide[RIVALS].rdiv(wide.SBLO, axis=0) - 1).apply(interval).T


_, axes = plt.subplots(1, 3, figsize=(8.4, 2.9), sharex=True, sharey=True)
for group, ax in zip(users.TABLES, axes, strict=True):
    for place, dataset in enumerate(DATASETS):
        gap = 100 * lead(dataset, group, "paper_aupr")
        y, half = np.arange(len(RIVALS)) + 0.2 * place - 0.1, gap.high - gap["mean"]
        look = {"fmt": "osD"[place], "ms": 3.5, "color": colour(dataset)}
        ax.errorbar(gap["mean"], y, xerr=half, label=name(dataset), **look)
    ax.axvline(0, color="#888888", linewidth=0.8)
    ax.set(title=f"{group} users", xlabel="SBLO's lead, %")
axes[0].set_yticks(range(len(RIVALS)), map(name, RIVALS))
axes[0].invert_yaxis()
axes[0].legend(fontsize=8, loc="center right")
plt.show()
for dataset in MEASURED:
    for group in users.TABLES:
        assert (lead(dataset, group, "paper_aupr").low > 0).all()
        assert (lead(dataset, group, "ap")["mean"] > 0).all()
close, wide = (lead(dataset, "all", "paper_aupr") for dataset in MEASURED)
assert close["mean"].idxmin() == "CosRAT"
assert wide.low.min() > 3 * close.high.min()
quote(close=close["mean"].min(), wide=wide["mean"].min())

# %% [markdown]
# For all users SBLO leads the runner-up by {glue:text}`close:.1%` on Epinions and by {glue:text}`wide:.0%` on
# Last.fm. How much of that is owed to the social network is the subject of {ref}`a later chapter
# <lee-randomization>`.
#
# ## The groups as the text defines them
#
# The paper's text calls a user inactive at 13 items or fewer on Epinions and 4 on FriendFeed, and counts items before
# the split. Here is the AUPR of both definitions, at the settings chosen above.


# %% tags=["hide-input"]
def both_ways(dataset):
    frame = results[dataset]
    own = frame[frame.group.str.removesuffix(" as written") == frame.tuned_for]
    means = own.pivot_table("paper_aupr", "model", "group", sort=False)
    heads = [g + way for g in ("inactive", "active") for way in ("", " as written")]
    return means.reindex(columns=heads).rename(index=name)


ways = pd.concat({name(d): both_ways(d) for d in ("epinions", "friendfeed")})
for group, number in (("inactive", 3), ("active", 4)):
    printed, ours = paper.loc[number].paper_aupr, ways.loc["Epinions"]
    nearer = (ours[group] - printed).abs() < (
        ours[f"{group} as written"] - printed
    ).abs()
    assert nearer.all()
    assert ours[f"{group} as written"].idxmax() == "SBLO"
table(ways.rename_axis(index=[None, None], columns=None))

# %% [markdown]
# On Epinions the script's groups are nearer to the published AUPR for every model, so they are what Tables 3 and 4
# report. SBLO comes first either way.
#
# The text also keeps only ratings of three stars or more, while the script keeps them all. Following the text lowers
# every model's precision, away from the published value (Epinions, five runs, Table 2's settings).

# %% tags=["hide-input"]
strict = with_parameters(users.well_rated("epinions")).groupby("model", sort=False)
precisions = pd.DataFrame(
    {
        "three stars or more": strict.precision.mean().rename(index=name),
        "every rating": compared["epinions"][2]["mean"][:, "precision"],
        "published": paper.loc[2].precision,
    }
).rename_axis(None)
assert (precisions.idxmin(axis=1) == "three stars or more").all()
misses = precisions.sub(precisions.published, axis=0).abs()
assert (misses["three stars or more"] > misses["every rating"]).all()
table(precisions, caption="Precision for all users")

# %% [markdown]
# ## Verdict

# %% tags=["hide-input"]
means = {d: compared[d][2]["mean"].unstack() for d in MEASURED}
for part in means.values():
    assert (part[[*tables.CHECKED, "f"]].idxmax() == "SBLO").all()
    assert part.hamming.idxmax() == "SBLO"
    assert part.popularity.rank()["SBLO"] <= 3
assert (
    means["epinions"].paper_aupr.rank()["RWR-based"]
    == paper.loc[2].paper_aupr.rank()["RWR-based"]
)
assert means["epinions"].intra_similarity.rank()["SBLO"] == 4

# %% [markdown]
# - **The numbers reproduce**, once the authors' script is followed where it departs from their text. The three rows
#   that differ agree at another setting.
# - **SBLO has the highest AUPR** for all, inactive and active users, also on a network that the paper never saw.
# - **Its lists are varied.** For all users it has the highest Hamming distance on both networks. In intra-similarity
#   it is in the middle of the field on Epinions.
# - **The RWR-based model is a little better than published** for all users, though not enough to change its place.
#
# ## Try it
#
# What does Table 3 hide by reporting the diversity of everyone's lists? Compare the popularity of the items that MD
# offers to inactive and to active users on Epinions.
#
# ````{dropdown} Solution
# Inactive users get less popular items than active ones do. The more items a user has, the closer the resource comes
# to its stationary state, in which it is proportional to degree.
#
# ```python
# md = results["epinions"].query("model == 'MD' and tuned_for == 'all'")
# popularity = md.groupby("group").popularity.mean()
# assert popularity["inactive"] < popularity["everyone"] < popularity["active"]
# ```
# ````
