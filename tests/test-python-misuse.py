"""Calls every function in the typelib with each argument wrong in turn.

A call may raise an error or succeed, but it may not crash, hang or print a warning. A value of the
wrong type must raise an error.
"""

import contextlib
import faulthandler
import os
import re
from warnings import catch_warnings, simplefilter

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
from gi import _gi  # noqa: E402
from gi.repository import Gio, GLib, GObject  # noqa: E402

# An integer that these take is a pointer from another library, which nothing can check.
TAKES_RAW_HANDLE = re.compile(r"\w+\.wrap(_sync)?")
# The text that these take is the address of a server, which they would contact.
TAKES_ADDRESS = re.compile(r"Gocl\.remotes_set")

ERRORS = (GLib.Error, TypeError, ValueError, OverflowError, IndexError, RuntimeError)
SOURCE = "kernel void k (global int *x) { }"
TAGS = {getattr(_gi.TypeTag, name): kind for kind, names in {
    "integer": "INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64", "real": "FLOAT DOUBLE",
    "boolean": "BOOLEAN", "text": "UTF8 FILENAME", "table": "GHASH", "error": "ERROR",
    "pointer": "VOID", "type": "GTYPE"}.items() for name in names.split()}

context = Gocl.Context.open_sync()
device = context.get_device_by_index(0)
program = context.build_sync(SOURCE)
infos = _gi.Repository.get_default().get_infos("Gocl")
warnings = []


def ask(info, *names):
    return next(getattr(info, name) for name in names if hasattr(info, name))()


def get_kind(type_info):
    tag = type_info.get_tag()
    if tag in (_gi.TypeTag.ARRAY, _gi.TypeTag.GLIST):
        return get_kind(type_info.get_param_type(0)) + "[]"
    if tag != _gi.TypeTag.INTERFACE:
        return TAGS[tag]
    interface = type_info.get_interface()
    if isinstance(interface, _gi.CallbackInfo):
        return "callback"
    return f"{interface.get_namespace()}.{interface.get_name()}"


def list_parameters(function):
    """The name and the kind of what a script passes, without user data."""
    arguments = function.get_arguments()
    types = [ask(each, "get_type_info", "get_type") for each in arguments]
    hidden = {ask(each, "get_array_length_index", "get_array_length") for each in types
              if each.get_tag() == _gi.TypeTag.ARRAY}
    found = []
    if function.is_method():
        found.append(("self", f"Gocl.{function.get_container().get_name()}"))
    for index, (argument, type_info) in enumerate(zip(arguments, types)):
        if index not in hidden and argument.get_direction() != _gi.Direction.OUT:
            found.append((argument.get_name(), get_kind(type_info)))
            if found[-1][1] == "callback":
                break
    return found


def list_functions():
    for info in infos:
        if isinstance(info, _gi.FunctionInfo):
            yield Gocl, f"Gocl.{info.get_name()}", info
        elif isinstance(info, (_gi.ObjectInfo, _gi.StructInfo)):
            name = info.get_name()
            for method in info.get_methods():
                yield getattr(Gocl, name), f"{name}.{method.get_name()}", method


def make_kernel():
    kernel = program.get_kernel("k")
    kernel.set_arguments([context.buffer("int", 16)])
    return kernel


def make_job():
    pool, jobs = Gocl.DevicePool.new([device]), []
    pool.connect("job", lambda _pool, job: jobs.append(job) or job.return_bytes(None))
    pool.run_sync(1)
    return jobs[0]


def make_diagnostic():
    broken = Gocl.Program.new(context, ["oops"])
    with raises(GLib.Error, ""):
        broken.build_sync(None)
    return broken.get_diagnostics(device)[0]


def once(make):
    made = []
    return lambda: (made or made.append(make()) or made)[0]


