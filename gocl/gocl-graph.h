/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-kernel.h>
#include <gocl/gocl-slot.h>

G_BEGIN_DECLS

#define GOCL_TYPE_GRAPH (gocl_graph_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclGraph, gocl_graph, GOCL, GRAPH, GObject)

GOCL_AVAILABLE_IN_1_1
GoclContext *gocl_graph_get_context (GoclGraph *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_graph_get_n_steps (GoclGraph *self);
GOCL_AVAILABLE_IN_1_1
const gchar *const *gocl_graph_get_slot_names (GoclGraph *self);
GOCL_AVAILABLE_IN_1_1
GoclKernel *gocl_graph_find_slot_argument (GoclGraph *self, const gchar *name, guint *index);

GOCL_AVAILABLE_IN_1_1
void gocl_graph_run (GoclGraph *self,
                     GoclQueue *queue,
                     const gchar *const *names,
                     const GValue *values,
                     gsize n_values,
                     guint repeat,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data);
GOCL_AVAILABLE_IN_1_1
void gocl_graph_run_full (GoclGraph *self,
                          GoclQueue *queue,
                          const gchar *const *names,
                          const GValue *values,
                          gsize n_values,
                          guint repeat,
                          GoclEvent **wait,
                          gsize n_wait,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_run_finish (GoclGraph *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_run_full_finish (GoclGraph *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_run_sync (GoclGraph *self,
                              GoclQueue *queue,
                              const gchar *const *names,
                              const GValue *values,
                              gsize n_values,
                              guint repeat,
                              GCancellable *cancellable,
                              GError **error);

GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_graph_issue (GoclGraph *self,
                             GoclQueue *queue,
                             const gchar *const *names,
                             const GValue *values,
                             gsize n_values,
                             guint repeat,
                             GoclEvent **wait,
                             gsize n_wait);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_queue_launch_graph (GoclQueue *self,
                                    GoclGraph *graph,
                                    const gchar *const *names,
                                    const GValue *values,
                                    gsize n_values,
                                    guint repeat,
                                    GoclEvent **wait,
                                    gsize n_wait,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_graph_refuse_run (GoclGraph *self,
                                  const gchar *message,
                                  const gchar *const *names,
                                  const GValue *values,
                                  gsize n_values);

#define GOCL_TYPE_GRAPH_BUILDER (gocl_graph_builder_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclGraphBuilder, gocl_graph_builder, GOCL, GRAPH_BUILDER, GObject)

GOCL_AVAILABLE_IN_1_1
GoclGraphBuilder *gocl_graph_builder_new (GoclContext *context);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_builder_add_launch (GoclGraphBuilder *self,
                                        GoclKernel *kernel,
                                        const GoclRange *range,
                                        const gchar *const *names,
                                        const GValue *values,
                                        gsize n_values,
                                        GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_builder_add_copy (GoclGraphBuilder *self,
                                      const GValue *source,
                                      gsize source_offset,
                                      const GValue *target,
                                      gsize target_offset,
                                      gssize size,
                                      GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_graph_builder_add_fill (GoclGraphBuilder *self,
                                      const GValue *target,
                                      gsize offset,
                                      gssize size,
                                      const GValue *pattern,
                                      GError **error);
GOCL_AVAILABLE_IN_1_1
GoclGraph *gocl_graph_builder_build (GoclGraphBuilder *self, GError **error);

G_END_DECLS
