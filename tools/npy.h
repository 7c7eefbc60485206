/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* NumPy's .npy files as the content of a kernel's buffers. */

#pragma once

#include "arguments.h"

gboolean npy_is_named (const gchar *path);

/* Fails unless the file holds the numbers of @element, or that type is not known. */
GoclTensor *npy_load (GoclContext *context, const gchar *path, Element element, GError **error);

/* Gives the content of @output, which is one of @arguments, a type and a shape. */
GoclTensor *
npy_wrap (GoclContext *context, GArray *arguments, const Argument *output, GError **error);
