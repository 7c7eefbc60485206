"""TAP for Python tests: write functions named test_*, and end the file with tap.main(globals()).

A test may be a coroutine function. Names on the command line choose among the tests.
"""

import asyncio
import contextlib
import inspect
import re
import subprocess
import sys
import traceback


class Skip(Exception):
    """Skips the test that raises it, for the reason given."""


def skip_all(reason):
    print(f"1..0 # SKIP {reason}")
    sys.exit(0)


def import_gocl():
    """The Gocl module with its overrides. Without PyGObject, the whole file is skipped."""
    try:
        import gi
    except ImportError:
        skip_all("PyGObject is not installed")
    gi.require_version("Gocl", "1.0")
    from gi.repository import Gocl, GLib

    levels = GLib.LogLevelFlags
    GLib.log_set_always_fatal(levels.LEVEL_CRITICAL | levels.LEVEL_WARNING)
    return Gocl


def import_or_skip_all(name):
    try:
        return __import__(name)
    except ImportError:
        skip_all(f"{name} is not installed")


def equal(got, expected):
    """Compares two values. Arrays compare as lists."""
    got, expected = (x.tolist() if hasattr(x, "tolist") else x for x in (got, expected))
    assert got == expected, f"got {got!r}, expected {expected!r}"


@contextlib.contextmanager
def raises(kind, pattern):
    try:
        yield
    except kind as error:
        assert re.search(pattern, str(error), re.DOTALL), f"/{pattern}/ is not in: {error}"
    else:
        kinds = kind if isinstance(kind, tuple) else (kind,)
        raise AssertionError(f"no {' or '.join(each.__name__ for each in kinds)} was raised")


def run_script(*arguments):
    """Runs Python in a process of its own, which must succeed. Returns its output."""
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True,
                            timeout=120)
    assert result.returncode == 0, f"status {result.returncode}: {result.stderr}"
    assert "Traceback" not in result.stderr and "CRITICAL" not in result.stderr, result.stderr
    return result.stdout


def main(scope):
    tests = [(name, test) for name, test in scope.items()
             if name.startswith("test_") and (name in sys.argv or len(sys.argv) == 1)]
    print(f"1..{len(tests)}", flush=True)
    for number, (name, test) in enumerate(tests, 1):
        title = f"{number} {name[5:].replace('_', ' ')}"
        try:
            asyncio.run(test()) if inspect.iscoroutinefunction(test) else test()
        except Skip as reason:
            print(f"ok {title} # SKIP {reason}", flush=True)
        except (Exception, asyncio.CancelledError):
            print(re.sub(r"(?m)^", "# ", traceback.format_exc().rstrip()))
            print(f"not ok {title}", flush=True)
        else:
            print(f"ok {title}", flush=True)
