/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One cause of failure, shared by every command that fails because of it. */

#pragma once

#include <glib.h>

typedef struct
{
  GError *cause;
  /* The first serial issued after the application heard of it, or G_MAXUINT64. Engine lock. */
  guint64 reported_serial;
  /* The commands that it fails have the code of the cause, and not GOCL_ERROR_DEPENDENCY. */
  gboolean keeps_code;
} GoclFailure;

static inline GoclFailure *
gocl_failure_new_take (GError *cause)
{
  GoclFailure *failure = g_atomic_rc_box_new (GoclFailure);

  *failure = (GoclFailure){ .cause = cause, .reported_serial = G_MAXUINT64 };
  return failure;
}

static inline GoclFailure *
gocl_failure_ref (GoclFailure *failure)
{
  return g_atomic_rc_box_acquire (failure);
}

static inline void
gocl_failure_clear (gpointer failure)
{
  g_error_free (((GoclFailure *) failure)->cause);
}

static inline void
gocl_failure_unref (GoclFailure *failure)
{
  g_atomic_rc_box_release_full (failure, gocl_failure_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclFailure, gocl_failure_unref)
