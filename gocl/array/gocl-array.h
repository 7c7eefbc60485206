/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-buffer.h>
#include <gocl/gocl-event.h>

G_BEGIN_DECLS

#define GOCL_TYPE_ARRAY (gocl_array_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclArray, gocl_array, GOCL, ARRAY, GObject)

GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_new (GoclContext *context, const gchar *type, gsize length, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *
gocl_array_new_from_bytes (GoclContext *context, const gchar *type, GBytes *bytes, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_new_for_buffer (GoclBuffer *buffer, const gchar *type, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclBuffer *gocl_array_get_buffer (GoclArray *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_array_get_element_type (GoclArray *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_array_get_length (GoclArray *self);
GOCL_AVAILABLE_IN_1_1
GoclArray *gocl_array_with_cancellable (GoclArray *self, GCancellable *cancellable, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_array_dup_event (GoclArray *self);
GOCL_AVAILABLE_IN_ALL
void gocl_array_close (GoclArray *self);

GOCL_AVAILABLE_IN_ALL
void gocl_array_read (GoclArray *self,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_array_read_finish (GoclArray *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_array_read_sync (GoclArray *self, GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_array_wait (GoclArray *self,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_array_wait_finish (GoclArray *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_array_wait_sync (GoclArray *self, GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *
gocl_array_map (GoclArray *self, const gchar *expression, const gchar *result_type, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_map_with (GoclArray *self,
                                const gchar *expression,
                                const gchar *result_type,
                                const gchar *const *names,
                                const GValue *values,
                                gsize n_values,
                                GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *
gocl_array_reduce (GoclArray *self, const gchar *expression, const gchar *identity, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_sum (GoclArray *self, const gchar *result_type, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_min (GoclArray *self, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_max (GoclArray *self, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *
gocl_array_dot (GoclArray *self, GoclArray *other, const gchar *result_type, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_scan (GoclArray *self,
                            const gchar *expression,
                            const gchar *identity,
                            gboolean inclusive,
                            GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_sort (GoclArray *self, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_sort_by_key (GoclArray *self,
                                   GoclArray *values,
                                   GoclArray **sorted_values,
                                   GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_array_filter (GoclArray *self,
                        const gchar *predicate,
                        const gchar *const *names,
                        const GValue *values,
                        gsize n_values,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_filter_finish (GoclArray *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclArray *gocl_array_filter_sync (GoclArray *self,
                                   const gchar *predicate,
                                   const gchar *const *names,
                                   const GValue *values,
                                   gsize n_values,
                                   GCancellable *cancellable,
                                   GError **error);

GOCL_AVAILABLE_IN_ALL
GoclArray *
gocl_array_histogram (GoclArray *self, guint n_bins, gdouble low, gdouble high, GError **error);

G_END_DECLS
