"""Turn a study's runs into the paper's tables, with its published numbers beside ours."""

import numpy as np
import pandas as pd
from scipy import stats

from socialrec.papers.deng.protocol import METRICS, gain
from socialrec.papers.deng.study import Study
from socialrec.papers.page import Table, table
from socialrec.papers.published import published
from socialrec.papers.runs import interval
from socialrec.papers.style import name

TITLES = {key: title for key, (title, _) in METRICS.items()}
FORMATS = dict.fromkeys(TITLES.values(), ".3f") | {
    "ranking score": ".4f",
    "precision": ".4f",
    "novelty": ".1f",
}
QUANTITIES = {
    "md_ranking_score": "ranking score of MD",
    "ranking_score": "ranking score of SMD",
    "best_p": "best p",
    "gain": "gain over MD, %",
    "small_p": "small degree: best p",
    "small_gain": "small degree: gain, %",
    "small_precision_gain": "small degree: precision gain, %",
}


def by_run(frame: pd.DataFrame, metric: str = "ranking_score", across: str = "model") -> pd.DataFrame:
    """One metric, with a row for each run and a column for each model."""
    return frame.pivot(index="run", columns=across, values=metric)


def of_group(frame: pd.DataFrame, group: str) -> pd.DataFrame:
    """One group's rows, indexed by run."""
    return frame[frame.group == group].set_index("run")


def each_degree(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows whose group is one degree or a band of degrees."""
    return frame[frame.group.str[0].str.isdigit()]


def metric_table(frame: pd.DataFrame) -> pd.DataFrame:
    """Table II or III: each model's mean of each metric over the runs."""
    labels = frame.setting.str.replace(r"\(\)|, steps=1", "", regex=True).str.replace("lam", "λ")
    return frame.groupby(labels.rename(None), sort=False)[list(METRICS)].mean().rename(columns=TITLES)


def metric_tables(frames: dict[str, pd.DataFrame], caption: str) -> Table:
    """``metric_table`` of several datasets, as one table that is narrow enough for a page."""
    short = {
        "ranking score": "RS",
        "inter-diversity": "inter",
        "intra-diversity": "intra",
        "coverage": "cover.",
        "congestion": "cong.",
    }
    whole = pd.concat({name(dataset): metric_table(frame) for dataset, frame in frames.items()})
    formats = {short.get(title, title): spec for title, spec in FORMATS.items()}
    legend = (
        "Inter and intra are the two diversities, and cover. is coverage. "
        "Lower is better for ranking score (RS), novelty and congestion (cong.)."
    )
    return table(whole.rename(columns=short), formats, f"{caption} {legend}")


def prose(dataset: str) -> pd.Series:
    """The numbers in the paper's prose. MD's ranking score follows from SMD's and the gain."""
    rows = published("deng-prose")
    values = rows[rows.dataset == dataset].set_index("quantity").value
    if "ranking_score" in values:
        values["md_ranking_score"] = values["ranking_score"] / (1 - values["gain"] / 100)
    return values


def numbers(study: Study) -> pd.DataFrame:
    """Each of ``QUANTITIES``: published, our mean with its 95% interval, and one run's standard deviation.

    A best p is that of all runs together, and has no interval; its ``sd`` is that of each run's own best p.
    What needs the social network is missing without it.
    """
    scores = by_run(study.table)
    runs = {"md_ranking_score": scores.MD}
    pooled = {}
    if study.links:
        runs |= {"ranking_score": scores.SMD, "gain": gain(scores.SMD, scores.MD)}
        pooled["best_p"] = of_group(study.optima, "all")
    if study.links and not study.small_table.empty:
        small, precision = by_run(study.small_table), by_run(study.small_table, "precision")
        runs["small_gain"] = gain(small.SMD, small.MD)
        runs["small_precision_gain"] = gain(precision.SMD, precision.MD.where(precision.MD > 0), "precision")
        pooled["small_p"] = of_group(study.degrees, "small")
    ours = {key: {**interval(values.dropna()), "sd": values.std()} for key, values in runs.items()}
    ours |= {key: {"mean": rows.best_p.iloc[0], "sd": rows.run_p.std()} for key, rows in pooled.items()}
    frame = pd.DataFrame(ours).T.reindex(QUANTITIES).assign(published=prose(study.dataset))
    return frame[["published", "mean", "low", "high", "sd"]]


def beside(values: pd.DataFrame) -> pd.DataFrame:
    """Rows of ``numbers`` as text: the published value, ours, and our interval."""

    def texts(key: str, row: pd.Series) -> dict[str, str]:
        spec = ".4f" if key.endswith("ranking_score") else ".2f"
        return {
            "published": "–" if np.isnan(row.published) else f"{row.published:{spec}}",
            "reproduced": "not recomputed" if np.isnan(row["mean"]) else f"{row['mean']:{spec}}",
            "95% interval": "–" if np.isnan(row.low) else f"{row.low:{spec}} to {row.high:{spec}}",
        }

    return pd.DataFrame({QUANTITIES[str(key)]: texts(str(key), row) for key, row in values.iterrows()}).T


def readings(study: Study) -> pd.DataFrame:
    """The best p and the gain over MD in percent, under each reading of two open points of the prose.

    The ranking score is a mean over "users" or over probe "links"; the group "small" goes by training degree
    and "small_full" by full degree.
    """
    rows = {}
    for group, frame in (("all", study.optima), ("small", study.degrees), ("small_full", study.degrees)):
        if not (runs := of_group(frame, group)).empty:
            rows[group, "users"] = {"best_p": runs.best_p.iloc[0], **interval(gain(runs.smd, runs.md))}
            rows[group, "links"] = {
                "best_p": runs.link_p.iloc[0],
                **interval(gain(runs.link_smd, runs.link_md)),
            }
    return pd.DataFrame(rows).T.rename_axis(["group", "mean over"])


def probe_gains(study: Study) -> pd.DataFrame:
    """Fig. 3: SMD's gain in percent over MD and over the hybrid, for each probe share and run."""
    scores = study.probe_sizes.pivot(index=["share", "run"], columns="model", values="ranking_score")
    return pd.DataFrame({rival: gain(scores.SMD, scores[rival]) for rival in ("MD", "HHP")}).reset_index()


def new_user_table(study: Study) -> pd.DataFrame:
    """Fig. 9: GRM, SMD, and SMD minus GRM with its 95% interval, for each metric.

    The interval is over the draws of new users. Where the split is fixed it is over users, and the metrics
    that no single user has get none.
    """
    rows = {}
    for metric in METRICS:
        values = by_run(study.new_users, metric)
        row = {"GRM": values.GRM.mean()}
        if study.links:
            row |= {"SMD": values.SMD.mean(), **interval(values.SMD - values.GRM)}
            if len(values) == 1:
                smd = study.new_users.set_index("model").loc["SMD"]
                half = stats.t.ppf(0.975, smd.users - 1) * smd.get(f"{metric}_error", np.nan)
                row |= {"low": row["mean"] - half, "high": row["mean"] + half}
        rows[metric] = row
    return pd.DataFrame(rows).T
