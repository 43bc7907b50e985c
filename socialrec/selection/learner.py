"""A logistic regression in which each feature's weight depends on the user and the item.

On validation data it did as well as boosted trees and a small neural network, and better where examples were
few. It also has a single optimum, so any machine finds the same one, and it can be saved as three arrays.
LightGBM would also have needed an OpenMP library that pip does not install on macOS.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

# A feature's weight is a constant plus a multiple of each of these.
CONTEXT = ["user degree", "social degree", "item degree", "base"]
PENALTY = 50  # on the squares of the weights


def _context(standard: np.ndarray, names: list[str]) -> np.ndarray:
    # Halving a column makes its weights dearer, so they are used only where the evidence is strong.
    columns = standard[:, [names.index(name) for name in CONTEXT]] / 2
    return np.column_stack([np.ones(len(standard)), columns])


class Learner(NamedTuple):
    """What was learned: how to standardise each feature, and its weights, features × (1 + context)."""

    centre: np.ndarray
    factor: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, examples: pd.DataFrame) -> "Learner":
        """Learn to tell the hits from the misses."""
        from sklearn.linear_model import LogisticRegression  # slow to import, and not needed for serving

        names = list(examples.columns.drop(["hit", "weight"]))
        X = examples[names].to_numpy()
        centre, spread = X.mean(axis=0), X.std(axis=0)
        factor = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
        standard = (X - centre) * factor
        products = standard[:, :, None] * _context(standard, names)[:, None, :]
        # The base model's own weight is next to free, so that with few examples its order stays.
        freedom = np.ones(products.shape[1:])
        freedom[names.index("base"), 0] = 10
        products *= freedom
        regression = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky")
        regression.fit(products.reshape(len(X), -1), examples.hit, examples.weight / examples.weight.mean())
        return cls(centre, factor, regression.coef_.reshape(freedom.shape) * freedom)

    def judge(self, features: dict[str, np.ndarray]) -> np.ndarray:
        """For each pair, a number from 0 to 1 that is higher for a likelier hit. It is no probability."""
        standard = (np.column_stack(list(features.values())) - self.centre) * self.factor
        by_context = np.einsum("pf,fc->pc", standard, self.weights)
        return expit((by_context * _context(standard, list(features))).sum(axis=1))
