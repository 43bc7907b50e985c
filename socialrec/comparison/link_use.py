"""Find out whether a model uses the social network."""

import copy

import numpy as np

from socialrec.data.dataset import Dataset
from socialrec.data.synthetic import synthetic
from socialrec.engine import blocks
from socialrec.models import Model
from socialrec.models.switch import Composite
from socialrec.selection.names import NAMED

TRIED = 4096  # the most users who are scored to see whether a model uses links


def uses_links(model: Model, data: Dataset) -> bool:
    """Whether the model's scores on ``data`` depend on its links, found by scoring users both ways."""
    if not data.links.nnz or isinstance(model, Composite):
        return data.links.nnz > 0
    if type(model) in NAMED.values():  # ours answer alike on any network; a reader's may suit only their own
        data = synthetic(users=30, items=30, picks=5, friends=4, lifetime=None if data.events is None else 30)
    linked = np.argsort(-data.social_degree, kind="stable")[: np.count_nonzero(data.social_degree)]
    users = data.users[linked[:: -(-len(linked) // TRIED)]]
    full = copy.copy(model).fit(data)
    parts = (users[start : start + blocks.WIDTH] for start in range(0, len(users), blocks.WIDTH))
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            alone = copy.copy(model).fit(data.without_links())
            return not all(np.allclose(full.scores(b), alone.scores(b), rtol=1e-9, atol=0) for b in parts)
    except (ValueError, ArithmeticError):  # it cannot do without them, as when it divides by their number
        return True
