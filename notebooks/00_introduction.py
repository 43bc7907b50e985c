# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Introduction
#
# Can your friends tell what you will like? A site that knows which films, songs or products each person has chosen can
# suggest more of them, and many sites also know who is friends with whom. This book asks how to use both kinds of
# knowledge at once, and how much the second adds to the first.
#
# It does so by reproducing two papers. [Deng et al. (2017)](https://arxiv.org/abs/1711.10399) propose *social mass
# diffusion* (SMD), which lets a resource flow from a person's items through the friendships to other items.
# [Lee et al. (2023)](https://arxiv.org/abs/2206.13072) propose SBLO, which learns from both kinds of data by solving one
# linear system. (They do not spell the name out. Read it as *social and behavioral linear optimization*.) We derive their models, repeat their experiments and test their claims. You need linear algebra and a
# little Python, and nothing about recommenders.

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

import socialrec as sr
from socialrec.papers.figures import show
from socialrec.papers.page import check, table
from socialrec.papers.style import colour, use_style
from socialrec.papers.toy import draw, toy

use_style()

# %% tags=["parameters"]
target = "i2"  # the user of the toy network whom we serve: "i1" to "i7"
length = 3  # how many items we recommend

# %% [markdown]
# ## The problem
#
# There are *users* and *items*. An *interaction* says that a user has an item: they rated it, bought it or listened to
# it. We use only the fact that it happened, and not how much they liked it. A *link*, or friendship, joins two users. Here is a
# toy network of seven users and seven items, which runs through the whole book.

# %%
data = toy()
data

# %% tags=["hide-input"]
draw(data, target=target)
show(
    "The toy network. Circles are users and squares are items. A straight line is an interaction, and an arc is a "
    "friendship. The target and the target's items have a heavy outline.",
    alt="Seven users above seven items. Lines join users to their items, and arcs join friends. User i7 has two friends and no items.",
)

# %% [markdown]
# We pick one user to serve, the *target*. The items that the target does not have yet are their *candidates*. A *model*
# gives each candidate a number, its *score*, and the candidates with the highest scores make the target's *list*.
#
# The hardest target is a *new user* such as i7, who has friends and no items. (Lee et al. call them cold-start users.)
# If friendships are of any use, it should be there.
#
# ## Notation
#
# Two matrices of zeros and ones hold all the data, for $m$ users and $n$ items. Latin indices such as $i$, $j$ and $l$
# are users, and Greek ones such as $\alpha$ and $\beta$ are items.
#
# | symbol | meaning |
# |---|---|
# | $A$, of size $m \times m$ | $a_{ij} = a_{ji} = 1$ if users $i$ and $j$ are friends |
# | $B$, of size $m \times n$ | $b_{i\alpha} = 1$ if user $i$ has item $\alpha$ |
# | $k_i = \sum_\alpha b_{i\alpha}$ | a user's *degree*, which is their number of items |
# | $k_\alpha = \sum_i b_{i\alpha}$ | an item's degree, which is its number of users |
# | $k^A_i = \sum_j a_{ij}$ | a user's number of friends |
# | $f_{i\alpha}$ | the score of item $\alpha$ for the target $i$ |
#
# The [glossary](../book/glossary.md) repeats these, with the book's other terms. In code the two matrices are
# `data.links` and `data.interactions`, and `table` only displays a data frame.

# %%
A = pd.DataFrame(data.links.toarray(), data.users, data.users)
B = pd.DataFrame(data.interactions.toarray(), data.users, data.items)
table(B, ".0f", "The matrix B, with a row for each user.")

# %% [markdown]
# ## One recommendation, by hand
#
# The simplest social model lets the target's friends vote, each for every item that they have. User i2 has three
# friends: i1, i3 and i4. All three have α2, so it scores 3. Only i4 has α4 and only i3 has α5, so these score 1. The
# friends also vote for α1 and α3, but i2 has those already. We recommend α2 first.
#
# In symbols, we add up the friends' rows of $B$. That is the target's row of $A$, times $B$:
#
# $$
# f_{i\alpha} = \sum_l a_{il}\, b_{l\alpha}. \qquad (1)
# $$

