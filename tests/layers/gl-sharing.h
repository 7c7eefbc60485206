/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The switches of a layer that plays cl_khr_gl_sharing, for one RGBA8 texture of 4 x 4 pixels.
 * It needs from GL what Intel's GPU driver and ROCm need, and aborts where they crash or fail. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean refuses_context; /* as a driver does for a GL context of another vendor's */
  gboolean refuses_texture;
  guint8 texture[64];

  /* What the layer was given. */
  gpointer gl_context;
  gpointer egl_display;
  gpointer glx_display;
  guint target;
  gint level;
  guint name;
  gint is_acquired;
} GLSharing;
