"""GOCL_TRACE writes a timeline of an unchanged program."""

import json
import os
import subprocess
import sys

from support import tap

HELLO = os.path.join(os.environ["G_TEST_BUILDDIR"], "..", "examples", "hello-async")


def run(path):
    return subprocess.run([HELLO], env={**os.environ, "GOCL_TRACE": path}, text=True,
                          capture_output=True, check=False)


def test_every_step_is_in_the_timeline():
    tap.equal(run('a "trace".json').stdout, "2,4,6\n")
    with open('a "trace".json', encoding="utf-8") as file:
        spans = [event for event in json.load(file) if event["ph"] == "X"]

    tap.equal([span["cat"] for span in spans], ["build", "write", "kernel", "read"])
    tap.equal(spans[2]["name"], "scale")
    tap.equal([span["args"]["size"] for span in spans[1:]], [12, 3, 12])
    for span in spans:
        times = span["args"]
        assert times["device"] and 0 < times["queued"] <= times["started"] <= times["ended"]
        tap.equal(span["ts"], times["started"])


def test_an_array_operation_lasts_from_its_first_kernel():
    script = """
import gi
gi.require_version("Gocl", "1.0")
from gi.repository import Gocl
Gocl.Array.new(Gocl.Context.open_sync(), "uint", 1 << 25).sum(None).wait_sync(None)
"""
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "GOCL_TRACE": "sum.json"},
                   check=True)
    with open("sum.json", encoding="utf-8") as file:
        span, = (event for event in json.load(file) if event.get("cat") == "reduction")

    # No device reads 128 MiB faster. The last kernel alone takes a few microseconds.
    assert span["dur"] > 20


def test_a_file_that_cannot_be_written_is_an_error():
    result = run("no folder/trace.json")
    assert result.returncode == 1 and "GOCL_TRACE=no folder/trace.json" in result.stderr


tap.main(globals())
