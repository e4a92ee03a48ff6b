"""A real cluster of two worker processes on loopback, one of which is killed midway."""

import os
import signal

import dask.array as da
import numpy as np
import pytest
import texelflow as tf
import texelflow.dask as cluster
from distributed import Client, LocalCluster, WorkerPlugin
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import ndimage


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    local = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("scratch"),
    )
    with local, Client(local) as client:
        client.register_plugin(cluster.OneGpuEach())
        yield client


def kill_one_worker(client, marker, after):
    """The first worker to finish `after` tasks dies as it starts the next, and leaves `marker`."""

    class Killer(WorkerPlugin):
        name = "killer"
        started = 0

        def transition(self, key, start, finish, **details):
            self.started += finish == "executing"
            if self.started > after:
                try:
                    marker.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    client.wait_for_workers(2, timeout=120)
    client.register_plugin(Killer())


def test_a_folder(client, tmp_path, rng):
    source, target = tmp_path / "in", tmp_path / "out"
    names = [f"{folder}/{number}.png" for folder in ("a", "b/c") for number in range(10)]
    images = {name: rng.integers(0, 256, (30, 40, 3), np.uint8) for name in names}
    for name, image in images.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(source / name)
    (source / "cut.png").write_bytes((source / names[0]).read_bytes()[:99])

    kill_one_worker(client, tmp_path / "killed", after=3)
    [failure] = cluster.run_folder(client, "invert", source, target)
    assert (tmp_path / "killed").exists()
    assert failure.count(str(source / "cut.png")) == 1
    assert {path for path in target.rglob("*") if path.is_file()} == {target / n for n in names}
    for name, image in images.items():
        assert_array_equal(Image.open(target / name), ~image)

    (target / names[0]).unlink()
    cluster.run_folder(client, "in", source, target, skip_existing=True)
    assert_array_equal(Image.open(target / names[0]), images[names[0]])
    assert_array_equal(Image.open(target / names[1]), ~images[names[1]])


def test_a_chunked_array(client, tmp_path, rng):
    image = rng.random((90, 122, 3), np.float32)
    text = "blur 1.4 border=mirror | sobel | invert"
    lazy = cluster.map_overlap(text, da.from_array(image, chunks=(25, 30, 2)))
    kill_one_worker(client, tmp_path / "killed", after=20)
    assert_allclose(lazy.compute(), tf.run(text, image), atol=1e-5, strict=True)
    assert (tmp_path / "killed").exists()

    client.wait_for_workers(2, timeout=120)
    turns = client.run(lambda dask_worker: dask_worker.plugins["texelflow"].turn)
    assert sorted(turns.values()) == [0, 1]


@pytest.mark.parametrize(
    ("text", "shape"),
    [("blur 3", (4, 50)), ("color-matrix 1,0,0,0,2,0,0,0,3", (9, 9)), ("threshold 0.5", (9, 9, 3))],
)
def test_small_chunks_and_changes_of_channels(rng, text, shape):
    image = rng.integers(0, 256, shape, np.uint8)
    lazy = cluster.map_overlap(text, da.from_array(image, chunks=3), dtype=np.float32)
    expected = tf.run(text, image, dtype=np.float32)
    assert (lazy.shape, lazy.dtype) == (expected.shape, expected.dtype)
    assert_allclose(lazy.compute(), expected, atol=1e-5, strict=True)


def test_what_has_no_halo_is_refused():
    with pytest.raises(ValueError, match="mosaic"):
        cluster.map_overlap("blur | mosaic", da.zeros((9, 9), dtype=np.uint8))


def test_a_plan_brings_its_options(client, tmp_path, rng):
    bands = rng.integers(0, 256, (20, 30, 5), np.uint8)
    plan = tf.Plan("wide = box 1; in | sobel", outputs=["wide"], data=True, planar=True)
    plan.set("box.radius", 4)
    lazy = cluster.map_overlap(plan, da.from_array(bands, chunks=9), dtype=np.float64)
    wanted = ndimage.uniform_filter(np.float64(bands), (9, 9, 1), mode="nearest")
    assert list(lazy) == ["wide"]
    assert_allclose(lazy["wide"].compute(), wanted.transpose(2, 0, 1), atol=1e-3, strict=True)

    source, target, further = (tmp_path / name for name in ["in", "out", "mirrored"])
    source.mkdir()
    np.save(source / "a.npy", bands[..., :3])
    plan = tf.Plan("m = flip; in", data=True, dtype="int32")
    assert not cluster.run_folder(client, plan, source, target, format="npy", also={"m": further})
    assert_array_equal(np.load(target / "a.npy"), np.int32(bands[..., :3]), strict=True)
    assert_array_equal(np.load(further / "a.npy"), bands[:, ::-1, :3])