# %%
scores = A.loc[target] @ B
candidates = B.columns[B.loc[target] == 0]
table(scores[candidates].to_frame("score").T, ".0f")

# %% tags=["hide-input"]
look = {"colour": colour("MD"), "target": target}
draw(data, on_users=A.loc[target].to_numpy(), on_items=scores.to_numpy(), **look)
show(
    "Each friend of the target has one vote for each of their items, and an item's score is its number of votes.",
    alt="The toy network. The friends i1, i3 and i4 hold 1 each. Item α2 holds 3, the most of any item.",
)
friends = A.columns[A.loc[target] == 1]
check(
    "User i2 has three friends: i1, i3 and i4. All three have α2, so it scores 3.",
    list(friends) == ["i1", "i3", "i4"]
    and list(scores[candidates]) == [3, 1, 1, 0, 0],
)

# %% [markdown]
# ## The same with the library
#
# The book comes with a small library, `socialrec`, which we import as `sr`. Every model in it is used in the same way:
# create it, `fit` it to the data, and ask it to `recommend`. Of two items with the same score, the more popular comes
# first. The `assert` stops the notebook if the library disagrees with our own arithmetic.

# %%
model = sr.FriendsVote().fit(data)
assert np.allclose(model.scores(target), scores)

best = model.recommend(target, k=length)
table(best, ".0f")

# %% [markdown]
# A model can also `explain` a score, by listing the users from whom it came.

# %%
table(model.explain(target, best.item[0]), ".0f", f"Who voted for {best.item[0]}.")

# %% [markdown]
# ## How the models relate
#
# Friends are not the only people worth asking. A stranger who has many of your items probably shares your taste, and may
# know better. So let each user $l$ have a *weight* $w_{il}$, which is their say in the scores of the target $i$. Let
# their *vote* $v_{l\alpha}$ be $b_{l\alpha}$ times some factor, so that we can mark down a user who has everything, or
# an item that everyone has. Equation (1) becomes
#
# $$
# f_{i\alpha} = \sum_l w_{il}\, v_{l\alpha}. \qquad (2)
# $$
#
# Every model of the two papers has this form: **weights over users, times a rescaled $B$**. They differ mainly in who
# gets the weight.
#
# | model | who gets weight | uses |
# |---|---|---|
# | [GRM](04_diffusion.ipynb), the global ranking method | everyone alike, so that the most popular items win | $B$ |
# | [MD](04_diffusion.ipynb), mass diffusion, and its relatives HC, HHP and PD | those who share items with the target | $B$ |
# | FriendsVote, above | the target's friends | $A$, $B$ |
# | [SMD](05_social_diffusion.ipynb) | those who share items with the target, and their friends | $A$, $B$ |
# | [CosRA+T](06_social_baselines.ipynb) | those who share items, with a boost if they are friends | $A$, $B$ |
# | [SocMD](06_social_baselines.ipynb) | those who share items, and friends of friends | $A$, $B$ |
# | [RWR-based](06_social_baselines.ipynb), from a random walk with restart | those who are close both in taste and in the social network | $A$, $B$ |
# | [SBLO](07_sblo.ipynb) | those whose friends and items best add up to the target's | $A$, $B$ |
#
# The library is built on this form. A model's `equation` holds its weights and its votes, so we can set the weights of
# several models side by side before we know how any of them works.

# %%
models = [
    sr.GRM(),
    sr.FriendsVote(),
    sr.MD(),
    sr.SMD(p=0.5),
    sr.SBLO(social=0.3, behavior=0.5),
]
weights = pd.DataFrame(columns=data.users, dtype=float)
for model in models:
    equation = model.equation(data)
    [row] = equation.weights(data.rows(target))
    assert np.allclose(row @ equation.votes, model.fit(data).scores(target))
    weights.loc[type(model).__name__] = row

# The target's own weight goes only to items that are not candidates.
weights = weights.drop(columns=target)

