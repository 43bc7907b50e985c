"""The names that people give to their columns."""

import re
import unicodedata
from collections.abc import Sequence

_PERSON = "customer member reader listener viewer reviewer visitor client buyer account person player usr u"
_THING = "movie film book product song track game article business venue video post anime recipe app i"
_STRENGTH = "weight count strength value"

# For each role, the names from the surest to the least sure. Any may end in "id", "name" and the like.
USUAL = {
    "user": ["user", _PERSON],
    "item": ["item", _THING, "artist album title isbn asin sku url"],
    "rating": [
        "rating ratings",
        "stars star score overall rate grade vote liked like label feedback thumbs",
        f"{_STRENGTH} plays playcount listens listencount clicks clicked views",
    ],
    "source": [
        "user1 usera truster trustor sourceuser fromuser fromnode node1 id1",
        "user",
        _PERSON,
        "follower",
        "source src from",
    ],
    "target": [
        "user2 userb trustee trusted targetuser touser tonode node2 id2",
        "friend friends frienduser followee followed followeduser following follows contact neighbor",
        "follower",
        "target dst dest to",
    ],
    "weight": ["weight", f"{_STRENGTH} trust trustvalue trustscore sign rating score"],
    "time": ["time timestamp ts date datetime when since created createdat updatedat ratedat unixtime year"],
    "counter": ["index row unnamed0 indexlevel0"],
}

_ENDINGS = ("id", "", "idx", "key", "no", "number", "ref", "code", "uuid", "name", "title")
_MEASURES = ("rating", "weight")


def _words(label: object) -> list[str]:
    """The words of a label, less RecBole's ":token" and any remark in brackets."""
    text = re.sub(r":\w+$|[(\[].*", "", unicodedata.normalize("NFKC", str(label)).strip())
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def plain(label: object) -> str:
    """A label without case, spaces or punctuation."""
    return "".join(_words(label))


def matches(labels: Sequence[object], role: str, tiers: int | None = None) -> list[int]:
    """The positions of the labels that fit a role best, among its first ``tiers`` of names.

    More than one position means that the names do not settle it.
    """
    spelled = [plain(label) for label in labels]
    for tier in USUAL[role][:tiers]:
        found = []
        for stem in tier.split():
            endings = ("",) if role in (*_MEASURES, "time", "counter") else _ENDINGS
            forms = [form for end in endings for form in (stem + end, end + stem) if form in spelled]
            found += [place for place, name in enumerate(spelled) if forms and name == forms[0]]
        if found:
            return found
    if role not in _MEASURES:
        return []
    # "My Rating" and "rating_value" are ratings; "Average Rating" and "rating_date" are not.
    other = {"average", "avg", "mean", "count", "num", "id", "at", *USUAL["time"][0].split()}
    worded = (set(_words(label)) for label in labels)
    return [place for place, words in enumerate(worded) if words & {role, "stars"} and not words & other]


def names_pair(labels: Sequence[object], roles: Sequence[str]) -> bool:
    """Whether the labels hold a usual name for each of the two ids."""
    first, second = (set(matches(labels, role)) for role in roles[:2])
    return bool(first and second and len(first | second) > 1)
