import os
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from conftest import wait_for
from distributed import Client, LocalCluster

import halfmove
from halfmove.cluster import run_job

BINARY = os.environ.get("HALFMOVE", Path(__file__).parents[2] / "target/release/halfmove")
MODULE = [sys.executable, "-m", "halfmove.cluster"]
DEPTH_8 = 84_998_978_956


def recorded_units(folder):
    journal = folder / "counts.txt"
    lines = journal.read_text().splitlines() if journal.exists() else []
    return [int(line.split()[0]) for line in lines if len(line.split()) == 3]


def run(*command):
    return subprocess.run([str(it) for it in command], capture_output=True, text=True, check=False)


def tables(client):
    def identities(dask_worker):
        ours = [it for name, it in dask_worker.plugins.items() if name.startswith("halfmove")]
        return [id(table.counter()) for table in ours]

    return client.run(identities)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_worker_lost_midway_changes_nothing(cluster, tmp_path, ending):
    (victim, process), (survivor, _) = cluster.workers.items()
    lost_at, seen = [], []

    def end_victim(done, units):
        if done > units // 10 and not lost_at:
            seen.append(tables(cluster.client)[survivor])
            # Frozen, it cannot finish its tasks between the look and the signal.
            process.suspend()
            if cluster.client.processing()[victim]:
                getattr(process, ending)()
                lost_at.append((done, units))
            with suppress(psutil.NoSuchProcess):
                process.resume()
        elif done == units:
            process.wait()
            seen.append(tables(cluster.client)[survivor])

    total = run_job(tmp_path / "job", 8, scheduler=cluster.client, progress=end_victim)
    assert total == DEPTH_8
    ((done, units),) = lost_at
    assert done < units
    assert sorted(recorded_units(tmp_path / "job")) == list(range(units))
    assert seen[0] == seen[-1] != [], "the survivor kept one table"
    assert tables(cluster.client) == {survivor: []}, "and freed it at the end"


def test_a_job_begun_by_the_command_line_is_finished_on_the_cluster(cluster, start, tmp_path):
    folder, address = tmp_path / "job", cluster.client.scheduler.address
    begun = start(BINARY, "perft", 8, "--job", folder, "--threads", 1, "--hash", 0)
    wait_for(lambda: recorded_units(folder), begun)
    with pytest.raises(ValueError, match="in use by a running process"):
        run_job(folder, scheduler=address)
    begun.kill()
    begun.wait()
    early = recorded_units(folder)

    with pytest.raises(ValueError, match="too large for a worker"):
        run_job(folder, scheduler=address, hash_mb=1000)
    finished = run(*MODULE, "--job", folder, "--scheduler", address)
    assert (finished.returncode, finished.stdout) == (0, f"Nodes searched: {DEPTH_8}\n")
    units = recorded_units(folder)
    assert len(early) < len(units)
    assert sorted(units) == list(range(len(units)))
    assert f"Nodes searched: {DEPTH_8}" in run(BINARY, "perft", 8, "--job", folder).stdout


def test_a_broken_cluster_is_explained(cluster, tmp_path):
    def lose_the_package():
        sys.modules["halfmove.cluster._worker"] = None

    folder, address = tmp_path / "job", cluster.client.scheduler.address
    cluster.client.run(lose_the_package)
    refused = run(*MODULE, 6, "--job", folder, "--scheduler", address)
    assert refused.returncode == 2
    assert refused.stderr.startswith("error: not every worker could load halfmove")
    left = cluster.client.run_on_scheduler(lambda dask_scheduler: [*dask_scheduler.worker_plugins])
    assert not [name for name in left if name.startswith("halfmove")], "it would harm new workers"


def test_losing_every_worker_is_announced(cluster, tmp_path):
    def end_workers(done, units):
        while done and cluster.workers:
            cluster.workers.popitem()[1].kill()

    with warnings.catch_warnings():
        warnings.filterwarnings("error", "the cluster has no workers")
        with pytest.raises(UserWarning, match="waiting for some"):
            run_job(tmp_path / "job", 8, scheduler=cluster.client, progress=end_workers)
    assert recorded_units(tmp_path / "job")


def test_the_largest_table_allowed_does_not_pause_a_small_worker(tmp_path):
    small = LocalCluster(
        n_workers=1, threads_per_worker=1, memory_limit="256MiB", dashboard_address=None
    )
    with small, Client(small, set_as_default=False) as client, warnings.catch_warnings():
        warnings.filterwarnings("error", "Dask has paused")
        with pytest.raises(ValueError, match="too large for a worker") as refusal:
            run_job(tmp_path / "a", 7, scheduler=client, hash_mb=153)
        largest = int(str(refusal.value).split()[-1])
        for name, hash_mb in [("a", largest), ("b", None)]:
            assert run_job(tmp_path / name, 7, scheduler=client, hash_mb=hash_mb) == 3_195_901_860


def test_paused_workers_are_announced(cluster, tmp_path):
    def pause_at_once(dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = 1e-6

    cluster.client.run(pause_at_once)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Dask has paused every worker")
        with pytest.raises(UserWarning, match="more memory"):
            run_job(tmp_path / "job", 9, scheduler=cluster.client)


def test_with_no_address_a_local_cluster_counts(tmp_path):
    position = halfmove.Position("1rk3r1/2p5/8/1P6/6p1/8/5P2/1RK3R1 w GBgb - 0 1")
    assert run_job(tmp_path, 5, position) == halfmove.perft(position, 5, hash_mb=0)


def test_an_interrupted_job_keeps_its_counts_and_frees_its_folder(tmp_path):
    def interrupt(done, units):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_job(tmp_path, 6, progress=interrupt)
    kept, reports = len(recorded_units(tmp_path)), []
    assert run_job(tmp_path, progress=lambda done, units: reports.append(done)) == 119_060_324
    assert 0 < reports[0] == kept < reports[-1]


def test_bad_input_names_its_cause(tmp_path):
    with pytest.raises(ValueError, match="there is no job in"):
        run_job(tmp_path)
    with pytest.raises(ValueError, match="a position needs a depth"):
        run_job(tmp_path, position="kiwipete")
    with pytest.raises(ValueError, match="expected an address like"):
        run_job(tmp_path, 1, scheduler="127.0.0.1:port")
    with pytest.raises(ValueError, match="address is empty"):
        run_job(tmp_path, 1, scheduler="")
    assert run_job(tmp_path, 1) == 20
    refused = run(*MODULE, 2, "--job", tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "belongs to another count, depth 1" in refused.stderr