# A right value of each kind. An object that a call can close or change is new each time.
SAMPLES = {
    "integer": lambda: 1, "real": lambda: 1.0, "boolean": lambda: True, "text": lambda: "int",
    "table": dict, "pointer": lambda: None, "error": lambda: GLib.Error("no luck", "test", 1),
    "type": lambda: GObject.TYPE_INT, "callback": lambda: lambda *_: None,
    "Gio.AsyncResult": lambda: Gio.Task.new(None, None, None, None),
    "Gio.Cancellable": Gio.Cancellable, "Gio.File": lambda: Gio.File.new_for_path("missing.cl"),
    "GLib.Bytes": lambda: GLib.Bytes(bytes(4)), "GLib.Variant": lambda: GLib.Variant("i", 1),
    "GObject.Object": lambda: context.buffer("int", 16),
    "GObject.Value": lambda: context.buffer("int", 16),
    "Gocl.Array": lambda: Gocl.Array.new(context, "int", 0),
    "Gocl.Buffer": lambda: context.buffer("int", 16),
    "Gocl.Context": lambda: context, "Gocl.Device": lambda: device,
    "Gocl.DeviceInfo": once(lambda: Gocl.list_devices_sync()[0]),
    "Gocl.Diagnostic": once(make_diagnostic),
    "Gocl.Event": lambda: device.get_default_queue().marker(None),
    "Gocl.Graph": lambda: context.graph().fill(Gocl.slot("int"), 1).build(),
    "Gocl.HostMemory": lambda: Gocl.HostMemory.new_sync(context, 64),
    "Gocl.Image": lambda: Gocl.Image.new_2d(context, Gocl.ChannelOrder.RGBA,
                                            Gocl.ChannelType.UNORM_INT8, 2, 2, None),
    "Gocl.ImageDesc": lambda: Gocl.ImageDesc(width=1, height=1),
    "Gocl.ImageRegion": lambda: Gocl.ImageRegion(width=1, height=1, depth=1),
    "Gocl.Kernel": make_kernel,
    "Gocl.PlatformInfo": once(lambda: Gocl.list_platforms_sync()[0]),
    "Gocl.PoolJob": once(make_job), "Gocl.Program": once(lambda: context.build_sync(SOURCE)),
    "Gocl.Queue": device.get_default_queue, "Gocl.Slot": lambda: Gocl.slot("x"),
    "Gocl.Tensor": lambda: Gocl.Tensor.new_full(context, "int", [0, 0], 1),
    "Gocl.Resources": once(Gocl.Resources.new), "Gocl.Value": Gocl.Value.new_null,
}


def get_class(kind):
    return getattr(Gocl, kind[5:], None) if kind.startswith("Gocl.") else None


def make_sample(kind):
    """A class that is not in SAMPLES is made by its new(), or else by its bare constructor."""
    if kind.endswith("[]"):
        return [make_sample(kind[:-2])]
    cls = get_class(kind)
    if cls is not None and issubclass(cls, int):
        return next(value for name in dir(cls) if isinstance(value := getattr(cls, name), cls))
    try:
        if kind in SAMPLES:
            return SAMPLES[kind]()
        assert cls is not None, f"SAMPLES needs a {kind}"
        for _owner, title, function in FUNCTIONS:
            if title == f"{cls.__name__}.new" and "callback" not in dict(list_parameters(function)):
                return cls.new(*(make_sample(each) for _name, each in list_parameters(function)))
    except GLib.Error:  # The device lacks images or pipes.
        pass
    return cls()


def list_odd_values(kind):
    """Values that may be right or wrong. Each is made by a function, as a call may change it."""
    cls, values = get_class(kind), [None]
    if kind.endswith("[]"):
        return [list, *(lambda make=make: [make()] for make in list_odd_values(kind[:-2])),
                lambda: make_sample(kind) * 5, lambda: None]
    if kind == "integer" or (cls is not None and issubclass(cls, int)):
        values = [0, -1, 999, 2**63 - 1, 2**64 - 1]
    values += {"real": [float("nan"), float("-inf")], "text": ["", "%s\n\"é", "x" * 5000],
               "GLib.Bytes": [b"", b"odd"], "GObject.Value": [2**70, "text", [[1]], {"a": None}],
               "Gocl.Range": [0, (1, 2, 3, 4), ()]}.get(kind, [])
    makers = [lambda value=value: value for value in values]
    if cls is not None and issubclass(cls, GObject.Object):
        makers.append(cls)
    if hasattr(cls, "close"):
        makers.append(lambda: (sample := make_sample(kind)).close() or sample)
    return makers


def list_mistyped_values(kind):
    if kind.endswith("[]"):
        return [object(), 1.5, [object()], {1}]
    cls = get_class(kind)
    if kind in ("integer", "boolean") or (cls is not None and issubclass(cls, int)):
        return [object(), 1.5, "1", float("nan"), 2**64]
    others = {"real": ["1", 1j], "text": [1, "a\0b", device], "GObject.Value": [{1}],
              "GObject.Object": [1], "pointer": None}.get(kind, [1.5, Gio.Menu()])
    return [] if others is None else [object(), *others]


def call(owner, function, parameters, arguments):
    """Makes the call, and waits for its callback. Returns whether it raised an error."""
    name, results = function.get_name(), []
    is_waited = parameters[-1:] == [("callback", "callback")] and callable(arguments[-1])
    if is_waited:
        arguments[-1] = lambda _source, result, *_: results.append(result)
    try:
        returned = getattr(owner, name)(*arguments)
        # Otherwise the builds of many array programs would queue up in front of a later call.
        if isinstance(returned, Gocl.Array):
            with contextlib.suppress(GLib.Error):
                returned.wait_sync()
        while is_waited and not results:
            GLib.MainContext.default().iteration(True)
    except ERRORS:
        return True
    except AttributeError:  # An override that is called unbound may miss its own methods.
        if not function.is_method() or isinstance(arguments[0], owner):
            raise
        return True
    return False


