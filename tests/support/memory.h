/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the tests of memory commands share. */

#pragma once

#include "support.h"

/* Evaluates a call that takes &error last and gives an event, and asserts that this succeeds. */
#define assert_runs(call)                                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GoclEvent) event_ = (call);                                                         \
    g_assert_no_error (error);                                                                     \
    assert_ok (gocl_event_wait_sync (event_, NULL, &error));                                       \
  }                                                                                                \
  G_STMT_END

#define assert_status(event, status)                                                               \
  g_assert_cmpint (gocl_event_get_status (event), ==, GOCL_EVENT_STATUS_##status)

static inline void
assert_content (GoclBuffer *buffer, gconstpointer expected, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = gocl_buffer_read_sync (buffer, 0, -1, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected, size);
}

/* Of sub-buffers in the default context, in bytes. */
static inline gsize
get_alignment (void)
{
  guint alignment;

  g_object_get (test_device (), "base-alignment", &alignment, NULL);
  return alignment;
}
