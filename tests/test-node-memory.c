/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One context over the local device and two nodes: programs, and memory that moves between them. */

#include "support/node-test.h"

#include <glib/gstdio.h>
#include <signal.h>

#define N_DEVICES 3
#define N_INTS 512

static const gchar source[] =
    "kernel void add (global int *x, global const int *y) {"
    "  x[get_global_id (0)] = 3 * x[get_global_id (0)] + y[get_global_id (0)]; }";

typedef struct
{
  GoclResources *resources;
  GoclContext *context;
  GoclQueue *queues[N_DEVICES]; /* local, node 0, node 1 */
  GoclKernel *add;
} Rig;

static GoclResources *
open_resources (guint n_nodes, GError **error)
{
  const gchar *remotes[] = { nodes_address (0), n_nodes > 1 ? nodes_address (1) : NULL, NULL };

  return g_initable_new (GOCL_TYPE_RESOURCES, NULL, error, "remotes", remotes, NULL);
}

static void
init_rig (Rig *rig)
{
  g_autoptr (GList) queues = NULL;
  g_autoptr (GError) error = NULL;

  nodes_start (2);
  assert_ok (rig->resources = open_resources (2, &error));
  rig->context = gocl_resources_get_context (rig->resources);
  queues = gocl_resources_get_cmd_queues (rig->resources);
  g_assert_cmpuint (g_list_length (queues), ==, N_DEVICES);
  for (guint i = 0; i < N_DEVICES; i++)
    rig->queues[i] = g_list_nth_data (queues, i);
  assert_ok (rig->add =
                 gocl_resources_get_kernel_from_source (rig->resources, source, "add", &error));
}

static void
clear_rig (Rig *rig)
{
  g_object_unref (rig->add);
  g_object_unref (rig->resources);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, clear_rig)

static GoclBuffer *
new_buffer (Rig *rig, GoclBufferFlags flags, guint32 *model)
{
  g_autoptr (GBytes) bytes = test_random_bytes (N_INTS * sizeof *model);

  memcpy (model, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return gocl_buffer_new_from_bytes (rig->context, flags, bytes, NULL);
}

/* On the device, and in the model. */
static GoclEvent *
add (Rig *rig, guint device, GoclBuffer *x, GoclBuffer *y, guint32 *model_x, const guint32 *model_y)
{
  gsize n = gocl_buffer_get_size (x) / sizeof *model_x;
  g_autoptr (GoclRange) range = gocl_range_new_1d (n);
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  for (gsize i = 0; i < n; i++)
    model_x[i] = 3 * model_x[i] + model_y[i];
  assert_ok (gocl_kernel_set_argument_buffer (rig->add, 0, x, &error));
  assert_ok (gocl_kernel_set_argument_buffer (rig->add, 1, y, &error));
  assert_ok (event = gocl_queue_launch (rig->queues[device], rig->add, range, NULL, 0, &error));
  return event;
}

static void
assert_gives (GoclEvent *read, gconstpointer expected, gsize size)
{
  g_autoptr (GoclEvent) event = read;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_event_wait_sync (event, NULL, &error));
  bytes = gocl_event_get_bytes (event, NULL);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected, size);
}

static void
assert_holds (Rig *rig, guint device, GoclBuffer *buffer, const guint32 *model)
{
  assert_gives (gocl_queue_read_buffer (rig->queues[device], buffer, 0, -1, NULL, 0, NULL), model,
                gocl_buffer_get_size (buffer));
}

static guint
any_device (void)
{
  return g_test_rand_int_range (0, N_DEVICES);
}

static void
test_resources_tell_nodes_from_local_devices (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GList) remote = NULL;
  g_autoptr (GList) local = NULL;

  init_rig (&rig);
  remote = gocl_resources_get_remote_nodes (rig.resources);
  local = gocl_resources_get_gpu_nodes (rig.resources);
  g_assert_cmpuint (g_list_length (remote), ==, 2);
  g_assert_cmpstr (gocl_device_get_address (remote->next->data), ==, "127.0.0.1:11010/0");
  g_assert_cmpuint (g_list_length (local), ==, 1);
  g_assert_null (gocl_device_get_address (local->data));
}

