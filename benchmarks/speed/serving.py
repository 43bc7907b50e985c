"""Newcomers and saved models: how close a fold-in comes to a refit, and what each way of serving costs."""

from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

import socialrec as sr
from socialrec.selection.names import create

K = 20
SHARE, ROUNDS = 0.02, 5  # of the users who are left out at a time, and how many times
CALLS = 20


def left_out(data: sr.Dataset, turn: int = 0) -> tuple[sr.Dataset, dict[str, tuple[list[str], list[str]]]]:
    """The data without some of its users, and the likes and remaining friends of each of those."""
    order, count = np.random.default_rng(0).permutation(len(data.users)), round(SHARE * len(data.users))
    gone = order[turn * count : (turn + 1) * count]
    stay, A, B = np.setdiff1d(order, gone), data.links, data.interactions
    rest = sr.Dataset(data.users[stay], data.items, B[stay], A[stay][:, stay], data.excluded[stay])
    return rest, {
        data.users[row]: (
            list(data.items[B[[row]].indices]),
            list(data.users[np.intersect1d(A[[row]].indices, stay)]),
        )
        for row in gone
    }


def accuracy(name: str) -> dict[str, pd.DataFrame]:
    """Each left-out user's NDCG on Epinions by a fold-in and by a refit, with their likes and with none."""
    train, probe = sr.split(sr.load("epinions"))
    whole, found = create(name).fit(train), {"likes and friends": [], "friends only": []}
    for turn in range(ROUNDS):
        rest, newcomers = left_out(train, turn)
        model, users = create(name).fit(rest), list(newcomers)
        unknown, history = sr.hide_users(train, users)
        cases = {"likes and friends": (whole, probe), "friends only": (create(name).fit(unknown), history)}
        for case, (refit, hidden) in cases.items():
            folded = pd.concat(
                model.recommend_new(likes if refit is whole else [], friends, K).assign(user=user)
                for user, (likes, friends) in newcomers.items()
            )
            ndcg = {
                way: sr.evaluate(lists, hidden, K, users, train=refit.train).per_user.ndcg
                for way, lists in {"folded": folded, "refit": refit.recommend(users, K)}.items()
            }
            found[case].append(pd.DataFrame(ndcg))
    return {case: pd.concat(frames) for case, frames in found.items()}


def costs(name: str, dataset: str, file: str) -> dict[str, Any]:
    """Median seconds of a refit with one list, and of one newcomer's list before and after saving."""
    data = sr.load(dataset)
    rest, newcomers = left_out(data)
    users = [user for user, (likes, _) in newcomers.items() if likes][:CALLS]

    def median(serve: Any, users: list[str]) -> float:
        times = []
        for user in users:
            start = perf_counter()
            serve(user)
            times.append(perf_counter() - start)
        return float(np.median(times))

    def newcomer(model: sr.Model) -> float:
        return median(lambda user: model.recommend_new(*newcomers[user], K), users)

    model = create(name).fit(rest)
    model.save(file)
    return {
        "new": newcomer(model),
        "loaded": newcomer(sr.load_model(file)),
        "refit": median(lambda user: create(name).fit(data).recommend(user, K), users[:3]),
        "bytes": Path(file).stat().st_size,
        "user": rest.users[0],
        "rows": data.rows(users).tolist(),
    }
