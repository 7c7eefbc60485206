/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What evaluation issues. A storage is the memory of an evaluated expression, and a step is one
 * kernel or routine that reads some storages and writes one. A step becomes a command at once, unless
 * it depends on the input of a GoclTensorGraph: then it is added to that recording. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/memory/gocl-block-cache.h"
#include "gocl/tensor/gocl-scope.h"

/* A GRcBox, guarded by the scopes' lock. */
typedef struct
{
  GPtrArray *steps; /* commands that are never issued, or NULL once the recording has ended */
  GPtrArray *waits; /* the producers of the other storages that they read */
  GoclDeviceState *device;
} GoclRecording;

GoclRecording *gocl_recording_new (GoclDeviceState *device);
void gocl_recording_unref (GoclRecording *recording);

/* The scopes' lock guards the fields. */
typedef struct
{
  gatomicrefcount refs;
  GoclMemory *memory;

  /* The command that wrote it last, or NULL. Readers wait for it, so that a value that failed stays
   * failed: the engine's own order forgets a failure once it has been reported. */
  GoclCommand *producer;

  gboolean is_lent;         /* a kernel may keep it as an argument, so it is never written again */
  GoclRecording *recording; /* if it has a content only during a replay */
} GoclStorage;

/* Takes @memory. */
GoclStorage *gocl_storage_new_take (GoclMemory *memory);

/* Returns NULL if the device cannot allocate that much at once. */
GoclStorage *
gocl_storage_new (GoclScope *scope, const GoclElement *element, const GoclShape *shape);
GoclStorage *gocl_storage_ref (GoclStorage *storage);
void gocl_storage_unref (GoclStorage *storage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclStorage, gocl_storage_unref)

/* Whether one expression is all that holds it. */
static inline gboolean
gocl_storage_is_unshared (GoclStorage *storage)
{
  return g_atomic_ref_count_compare (&storage->refs, 1) && !storage->is_lent;
}

void gocl_storage_set_producer (GoclStorage *storage, GoclCommand *producer);

/* Makes the steps that write @storage part of @recording, if that is not NULL. */
void gocl_storage_set_recording (GoclStorage *storage, GoclRecording *recording);

/* Returns the command that a reader must wait for, or NULL. */
GoclCommand *gocl_storage_get_producer (GoclStorage *storage);

/* Fails if the content is not available outside a replay. @what needs it: "Sorting". */
gboolean gocl_storage_check_real (GoclStorage *storage, GoclScope *scope, const gchar *what);

/* The device on which to read it. */
GoclDeviceState *gocl_storage_get_device (GoclStorage *storage);

typedef struct _GoclStep GoclStep;

/* The accesses of @command are the inputs and then the output. @event may be NULL. */
typedef gboolean (*GoclStepFunc) (GoclStep *step,
                                  GoclCommand *command,
                                  cl_command_queue queue,
                                  cl_event *event,
                                  GError **error);

/* The start of a larger struct in a GAtomicRcBox. Fixed once it is issued, but for @scratch. */
struct _GoclStep
{
  const gchar *name; /* static text, for messages */
  GoclStepFunc enqueue;
  GoclDeviceState *device;
  GoclCommand *job; /* held, or NULL: makes its program or plan */
  guint64 size;     /* elements that it works on, or without a job, bytes that it moves */
  gboolean blocks;  /* enqueueing waits for the device */

  /* These are for its command: see gocl-command.h. */
  guint64 n_steps;
  guint64 cost_key;

  GoclMemory *scratch; /* belongs to the thread that enqueues it */
};

/* Takes @step. With @is_partial, the output keeps what the step does not write. */
void gocl_step_issue (GoclStep *step,
                      GoclScope *scope,
                      GoclStorage *const *inputs,
                      guint n_inputs,
                      GoclStorage *output,
                      gboolean is_partial);

/* Returns a command like @recorded, for a replay, with one of @memories for each of its accesses. */
GoclCommand *gocl_step_rebind (GoclCommand *recorded, GoclMemory *const *memories);

/* For the enqueue function: allocates the scratch memory, which lives as long as the step. */
gboolean
gocl_step_take_scratch (GoclStep *step, gsize size, cl_command_queue queue, GError **error);

/* Issues a copy of @source into a new storage, and returns that. The copy is a step of @recording,
 * unless that is NULL. */
GoclStorage *gocl_storage_copy (GoclStorage *source, GoclScope *scope, GoclRecording *recording);

/* For a storage that another kind of command writes from @sources: gives it a producer that fails if
 * that command does, or if one of the sources has failed. */
void gocl_storage_adopt (GoclStorage *storage,
                         GoclScope *scope,
                         GoclStorage *const *sources,
                         guint n_sources);

/* Returns a command that does nothing, and ends once the content is there or has failed. */
GoclCommand *gocl_storage_new_wait (GoclStorage *storage);