static void
test_resources_with_no_usable_node_name_it (void)
{
  g_autoptr (GoclResources) local = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (open_resources (1, &error), NO_DEVICE, "127.0.0.1:11000*refused");
  assert_ok (local = gocl_resources_new (&error));
  assert_fails (open_resources (2, &error), INVALID_ARGUMENT, "too late");
}

/* The node never sees the header, as only this process is in the folder. */
static void
test_includes_and_the_cache_work_on_nodes (void)
{
  g_autofree gchar *folder = g_dir_make_tmp ("kernels-XXXXXX", NULL);
  g_auto (Rig) rig = { 0 };
  g_autoptr (GError) error = NULL;

  init_rig (&rig);
  g_assert_no_errno (g_chdir (folder));
  g_file_set_contents ("k.cl", "#include \"v.h\"\nkernel void k (global int *x) { *x = V; }", -1,
                       NULL);

  /* Each value twice, for the second to come from the cache. */
  for (guint32 round = 0; round < 4; round++)
    {
      guint32 value = 7 + round / 2;
      g_autofree gchar *header = g_strdup_printf ("#define V %u\n", value);
      g_autoptr (GoclResources) resources = open_resources (2, NULL);
      g_autoptr (GList) queues = gocl_resources_get_cmd_queues (resources);
      g_autoptr (GoclKernel) kernel = NULL;

      g_file_set_contents ("v.h", header, -1, NULL);
      assert_ok (kernel = gocl_resources_get_kernel (resources, "k.cl", "k", &error));
      g_assert_cmpint (gocl_program_is_from_cache (gocl_kernel_get_program (kernel)), ==,
                       round % 2);
      gocl_cache_flush_sync ();
      for (GList *link = queues; link != NULL; link = link->next)
        {
          g_autoptr (GoclBuffer) x = gocl_buffer_new (gocl_resources_get_context (resources),
                                                      GOCL_BUFFER_FLAGS_READ_WRITE, 4, NULL);

          assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
          assert_ok (gocl_kernel_run_sync (kernel, link->data, test_one (), NULL, &error));
          assert_gives (gocl_queue_read_buffer (link->data, x, 0, -1, NULL, 0, NULL), &value, 4);
        }
    }
}

/* The nodes have the same processor and driver as the local device. */
static void
test_a_binary_loads_on_local_and_remote_devices (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GoclProgram) loaded = NULL;
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  assert_ok (binary = gocl_program_save_binary_sync (gocl_kernel_get_program (rig.add), NULL, 0,
                                                     NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (rig.context, binary, &error));
  assert_ok (gocl_program_build_sync_full (loaded, NULL, &error));
  g_object_unref (rig.add);
  rig.add = gocl_program_get_kernel (loaded, "add");

  x = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);
  for (guint i = 0; i < N_DEVICES; i++)
    g_object_unref (add (&rig, i, x, x, model, model));
  assert_holds (&rig, 0, x, model);
}

static void
test_buffers_follow_their_commands (void)
{
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (Rig) rig = { 0 };
  guint32 models[4][N_INTS];

  init_rig (&rig);
  for (guint i = 0; i < 4; i++)
    g_ptr_array_add (buffers,
                     new_buffer (&rig,
                                 i < 3 ? GOCL_BUFFER_FLAGS_READ_WRITE : GOCL_BUFFER_FLAGS_READ_ONLY,
                                 models[i]));

  for (guint step = 0; step < 400; step++)
    {
      guint x = g_test_rand_int_range (0, 3), y = (x + g_test_rand_int_range (1, 4)) % 4;

      g_object_unref (
          add (&rig, any_device (), buffers->pdata[x], buffers->pdata[y], models[x], models[y]));
      if (step % 20 == 19)
        assert_holds (&rig, any_device (), buffers->pdata[x], models[x]);
    }
}

