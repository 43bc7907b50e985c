"""What every model can do once it has stated its equation, or its predictor."""

import copy
import math
import os
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
import pandas as pd

from socialrec.checks import check_memory
from socialrec.data.dataset import Dataset, check_dataset
from socialrec.data.ids import Ids, locate, select
from socialrec.engine.blocks import WIDTH, map_blocks
from socialrec.engine.scorer import Equation, Scorer
from socialrec.models.decay import HALF_LIFE, decayed
from socialrec.models.explanation import explain_score
from socialrec.models.lists import one_list, top_lists
from socialrec.models.newcomers import ScoreNew, folded_in, similarity
from socialrec.models.parameters import Parameterized
from socialrec.models.predictor import AnyScorer, Predict, Predictor
from socialrec.models.saving import save_model

T = TypeVar("T")


class Model(Parameterized):
    """A recommender: it learns from a dataset to score every item for every user.

    A subclass declares its parameters with :func:`parameter`, and defines either :meth:`equation` or
    :meth:`predictor`. All its scores come from there, so it may not override :meth:`scores`.
    """

    _has_predictor: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.scores is not Model.scores:
            raise TypeError(
                f"{cls.__name__} overrides scores(), which evaluate and recommend do not call. Define "
                "predictor(self, data) instead; super().predictor(data) gives the parent's scores."
            )
        hooks = next(
            found for kind in cls.__mro__ if (found := vars(kind).keys() & {"equation", "predictor"})
        )
        if {"equation", "predictor"} <= vars(cls).keys():
            raise TypeError(f"{cls.__name__} defines both equation and predictor; keep one")
        cls._has_predictor = hooks == {"predictor"}  # of the two, the one that was defined last counts

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in self.__dataclass_fields__:
            for stale in (
                "_train",
                "_scorer",
                "_remembered",
            ):  # a fit made with other parameters must not answer
                vars(self).pop(stale, None)

    def __getstate__(self) -> dict[str, Any]:
        # The scorer holds closures and perhaps a huge inverse. It is rebuilt from the data on first use.
        return {name: value for name, value in vars(self).items() if name != "_scorer"}

    def equation(self, data: Dataset) -> Equation:
        """The model's weights over users, and those users' votes, on ``data``."""
        raise NotImplementedError(
            f"{type(self).__name__} must define equation(self, data) or predictor(self, data)"
        )

    def predictor(self, data: Dataset) -> Predict:
        """Learn from ``data``, and return a function from row numbers to their scores.

        Define this for a model that is no :class:`Equation`, such as a factor model or a neural one.
        Everything but :meth:`explain` and :meth:`recommend_new` then works. By default it gives the
        equation's scores.

        Parameters
        ----------
        data : Dataset
            The training set, which must not be changed. Seed any randomness with a generator of your own:
            the model learns again after pickling and on each worker of a cluster, where several copies may
            be learning at once.

        Returns
        -------
        callable
            Takes an array of positions in ``data.users``, and gives finite scores, len(rows) × items, as a
            NumPy or SciPy array or a PyTorch tensor. They are copied to float64 and never written to. Seen
            items need no masking, and a user who cannot be scored should get zeros. The function need not
            be thread-safe: it gets one block of users at a time, in the thread that asked for them.
        """
        scorer = Scorer(self.equation(data), repr(self), len(data.items))
        scorer.expect(len(data.users))
        return scorer.scores

    def remember(self, data: Dataset, name: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
        """An array that is slow to learn. :meth:`save` keeps it, so that loading need not learn it again.

        Parameters
        ----------
        data : Dataset
            What ``equation`` or ``predictor`` was given.
        name : str
            Tells the model's arrays apart.
        compute : callable
            Gives the array of numbers. It is called unless the model has it for this very dataset.
        """
        source, arrays = vars(self).get("_remembered", (None, {}))
        arrays = arrays if source is data else {}
        if name not in arrays:
            arrays = arrays | {name: np.asarray(compute())}  # a new dict, since a copy shares the old one
            self._remembered = (data, arrays)
        return arrays[name]

    def mixture(self) -> "tuple[Model, Model, float] | None":
        """(first, second, share) if the scores are share · first's + (1 − share) · second's.

        A sweep then scores the two ends once for all shares.
        """
        return None

    @classmethod
    def search_plan(cls, data: Dataset, cold: bool) -> tuple[list[Self], tuple[str, ...]]:
        """The settings that ``tune`` starts from on ``data``, and the parameters that it leaves alone."""
        return [cls()], ()

    def fit(self, train: Dataset) -> Self:
        """Learn from ``train``, and return the model itself."""
        check_dataset("train", train)
        name, items = repr(self), len(train.items)
        self._scorer: AnyScorer = (
            Predictor(self.predictor(train), name, items)
            if self._has_predictor
            else Scorer(self.equation(train), name, items)
        )
        self._train = train
        return self

    @property
    def train(self) -> Dataset:
        """The data that the model was fitted on."""
        if "_train" not in vars(self):
            raise ValueError(f"{self!r} is not fitted; call .fit(train) first")
        return self._train

    def scorers(self, rows: np.ndarray) -> Iterator[tuple[AnyScorer, np.ndarray]]:
        """Who scores the given user rows: each scorer with a mask of the rows that it serves."""
        if "_scorer" not in vars(self):
            self.fit(self.train)
        yield self._scorer, np.ones(len(rows), bool)

    def map_scores(
        self, rows: np.ndarray, use: Callable[[np.ndarray, np.ndarray], T], part: slice = slice(None)
    ) -> Iterator[T]:
        """Score ``rows`` in blocks, and yield ``use(places, scores)`` for each block.

        ``places`` are the block's positions in ``rows``. With ``part``, each scorer does only that slice of
        its users, by the route that it would take for all of them.
        """

        def blocks(scorer: AnyScorer, places: np.ndarray) -> Iterator[T]:
            def work(block: np.ndarray) -> T:
                return use(block, scorer.scores(rows[block]))

            scorer.expect(len(places))
            places = places[part]
            if isinstance(scorer, Predictor):  # it may rely on its thread's state, as torch.no_grad does
                return (work(places[start : start + WIDTH]) for start in range(0, len(places), WIDTH))
            return map_blocks(work, places)

        for scorer, served in self.scorers(rows):
            if served.any():
                yield from blocks(scorer, np.flatnonzero(served))

    def scores(self, users: Ids | None = None) -> np.ndarray:
        """The scores of the given users (by default all), users × items.

        Only the scores of items that a user has not seen are meaningful.
        """
        rows = self.train.rows(users)
        shape = (len(rows), len(self.train.items))
        job = f"A {shape[0]:,} × {shape[1]:,} matrix of scores"
        check_memory(8 * math.prod(shape), job, "Ask for fewer users, or call recommend.")
        out = np.empty(shape)
        list(self.map_scores(rows, out.__setitem__))
        return out

    def recommend(
        self, users: Ids | None = None, k: int = 10, *, items: Ids | None = None, client: Any = None
    ) -> pd.DataFrame:
        """The best ``k`` unseen items of each user, as a frame of user, rank, item and score.

        Ties go to the more popular item, then by id. A list is shorter if the candidates run out.

        Parameters
        ----------
        users : id or ids, optional
            By default, all. For someone who is not in the training set, see :meth:`recommend_new`.
        k : int
            The length of each list.
        items : ids, optional
            Rank only these, such as what is in stock. One that is newer than the fit is skipped, with a
            warning.
        client : dask.distributed.Client, optional
            Shares the users among its workers.

        Examples
        --------
        >>> model = sr.SBLO().fit(sr.synthetic())
        >>> model.recommend("u007", k=2).round(3)
           user  rank  item  score
        0  u007     1  i391  0.211
        1  u007     2  i407  0.205
        """
        allowed = None if items is None else select(self.train.items, items, "items")
        return top_lists(self.train, self.map_scores, users, k, allowed, client)

    def _trend(self) -> float | None:
        """The half-life, in days, by which the fitted model measures recent popularity, if it does."""
        return None

    def _fold_in(self, history: bool) -> ScoreNew:
        """What scores a newcomer who has likes (``history``), or one who has only friends."""
        [(scorer, _)] = self.scorers(np.zeros(1, int))
        return folded_in(self.train, scorer, copy.copy(self).equation)

    def _plain_fold_in(self) -> ScoreNew:
        """What scores a newcomer who has likes, before any reranking."""
        return self._fold_in(history=True)

    def recommend_new(
        self, likes: Ids | None = None, friends: Ids | None = None, k: int = 10, *, items: Ids | None = None
    ) -> pd.DataFrame:
        """The best ``k`` items for someone who is not in the data, as a frame of rank, item and score.

        The model is neither fitted again nor changed, and several threads may ask at once. An id that is
        newer than the fit is skipped, with a warning. With neither likes nor friends, the list holds the
        popular items. Where the data has times it holds the trending ones, by the model's own half-life or
        else by :class:`Trending`'s default.

        Parameters
        ----------
        likes : id or ids, optional
            The newcomer's items. They are never listed.
        friends : id or ids, optional
            The users whom the newcomer knows.
        k : int
            The length of the list.
        items : ids, optional
            Rank only these, such as what is in stock.

        Raises
        ------
        ValueError
            If the model can score only the users that it was fitted on: it has a predictor, or an equation
            of factors with no ``newcomer``.

        Examples
        --------
        >>> model = sr.SBLO().fit(sr.synthetic())
        >>> model.recommend_new(likes=["i391"], friends=["u007", "u015"], k=2).round(3)
           rank  item  score
        0     1  i751  0.030
        1     2  i551  0.029
        """
        train = self.train
        liked, known = select(train.items, likes, "likes"), select(train.users, friends, "friends")
        allowed = ~liked if items is None else ~liked & select(train.items, items, "items")
        if liked.any() or known.any():
            scores = self._fold_in(bool(liked.any()))(liked.astype(float), known.astype(float))
        elif train.times is None:
            scores = train.item_degree.astype(float)
        else:
            scores = decayed(self, train, self._trend() or HALF_LIFE).sum(axis=0)
        return one_list(train, scores, allowed, k)

    def similar_items(self, item: str | int, k: int = 10) -> pd.DataFrame:
        """The ``k`` other items that go best with ``item``, as a frame of rank, item and score.

        The score is what a like of ``item`` adds to a newcomer's score. Where the model makes nothing of a
        lone like, as GRM, FriendsVote and a predictor do not, it is the cosine between the two items'
        owners. A score of zero means that nothing connects them.

        Parameters
        ----------
        item : id
            An item of the training set.
        k : int
            The length of the list.
        """
        (column,) = locate(self.train.items, [item], "item")
        scores = similarity(self.train, self._plain_fold_in, column)
        return one_list(self.train, scores, np.arange(len(scores)) != column, k)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model to a file, which :func:`socialrec.load_model` reads.

        The file holds the training set, and so **every user's interactions and links**.

        Parameters
        ----------
        path : str or path
            Any name will do. A file that is there is replaced whole or not at all.
        """
        save_model(self, path)

    def _learned(self) -> dict[str, Any]:
        """What the fit found that is slow to find again: arrays and fitted models, by name."""
        source, arrays = vars(self).get("_remembered", (None, {}))
        return arrays if source is self.train else {}

    def _restore(self, train: Dataset, learned: dict[str, Any]) -> Self:
        """As :meth:`fit`, given what an earlier fit ``learned``."""
        self._remembered = (train, learned)
        self.fit(train)
        if isinstance(self._scorer, Scorer) and (inverse := self._scorer.equation.inverse):
            inverse.eager = False  # this process may be here to answer for one user
        return self

    def explain(self, user: str | int, item: str | int) -> pd.DataFrame:
        """Whose history makes up the score of ``item`` for ``user``, largest contribution first.

        Each row holds a contributing ``user``, whether they are a ``friend`` of the target, and their
        ``contribution``. The contributions sum to the score. Where a :class:`Ranker` serves the user, they
        sum to its base model's score, and a logged warning says so.

        Raises
        ------
        ValueError
            If the model has no explanation: it has a predictor, or its equation's votes are no rescaled B.
        """
        return explain_score(self.train, self.scorers, user, item)


def check_model(value: object) -> None:
    """Raise unless ``value`` is a model, as opposed to its class or its name."""
    if not isinstance(value, Model):
        raise TypeError(f"expected a model, such as SBLO() with its parentheses, not {value!r}")