# %% tags=["hide-input"]
shade = weights.div(weights.abs().max(axis=1).replace(0, 1), axis=0)
_, ax = plt.subplots(figsize=(4.2, 2.4))
look = {"cmap": "RdBu", "vmin": -1.6, "vmax": 1.6, "linewidths": 1, "cbar": False}
sns.heatmap(shade, annot=weights.round(2) + 0, fmt=".2f", ax=ax, **look)
ax.set(xlabel=f"user whom {target} might listen to", ylabel="")
ax.tick_params(length=0, rotation=0)
show(
    "The weights that five models give to the other users. MD listens to i6, a stranger who shares an item with the "
    "target. SMD also reaches i5, through a friendship. Each row is shaded on its own scale.",
    alt="A grid of weights with a row for each of five models and a column for each other user. GRM's row is all ones, and FriendsVote has ones for the three friends.",
)
check(
    "MD listens to i6, a stranger who shares an item with the target. SMD also reaches i5, through a friendship.",
    target == "i2"
    and weights.i6.MD > weights.i6.FriendsVote == 0
    and weights.i5.SMD > weights.i5.MD == 0,
)

# %% [markdown]
# ## Where the papers stand
#
# This is a short map and not a survey. [Lü et al. (2012)](https://doi.org/10.1016/j.physrep.2012.02.006) survey
# recommenders, and [Tang et al. (2013)](https://doi.org/10.1007/s13278-013-0141-9) the social ones. The hope behind the
# social ones is *homophily*, the tendency of linked people to be alike
# ([McPherson et al., 2001](https://doi.org/10.1146/annurev.soc.27.1.415)).
#
# **Neighbourhoods and diffusion.** Recommending from other people's choices is called *collaborative filtering*. Its
# neighbourhood methods look for the users who are most like the target
# ([Resnick et al., 1994](https://doi.org/10.1145/192844.192905)), or for the items that are most like the target's
# ([Sarwar et al., 2001](https://doi.org/10.1145/371920.372071)). Diffusion methods get the likeness from a physical
# process on the network of users and items, such as mass diffusion
# ([Zhou et al., 2007](https://doi.org/10.1103/PhysRevE.76.046115)) or its hybrid with heat conduction
# ([Zhou et al., 2010](https://doi.org/10.1073/pnas.1000488107)). SMD belongs to this family, and the models with which
# both papers compare their own come from it or are close to it.
#
# **Factorisation with trust.** *Matrix factorisation* gives each user and each item a short vector, and fits the vectors
# so that their dot products approximate $B$ ([Hu et al., 2008](https://doi.org/10.1109/ICDM.2008.22)). Social versions
# bring in who trusts whom. SoRec factorises links and ratings together
# ([Ma et al., 2008](https://doi.org/10.1145/1458082.1458205)), SocialMF pulls a user's vector toward the mean of their
# friends' ([Jamali and Ester, 2010](https://doi.org/10.1145/1864708.1864736)), and TrustSVD adds trust to an earlier
# model of ratings ([Guo et al., 2016](https://doi.org/10.1109/TKDE.2016.2528249)). Lee et al. set such methods aside
# because they need more than the two networks, such as the values of the ratings.
#
# **Learned linear models.** SLIM ([Ning and Karypis, 2011](https://doi.org/10.1109/ICDM.2011.134)) and EASE
# ([Steck, 2019](https://arxiv.org/abs/1905.03375)) learn by regression how much each item says about each other item.
# SBLO is a close relative. It does the regression between users instead of items, and asks it to fit $A$ as well as $B$.
# Its authors came to it from a method for predicting missing links
# ([Pech et al., 2019](https://arxiv.org/abs/1804.00124)).
#
# **Graph networks.** These also learn a vector for each user and item, and mix each vector with its neighbours', layer
# by layer. LightGCN does so over the interactions ([He et al., 2020](https://arxiv.org/abs/2002.02126)), and DiffNet over
# the friendships ([Wu et al., 2019](https://arxiv.org/abs/1904.10322)). Later models, such as GBSR, try to drop the
# friendships that only add noise ([Yang et al., 2024](https://arxiv.org/abs/2406.08214)). Neither of our papers compares
# with a graph network, and we train none.
#
# **Reproducibility studies.** A *baseline* is an older model that a new one has to beat, and a gain over it means little
# unless its parameters were chosen with equal care.
# [Ferrari Dacrema et al. (2019)](https://arxiv.org/abs/1907.06902) found that simple, tuned baselines beat six of the
# seven neural methods that they could reproduce. [Rendle et al. (2019)](https://arxiv.org/abs/1905.01395) found that
# plain factorisation, carefully set up, beat years of published results on a well-known dataset. Neither study is about
# our two papers, but they are the reason why we follow the reproductions with a
# [comparison in which every model is tuned alike](17_fair_comparison.ipynb).
#
# ## What the authors did well
#
# A reproduction spends many words on small differences, so the larger debts should come first.
#
# **Lee et al. published [their code and their data](https://github.com/Sarahlibra/LOS).** This book rests on that. The
# data are the samples that both papers use ([Nie et al., 2014](https://doi.org/10.1371/journal.pone.0101675)), from the
# review site Epinions ([Massa and Avesani, 2007](https://doi.org/10.1145/1297231.1297235)) and the feed aggregator
# FriendFeed. Where their text leaves a detail open, their script often settles it, and we can point out where the two
# differ only because they let everyone look. They also average their main tables over 20 repeats, tune their baselines, and measure the
# variety of the lists as well as their accuracy. They test their own model without the friendships, and say plainly that
# on Epinions the friendships add little.
#
# **Deng et al. describe SMD so clearly that it can be rebuilt from their prose alone**, which we had to do, since our copy
# of the paper lacks its equations. They report that an older model beats theirs on Epinions. They also noticed a
# sharp step in their own curves, and ran an experiment to explain it.
#
# ## How to use this book
#
# The first chapters describe [the data](01_statistics.ipynb), [what friends have in common](02_friends.ipynb) and
# [how a model is measured](03_protocol.ipynb). The next four derive the models, starting with
# [diffusion](04_diffusion.ipynb). Then come the experiments of [Lee et al.](08_lee_users.ipynb) and of
# [Deng et al.](12_deng_accuracy.ipynb), which you can read in either order, and the [scorecard](16_scorecard.ipynb) of
# their claims. The last chapters go beyond the papers, to [your own data](19_your_data.ipynb),
# [your own idea](20_your_idea.ipynb), [data with times](21_time.ipynb) and [a learned ranking](22_ranker.ipynb).
#
# Every chapter is a notebook. To open them in JupyterLab, run this in a clone of the repository. It installs what it
# needs, and the chapters run without the datasets.
#
# ```bash
# make lab
# ```
#
# **Change the parameters.** A cell near the top of a chapter holds the values that are meant to be changed. Here they are
# `target` and `length`. Edit one, and choose *Run → Run All Cells*.
#
# **Live and replayed results.** Whatever uses the toy network, or a [synthetic network](02_friends.ipynb) made by the
# library, is computed live as you run it. Experiments on real data take longer, so the book keeps their results and
# replays them, and the output then says "Replayed from data/results". If you change such an experiment it is computed
# afresh, as [Stored results](03_protocol.ipynb#Stored-results) explains.
#
# **Folded cells.** Code that only imports, draws, formats or checks is folded away. Click on a folded cell to open it.
#
# **When the text does not fit.** The text and the captions describe the default values, and the folded cells check
# them against the results. If your values make a sentence doubtful, a note appears that quotes the sentence and warns that it was written
# for the defaults. Where a whole passage needs a result that you have dropped, a note says that it is left out.
# Neither is an error: trust the numbers that you computed.
#
# ## Try it
#
# Set `target = "i7"`, the new user, and run the chapter again. Which of the five models gives nobody any weight? What do
# the friends recommend?
#
# <details><summary>Solution</summary>
#
# MD listens only to those who share an item with the target, and i7 has no items to share. The friends i5 and i6 both
# have α5, so it comes first.
#
# ```python
# assert not sr.MD().fit(data).scores("i7").any()
# assert sr.FriendsVote().fit(data).recommend("i7").item[0] == "α5"
# ```
#
# </details>
