/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A recorded launch, copy or fill. Given the values of its slots, it makes an ordinary command. */

#pragma once

#include "gocl/api/program/gocl-call.h"

/* A kernel's argument, a side of a copy, or the target or the pattern of a fill. */
typedef struct
{
  GoclParameterKind kind; /* never GOCL_PARAMETER_CONSTANT, which takes what a global one does */
  gboolean is_written;

  const gchar *slot_name; /* interned, or NULL if the operand has a fixed value */
  guint slot;             /* its index in the graph */

  GValue value;       /* the fixed one */
  GoclMemory *memory; /* which that holds, or NULL */
} GoclOperand;

typedef struct _GoclGraphStep GoclGraphStep;

/* The values of one run. */
typedef struct
{
  GoclWorker *worker;
  const GValue **slots;        /* by index */
  const GoclOperand *at_fault; /* the operand that an error is about, if there is one */
} GoclBinding;

/* Refcounted. It never changes once the builder has accepted it, so graphs and threads share it. */
struct _GoclGraphStep
{
  /* Returns NULL, or a command that may be invalid. */
  GoclCommand *(*create_command) (const GoclGraphStep *step, GoclBinding *binding, GError **error);

  /* Of a launch. */
  GoclKernel *kernel;
  GoclRange *range;
  GoclArguments *arguments;    /* unset where each run converts the value */
  GoclCommand *shared_command; /* that serves every run on its device, or NULL */

  /* Of a copy or a fill. */
  gsize source_offset;
  gsize target_offset;
  gssize size;

  guint n_operands;
  GoclOperand operands[];
};

/* These check all that can be known without the values of the slots. */
GoclGraphStep *gocl_graph_step_new_launch (GoclContextState *context,
                                           GoclKernel *kernel,
                                           const GoclRange *range,
                                           const GoclCallValues *given,
                                           GError **error);
GoclGraphStep *gocl_graph_step_new_copy (GoclContextState *context,
                                         const GValue *source,
                                         gsize source_offset,
                                         const GValue *target,
                                         gsize target_offset,
                                         gssize size,
                                         GError **error);
GoclGraphStep *gocl_graph_step_new_fill (GoclContextState *context,
                                         const GValue *target,
                                         gsize offset,
                                         gssize size,
                                         const GValue *pattern,
                                         GError **error);

GoclGraphStep *gocl_graph_step_ref (GoclGraphStep *step);
void gocl_graph_step_unref (GoclGraphStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclGraphStep, gocl_graph_step_unref)

/* Returns a valid command, which must not be issued. */
GoclCommand *gocl_graph_step_bind (const GoclGraphStep *step, GoclBinding *binding, GError **error);
