/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The switches of the fault layer. A test gets them from test_load_layer ("faults"). Set them while
 * Gocl is idle. */

#pragma once

#include <glib.h>

typedef struct
{
  /* The next call of this name, after fail_skip of them, returns fail_status instead of reaching the
   * driver. The name is then cleared. */
  const gchar *fail_call;
  gint fail_status;
  gint fail_skip;
  GThread *spared_thread; /* its calls neither fail nor count in n_calls */

  /* The next kernel runs, but its event reports this. */
  gint kernel_status;

  /* Kernels claim this as their largest work-group, and larger ones are refused. 0 for no limit. */
  gsize max_group;

  gboolean hide_shared_memory; /* devices claim to have memory of their own */
  gboolean reject_arg_info;    /* builds with -cl-kernel-arg-info fail, and none has any info */
  gboolean hide_attributes;    /* kernels claim to have none */
  gboolean ignore_devices;     /* references to them are not counted */
  gboolean drop_callbacks;
  gboolean early_callbacks; /* they come at once, and claim success */
  gboolean late_callbacks;  /* they come 5 ms after the end */
  gboolean lying_callbacks; /* they claim a failure */

  GThread *watched_thread;
  gint watched_calls; /* made by that thread */
  gint calls;
  gint n_calls[128]; /* of each, by its position in calls.h */
  gint n_launches;
  gint live_buffers;
  gint references; /* to objects and mappings, that the caller holds */
} Faults;
