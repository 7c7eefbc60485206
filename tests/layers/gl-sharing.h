/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The switches of a layer that plays cl_khr_gl_sharing, for one RGBA8 texture of 4 x 4 pixels. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean refuses_context; /* as a driver does for a GL context of another vendor's */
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
