"""The leaderboard: accuracy and time on four published splits.

Every entrant is tuned on the training set alone, and meets the test set once. Arguments narrow the run to
some splits or entrants. The others' lists are kept from their last run, in ``benchmarks/.lists``.
"""

import json
import sys
from pathlib import Path

import pandas as pd

import socialrec as sr
from benchmarks.entrants import ENTRANTS
from benchmarks.peers import clock
from socialrec.files import replacing
from socialrec.papers.runs import estimate

RECORD = Path(__file__).parents[1] / "book" / "measured" / "accuracy.csv"
LISTS = Path(__file__).with_name(".lists")
SPLITS = ["lastfm", "ciao", "douban-book", "yelp"]
YARDSTICK = "WeightedSBLO"
K, SPARE = 20, 100  # lists are made longer than they are measured, so that rare items can be struck out
STRUCK = [YARDSTICK, "Ranker", "Ranker without links", "Auto"]  # others can list too many rare ones
RARE = 5  # the most training likes of a rare item


def enter(split: str, name: str, train: sr.Dataset) -> None:
    """Tune, fit and list for everyone, against the clock."""
    start = clock()
    model = ENTRANTS[name](train)
    lists = model.recommend(k=SPARE)
    seconds = clock() - start
    chosen = sr.Ranker(base=model.fitted_base) if isinstance(model, sr.Ranker) else model
    LISTS.mkdir(exist_ok=True)
    lists.to_parquet(LISTS / f"{split} {name}.parquet")
    (LISTS / f"{split} {name}.json").write_text(json.dumps({"seconds": seconds, "choice": repr(chosen)}))


def per_user(split: str, name: str, train: sr.Dataset, test: sr.Dataset) -> dict[str, pd.DataFrame]:
    """Each user's metrics, and again with the rare items struck from both the lists and the test set."""
    lists, common = pd.read_parquet(LISTS / f"{split} {name}.parquet"), train.items[train.item_degree > RARE]
    fewer, pairs = lists[lists["item"].isin(common)], test.pairs()
    fewer = fewer.assign(rank=fewer.groupby("user").cumcount() + 1)
    _, common_test = sr.hold_out(test, pairs[pairs["item"].isin(common)])
    cases = {"": (lists, test)} | ({"common_": (fewer, common_test)} if name in STRUCK else {})
    return {
        prefix: sr.evaluate(given[given["rank"] <= K], probe, train=train, k=K).per_user
        for prefix, (given, probe) in cases.items()
    }


def row(split: str, name: str, ours: dict[str, pd.DataFrame], yardstick: dict[str, pd.DataFrame]) -> dict:
    """The means, and the gain in NDCG over the yardstick in percent, with its 95% interval."""
    found = {"split": split, "model": name, "recall": round(ours[""].recall.mean(), 4)}
    for prefix, users in ours.items():
        theirs = yardstick[prefix].ndcg
        gain = estimate(100 * (users.ndcg - theirs) / theirs.mean())
        found[f"{prefix}ndcg"] = round(users.ndcg.mean(), 4)
        found |= {prefix + key: round(x, 2) for key, x in zip(("gain", "low", "high"), gain, strict=False)}
    notes = json.loads((LISTS / f"{split} {name}.json").read_text())
    return found | {"seconds": round(notes["seconds"], 1), "choice": notes["choice"]}


def main(only: list[str]) -> None:
    if unknown := set(only) - {*SPLITS, *ENTRANTS}:
        sys.exit(f"unknown {unknown}; choose from {[*SPLITS, *ENTRANTS]}")
    for kind in (sr.WeightedSBLO, sr.Ranker):  # loads the compiled code, and the learner
        kind().fit(sr.synthetic()).recommend()
    entrants = [name for name in ENTRANTS if name in only] or list(ENTRANTS)
    for split in [name for name in SPLITS if name in only] or SPLITS:
        train, test = sr.load_split(split)
        if YARDSTICK in entrants or not (LISTS / f"{split} {YARDSTICK}.json").exists():
            enter(split, YARDSTICK, train)
        yardstick = per_user(split, YARDSTICK, train, test)
        for name in entrants:
            if name != YARDSTICK:
                enter(split, name, train)
            new = pd.DataFrame([row(split, name, per_user(split, name, train, test), yardstick)])
            print(new.to_string(index=False, header=False), flush=True)
            rows = pd.concat([pd.read_csv(RECORD), new]) if RECORD.exists() else new
            rows = rows.drop_duplicates(["split", "model"], keep="last").sort_values(["split", "ndcg"])
            with replacing(RECORD) as draft:
                rows.to_csv(draft, index=False)


if __name__ == "__main__":
    main(sys.argv[1:])
