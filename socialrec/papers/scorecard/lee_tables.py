"""Lee's Tables 2–5, and what the paper concludes from them.

Runs are frames with a row for each model and run. The published tables have the same form, with one run, so
the function that measures a lead of ours also gives the published one.
"""

from collections.abc import Iterator, Sequence

import pandas as pd

from socialrec.models.diffusion import HHP
from socialrec.papers.lee import cold, diagnosis, grids, tables, users
from socialrec.papers.lee.experiments import DIVERSITY
from socialrec.papers.lee.groups import AS_COMPUTED, AS_WRITTEN
from socialrec.papers.published import published
from socialrec.papers.scorecard.rule import LITTLE, Check, direction, number, over_runs
from socialrec.papers.style import name

ACCURACY = [*tables.CHECKED, "f"]
NUMBERS = users.TABLES | {"cold": 5}
GRAPHLESS = [model.__name__ for model in grids.WITHOUT_GRAPH]
SOCIAL = ["CosRA+T", "SocMD", "RWR-based", "SBLO"]
LOWER_IS_BETTER = ("intra_similarity", "popularity")
Z = 1.96  # standard errors in half a 95% interval over hundreds of users

Runs = dict[str, pd.DataFrame]  # by group


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(model=frame.model.map(name))


def printed(dataset: str) -> Runs:
    """The published tables."""
    rows = published("lee-tables").assign(run=0)
    return dict(iter(rows[rows.dataset == dataset].groupby("group")))


def readings(dataset: str, links: bool) -> dict[str, Runs]:
    """Our runs by the authors' "code", and at the same settings by the definitions of their "text"."""
    warm = _named(users.results(dataset, links))
    own = warm[
        (warm.group == warm.tuned_for + " as written") | (warm.group == "all") & (warm.tuned_for == "all")
    ]
    code = dict(iter(users.as_tabulated(warm).groupby("tuned_for")))
    text = dict(iter(own.groupby("tuned_for")))
    differs = AS_WRITTEN[dataset].cold != AS_COMPUTED[dataset].cold
    for runs, written in ((code, False), (text, differs)):
        frame = cold.results(dataset, links, written=written)
        runs["cold"] = _named(frame[frame.model.isin([model.__name__ for model in grids.COLD])])
    text["cold"] = text["cold"].assign(paper_aupr_gap_error=text["cold"].ap_gap_error)
    return {"code": code, "text": {g: r.assign(paper_aupr=r.ap, f=r.user_f) for g, r in text.items()}}


def at_recovered_settings(runs: Runs) -> Runs:
    """Epinions' runs, with three rows at the authors' settings, as their diversity columns reveal them."""
    paper = {group: rows.set_index("model", drop=False) for group, rows in printed("epinions").items()}
    walks = diagnosis.cold_walks("epinions")
    walk = diagnosis.distances(walks, paper["cold"].loc["RWR-based"]).index[0]
    recovered = {
        "all": diagnosis.nearest("epinions", diagnosis.warm_walks("epinions"), paper["all"].loc["RWR-based"]),
        "inactive": diagnosis.nearest(
            "epinions", users.search("epinions", HHP), paper["inactive"].loc["HHP"]
        ),
        "cold": walks[walks.setting == walk].assign(model="RWR-based"),
    }
    return runs | {
        group: pd.concat([runs[group][~runs[group].model.isin(rows.model)], rows])
        for group, rows in recovered.items()
    }


def _cells(runs: Runs, paper: Runs) -> Iterator[Check]:
    for group, table in NUMBERS.items():
        theirs = paper[group].set_index("model")
        for model, rows in runs[group].groupby("model", sort=False):
            kind = "graphless" if model in GRAPHLESS else "social"
            for metric, column in tables.COLUMNS.items():
                key = f"{'accuracy' if metric in ACCURACY else 'diversity'}_{table}_{kind}"
                part = f"{model}, {column}, Table {table}"
                yield number(key, part, over_runs(rows[metric]), theirs[metric][model])


