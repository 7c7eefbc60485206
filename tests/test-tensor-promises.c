/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How tensors keep Gocl's promises, and how they meet kernels, graphs, routines and files. The layers
 * count builds, kernels and buffers. */

#include "layers/compiler.h"
#include "layers/faults.h"
#include "support/tensors.h"

#include <string.h>

static Faults *faults;
static CompilerSwitches *compiler;

static gint
count_launches (void)
{
  static const gchar *const calls[] = {
#define RETURNS_STATUS(name, parameters, arguments) #name,
#define RETURNS_OBJECT(type, name, parameters, arguments) #name,
#include "layers/calls.h"
  };
  gsize i = 0;

  while (!g_str_equal (calls[i], "clEnqueueNDRangeKernel"))
    i++;
  return g_atomic_int_get (&faults->n_calls[i]);
}

static void
test_a_chain_is_one_kernel_for_any_size_and_scalar (void)
{
  gint n_builds = 0;

  for (gint size = 1; size < 5000; size *= 7)
    {
      GoclTensor *x = tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (size + 1));
      GoclTensor *chain =
          APPLY (ADD, APPLY (MULTIPLY, UNARY (ABS, APPLY (SUBTRACT, x, 1)), size), x);
      gint n_launches = count_launches ();
      g_autoptr (GError) error = NULL;

      assert_ok (gocl_tensor_eval (chain, &error));
      assert_elements (T (slice, chain, ":2"), size, 1);
      g_assert_cmpint (count_launches (), ==, n_launches + 1);
      if (size == 1)
        n_builds = g_atomic_int_get (&compiler->n_from_source);
    }
  g_assert_cmpint (g_atomic_int_get (&compiler->n_from_source), ==, n_builds);
}

static void
test_a_long_loop_has_flat_memory_and_stops_building (void)
{
  const gint n_rounds = test_is_on ("Oclgrind") ? 2000 : 100000;
  GoclTensor *x = VECTOR (INT32, 0, 1), *step = VECTOR (INT32, 1, 2);
  gint n_builds = 0, n_buffers = 0;
  g_autoptr (GError) error = NULL;

  for (gint round = 1; round <= n_rounds; round++)
    {
      assert_ok (gocl_tensor_update (x, GOCL_TENSOR_OP_ADD, GOCL_ARG (step), &error));
      if (round % 500 != 0)
        continue;
      assert_ok (gocl_tensor_wait_sync (x, NULL, &error));
      if (round == 1000)
        {
          n_builds = g_atomic_int_get (&compiler->n_from_source);
          n_buffers = g_atomic_int_get (&faults->live_buffers);
        }
    }
  assert_elements (x, n_rounds, 1 + 2 * n_rounds);
  g_assert_cmpint (g_atomic_int_get (&compiler->n_from_source), ==, n_builds);
  g_assert_cmpint (g_atomic_int_get (&faults->live_buffers), <=, n_buffers + 32);
}

static void
test_a_step_that_two_kernels_need_is_stored (void)
{
  GoclTensor *u = VECTOR (INT32, 0, 0, 1, 0, 0, 0, 0, 0);
  gint n_launches = count_launches ();

  /* Fusing all of this would double the work in each round. */
  for (gint round = 0; round < 5; round++)
    u = APPLY (ADD, T (slice, u, "1:"), T (slice, u, ":-1"));
  assert_elements (u, 10, 5, 1);
  g_assert_cmpint (count_launches (), ==, n_launches + 5);
}

static void
test_a_read_can_be_cancelled_during_a_build (void)
{
  g_autofree gchar *fresh = g_strdup_printf ("x + 1 /* %u */", g_random_int ());
  GoclTensor *x = T (map, VECTOR (INT32, 1), fresh, GOCL_DTYPE_AUTO, NULL, NULL, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_atomic_int_set (&compiler->holds_builds, TRUE);
  gocl_tensor_read (x, cancellable, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_tensor_read_finish (x, test_await (&result), &error));
  assert_cancelled (error);
  g_atomic_int_set (&compiler->holds_builds, FALSE);
  assert_elements (x, 2);
}

static void
test_a_bad_index_fails_all_that_depends_on_it (void)
{
  GoclTensor *x = VECTOR (INT32, 5, 6, 7), *bad = T (take, x, VECTOR (INT32, 0, 1 << 30), 0);
  g_autoptr (GError) error = NULL;

  /* The failure outlasts its first report. */
  for (gint round = 0; round < 2; round++)
    {
      assert_fails (gocl_tensor_read_sync (bad, NULL, &error), DEPENDENCY,
                    "index 1073741824 is out of range for an axis of length 3");
      assert_fails (gocl_tensor_wait_sync (APPLY (ADD, bad, bad), NULL, &error), DEPENDENCY,
                    "out of range");
    }
  assert_elements (T (take, x, VECTOR (INT32, -3, 2), 0), 5, 7);
}

static void
test_a_kernel_writes_only_the_handle_that_it_is_given (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "kernel void add (global int *to, global const int *from) { *to += *from; }", "add");
  GoclTensor *x = VECTOR (INT32, 1), *earlier = T (copy, x), *twice = APPLY (ADD, x, x);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_call_sync (kernel, NULL, test_one (),
                                    GOCL_ARGS (x, APPLY (ADD, twice, twice)), NULL, &error));
  assert_elements (x, 5);
  assert_elements (earlier, 1);
  assert_elements (twice, 2);
  assert_fails (gocl_kernel_call_sync (kernel, NULL, test_one (),
                                       GOCL_ARGS (x, VECTOR (FLOAT32, 1)), NULL, &error),
                INVALID_ARGUMENT, "float");
  assert_fails (gocl_kernel_set_argument_value (kernel, 0, GOCL_ARG (x), &error), INVALID_ARGUMENT,
                "pass it in the call itself");
}

