"""Pictures from Python. Other tests check the operations and the files themselves."""

import importlib
import pathlib

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
numpy = tap.import_or_skip_all("numpy")

import gi  # noqa: E402
from gi.repository import Gio, GLib  # noqa: E402

context = Gocl.Context.open_sync()
LEVELS = numpy.array([[10, 20], [30, 40]], "uint8")
grey = context.picture_sync(LEVELS)


def test_arrays_keep_their_type_and_shape():
    for dtype, shape, name in [("uint8", (3, 5, 3), "rgb8"), ("uint16", (3, 5), "gray16"),
                               ("float16", (1, 1, 4), "rgba-half"),
                               ("float32", (3, 5, 2), "gray-alpha-float")]:
        pixels = numpy.arange(numpy.prod(shape)).astype(dtype).reshape(shape)[::-1]
        picture = context.picture_sync(pixels)
        again = numpy.asarray(picture)
        equal((picture.format, picture.height, picture.width), (name, *shape[:2]))
        equal((again.dtype, again.tolist()), (pixels.dtype, pixels.tolist()))


def test_formats_and_flat_pixels():
    equal(numpy.asarray(context.picture_sync(grey.to_tensor())), LEVELS)
    equal(numpy.asarray(context.picture_sync(numpy.uint8([[[1, 2, 3]]]), "bgr8").convert("rgb8")),
          [[[3, 2, 1]]])
    equal(context.picture_sync(b"\1\0\2", "gray8", width=1, height=2, stride=2).download_sync(),
          [[1], [2]])
    equal(context.picture_sync(bytes(range(16, 22)), "nv12", width=2, height=2).download_sync(),
          list(range(16, 22)))
    for kind, pattern, arguments, named in [
            (TypeError, "astype", [numpy.zeros((2, 2))], {}),
            (ValueError, "shape", [b"abcd"], {}),
            (GLib.Error, "5", [numpy.zeros((2, 2, 5), "uint8")], {}),
            (ValueError, "format rgb8", [LEVELS, "rgb8"], {}),
            (ValueError, "'format'", [LEVELS, "grey"], {}),
            (TypeError, "all of", [b"abcd"], {"width": 2}),
            (TypeError, "only for pixels", ["a.png"], {"width": 2}),
            (TypeError, "source of a picture", [context], {})]:
        with raises(kind, pattern):
            context.picture_sync(*arguments, **named)


def test_parameters_go_by_position_by_name_or_by_default():
    for picture, expected in [
            (grey.flip(), LEVELS[:, ::-1]), (grey.flip("vertical"), LEVELS[::-1]),
            (grey.resize(1, filter=Gocl.ResizeFilter.AREA), [[25]]),
            (grey.convolve([[0, 0, 0], [0, 2, 0], [0, 0, 0]]), 2 * LEVELS),
            (grey.convolve(numpy.diag([0, 3, 0])), 3 * LEVELS),
            (grey.map("p * gain + other", gain=2, other=grey), 3 * LEVELS)]:
        equal(numpy.asarray(picture), expected)
    equal(grey.rotate(45, expand=False).width, 2)
    assert "sigma" in grey.blur.__doc__
    with raises(GLib.Error, "'sigma' is missing"):
        grey.blur()
    with raises(TypeError, "takes sigma, but not 'sigmas'"):
        grey.blur(sigmas=1)
    with raises(TypeError, "takes sigma, but got 2"):
        grey.blur(1, 2)


def test_a_kernel_refuses_pixels_that_it_would_misread():
    types = ["uchar", "uchar3", "uchar4", "uint", "float", "float4"]
    kernels = context.build_sync("".join(
        f"kernel void k_{name} (global const {name} *p) {{}}" for name in types)).kernels
    for name, fitting in [("rgb8", ["uchar"]), ("rgba8", ["uchar", "uchar4", "uint"]),
                          ("rgb-float", ["float"]), ("rgba-float", ["float", "float4"])]:
        picture = Gocl.Picture.new_solid(context, name, 2, 2, 0, 0, 0, 1)
        for value, pattern in (picture, f"{name}.*convert"), (picture.to_tensor(), "the tensor"):
            for pointed in types:
                kernel = getattr(kernels, f"k_{pointed}")
                if pointed == "uchar3" and name == "rgba8" and value is not picture:
                    continue  # A tensor's rows of four may be padded vectors of three.
                if pointed in fitting:
                    kernel.set_argument_value(0, value)
                else:
                    with raises(GLib.Error, pattern):
                        kernel.set_argument_value(0, value)


