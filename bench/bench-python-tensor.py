"""Times tensors from Python, from the call to completion, and checks each result.

The peer is CuPy, with torch.compile for fused work, if those are installed and the device is a GPU.
Otherwise it is NumPy. Words on the command line choose the rows whose names contain them.
"""

import functools
import importlib
import importlib.util
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any, Callable

try:
    import numpy as np

    import gocl.array_api as xp
    from gocl import Gocl, Tensor
except ImportError as missing:
    print(f"\nTensors from Python: skipped, as {missing.name} is not installed")
    sys.exit()

FIRST_RESULT = """
import time
import {module} as xp
x = xp.asarray([3.0, 4.0], dtype=xp.float32)
start = time.perf_counter()
assert float(xp.sum(xp.sqrt(x * x) * 0.5 + x)) == 10.5
print(time.perf_counter() - start)
"""

context = xp.__array_namespace_info__().default_device()
is_gpu = context.get_device_by_index(0).get_device_type() == Gocl.DeviceType.GPU


def find_peer(name: str) -> Any:
    return importlib.import_module(name) if is_gpu and importlib.util.find_spec(name) else None


cupy = find_peer("cupy")
peer: Any = cupy or np
PEER = "CuPy" if cupy else "NumPy"
SIDE = 8192 if is_gpu else 2048
ROUNDS = 31 if cupy else 5


def is_chosen(name: str) -> bool:
    return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])


def measure(work: Callable[[], Any], wait: Callable[[Any], Any], rounds: int) -> float:
    """The median in milliseconds, after two rounds to warm up."""
    times = []
    for _ in range(rounds + 2):
        start = time.perf_counter()
        wait(work())
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:]) * 1e3


def wait_for_peer(_result: Any) -> None:
    if cupy:
        cupy.cuda.runtime.deviceSynchronize()


def report(name: str, ours: float, theirs: float, peer_name: str,
           targets: dict[str, float]) -> None:
    ratio, limit = ours / theirs, targets.get(peer_name)
    verdict = f"<= {limit}: {'met' if ratio <= limit else 'MISSED'}" if limit else ""
    print(f"{name:44} {ours:9.3f} {theirs:9.3f} {peer_name:14}{ratio:6.2f}x  {verdict}", flush=True)


def check_close(ours: Tensor, theirs: Any) -> bool:
    return bool(abs(peer.asarray(ours.download_sync()) - theirs).max() <= 1e-4 * abs(theirs).max())


def compare(name: str, ours: Callable[[], Tensor], theirs: Callable[[], Any],
            targets: dict[str, float], rounds: int = ROUNDS,
            check: Callable[[Tensor, Any], bool] = check_close) -> float:
    if not is_chosen(name):
        return 0
    if not check(ours(), theirs()):
        sys.exit(f"The result is wrong: {name}")
    milliseconds = measure(ours, Tensor.wait_sync, rounds)
    report(name, milliseconds, measure(theirs, wait_for_peer, rounds), PEER, targets)
    return milliseconds


def compare_function(name: str, function: Callable[..., Any], arrays: list[Any],
                     targets: dict[str, float], rounds: int = ROUNDS) -> None:
    """Times function(module, *arrays), which is the same code for all."""
    if not is_chosen(name):
        return
    tensors = [context.tensor_sync(array) for array in arrays]
    copies = [peer.asarray(array) for array in arrays]
    ours = compare(name, functools.partial(function, xp, *tensors),
                   functools.partial(function, peer, *copies), targets, rounds)
    torch = find_peer("torch") if cupy and "torch.compile" in targets else None
    if torch:
        compiled = functools.partial(torch.compile(functools.partial(function, torch)),
                                     *map(torch.from_dlpack, copies))
        if not check_close(function(xp, *tensors), cupy.from_dlpack(compiled())):
            sys.exit(f"The result of torch.compile is wrong: {name}")
        report(name, ours, measure(compiled, wait_for_peer, rounds), "torch.compile", targets)


def chain(module: Any, a: Any, b: Any, c: Any) -> Any:
    return module.sqrt(a * a + b * b) * 0.5 + c


def stencil(_module: Any, x: Any) -> Any:
    return 0.25 * (x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:])


def transform(axes: tuple[int, ...], module: Any, x: Any) -> Any:
    return module.fft.fftn(x, axes=axes)


