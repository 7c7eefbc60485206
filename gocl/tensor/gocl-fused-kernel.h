/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The code generator. It writes the functions of a fusion as OpenCL C, puts a template after them,
 * and issues the kernel. Sizes, strides and scalars are arguments, so the text is the key of the
 * program. kernels/prelude.cl lists what a template can use. */

#pragma once

#include "gocl/array/gocl-array-tuning.h"
#include "gocl/tensor/gocl-fusion.h"

/* The elements that a GPU's work-item loads or stores at once. */
#define GOCL_PACK 4

/* One of several launches of the same kernel: see gocl_fused_kernel_add_pass(). */
typedef struct
{
  guint64 n_groups;
  guint64 groups_per_step; /* urgent work and cancellation can come between two steps */
  guint64 values[24];
} GoclFusedPass;

struct _GoclFusedKernel
{
  /* For templates to read. */
  GoclFusion *fusion;
  GoclDeviceState *device;
  const GoclArrayTuning *tuning;
  gboolean is_cpu;    /* work-groups should have one work-item, and loop */
  gboolean is_wide;   /* Index is a long, and not an int */
  gboolean is_packed; /* all accesses along the last axis are aligned to GOCL_PACK elements */

  /* Private. */
  GString *definitions; /* users' functions, which no macro may precede */
  GString *macros;
  GString *parameters;
  GString *names;
  GString *functions;
  GArray *arguments;
  GPtrArray *inputs; /* GoclStorage */
  guint n_definitions;
  gboolean checks_indices;
  const gchar *source;
  guint n_dimensions;
  gsize n_groups[3];
  gsize group_size[3];
  GArray *passes; /* GoclFusedPass, or NULL */
  gsize scratch_size;
};

/* Writes the functions. The first is called "value", the second "place" if it is a root, and those of
 * a kernel expression's operands "source0" and so on. @output gets elements of the first's type,
 * and may be NULL if it is new and no larger than that root. */
void gocl_fused_kernel_init (GoclFusedKernel *self,
                             GoclScope *scope,
                             GoclFusion *fusion,
                             GoclStorage *output);
void gocl_fused_kernel_clear (GoclFusedKernel *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GoclFusedKernel, gocl_fused_kernel_clear)

/* Each macro that differs makes another program. */
void gocl_fused_kernel_define (GoclFusedKernel *self, const gchar *name, const gchar *text);
void gocl_fused_kernel_define_number (GoclFusedKernel *self, const gchar *name, guint number);

/* Writes the function @name (a, b), which applies the @text of a binary operation on @element. */
void gocl_fused_kernel_define_operation (GoclFusedKernel *self,
                                         const gchar *name,
                                         const GoclElement *element,
                                         const gchar *text);

/* These add a parameter. It must not be named as generated ones are, with a letter and a number. */
void gocl_fused_kernel_add_index (GoclFusedKernel *self, const gchar *name, gint64 value);
void gocl_fused_kernel_add_value (GoclFusedKernel *self,
                                  const gchar *type,
                                  const gchar *name,
                                  gconstpointer value,
                                  gsize size);
void gocl_fused_kernel_add_table (GoclFusedKernel *self,
                                  const gchar *name,
                                  const GoclElement *element,
                                  GoclStorage *storage);

/* Writes the function @name (c, at), which sets the coordinates of the domain's axes from @first up
 * to @end, from their flat index. */
void
gocl_fused_kernel_add_locator (GoclFusedKernel *self, const gchar *name, guint first, guint end);

/* Sets the static text that follows the generated functions. It has one KERNEL. */
void gocl_fused_kernel_set_source (GoclFusedKernel *self, const gchar *source);

/* The same with a resource in /org/gocl/fused/, whose @name is a string literal. */
#define gocl_fused_kernel_set_template(self, name)                                                 \
  gocl_fused_kernel_set_source ((self), "#include <gocl/" name ">\n")

/* Sets one dimension of the launch. Those below it must have been set. */
void gocl_fused_kernel_set_groups (GoclFusedKernel *self,
                                   guint dimension,
                                   guint64 n_groups,
                                   gsize group_size);

/* Instead of that, a kernel may have passes, which run in order and in slices. Each is a launch of one
 * dimension, in which a work-group's number is GROUP_ID. */
void
gocl_fused_kernel_add_pass (GoclFusedKernel *self, const GoclFusedPass *pass, gsize group_size);

/* Adds a parameter whose value is at @offset in the values of each pass. */
void gocl_fused_kernel_add_pass_value (GoclFusedKernel *self,
                                       const gchar *type,
                                       const gchar *name,
                                       gsize offset,
                                       gsize size);

/* Adds the parameter "global float4 *scratch", in which passes leave data for later ones. */
void gocl_fused_kernel_add_scratch (GoclFusedKernel *self, gsize size);

/* Issues it, and commits the fusion. If it has too many arguments, this shrinks the fusion instead and
 * returns FALSE, and the caller starts again. @name is static text. */
gboolean gocl_fused_kernel_issue (GoclFusedKernel *self,
                                  GoclScope *scope,
                                  const gchar *name,
                                  GoclStorage *output,
                                  gboolean is_partial);

/* For gocl-fused-kernel.c and gocl-fused-launch.c. */

typedef enum
{
  GOCL_FUSED_VALUE,
  GOCL_FUSED_INPUT, /* its size is the position among the inputs */
  GOCL_FUSED_OUTPUT,
  GOCL_FUSED_FAULT,
  GOCL_FUSED_SCRATCH,
  GOCL_FUSED_FIRST_GROUP,
  GOCL_FUSED_PASS_VALUE, /* the first byte of its value is the offset */
} GoclFusedArgumentKind;

/* A value that is larger than this continues in the following arguments' room. */
typedef struct
{
  guint32 kind;
  guint32 size;
  guint8 value[8];
} GoclFusedArgument;

static inline guint
gocl_fused_argument_get_length (GoclFusedArgument argument)
{
  return argument.kind == GOCL_FUSED_VALUE ? 1 + (argument.size + 7) / sizeof argument : 1;
}

/* Returns the step that launches @self with the program that @job builds. It takes @job. */
GoclStep *gocl_fused_launch_new (const GoclFusedKernel *self, const gchar *name, GoclCommand *job);
