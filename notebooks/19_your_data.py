# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Your own data
#
# You have an export of ratings, a list of who follows whom, and two questions. Each takes one command.
#
# ```bash
# # What should I recommend?
# socialrec recommend ratings.csv --links follows.txt -o lists.csv
# # Does my social graph help?
# socialrec compare ratings.csv --links follows.txt --report page.html
# ```
#
# This chapter runs both, and shows how to read what they say. It then saves a model, serves someone who has just signed
# up, and measures how long their friends are worth knowing. As it stands it uses a small made-up book club. To use
# your own files, put their paths in the cell of parameters. They are only read. What the chapter writes goes to a
# temporary folder, unless you set `keep_in`: it then makes a new folder there for the lists and the report. The [manual](../book/command-line.md) lists every option and file format.

# %% tags=["hide-input"]
import io
import shlex
import shutil
import tempfile
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns
from bs4 import BeautifulSoup
from IPython.display import display
from typer.testing import CliRunner

import socialrec as sr
from socialrec.cli.commands import app
from socialrec.papers.figures import panels, show
from socialrec.papers.page import check, passage, say, table
from socialrec.papers.store import stored, tiny_network
from socialrec.papers.style import colour, use_style

use_style()

temporary = tempfile.TemporaryDirectory()
folder = Path(temporary.name)


class Refused(Exception):
    """The command's own message, which IPython shows in place of a traceback."""

    def _render_traceback_(self):
        return [str(self)]


def print_wrapped(text):
    """Print within the page's width, and without the temporary folder's name."""
    for line in text.replace(str(folder / "_")[:-1], "").splitlines():
        print(
            textwrap.fill(
                line, 72, subsequent_indent="    ", break_on_hyphens=False
            )
        )


def show_report(path):
    """Show the text and tables of a web page, in a box and in the notebook's style."""
    body = BeautifulSoup(path.read_text("utf-8"), "html.parser").body
    for heading in body.find_all(["h1", "h2", "h3"]):
        heading.name = "strong"
        heading.wrap(body.new_tag("p"))
    for grid in body.find_all("table"):
        grid.attrs = {"class": "dataframe"}
        grid.wrap(body.new_tag("div", attrs={"class": "table-scroll"}))
    box = "max-height: 30em; overflow: auto; border: 1px solid gray; padding: 1em"
    html = f'<div style="{box}">{body.decode_contents()}</div>'
    text = body.get_text(" ", strip=True).replace(str(folder / "_")[:-1], "")
    display(
        {"text/html": html.replace(str(folder / "_")[:-1], ""), "text/plain": text},
        raw=True,
    )


# %% tags=["parameters"]
ratings_path = None  # such as "ratings.csv", beside this notebook
links_path = None  # such as "follows.txt"; None if you have no links
options = ""  # more flags for reading your files, such as "--min-rating 4"
keep_in = None  # such as ".", to keep lists.csv and page.html
coupling = 0.8  # how closely friendship follows taste in the made-up club

# %% [markdown]
# ## Two untidy files
#
# The club is a [synthetic network](02_friends.ipynb#A-synthetic-network), saved as people really save such things. The
# ratings are as a European Excel writes them, with a title, semicolons, decimal commas and a Windows encoding. The list of
# follows has no header and gives each link both ways. Its last lines add a newcomer who has rated nothing.


# %%
def export_club(coupling):
    """Write the club's two files, and return their paths."""
    club = sr.synthetic(
        users=200, items=150, coupling=coupling, picks=8, friends=10
    )
    rows = club.pairs().sample(frac=1, random_state=0)
    chances = {1: 0.04, 2.5: 0.06, 4: 0.3, 4.5: 0.3, 5: 0.3}
    rng = np.random.default_rng(0)
    stars = rng.choice(list(chances), len(rows), p=list(chances.values()))
    sheet = pd.DataFrame(
        {
            "Member ID": rows.user.str[1:],
            "Book": "Récit " + rows.item.str[1:],
            "Stars": stars,
        }
    )
    text = sheet.to_csv(sep=";", decimal=",", index=False, lineterminator="\n")
    ratings, follows = folder / "ratings.csv", folder / "follows.txt"
    ratings.write_text(f"Book club ratings\n\n{text}", "cp1252", newline="\r\n")

    members = club.users.str[1:]
    lines = [
        f"{members[i]} {members[j]}" for i, j in np.transpose(club.links.nonzero())
    ]
    follows.write_text("\n".join([*lines, "newcomer 007", "newcomer 015"]))
    return ratings, follows


if ratings_path is None:
    ratings, links = export_club(coupling)
    print(*ratings.read_text("cp1252").splitlines()[:5], "…\n", sep="\n")
    print("…", *links.read_text().splitlines()[-3:], sep="\n")
