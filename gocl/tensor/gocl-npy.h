/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* NumPy's .npy format, on the host. These functions wait for the disk. */

#pragma once

#include "gocl/tensor/gocl-element.h"
#include "gocl/tensor/gocl-strides.h"

typedef struct
{
  const GoclElement *element;
  GoclShape shape;
  gboolean is_column_major;
  GBytes *bytes; /* in the host's byte order */
} GoclNpy;

void gocl_npy_free (GoclNpy *npy);

/* A file of more than @max_size bytes of elements is refused before they are read. */
GoclNpy *gocl_npy_load (GFile *file, guint64 max_size, GCancellable *cancellable, GError **error);

/* An existing file is replaced only if all goes well. */
gboolean gocl_npy_save (const GoclNpy *npy, GFile *file, GCancellable *cancellable, GError **error);
