/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclAddressingMode:
 * @GOCL_ADDRESSING_MODE_NONE: the kernel promises to read inside the image
 * @GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE: the nearest pixel of the edge
 * @GOCL_ADDRESSING_MODE_CLAMP: black, which is transparent if the format has alpha
 * @GOCL_ADDRESSING_MODE_REPEAT: the image is tiled; needs normalized coordinates
 * @GOCL_ADDRESSING_MODE_MIRRORED_REPEAT: every other tile is flipped; needs normalized coordinates
 *
 * What a kernel reads outside an image.
 */
typedef enum
{
  GOCL_ADDRESSING_MODE_NONE,
  GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE,
  GOCL_ADDRESSING_MODE_CLAMP,
  GOCL_ADDRESSING_MODE_REPEAT,
  GOCL_ADDRESSING_MODE_MIRRORED_REPEAT,
} GoclAddressingMode;

/**
 * GoclFilterMode:
 * @GOCL_FILTER_MODE_NEAREST: the nearest pixel
 * @GOCL_FILTER_MODE_LINEAR: a weighted mean of the nearest pixels
 *
 * What a kernel reads between the centres of pixels.
 */
typedef enum
{
  GOCL_FILTER_MODE_NEAREST,
  GOCL_FILTER_MODE_LINEAR,
} GoclFilterMode;

#define GOCL_TYPE_SAMPLER (gocl_sampler_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclSampler, gocl_sampler, GOCL, SAMPLER, GObject)

GOCL_AVAILABLE_IN_ALL
GoclSampler *gocl_sampler_new (GoclContext *context,
                               gboolean normalized,
                               GoclAddressingMode addressing,
                               GoclFilterMode filter,
                               GError **error);

GOCL_AVAILABLE_IN_ALL
gboolean gocl_sampler_get_normalized (GoclSampler *self);
GOCL_AVAILABLE_IN_ALL
GoclAddressingMode gocl_sampler_get_addressing_mode (GoclSampler *self);
GOCL_AVAILABLE_IN_ALL
GoclFilterMode gocl_sampler_get_filter_mode (GoclSampler *self);
GOCL_AVAILABLE_IN_ALL
cl_sampler gocl_sampler_get_sampler_sync (GoclSampler *self, GError **error);

GOCL_AVAILABLE_IN_ALL
gboolean gocl_kernel_set_argument_sampler (GoclKernel *self,
                                           guint index,
                                           GoclSampler *sampler,
                                           GError **error);

G_END_DECLS
