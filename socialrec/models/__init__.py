"""The models. Each states its equation or its predictor; :class:`socialrec.Model` does the rest."""

from socialrec.models.base import Model
from socialrec.models.diffusion import GRM, HC, HHP, MD, PD, RP3beta
from socialrec.models.linear import BLO, EASE, SBLO
from socialrec.models.recent import RecentBLO, RecentSBLO, Trending
from socialrec.models.social import RWR, SMD, CosRAT, FriendsVote, SocMD
from socialrec.models.weighted import WeightedBLO, WeightedSBLO

MODELS: dict[str, type[Model]] = {
    model.__name__.lower(): model
    for model in (
        GRM,
        MD,
        HC,
        HHP,
        PD,
        CosRAT,
        SocMD,
        SMD,
        RWR,
        SBLO,
        BLO,
        FriendsVote,
        EASE,
        RP3beta,
        WeightedSBLO,
        WeightedBLO,
    )
}
# These need data with times.
DATED: dict[str, type[Model]] = {model.__name__.lower(): model for model in (Trending, RecentSBLO, RecentBLO)}
