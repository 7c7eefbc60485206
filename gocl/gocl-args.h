/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GOCL_ARGS (x, 2.5, n) stands for the two parameters "values, n_values" of a call, and GOCL_ARG (x)
 * for one "const GValue *". They need C11.
 *
 * The compiler records the type of each value, and Gocl converts it by the kernel's declaration. A
 * function with "..." could not do that: it would read the 2 in place of a float as garbage.
 *
 * The GValues borrow what they point to and last until the end of the enclosing block. Do not unset
 * them. Names that begin with an underscore are not API. */

#pragma once

#include <gocl/gocl-slot.h>
#include <gocl/gocl-types.h>
#include <gocl/gocl-value.h>

#ifndef __GI_SCANNER__
#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L &&           \
    GOCL_VERSION_MAX_ALLOWED >= GOCL_VERSION_1_1

/* Takes 1 to 24 values. Each is evaluated once. */
#define GOCL_ARGS(...)                                                                             \
  (const GValue[]){ G_PASTE (_GOCL_ARGS_, _GOCL_COUNT (__VA_ARGS__)) (__VA_ARGS__) },              \
      _GOCL_COUNT (__VA_ARGS__)

#define GOCL_ARG(value) ((const GValue[]){ _GOCL_TO_VALUE (value) })

#define _GOCL_DEFINE_TO_VALUE(name, CType, type, set)                                              \
  static inline GValue _gocl_##name##_to_value (CType content)                                     \
  {                                                                                                \
    GValue value = G_VALUE_INIT;                                                                   \
    set (g_value_init (&value, type), content);                                                    \
    return value;                                                                                  \
  }

/* clang-format off */
_GOCL_DEFINE_TO_VALUE (signed, gint64, G_TYPE_INT64, g_value_set_int64)
_GOCL_DEFINE_TO_VALUE (unsigned, guint64, G_TYPE_UINT64, g_value_set_uint64)
_GOCL_DEFINE_TO_VALUE (real, gdouble, G_TYPE_DOUBLE, g_value_set_double)
_GOCL_DEFINE_TO_VALUE (pointer, gpointer, G_TYPE_POINTER, g_value_set_pointer)
_GOCL_DEFINE_TO_VALUE (object, gpointer, G_TYPE_OBJECT, g_value_take_object)
_GOCL_DEFINE_TO_VALUE (bytes, gconstpointer, G_TYPE_BYTES, g_value_set_static_boxed)
_GOCL_DEFINE_TO_VALUE (typed, gconstpointer, GOCL_TYPE_VALUE, g_value_set_static_boxed)
_GOCL_DEFINE_TO_VALUE (slot, gconstpointer, GOCL_TYPE_SLOT, g_value_set_static_boxed)

/* There is no default, so any other type, such as a pointer to host memory, does not compile. */
#define _GOCL_TO_VALUE(value) \
  _Generic ((value), \
    char: _gocl_signed_to_value, \
    signed char: _gocl_signed_to_value, \
    short: _gocl_signed_to_value, \
    int: _gocl_signed_to_value, \
    long: _gocl_signed_to_value, \
    long long: _gocl_signed_to_value, \
    _Bool: _gocl_unsigned_to_value, \
    unsigned char: _gocl_unsigned_to_value, \
    unsigned short: _gocl_unsigned_to_value, \
    unsigned int: _gocl_unsigned_to_value, \
    unsigned long: _gocl_unsigned_to_value, \
    unsigned long long: _gocl_unsigned_to_value, \
    float: _gocl_real_to_value, \
    double: _gocl_real_to_value, \
    void *: _gocl_pointer_to_value, \
    GObject *: _gocl_object_to_value, \
    struct _GoclBuffer *: _gocl_object_to_value, \
    struct _GoclImage *: _gocl_object_to_value, \
    struct _GoclSampler *: _gocl_object_to_value, \
    struct _GoclTensor *: _gocl_object_to_value, \
    struct _GoclPicture *: _gocl_object_to_value, \
    GBytes *: _gocl_bytes_to_value, \
    GoclValue *: _gocl_typed_to_value, \
    const GoclValue *: _gocl_typed_to_value, \
    const GoclSlot *: _gocl_slot_to_value) (value)

#define _GOCL_COUNT(...) \
  _GOCL_25TH (__VA_ARGS__, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, \
              12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define _GOCL_25TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, ...) y

#define _GOCL_ARGS_1(a) _GOCL_TO_VALUE (a)
#define _GOCL_ARGS_2(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_1 (__VA_ARGS__)
#define _GOCL_ARGS_3(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_2 (__VA_ARGS__)
#define _GOCL_ARGS_4(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_3 (__VA_ARGS__)
#define _GOCL_ARGS_5(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_4 (__VA_ARGS__)
#define _GOCL_ARGS_6(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_5 (__VA_ARGS__)
#define _GOCL_ARGS_7(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_6 (__VA_ARGS__)
#define _GOCL_ARGS_8(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_7 (__VA_ARGS__)
#define _GOCL_ARGS_9(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_8 (__VA_ARGS__)
#define _GOCL_ARGS_10(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_9 (__VA_ARGS__)
#define _GOCL_ARGS_11(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_10 (__VA_ARGS__)
#define _GOCL_ARGS_12(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_11 (__VA_ARGS__)
#define _GOCL_ARGS_13(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_12 (__VA_ARGS__)
#define _GOCL_ARGS_14(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_13 (__VA_ARGS__)
#define _GOCL_ARGS_15(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_14 (__VA_ARGS__)
#define _GOCL_ARGS_16(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_15 (__VA_ARGS__)
#define _GOCL_ARGS_17(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_16 (__VA_ARGS__)
#define _GOCL_ARGS_18(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_17 (__VA_ARGS__)
#define _GOCL_ARGS_19(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_18 (__VA_ARGS__)
#define _GOCL_ARGS_20(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_19 (__VA_ARGS__)
#define _GOCL_ARGS_21(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_20 (__VA_ARGS__)
#define _GOCL_ARGS_22(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_21 (__VA_ARGS__)
#define _GOCL_ARGS_23(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_22 (__VA_ARGS__)
#define _GOCL_ARGS_24(a, ...) _GOCL_TO_VALUE (a), _GOCL_ARGS_23 (__VA_ARGS__)
/* clang-format on */

#endif
#endif
