/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_HOST_MEMORY (gocl_host_memory_get_type ())
G_DECLARE_FINAL_TYPE (GoclHostMemory, gocl_host_memory, GOCL, HOST_MEMORY, GObject)

void gocl_host_memory_new (GoclContext *context,
                           gsize size,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GoclHostMemory *gocl_host_memory_new_finish (GAsyncResult *result, GError **error);
GoclHostMemory *gocl_host_memory_new_sync (GoclContext *context,
                                           gsize size,
                                           GCancellable *cancellable,
                                           GError **error);
GoclHostMemory *
gocl_host_memory_new_over_bytes (GoclContext *context, GBytes *bytes, GError **error);

gsize gocl_host_memory_get_size (GoclHostMemory *self);
gpointer gocl_host_memory_get_data (GoclHostMemory *self, gsize *size);
GBytes *gocl_host_memory_get_bytes (GoclHostMemory *self);

G_END_DECLS
