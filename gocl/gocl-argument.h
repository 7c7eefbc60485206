/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Kernel arguments: what a caller gives, checked against the declaration and made ready for the
 * driver. Errors here do not yet name the argument: see gocl_signature_blame(). */

#pragma once

#include "engine/gocl-memory.h"
#include "gocl-image.h"
#include "gocl-sampler.h"
#include "gocl-signature.h"

typedef enum
{
  GOCL_ARGUMENT_UNSET,
  GOCL_ARGUMENT_DATA,
  GOCL_ARGUMENT_MEMORY,
  GOCL_ARGUMENT_IMAGE,
  GOCL_ARGUMENT_SAMPLER,
  GOCL_ARGUMENT_NULL,
  GOCL_ARGUMENT_LOCAL,
} GoclArgumentKind;

typedef struct
{
  GoclArgumentKind kind;
  gsize size;         /* of data or local memory */
  GoclMemory *memory; /* of a buffer, an image or a sampler */
  GBytes *large;      /* data that does not fit below */
  guint64 small[2];
} GoclArgument;

/* Where an argument goes. */
typedef struct
{
  const GoclParameter *parameter;
  GoclContextState *context;
  GoclArgument *argument; /* unset; stays so on failure */
} GoclSlot;

gboolean gocl_argument_from_value (const GoclSlot *slot, const GValue *value, GError **error);
gboolean
gocl_argument_from_data (const GoclSlot *slot, gconstpointer data, gsize size, GError **error);
gboolean
gocl_argument_from_int32 (const GoclSlot *slot, const gint32 *numbers, gsize count, GError **error);
gboolean gocl_argument_from_local (const GoclSlot *slot, gsize size, GError **error);

/* NULL is a null pointer. */
gboolean gocl_argument_from_buffer (const GoclSlot *slot, GoclBuffer *buffer, GError **error);

gboolean gocl_argument_from_image (const GoclSlot *slot, GoclImage *image, GError **error);
gboolean gocl_argument_from_sampler (const GoclSlot *slot, GoclSampler *sampler, GError **error);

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

/* Takes @arguments, and returns an equal set that nobody else holds. */
GoclArguments *gocl_arguments_unshare (GoclArguments *arguments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclArguments, gocl_arguments_unref)