def test_errors_name_what_the_user_gave():
    with raises(GLib.Error, "absent/a.png: [^/]*$"):
        grey.save_sync("absent/a.png")
    with raises(GLib.Error, "Cannot save .*absent/a.npy: "):
        grey.to_tensor().save_sync("absent/a.npy")
    with raises(GLib.Error, "The result depends"):
        grey.map("p * gain").wait_sync()


def test_files_and_pixbufs_go_in_and_out():
    fractions = []
    grey.save_sync(pathlib.Path("a.png"), compression=1, progress=fractions.append)
    equal(fractions[-1], 1)
    for source in "a.png", Gio.File.new_for_path("a.png"), grey.to_pixbuf_sync():
        equal(numpy.asarray(context.picture_sync(source))[..., 1], LEVELS)
    with raises(GLib.Error, "absent.png"):
        context.picture_sync("absent.png")


async def test_files_under_asyncio():
    fractions = []
    await (await context.picture(LEVELS)).save("b.png", progress=fractions.append, priority=100)
    equal(fractions[-1], 1)
    equal((await (await context.picture("b.png")).download())[..., 0], LEVELS)
    with raises(GLib.Error, "b.png.*quality"):
        await grey.save("b.png", quality=90)
    pathlib.Path("a.cube").write_text("LUT_3D_SIZE 2\n" + "0.2 0.2 0.2\n" * 8)
    equal(await grey.lut(await Gocl.Picture.load_lut(context, "a.cube")).download(), [[51] * 2] * 2)


def test_textures_go_in_and_out():
    if not gi.Repository.get_default().enumerate_versions("GoclGtk"):
        raise tap.Skip("libgocl-gtk is not built")
    equal(numpy.asarray(context.picture_sync(grey.to_texture_sync()))[..., 0], LEVELS)


def test_the_other_libraries_refuse_closed_empty_and_foreign_objects():
    closed, cancelled = context.picture_sync(LEVELS), Gio.Cancellable()
    closed.close()
    cancelled.cancel()
    file = Gio.File.new_for_path("c.png")
    grey.save_sync(file)
    calls = [("GoclPixbuf", "load", context, file), ("GoclPixbuf", "from_picture", grey),
             ("GoclPixbuf", "save", grey, file, None, None, ())]
    if gi.Repository.get_default().enumerate_versions("GoclGtk"):
        calls += [("GoclGtk", "texture_from_picture", grey),
                  ("GoclGtk", "texture_to_picture", context, grey.to_texture_sync())]

    def call(library, name, arguments, cancellable):
        results = []
        getattr(library, name)(*arguments, cancellable, lambda _, got, *__: results.append(got))
        assert not results
        while not results:
            GLib.MainContext.default().iteration(True)
        return getattr(library, f"{name}_finish")(results[0])

    for namespace, name, first, *rest in calls:
        library = importlib.import_module(f"gi.repository.{namespace}")
        cases = [(type(first)(), None, "new"), (first, cancelled, "ancelled")]
        for odd, cancellable, pattern in cases + [(closed, None, "closed")] * (first is grey):
            with raises(GLib.Error, pattern):
                call(library, name, [odd, *rest], cancellable)
            with raises(GLib.Error, pattern):
                getattr(library, f"{name}_sync")(odd, *rest, cancellable)
        with raises(GLib.Error, "another function"):
            getattr(library, f"{name}_finish")(Gio.Task.new(None, None, None, None))


tap.main(globals())