static void
test_a_kernel_does_not_read_a_tensor_that_has_failed (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "kernel void add (global int *to, global const int *from) { *to += *from; }", "add");
  GoclTensor *x = VECTOR (INT32, 5, 6, 7), *bad = T (take, x, VECTOR (INT32, 0, 3), 0);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_tensor_wait_sync (bad, NULL, &error), DEPENDENCY, "out of range");
  assert_fails (gocl_kernel_call_sync (kernel, NULL, test_one (), GOCL_ARGS (x, bad), NULL, &error),
                DEPENDENCY, "out of range");
  assert_elements (x, 5, 6, 7);
}

static void
test_a_tensor_can_be_assigned_to_itself (void)
{
  GoclTensor *x = VECTOR (INT32, 1, 2, 3, 4);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_tensor_assign (x, "::-1", NULL, 0, GOCL_ARG (x), &error));
  assert_elements (x, 4, 3, 2, 1);
  assert_ok (
      gocl_tensor_assign (x, "?", TENSORS (VECTOR (INT32, 1, 2, 3, 0)), GOCL_ARG (x), &error));
  assert_elements (x, 1, 4, 3, 2);
}

static void
test_a_graph_keeps_the_constants_that_it_recorded (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclTensorGraph) graph = gocl_tensor_graph_new (test_context (), &error);
  GoclTensor *input = T (graph_add_input, graph, GOCL_DTYPE_INT32, SHAPE (2));
  GoclTensor *constant = VECTOR (INT32, 1, 2);
  g_autoptr (GPtrArray) results = NULL;

  assert_ok (gocl_tensor_graph_set_outputs (graph, TENSORS (APPLY (ADD, input, constant)), &error));
  assert_ok (gocl_tensor_assign (constant, "0", NULL, 0, GOCL_ARG (50), &error));
  assert_ok (results =
                 gocl_tensor_graph_run (graph, GOCL_ARGS (VECTOR (INT32, 10, 10)), 1, &error));
  assert_elements (results->pdata[0], 11, 12);
  assert_elements (constant, 50, 2);
}

static void
test_a_recorded_function_feeds_its_outputs_back (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclTensorGraph) graph = gocl_tensor_graph_new (test_context (), &error);
  GoclTensor *a = T (graph_add_input, graph, GOCL_DTYPE_INT32, SHAPE (2));
  GoclTensor *b = T (graph_add_input, graph, GOCL_DTYPE_INT32, SHAPE (2));
  GoclTensor *gain = T (graph_add_input, graph, GOCL_DTYPE_INT32, NULL, 0),
             *partly = VECTOR (INT32, 7, 7);
  GoclTensor *first = VECTOR (INT32, 0, 2), *second = VECTOR (INT32, 1, 1);

  assert_fails (gocl_tensor_read_sync (a, NULL, &error), INVALID_ARGUMENT, "input of a graph");
  assert_ok (gocl_tensor_assign (partly, "1", NULL, 0, GOCL_ARG (gain), &error));
  assert_ok (gocl_tensor_graph_set_outputs (
      graph, TENSORS (b, APPLY (ADD, a, b), APPLY (ADD, gain, gain), partly), &error));

  for (guint repeat = 9; repeat <= 10; repeat++)
    {
      g_autoptr (GPtrArray) results = NULL;

      assert_ok (results =
                     gocl_tensor_graph_run (graph, GOCL_ARGS (first, second, 3), repeat, &error));
      assert_elements (results->pdata[0], repeat == 9 ? 34 : 55, repeat == 9 ? 76 : 123);
      assert_elements (results->pdata[3], 7, 3 << (repeat - 1));
    }
  assert_elements (first, 0, 2);
  assert_fails (gocl_tensor_graph_run (graph, GOCL_ARGS (first, VECTOR (INT32, 1), 3), 1, &error),
                INVALID_ARGUMENT, "int32 (1,), but input 1 of the graph is int32 (2,)");
  assert_fails (gocl_tensor_eval (APPLY (ADD, a, b), &error), INVALID_ARGUMENT,
                "recording has ended");
}

