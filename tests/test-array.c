/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray as an object: order, invalid calls, failure, cancelling, its pool and its cache. The arithmetic is in
 * test-array-kernels.c. */

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/array/gocl-array-limits.h"
#include "gocl/array/gocl-array-tuning.h"
#include "gocl/memory/gocl-block-cache.h"
#include "gocl/util/gocl-memory-pressure.h"
#include "layers/faults.h"
#include "support/arrays.h"

#include <math.h>

static Faults *faults;

static GoclArray *
new_ints (gsize length, gint value)
{
  g_autoptr (Numbers) numbers = numbers_new_small ("int", length, value, value);

  return numbers_upload (numbers);
}

/* Takes @array, which may be NULL with @error set. */
static gdouble
take_last (GoclArray *array, GError **error)
{
  g_autoptr (GoclArray) owned = array;
  g_autoptr (Numbers) numbers = NULL;

  g_assert_no_error (*error);
  numbers = numbers_download (array);
  return (gdouble) numbers_get (numbers, numbers->length - 1);
}

#define assert_last(call, expected) g_assert_cmpfloat (take_last ((call), &error), ==, (expected))

static GoclArray *
map_named (GoclArray *x, const gchar *expression, const gchar *name, GValue *value, GError **error)
{
  GoclArray *result = gocl_array_map_with (x, expression, NULL,
                                           (const gchar *const[]){ name, NULL }, value, 1, error);

  g_value_unset (value);
  return result;
}

static GValue *
hold_array (GValue *value, GoclArray *array)
{
  g_value_set_object (g_value_init (value, GOCL_TYPE_ARRAY), array);
  return value;
}

static GValue *
hold_double (GValue *value, gdouble number)
{
  g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), number);
  return value;
}

static GoclArray *
add (GoclArray *x, gdouble k, GError **error)
{
  return map_named (x, "x + k", "k", hold_double (&(GValue) G_VALUE_INIT, k), error);
}

static void
test_calls_return_without_the_driver_and_keep_their_order (void)
{
  g_autoptr (GoclArray) x = new_ints (1, 1);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) step =
      test_step (NULL, gocl_array_get_buffer (x), 10, 0, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) later = NULL;
  g_autoptr (GoclArray) link = g_object_ref (x);
  g_autoptr (GAsyncResult) waited = NULL;
  g_autoptr (GAsyncResult) read = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  faults->watched_calls = 0;
  faults->watched_thread = g_thread_self ();
  for (guint i = 0; i < 600; i++)
    {
      g_autoptr (GoclArray) previous = g_steal_pointer (&link);

      assert_ok (link = add (previous, 1, &error));
    }
  gocl_array_wait (link, NULL, test_store_result, &waited);
  gocl_array_read (link, NULL, test_store_result, &read);
  faults->watched_thread = NULL;
  g_assert_cmpint (faults->watched_calls, ==, 0);

  later = test_step (NULL, gocl_array_get_buffer (x), 0, 7, NULL);
  gocl_array_close (x);
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_array_wait_finish (link, test_await (&waited), &error));
  assert_ok (bytes = gocl_array_read_finish (link, test_await (&read), &error));
  g_assert_cmpint (*(const gint32 *) g_bytes_get_data (bytes, NULL), ==, 610);
  assert_ok (gocl_event_wait_sync (later, NULL, &error));
}

static void
test_kernels_and_arrays_share_buffers (void)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (1, 4);
  g_autoptr (GoclArray) x = NULL;
  g_autoptr (GoclArray) y = NULL;
  g_autoptr (GoclEvent) step = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (x = gocl_array_new_for_buffer (buffer, "int", &error));
  assert_ok (y = add (x, 1, &error));
  g_assert_cmpstr (gocl_buffer_get_element_type (gocl_array_get_buffer (y)), ==, "int");
  step = test_step (NULL, gocl_array_get_buffer (y), 3, 0, NULL);
  assert_last (add (y, 1, &error), 16);
}

