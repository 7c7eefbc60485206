# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times the launches of bench-graph.c in CUDA, as a loop and as a graph, if CuPy is installed."""
import importlib.util
import statistics
import time
from typing import Callable

LAUNCHES = 100
ROUNDS = 101
SOURCE = 'extern "C" __global__ void count(unsigned *to, const unsigned *from) { *to = *from + 1; }'


def main() -> None:
    if importlib.util.find_spec("cupy") is None:
        print("CUDA's graph is left out, as CuPy is not installed")
        return

    cupy = importlib.import_module("cupy")
    kernel = cupy.RawKernel(SOURCE, "count")
    kernel.compile()
    buffers = [cupy.zeros(1, "uint32") for _ in range(2)]
    cupy.cuda.Device().synchronize()
    stream = cupy.cuda.Stream(non_blocking=True)

    def launch_all() -> None:
        for i in range(LAUNCHES):
            kernel((1,), (1,), (buffers[(i + 1) % 2], buffers[i % 2]))

    def measure(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        stream.synchronize()
        return (time.perf_counter() - start) * 1e6

    with stream:
        stream.begin_capture()
        launch_all()
        graph = stream.end_capture()
        times = {name: statistics.median(measure(work) for _ in range(ROUNDS))
                 for name, work in [("CuPy's loop", launch_all), ("CUDA's graph", graph.launch)]}

    if int(buffers[0][0]) != 2 * ROUNDS * LAUNCHES:
        raise SystemExit("CUDA's result is wrong")
    for name, microseconds in times.items():
        print(f"{name:52} {'':9} {microseconds:9.2f} us")


if __name__ == "__main__":
    main()
