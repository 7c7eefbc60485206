# SPDX-License-Identifier: LGPL-2.1-or-later

"""The few C functions that the overrides need and introspection does not offer."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_ssize_t, c_ushort, c_void_p, py_object
from typing import Any

from gi import _gi
from gi.repository import GLib

_glib = ctypes.CDLL("libglib-2.0.so.0")


class _PyBuffer(ctypes.Structure):
    _fields_ = [("buf", c_void_p), ("obj", c_void_p), ("len", c_ssize_t), ("itemsize", c_ssize_t),
                ("readonly", c_int), ("ndim", c_int), ("pointers", c_void_p * 5)]


class PollFD(ctypes.Structure):
    _fields_ = [("fd", c_int), ("events", c_ushort), ("revents", c_ushort)]


def _from_glib(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((name, _glib))


def _from_python(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)((name, ctypes.pythonapi))


context_new = _from_glib("g_main_context_new_with_flags", c_void_p, c_int)
context_unref = _from_glib("g_main_context_unref", None, c_void_p)
context_push = _from_glib("g_main_context_push_thread_default", None, c_void_p)
context_pop = _from_glib("g_main_context_pop_thread_default", None, c_void_p)
context_iterate = _from_glib("g_main_context_iteration", c_int, c_void_p, c_int)
context_prepare = _from_glib("g_main_context_prepare", c_int, c_void_p, POINTER(c_int))
context_query = _from_glib("g_main_context_query", c_int, c_void_p, c_int, POINTER(c_int),
                           POINTER(PollFD), c_int)
keep_for_ever = _from_python("Py_IncRef", None, py_object)

_bytes_new = _from_glib("g_bytes_new_with_free_func", c_void_p, c_void_p, c_size_t, c_void_p,
                        POINTER(c_void_p))
_nullify = ctypes.cast(_glib.g_nullify_pointer, c_void_p)
_get_buffer = _from_python("PyObject_GetBuffer", c_int, py_object, POINTER(_PyBuffer), c_int)
_release_buffer = _from_python("PyBuffer_Release", None, POINTER(_PyBuffer))
_open_capsule = _from_python("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)

# The place of pyg_boxed_new() in the table of <pygobject.h>, which is PyGObject's stable ABI.
_BOXED_NEW = 17
_table = ctypes.cast(_open_capsule(_gi._PyGObject_API, b"gobject._PyGObject_API"),
                     POINTER(c_void_p))
_boxed_new = ctypes.PYFUNCTYPE(py_object, c_size_t, c_void_p, c_int, c_int)(_table[_BOXED_NEW])
_get_bytes_type = ctypes.CDLL("libgobject-2.0.so.0").g_bytes_get_type
_get_bytes_type.restype = c_size_t


def new_bytes(view: memoryview, in_use: c_void_p) -> GLib.Bytes:
    """Makes a GLib.Bytes over a contiguous view, which the caller keeps until in_use is null.

    A callback into Python would make Gocl's threads wait for the GIL, and kill them once the
    interpreter has begun to exit.
    """
    buffer = _PyBuffer()
    _get_buffer(view, buffer, 0)
    pointer = _bytes_new(buffer.buf, buffer.len, _nullify, in_use)
    _release_buffer(buffer)
    return _boxed_new(_get_bytes_type(), pointer, False, True)


def complete_user_event(user_event: Any) -> bool:
    pointer = c_void_p(_open_capsule(user_event.__gpointer__, None))
    # The typelib has loaded the library by now, so its name finds it under any prefix.
    return bool(ctypes.CDLL("libgocl-1.0.so.0").gocl_user_event_complete(pointer, None))


def view_bytes(data: GLib.Bytes) -> memoryview:
    """A writable view of the memory of data, which it keeps alive."""
    size = data.get_size()
    if size == 0:
        return memoryview(bytearray())
    memory: Any = (ctypes.c_char * size).from_address(data.get_region(1, 0, size))
    memory.owner = data
    return memoryview(memory).cast("B")
