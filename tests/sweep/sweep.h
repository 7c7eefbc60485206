/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The scenes of test-sweep.c, and what it offers them. */

#pragma once

#include "../layers/compiler.h"
#include "../layers/faults.h"
#include "../layers/gl-sharing.h"
#include "../support/programs.h"

#define GL_CALLS                                                                                   \
  " clGetExtensionFunctionAddressForPlatform clCreateFromGLTexture clEnqueueAcquireGLObjects "     \
  "clEnqueueReleaseGLObjects "

typedef struct
{
  const gchar *name; /* NULL ends a list */

  /* Returns FALSE with the error that Gocl gave, or asserts that its result is right. */
  gboolean (*play) (GError **error);

  /* Runs first, if it is set. Returns NULL, or why the scene cannot be played here. */
  const gchar *(*prepare) (void);

  /* Names between spaces. The first, calls or classes, are not expected of other scenes if this one is skipped. If the
   * second are set, no others are failed: a run is slow, and another scene goes through their code. */
  const gchar *own_calls;
  const gchar *only_calls;
} Scene;

extern const Scene device_scenes[], gl_scenes[], graph_scenes[], image_scenes[], interop_scenes[],
    memory_scenes[], picture_scenes[], program_scenes[], tensor_scenes[], video_scenes[];

extern Faults *faults;
extern CompilerSwitches *compiler;
extern GLSharing *gl_layer;

/* Nothing fails in the rest of this run. */
void sweep_stop (void);

/* Sleeps until this run has made a call, for one that Gocl makes in the background. */
void sweep_await (const gchar *call);

/* Between these, nothing fails on this thread. They are for the scene's own OpenCL calls. */
void sweep_pause (void);
void sweep_resume (void);

/* These take their first argument, and return whether it is set. */
gboolean check_ints (GBytes *bytes, gsize n, gint32 expected);
gboolean is_issued (GoclEvent *event);

/* Waits for @event, if it is set, and gives its result. Takes it. */
GBytes *await_bytes (GoclEvent *event, GError **error);

gboolean check_buffer (GoclBuffer *buffer, gint32 expected, GError **error);