def count_used_bytes() -> int:
    if cupy:
        return -int(cupy.cuda.runtime.memGetInfo()[0])
    with open("/proc/self/statm") as counts:
        return int(counts.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def report_memory(arrays: list[Any]) -> None:
    """This comes first, while Gocl's pool has no memory to reuse."""
    name = "Memory that the chain takes, in MiB"
    if not is_chosen(name) or (is_gpu and not cupy):
        return
    tensors = [context.tensor_sync(array) for array in arrays]
    chain(xp, *(x[:SIDE * 64] for x in tensors)).wait_sync()  # The compiler takes memory too.
    before = count_used_bytes()
    chain(xp, *tensors).wait_sync()
    report(name, (count_used_bytes() - before) / 2**20, arrays[0].nbytes / 2**20, "its result",
           {"its result": 1.05})


def report_first_results() -> None:
    def run(module: str, folder: str) -> float:
        caches = {name: os.path.join(folder, module, name) for name in
                  ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH", "CUPY_CACHE_DIR")}
        return 1e3 * float(subprocess.check_output(
            [sys.executable, "-c", FIRST_RESULT.format(module=module)], env=os.environ | caches))

    with tempfile.TemporaryDirectory() as folder:
        for name in filter(is_chosen, ["First result, cold caches", "First result, warm caches"]):
            ours = run("gocl.array_api", folder)
            if cupy:
                report(name, ours, run("cupy", folder), PEER, {})
            else:
                print(f"{name:44} {ours:9.3f}")


def is_normal(ours: Tensor, _theirs: Any) -> bool:
    return abs(float(ours.mean())) < 0.01 and abs(float(ours.std()) - 1) < 0.01


def main() -> None:
    print(f"\nTensors of {SIDE} x {SIDE} floats from Python, in ms: Gocl, the peer, the ratio")
    generator = np.random.default_rng(1)
    a, b, c = (generator.random(SIDE * SIDE, "f4") for _ in range(3))
    square = a.reshape(SIDE, SIDE)
    report_memory([a, b, c])

    compare_function("sqrt(a*a + b*b) * 0.5 + c", chain, [a, b, c],
                     {"torch.compile": 1, "NumPy": 0.5})
    compare_function("((a - b) ** 2).sum()", lambda _, a, b: ((a - b)**2).sum(), [a, b],
                     {"torch.compile": 1})
    compare_function("Sum over axis 0", lambda _, x: x.sum(axis=0), [square], {"CuPy": 0.5})
    compare_function("Sum over axis 1", lambda _, x: x.sum(axis=1), [square], {"CuPy": 1.1})
    # A wait stores a view in row-major order, as copy() does in the peers.
    compare_function("Transposed copy", lambda _, x: x.T.copy(), [square], {"CuPy": 0.45})
    compare_function("Five-point stencil by slices", stencil, [square], {"CuPy": 0.2, "NumPy": 0.5})

    normal = peer.random.default_rng(1).standard_normal
    compare("Normal random numbers", lambda: xp.random.normal(1, a.size),
            lambda: normal(a.size, dtype="f4"), {"CuPy": 1.25}, check=is_normal)
    keys, peer_keys = context.tensor_sync(a), peer.asarray(a)
    compare("argsort", keys.argsort, peer_keys.argsort, {"CuPy": 1}, 7 if cupy else 1,
            lambda ours, theirs: bool(
                (peer_keys[peer.asarray(ours.download_sync())] == peer_keys[theirs]).all()))

    half, edge = SIDE // 2, SIDE // 32
    for shape, axes in [((half, half), (0, 1)), ((half, half), (1,)), ((edge,) * 3, (0, 1, 2))]:
        compare_function(f"FFT of {shape} over {axes}", functools.partial(transform, axes),
                         [a.view("c8")[:math.prod(shape)].reshape(shape) - (0.5 + 0.5j)],
                         {"CuPy": 1.1})
    compare_function(f"Product of two {half} x {half} matrices", lambda _, x: x @ x,
                     [square[:half, :half].copy()], {}, 9 if cupy else 1)
    compare_function("x + x of 1,024 elements", lambda _, x: x + x, [a[:1024]], {"CuPy": 1.25},
                     2001)
    report_first_results()


main()