/* No failure is collected until all has been issued, so none may be passed over. */
static void
test_after_a_death_each_read_is_right_or_fails (void)
{
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) reads = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (Rig) rig = { 0 };
  g_autoptr (GError) error = NULL;
  guint32 models[32][N_INTS], expected[200][N_INTS];
  guint death = g_test_rand_int_range (10, G_N_ELEMENTS (expected) / 2);

  init_rig (&rig);
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    g_ptr_array_add (buffers, new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, models[i]));

  for (guint step = 0; step < G_N_ELEMENTS (expected); step++)
    {
      guint x = g_test_rand_int_range (0, G_N_ELEMENTS (models));
      GoclBuffer *buffer = buffers->pdata[x];

      g_object_unref (add (&rig, any_device (), buffer, buffer, models[x], models[x]));
      memcpy (expected[step], models[x], sizeof models[x]);
      g_ptr_array_add (
          reads, gocl_queue_read_buffer (rig.queues[any_device ()], buffer, 0, -1, NULL, 0, NULL));
      if (step == death)
        {
          assert_ok (gocl_event_wait_sync (reads->pdata[step - 10], NULL, &error));
          nodes_signal (g_test_rand_bit (), SIGKILL);
        }
      if (step > death)
        g_usleep (g_test_rand_int_range (0, 3000));
    }

  for (guint i = 0; i < reads->len; i++, g_clear_error (&error))
    if (gocl_event_wait_sync (reads->pdata[i], NULL, &error))
      assert_gives (g_object_ref (reads->pdata[i]), expected[i], sizeof expected[i]);
    else
      g_assert_nonnull (strstr (error->message, "is lost"));
}

static void
test_sub_buffers_are_refused (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclBuffer) whole = NULL;
  g_autoptr (GoclBuffer) part = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  whole = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);
  part = gocl_buffer_create_sub_buffer (whole, GOCL_BUFFER_FLAGS_READ_WRITE, 0, 4, NULL);
  assert_fails (gocl_buffer_read_sync (part, 0, -1, NULL, &error), UNSUPPORTED, "sub-buffer");
  assert_holds (&rig, 2, whole, model);
}

static void
test_foreign_memory_is_refused (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GError) error = NULL;
  cl_mem handle;

  init_rig (&rig);
  handle = clCreateBuffer (gocl_context_get_context (rig.context), CL_MEM_COPY_HOST_PTR, 4,
                           &(gint32){ 20 }, NULL);
  assert_fails (gocl_buffer_wrap_sync (rig.context, handle, &error), UNSUPPORTED, "remote device");
  assert_fails (gocl_image_wrap_sync (rig.context, handle, &error), UNSUPPORTED, "remote device");
  clReleaseMemObject (handle);
}

static void
test_what_nodes_cannot_do_is_refused (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclProgram) part = NULL;
  g_autoptr (GoclProgram) built_in = NULL;
  g_autoptr (GError) error = NULL;
  GoclDeviceInfo *info;

  init_rig (&rig);
  info = gocl_device_get_info (gocl_queue_get_device (rig.queues[1]), NULL);
  part = gocl_program_new (rig.context, (const gchar *[]){ source }, 1);
  assert_fails (gocl_program_compile_sync (part, NULL, 0, NULL, NULL, NULL, &error), UNSUPPORTED,
                "127.0.0.1:11000/0 has no separate compiling");
  assert_ok (built_in = gocl_program_new_from_built_in_kernels (
                 rig.context, (const gchar *[]){ "pocl.add.i8", NULL }, &error));
  assert_fails (gocl_program_build_sync_full (built_in, NULL, &error), UNSUPPORTED,
                "127.0.0.1:11000/0 has no built-in kernels");
  assert_fails (gocl_buffer_new_svm (rig.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &error),
                UNSUPPORTED, "no shared virtual memory");
  assert_fails (gocl_device_info_partition_sync (info, (guint[]){ 1 }, 1, NULL, &error),
                UNSUPPORTED, "cannot be partitioned");
}

/* Each round frees memory that the next, on another device, could be given again. */
static void
test_arrays_work_on_each_device (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GError) error = NULL;

  init_rig (&rig);
  for (guint32 round = 1; round <= N_DEVICES; round++)
    {
      g_autoptr (GBytes) content = g_bytes_new ((guint32[]){ 0, round }, 2 * sizeof round);
      g_autoptr (GoclArray) x = gocl_array_new_from_bytes (rig.context, "uint", content, NULL);
      g_autoptr (GoclArray) kept = NULL;

      g_object_unref (gocl_queue_write_buffer (
          rig.queues[round % N_DEVICES], gocl_array_get_buffer (x), 0, content, NULL, 0, NULL));
      assert_ok (kept = gocl_array_filter_sync (x, "x > 0", NULL, NULL, 0, NULL, &error));
      assert_holds (&rig, (round + 1) % N_DEVICES, gocl_array_get_buffer (kept), &round);
    }
}