else:
    ratings, links = ratings_path, links_path

# %% [markdown]
# The next function runs the `socialrec` command on those files, as a shell would. The command writes its results to
# standard output and its notes to standard error.


# %%
def socialrec(command, *flags, notes=True, model=None):
    """Run a command on the two files, or on a saved model, and print its notes."""
    files = [ratings, "--links", links] if links else [ratings]
    source = [model] if model else [*files, *shlex.split(options)]
    arguments = [command, *source, *flags]
    runner = CliRunner(env={"SOCIALREC_PROGRESS": "0"})
    result = runner.invoke(app, map(str, arguments), catch_exceptions=False)
    if result.exit_code:
        raise Refused(
            f"{result.stderr}Mend the cell of parameters, and run all again."
        )
    print_wrapped(result.stderr if notes else "")
    return result


# %% [markdown]
# ## What should I recommend?
#
# With no `--model`, the command uses `Auto`. That hides a part of your data, tunes several models to find it again, and
# picks one model for users with history and another for new users. On larger data it often picks
# [a learned ranking](22_ranker.ipynb), and `--explain` then takes apart the score of that ranking's base model.

# %%
first = socialrec("recommend", "-k", 3, "--explain")

# %% [markdown]
# Check the first note once. It names the columns that were used, shows one user and one item, and says which ratings
# count as likes. A low rating is no like, but it is not forgotten either: nobody is offered a book that they have read
# and disliked. Ids stay text, so member `007` is not member `7`. Where a file could mean two things, the command stops
# and names the flag that settles it, which you can put in `options`.

# %%
lists = pd.read_csv(io.StringIO(first.stdout), dtype={"user": str, "item": str})
ends = pd.concat([lists.head(3), lists.tail(3)])
table(
    ends.drop(columns="because"), ".3g", "The lists of the first and the last user."
)
print_wrapped(f"because, in the first row: {lists.because[0]}")

# %% tags=["remove-input"]
with passage():
    if ratings_path is None:
        known = pd.read_csv(
            ratings, sep=";", skiprows=2, encoding="cp1252", dtype=str
        )
        offered_again = lists.merge(
            known, left_on=["user", "item"], right_on=["Member ID", "Book"]
        )
        check("nobody is offered a book that they have read", offered_again.empty)
        check("Ids stay text", "007" in set(lists.user))
        check(
            "their list comes from the links",
            lists.score[lists.user == "newcomer"] > 0,
        )

# %% [markdown]
# Every score is a sum over the users who have the item. `from_friends` is the part that the user's own friends add, and
# `because` names the users who add the most. The club's newcomer has no ratings, so their list comes from the links. Its
# `from_friends` can still be 0, because friends of friends count too. A score only orders
# one user's list: it is not a predicted rating, and two users' scores cannot be compared.
#
# The search is the slow part, and its last note gives the flags that skip it. They produce the same lists, so a nightly
# job can use them, and search again only when the data has changed much.

# %%
choice = first.stderr.partition("without the search: ")[2].splitlines()[0]
again = socialrec(
    "recommend", "-k", 3, "--explain", *shlex.split(choice), notes=False
)
assert again.stdout == first.stdout

# %% [markdown]
# ## Does my social graph help?
#
# `compare` runs the protocol of the [fair comparison](17_fair_comparison.ipynb) on your files. It then sets the best model
# that uses the links against the best one that does not. To keep this page quick, we name four models and cut the runs
# and the search short. Before you act on the answer, run it with `QUICK = []`: a weak rival flatters the links.

# %%
QUICK = shlex.split(
    "--model grm --model weightedblo --model smd --model sblo --runs 2 --trials 6"
)
answer = socialrec("compare", *QUICK, "--report", folder / "page.html", notes=False)
show_report(folder / "page.html")

if keep_in is not None:
    results = Path(tempfile.mkdtemp(prefix="socialrec-", dir=keep_in))
    socialrec(
        "recommend", *shlex.split(choice), "-o", results / "lists.csv", notes=False
    )
    shutil.copy(folder / "page.html", results)
    print(f"lists.csv and page.html are in {results}")

# %% [markdown]
# The box holds the text and the tables of `page.html`, and scrolls. The file itself, which `keep_in` saves, also has bars, and opens offline in
# any browser. Before you share it, note that it names the five most popular items and the five most active users.
#
# Read the two kinds of user apart. For a new user the only other guide is popularity, and in the club, where friendship
# was built to follow taste, the links beat it. For users with history the links must add to what their ratings already
# tell, which is a harder test. "No clear difference" is not proof of none: the interval shows how large a gain the data
# leaves possible. The two rivals are picked before the final test, so they need not lead its table.

