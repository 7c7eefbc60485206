# SPDX-License-Identifier: LGPL-2.1-or-later

"""The few C functions that the overrides need and introspection does not offer."""

import ctypes
from ctypes import (POINTER, c_char_p, c_int, c_size_t, c_ssize_t, c_uint32, c_ushort, c_void_p,
                    py_object)
from typing import Any

from gi import _gi
from gi.repository import GLib

from .introspected import Gocl

# The first call makes the typelib load the library, so that its name finds it under any prefix.
Gocl.error_quark()
_gocl = ctypes.CDLL("libgocl-1.0.so.0")
_glib = ctypes.CDLL("libglib-2.0.so.0")
_gobject = ctypes.CDLL("libgobject-2.0.so.0")


class _PyBuffer(ctypes.Structure):
    _fields_ = [("buf", c_void_p), ("obj", c_void_p), ("len", c_ssize_t), ("itemsize", c_ssize_t),
                ("readonly", c_int), ("ndim", c_int), ("pointers", c_void_p * 5)]


class PollFD(ctypes.Structure):
    _fields_ = [("fd", c_int), ("events", c_ushort), ("revents", c_ushort)]


InterruptFunc = ctypes.CFUNCTYPE(c_int, c_void_p)


def _bind(library: Any, name: str, result: Any, *arguments: Any) -> Any:
    """A function that releases the GIL, because it may wait."""
    return ctypes.CFUNCTYPE(result, *arguments)((name, library))


def _bind_with_gil(library: Any, name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)((name, library))


context_new = _bind(_glib, "g_main_context_new_with_flags", c_void_p, c_int)
context_unref = _bind(_glib, "g_main_context_unref", None, c_void_p)
context_push = _bind(_glib, "g_main_context_push_thread_default", None, c_void_p)
context_pop = _bind(_glib, "g_main_context_pop_thread_default", None, c_void_p)
context_wake_up = _bind(_glib, "g_main_context_wakeup", None, c_void_p)
context_iterate = _bind(_glib, "g_main_context_iteration", c_int, c_void_p, c_int)
context_prepare = _bind(_glib, "g_main_context_prepare", c_int, c_void_p, c_void_p)
context_query = _bind(_glib, "g_main_context_query", c_int, c_void_p, c_int, c_void_p, c_void_p,
                      c_int)
add_reference = _bind_with_gil(ctypes.pythonapi, "Py_IncRef", None, py_object)

# Every blocking call makes two of these calls, and declared argument types would double their cost.
set_interrupt_func = ctypes.PyDLL("libgocl-1.0.so.0").gocl_set_interrupt_func
set_interrupt_func.restype = None

_bytes_new = _bind(_glib, "g_bytes_new_with_free_func", c_void_p, c_void_p, c_size_t, c_void_p,
                   POINTER(c_void_p))
_nullify = ctypes.cast(_glib.g_nullify_pointer, c_void_p)
_bytes_type = _bind(_gobject, "g_bytes_get_type", c_size_t)()
_get_qdata = _bind_with_gil(_gobject, "g_object_get_qdata", c_size_t, c_void_p, c_uint32)
_set_qdata = _bind_with_gil(_gobject, "g_object_set_qdata", None, c_void_p, c_uint32, c_size_t)
_TAG_QUARK = GLib.quark_from_string("gocl-python-tag")
_complete_user_event = _bind(_gocl, "gocl_user_event_complete", c_int, c_void_p, c_void_p)
_get_buffer = _bind_with_gil(ctypes.pythonapi, "PyObject_GetBuffer", c_int, py_object,
                             POINTER(_PyBuffer), c_int)
_release_buffer = _bind_with_gil(ctypes.pythonapi, "PyBuffer_Release", None, POINTER(_PyBuffer))
_open_capsule = _bind_with_gil(ctypes.pythonapi, "PyCapsule_GetPointer", c_void_p, py_object,
                               c_char_p)

# The index of pyg_boxed_new() in the table of <pygobject.h>, which is PyGObject's stable ABI.
_BOXED_NEW = 17
_table = ctypes.cast(_open_capsule(_gi._PyGObject_API, b"gobject._PyGObject_API"),
                     POINTER(c_void_p))
_boxed_new = ctypes.PYFUNCTYPE(py_object, c_size_t, c_void_p, c_int, c_int)(_table[_BOXED_NEW])


def _get_pointer(instance: Any) -> int:
    return int(_open_capsule(instance.__gpointer__, None))


def new_bytes(view: memoryview, in_use: c_void_p) -> GLib.Bytes:
    """Makes a GLib.Bytes over a contiguous view, which the caller keeps until in_use is null.

    A callback into Python would make Gocl's threads wait for the GIL, and kill them once the
    interpreter has begun to exit.
    """
    buffer = _PyBuffer()
    _get_buffer(view, buffer, 0)
    pointer = _bytes_new(buffer.buf, buffer.len, _nullify, in_use)
    _release_buffer(buffer)
    return _boxed_new(_bytes_type, pointer, False, True)


def view_bytes(data: GLib.Bytes) -> memoryview:
    """A writable view of the memory of data, which it keeps alive."""
    size = data.get_size()
    if size == 0:
        return memoryview(bytearray())
    memory: Any = (ctypes.c_char * size).from_address(data.get_region(1, 0, size))
    memory.owner = data
    return memoryview(memory).cast("B")


def complete_user_event(user_event: Any) -> bool:
    return bool(_complete_user_event(_get_pointer(user_event), None))


def get_tag(instance: Any) -> int:
    """The number that set_tag() has stored in a GObject, or 0."""
    return int(_get_qdata(_get_pointer(instance), _TAG_QUARK))


def set_tag(instance: Any, tag: int) -> None:
    """Stores a number in a GObject.

    A Python attribute would give the object a toggle reference. Gocl's threads would then need the
    GIL to release it.
    """
    _set_qdata(_get_pointer(instance), _TAG_QUARK, tag)
