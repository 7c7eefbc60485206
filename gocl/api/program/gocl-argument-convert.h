/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Kernel arguments: what a caller gives, checked against the declaration and made ready for the
 * driver. Errors here do not yet name the argument: see gocl_signature_prefix_error(). */

#pragma once

#include "gocl/gocl-image.h"
#include "gocl/gocl-pipe.h"
#include "gocl/gocl-sampler.h"
#include "gocl/program/gocl-arguments.h"
#include "gocl/program/gocl-signature.h"

/* Where an argument goes. */
typedef struct
{
  const GoclParameter *parameter;
  GoclContextState *context;
  GoclArgument *argument; /* unset; stays so on failure */
} GoclArgumentTarget;

gboolean
gocl_argument_from_value (const GoclArgumentTarget *target, const GValue *value, GError **error);
gboolean gocl_argument_from_data (const GoclArgumentTarget *target,
                                  gconstpointer data,
                                  gsize size,
                                  GError **error);
gboolean gocl_argument_from_int32 (const GoclArgumentTarget *target,
                                   const gint32 *numbers,
                                   gsize count,
                                   GError **error);
gboolean gocl_argument_from_local (const GoclArgumentTarget *target, gsize size, GError **error);

/* NULL is a null pointer. */
gboolean
gocl_argument_from_buffer (const GoclArgumentTarget *target, GoclBuffer *buffer, GError **error);

gboolean
gocl_argument_from_image (const GoclArgumentTarget *target, GoclImage *image, GError **error);
gboolean
gocl_argument_from_sampler (const GoclArgumentTarget *target, GoclSampler *sampler, GError **error);
gboolean gocl_argument_from_pipe (const GoclArgumentTarget *target, GoclPipe *pipe, GError **error);
