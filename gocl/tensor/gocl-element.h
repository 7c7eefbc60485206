/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The types of the elements of expressions, as the code generator sees them. */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/gocl-tensor-enums.h"
#include "gocl/util/gocl-scalar-type.h"

/* In the order of promotion, apart from the sign. */
typedef enum
{
  GOCL_KIND_BOOL,
  GOCL_KIND_SIGNED,
  GOCL_KIND_UNSIGNED,
  GOCL_KIND_REAL,
  GOCL_KIND_COMPLEX,
  GOCL_KIND_OTHER, /* not the type of a tensor: a vector or a pixel */
} GoclKind;

/* These are static, and compare by address. In the texts, $0 is a pointer to the stored type, $1 is
 * the index of an element, and $2 is a value. */
typedef struct
{
  const gchar *name; /* for messages */
  GoclDtype dtype;
  GoclKind kind;
  guint size;          /* of one element in memory */
  const gchar *value;  /* the OpenCL type that kernels compute in */
  const gchar *scalar; /* the type of one component of that */
  const gchar *stored; /* the OpenCL type that memory points to */
  const gchar *load;   /* NULL is "$0[$1]" */
  const gchar *store;  /* NULL is "$0[$1] = $2" */
  const gchar *round;  /* a function that is applied to each computed value, or NULL */
} GoclElement;

/* Returns NULL for GOCL_DTYPE_AUTO, and for a number that is no GoclDtype. */
const GoclElement *gocl_element_get (GoclDtype dtype);

#define GOCL_ELEMENT(name) gocl_element_get (GOCL_DTYPE_##name)

/* The element of that kind and size, or NULL. */
const GoclElement *gocl_element_find (GoclKind kind, guint size);

/* The element for a scalar or vector type of OpenCL. */
const GoclElement *gocl_element_for_number_type (GoclNumberType type);

/* The type of the buffer that holds such elements: uchar for bool, and float for complex64. */
const GoclScalar *gocl_element_get_buffer_type (const GoclElement *element);

/* NumPy's result type of two tensors. */
const GoclElement *gocl_element_promote (const GoclElement *a, const GoclElement *b);

/* The type of the parts of a complex type. Any other type is returned as it is. */
const GoclElement *gocl_element_get_real (const GoclElement *element);

gboolean gocl_element_needs_doubles (const GoclElement *element);

/* Returns the first device of @context that has no doubles, or NULL. */
const GoclDeviceInfo *gocl_find_device_without_doubles (GoclContextState *context);

static inline gboolean
gocl_element_is_integer (const GoclElement *element)
{
  return element->kind == GOCL_KIND_SIGNED || element->kind == GOCL_KIND_UNSIGNED;
}
