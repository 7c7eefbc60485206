# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times GoclArray beside PyOpenCL, CuPy and NumPy, on random uint, from the call to completion.

Each time is a median, after the result has been checked. A peer that is not installed is left out.
"""
import argparse
import importlib.util
import json
import re
import statistics
import subprocess
import time
from typing import Any, Callable, NamedTuple

import numpy as np

MAIN_WORKS = ["map", "sum", "scan", "sort"]
MORE_WORKS = ["max", "dot", "sort-by-key", "filter", "histogram"]
BINS = (256, (0, 1 << 32))
BUDGET_S = 0.2
MAX_NUMPY_LOG2 = 26

# Microseconds, by library, then work, then log2 of the length as text.
Times = dict[str, dict[str, dict[str, float]]]


class Peer(NamedTuple):
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    finish: Callable[[], Any]
    works: dict[str, Callable[[Any], Any]]


def numpy_like(xp: Any) -> dict[str, Callable[[Any], Any]]:
    return {
        "map": lambda x: x + x,
        "sum": lambda x: x.sum(dtype=np.uint32),
        "scan": lambda x: x.cumsum(dtype=np.uint32),
        "sort": xp.sort,
        "max": lambda x: x.max(),
        "dot": lambda x: x.dot(x),
        "sort-by-key": lambda x: x[x.argsort()],
        "filter": lambda x: x[(x & 1) == 1],
        "histogram": lambda x: xp.histogram(x, *BINS)[0],
    }


def open_numpy(_device_name: str) -> Peer:
    return Peer(np.asarray, np.asarray, lambda: None, numpy_like(np))


def open_cupy(_device_name: str) -> Peer:
    cupy = importlib.import_module("cupy")
    return Peer(cupy.asarray, cupy.asnumpy, cupy.cuda.Device().synchronize, numpy_like(cupy))


def open_pyopencl(device_name: str) -> Peer:
    cl, array, algorithm, scan, tools = (
        importlib.import_module("pyopencl" + part)
        for part in ("", ".array", ".algorithm", ".scan", ".tools"))
    context = cl.Context([next(
        device for platform in cl.get_platforms() for device in platform.get_devices()
        if device.name.strip() == device_name)])
    queue = cl.CommandQueue(context)
    pool = tools.MemoryPool(tools.ImmediateAllocator(queue))
    cumsum = scan.InclusiveScanKernel(context, np.uint32, "a+b", neutral="0")
    sort = algorithm.RadixSort(context, "uint *k", "k[i]", ["k"])
    sort_pairs = algorithm.RadixSort(context, "uint *k, uint *v", "k[i]", ["k", "v"])

    def keep_odd(x: Any) -> Any:
        kept, count, _ = algorithm.copy_if(x, "ary[i] & 1")
        return kept[:int(count.get())]

    works: dict[str, Callable[[Any], Any]] = {
        "map": lambda x: x + x,
        "sum": array.sum,
        "scan": lambda x: cumsum(x, array.empty_like(x), allocator=pool),
        "sort": lambda x: sort(x, allocator=pool)[0][0],
        "max": array.max,
        "dot": lambda x: array.dot(x, x),
        "sort-by-key": lambda x: sort_pairs(x, x, allocator=pool)[0][1],
        "filter": keep_odd,
    }
    return Peer(lambda x: array.to_device(queue, x, allocator=pool), lambda x: x.get(),
                queue.finish, works)


def median_us(work: Callable[[Any], Any], x: Any, finish: Callable[[], Any]) -> float:
    times: list[float] = []
    while len(times) < 3 or (len(times) < 101 and sum(times) < BUDGET_S):
        start = time.perf_counter()
        work(x)
        finish()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6


def time_gocl(program: str, up_to: int) -> tuple[str, bool, Times]:
    output = subprocess.run([program, str(up_to)], check=True, text=True,
                            stdout=subprocess.PIPE).stdout
    times: Times = {"Gocl": {}}
    for work, log2, value in re.findall(r"^row (\S+) (\d+) (\S+)$", output, re.M):
        times["Gocl"].setdefault(work, {})[log2] = float(value)
    return re.findall(r"^Arrays on (.*), with", output, re.M)[0], "\ngpu\n" in output, times


def time_peers(times: Times, peers: dict[str, Peer], log2: int, works: list[str]) -> None:
    host = np.random.default_rng(1).integers(0, 1 << 32, 1 << log2, dtype=np.uint32)
    inputs = {name: peer.upload(host) for name, peer in peers.items()
              if name != "NumPy" or log2 <= MAX_NUMPY_LOG2}
    for work in works:
        expected = numpy_like(np)["sort" if work == "sort-by-key" else work](host)
        for name, x in inputs.items():
            peer = peers[name]
            # NumPy's argsort would take most of the run's time.
            if work not in peer.works or (name, work) == ("NumPy", "sort-by-key"):
                continue
            if not np.array_equal(peer.download(peer.works[work](x)), expected):
                raise SystemExit(f"{name}'s {work} of 2^{log2} elements is wrong")
            times.setdefault(name, {}).setdefault(work, {})[str(log2)] = median_us(
                peer.works[work], x, peer.finish)


def print_times(times: Times) -> None:
    print(f"{'microseconds':18}" + "".join(f"{name:>12}" for name in times))
    for work, by_length in times["Gocl"].items():
        for log2 in by_length:
            cells = (library.get(work, {}).get(log2) for library in times.values())
            digits = 3 if work == "sort-memory" else 0
            print(f"{work:12} 2^{log2:3}" + "".join(
                f"{'':12}" if cell is None else f"{cell:12.{digits}f}" for cell in cells).rstrip())


def print_targets(times: Times, log2: str, is_gpu: bool) -> None:
    targets = [("sum", "CuPy", 1.1), ("scan", "PyOpenCL", 0.6), ("sort", "CuPy", 1.25)]
    if not is_gpu:
        targets = [(work, "PyOpenCL", 0.2 if work in ("scan", "sort") else 1)
                   for work in MAIN_WORKS + MORE_WORKS] + [("sort", "NumPy", 1)]
    rows = [(work, peer, times.get(peer, {}).get(work), limit) for work, peer, limit in targets]
    if is_gpu:
        rows.insert(0, ("map", "the device's copy", times["Gocl"]["copy"], 1 / 0.9))

    for work, peer, baseline, limit in rows:
        if baseline is None:
            print(f"{work} at 2^{log2}: not compared, as there is none from {peer}")
            continue
        ratio = times["Gocl"][work][log2] / baseline[log2]
        print(f"{work} at 2^{log2}: {ratio:.2f}x the time of {peer}, <= {limit:.3g}: "
              + ("met" if ratio <= limit else "MISSED"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built bench/bench-array")
    parser.add_argument("--up-to", type=int, default=0, metavar="LOG2",
                        help="also time lengths from 2^10")
    parser.add_argument("--save", metavar="FILE", help="write the times for plot-array.py")
    options = parser.parse_args()

    device, is_gpu, times = time_gocl(options.program, options.up_to)
    main_log2 = next(iter(times["Gocl"][MORE_WORKS[0]]))

    openers = {"PyOpenCL": open_pyopencl, "CuPy": open_cupy, "NumPy": open_numpy}
    peers = {name: opener(device) for name, opener in openers.items()
             if importlib.util.find_spec(name.lower()) and (is_gpu or name != "CuPy")}
    versions = {name: importlib.import_module(name.lower()).__version__ for name in peers
                if name != "PyOpenCL"}
    if "PyOpenCL" in peers:
        versions["PyOpenCL"] = importlib.import_module("pyopencl").VERSION_TEXT
    for log2 in times["Gocl"]["map"]:
        works = MAIN_WORKS + (MORE_WORKS if log2 == main_log2 else [])
        time_peers(times, peers, int(log2), works)

    print(f"\nArrays on {device}, beside", ", ".join(map(" ".join, versions.items())))
    print_times(times)
    print_targets(times, main_log2, is_gpu)
    if options.save:
        with open(options.save, "w", encoding="utf-8") as file:
            json.dump({"format": 1, "device": device, "versions": versions, "times": times}, file)


if __name__ == "__main__":
    main()
