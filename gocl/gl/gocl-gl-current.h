/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL context that is current on the calling thread. */

#pragma once

#include <glib.h>

/* A GL context, as cl_khr_gl_sharing names it. */
typedef struct
{
  gpointer context;
  gpointer display;
  gboolean is_glx;
} GoclGLCurrent;

/* Fails if there is none, or if Gocl is built without GL. */
gboolean gocl_gl_get_current (GoclGLCurrent *current, GError **error);

/* Calls @func in a state in which an OpenCL driver can safely call GL: @gl is current, and GL's
 * functions are in the global symbol scope. Returns FALSE without calling it if that cannot be
 * arranged. Only the thread that owns @gl may call this. */
gboolean
gocl_gl_call_in_context (const GoclGLCurrent *gl, void (*func) (gpointer data), gpointer data);