static void
test_an_image_follows_its_commands (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GError) error = NULL;

  init_rig (&rig);
  assert_ok (image = gocl_image_new_2d (rig.context, GOCL_CHANNEL_ORDER_RGBA,
                                        GOCL_CHANNEL_TYPE_UNORM_INT8, 5, 3, NULL, &error));
  for (guint i = 0; i < N_DEVICES; i++)
    {
      g_autoptr (GBytes) pixels = test_random_bytes ((gsize) 5 * 3 * 4);

      g_object_unref (
          gocl_queue_write_image (rig.queues[i], image, NULL, pixels, 0, 0, NULL, 0, NULL));
      assert_gives (
          gocl_queue_read_image (rig.queues[(i + 1) % N_DEVICES], image, NULL, NULL, 0, NULL),
          g_bytes_get_data (pixels, NULL), g_bytes_get_size (pixels));
    }
}

static void
test_only_what_lived_on_a_dead_node_alone_is_lost (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclBuffer) alone = NULL;
  g_autoptr (GoclBuffer) shared = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GBytes) fresh = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS], model_shared[N_INTS];

  init_rig (&rig);
  alone = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);
  shared = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model_shared);
  event = add (&rig, 1, alone, shared, model, model_shared);
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
  nodes_signal (0, SIGKILL);

  for (guint device = 0; device < N_DEVICES; device++)
    {
      g_autoptr (GoclEvent) read =
          gocl_queue_read_buffer (rig.queues[device], alone, 0, -1, NULL, 0, NULL);

      assert_fails (gocl_event_wait_sync (read, NULL, &error), DEVICE_LOST, "127.0.0.1:11000");
    }
  assert_fails (gocl_buffer_read_sync (alone, 0, -1, NULL, &error), DEVICE_LOST, "127.0.0.1:11000");
  assert_holds (&rig, 2, shared, model_shared);

  fresh = g_bytes_new (model, sizeof model);
  assert_ok (gocl_buffer_write_sync (alone, 0, fresh, NULL, &error));
  g_object_unref (add (&rig, 2, alone, shared, model, model_shared));
  assert_holds (&rig, 0, alone, model);
}

static void
test_a_write_that_a_dead_node_never_began_is_missed (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *never = gocl_user_event_get_event (gate);
  g_auto (Rig) rig = { 0 };
  g_autoptr (GBytes) fresh = test_random_bytes (4);
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  buffer = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);
  g_object_unref (gocl_queue_write_buffer (rig.queues[1], buffer, 0, fresh, &never, 1, NULL));
  read = gocl_queue_read_buffer (rig.queues[0], buffer, 0, -1, NULL, 0, NULL);
  nodes_signal (0, SIGKILL);
  assert_fails (gocl_event_wait_sync (read, NULL, &error), DEPENDENCY, ":11000 is lost");
}

/* The driver lets one through at a time, so all but the first are sent after the death. */
static void
test_a_death_ends_allocations_that_wait_for_each_other (void)
{
  g_autoptr (GPtrArray) queues = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) reads = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GBytes) content = test_random_bytes (4);
  g_auto (Rig) rig = { 0 };
  g_autoptr (GError) error = NULL;

  init_rig (&rig);
  for (guint i = 0; i < 4; i++)
    {
      g_ptr_array_add (queues, gocl_queue_new (gocl_queue_get_device (rig.queues[1]),
                                               GOCL_QUEUE_FLAGS_NONE, NULL));
      assert_ok (gocl_queue_get_queue_sync (queues->pdata[i], &error));
    }

  nodes_signal (0, SIGSTOP);
  for (guint i = 0; i < queues->len; i++)
    {
      g_autoptr (GoclBuffer) x =
          gocl_buffer_new (rig.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, NULL);

      g_object_unref (gocl_queue_write_buffer (queues->pdata[i], x, 0, content, NULL, 0, NULL));
      g_ptr_array_add (reads, gocl_queue_read_buffer (rig.queues[0], x, 0, -1, NULL, 0, NULL));
    }
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  nodes_signal (0, SIGKILL);

  for (guint i = 0; i < reads->len; i++)
    assert_fails (gocl_event_wait_sync (reads->pdata[i], NULL, &error), DEPENDENCY, ":11000");
}

