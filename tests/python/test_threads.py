"""Threads, forks and the interpreter's exit."""

import json
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_array_equal


def python(script):
    """What a script prints, in a process of its own that must end well."""
    start = "import numpy as np, texelflow as tf\nimage = np.zeros((512, 512), np.uint8)\n"
    command = [sys.executable, "-c", start + textwrap.dedent(script)]
    done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout.strip()


def test_images_pass_between_threads(rng):
    arrays = [rng.integers(0, 256, (9, 11, 3), np.uint8) for _ in range(24)]
    with ThreadPoolExecutor(4) as first, ThreadPoolExecutor(4) as second:
        inverted = second.map(lambda image: tf.run("invert", image), first.map(tf.upload, arrays))
        for array, result in zip(arrays, inverted, strict=True):
            assert_array_equal(np.asarray(result), ~array)


def test_other_threads_run_during_a_call():
    # With no forced switches, this thread gets a turn only if the other gives up the lock.
    image, pipeline, calls, done = tf.upload(np.zeros((8, 8), np.uint8)), tf.Pipeline("in"), [], []

    def work():
        while not done and len(calls) < 1000:
            calls.append(tf.run(pipeline, image))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        done.append(len(calls))
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert done[0] < 1000


@pytest.mark.parametrize("leave", ["os._exit", "sys.exit"])
def test_a_fork_works_before_the_first_use_and_is_refused_after_it(leave):
    output = python(f"""
        import os, sys
        for _ in range(2):
            if os.fork() == 0:
                try:
                    print(tf.run("invert", image)[0, 0], flush=True)
                except RuntimeError as refusal:
                    print(refusal, flush=True)
                {leave}(7)
            assert os.waitstatus_to_exitcode(os.wait()[1]) == 7
            resident = tf.upload(image)
        print(np.asarray(tf.run("invert", resident))[0, 0])
    """)
    before, after, parent = output.splitlines()
    assert before == parent == "255" and "spawn" in after


def test_the_interpreter_exits_cleanly_in_the_middle_of_work():
    output = python("""
        import atexit, threading
        atexit.register(lambda: print(tf.run("invert", image)[0, 0]))
        resident, started = tf.upload(image), threading.Event()
        def work():
            while True:
                tf.run("invert", image)
                started.set()
        threading.Thread(target=work, daemon=True).start()
        started.wait()
    """)
    assert output == "255"


def test_a_device_can_be_picked():
    image = np.zeros((2, 2), np.uint8)
    elsewhere = tf.upload(image)
    with pytest.raises(ValueError, match="no device 99"):
        tf.use_device(99)
    tf.use_device(tf.devices()[0].number)
    try:
        assert tf.run("invert", image).min() == 255
        with pytest.raises(ValueError, match="different devices"):
            tf.run("other", tf.upload(image), inputs={"other": elsewhere})
    finally:
        tf.use_device(None)


def test_a_reset_fails_one_call_and_no_later_one(tmp_path, monkeypatch):
    library, vendor = tmp_path / "driver.so", tmp_path / "driver.json"
    source = Path(__file__).parents[1] / "suite/faulty_driver/driver.c"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-ldl", "-o", library], check=True)
    described = {"file_format_version": "1.0.0", "ICD": {"library_path": str(library)}}
    vendor.write_text(json.dumps(described))
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", str(vendor))
    monkeypatch.setenv("RESET_AT", "1")
    script = """
        try:
            tf.run("invert", image)
        except RuntimeError as error:
            print(error)
        print(tf.run("invert", image).min())
    """
    assert python(script) == "the GPU was reset, and its work is lost\n255"
