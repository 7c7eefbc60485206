"""Images with NumPy pixels."""

import ctypes

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
if not context.get_device_by_index(0).props.supports_images:
    tap.skip_all("the device has no images")


def make_pixels(dtype, *shape):
    return np.arange(np.prod(shape)).reshape(shape).astype(dtype)


def test_pixels_come_back_in_their_type_and_shape():
    for pixels in [make_pixels("u1", 2, 3, 4), make_pixels("f4", 3, 5, 4), make_pixels("f4", 2, 3),
                   make_pixels("i2", 2, 3, 4), make_pixels("u4", 2, 3, 5, 4),
                   make_pixels("u1", 5, 6, 4)[1:, ::2]]:
        back = context.image_sync(pixels).download_sync()
        equal((back.dtype, back.tolist()), (pixels.dtype, pixels.tolist()))


async def test_a_kernel_sees_rows_and_channels():
    program = await context.build("""
        kernel void flip (read_only image2d_t from, write_only image2d_t to, sampler_t s) {
          int2 at = (int2) (get_global_id (0), get_global_id (1));
          write_imagef (to, at.yx, 255 * read_imagef (from, s, at).wzyx);
        }""")
    pixels = make_pixels("u1", 2, 3, 4)
    sampler = Gocl.Sampler.new(context, False, Gocl.AddressingMode.NONE, Gocl.FilterMode.NEAREST)
    with await context.image(np.zeros((3, 2, 4), np.float32)) as target:
        program.kernels.flip((3, 2), await context.image(pixels), target, sampler)
        equal((await target.download()).round(), pixels.transpose(1, 0, 2)[..., ::-1])
    assert target.is_closed()


def test_the_channel_type_may_be_chosen():
    image = context.image_sync(make_pixels("u1", 1, 1, 4), type=Gocl.ChannelType.UNSIGNED_INT8)
    equal(image.get_format().type, Gocl.ChannelType.UNSIGNED_INT8)
    image.upload_sync(b"abcd")
    equal(image.download_sync(), [[[97, 98, 99, 100]]])


def test_pixels_that_do_not_fit_are_refused():
    with raises(ValueError, r"1, 2 or 4 channels, not \(2, 2, 3\)"):
        context.image_sync(make_pixels("u1", 2, 2, 3))
    with raises(TypeError, "float32"):
        context.image_sync(np.zeros((2, 2)))
    image = context.image_sync(make_pixels("f4", 2, 3, 4))
    for pixels in make_pixels("f4", 3, 2, 4), make_pixels("i4", 2, 3, 4):
        with raises(ValueError, r"takes float in the shape \(2, 3, 4\)"):
            image.upload_sync(pixels)
    for call in Gocl.Image().download_sync, lambda: Gocl.Image().upload_sync(b"x"):
        with raises(GLib.Error, "gocl_image_new"):
            call()


def open_gl():
    """Makes a GL context without a window current. Gives a function that calls GL by name."""
    surfaceless, opengl_api, pointer = 0x31DD, 0x30A2, ctypes.c_void_p
    try:
        egl = ctypes.CDLL("libEGL.so.1")
    except OSError:
        raise tap.Skip("EGL is not installed") from None
    for function in egl.eglGetPlatformDisplay, egl.eglCreateContext, egl.eglGetProcAddress:
        function.restype = pointer
    display = pointer(egl.eglGetPlatformDisplay(surfaceless, None, None))
    if not (egl.eglInitialize(display, None, None) and egl.eglBindAPI(opengl_api)
            and (gl_context := egl.eglCreateContext(display, None, None, None))
            and egl.eglMakeCurrent(display, None, None, pointer(gl_context))):
        raise tap.Skip("EGL makes no context without a window")
    return lambda name, *arguments: ctypes.CFUNCTYPE(None)(egl.eglGetProcAddress(name))(*arguments)


async def test_the_release_of_a_gl_texture_is_awaited():
    gl, texture, pixels = open_gl(), ctypes.c_uint(), (ctypes.c_ubyte * 4)()
    texture_2d, rgba8, rgba, unsigned_byte = 0xDE1, 0x8058, 0x1908, 0x1401
    gl(b"glGenTextures", 1, ctypes.byref(texture))
    gl(b"glBindTexture", texture_2d, texture)
    gl(b"glTexImage2D", texture_2d, 0, rgba8, 1, 1, 0, rgba, unsigned_byte, pixels)
    image = Gocl.Image.new_from_gl_texture(context, 0, texture_2d, 0, texture.value)
    queue = context.get_device_by_index(0).get_default_queue()
    await queue.acquire_gl_objects([image], None)
    await image.upload(b"abcd")
    await queue.release_gl_objects([image], None)
    gl(b"glGetTexImage", texture_2d, 0, rgba, unsigned_byte, pixels)
    equal(bytes(pixels), b"abcd")


def test_an_image_is_downloaded_into_an_array_of_its_shape():
    pixels = make_pixels("f4", 2, 3, 4)
    image, into = context.image_sync(pixels), np.zeros_like(pixels)
    assert image.download_sync(into=into) is into
    equal(into, pixels)
    with raises(ValueError, r"takes float in the shape \(2, 3, 4\)"):
        image.download_sync(into=into.reshape(3, 2, 4))
    with raises(ValueError, "96 bytes, but 'into' has 100"):
        image.download_sync(into=bytearray(100))


def test_fill_and_copy_have_defaults():
    source, target = (context.image_sync(np.zeros((1, width, 4), "f4")) for width in (1, 2))
    source.fill((1, 2, 3, 4))
    target.fill_sync(9)
    source.copy_to(target, x=1)
    equal(target.download_sync(), [[[9, 9, 9, 9], [1, 2, 3, 4]]])


tap.main(globals())
