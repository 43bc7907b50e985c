import pandas as pd
import pytest

import socialrec as sr
from socialrec.papers.beyond import fair, stronger

DATA = fair.small_network()


def test_the_two_stored_steps_make_up_compare():
    models = ["HHP", "SBLO"]
    chosen = pd.concat(
        fair.tuned(DATA, run=0, cold=cold, models=models, trials=6).assign(run=0, cold=cold)
        for cold in (False, True)
    )
    ours = fair.measured(DATA, settings=fair.as_rows(chosen), others=["SBLO"])
    direct = sr.compare(DATA, models, runs=1, trials=6).summary
    pd.testing.assert_frame_equal(ours[direct.columns], direct, rtol=1e-6)


def test_a_recheck_scores_the_stored_setting_afresh():
    found = fair.tuned(DATA, run=0, cold=False, models=["HHP"], trials=4)
    assert fair._revalidate(DATA, found, 0, False).validation_ap[0] == pytest.approx(found.validation_ap[0])
    altered = fair._revalidate(DATA, found.assign(setting="HHP(lam=0.0)"), 0, False)
    assert altered.validation_ap[0] < 0.9 * found.validation_ap[0]


def test_autos_split_hides_what_it_measures():
    train, probe, members = stronger._both_kinds(DATA)
    assert (train.interactions + probe.interactions != DATA.interactions).nnz == 0
    assert not train.user_degree[DATA.rows(members["cold"])].any()
    assert train.user_degree[DATA.rows(members["warm"])].all()


def test_the_sparse_networks_have_one_or_two_items_a_user():
    assert set(stronger.synthetic_networks()["uncoupled, 1–2 items"].user_degree) == {1, 2}
