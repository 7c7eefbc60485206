/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_HOST_MEMORY (gocl_host_memory_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclHostMemory, gocl_host_memory, GOCL, HOST_MEMORY, GObject)

GOCL_AVAILABLE_IN_ALL
void gocl_host_memory_new (GoclContext *context,
                           gsize size,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclHostMemory *gocl_host_memory_new_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclHostMemory *gocl_host_memory_new_sync (GoclContext *context,
                                           gsize size,
                                           GCancellable *cancellable,
                                           GError **error);
GOCL_AVAILABLE_IN_ALL
GoclHostMemory *
gocl_host_memory_new_over_bytes (GoclContext *context, GBytes *bytes, GError **error);

GOCL_AVAILABLE_IN_ALL
gsize gocl_host_memory_get_size (GoclHostMemory *self);
GOCL_AVAILABLE_IN_ALL
gpointer gocl_host_memory_get_data (GoclHostMemory *self, gsize *size);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_host_memory_get_bytes (GoclHostMemory *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_host_memory_store (GoclHostMemory *self,
                                 gsize offset,
                                 gconstpointer data,
                                 gsize size,
                                 GError **error);

G_END_DECLS