static void
test_another_number_builds_nothing (void)
{
  g_autoptr (GoclArray) x = new_ints (5, 1);
  g_autoptr (GError) error = NULL;
  GValue whole = G_VALUE_INIT;

  assert_last (add (x, 1, &error), 2);
  faults->fail_status = CL_OUT_OF_RESOURCES;
  faults->fail_call = "clBuildProgram";
  assert_last (add (x, -8, &error), -7);
  g_value_set_int (g_value_init (&whole, G_TYPE_INT), 30);
  assert_last (map_named (x, "x + k", "k", &whole, &error), 31);
  g_assert_nonnull (g_steal_pointer (&faults->fail_call));
}

static void
test_named_values_are_typed_and_broadcast (void)
{
  g_autoptr (GoclArray) x = new_ints (5, 8);
  g_autoptr (GoclArray) one = new_ints (1, 3);
  g_autoptr (GError) error = NULL;
  g_auto (GValue) number = G_VALUE_INIT;
  GValue value = G_VALUE_INIT;

  assert_last (map_named (x, "x * T // a comment", "T", hold_array (&value, one), &error), 24);
  assert_fails (add (x, 0.5, &error), INVALID_ARGUMENT, "'k' needs a type*0.5 is not a whole");

  g_value_take_boxed (g_value_init (&value, GOCL_TYPE_VALUE),
                      gocl_value_new ("float", hold_double (&number, 0.5), &error));
  assert_last (map_named (x, "x * k", "k", &value, &error), 4);
}

static void
test_a_wrong_expression_is_pointed_at (void)
{
  g_autoptr (GoclArray) x = new_ints (5, 1);
  g_autoptr (GoclArray) sum = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GoclArray) wrong = NULL;
      g_autoptr (GoclArray) follower = NULL;

      assert_ok (wrong = gocl_array_map (x, "x + oops", NULL, &error));
      assert_ok (follower = add (wrong, 1, &error));
      assert_fails (gocl_array_read_sync (follower, NULL, &error), DEPENDENCY,
                    "The expression does not build:\nexpression:1:5: error: *oops");
    }
  /* Mesa picks one of the functions. */
  if (!test_is_on ("rusticl"))
    assert_fails (gocl_array_filter_sync (x, "sqrt (x) > 1", NULL, NULL, 0, NULL, &error),
                  DEPENDENCY, "ambiguous*Cast");
  assert_ok (sum = gocl_array_reduce (x, "a + b", "zero", &error));
  assert_fails (gocl_array_wait_sync (sum, NULL, &error), DEPENDENCY, "identity:1:1*zero");
  assert_fails (gocl_array_filter_sync (x, "x >", NULL, NULL, 0, NULL, &error), DEPENDENCY,
                "predicate:1:4");
}

static void
test_wrong_arrays_are_refused (void)
{
  g_autoptr (GBytes) odd = test_random_bytes (7);
  g_autoptr (GoclBuffer) plain = NULL;
  g_autoptr (GoclBuffer) output = NULL;
  g_autoptr (GError) error = NULL;
  GoclContext *context = test_context ();

  assert_fails (gocl_array_new (context, "float4", 1, &error), INVALID_ARGUMENT, "'float4'*double");
  assert_fails (gocl_array_new (context, "half", 1, &error), INVALID_ARGUMENT, "'half'");
  assert_fails (gocl_array_new (context, "long", G_MAXSIZE, &error), TOO_LARGE, "");
  if (sizeof (gsize) > 4)
    assert_fails (gocl_array_new (context, "char", (gsize) G_MAXUINT32 + 1, &error), TOO_LARGE,
                  "4294967296 elements*4294967295");
  assert_fails (gocl_array_new_from_bytes (context, "int", odd, &error), INVALID_ARGUMENT,
                "7 bytes*int");

  assert_ok (plain = gocl_buffer_new (context, 0, 4, &error));
  assert_ok (output = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_WRITE_ONLY, 4, &error));
  assert_fails (gocl_array_new_for_buffer (plain, NULL, &error), INVALID_ARGUMENT, "element type");
  assert_fails (gocl_array_new_for_buffer (output, "int", &error), INVALID_ARGUMENT, "WRITE_ONLY");
}

