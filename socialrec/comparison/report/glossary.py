"""Each model in plain words, for someone who has only the page."""

MODELS = {
    "GRM": "Recommends the most popular items to everyone.",
    "Trending": "Recommends the items that have been most popular of late to everyone.",
    "RecentBLO": "WeightedBLO with more weight on recent likes, and on items that are in fashion.",
    "RecentSBLO": "WeightedSBLO with more weight on recent likes, and on items that are in fashion.",
    "FriendsVote": "Recommends the items that most of the user's friends like.",
    "MD": "Follows paths from the user's items to others who like them, and on to their items.",
    "HC": "Follows paths through shared items, and averages in a way that favours rare items.",
    "HHP": "Follows paths through shared items, with a tuned balance of popular and rare ones.",
    "PD": "Follows paths through shared items, with a tuned preference for rare ones.",
    "RP3beta": "Follows paths through shared items, then marks down the popular ones.",
    "CosRAT": "Recommends the items of similar users, and gives friends a different weight from strangers.",
    "SocMD": "Mixes paths through shared items with paths through friends of friends.",
    "SMD": "Follows paths through shared items, and lets some of them pass on to friends.",
    "RWR": "Recommends the items of people who are near the user in the graph, and alike in taste.",
    "EASE": "Learns which items predict which others.",
    "BLO": "Learns how much each other user's taste tells about this user's, from the likes alone.",
    "SBLO": "Learns how much each other user's taste tells about this user's, from likes and links.",
    "Ranker": "Learns to reorder WeightedSBLO's best items, from what several simpler models say of them.",
    "WeightedBLO": "Learns whose taste predicts whose from the likes alone, allowing for busy users and "
    "popular items.",
    "WeightedSBLO": "Learns whose taste predicts whose from likes and links, allowing for busy users and "
    "popular items.",
}
