"""The peers' side of the benchmarks. This file runs in their environments, without socialrec.

A timed job starts from the library's own data structure and ends with every user's list.
"""

import json
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, load_npz


def _cornac_data(B: csr_matrix) -> Any:
    from cornac.data import Dataset

    users, items = ({number: number for number in range(size)} for size in B.shape)
    return Dataset(*B.shape, users, items, (*B.nonzero(), np.ones(B.nnz)))


def _lists(B: csr_matrix, scores: Callable[[np.ndarray], np.ndarray], k: int, step: int = 256) -> np.ndarray:
    """Everyone's best unseen items, from a function that scores ``step`` users at a time."""
    lists = []
    for start in range(0, B.shape[0], step):
        users = np.arange(start, min(start + step, B.shape[0]))
        block = np.asarray(scores(users)).reshape(len(users), -1)
        block[B[start : start + step].nonzero()] = -np.inf
        best = np.argpartition(-block, k, axis=1)[:, :k]
        lists.append(np.take_along_axis(best, np.argsort(-np.take_along_axis(block, best, axis=1)), axis=1))
    return np.vstack(lists)


def cornac_ease(B: csr_matrix, l2: float, k: int) -> dict[str, Any]:
    from cornac.models import EASE

    data, start = _cornac_data(B), perf_counter()
    model = EASE(lamb=l2, posB=False, verbose=False).fit(data)
    # Quicker than its `recommend`, which sorts every item.
    lists = _lists(B, lambda users: np.array([np.ravel(model.score(user)) for user in users]), k)
    return {"seconds": perf_counter() - start, "lists": lists}


def rectools_ease(B: csr_matrix, l2: float, k: int) -> dict[str, Any]:
    import pandas as pd
    from rectools.dataset import Dataset
    from rectools.models import EASEModel

    users, items = B.nonzero()
    rows = pd.DataFrame({"user_id": users, "item_id": items, "weight": 1.0, "datetime": pd.Timestamp(0)})
    data, known, start = Dataset.construct(rows), np.unique(users), perf_counter()
    found = EASEModel(regularization=l2).fit(data).recommend(known, data, k, filter_viewed=True)
    seconds, lists = perf_counter() - start, np.full((B.shape[0], k), -1)
    lists[found["user_id"], found["rank"] - 1] = found["item_id"]
    return {"seconds": seconds, "lists": lists}


def implicit_als(B: csr_matrix, k: int = 0, **settings: Any) -> dict[str, Any]:
    from implicit.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    B, times = B.astype(np.float32), []
    for _ in range(3 if k else 1):
        with threadpool_limits(1, "blas"):  # as its documentation asks: it has threads of its own
            start = perf_counter()
            model = AlternatingLeastSquares(random_state=0, use_gpu=False, **settings)
            model.fit(B, show_progress=False)
            if k:
                model.recommend(np.arange(B.shape[0]), B, N=k)
            times.append(perf_counter() - start)
    return {"seconds": min(times), "users": model.user_factors, "items": model.item_factors}


def implicit_newcomers(B: csr_matrix, rows: list[int], k: int, **settings: Any) -> dict[str, Any]:
    """Seconds to fit without the users in ``rows``, and the median to serve one by ``recalculate_user``."""
    from implicit.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    B, times = B.astype(np.float32), []
    rest = B[np.setdiff1d(np.arange(B.shape[0]), rows)]
    with threadpool_limits(1, "blas"):
        start = perf_counter()
        model = AlternatingLeastSquares(random_state=0, use_gpu=False, **settings)
        model.fit(rest, show_progress=False)
        refit = perf_counter() - start
        for likes in [B[row] for row in rows]:
            start = perf_counter()
            model.recommend(0, likes, N=k, recalculate_user=True)
            times.append(perf_counter() - start)
    return {"refit": refit, "new": np.median(times)}


def _irspack(name: str, B: csr_matrix, k: int, **settings: Any) -> tuple[Any, dict[str, Any]]:
    """The fitted model and its time, which covers everyone's list if ``k`` is given."""
    import irspack

    start = perf_counter()
    model = getattr(irspack, name)(B, **settings).learn()
    found = {"lists": _lists(B, model.get_score, k)} if k else {}
    return model, found | {"seconds": perf_counter() - start}


def _item_weights(model: Any) -> dict[str, Any]:
    W = csr_matrix(model.W)
    return {"data": W.data, "indices": W.indices, "indptr": W.indptr}


def irspack_ease(B: csr_matrix, l2: float, k: int = 0) -> dict[str, Any]:
    model, found = _irspack("DenseSLIMRecommender", B, 0, reg=l2)
    start = perf_counter()
    W = np.ascontiguousarray(model.W)  # quicker than its `get_score`, if the weights are in column order
    B = B.astype(W.dtype)
    result = {"lists": _lists(B, lambda users: B[users] @ W, k)} if k else {"weights": W}
    return result | {"seconds": found["seconds"] + perf_counter() - start}


def irspack_ials(B: csr_matrix, factors: int, epochs: int, k: int = 0, **settings: Any) -> dict[str, Any]:
    model, found = _irspack("IALSRecommender", B, k, n_components=factors, train_epochs=epochs, **settings)
    return found | {"users": model.get_user_embedding(), "items": model.get_item_embedding()}


def irspack_knn(B: csr_matrix, **settings: Any) -> dict[str, Any]:
    model, found = _irspack("AsymmetricCosineKNNRecommender", B, 0, **settings)
    return found | _item_weights(model)


def irspack_slim(B: csr_matrix, l1: float, l2: float, sweeps: int) -> dict[str, Any]:
    penalty = {"alpha": (l1 + l2) / B.shape[0], "l1_ratio": l1 / (l1 + l2)}  # it multiplies by the users
    model, found = _irspack("SLIMRecommender", B, 0, n_iter=sweeps, **penalty)
    return found | _item_weights(model)


if __name__ == "__main__":
    job, given, answer, options = sys.argv[1:]
    np.savez(answer, **globals()[job](load_npz(given), **json.loads(options)))
