"""One name and one colour for each thing, throughout the book."""

import seaborn as sns

NAMES = {
    # models whose class name is not the paper's
    "CosRAT": "CosRA+T",
    "RWR": "RWR-based",
    # datasets
    "epinions": "Epinions",
    "friendfeed": "FriendFeed",
    "lastfm": "Last.fm",
    "epinions-full": "Epinions (full)",
    "lastfm-tags": "Last.fm tags",
    "ciao": "Ciao",
    "douban-book": "Douban-Book",
    "yelp": "Yelp",
    "splits/douban-book": "Douban-Book",
    "splits/yelp": "Yelp",
    # metrics
    "ap": "AP",
    "paper_aupr": "paper AUPR",
    "f": "F",
    "ndcg": "NDCG",
    "ranking_score": "ranking score",
    "intra_similarity": "intra-similarity",
    "hamming": "Hamming",
}

# Okabe and Ito's and Paul Tol's colour-blind-safe colours. Models that are drawn together are far apart.
COLOURS = {
    "SBLO": "#D55E00",
    "BLO": "#E69F00",
    "WeightedSBLO": "#882255",
    "WeightedBLO": "#CC6677",
    "RecentSBLO": "#EE7733",
    "RecentBLO": "#33BBEE",
    "Trending": "#0077BB",
    "Ranker": "#0099AA",
    "Auto": "#000000",
    "EASE": "#999933",
    "MD": "#0072B2",
    "HC": "#AA4499",
    "HHP": "#56B4E9",
    "PD": "#332288",
    "RP3beta": "#44AA99",
    "SMD": "#009E73",
    "SocMD": "#117733",
    "CosRA+T": "#CC79A7",
    "RWR-based": "#DDCC77",
    "FriendsVote": "#661100",
    "GRM": "#888888",
    "Epinions": "#4477AA",
    "Last.fm": "#EE6677",
    "FriendFeed": "#228833",
}


def name(key: str) -> str:
    """What the book calls a model's class, a dataset or a metric."""
    return NAMES.get(key, key)


def colour(key: str) -> str:
    """The colour of a model or a dataset."""
    return COLOURS[name(key)]


def use_style() -> None:
    """Set the look of all figures. Their white ground keeps them legible in the dark theme."""
    sns.set_theme(
        context="paper",
        style="ticks",
        palette="colorblind",
        font="DejaVu Sans",
        font_scale=1.0,
        rc={
            "figure.figsize": (3.5, 2.8),  # two panels fit across a page, and one across a phone
            "figure.constrained_layout.use": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "legend.frameon": False,
        },
    )