static void
test_wrong_operands_are_refused (void)
{
  static const gchar *const wrong_names[] = { "", "2k", "a b", "k) {", "x", "i", "gocl_k", "int" };
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclArray) foreign = gocl_array_new (other, "int", 5, NULL);
  g_autoptr (GoclArray) bytes = gocl_array_new (test_context (), "char", 5, NULL);
  g_autoptr (GoclArray) x = new_ints (5, 1);
  g_autoptr (GoclArray) none = new_ints (0, 1);
  g_autoptr (GError) error = NULL;
  GValue values[GOCL_MAX_ARRAY_NAMES + 1] = { G_VALUE_INIT };
  GoclArray *sorted;

  for (gsize i = 0; i < G_N_ELEMENTS (wrong_names); i++)
    assert_fails (map_named (x, "x", wrong_names[i], hold_double (values, 1), &error),
                  INVALID_ARGUMENT, "name");
  assert_fails (map_named (x, "x", "y", hold_array (values, none), &error), INVALID_ARGUMENT,
                "'y' has the length 0, not 5 or 1");
  assert_fails (map_named (x, "x", "y", hold_array (values, NULL), &error), INVALID_ARGUMENT,
                "'y' is not a number or an array");
  g_value_set_variant (g_value_init (values, G_TYPE_VARIANT),
                       g_variant_new_parsed ("[1, 2, 3, 4, 5]"));
  assert_fails (map_named (x, "x", "y", values, &error), INVALID_ARGUMENT, "'y' is a list");
  assert_fails (gocl_array_map_with (x, "x", NULL, NULL, values, 1, &error), INVALID_ARGUMENT,
                "names, 0, and values, 1");
  assert_fails (gocl_array_map_with (x, "x", NULL, NULL, values, G_N_ELEMENTS (values), &error),
                TOO_LARGE, "33*32");
  assert_fails (gocl_array_map (x, " ;", NULL, &error), INVALID_ARGUMENT, "expression is empty");
  assert_fails (gocl_array_scan (x, "a + b", "", TRUE, &error), INVALID_ARGUMENT, "identity");
  assert_fails (gocl_array_dot (x, foreign, NULL, &error), INVALID_ARGUMENT, "another context");
  assert_fails (gocl_array_dot (x, bytes, NULL, &error), INVALID_ARGUMENT, "int and char");
  assert_fails (gocl_array_min (none, &error), INVALID_ARGUMENT, "no minimum");
  assert_fails (gocl_array_sort_by_key (x, none, &sorted, &error), INVALID_ARGUMENT, "length 0");
  g_assert_null (sorted);
  assert_fails (gocl_array_histogram (x, 0, 0, 1, &error), INVALID_ARGUMENT, "one bin");
  assert_fails (gocl_array_histogram (x, G_MAXUINT, 0, 1, &error), TOO_LARGE, "16777216");
  assert_fails (gocl_array_histogram (x, 1, 1, 1, &error), INVALID_ARGUMENT, "rise");
  assert_fails (gocl_array_histogram (x, 1, 0, NAN, &error), INVALID_ARGUMENT, "finite");
}

