/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/array/gocl-array.h"

/* Fixed once made. All is zero in an array that a script made with "new". */
struct _GoclArray
{
  GObject parent_instance;
  GoclBuffer *buffer;
  GoclMemory *memory; /* the buffer's */
  const GoclScalar *type;
  cl_uint length;
  GoclCommand *producer;     /* the command that makes its content, or NULL */
  GCancellable *cancellable; /* of the operations on it, or NULL */
};

/* Takes @memory. */
GoclArray *gocl_array_new_take (GoclContext *context, const GoclScalar *type, GoclMemory *memory);

/* The same, for an array with the context and the cancellable of @like. */
GoclArray *gocl_array_new_like (GoclArray *like, const GoclScalar *type, GoclMemory *memory);

/* Fails for an array that a script made with "new", or that is closed. */
gboolean gocl_array_check (GoclArray *self, GError **error);

/* Reads the name of a type that arrays on @context can hold. */
const GoclScalar *
gocl_array_parse_type (GoclContextState *context, const gchar *name, GError **error);

/* The scalar type of that kind and size. */
const GoclScalar *gocl_array_find_type (GoclScalarKind kind, guint size);