def _optima(runs: Runs, paper: Runs) -> Iterator[Check]:
    for group, table in NUMBERS.items():
        theirs = paper[group].set_index("model").paper_aupr
        for model, ours in runs[group].query("model not in ('MD', 'GRM')").groupby("model").paper_aupr:
            part = f"{model}, AUPR, Table {table}"
            yield number("optimum", part, over_runs(ours), theirs[model], at_most=True)


def lead(runs: pd.DataFrame, first: Sequence[str], second: Sequence[str], metric: str) -> pd.Series:
    """In each run, by how many percent the mean of the ``first`` models is better than the ``second``'s."""
    wide = runs.pivot(index="run", columns="model", values=metric)
    change = 100 * (wide[list(first)].mean(axis=1) / wide[list(second)].mean(axis=1) - 1)
    return -change if metric in LOWER_IS_BETTER else change


def _comparisons(runs: Runs, paper: Runs) -> Iterator[Check]:
    def ahead(
        key: str, group: str, model: str, rivals: Sequence[str], metrics: Sequence[str], bound: float = 0
    ) -> Iterator[Check]:
        ours = runs[group]
        for rival in rivals:
            for metric in metrics:
                estimate = over_runs(lead(ours, [model], [rival], metric))
                if f"{metric}_gap_error" in ours:  # one fixed split: the interval is over its users
                    row = ours.set_index("model").loc[rival]
                    half = 100 * Z * row[f"{metric}_gap_error"] / row[metric]
                    estimate[["low", "high"]] = estimate["mean"] - half, estimate["mean"] + half
                part = f"{model}'s lead over {rival} in {tables.COLUMNS[metric]}, %"
                theirs = lead(paper[group], [model], [rival], metric)[0]
                yield direction(key, part, estimate, bound, published=theirs)

    rivals = {group: [model for model in rows.model if model != "SBLO"] for group, rows in paper.items()}
    for group in NUMBERS:
        yield from ahead(f"lead_{group}", group, "SBLO", rivals[group], ACCURACY)
    yield from ahead("second", "all", "CosRA+T", [m for m in rivals["all"] if m != "CosRA+T"], ACCURACY)
    yield from ahead("like_cosra", "all", "SBLO", ["CosRA+T"], DIVERSITY[1:], -LITTLE)
    yield from ahead("like_hybrids", "all", "SBLO", ["HHP", "PD"], DIVERSITY, -LITTLE)
    yield from ahead("cosra_varied", "all", "CosRA+T", SOCIAL[1:], DIVERSITY[:1])
    yield from ahead("cold_varied", "cold", "SBLO", rivals["cold"], DIVERSITY)
    for model in ("HHP", "PD"):
        yield from ahead("active_less_varied", "active", model, ["SBLO"], DIVERSITY[1:])
    for metric in DIVERSITY[1:]:
        # To be first or second, SBLO must be ahead of all rivals but one.
        leads = ahead("runner_up", "inactive", "SBLO", rivals["inactive"], [metric])
        yield from sorted(leads, key=lambda check: check.mean)[1:]
    ours, theirs = (lead(r["all"], ["MD", "HHP", "PD"], SOCIAL, "intra_similarity") for r in (runs, paper))
    yield direction("social_alike", "the others' lead in I, %", over_runs(ours), published=theirs[0])


def checks(dataset: str, links: bool) -> Iterator[Check]:
    """Every cell of the four tables and, with ``links``, the comparisons between models."""
    paper = printed(dataset)
    for reading, runs in readings(dataset, links).items():
        coded = reading == "code"
        found = [*_cells(at_recovered_settings(runs) if coded and dataset == "epinions" else runs, paper)]
        if links:
            found += [*_comparisons(runs, paper), *(_optima(runs, paper) if coded else [])]
        yield from (check._replace(reading=reading) for check in found)
