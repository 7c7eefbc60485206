/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-tensor.h>

G_BEGIN_DECLS

#define GOCL_TYPE_TENSOR_GRAPH (gocl_tensor_graph_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclTensorGraph, gocl_tensor_graph, GOCL, TENSOR_GRAPH, GObject)

GOCL_AVAILABLE_IN_1_1
GoclTensorGraph *gocl_tensor_graph_new (GoclContext *context, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_graph_add_input (GoclTensorGraph *self,
                                         GoclDtype dtype,
                                         const gint64 *shape,
                                         gsize rank,
                                         GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_graph_set_outputs (GoclTensorGraph *self,
                                        GoclTensor **outputs,
                                        gsize n_outputs,
                                        GError **error);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_tensor_graph_run (GoclTensorGraph *self,
                                  const GValue *inputs,
                                  gsize n_inputs,
                                  guint repeat,
                                  GError **error);

G_END_DECLS
