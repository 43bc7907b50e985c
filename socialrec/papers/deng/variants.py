"""Two models that exist only to test what the paper says about SMD."""

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import scale
from socialrec.models.base import Equation, Model
from socialrec.models.diffusion import MD
from socialrec.papers.deng.protocol import EPSILON


class PopularTies(Model):
    """MD plus ε times each item's degree: a way to break MD's ties that needs no social network."""

    def equation(self, data: Dataset) -> Equation:
        md = MD().equation(data)
        nudge = EPSILON * data.user_degree / len(data.users)
        return Equation(lambda users: md.weights(users) + nudge, scale(data.interactions, rows=-1))


class FriendsFirst(Model):
    """SMD's rule for new users, applied to everyone: scores = TU, whatever items the target has."""

    def equation(self, data: Dataset) -> Equation:
        T = scale(data.links, rows=-1)
        return Equation(lambda users: T[users].toarray(order="F"), scale(data.interactions, rows=-1))
