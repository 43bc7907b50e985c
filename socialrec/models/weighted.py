"""SBLO with degree weights."""

from scipy.sparse import csr_array, eye_array

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import power, scale
from socialrec.engine.systems import Ridge, Term
from socialrec.models.base import Equation, Model, parameter


def _normalised(weight: float, X: csr_array) -> Term:
    """The term weight · XXᵀ / mean diag(XXᵀ), which is dropped if X is empty."""
    total = (X.data**2).sum()
    return (weight * X.shape[0] / total if total else 0.0), X


class WeightedSBLO(Model):
    """SBLO on degree-weighted matrices; still one linear solve."""

    social: float = parameter(0.05, 0, 1e4, search=(1e-3, 10), log=True)
    behavior: float = parameter(0.2, 0, 1e4, search=(1e-4, 10), log=True)
    a: float = parameter(0.25, -2, 2, search=(0, 0.6))
    b: float = parameter(0.25, -2, 2, search=(0, 0.6))
    c: float = parameter(0.2, -2, 2, search=(0, 0.6))
    d: float = parameter(0.3, -2, 2, search=(0, 0.8))
    s: float = parameter(1.0, 0, 100, search=(0, 4))
    e: float = parameter(0.2, -2, 2, search=(0, 0.6))
    g: float = parameter(0.05, -2, 2, search=(-0.2, 0.4))

    def equation(self, data: Dataset) -> Equation:
        A, B = data.links, data.interactions
        k_user, k_social = data.user_degree + 1, data.social_degree + 1
        X = scale(B, power(k_user, -self.a), -self.b)
        Y = A + self.s * eye_array(len(data.users), format="csr") if A.nnz else A
        Y = scale(Y, power(k_social, -self.c), power(k_social, -self.d))
        S = Ridge([_normalised(self.social, Y), _normalised(self.behavior, X)])
        return Equation(S.rows, scale(B, power(k_user, -self.e), -self.g), S.inverse)


class WeightedBLO(Model):
    """WeightedSBLO without the social network."""

    behavior: float = parameter(0.2, 0, 1e4, search=(1e-4, 10), log=True)

    def equation(self, data: Dataset) -> Equation:
        return WeightedSBLO(social=0, **self.parameters).equation(data)
