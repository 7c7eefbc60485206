/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/gocl-buffer.h"
#include "gocl/util/gocl-scalar-type.h"

/* Takes @memory. Returns NULL for NULL. */
GoclBuffer *gocl_buffer_new_take (GoclContext *context, GoclMemory *memory);

/* Fails for an empty object, but not for a closed one. */
GoclMemory *gocl_buffer_get_memory (GoclBuffer *self, GError **error);

/* The same, and sets @worker unless @queue is NULL. */
GoclMemory *
gocl_buffer_unwrap (GoclBuffer *self, GoclQueue *queue, GoclWorker **worker, GError **error);

/* Puts the memory of each buffer in @memories. @what is for messages: "the buffers to migrate". */
gboolean gocl_buffer_unwrap_all (GoclBuffer **buffers,
                                 gsize n_buffers,
                                 const gchar *what,
                                 GPtrArray *memories,
                                 GError **error);

/* Or NULL. */
const GoclScalar *gocl_buffer_get_scalar (GoclBuffer *self);
void gocl_buffer_set_scalar (GoclBuffer *self, const GoclScalar *scalar);

/* Whether a kernel may read what the buffer holds as @declared, which may be NULL. */
gboolean gocl_buffer_check_data (GoclBuffer *self, const GoclDataType *declared, GError **error);

/* The commands behind the transfers of GoclBuffer and GoclQueue. @queue may be NULL. */
GoclCommand *
gocl_buffer_create_write_command (GoclBuffer *self, GoclQueue *queue, gsize offset, GBytes *bytes);
GoclCommand *
gocl_buffer_create_read_command (GoclBuffer *self, GoclQueue *queue, gsize offset, gssize size);
