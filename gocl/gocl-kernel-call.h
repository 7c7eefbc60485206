/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-kernel.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_1_1
void gocl_kernel_call (GoclKernel *self,
                       GoclQueue *queue,
                       const GoclRange *range,
                       const GValue *values,
                       gsize n_values,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
void gocl_kernel_call_full (GoclKernel *self,
                            GoclQueue *queue,
                            const GoclRange *range,
                            const gchar *const *names,
                            const GValue *values,
                            gsize n_values,
                            GoclEvent **wait,
                            gsize n_wait,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_call_finish (GoclKernel *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_call_full_finish (GoclKernel *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_call_sync (GoclKernel *self,
                                GoclQueue *queue,
                                const GoclRange *range,
                                const GValue *values,
                                gsize n_values,
                                GCancellable *cancellable,
                                GError **error);

GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_kernel_issue (GoclKernel *self,
                              GoclQueue *queue,
                              const GoclRange *range,
                              const gchar *const *names,
                              const GValue *values,
                              gsize n_values,
                              GoclEvent **wait,
                              gsize n_wait);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_queue_launch_with_values (GoclQueue *self,
                                          GoclKernel *kernel,
                                          const GoclRange *range,
                                          const GValue *values,
                                          gsize n_values,
                                          GoclEvent **wait,
                                          gsize n_wait,
                                          GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_kernel_prepare (GoclKernel *self,
                          GoclQueue *queue,
                          const GoclRange *range,
                          const GValue *values,
                          gsize n_values,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_prepare_finish (GoclKernel *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_kernel_prepare_sync (GoclKernel *self,
                                   GoclQueue *queue,
                                   const GoclRange *range,
                                   const GValue *values,
                                   gsize n_values,
                                   GCancellable *cancellable,
                                   GError **error);

GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_kernel_set_and_launch (GoclKernel *self,
                                       GoclQueue *queue,
                                       const GoclRange *range,
                                       const GValue *values,
                                       gsize n_values,
                                       GoclEvent **wait,
                                       gsize n_wait,
                                       GError **error);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_kernel_refuse_call (GoclKernel *self,
                                    const gchar *message,
                                    const gchar *const *names,
                                    const GValue *values,
                                    gsize n_values);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_event_new_refused (const gchar *message, GObject **written, gsize n_written);

G_END_DECLS
