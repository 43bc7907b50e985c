import pandas as pd

import socialrec as sr
from socialrec.papers import prune, store


@store.stored()
def size(data, times):
    return pd.DataFrame({"size": [times * len(data.users)]})


def test_only_results_that_a_run_did_not_ask_for_are_unused(monkeypatch, tmp_path):
    for module in (store, prune):
        monkeypatch.setattr(module, "RESULTS", tmp_path / "results")
    monkeypatch.setenv("SOCIALREC_STORE", "1")
    data = sr.synthetic(20, 20)
    size(data, times=1)
    forgotten = sorted(store.RESULTS.glob("*/*"))
    monkeypatch.setenv("SOCIALREC_LEDGER", str(tmp_path))
    size(data, times=2)
    assert len(forgotten) == 2
    assert prune.unused(tmp_path) == forgotten
