"""Gocl in the processes of multiprocessing, and in one that only a worker thread uses."""

import multiprocessing
import subprocess
import sys

from support import tap
from support.tap import equal

Gocl = tap.import_gocl()
from gi.repository import GLib  # noqa: E402

IN_A_THREAD = '''
import threading

def work():
    import gi
    gi.require_version("Gocl", "1.0")
    from gi.repository import Gocl
    context = Gocl.Context.open_sync()
    program = context.build_sync("kernel void put (global int *x) { *x = 41; }")
    x = context.buffer("int", 1)
    program.kernels.put(1, x)
    print(x.download_sync()[0])

thread = threading.Thread(target=work)
thread.start()
thread.join()
'''


def count_devices() -> object:
    try:
        return Gocl.Context.open_sync().get_num_devices()
    except GLib.Error as error:
        return error.message


def count_devices_in_child(method: str) -> object:
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(count_devices).get(timeout=50)


def test_a_forked_worker_is_told_to_spawn() -> None:
    n_devices = count_devices()
    message = str(count_devices_in_child("fork"))
    assert "fork" in message and "spawn" in message, message
    equal(count_devices_in_child("spawn"), n_devices)


def test_exit_after_only_a_worker_thread_has_used_gocl() -> None:
    equal(subprocess.check_output([sys.executable, "-c", IN_A_THREAD], text=True), "41\n")


if __name__ == "__main__":
    tap.main(globals())
