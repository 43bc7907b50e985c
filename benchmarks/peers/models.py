"""The peers' models behind our interface, so that one search tunes and one evaluator judges all."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

import socialrec as sr
from benchmarks.peers import peer

Predictor = Callable[[np.ndarray], np.ndarray]


def factored(found: dict[str, Any]) -> Predictor:
    """scores = user factors @ item factors.T"""
    return lambda users: found["users"][users] @ found["items"].T


class ALS(sr.Model):
    """implicit's alternating least squares, with its default of 15 iterations."""

    factors: int = sr.parameter(64, 1, search=(16, 192), log=True)
    regularization: float = sr.parameter(30.0, search=(0.1, 1000), log=True)
    alpha: float = sr.parameter(10.0, search=(1, 200), log=True)

    def predictor(self, data: sr.Dataset) -> Predictor:
        return factored(peer("implicit", "als", data, **self.parameters))


class IALS(sr.Model):
    """irspack's alternating least squares, with the penalty that Rendle et al. scale by degree."""

    factors: int = sr.parameter(128, 1)
    alpha0: float = sr.parameter(0.1, search=(3e-3, 1), log=True)
    reg: float = sr.parameter(0.01, search=(1e-3, 0.1), log=True)
    epochs: int = sr.parameter(8, 1)

    def predictor(self, data: sr.Dataset) -> Predictor:
        return factored(peer("irspack", "ials", data, **self.parameters))


def item_to_item(found: dict[str, Any], data: sr.Dataset) -> Predictor:
    """scores = B @ the items' weights for each other"""
    W = csr_array((found["data"], found["indices"], found["indptr"]), shape=(len(data.items),) * 2)
    return sr.overlap(data.interactions, W.T)


class ItemKNN(sr.Model):
    """irspack's nearest items by an asymmetric cosine, which is the usual one at ``alpha=0.5``."""

    top_k: int = sr.parameter(200, 1, search=(10, 2000), log=True)
    shrinkage: float = sr.parameter(10.0, search=(0.1, 1000), log=True)
    alpha: float = sr.parameter(0.5, 0, 1, search=(0, 1))

    def predictor(self, data: sr.Dataset) -> Predictor:
        return item_to_item(peer("irspack", "knn", data, **self.parameters), data)


class SLIM(sr.Model):
    """irspack's sparse regression of each item on the others, by ``sweeps`` of coordinate descent."""

    l2: float = sr.parameter(300.0, search=(10, 1e4), log=True)
    l1: float = sr.parameter(0.3, search=(0.01, 10), log=True)
    sweeps: int = sr.parameter(3, 1)

    def predictor(self, data: sr.Dataset) -> Predictor:
        return item_to_item(peer("irspack", "slim", data, **self.parameters), data)


class DenseSLIM(sr.Model):
    """irspack's EASE, searched as ours is."""

    l2: float = sr.parameter(250.0, search=(1, 1e4), log=True)

    def predictor(self, data: sr.Dataset) -> Predictor:
        W = peer("irspack", "ease", data, **self.parameters)["weights"]
        return lambda users: data.interactions[users].astype(W.dtype) @ W