# %% tags=["remove-input"]
if ratings_path is None:
    check("the links beat it", "cold: helps" in answer.stdout)

# %% [markdown]
# ## Someone who has just signed up
#
# `socialrec fit` takes the same files and flags as `recommend`, and saves the fitted model. `recommend` then takes that
# file in place of the data. With `--likes`, `--friends` or both, it answers for a *newcomer*, who is in neither of your
# files, and it [needs no refit](07_sblo.ipynb#A-newcomer,-without-a-refit) to do so. The saved file holds everyone's likes
# and links, so guard it as you guard the data.

# %%
saved = folder / "club.model"
socialrec("fit", *shlex.split(choice), "-o", saved, notes=False)

known = sr.load_model(saved).train
newcomer = ["--likes", known.items[0], "--friends", known.users[0]]
served = socialrec("recommend", *newcomer, "-k", 3, model=saved)
table(pd.read_csv(io.StringIO(served.stdout), dtype={"item": str}), ".3g")

# %% [markdown]
# ### One newcomer on Last.fm
#
# To see what such lists are worth, we need real tastes. We take a tenth of Last.fm's users out of the network, with their
# artists and their links, and fit `WeightedSBLO` with its default parameters on the rest. Then they sign up, one at a
# time. Each has their artists in a random order. They may tell us the first 20, and the others are their probe set.


# %%
def sign_ups(data, most, seed=0):
    """A model fitted without a tenth of the users, and what those users could tell it."""
    rng = np.random.default_rng(seed)
    stay = np.flatnonzero(rng.random(len(data.users)) >= 0.1)
    A, B, excluded = data.links, data.interactions, data.excluded
    rest = sr.Dataset(
        data.users[stay], data.items, B[stay], A[stay][:, stay], excluded[stay]
    )
    newcomers = {}
    for row in np.setdiff1d(np.flatnonzero(data.user_degree > most), stay):
        items = data.items[rng.permutation(np.sort(B[[row]].indices))]
        friends = data.users[np.intersect1d(A[[row]].indices, stay)]
        newcomers[data.users[row]] = (friends, items[:most], items[most:])
    return sr.WeightedSBLO().fit(rest), newcomers


# %% tags=["hide-input"]
def with_artists(dataset, links):
    """The Last.fm network, and the table of its artists' ids and names."""
    artists = sr.catalog.rows(sr.catalog.remotes(dataset)[2]).astype(str)
    return sr.load(dataset, links), artists[["id", "name"]]


def with_ids(data):
    """Any other network, with each item's id as its name."""
    return data, pd.DataFrame({"id": data.items, "name": data.items})


# %% [markdown]
# We follow the newcomer who has the median number of friends, so the choice does not depend on how well the lists turn out.


