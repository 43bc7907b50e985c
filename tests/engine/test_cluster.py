"""A real scheduler and two worker processes on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster

import socialrec as sr
from socialrec.engine import cluster, inverse


@pytest.fixture(scope="module")
def client():
    with ExitStack() as stack:
        scheduler = stack.enter_context(LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "2", "--no-nanny", "--no-dashboard"]
        for _ in range(2):
            worker = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=Path(__file__).parents[2])
            stack.callback(worker.wait)
            stack.callback(worker.kill)
        client = stack.enter_context(cluster.connect(scheduler.scheduler_address))
        client.wait_for_workers(2, timeout=120)
        yield client


def assert_same_trials(here, there):
    assert [(trial.run, trial.model) for trial in here] == [(trial.run, trial.model) for trial in there]
    for one, other in zip(here, there, strict=True):
        pd.testing.assert_frame_equal(one.result.per_user, other.result.per_user)


@pytest.mark.parametrize(("model", "users"), [(sr.SMD(), 2500), (sr.SBLO(), inverse.SMALL + 500)])
def test_lists_are_the_same(client, model, users):
    model.fit(sr.synthetic(users, 600, picks=5, friends=4))
    pd.testing.assert_frame_equal(model.recommend(client=client), model.recommend(), check_exact=True)


def test_a_rankers_lists_are_the_same(client):
    model = sr.Ranker(base=sr.WeightedSBLO()).fit(sr.synthetic(1100, 400, picks=8))
    pd.testing.assert_frame_equal(model.recommend(client=client), model.recommend(), rtol=1e-9)


def test_a_comparison_is_the_same(client):
    arguments = (sr.synthetic(250, 200, picks=8), [sr.GRM, sr.SBLO, sr.SMD], 2)
    here, there = sr.compare(*arguments, trials=4), sr.compare(*arguments, trials=4, client=client)
    pd.testing.assert_frame_equal(here.per_user, there.per_user)
    pd.testing.assert_frame_equal(here.choices, there.choices)


def test_a_readers_predictor_is_the_same(client):
    class Projected(sr.Model):
        factors: int = sr.parameter(8, 1, search=(2, 32))

        def predictor(self, data):
            Q = np.random.default_rng(0).integers(-9, 9, size=(self.factors, len(data.items)))
            P = data.interactions @ Q.T
            return lambda rows: P[rows] @ Q

    model = Projected().fit(sr.synthetic(2500, 200, picks=5, friends=4))
    pd.testing.assert_frame_equal(model.recommend(client=client), model.recommend())
    train, probe = sr.split(sr.synthetic(250, 200, picks=8))
    here, there = (
        sr.compare(train, [sr.GRM, Projected], probe=probe, k=[5, 10], trials=3, client=where)
        for where in (None, client)
    )
    pd.testing.assert_frame_equal(here.per_user, there.per_user)
    arguments = (sr.grid(Projected, factors=[2, 4]), [(train, probe)], [5, 10])
    assert_same_trials(list(sr.sweep(*arguments)), list(sr.sweep(*arguments, client=client)))


def test_an_error_on_a_worker_reaches_the_caller(client):
    train, probe = sr.split(sr.synthetic())
    with pytest.raises(ValueError, match="unknown user 'nobody'"):
        list(sr.sweep([sr.MD()], [(train, probe)], users=["nobody"], client=client))


def test_a_sweep_is_the_same_although_a_worker_is_killed(client):
    class Fatal(sr.SBLO):
        """Kills the first worker that fits it."""

        def equation(self, data):
            if os.getpid() == victim:
                psutil.Process(victim).kill()
            return super().equation(data)

    victim = min(client.run(os.getpid).values())
    models = [*sr.grid(sr.SMD, p=[0, 0.5, 1]), *sr.grid(sr.SBLO, social=[0.001, 0.01, 0.1])]
    models += sr.grid(Fatal, behavior=[0.001, 0.01, 0.1, 1])
    splits = [sr.split(sr.synthetic(), seed=seed) for seed in range(4)]
    assert_same_trials(list(sr.sweep(models, splits)), list(sr.sweep(models, splits, client=client)))
    assert len(client.nthreads()) == 1


def test_an_address_without_a_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(OSError, match=r"no dask scheduler answers at tcp://127\.0\.0\.1"):
            cluster.connect(f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
