"""Run the parts named as arguments, or all of them, and write each part's table to ``book/measured``."""

import json
import os
import pickle
import platform
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from threadpoolctl import threadpool_info

import socialrec as sr
from benchmarks.peers import ROOT, VERSIONS, peer
from benchmarks.peers.models import ALS, IALS
from benchmarks.processes import run
from benchmarks.speed import reaching
from benchmarks.speed import serving as newcomers
from benchmarks.speed.jobs import K, sample, write_files
from socialrec.files import replacing
from socialrec.models import MODELS
from socialrec.papers.style import name as label

Rows = Iterator[list[str]]


def job(name: str, *arguments: Any) -> dict[str, Any]:
    usage = run([sys.executable, "-m", "benchmarks.speed.jobs", name, json.dumps(arguments)])
    return json.loads(usage.output) | {"memory": usage.memory}


def cost(found: dict[str, Any]) -> str:
    return f"{found['seconds']:.{2 if found['seconds'] < 10 else 1}f} s, {found['memory']:.2f} GB"


def gain(theirs: float, ours: float) -> str:
    return f"**{theirs / ours:.1f} ×**"


def machine() -> Rows:
    kernels = {pool.get("architecture") for pool in threadpool_info() if pool["user_api"] == "blas"}
    cpu = Path("/proc/cpuinfo").read_text().split("model name")[1].split("\n")[0].strip("\t: ")
    yield ["processor", "cores", "memory", "BLAS kernels", "Python", "NumPy"]
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    yield [
        cpu,
        str(os.cpu_count()),
        memory,
        ", ".join(map(str, kernels)),
        platform.python_version(),
        np.__version__,
    ]


def literal() -> Rows:
    yield ["fit + evaluate", "literal dense NumPy", "socialrec", "gain"]
    for name in ("SBLO", "MD", "HHP", "PD", "CosRAT", "SMD"):
        theirs, rows = job("literal", name), {label(name): job("evaluate", name)}
        if name == "SBLO":
            rows["SBLO, a further point of a sweep"] = job("further_point")
        for title, ours in rows.items():
            # The literal sort puts ties in one order, and we average over all of them.
            np.testing.assert_allclose(ours["ap"], theirs["ap"], rtol=0.005, err_msg=title)
            yield [title, cost(theirs), cost(ours), gain(theirs["seconds"], ours["seconds"])]


def ease() -> Rows:
    train, model = sr.split(sr.load("epinions"))[0], sr.EASE()
    lists = train.items.get_indexer(model.fit(train).recommend(k=K).item).reshape(-1, K)
    ours = job("top_lists", "EASE")
    yield ["EASE, fit + top 50 for all", "cost", "our gain", "list entries that we share"]
    yield ["socialrec", cost(ours), "", ""]
    for library in ("irspack", "cornac", "rectools"):
        theirs = peer(library, "ease", train, l2=model.l2, k=K)
        shared = np.mean([np.isin(*pair).mean() for pair in zip(lists, theirs["lists"], strict=True)])
        yield [
            f"{library} {VERSIONS[library]}",
            cost(theirs),
            gain(theirs["seconds"], ours["seconds"]),
            f"{shared:.2%}",
        ]


def als() -> Rows:
    train, probe = sr.split(sr.load("epinions"))
    yield ["fit + top 50 for all", "NDCG@50", "cost", "gain over each ALS"]
    seconds = []
    for library, name, model in (("implicit", "als", ALS()), ("irspack", "ials", IALS())):
        theirs = min(
            (peer(library, name, train, k=K, **model.parameters) for _ in range(2)), key=itemgetter("seconds")
        )
        ndcg = sr.evaluate(model.fit(train), probe, K)
        seconds.append(theirs["seconds"])
        title = f"{library} {VERSIONS[library]} ALS, {model.factors} factors"
        yield [title, f"{ndcg.summary.ndcg:.4f}", cost(theirs), ""]
    for kind in (sr.RP3beta, sr.SBLO, sr.WeightedSBLO):
        ours, ndcg = job("top_lists", kind.__name__), sr.evaluate(kind().fit(train), probe, K)
        gains = ", ".join(gain(theirs, ours["seconds"]) for theirs in seconds)
        yield [kind.__name__, f"{ndcg.summary.ndcg:.4f}", cost(ours), gains]


def reach() -> Rows:
    train, probe = sr.split(sr.load("epinions"))
    paths = {name: reaching.path(kind, train, probe) for name, kind in reaching.SEARCHED.items()}
    paths |= {kind.__name__: reaching.whole(kind, train, probe) for kind in (sr.Ranker, sr.Auto)}
    goals = {name: paths[name][-1].ndcg for name in ("irspack EASE", "irspack iALS", "WeightedSBLO")}
    titles = [f"to {goal:.4f} ({name}'s)" for name, goal in sorted(goals.items(), key=itemgetter(1))]
    yield ["search, fit and lists", "NDCG@20", "whole", *titles]
    for name, steps in paths.items():
        # Our EASE and irspack's differ only by rounding.
        reached = [[step for step in steps if step.ndcg > goal - 1e-5] for goal in sorted(goals.values())]
        times = [f"{some[0].seconds:.1f} s" if some else "never" for some in reached]
        yield [name, f"{steps[-1].ndcg:.4f}", f"{steps[-1].seconds:.1f} s", *times]


def searches() -> Rows:
    yield ["search", "data", "cost"]
    for dataset in ("lastfm", "epinions", "epinions-full"):
        yield ["`Auto`, fit + lists for 256 users", f"`{dataset}`", cost(job("auto", dataset))]
    for dataset in ("lastfm", "epinions"):
        yield ["`compare`, each run", f"`{dataset}`", cost(job("compare", dataset))]