# %%
@stored(load=with_artists, tiny=lambda: with_ids(tiny_network()), small={"most": 5})
def one_newcomer(named, most=20, length=5):
    """One newcomer's first likes, and their list after none, one and five of them."""
    data, names = named[0], named[1].set_index("id")["name"]
    model, newcomers = sign_ups(data, most)
    by_friends = sorted(newcomers.values(), key=lambda each: len(each[0]))
    friends, likes, probe = by_friends[len(by_friends) // 2]
    shown = {"likes": list(names[likes[:length]])}
    for label, count in {
        "friends only": 0,
        "and one like": 1,
        "and five": 5,
    }.items():
        items = model.recommend_new(likes[:count], friends, k=length).item
        theirs = items.isin([*likes, *probe])
        shown[label] = names[items].to_numpy() + np.where(theirs, " ✓", "")
    return pd.DataFrame(shown).assign(friends=len(friends))


followed = one_newcomer("lastfm")

# %% tags=["hide-input"]
table(
    followed.drop(columns=["likes", "friends"]),
    caption="One newcomer's top five on Last.fm. A tick marks an artist whom they do listen to. "
    "Names are from the HetRec 2011 Last.fm data (Cantador et al.; www.last.fm).",
)
ticks = followed.filter(regex="only|and").map(lambda name: name.endswith("✓")).sum()
say(f"""
This newcomer names {followed.friends[0]} friends. Their first like is {followed.likes[0]}, and the next four are
{", ".join(followed.likes[1:4])} and {followed.likes[4]}. The three lists hold {ticks.iloc[0]}, {ticks.iloc[1]} and
{ticks.iloc[2]} of their artists. One person proves little, so we now measure all the newcomers.
""")

# %% [markdown]
# ### How long is a social graph worth having?
#
# Each newcomer gets a list after 0, 1, 2, 5, 10 and 20 likes, once with their friends and once without. With neither, the
# list holds the popular artists. We measure [NDCG](03_protocol.ipynb) on the top 20. So that every list is judged on the
# same candidates, we strike out all 20 artists that the newcomer may tell us, whether or not they have yet.


# %%
@stored(small={"counts": (0, 2)})
def accuracy_by_likes(data, counts=(0, 1, 2, 5, 10, 20), k=20):
    """Each newcomer's NDCG after each number of likes, with and without friends."""
    most, discount = max(counts), 1 / np.log2(np.arange(k) + 2)
    model, newcomers = sign_ups(data, most)
    rows = []
    for number, (friends, likes, probe) in enumerate(newcomers.values()):
        for count in counts:
            row = {"newcomer": number, "likes": count}
            for label, told in {"with friends": friends, "without": None}.items():
                items = model.recommend_new(likes[:count], told, k + most).item
                hits = items[~items.isin(likes)].isin(probe)[:k]
                row[label] = discount @ hits / discount[: len(probe)].sum()
            rows.append(row)
    return pd.DataFrame(rows)


# %% [markdown]
# Try it first on a synthetic network, where it runs live. Then the same function
# [replays its stored result](03_protocol.ipynb#Stored-results) for Last.fm.

# %%
live = accuracy_by_likes(sr.synthetic(300, coupling=coupling), counts=(0, 5))
table(
    live.drop(columns="newcomer").groupby("likes").mean(),
    ".2f",
    "NDCG in the synthetic network.",
)
curve = accuracy_by_likes("lastfm")

# %% tags=["hide-input"]
shades = {"with friends": colour("WeightedSBLO"), "without": colour("GRM")}
for ax, _ in panels(["lastfm"], figsize=(4.2, 2.8)):
    for label, shade in shades.items():
        look = {
            "color": shade,
            "marker": "o",
            "errorbar": ("se", 2),
            "label": label,
        }
        sns.lineplot(curve, x="likes", y=label, ax=ax, **look)
    ax.set(xlabel="likes that the newcomer has given", ylabel="NDCG of the top 20")
    ax.set(xticks=curve.likes.unique(), ylim=(0, None))
    ax.legend(loc="lower right")
show(
    "Friends help most before the first like, and their lead shrinks as the likes come in. Bands are two standard errors over the newcomers.",
    alt="Two rising curves of NDCG against the number of likes. The one with friends starts far higher, and the one without closes most of the gap within a few likes.",
)
lead = (curve["with friends"] - curve["without"]).groupby(curve.likes)
means = curve.drop(columns="newcomer").groupby("likes").mean()
means = means.assign(lead=lead.mean(), **{"± 2 standard errors": 2 * lead.sem()})
table(
    means, ".3f", f"The means of {curve.newcomer.nunique()} newcomers on Last.fm."
)
with passage():
    gains = 100 * means.lead / means["without"]
    say(f"""
    Before the first like, friends raise NDCG by {gains[0]:.0f}% over the popular list. That is about what the first two
    likes are worth. After five likes they still add {gains[5]:.0f}%, and after 20 they add {gains[20]:.0f}%. So on
    Last.fm the graph matters most during a newcomer's first few likes. This is one draw of newcomers, and
    one untuned model. To see the curve of your own network, call `accuracy_by_likes(sr.read(…))`, with `counts` that your
    users exceed.
    """)
    check(
        "their lead shrinks as the likes come in",
        means.lead.is_monotonic_decreasing,
    )
    check(
        "That is about what the first two likes are worth.",
        (means["without"] - means["with friends"][0]).abs().idxmin() == 2,
    )

# %% [markdown]
# ## From Python
#
# The commands are thin. In a program, the same work is:
#
# ```python
# data = sr.read("ratings.csv", links="follows.txt")
# model = sr.Auto().fit(data)
# model.recommend(k=10)
# sr.compare(data).social_gain
#
# model.save("club.model")
# model = sr.load_model("club.model")
# model.recommend_new(likes=["Récit 012"], friends=["007", "015"])
# model.similar_items("Récit 012")
# ```
#
# If you have pandas frames in place of files, use `sr.Dataset.from_frames`.
#
# ## Try it
#
# Set `coupling = 0`, so that the club's friendships ignore taste. Does the command still find that the links help?
#
# <details><summary>Solution</summary>
#
# It does not, for any group.
#
# ```python
# ratings, links = export_club(coupling=0)
# answer = socialrec("compare", *QUICK, notes=False)
# print_wrapped(answer.stdout)
# assert ": helps" not in answer.stdout
# ```
#
# </details>
