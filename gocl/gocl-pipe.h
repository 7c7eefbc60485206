/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_PIPE (gocl_pipe_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclPipe, gocl_pipe, GOCL, PIPE, GObject)

GOCL_AVAILABLE_IN_1_1
GoclPipe *
gocl_pipe_new (GoclContext *context, guint packet_size, guint max_packets, GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_pipe_close (GoclPipe *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_pipe_is_closed (GoclPipe *self);
GOCL_AVAILABLE_IN_1_1
GoclContext *gocl_pipe_get_context (GoclPipe *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_pipe_get_packet_size (GoclPipe *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_pipe_get_max_packets (GoclPipe *self);
GOCL_AVAILABLE_IN_1_1
cl_mem gocl_pipe_get_pipe_sync (GoclPipe *self, GError **error);

GOCL_AVAILABLE_IN_1_1
gboolean
gocl_kernel_set_argument_pipe (GoclKernel *self, guint index, GoclPipe *pipe, GError **error);

G_END_DECLS
