/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An array operation: one command that waits for its program, and then enqueues all its kernels. */

#pragma once

#include "gocl/array/gocl-array-private.h"
#include "gocl/array/gocl-array-tuning.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-block-cache.h"
#include "gocl/program/gocl-arguments.h"

#define GOCL_MAX_TEMPORARIES 5

typedef struct _GoclArrayOp GoclArrayOp;

typedef enum
{
  GOCL_INPUT_ARRAY,
  GOCL_INPUT_ONE, /* an array whose one element stands for every index */
  GOCL_INPUT_VALUE,
} GoclInputKind;

typedef struct
{
  GoclInputKind kind;
  const gchar *name; /* the caller's, so it is not used after the issue */
  GoclNumberType type;
  GoclMemory *memory; /* held as an access */
  guint8 data[GOCL_MAX_NUMBER_SIZE];
} GoclInput;

/* Enqueues the kernels, and has the last one set @event. After a failure the calls below do
 * nothing, so it need not check them. It runs again if memory was short and some has been freed. */
typedef void (*GoclArrayEnqueueFunc) (GoclArrayOp *self, cl_event *event);

struct _GoclArrayOp
{
  GoclCommand command;

  /* Set before it is issued. */
  GoclArrayEnqueueFunc enqueue_kernels;
  GoclArrayTuning tuning;
  cl_uint length;
  GArray *inputs;         /* GoclInput; the first is the array that it was called on */
  GoclMemory *outputs[2]; /* held as accesses */
  guint tile;             /* elements that a work-group takes at a time */
  gsize group;            /* its work-items */
  GoclCommand *program;   /* the job that builds it */

  /* These belong to the thread that enqueues it. */
  cl_command_queue queue;
  GError *error; /* the first */
  GoclMemory *temporaries[GOCL_MAX_TEMPORARIES];
  guint n_temporaries;
};

/* The initialiser of a class. @Type is GoclArrayOp, or a struct that begins with one. */
#define GOCL_ARRAY_OP_CLASS(Type, what)                                                            \
  {                                                                                                \
    .instance_size = sizeof (Type), .noun = (what), .category = "array",                           \
    .enqueue = gocl_array_op_enqueue, .clear = gocl_array_op_clear                                 \
  }
gboolean gocl_array_op_enqueue (GoclCommand *command,
                                cl_command_queue queue,
                                cl_event *event,
                                GError **error);
void gocl_array_op_clear (GoclCommand *command);

/* An operation on @array, which is its input x, with room for @n_more inputs. */
gpointer gocl_array_op_new (const GoclCommandClass *klass,
                            GoclArrayEnqueueFunc enqueue_kernels,
                            GoclArray *array,
                            gsize n_more,
                            GError **error);
void gocl_array_op_unref (GoclArrayOp *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclArrayOp, gocl_array_op_unref)

static inline GoclDeviceState *
gocl_array_op_get_device (GoclArrayOp *self)
{
  return self->command.worker->device;
}

static inline GoclInput *
gocl_array_op_get_input (GoclArrayOp *self, guint index)
{
  return &g_array_index (self->inputs, GoclInput, index);
}

/* Adds an array of the same length, or with @may_broadcast of length 1. */
gboolean gocl_array_op_add_array (GoclArrayOp *self,
                                  const gchar *name,
                                  GoclArray *array,
                                  gboolean may_broadcast,
                                  GError **error);

/* The type of that name, or with NULL that of x. */
const GoclScalar *gocl_array_op_parse_type (GoclArrayOp *self, const gchar *name, GError **error);

/* Adds an output, with the context and the cancellable of @like. */
GoclArray *gocl_array_op_add_output (GoclArrayOp *self,
                                     GoclArray *like,
                                     const GoclScalar *type,
                                     gsize length,
                                     GError **error);

/* Starts or finds the program: see gocl_array_program_get(). */
void gocl_array_op_set_program (GoclArrayOp *self, GString *preamble, const gchar *files);

/* Issues it after its program. Takes @result, and returns it unless the operation is invalid. */
GoclArray *gocl_array_op_submit (GoclArrayOp *self, GoclArray *result, GError **error);

/* The rest is for a GoclArrayEnqueueFunc. */

GoclSplit gocl_array_op_split (GoclArrayOp *self);

/* Records the @status of an OpenCL call, which was made to @action. */
void gocl_array_op_check (GoclArrayOp *self, cl_int status, const gchar *action);

/* Device memory of unknown content, until the operation has ended. */
GoclMemory *gocl_array_op_borrow (GoclArrayOp *self, guint64 size);

/* The size of @memory is a multiple of 4. @event may be NULL. */
void gocl_array_op_zero (GoclArrayOp *self, GoclMemory *memory, cl_event *event);

#define GOCL_UINT(number) gocl_argument_for_data (&(cl_uint){ (number) }, sizeof (cl_uint))
#define GOCL_MEM(buffer) ((GoclArgument){ .kind = GOCL_ARGUMENT_MEMORY, .memory = (buffer) })

/* Launches @groups work-groups. Arguments that the kernel has no parameter for are left out, and
 * parameters that remain get the operation's inputs. @event may be NULL. */
#define gocl_array_op_launch(self, kernel, groups, event, ...)                                     \
  gocl_array_op_launch_with ((self), (kernel), (groups), (event), (GoclArgument[]){ __VA_ARGS__ }, \
                             G_N_ELEMENTS (((GoclArgument[]){ __VA_ARGS__ })))
void gocl_array_op_launch_with (GoclArrayOp *self,
                                const gchar *kernel,
                                gsize groups,
                                cl_event *event,
                                const GoclArgument *arguments,
                                gsize n_arguments);
