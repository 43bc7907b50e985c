"""Two of Lee's equations as they are printed, where the library reads them otherwise."""

from dataclasses import replace

import numpy as np

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import power, scale
from socialrec.models.base import Equation
from socialrec.models.diffusion import PD
from socialrec.models.social import RWR


class MisprintedPD(PD):
    """Eq. 20 with its a_lr: a user divides by a sum over their friends' degrees, not over their items'."""

    def equation(self, data: Dataset) -> Equation:
        divisor = data.links @ power(data.user_degree, self.epsilon)
        votes = scale(data.interactions, rows=power(divisor, -1), columns=self.epsilon)
        return replace(super().equation(data), votes=votes)


class ColumnRWR(RWR):
    """Eq. 21 with a column of (1 − θ₃)(I − θ₃T)⁻¹: how often each user's walker is found at the target.

    The walk is reversible, so the column is the row times (the target's friends) / (the other's friends).
    """

    def equation(self, data: Dataset) -> Equation:
        row = super().equation(data)
        factor = np.maximum(data.social_degree, 1) ** float(self.theta1)
        return replace(
            row,
            weights=lambda users: row.weights(users) * factor[users, None],
            votes=scale(row.votes, rows=1 / factor),
        )
