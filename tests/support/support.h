/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the C tests share. */

#pragma once

#include <gocl/gocl.h>

/* The names of the values of a call. */
#define NAMES(...) ((const gchar *const[]){ __VA_ARGS__, NULL })

/* Asserts a GOCL_ERROR whose message matches a glob with stars around it, and clears it. */
#define assert_gocl_error(error, code, pattern)                                                    \
  test_assert_error (G_STRLOC, &(error), GOCL_ERROR, GOCL_ERROR_##code, (pattern))
#define assert_cancelled(error)                                                                    \
  test_assert_error (G_STRLOC, &(error), G_IO_ERROR, G_IO_ERROR_CANCELLED, "")

/* Evaluates a call that takes &error last, and asserts that it succeeded. */
#define assert_ok(call)                                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gboolean ok_ = !!(call);                                                                       \
    g_assert_no_error (error);                                                                     \
    g_assert_true (ok_);                                                                           \
  }                                                                                                \
  G_STMT_END

/* Evaluates such a call, and asserts that it failed as assert_gocl_error() does. */
#define assert_fails(call, code, pattern)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_false (call);                                                                         \
    assert_gocl_error (error, code, pattern);                                                      \
  }                                                                                                \
  G_STMT_END

/* Sleeps until something has happened on another thread, and fails if that takes two minutes. */
#define wait_until(condition)                                                                      \
  for (gint64 since_ = g_get_monotonic_time (); !(condition);)                                     \
  test_keep_waiting (G_STRLOC, #condition, since_)

void test_keep_waiting (const gchar *where, const gchar *condition, gint64 since);

void test_assert_error (const gchar *where,
                        GError **error,
                        GQuark domain,
                        gint code,
                        const gchar *pattern);

/* Before the first OpenCL call: loads tests/layers/NAME.c, and returns its "switches". */
gpointer test_load_layer (const gchar *name);

/* The default context, its first device and that device's default queue. Transfer none. */
GoclContext *test_context (void);
GoclDevice *test_device (void);
GoclQueue *test_queue (void);

/* Whether the name of the default device's platform contains @platform. */
gboolean test_is_on (const gchar *platform);

/* Returns whether it has skipped the test. */
gboolean test_skip_on (const gchar *platform, const gchar *reason);

/* The queue of a sub-device, in a context of its own. Skips the test and returns NULL without one. */
GoclQueue *test_new_sub_device_queue (void);

GoclQueue *test_new_queue (void);
GoclProgram *test_build (GoclContext *context, const gchar *source);

/* A new kernel in the default context. Each source is built once. */
GoclKernel *test_kernel (const gchar *source, const gchar *name);

/* A buffer of @n ints, all @value. */
GoclBuffer *test_new_ints (gsize n, gint32 value);

/* Reads the first int. */
gint32 test_read_int (GoclBuffer *buffer);

/* Seeded by the test's seed. */
GBytes *test_random_bytes (gsize size);

/* A kernel over one work-item that does x[0] = x[0] * mul + add. */
GoclKernel *test_step_kernel (GoclBuffer *x, gint32 mul, gint32 add);

/* Launches such a step after @wait. That and @queue may be NULL. */
GoclEvent *test_step (GoclQueue *queue, GoclBuffer *x, gint32 mul, gint32 add, GoclEvent *wait);

/* A kernel over one work-item that adds 1 to x[0] after about @milliseconds. rusticl cuts long loops
 * short, so there it ends at once: a test that needs a command to stay in flight uses test_plug(). */
GoclKernel *test_slow_kernel (GoclBuffer *x, guint milliseconds);

/* Makes the driver hold all that it is given on @queue from now on, as a kernel would that runs until
 * test_unplug(). Returns NULL, and skips the test, on a driver that cannot. */
cl_event test_plug (GoclQueue *queue);
void test_unplug (cl_event plug);

/* Waits until Gocl has forgotten how long earlier commands took, so that it takes the next for long. */
void test_expire_measurements (void);

/* Returns when the driver has the commands of @queue that were free to start. */
void test_await_submission (GoclQueue *queue);

/* Returns when the commands of @queue that were free to start have ended. One that is still pending
 * afterwards is really waiting for something. */
void test_drain (GoclQueue *queue);

/* The range of one work-item. Transfer none. */
const GoclRange *test_one (void);

/* A callback whose data is a GAsyncResult **, which must still be NULL. */
void test_store_result (GObject *source, GAsyncResult *result, gpointer data);

/* Runs the thread's main context until *@result is set, and returns it. It has the deadline of
 * wait_until(). */
GAsyncResult *test_await (GAsyncResult **result);