static gint n_plans;

static gpointer
prepare_copy (cl_context context G_GNUC_UNUSED,
              cl_device_id device G_GNUC_UNUSED,
              gconstpointer parameters,
              gsize *scratch_size,
              GError **error G_GNUC_UNUSED)
{
  g_atomic_int_inc (&n_plans);
  *scratch_size = *(const gsize *) parameters;
  return g_memdup2 (parameters, sizeof (gsize));
}

static gboolean
enqueue_copy (gpointer plan,
              cl_command_queue queue,
              const cl_mem *buffers,
              GError **error G_GNUC_UNUSED)
{
  g_assert_cmpint (
      clEnqueueCopyBuffer (queue, buffers[0], buffers[2], 0, 0, *(gsize *) plan, 0, NULL, NULL), ==,
      CL_SUCCESS);
  g_assert_cmpint (
      clEnqueueCopyBuffer (queue, buffers[2], buffers[1], 0, 0, *(gsize *) plan, 0, NULL, NULL), ==,
      CL_SUCCESS);
  return TRUE;
}

static void
test_a_routine_is_planned_once (void)
{
  static const GoclTensorRoutine routine = { "copy", prepare_copy, enqueue_copy, g_free };
  GoclTensor *x = VECTOR (INT32, 1, 2, 3);
  const gsize size = 8;

  assert_elements (
      T (new_from_routine, &routine, &size, sizeof size, &x, 1, GOCL_DTYPE_AUTO, SHAPE (2)), 1, 2);
  assert_elements (T (new_from_routine, &routine, &size, sizeof size, TENSORS (APPLY (ADD, x, x)),
                      GOCL_DTYPE_AUTO, SHAPE (2)),
                   2, 4);
  g_assert_cmpint (g_atomic_int_get (&n_plans), ==, 1);
}

static GoclTensor *
load (GFile *file, const gchar *header, const gchar *data, gsize size, GError **error)
{
  g_autoptr (GString) content = g_string_new_len ("\x93NUMPY\2\0\0\0\0\0", 12);

  content->str[8] = (gchar) strlen (header);
  g_string_append_len (g_string_append (content, header), data, (gssize) size);
  g_assert_true (
      g_file_replace_contents (file, content->str, content->len, NULL, FALSE, 0, NULL, NULL, NULL));
  return gocl_tensor_load_sync (test_context (), file, NULL, error);
}

static void
test_npy_files_load_in_any_order_and_save (void)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("año XXXXXX.npy", &stream, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autofree gchar *saved = NULL;
  g_autoptr (GError) error = NULL;
  GoclTensor *x = tensors_keep (
      G_STRLOC, load (file, "{\"shape\": (2L, 2L), 'fortran_order':True, 'descr': '>i2'}\n",
                      "\0\1\0\2\1\0\xff\xff", 8, &tensors_error));
  gsize size;

  assert_elements (x, 1, 256, 2, -1);
  gocl_tensor_save (x, file, NULL, test_store_result, &result);
  assert_ok (gocl_tensor_save_finish (x, test_await (&result), &error));
  assert_fails (gocl_tensor_save_sync (T (take, VECTOR (INT32, 1, 1), VECTOR (INT32, 0, 9), 0),
                                       file, NULL, &error),
                DEPENDENCY, "out of range");
  assert_ok (g_file_load_contents (file, NULL, &saved, &size, NULL, &error));
  g_assert_cmpuint (size, ==, 128 + 8);
  g_assert_true (
      g_str_has_prefix (saved + 10, "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2), }"));
  assert_elements (T (load_sync, test_context (), file, NULL), 1, 256, 2, -1);

  assert_fails (
      load (file, "{'descr': '<f4', 'fortran_order': False, 'shape': (2,)}", "abcd", 4, &error),
      INVALID_ARGUMENT, ".npy: it ends 4 bytes too early");
  assert_fails (
      load (file, "{'descr': '|u1', 'fortran_order': False, 'shape': ()}", "ab", 2, &error),
      INVALID_ARGUMENT, "goes on after");
  assert_fails (load (file, "{'descr': '|O', 'fortran_order': False, 'shape': ()}", "", 0, &error),
                UNSUPPORTED, "'|O'");
  assert_fails (
      load (file, "{'descr': '<f4', 'fortran_order': False, 'shape': (-1,)}", "", 0, &error),
      INVALID_ARGUMENT, "no valid 'shape'");
  assert_fails (load (file, "{'descr': '<f4', 'fortran_order': False, 'shape': (9999999, 9999999)}",
                      "", 0, &error),
                TOO_LARGE, "(9999999, 9999999)");
  assert_ok (g_file_delete (file, NULL, &error));
}