def large() -> Rows:
    data, single = sr.load("epinions-full"), job("one_at_a_time", 64)
    if single["shared"] < 0.9:
        raise RuntimeError(f"scipy's lists share only {single['shared']:.1%} of ours")
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "data.pickle").write_bytes(pickle.dumps(data))
        ours = job("serve", "SBLO", str(file), len(data.users))
    theirs = single["scipy"] * len(data.users)
    yield ["SBLO, top 50", "scipy's `cg`", "socialrec", "gain"]
    yield [
        f"all {len(data.users):,} users",
        f"{theirs:,.0f} s",
        cost(ours),
        gain(theirs, ours["seconds"]),
    ]
    each = [f"{1000 * single[who]:.0f} ms" for who in ("scipy", "ours")]
    yield ["one user, after fitting", *each, gain(single["scipy"], single["ours"])]


def serving() -> Rows:
    yield [
        "model",
        "the newcomer gives",
        "users",
        "refit",
        "`recommend_new`",
        "difference, ± 2 standard errors",
    ]
    for name in ("WeightedSBLO", "SMD"):
        for case, ndcg in newcomers.accuracy(name).items():
            change = (ndcg.folded - ndcg.refit) / ndcg.refit.mean()
            means = [f"{ndcg[way].mean():.4f}" for way in ("refit", "folded")]
            yield [name, case, str(len(ndcg)), *means, f"{change.mean():+.1%} ± {2 * change.sem():.1%}"]
    yield []

    def times(found: dict[str, Any]) -> list[str]:
        both = [f"{1000 * found['refit']:,.0f} ms", f"{1000 * found['new']:.1f} ms"]
        return [*both, gain(found["refit"], found["new"])]

    yield ["data", "model", "refit", "one newcomer", "gain", "after loading", "command", "file"]
    for dataset in ("epinions", "epinions-full"):
        for name in ("WeightedSBLO", "SMD"):
            with tempfile.TemporaryDirectory() as folder:
                ours = job("serving_costs", name, dataset, file := f"{folder}/saved.model")
                command = [sys.executable, "-m", "socialrec", "recommend", file, "--user", ours["user"]]
                seconds = min(run(command).seconds for _ in range(2))
            saved = [f"{1000 * ours['loaded']:.1f} ms", f"{seconds:.1f} s", f"{ours['bytes'] / 1e6:.1f} MB"]
            yield [f"`{dataset}`", name, *times(ours), *saved]
        options = {"rows": ours["rows"], "k": newcomers.K, **ALS().parameters}
        theirs = peer("implicit", "newcomers", sr.load(dataset), **options)
        yield [f"`{dataset}`", f"implicit {VERSIONS['implicit']} ALS", *times(theirs), "", "", ""]


def scaling() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        small, big = (job("scaling", times, folder) for times in (1, 10))
    yield ["step", "49,289 users", "492,890 users", "time", "memory"]
    for step in [step for step in small if step != "memory"]:
        both = [f"{seconds:.2f} s, {memory:.3f} GB" for seconds, memory in (small[step], big[step])]
        yield [step, *both, *(f"{ratio:.1f} ×" for ratio in np.divide(big[step], small[step]))]


def interfaces() -> Rows:
    yield ["model", "small, API", "small, command", "large, API", "large, command"]
    columns: dict[str, list[str]] = {kind.__name__: [] for kind in MODELS.values()}
    for data, count in ((sr.load("lastfm"), 1892), (sr.load("epinions-full"), 256)):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder) / "data.pickle").write_bytes(pickle.dumps(data))
            interactions, links = write_files(data, Path(folder))
            command = [
                sys.executable,
                "-m",
                "socialrec",
                "recommend",
                interactions,
                "--links",
                links,
                "-k",
                str(K),
            ]
            if count < len(data.users):
                command += [f"--user={user}" for user in sample(data, count)]
            for name, cells in columns.items():
                try:
                    cells.append(cost(job("serve", name, str(file), count)))
                    cells.append(cost(run([*command, "--model", name.lower()])._asdict()))
                except RuntimeError as error:
                    if "EASE takes data with at most" not in str(error):
                        raise
                    cells += ["refused", "refused"]
    yield from ([label(name), *cells] for name, cells in columns.items())


def notebooks() -> Rows:
    yield ["chapter", "replayed, with the kernel's start"]
    for notebook in sorted((ROOT / "notebooks").glob("*.ipynb")):
        usage = run(
            [sys.executable, "-m", "nbconvert", "--execute", "--to", "notebook", "--stdout", notebook]
        )
        yield [f"`{notebook.stem}`", f"{usage.seconds:.1f} s"]


PARTS = {
    part.__name__: part
    for part in (machine, literal, ease, als, reach, large, serving, scaling, searches, interfaces, notebooks)
}


def markdown(rows: Rows) -> str:
    """The rows as a table, whose first row is its header. An empty row starts another table."""
    tables = []
    for filled, group in groupby(rows, bool):
        if filled:
            header, *body = group
            tables.append(
                "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])
            )
    return "\n".join(tables)


def main(only: list[str]) -> None:
    if unknown := set(only) - set(PARTS):
        sys.exit(f"unknown {unknown}; choose from {list(PARTS)}")
    for name in only or PARTS:
        text = markdown(PARTS[name]())
        print(text, flush=True)
        with replacing(ROOT / "book" / "measured" / f"speed-{name}.md") as draft:
            draft.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
