"""What a comparison found: means, intervals, paired tests, and whether the links help."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from socialrec.checks import check_number
from socialrec.comparison import latex, significance
from socialrec.comparison.link_use import uses_links
from socialrec.comparison.tasks import Outcome, Setup
from socialrec.data.dataset import Dataset
from socialrec.data.events import in_words
from socialrec.data.time_split import Future
from socialrec.evaluation.cutoffs import K
from socialrec.models import Model
from socialrec.selection.auto import LEARNS_FROM, Auto
from socialrec.selection.ranker import Ranker
from socialrec.selection.validation import FEWEST, time_obstacle

LEVEL = 0.05
WITHOUT_LINKS = {"SBLO": "BLO", "SMD": "MD", "SocMD": "MD", "CosRAT": "HHP"}
TITLES = {
    "all": "All users",
    "warm": "Users with history",
    "inactive": "Users with few items",
    "active": "Users with many items",
    "cold": "Users without history",
}
UNSCORED = (
    "† The model cannot score most of these users, so its figures are near chance.\n"
    "  They do not measure its lists, which fall back on the popular items (GRM)."
)


def _with_parts(per_user: pd.DataFrame, setup: Setup) -> pd.DataFrame:
    """The measurements, and again by the two parts of their group if both parts are large enough."""
    degree = setup.data.user_degree
    if setup.probe is None:
        whole, low, high, limit = "warm", "inactive", "active", np.median(degree[degree > 0])
    else:
        whole, low, high, limit = "all", "cold", "warm", 1
    parts = per_user[per_user.group == whole]
    parts = parts.assign(group=np.where(parts.user.isin(setup.data.users[degree < limit]), low, high))
    if (parts.groupby("group").user.nunique() >= FEWEST).sum() < 2:  # one alone would only repeat the whole
        return per_user
    return pd.concat([per_user, parts], ignore_index=True)


def _split_in_words(setup: Setup, runs: Iterable[tuple[bool, int]]) -> str:
    """Which kind of split the runs made, if the data has times and so there was a choice."""
    data = setup.data
    if data.events is None or setup.probe is not None:
        return ""
    if obstacle := time_obstacle(data):
        return f"The splits are random, and not in time order: {obstacle}."
    probes = (setup.split(cold, run)[1] for cold, run in runs)
    cuts = ", ".join(map(in_words, sorted({probe.cut for probe in probes if isinstance(probe, Future)})))
    undated = " The links have no times, so some may be later than a cut: their gain is an upper bound."
    return f"The splits are in time order, cut at {cuts}." + undated * bool(
        data.links.nnz and data.link_events is None
    )


def _may_learn(model: object, data: Dataset) -> bool:
    """Whether a Ranker may serve some users of this model."""
    if isinstance(model, Auto):
        return data.interactions.nnz >= LEARNS_FROM
    parts = model.parameters.values() if isinstance(model, Model) else ()
    return isinstance(model, Ranker) or any(_may_learn(part, data) for part in parts)


def _short_names(models: Iterable[str]) -> dict[str, str]:
    """Each model's name without its parameters, unless they alone tell it from another."""
    kinds = {model: model.partition("(")[0] for model in models}
    return {model: kind if list(kinds.values()).count(kind) == 1 else model for model, kind in kinds.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What :func:`socialrec.compare` found.

    The groups are "warm" (users with history), divided into "inactive" (fewer items than the median user)
    and "active", and "cold" (users with friends, and no history to go on). With a given probe the group is
    "all", divided into "warm" and "cold". A group is divided only if both parts have 20 users. Intervals hold
    95%, and come from resampling users.

    A model is *unscored* for a user if it gives all their candidates one score, as BLO does for a new user.
    Its accuracy is then that of chance, although the list that it serves holds the popular items. Where that
    is so for most of a group, the frames have ``unscored`` true, and the printed tables have a †.

    Attributes
    ----------
    per_user : pandas.DataFrame
        group, model, run, user, ap, ndcg, recall, unscored. Several k give "ndcg@10" and so on.
    choices : pandas.DataFrame
        group ("warm", "cold" or "all"), model, run, uses_links, parameters (a dict), validation_ap.
    k : int or tuple of int
        The length of the lists, or their lengths.
    split : str
        For data with times, a sentence on whether the splits were in time order, and where they were cut.
    learned : tuple of str
        The models that are, or may choose, a :class:`Ranker`.
    """

    per_user: pd.DataFrame
    choices: pd.DataFrame
    k: K
    split: str = ""
    learned: tuple[str, ...] = ()

    @classmethod
    def of(cls, setup: Setup, outcomes: Iterable[Outcome]) -> "Comparison":
        frames, choices, social, runs, learned = [], [], {}, set(), []
        for task, (model, score), per_user in outcomes:
            group = "all" if setup.probe is not None else "cold" if task.cold else "warm"
            runs.add((task.cold, task.run))
            labels = {"group": group, "model": task.name, "run": task.run}
            frames.append(per_user.reset_index().assign(**labels)[[*labels, "user", *per_user]])
            if task.name not in social:
                untuned = task.model if isinstance(task.model, Model) else task.model()
                social[task.name] = uses_links(untuned, setup.data)
                learned += [task.name] * _may_learn(untuned, setup.data)
            choices.append(
                labels
                | {"uses_links": social[task.name], "parameters": model.parameters, "validation_ap": score}
            )
        measured = _with_parts(pd.concat(frames, ignore_index=True), setup)
        return cls(measured, pd.DataFrame(choices), setup.k, _split_in_words(setup, runs), tuple(learned))

    @property
    def _metrics(self) -> list[str]:
        return list(self.per_user.columns.drop(["group", "model", "run", "user", "unscored"]))

    @cached_property
    def _unscored(self) -> dict[tuple[str, str], bool]:
        """For each group and model, whether the model cannot score most of the group."""
        return (self.per_user.groupby(["group", "model"]).unscored.mean() > 0.5).to_dict()

    @cached_property
    def _samples(self) -> dict[tuple[str, str], tuple[pd.DataFrame, pd.DataFrame]]:
        """For each group and metric: the measurements by model, and their resampled means."""
        samples: dict[tuple[str, str], tuple[pd.DataFrame, pd.DataFrame]] = {}
        for group in TITLES:
            if len(rows := self.per_user[self.per_user.group == group]):
                wide = rows.pivot(index=["user", "run"], columns="model", values=self._metrics)
                resampled, order = significance.bootstrap(wide), rows.model.unique()
                samples |= {(group, key): (wide[key][order], resampled[key][order]) for key in self._metrics}
        return samples

    @cached_property
    def summary(self) -> pd.DataFrame:
        """group, metric, model, mean, low, high, users, unscored."""
        return pd.DataFrame(
            {"group": group, "metric": metric, "model": model, "mean": values[model].mean()}
            | significance.interval(resampled[model])
            | {"users": len(values.index.unique("user")), "unscored": self._unscored[group, model]}
            for (group, metric), (values, resampled) in self._samples.items()
            for model in values
        )

    @cached_property
    def tests(self) -> pd.DataFrame:
        """A row for each pair of models, with group, metric, model, other, difference, low, high, p, p_holm.

        ``difference`` is model minus other. Holm's correction covers all pairs and groups of one metric.
        A last column, ``unscored``, is true if either model is.
        """
        tests = pd.concat(
            {key: significance.paired_tests(*sample) for key, sample in self._samples.items()},
            names=["group", "metric", None],
        )
        tests = tests.reset_index(["group", "metric"]).reset_index(drop=True)
        tests["p_holm"] = tests.groupby("metric").p.transform(significance.holm)
        return tests.assign(unscored=self._either_unscored(tests.group, tests.model, tests.other))

    def _either_unscored(self, groups: pd.Series, models: pd.Series, others: pd.Series) -> np.ndarray:
        pairs = zip(groups, models, others, strict=True)
        return np.array([self._unscored[g, a] or self._unscored[g, b] for g, a, b in pairs], bool)

    def against(self, other: str) -> pd.DataFrame:
        """group, metric, model, gain, low, high, p_holm: each model's mean over ``other``'s, minus one.

        A gain over a model that ``summary`` calls unscored is a gain over chance, and not over its lists.
        """
        if other not in (names := self.choices.model.unique()):
            raise ValueError(f"{other!r} was not compared; choose from {', '.join(names)}")
        mirrored = self.tests.rename(columns={"model": "other", "other": "model"})
        tests = pd.concat([self.tests, mirrored]).query("other == @other")
        gains = [
            {"group": row.group, "metric": row.metric, "model": row.model}
            | significance.gain(*self._samples[row.group, row.metric], row.model, other)
            | {"p_holm": row.p_holm}
            for row in tests.itertuples()
        ]
        return pd.DataFrame(gains, columns=["group", "metric", "model", "gain", "low", "high", "p_holm"])

    @cached_property
    def social_gain(self) -> pd.DataFrame:
        """Does the social graph help? A row for each group, if models of both kinds were compared.

        The best model ``with_links`` meets the best one ``without_links``, each picked by validation AP.
        ``gain`` is the ratio of their AP on the probe, minus one, between ``low`` and ``high``. ``p_holm`` is
        corrected for the number of groups, and ``verdict`` is "helps", "hurts" or "no clear difference".
        A gain may be owed to the model and not to the links, so "helps" becomes "no fair rival" unless the
        models include WeightedBLO or the best one's own form without links; for cold users, GRM. It does so
        too if either model is ``unscored``. RecentSBLO needs RecentBLO, and for cold users Trending.
        The ``learned`` models take no part, since no rival without links has learned as they have.
        """
        rows = []
        choices = self.choices[~self.choices.model.isin(self.learned)]
        validated = choices.groupby(["group", "uses_links", "model"], sort=False).validation_ap.mean()
        for (group, metric), (values, resampled) in self._samples.items() if len(choices) else ():
            scores = validated[next(tuned for tuned in (group, "warm", "all") if tuned in validated)]
            if metric == "ap" and scores.notna().all() and scores.index.unique("uses_links").size == 2:
                linked, alone = (scores.xs(kind).idxmax() for kind in (True, False))
                rows.append(
                    {"group": group, "with_links": linked, "without_links": alone}
                    | significance.gain(values, resampled, linked, alone)
                    | {"p": significance.paired_tests(values[[linked, alone]], resampled).p[0]}
                )
        frame = pd.DataFrame(
            rows, columns=["group", "with_links", "without_links", "gain", "low", "high", "p"]
        )
        frame["p_holm"] = significance.holm(frame.pop("p"))
        fair = [self._has_fair_rival(*pair) for pair in zip(frame.group, frame.with_links, strict=True)]
        unscored = self._either_unscored(frame.group, frame.with_links, frame.without_links)
        clear = np.where(
            frame.gain > 0, np.where(np.array(fair, bool) & ~unscored, "helps", "no fair rival"), "hurts"
        )
        return frame.assign(
            verdict=np.where(frame.p_holm < LEVEL, clear, "no clear difference"), unscored=unscored
        )

    def _has_fair_rival(self, group: str, best: str) -> bool:
        compared = {name.partition("(")[0] for name in self.choices.model}
        if best.partition("(")[0] == "RecentSBLO":  # its gain may be owed to the times
            return ("Trending" if group == "cold" else "RecentBLO") in compared
        rivals = {"GRM"} if group == "cold" else {"WeightedBLO", WITHOUT_LINKS.get(best.partition("(")[0])}
        return not compared.isdisjoint(rivals)

    def to_latex(
        self,
        caption: str = "",
        label: str | None = None,
        *,
        groups: Sequence[str] | None = None,
        names: Mapping[str, str] | None = None,
        digits: int = 4,
    ) -> str:
        r"""The means as a LaTeX table, which needs ``\usepackage{booktabs}``.

        In each group and column, the best mean is bold. It has a star if it beats every other model with
        ``p_holm`` below 0.05 in :attr:`tests`. An unscored model has a † and is never bold. The caption
        explains the marks.

        Parameters
        ----------
        caption, label : str, optional
            The start of the caption, and the key to refer to the table by. Both are LaTeX.
        groups : list of str, optional
            The groups to show, each as a block of rows. By default all but "inactive" and "active".
        names : dict, optional
            Other names to print for some models, as plain text. By default a model goes by its class's name,
            with its parameters only if that name is shared. All names are escaped.
        digits : int
            How many decimals to print.
        """
        digits = int(check_number("digits", digits, 0, whole=True))
        groups = self._main_groups if groups is None else [groups] if isinstance(groups, str) else groups
        cells, names = self._marked(), names or {}
        for argument, given, known in (("groups", groups, cells.group), ("names", names, cells.model)):
            if not groups or set(given) - set(known):
                raise ValueError(f"{argument} must be among {', '.join(known.unique())}, not {list(given)}")
        shown = _short_names(cells.model.unique()) | dict(names)
        cells = cells.assign(shown=cells.model.map(shown))[cells.group.isin(groups)]
        notes = [
            caption,
            "The best of each column is in bold.",
            f"$^{{*}}$ Better than every other model (paired $t$-test, Holm's correction, $p < {LEVEL}$).",
            latex.escape(UNSCORED) if cells.unscored.any() else "",
        ]
        blocks = {self._title(group): cells[cells.group == group] for group in groups}
        return latex.table(blocks, self.k, "\n".join(filter(None, notes)), label, digits)

    def _marked(self) -> pd.DataFrame:
        """The summary, with whether each mean is the ``best`` and whether its lead is ``significant``."""
        cells = self.summary
        means = cells["mean"].mask(cells.unscored)
        best = means == means.groupby([cells.group, cells.metric]).transform("max")
        leads = [
            self._p_against(row.group, row.metric, row.model).max() < LEVEL for row in cells.itertuples()
        ]
        highest = cells["mean"] == cells.groupby(["group", "metric"])["mean"].transform("max")
        return cells.assign(best=best, significant=best & highest & np.array(leads))

    def _p_against(self, group: str, metric: str, model: str) -> pd.Series:
        """The corrected p of each other model against ``model``."""
        tests = self.tests[(self.tests.group == group) & (self.tests.metric == metric)]
        sides = (("model", "other"), ("other", "model"))
        return pd.concat([tests[tests[a] == model].set_index(b).p_holm for a, b in sides])

    @property
    def _main_groups(self) -> list[str]:
        return [group for group in self.summary.group.unique() if group not in ("inactive", "active")]

    def _title(self, group: str) -> str:
        return f"{TITLES[group]} ({self.summary.users[self.summary.group == group].iloc[0]:,})"

    def marked_name(self, group: str, model: str) -> str:
        """The model's name, with a † if it cannot score most of the group."""
        return model + " †" * self._unscored[group, model]

    def __repr__(self) -> str:
        parts = [self._table(group) for group in self._main_groups] + [self.split] * bool(self.split)
        gains = [
            f"  {row.group}: {row.verdict}; AP {row.gain:+.1%} ({row.low:+.1%} to {row.high:+.1%}), "
            f"{self.marked_name(row.group, row.with_links)} against "
            f"{self.marked_name(row.group, row.without_links)}"
            for row in self.social_gain.itertuples()
        ]
        return "\n\n".join([*parts, "\n".join(["The social graph:", *gains])] if gains else parts)

    def _table(self, group: str) -> str:
        rows = self.summary[self.summary.group == group].set_index(["metric", "model"])
        ap = rows.loc["ap"].sort_values("mean", ascending=False, kind="stable")
        against = self._p_against(group, "ap", ap.index[0])
        shown = pd.DataFrame(
            {
                "ap": ap["mean"],
                "95% interval": ap.low.map("{:.4f}".format) + " to " + ap.high.map("{:.4f}".format),
                **{key: rows.loc[key]["mean"] for key in self._metrics[1:]},
                "p against best": against.map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}"),
            },
            index=ap.index.rename(None),
        )
        shown = shown.rename(index=lambda model: self.marked_name(group, model))
        table = f"{self._title(group)}:\n{shown.to_string(float_format='{:.4f}'.format, na_rep='')}"
        return f"{table}\n{UNSCORED}" if ap.unscored.any() else table
