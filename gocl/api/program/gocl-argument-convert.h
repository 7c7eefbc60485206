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
  gboolean is_kept;       /* for later launches, and not only for one that is issued now */
} GoclArgumentTarget;

/* How a class of a higher layer becomes an argument. Returns a new reference to a buffer, or NULL. */
typedef GoclBuffer *(*GoclLendFunc) (GObject *object,
                                     const GoclArgumentTarget *target,
                                     GError **error);

/* For the initialiser of such a class. @lend is static. */
void gocl_argument_register_class (GType type, const GoclLendFunc *lend);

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
