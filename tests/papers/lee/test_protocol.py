import pandas as pd
import pytest

import socialrec as sr
from socialrec.papers.lee import experiments, grids, randomization, tables, users
from socialrec.papers.lee.groups import Groups
from socialrec.papers.store import tiny_network


def test_groups_count_the_degree_that_they_name():
    pairs = pd.DataFrame(
        [(user, item) for user, count in {"a": 1, "b": 3, "c": 4}.items() for item in range(count)]
    )
    data = sr.Dataset.from_frames(pairs, pd.DataFrame([("a", "b"), ("a", "c")]))
    train, _ = sr.hold_out(data, pd.DataFrame([("a", 0), ("b", 0)]))

    def members(groups):
        return ["".join(ids) for ids in groups.members(data, train).values()]

    assert members(Groups("full", 2, 3, 1)) == ["a", "bc"]
    assert members(Groups("training", 2, 3, 1)) == ["ab", "c"]
    assert members(Groups("social", 1, 2, 1)) == ["bc", "a"]
    found = experiments.populations(data, train, {"": Groups("training", 2, 3, 1)})
    expected = {"everyone": "abc", "all": "bc", "inactive": "b", "active": "c"}
    assert {group: "".join(ids) for group, ids in found.items()} == expected


def test_drawn_cold_users_lose_their_whole_history():
    data, groups = tiny_network(), Groups("social", 1, 2, None)
    train, probe = groups.cold_split(data, seed=0)
    assert (probe.user_degree > 0).sum() == 18  # 15% of 120
    assert not (train.user_degree * probe.user_degree).any()
    assert (groups.cold_split(data, seed=1)[1].user_degree != probe.user_degree).any()


def test_refining_takes_half_steps_and_repeats_nothing():
    axes = {"social": (0.01, 1, 100), "behavior": (0, 9)}
    finer = grids.around([sr.SBLO(1, 0), sr.SBLO(1, 0)], axes)
    assert sorted((m.social, m.behavior) for m in finer) == [(0.1, 0), (0.1, 3), (1, 3), (10, 0), (10, 3)]


@pytest.mark.parametrize(
    ("values", "outside", "text"),
    [
        ([0.0173, 0.0173], False, "0.0173(0)"),  # within 3% of the published 0.0170
        ([0.0176, 0.0184], False, "0.0180(4)"),  # within three standard errors
        ([0.0179, 0.0181], True, "0.0180(1)*"),
    ],
)
def test_a_cell_is_outside_only_if_it_misses_both_tolerances(values, outside, text):
    runs = pd.DataFrame({"model": "MD"} | dict.fromkeys(tables.COLUMNS, values))
    cells = tables.compare(runs, "epinions", 2)
    assert cells.outside["MD", "paper_aupr"] == outside
    shown = tables.layout(cells).AUPR
    assert list(shown.items())[:2] == [("MD", text), ("· published", "0.0170")]
    assert list(shown.items())[-2:] == [("SBLO", "not recomputed"), ("· published", "0.0220")]


def test_a_table_takes_accuracy_from_its_group_and_diversity_from_everyone():
    frame = pd.DataFrame(
        {"model": "MD", "tuned_for": "active", "run": 0, "group": ["everyone", "all", "active"]}
        | {key: [1, 2, 3] for key in tables.COLUMNS}
    )
    assert users.as_tabulated(frame)[["recall", "hamming"]].to_numpy().tolist() == [[3, 1]]


def test_a_rewired_run_uses_its_own_graph_and_split():
    data, models = tiny_network(), [sr.SBLO(0.01, 0.01), sr.SBLO(100, 0.01)]
    frame = experiments.rewired_runs(data, models=models, shares=[0.5], search_runs=1, runs=2)
    assert frame.chosen.tolist() == [True, False, True]
    train, probe = sr.split(sr.rewire(data, 0.5, seed=1), seed=1)
    alone = sr.evaluate(models[0].fit(train), probe, users=train.users[train.user_degree > 0])
    assert frame.ap.iloc[-1] == pytest.approx(alone.summary.ap)


def test_gains_are_paired_by_run():
    def rows(model, runs, values):
        return pd.DataFrame(
            {"model": model, "group": "all", "run": runs} | dict.fromkeys(experiments.ACCURACY, values)
        )

    gains = randomization.gains(rows("SBLO", [0, 1], [3, 3]), rows("BLO", [1, 0], [4, 2]))
    assert gains.ap.tolist() == [0.5, -0.25]