/* Leaves the only copy of a new buffer on node 0. */
static GoclBuffer *
new_buffer_on_first_node (Rig *rig, guint32 *model)
{
  GoclBuffer *buffer = new_buffer (rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);

  g_object_unref (add (rig, 1, buffer, buffer, model, model));
  assert_holds (rig, 1, buffer, model);
  return buffer;
}

/* The node is stopped first, so that whatever is asked of it is still under way when it dies. */
static GoclEvent *
read_while_dying (Rig *rig, guint device, GoclBuffer *buffer, guint node)
{
  GoclEvent *read;

  nodes_signal (node, SIGSTOP);
  read = gocl_queue_read_buffer (rig->queues[device], buffer, 0, -1, NULL, 0, NULL);
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  nodes_signal (node, SIGKILL);
  return read;
}

static void
test_a_move_from_a_dying_node_fails (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclBuffer) other = NULL;
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  buffer = new_buffer_on_first_node (&rig, model);
  read = read_while_dying (&rig, 2, buffer, 0);
  assert_fails (gocl_event_wait_sync (read, NULL, &error), DEVICE_LOST, "out of reach*:11000");

  other = new_buffer (&rig, GOCL_BUFFER_FLAGS_READ_WRITE, model);
  assert_holds (&rig, 2, other, model);
}

static void
test_a_move_from_a_dying_node_turns_to_another_copy (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclBuffer) buffer = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  buffer = new_buffer_on_first_node (&rig, model);
  assert_holds (&rig, 2, buffer, model);
  assert_gives (read_while_dying (&rig, 0, buffer, 0), model, sizeof model);
}

static void
test_a_move_to_a_dying_node_loses_nothing (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GError) error = NULL;
  guint32 model[N_INTS];

  init_rig (&rig);
  buffer = new_buffer_on_first_node (&rig, model);
  read = read_while_dying (&rig, 2, buffer, 1);
  assert_fails (gocl_event_wait_sync (read, NULL, &error), DEVICE_LOST, ":11010");
  assert_holds (&rig, 0, buffer, model);
  assert_holds (&rig, 1, buffer, model);
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/node-memory/resources-tell-nodes-from-local-devices",
                 test_resources_tell_nodes_from_local_devices);
  node_test_add ("/node-memory/resources-with-no-usable-node-name-it",
                 test_resources_with_no_usable_node_name_it);
  node_test_add ("/node-memory/includes-and-the-cache-work-on-nodes",
                 test_includes_and_the_cache_work_on_nodes);
  node_test_add ("/node-memory/a-binary-loads-on-local-and-remote-devices",
                 test_a_binary_loads_on_local_and_remote_devices);
  node_test_add ("/node-memory/buffers-follow-their-commands", test_buffers_follow_their_commands);
  node_test_add ("/node-memory/after-a-death-each-read-is-right-or-fails",
                 test_after_a_death_each_read_is_right_or_fails);
  node_test_add ("/node-memory/sub-buffers-are-refused", test_sub_buffers_are_refused);
  node_test_add ("/node-memory/foreign-memory-is-refused", test_foreign_memory_is_refused);
  node_test_add ("/node-memory/arrays-work-on-each-device", test_arrays_work_on_each_device);
  node_test_add ("/node-memory/an-image-follows-its-commands", test_an_image_follows_its_commands);
  node_test_add ("/node-memory/only-what-lived-on-a-dead-node-alone-is-lost",
                 test_only_what_lived_on_a_dead_node_alone_is_lost);
  node_test_add ("/node-memory/what-nodes-cannot-do-is-refused",
                 test_what_nodes_cannot_do_is_refused);
  node_test_add ("/node-memory/a-move-from-a-dying-node-fails",
                 test_a_move_from_a_dying_node_fails);
  node_test_add ("/node-memory/a-move-from-a-dying-node-turns-to-another-copy",
                 test_a_move_from_a_dying_node_turns_to_another_copy);
  node_test_add ("/node-memory/a-move-to-a-dying-node-loses-nothing",
                 test_a_move_to_a_dying_node_loses_nothing);
  node_test_add ("/node-memory/a-write-that-a-dead-node-never-began-is-missed",
                 test_a_write_that_a_dead_node_never_began_is_missed);
  node_test_add ("/node-memory/a-death-ends-allocations-that-wait-for-each-other",
                 test_a_death_ends_allocations_that_wait_for_each_other);
  return g_test_run ();
}
