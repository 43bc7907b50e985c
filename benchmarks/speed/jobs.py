"""The timed jobs. Each runs in a process of its own: ``python -m benchmarks.speed.jobs NAME ARGUMENTS``."""

import json
import pickle
import sys
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.linalg import LinearOperator, cg

import socialrec as sr
from benchmarks.speed.serving import costs as serving_costs  # noqa: F401 (a job)
from socialrec.selection.names import create
from tests import reference

K = 50


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The best time of ``repeats`` runs, and the result."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return min(times), result


def sample(data: sr.Dataset, count: int) -> pd.Index:
    return data.users[np.random.default_rng(0).permutation(len(data.users))[:count]]


def warm(name: str, users: int = 100) -> None:
    """Load the compiled code that a model needs on data with this many users."""
    train, probe = sr.split(sr.synthetic(min(users, 6000), 7000, picks=4, friends=2))
    model = create(name).fit(train) if name != "EASE" else sr.EASE().fit(sr.synthetic(100))
    model.recommend(model.train.users[:2])
    sr.evaluate(sr.MD().fit(train), probe, users=train.users[:64])


def literal(name: str) -> dict[str, Any]:
    train, probe = sr.split(sr.load("epinions"))
    A, B, P = train.links.toarray(), train.interactions.toarray(), probe.interactions.toarray()
    equation, settings = getattr(reference, name), create(name).parameters
    seconds, found = timed(lambda: reference.measure(equation(A, B, **settings), B, P, K))
    return {"seconds": seconds, "ap": found["ap"]}


def evaluate(name: str) -> dict[str, Any]:
    warm(name)
    data = sr.load("epinions")
    splits = [sr.split(data) for _ in range(3)]  # fresh copies, so that no run inherits from another

    def once() -> sr.Evaluation:
        train, probe = splits.pop()
        return sr.evaluate(create(name).fit(train), probe, K)

    seconds, found = timed(once, 3)
    return {"seconds": seconds, "ap": found.summary.ap}


def further_point() -> dict[str, Any]:
    trials = sr.sweep(
        sr.grid(sr.SBLO, behavior=[0.001, 0.002, 0.008, 0.004]), [sr.split(sr.load("epinions"))], K
    )
    next(trials)
    seconds, last = timed(lambda: next(trials), 3)
    return {"seconds": seconds, "ap": last.result.summary.ap}


def top_lists(name: str) -> dict[str, Any]:
    warm(name)
    data = sr.load("epinions")
    trains = [sr.split(data)[0] for _ in range(3)]
    return {"seconds": timed(lambda: create(name).fit(trains.pop()).recommend(k=K), 3)[0]}


def serve(name: str, file: str, count: int) -> dict[str, Any]:
    data = pickle.loads(Path(file).read_bytes())
    users = sample(data, count)
    warm(name, len(data.users))
    return {"seconds": timed(lambda: create(name).fit(data).recommend(users, K))[0]}


def auto(dataset: str) -> dict[str, Any]:
    data = sr.load(dataset)
    return {"seconds": timed(lambda: sr.Auto().fit(data).recommend(sample(data, 256)))[0]}


def compare(dataset: str) -> dict[str, Any]:
    data = sr.load(dataset)
    return {"seconds": timed(lambda: sr.compare(data, runs=1).tests)[0]}


def one_at_a_time(count: int) -> dict[str, Any]:
    """Seconds a user on the full crawl, by scipy's ``cg`` and by a fitted SBLO, and the lists' overlap."""
    data = sr.load("epinions-full")
    A, B, Bt, model = data.links, data.interactions, data.interactions.T.tocsr(), sr.SBLO().fit(data)
    system = LinearOperator(
        A.shape, lambda x: x + model.social * (A @ (A @ x)) + model.behavior * (B @ (Bt @ x))
    )

    def by_scipy(user: str) -> pd.Index:
        row = data.users.get_loc(user)
        scores = -(Bt @ cg(system, np.eye(1, len(data.users), row)[0])[0])
        scores[B[[row]].indices] = -np.inf
        best = np.argpartition(-scores, K)[:K]
        return data.items[best[np.argsort(-scores[best])]]

    users = sample(data, count)
    model.recommend(users[0])
    theirs, expected = timed(lambda: [by_scipy(user) for user in users], 2)
    ours, found = timed(lambda: [model.recommend(user, K).item for user in users], 2)
    shared = np.mean([own.isin(other).mean() for own, other in zip(found, expected, strict=True)])
    return {"scipy": theirs / count, "ours": ours / count, "shared": shared}


def scaling(times: int, folder: str) -> dict[str, Any]:
    """Seconds and peak allocation of each step, on a synthetic network ``times`` the full crawl's size."""
    data = sr.synthetic(49_289 * times, 139_738 * times, picks=13.5, friends=15.5)
    files = write_files(data, Path(folder))
    users = sample(data, 128)
    steps = {
        "`read`": lambda: sr.read(*files),
        "`split`": lambda: sr.split(data),
        "`rewire`": lambda: sr.rewire(data),
        "conversion rates": lambda: sr.conversion_rates(data),
        "SBLO, fit + top 50 for 128 users": lambda: sr.SBLO().fit(data).recommend(users, K),
        "SMD, fit + top 50 for 128 users": lambda: sr.SMD().fit(data).recommend(users, K),
    }
    found = {}
    for step, work in steps.items():
        tracemalloc.start()  # this first run also loads the compiled code
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        found[step] = [timed(work, 3)[0], peak / 1e9]
    return found


def write_files(data: sr.Dataset, folder: Path) -> tuple[Path, Path]:
    """The dataset as the two files that a user would export."""
    files = folder / "interactions.csv", folder / "links.csv"
    first, second = data.links.nonzero()
    data.pairs().to_csv(files[0], index=False)
    links = pd.DataFrame({"user": data.users[first], "friend": data.users[second]})
    links[first < second].to_csv(files[1], index=False)
    return files


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