static void
assert_unusable (GoclArray *array, const gchar *cause)
{
  g_autoptr (GoclArray) x = new_ints (gocl_array_get_length (array), 1);
  g_autoptr (GError) error = NULL;
  GoclArray *sorted;

  assert_fails (gocl_array_read_sync (array, NULL, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_wait_sync (array, NULL, &error), INVALID_ARGUMENT, cause);
  assert_fails (add (array, 1, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_sum (array, NULL, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_max (array, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_dot (x, array, NULL, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_scan (array, "a", "0", TRUE, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_sort_by_key (x, array, &sorted, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_histogram (array, 1, 0, 1, &error), INVALID_ARGUMENT, cause);
  assert_fails (gocl_array_filter_sync (array, "x", NULL, NULL, 0, NULL, &error), INVALID_ARGUMENT,
                cause);
}

static void
test_closed_and_bare_arrays_raise_errors (void)
{
  g_autoptr (GoclArray) bare = g_object_new (GOCL_TYPE_ARRAY, NULL);
  g_autoptr (GoclArray) closed = new_ints (3, 1);

  gocl_array_close (bare);
  gocl_array_close (closed);
  assert_unusable (bare, "gocl_array_new");
  assert_unusable (closed, "array is closed");
}

static void
test_filter_calls_back_and_can_be_cancelled (void)
{
  g_autoptr (GoclArray) x = new_ints (10, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) cancelled = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclArray) kept = NULL;
  g_autoptr (GError) error = NULL;

  gocl_array_filter (x, "i % 3 * 0.25f", NULL, NULL, 0, cancellable, test_store_result, &cancelled);
  gocl_array_filter (x, "i % 3 * 0.25f", NULL, NULL, 0, NULL, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_array_filter_finish (x, test_await (&cancelled), &error));
  assert_cancelled (error);
  assert_ok (kept = gocl_array_filter_finish (x, test_await (&result), &error));
  g_assert_cmpuint (gocl_array_get_length (kept), ==, 6);
  assert_last (add (kept, 1, &error), 2);
}

static void
test_a_cancelled_filter_that_waits_never_runs (void)
{
  g_autoptr (GoclArray) x = new_ints (10, 1);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GoclEvent *opened = gocl_user_event_get_event (gate);

  g_object_unref (gocl_queue_barrier (test_queue (), &opened, 1, NULL));
  gocl_array_filter (x, "x", NULL, NULL, 0, cancellable, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_array_filter_finish (x, test_await (&result), &error));
  assert_cancelled (error);

  faults->fail_status = CL_OUT_OF_RESOURCES;
  g_atomic_pointer_set (&faults->fail_call, "clEnqueueNDRangeKernel");
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_assert_nonnull (g_atomic_pointer_exchange (&faults->fail_call, NULL));
}

static void
test_float_sums_are_close_and_repeat_exactly (void)
{
  g_autoptr (Numbers) numbers = numbers_new ("float", test_is_on ("Oclgrind") ? 9001 : 3000001);
  g_autoptr (GoclArray) x = NULL;
  g_autoptr (GError) error = NULL;
  gdouble exact = 0, first;

  for (gsize i = 0; i < numbers->length; i++)
    {
      numbers_set (numbers, i, g_test_rand_double ());
      exact += (gdouble) numbers_get (numbers, i);
    }
  x = numbers_upload (numbers);
  first = take_last (gocl_array_sum (x, NULL, &error), &error);
  g_assert_cmpfloat_with_epsilon (first, exact, exact * 1e-6);
  for (guint i = 0; i < 10; i++)
    assert_last (gocl_array_sum (x, NULL, &error), first);
}

static void
test_reused_memory_reads_as_zeros (void)
{
  g_autoptr (Numbers) zeros = numbers_new ("int", 1001);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 20; i++)
    {
      assert_last (new_ints (zeros->length, 9), 9);
      assert_array (gocl_array_new (test_context (), "int", zeros->length, &error), zeros);
    }
}

/* Gives @n new blocks to the pool, and returns how many come back without a call of the driver. */
static gsize
count_kept (gsize n, gsize size)
{
  GoclContextState *context = gocl_context_get_state (test_context (), NULL);
  g_autofree GoclBlock *blocks = g_new0 (GoclBlock, n + 1);
  gsize kept = 0;

  for (gsize i = 0; i < n; i++)
    g_assert_cmpint (gocl_block_take (&blocks[i], context, size), ==, CL_SUCCESS);
  for (gsize i = 0; i < n; i++)
    gocl_block_give_back (&blocks[i], context);

  faults->fail_status = CL_OUT_OF_HOST_MEMORY;
  faults->fail_call = "clCreateBuffer";
  while (gocl_block_take (&blocks[kept], context, size - 1) == CL_SUCCESS)
    kept++;
  for (gsize i = 0; i < kept; i++)
    gocl_block_give_back (&blocks[i], context);
  return kept;
}

static void
test_pool_is_reused_bounded_and_expires (void)
{
  GoclDeviceInfo *info = gocl_context_get_state (test_context (), NULL)->devices[0].info;
  gint before = g_atomic_int_get (&faults->live_buffers);
  gsize kept = count_kept (GOCL_MAX_CACHED_BLOCKS + 10, 1000);

  g_assert_cmpuint (kept, >, 0);
  g_assert_cmpuint (kept, <=, GOCL_MAX_CACHED_BLOCKS);
  wait_until (g_atomic_int_get (&faults->live_buffers) <= before);

  /* Four of these are just over the pool's share. Nothing touches them, so they cost nothing. */
  g_assert_cmpuint (count_kept (4, info->global_memory_size / GOCL_BLOCK_CACHE_SHARE / 4 + 1), ==,
                    3);
  gocl_memory_pressure_relieve ();
}

/* How many buffers are allocated for a chain of operations while the first cannot end. */
static gint
count_allocations_ahead (gboolean sorts)
{
  g_autoptr (GoclArray) x = new_ints (1 << 20, 0);
  g_autoptr (GError) error = NULL;
  gint before, after;
  cl_event plug;

  assert_last (sorts ? gocl_array_sort (x, &error) : add (x, 0, &error), 0);
  gocl_memory_pressure_relieve ();
  before = g_atomic_int_get (&faults->live_buffers);

  plug = test_plug (test_queue ());
  for (guint i = 0; i < (sorts ? 12 : 50); i++)
    {
      g_autoptr (GoclArray) earlier = g_steal_pointer (&x);

      assert_ok (x = sorts ? gocl_array_sort (earlier, &error) : add (earlier, 1, &error));
    }
  g_usleep (100000);
  after = g_atomic_int_get (&faults->live_buffers);
  test_unplug (plug);
  assert_last (g_steal_pointer (&x), sorts ? 0 : 50);
  return after - before;
}

static void
test_a_long_chain_does_not_allocate_all_its_links (void)
{
  if (test_skip_on ("Oclgrind", "it would take minutes"))
    return;

  /* 64 MiB are 16 results, or 8 sorts with a temporary as large, and at most three tables each. */
  g_assert_cmpint (count_allocations_ahead (FALSE), <=, 16);

  /* Sorting this much is too slow on llvmpipe. */
  if (!test_is_on ("rusticl"))
    g_assert_cmpint (count_allocations_ahead (TRUE), <=, 40);
}

static void
test_waiting_operations_hold_up_no_earlier_command (void)
{
  g_autoptr (GoclArray) x = new_ints (10, 1);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  assert_last (gocl_array_filter_sync (x, "x", NULL, NULL, 0, NULL, &error), 1);
  assert_last (add (x, 1, &error), 2);
  for (guint filters = 0; filters < 2; filters++)
    {
      g_autoptr (GoclArray) zeros = gocl_array_new (test_context (), "int", 10, NULL);
      g_autoptr (GoclEvent) earlier = NULL;
      cl_event first = test_plug (test_queue ()), second;

      if (first == NULL)
        return;
      earlier = test_step (NULL, y, 1, 1, NULL);
      test_await_submission (test_queue ());
      second = test_plug (test_queue ());
      if (filters)
        gocl_array_filter (x, "x", NULL, NULL, 0, NULL, NULL, NULL);
      else
        g_object_unref (add (zeros, 1, &error));
      g_usleep (20000);

      test_unplug (first);
      assert_ok (gocl_event_wait_sync (earlier, NULL, &error));
      test_unplug (second);
      assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
    }
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
test_a_retained_handle_is_not_reused (void)
{
  GoclArray *x = new_ints (777, 7);
  g_autoptr (GoclBuffer) wrapper = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_array_wait_sync (x, NULL, &error));
  assert_ok (
      wrapper = gocl_buffer_wrap_sync (
          test_context (), gocl_buffer_get_buffer_sync (gocl_array_get_buffer (x), NULL), &error));
  g_object_unref (x);
  assert_last (new_ints (777, 9), 9);
  g_assert_cmpint (test_read_int (wrapper), ==, 7);
}

/* A wrapped buffer can be larger than what the device says that it allocates. */
static void
test_a_result_that_is_too_large_is_refused (void)
{
  GoclContextState *context = gocl_context_get_state (test_context (), NULL);
  g_autoptr (GoclArray) keys = gocl_array_new (test_context (), "char", 100, NULL);
  g_autoptr (GoclArray) values = gocl_array_new (test_context (), "int", 100, NULL);
  guint64 limit = context->max_allocation_size;
  g_autoptr (GError) error = NULL;
  GoclArray *sorted;

  context->max_allocation_size = 100;
  assert_fails (gocl_array_sort (values, &error), TOO_LARGE, "400 bytes");
  assert_fails (gocl_array_sort_by_key (keys, values, &sorted, &error), TOO_LARGE, "400 bytes");
  g_assert_null (sorted);
  context->max_allocation_size = limit;
}

static void
test_pool_gives_way_when_memory_is_short (void)
{
  GoclContextState *context = gocl_context_get_state (test_context (), NULL);
  g_autoptr (GoclArray) x = new_ints (300, 2);
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GError) error = NULL;
  GoclBlock spare;

  assert_ok (gocl_array_wait_sync (x, NULL, &error));

  /* Wherever in a sort the driver runs out, the spare block goes and the sort starts again. */
  for (gint skip = 0; skip < 3; skip++)
    {
      assert_last (gocl_array_sort (x, &error), 2);
      g_assert_cmpint (gocl_block_take (&spare, context, 77777), ==, CL_SUCCESS);
      gocl_block_give_back (&spare, context);
      faults->fail_status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
      faults->fail_skip = skip;
      faults->fail_call = "clEnqueueNDRangeKernel";
      assert_last (gocl_array_sort (x, &error), 2);
      g_assert_null (faults->fail_call);
    }

  g_assert_cmpint (gocl_block_take (&spare, context, 77777), ==, CL_SUCCESS);
  gocl_block_give_back (&spare, context);
  faults->fail_call = "clCreateBuffer";
  assert_ok (gocl_buffer_get_buffer_sync (buffer, &error));
  g_assert_null (faults->fail_call);
}

static void
test_a_failed_operation_is_reported_and_passes (void)
{
  g_autoptr (GoclArray) x = new_ints (300, 2);
  g_autoptr (GoclArray) failed = NULL;
  g_autoptr (GError) error = NULL;

  faults->fail_status = CL_OUT_OF_RESOURCES;
  faults->fail_skip = 1;
  faults->fail_call = "clEnqueueNDRangeKernel";
  assert_ok (failed = gocl_array_sort (x, &error));
  assert_fails (gocl_array_wait_sync (failed, NULL, &error), DEPENDENCY, "sort of 300 elements");
  assert_last (g_object_ref (failed), 0);
  assert_last (gocl_array_sort (x, &error), 2);
}

/* A driver may run the later kernels of a sort although an earlier one has failed. */
static void
test_a_failure_of_any_launch_is_reported (void)
{
  g_autoptr (GoclArray) x = new_ints (300, 2);
  g_autoptr (GoclArray) sorted = NULL;
  g_autoptr (GError) error = NULL;

  if (gocl_has_quirk (gocl_context_get_state (test_context (), NULL), GOCL_QUIRK_FAILURE_IS_STICKY))
    {
      g_test_skip ("NVIDIA: a failure shows in all later events, which the layer does not play");
      return;
    }
  assert_ok (gocl_array_wait_sync (x, NULL, &error));
  faults->kernel_status = CL_OUT_OF_RESOURCES;
  assert_ok (sorted = gocl_array_sort (x, &error));
  assert_fails (gocl_array_read_sync (sorted, NULL, &error), DEPENDENCY,
                "sort*CL_OUT_OF_RESOURCES");

  faults->kernel_status = CL_OUT_OF_RESOURCES;
  assert_fails (gocl_array_filter_sync (x, "x", NULL, NULL, 0, NULL, &error), GENERAL,
                "filter*CL_OUT_OF_RESOURCES");
}

static void
test_work_groups_fit_what_the_kernels_allow (void)
{
  g_autoptr (GoclContext) context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  GoclDeviceState *device = gocl_context_get_state (context, NULL)->devices;
  g_autoptr (GoclArray) zeros = gocl_array_new (context, "int", 1000, NULL);
  g_autoptr (GoclArray) x = NULL, sorted = NULL, refused = NULL;
  g_autoptr (Numbers) expected = numbers_new ("int", 1000);
  g_autoptr (GError) error = NULL;

  if (gocl_has_quirk (device->info, GOCL_QUIRK_KERNEL_GROUP_SIZE_TOO_LOW))
    {
      g_test_skip ("NVIDIA: its kernels run in larger work-groups than they report");
      return;
    }
  for (gsize i = 0; i < expected->length; i++)
    numbers_set (expected, i, (gint) (i * (i + 1) / 2));
  *gocl_array_tuning_get (device) = gocl_array_tuning_for_variant (device->info, GOCL_VARIANT_GPU);

  faults->max_group = 24;
  assert_ok (x = gocl_array_map (zeros, "999 - i", NULL, &error));
  assert_ok (sorted = gocl_array_sort (x, &error));
  assert_array (gocl_array_scan (sorted, "a + b", "0", TRUE, &error), expected);

  faults->max_group = 8;
  assert_ok (refused = gocl_array_map (x, "x", NULL, &error));
  assert_fails (gocl_array_wait_sync (refused, NULL, &error), DEPENDENCY, "at most 8*need 16");
  faults->max_group = 0;
}

static void
test_a_chain_is_cancelled (gconstpointer by_event)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclArray) x = new_ints (1, 1);
  g_autoptr (GoclArray) watched = gocl_array_with_cancellable (x, cancellable, NULL);
  g_autoptr (GoclEvent) held =
      test_step (NULL, gocl_array_get_buffer (x), 1, 1, gocl_user_event_get_event (start));
  g_autoptr (GoclArray) first = add (by_event != NULL ? x : watched, 1, NULL);
  g_autoptr (GoclArray) second = add (first, 1, NULL);
  g_autoptr (GoclArray) other = add (x, 10, NULL);
  g_autoptr (GoclEvent) first_event = gocl_array_dup_event (first);
  g_autoptr (GoclEvent) second_event = gocl_array_dup_event (second);
  g_autoptr (GError) error = NULL;

  if (by_event != NULL)
    gocl_event_cancel (first_event);
  else
    {
      g_cancellable_cancel (cancellable);
      g_assert_false (gocl_event_wait_sync (second_event, NULL, &error));
      assert_cancelled (error);
      g_assert_null (add (watched, 1, &error));
      assert_cancelled (error);
      g_assert_null (gocl_array_filter_sync (watched, "x", NULL, NULL, 0, NULL, &error));
      assert_cancelled (error);
    }
  g_assert_false (gocl_event_wait_sync (first_event, NULL, &error));
  assert_cancelled (error);

  /* The result does not read as zeros, and the other operations on the input are not affected. */
  gocl_user_event_complete (start, NULL);
  g_assert_null (gocl_buffer_read_sync (gocl_array_get_buffer (second), 0, -1, NULL, &error));
  assert_cancelled (error);
  assert_last (g_steal_pointer (&other), 12);
}

/* It runs first, while no other context holds anything. */
static void
test_a_dropped_context_takes_its_programs_and_pool (void)
{
  GoclContext *context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  GoclArray *x = gocl_array_new (context, "int", 5, NULL);
  g_autoptr (GError) error = NULL;

  assert_last (add (x, 3, &error), 3);
  g_assert_cmpint (faults->references, >, 0);
  g_object_unref (x);
  g_object_unref (context);
  wait_until (g_atomic_int_get (&faults->references) == 0);
}

static void
test_the_longest_arrays_are_right (void)
{
  static const gsize lengths[] = { (1u << 30) - (1u << 16), (1u << 31) + 1, G_MAXUINT32 };

  if (!g_test_thorough ())
    {
      g_test_skip ("It needs 13 GiB of memory, and runs with -m thorough");
      return;
    }

  for (gsize k = 0; k < G_N_ELEMENTS (lengths); k++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclArray) zeros = gocl_array_new (test_context (), "uchar", lengths[k], &error);
      g_autoptr (GoclArray) x = NULL;
      g_autoptr (GoclArray) result = NULL;
      g_autoptr (GoclArray) wrong = NULL;
      guint64 n = lengths[k], odd = n / 2;
      GValue value = G_VALUE_INIT;

      if (g_error_matches (error, GOCL_ERROR, GOCL_ERROR_TOO_LARGE))
        {
          g_test_skip (error->message);
          return;
        }
      g_test_message ("%" G_GUINT64_FORMAT " elements", n);
      assert_ok (x = gocl_array_map (zeros, "i & 1", NULL, &error));
      gocl_array_close (zeros);
      assert_last (gocl_array_sum (x, "ulong", &error), odd);
      assert_last (gocl_array_histogram (x, 2, 0, 2, &error), odd);

      assert_ok (result = gocl_array_filter_sync (x, "x", NULL, NULL, 0, NULL, &error));
      assert_last (gocl_array_sum (result, "ulong", &error), odd);
      g_clear_object (&result);

      assert_ok (result = gocl_array_scan (x, "a + b", "0", FALSE, &error));
      assert_ok (wrong = gocl_array_map (result, "x != (uchar) (i / 2)", NULL, &error));
      assert_last (gocl_array_max (wrong, &error), 0);
      g_clear_object (&result);
      g_clear_object (&wrong);

      assert_ok (result = gocl_array_sort (x, &error));
      g_value_set_uint (g_value_init (&value, G_TYPE_UINT), (guint) (n - odd));
      assert_ok (wrong = map_named (result, "x != (i >= zeros)", "zeros", &value, &error));
      assert_last (gocl_array_max (wrong, &error), 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  g_test_add_func ("/array/a-dropped-context-takes-its-programs-and-pool",
                   test_a_dropped_context_takes_its_programs_and_pool);
  g_test_add_func ("/array/calls-return-without-the-driver-and-keep-their-order",
                   test_calls_return_without_the_driver_and_keep_their_order);
  g_test_add_func ("/array/kernels-and-arrays-share-buffers",
                   test_kernels_and_arrays_share_buffers);
  g_test_add_func ("/array/another-number-builds-nothing", test_another_number_builds_nothing);
  g_test_add_func ("/array/named-values-are-typed-and-broadcast",
                   test_named_values_are_typed_and_broadcast);
  g_test_add_func ("/array/a-wrong-expression-is-pointed-at",
                   test_a_wrong_expression_is_pointed_at);
  g_test_add_func ("/array/wrong-arrays-are-refused", test_wrong_arrays_are_refused);
  g_test_add_func ("/array/wrong-operands-are-refused", test_wrong_operands_are_refused);
  g_test_add_func ("/array/closed-and-bare-arrays-raise-errors",
                   test_closed_and_bare_arrays_raise_errors);
  g_test_add_func ("/array/filter-calls-back-and-can-be-cancelled",
                   test_filter_calls_back_and_can_be_cancelled);
  g_test_add_func ("/array/a-cancelled-filter-that-waits-never-runs",
                   test_a_cancelled_filter_that_waits_never_runs);
  g_test_add_func ("/array/float-sums-are-close-and-repeat-exactly",
                   test_float_sums_are_close_and_repeat_exactly);
  g_test_add_func ("/array/reused-memory-reads-as-zeros", test_reused_memory_reads_as_zeros);
  g_test_add_func ("/array/pool-is-reused-bounded-and-expires",
                   test_pool_is_reused_bounded_and_expires);
  g_test_add_func ("/array/a-long-chain-does-not-allocate-all-its-links",
                   test_a_long_chain_does_not_allocate_all_its_links);
  g_test_add_func ("/array/waiting-operations-hold-up-no-earlier-command",
                   test_waiting_operations_hold_up_no_earlier_command);
  g_test_add_func ("/array/a-retained-handle-is-not-reused", test_a_retained_handle_is_not_reused);
  g_test_add_func ("/array/a-result-that-is-too-large-is-refused",
                   test_a_result_that_is_too_large_is_refused);
  g_test_add_func ("/array/pool-gives-way-when-memory-is-short",
                   test_pool_gives_way_when_memory_is_short);
  g_test_add_func ("/array/a-failed-operation-is-reported-and-passes",
                   test_a_failed_operation_is_reported_and_passes);
  g_test_add_func ("/array/a-failure-of-any-launch-is-reported",
                   test_a_failure_of_any_launch_is_reported);
  g_test_add_func ("/array/work-groups-fit-what-the-kernels-allow",
                   test_work_groups_fit_what_the_kernels_allow);
  g_test_add_data_func ("/array/a-chain-is-cancelled/by-cancellable", NULL,
                        test_a_chain_is_cancelled);
  g_test_add_data_func ("/array/a-chain-is-cancelled/by-event", "", test_a_chain_is_cancelled);
  g_test_add_func ("/array/the-longest-arrays-are-right", test_the_longest_arrays_are_right);
  return g_test_run ();
}
