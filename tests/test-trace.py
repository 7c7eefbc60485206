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


def trace(work):
    """The spans of the commands that a script issues."""
    script = f"""
import gi
gi.require_version("Gocl", "1.0")
from gi.repository import Gocl
context = Gocl.Context.open_sync()
{work}
"""
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "GOCL_TRACE": "work.json"},
                   check=True)
    with open("work.json", encoding="utf-8") as file:
        return [span for span in json.load(file) if span["ph"] == "X" and span["cat"] != "build"]


def test_array_operations_are_named_sized_and_in_order():
    spans = trace("""
x = Gocl.Array.new(context, "int", 1 << 20)
for _ in range(3):
    x.map("x + i").sort().histogram(1 << 20, 0, 1 << 20).wait_sync(None)
context.get_device_by_index(0).get_default_queue().finish_sync(None)
""")
    tap.equal([(span["cat"], span["name"], span["args"]["size"]) for span in spans],
              [("array", name, 1 << 20) for name in ("map", "sort", "histogram")] * 3)
    for first, second in zip(spans, spans[1:]):
        assert first["args"]["ended"] <= second["args"]["started"]


def test_an_array_operation_lasts_from_its_first_kernel():
    span, = trace('Gocl.Array.new(context, "uint", 1 << 25).sum(None).wait_sync(None)')

    # No device reads 128 MiB faster. The last kernel alone takes a few microseconds.
    assert span["dur"] > 20


def test_a_file_that_cannot_be_written_is_an_error():
    for path in "no folder/trace.json", "/dev/full":
        result = run(path)
        assert result.returncode == 1 and f"GOCL_TRACE={path}" in result.stderr


tap.main(globals())
