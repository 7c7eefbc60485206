/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the calls of kernels and the runs of graphs share: values by position and by name, wait
 * lists, and the command that stands in for a call that was refused. */

#pragma once

#include "gocl/api/program/gocl-kernel-private.h"
#include "gocl/gocl-queue.h"

/* The values of a call, as the caller gave them. */
typedef struct
{
  const gchar *const *names; /* of the last values, or NULL */
  const GValue *values;
  gsize n_values;
} GoclCallValues;

/* The arguments of a kernel, or the slots of a graph. */
typedef struct
{
  gpointer object;
  const gchar *owner; /* for messages: "Kernel 'blur'" */
  const gchar *noun;  /* likewise: "argument" */
  guint length;
  gint (*find) (gpointer object, const gchar *name, GError **error);
  const gchar *(*get_name) (gpointer object, guint index); /* may return NULL */
} GoclCallParameters;

/* Returns the value of each parameter, in an array for g_free(). */
const GValue **
gocl_call_match (const GoclCallValues *given, const GoclCallParameters *parameters, GError **error);
const GValue **
gocl_call_match_kernel (const GoclCallValues *given, GoclKernel *kernel, GError **error);

/* Converts @value into the argument at @index, which is unset. The error names the argument. */
gboolean gocl_call_convert_one (GoclKernelState *state,
                                GoclArguments *arguments,
                                guint index,
                                const GValue *value,
                                gboolean is_kept,
                                GError **error);
GoclArguments *gocl_call_convert (const GoclCallValues *given, GoclKernel *kernel, GError **error);

/* The worker of @queue, or for NULL the default one of the first device that @kernel is built for. */
GoclWorker *gocl_call_get_worker (GoclKernel *kernel, GoclQueue *queue, GError **error);

/* Makes @command, which is not yet issued, depend on @wait. */
void gocl_call_add_wait_list (GoclCommand *command, GoclEvent **wait, gsize n_wait);

/* Bindings may wrap a value in another. Returns the innermost one. */
const GValue *gocl_call_unwrap (const GValue *value);

/* The memory of the buffer or image in @value, or NULL for anything else. */
GoclMemory *gocl_call_peek_memory (const GValue *value);

/* Whether @value is memory where a parameter of @kind takes none, or a number where it takes some. */
gboolean gocl_call_is_misplaced (const GValue *value, GoclParameterKind kind);

/* Adds to @written all memory among the values. */
void gocl_call_collect_memory (const GoclCallValues *given, GPtrArray *written);

/* Whether the argument at @index is memory that the kernel may write. */
gboolean gocl_call_is_output (GoclKernelState *state, const GoclArguments *arguments, guint index);

/* An invalid command that counts as writing each GoclMemory in @written, where NULL items are
 * skipped. It takes @error. */
GoclCommand *gocl_call_new_refused (GError *error, GPtrArray *written);

/* Issues such a command, and returns its event. */
GoclEvent *gocl_call_refuse (const gchar *message, GPtrArray *written);
