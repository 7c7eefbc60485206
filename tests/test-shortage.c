/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A process that is short of memory or threads gets errors, and works again afterwards. */

#include "config.h"

#include "support/caps.h"
#include "support/programs.h"

#include <pthread.h>

#define LARGE (128 * MIB)

/* Gocl's threads are named "gocl-...". The reaper is not counted, as it stays. */
static guint
count_threads (void)
{
  g_autoptr (GDir) dir = g_dir_open ("/proc/self/task", 0, NULL);
  const gchar *id;
  guint n = 0;

  while ((id = g_dir_read_name (dir)) != NULL)
    {
      g_autofree gchar *path = g_build_filename ("/proc/self/task", id, "comm", NULL);
      g_autofree gchar *name = NULL;

      n += g_file_get_contents (path, &name, NULL, NULL) && g_str_has_prefix (name, "gocl-") &&
           !g_str_has_prefix (name, "gocl-reaper");
    }
  return n;
}

static gboolean
skip_unless_memory_can_be_capped (void)
{
  if (!(gocl_device_get_device_type (test_device ()) & GOCL_DEVICE_TYPE_CPU))
    {
      g_test_skip ("the device has memory of its own");
      return TRUE;
    }
  return test_skip_with_asan () || test_skip_on ("Oclgrind", "it aborts when memory is short");
}

static gboolean
sort_zeros (gsize size, GError **error)
{
  g_autoptr (GoclArray) x = gocl_array_new (test_context (), "int", size / sizeof (gint32), error);
  g_autoptr (GoclArray) sorted = x != NULL ? gocl_array_sort (x, error) : NULL;

  return sorted != NULL && gocl_array_wait_sync (sorted, NULL, error);
}

/* A sort needs its input, its result and a temporary array. The first that does not fit is the
 * temporary array, then the result, then the input. */
static void
test_arrays (void)
{
  static const gsize sizes[] = { LARGE, LARGE * 3 / 2, LARGE * 3 };
  g_autoptr (GError) error = NULL;

  if (skip_unless_memory_can_be_capped ())
    return;
  assert_ok (sort_zeros (4 * MIB, &error));
  test_cap_address_space (LARGE * 11 / 4);
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    assert_fails (sort_zeros (sizes[i], &error), OUT_OF_MEMORY, "");
  assert_ok (sort_zeros (4 * MIB, &error));
  test_lift_caps ();
}

static gboolean
read_new_image (gsize height, GError **error)
{
  g_autoptr (GoclImage) image = gocl_image_new_2d (
      test_context (), GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_FLOAT, 2048, height, NULL, error);
  GoclImageRegion corner = { .width = 1, .height = 1, .depth = 1 };
  g_autoptr (GBytes) pixel =
      image != NULL ? gocl_image_read_sync (image, &corner, NULL, error) : NULL;

  return pixel != NULL;
}

static void
test_images (void)
{
  g_autoptr (GError) error = NULL;

  if (skip_unless_memory_can_be_capped ())
    return;
  assert_ok (read_new_image (1, &error));
  test_cap_address_space (LARGE / 2);
  assert_fails (read_new_image (LARGE / 2048 / 16, &error), OUT_OF_MEMORY, "image");
  test_lift_caps ();
  assert_ok (read_new_image (1, &error));
}

/* Freed results are kept for reuse, but not at the price of an error. */
static void
test_kept_host_memory_gives_way (void)
{
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_unless_memory_can_be_capped ())
    return;
  assert_ok (x = gocl_buffer_new (test_context (), 0, LARGE, &error));
  assert_ok (bytes = gocl_buffer_read_sync (x, 0, -1, NULL, &error));
  test_cap_address_space (LARGE / 4);
  g_clear_pointer (&bytes, g_bytes_unref);
  assert_ok (bytes = gocl_buffer_read_sync (x, 0, LARGE / 2, NULL, &error));
  test_lift_caps ();
}

static void
read_in_background (GoclBuffer *x)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  gocl_buffer_read (x, 0, -1, NULL, test_store_result, &result);
  assert_ok (bytes = gocl_buffer_read_finish (x, test_await (&result), &error));
}

/* The contexts stay alive, as they do in a script until its collector runs. */
static void
test_idle_contexts_hold_no_thread (void)
{
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 20; i++)
    {
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GoclContext) context = NULL;

      gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, NULL, test_store_result, &result);
      assert_ok (context = gocl_context_new_finish (test_await (&result), &error));
      g_ptr_array_add (buffers, gocl_buffer_new (context, 0, 4, NULL));
      read_in_background (buffers->pdata[i]);
    }
  g_assert_cmpuint (count_threads (), >, 0);
  wait_until (count_threads () == 0);
  read_in_background (buffers->pdata[0]);
}

/* No thread can start while the default stack is larger than the address space. */
static void
set_stack_size (gsize size)
{
  pthread_attr_t attributes;

  g_assert_cmpint (pthread_attr_init (&attributes), ==, 0);
  g_assert_cmpint (pthread_attr_setstacksize (&attributes, size), ==, 0);
  g_assert_cmpint (pthread_setattr_default_np (&attributes), ==, 0);
  pthread_attr_destroy (&attributes);
}

static void
test_thread_that_cannot_start_is_an_error (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 5);
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GError) error = NULL;

  test_write ("put.cl", "#define VALUE 1\n" PUT);
  program = test_load_program ("put.cl");
  assert_ok (gocl_program_build_sync_full (program, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 5);
  wait_until (count_threads () == 0);

  /* With a cancellable, a blocking call leaves the work to another thread. */
  set_stack_size (G_MAXSIZE / 4 + 1);
  assert_fails (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, cancellable, &error),
                OUT_OF_MEMORY, "thread");
  assert_fails (gocl_buffer_read_sync (x, 0, -1, cancellable, &error), OUT_OF_MEMORY, "thread");
  assert_fails (gocl_program_monitor_new (program, &error), OUT_OF_MEMORY, "thread");

  set_stack_size (8 * MIB);
  read_in_background (x);
}

int
main (int argc, char **argv)
{
  /* The process that writes the cache would inherit the caps. */
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/shortage/arrays-that-do-not-fit-are-an-error", test_arrays);
  g_test_add_func ("/shortage/images-that-do-not-fit-are-an-error", test_images);
  g_test_add_func ("/shortage/kept-host-memory-gives-way", test_kept_host_memory_gives_way);
  g_test_add_func ("/shortage/idle-contexts-hold-no-thread", test_idle_contexts_hold_no_thread);
  g_test_add_func ("/shortage/thread-that-cannot-start-is-an-error",
                   test_thread_that_cannot_start_is_an_error);
  return g_test_run ();
}
