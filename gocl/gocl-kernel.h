/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-buffer.h>
#include <gocl/gocl-event.h>
#include <gocl/gocl-range.h>

G_BEGIN_DECLS

#define GOCL_TYPE_KERNEL (gocl_kernel_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclKernel, gocl_kernel, GOCL, KERNEL, GObject)

GOCL_AVAILABLE_IN_ALL
const gchar *gocl_kernel_get_name (GoclKernel *self);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_kernel_get_program (GoclKernel *self);
GOCL_AVAILABLE_IN_ALL
cl_kernel gocl_kernel_get_kernel (GoclKernel *self);

GOCL_AVAILABLE_IN_ALL
guint gocl_kernel_get_num_arguments (GoclKernel *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_kernel_get_argument_name (GoclKernel *self, guint index);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_kernel_get_argument_type (GoclKernel *self, guint index);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_kernel_get_argument_data_type (GoclKernel *self, guint index);
GOCL_AVAILABLE_IN_ALL
gchar *gocl_kernel_dup_argument_declaration (GoclKernel *self, guint index);
GOCL_AVAILABLE_IN_ALL
gint gocl_kernel_find_argument (GoclKernel *self, const gchar *name, GError **error);

GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_get_work_group_limits (GoclKernel *self,
                                            GoclDevice *device,
                                            gsize *max_size,
                                            gsize *preferred_multiple,
                                            guint64 *local_memory_size,
                                            guint64 *private_memory_size,
                                            GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_get_required_local_size (GoclKernel *self,
                                              GoclDevice *device,
                                              gsize *x,
                                              gsize *y,
                                              gsize *z,
                                              GError **error);
GOCL_AVAILABLE_IN_ALL
gsize *gocl_kernel_suggest_local_size (GoclKernel *self,
                                       GoclDevice *device,
                                       const GoclRange *range,
                                       gsize *dims,
                                       GError **error);

GOCL_AVAILABLE_IN_ALL
gboolean
gocl_kernel_set_arguments (GoclKernel *self, const GValue *values, gsize n_values, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean
gocl_kernel_set_argument_value (GoclKernel *self, guint index, const GValue *value, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_set_argument_by_name (GoclKernel *self,
                                           const gchar *name,
                                           const GValue *value,
                                           GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_set_argument (GoclKernel *self,
                                   guint index,
                                   gsize size,
                                   gconstpointer buffer,
                                   GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean
gocl_kernel_set_argument_buffer (GoclKernel *self, guint index, GoclBuffer *buffer, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_set_argument_int32 (GoclKernel *self,
                                         guint index,
                                         gsize num_elements,
                                         gint32 *buffer,
                                         GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_set_argument_local (GoclKernel *self, guint index, gsize size, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_kernel_run (GoclKernel *self,
                      GoclQueue *queue,
                      const GoclRange *range,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_run_finish (GoclKernel *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_run_sync (GoclKernel *self,
                               GoclQueue *queue,
                               const GoclRange *range,
                               GCancellable *cancellable,
                               GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_kernel_run_in_device (GoclKernel *self,
                                      GoclDevice *device,
                                      gsize global_work_size,
                                      gsize local_work_size,
                                      GList *event_wait_list);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_run_in_device_sync (GoclKernel *self,
                                         GoclDevice *device,
                                         gsize global_work_size,
                                         gsize local_work_size,
                                         GList *event_wait_list,
                                         GError **error);

GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_is_sliceable (GoclKernel *self);

G_END_DECLS