def test_every_argument_of_every_function_is_wrong_in_turn():
    levels, failures, count = GLib.LogLevelFlags, [], 0
    GLib.log_set_always_fatal(levels.LEVEL_ERROR)
    for domain in "Gocl", "GLib", "GLib-GObject", "GLib-GIO":
        GLib.log_set_handler(domain, levels.LEVEL_CRITICAL | levels.LEVEL_WARNING,
                             lambda _domain, _level, message: warnings.append(message))

    for owner, title, function in FUNCTIONS:
        parameters = list_parameters(function)
        for index, (name, kind) in enumerate(parameters):
            # Python frees a struct itself, and takes a number for the text of an identity.
            is_lenient = function.get_name() in ("free", "unref") or name == "identity"
            cases = [(lambda value=value: value, not is_lenient)
                     for value in list_mistyped_values(kind)]
            if not TAKES_RAW_HANDLE.fullmatch(title) and not TAKES_ADDRESS.fullmatch(title):
                # Some large sizes and counts are no error, but would take gigabytes or years.
                cases += [(make, False) for make in list_odd_values(kind)
                          if name != "global_work_size" or make() != 2**63 - 1]
                if kind == "integer" and re.search("index|offset|^[xyz]$", name):
                    cases.append((lambda: 2**31 - 1, False))
            for make, must_raise in cases:
                arguments = [make() if i == index else make_sample(each)
                             for i, (_name, each) in enumerate(parameters)]
                case = f"{title}({name}={arguments[index]!r:.60})"
                os.pwrite(trail, f"{case:200}\n".encode(), 0)
                faulthandler.dump_traceback_later(60, exit=True)
                if not call(owner, function, parameters, arguments) and must_raise:
                    failures.append(f"{case} raised nothing")
                failures += [f"{case} printed: {message}" for message in warnings]
                warnings.clear()
                count += 1
    faulthandler.cancel_dump_traceback_later()
    print(f"# {count} calls of {len(FUNCTIONS)} functions")
    assert count > 3000 and not failures, "\n".join(failures)


def test_unknown_keywords_are_refused():
    buffer, kernel = context.buffer("int", 1), program.get_kernel("k")
    array, builder = Gocl.Array.new(context, "int", 1), context.graph()
    for attempt in [lambda **k: Gocl.Context.open_sync(**k), lambda **k: buffer.download_sync(**k),
                    lambda **k: buffer.fill_sync(0, **k), lambda **k: buffer.read_sync(0, 1, **k),
                    lambda **k: kernel(1, buffer, **k), lambda **k: array.sum(**k),
                    lambda **k: kernel.prepare_sync(1, buffer, **k), lambda **k: array.max(**k),
                    lambda **k: builder.launch(kernel, 1, buffer, **k), Gocl.ImageRegion,
                    lambda **k: builder.fill(buffer, 1).build()(**k)]:
        with raises((TypeError, GLib.Error), "hieght"):
            attempt(hieght=1)

    # Numbers may come from a dict that serves many expressions, so an unused one is a warning.
    for attempt in array.map, array.filter_sync:
        with raises(TypeError, "hieght"):
            attempt("x", hieght=array)
        with catch_warnings(), raises(RuntimeWarning, "hieght"):
            simplefilter("error", RuntimeWarning)
            attempt("x", hieght=1)


def test_fields_and_properties_are_checked():
    region, pool = Gocl.ImageRegion(width=2), Gocl.DevicePool.new([device])
    with raises(AttributeError, "no field 'hieght'"):
        region.hieght = 1
    with raises(TypeError, "width must be a whole number"):
        region.width = 1.5
    with raises(TypeError, "'depth' must be a whole number"):
        pool.props.depth = 2.5
    with raises(ValueError, "'depth' must be 1 to"):
        pool.set_property("depth", 0)
    with raises(AttributeError, "no property 'deph'"):
        pool.props.deph = 2
    pool.props.depth = 3
    equal((region.width, pool.props.depth, Gocl.DevicePool.props.depth.name), (2, 3, "depth"))


FUNCTIONS = list(list_functions())
# After a crash or a hang, this file has the call that caused it.
trail = os.open(os.path.join(os.environ["G_TEST_BUILDDIR"], "test-python-misuse.last.log"),
                os.O_WRONLY | os.O_CREAT)
faulthandler.enable()
tap.main(globals())
os.remove(os.path.join(os.environ["G_TEST_BUILDDIR"], "test-python-misuse.last.log"))
