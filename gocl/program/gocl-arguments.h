/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The arguments of a kernel, in the form in which a launch hands them to the driver. */

#pragma once

#include "gocl/engine/gocl-memory.h"

typedef enum
{
  GOCL_ARGUMENT_UNSET,
  GOCL_ARGUMENT_DATA,
  GOCL_ARGUMENT_MEMORY,
  GOCL_ARGUMENT_IMAGE,
  GOCL_ARGUMENT_SAMPLER,
  GOCL_ARGUMENT_PIPE,
  GOCL_ARGUMENT_NULL,
  GOCL_ARGUMENT_LOCAL,
} GoclArgumentKind;

typedef struct
{
  GoclArgumentKind kind;
  gsize size;         /* of data or local memory */
  GoclMemory *memory; /* of a buffer, an image, a sampler or a pipe */
  GBytes *large;      /* data that does not fit below */
  guint64 small[2];
} GoclArgument;

/* If @data is large, the argument borrows it, and has a reference in @large. */
GoclArgument gocl_argument_for_data (gconstpointer data, gsize size);
void gocl_argument_clear (GoclArgument *argument);

/* All arguments of a kernel. Launches share it, so it is copied before it is changed. */
typedef struct
{
  gatomicrefcount refs;
  guint length;
  GoclArgument items[];
} GoclArguments;

GoclArguments *gocl_arguments_new (guint length);
GoclArguments *gocl_arguments_ref (GoclArguments *arguments);
void gocl_arguments_unref (GoclArguments *arguments);

GoclArguments *gocl_arguments_copy (const GoclArguments *arguments);

/* Takes @arguments, and returns an equal set that is not shared. */
GoclArguments *gocl_arguments_unshare (GoclArguments *arguments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclArguments, gocl_arguments_unref)