/* Replaces, inserts or removes a few bytes, with pieces that mean something in a header. */
static void
damage (GString *content)
{
  static const gchar *const pieces[] = {
    "0",  "7", "4294967296", "99999999999999999999",
    ",",  "L", " ",          "(",
    ")",  "[", "'",          "-",
    ">",  "c", "True",       "\xff",
    "\n", "",
  };

  for (gint n = g_test_rand_int_range (1, 4); n > 0 && content->len > 0; n--)
    {
      gint at = g_test_rand_int_range (0, (gint) content->len);

      if (g_test_rand_int_range (0, 20) == 0)
        g_string_truncate (content, (gsize) at);
      else if (g_test_rand_bit ())
        content->str[at] = (gchar) g_test_rand_int_range (0, 256);
      else
        g_string_insert (g_string_erase (content, at, g_test_rand_bit ()), at,
                         pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
    }
}

static void
test_a_damaged_npy_file_loads_whole_or_is_refused (void)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("XXXXXX.npy", &stream, NULL);
  static const gchar data[] = "abcdefghijklmnopqrstuvwx";

  for (gint round = 0; round < 500; round++)
    {
      g_autoptr (GString) header =
          g_string_new ("{'descr': '>i2', 'fortran_order': False, 'shape': (3, 1, 4), }   \n");
      g_autoptr (GString) content = g_string_new_len ("\x93NUMPY\1\0\0\0", 10);
      g_autoptr (GoclTensor) x = NULL;
      g_autoptr (GError) error = NULL;

      /* Damage to the whole file rarely gets past the length of the header. */
      if (round % 4 != 0)
        damage (header);
      content->str[8] = (gchar) header->len;
      g_string_append (g_string_append_len (content, header->str, (gssize) header->len), data);
      if (round % 4 == 0)
        damage (content);
      assert_ok (g_file_set_contents_full (g_file_peek_path (file), content->str,
                                           (gssize) content->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                           &error));

      x = gocl_tensor_load_sync (test_context (), file, NULL, &error);
      if (x == NULL)
        {
          g_assert_true (g_str_has_prefix (error->message, "Cannot load "));
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          continue;
        }
      g_assert_cmpuint ((gsize) gocl_tensor_get_size (x) *
                            gocl_dtype_get_size (gocl_tensor_get_dtype (x)),
                        ==, content->len - 10 - (guint8) content->str[8]);
    }
  g_assert_true (g_file_delete (file, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  compiler = test_load_layer ("compiler");
  tensors_add_test ("/tensor/a-chain-is-one-kernel-for-any-size-and-scalar",
                    test_a_chain_is_one_kernel_for_any_size_and_scalar);
  tensors_add_test ("/tensor/a-long-loop-has-flat-memory-and-stops-building",
                    test_a_long_loop_has_flat_memory_and_stops_building);
  tensors_add_test ("/tensor/a-step-that-two-kernels-need-is-stored",
                    test_a_step_that_two_kernels_need_is_stored);
  tensors_add_test ("/tensor/a-read-can-be-cancelled-during-a-build",
                    test_a_read_can_be_cancelled_during_a_build);
  tensors_add_test ("/tensor/a-bad-index-fails-all-that-depends-on-it",
                    test_a_bad_index_fails_all_that_depends_on_it);
  tensors_add_test ("/tensor/a-kernel-writes-only-the-handle-that-it-is-given",
                    test_a_kernel_writes_only_the_handle_that_it_is_given);
  tensors_add_test ("/tensor/a-kernel-does-not-read-a-tensor-that-has-failed",
                    test_a_kernel_does_not_read_a_tensor_that_has_failed);
  tensors_add_test ("/tensor/a-tensor-can-be-assigned-to-itself",
                    test_a_tensor_can_be_assigned_to_itself);
  tensors_add_test ("/tensor/a-graph-keeps-the-constants-that-it-recorded",
                    test_a_graph_keeps_the_constants_that_it_recorded);
  tensors_add_test ("/tensor/a-recorded-function-feeds-its-outputs-back",
                    test_a_recorded_function_feeds_its_outputs_back);
  tensors_add_test ("/tensor/a-routine-is-planned-once", test_a_routine_is_planned_once);
  tensors_add_test ("/tensor/npy-files-load-in-any-order-and-save",
                    test_npy_files_load_in_any_order_and_save);
  tensors_add_test ("/tensor/a-damaged-npy-file-loads-whole-or-is-refused",
                    test_a_damaged_npy_file_loads_whole_or_is_refused);
  return g_test_run ();
}
