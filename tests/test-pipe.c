/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/programs.h"

#define N 100

static const gchar source[] =
    "typedef struct { int a; long b; } Pair;\n"
    "kernel void produce (write_only pipe int out, int first) {"
    "  for (int i = first; i < first + " G_STRINGIFY (
        N) " / 2; i++) write_pipe (out, &i); }\n"
           "kernel void consume (read_only pipe int in, global int *x) {"
           "  for (int packet; read_pipe (in, &packet) == 0;) *x++ = packet; }\n"
           "kernel void pairs (read_only pipe Pair in) { }\n";

static gboolean
has_pipes (void)
{
  return gocl_device_info_get_max_pipe_packet_size (gocl_device_get_info (test_device (), NULL)) >
         0;
}

/* Skips the test and returns NULL on a device without pipes. */
static GoclKernel *
new_kernel (const gchar *name)
{
  static GoclProgram *program;
  g_autoptr (GError) error = NULL;
  GoclKernel *kernel;

  if (!has_pipes ())
    {
      g_test_skip ("The device has no pipes");
      return NULL;
    }
  if (program == NULL)
    assert_ok (gocl_program_build_sync_full (program = test_new_program (source), "-cl-std=CL2.0",
                                             &error));
  assert_ok (kernel = gocl_program_get_kernel_full (program, name, &error));
  return kernel;
}

/* The consumer is on another queue, and nothing but the pipe orders it after the producers. */
static void
test_packets_pass_between_kernels_in_order (void)
{
  g_autoptr (GoclKernel) produce = new_kernel ("produce"), consume = new_kernel ("consume");
  g_autoptr (GoclPipe) pipe = gocl_pipe_new (test_context (), sizeof (gint32), N, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (N + 1, -1);
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (start);
  g_autoptr (GoclEvent) consumed = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  if (produce == NULL)
    return;
  assert_ok (gocl_kernel_set_argument_pipe (produce, 0, pipe, &error));
  for (gint32 first = 0; first < N; first += N / 2)
    {
      g_autoptr (GoclEvent) produced = NULL;

      assert_ok (gocl_kernel_set_argument (produce, 1, sizeof first, &first, &error));
      assert_ok (produced =
                     gocl_queue_launch (test_queue (), produce, test_one (), &wait, 1, &error));
    }
  assert_ok (gocl_kernel_set_argument_pipe (consume, 0, pipe, &error));
  assert_ok (gocl_kernel_set_argument_buffer (consume, 1, x, &error));
  assert_ok (consumed = gocl_queue_launch (other, consume, test_one (), NULL, 0, &error));
  gocl_pipe_close (pipe);
  test_drain (other);
  gocl_user_event_complete (start, NULL);

  assert_ok (read = gocl_buffer_read_sync (x, 0, -1, NULL, &error));
  for (gint32 i = 0; i <= N; i++)
    g_assert_cmpint (((const gint32 *) g_bytes_get_data (read, NULL))[i], ==, i < N ? i : -1);
  g_assert_true (gocl_pipe_is_closed (pipe));
  assert_fails (gocl_kernel_run_sync (consume, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "pipe*closed");
}

static void
test_arguments_are_checked (void)
{
  g_autoptr (GoclKernel) consume = new_kernel ("consume"), pairs = new_kernel ("pairs");
  g_autoptr (GoclPipe) wide = gocl_pipe_new (test_context (), 16, 4, NULL);
  g_autoptr (GoclPipe) narrow = gocl_pipe_new (test_context (), 4, 4, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  if (consume == NULL)
    return;
  assert_fails (gocl_kernel_set_argument_pipe (consume, 0, wide, &error), INVALID_ARGUMENT,
                "read_only pipe int in*4 bytes*16");
  assert_fails (gocl_kernel_set_argument_buffer (consume, 0, x, &error), INVALID_ARGUMENT,
                "takes a pipe, not a buffer");
  assert_fails (gocl_kernel_set_argument_pipe (consume, 1, wide, &error), INVALID_ARGUMENT,
                "takes a buffer, not a pipe");
  assert_ok (gocl_kernel_set_argument_pipe (pairs, 0, wide, &error));
  assert_fails (gocl_kernel_set_argument_pipe (pairs, 0, narrow, &error), INVALID_ARGUMENT,
                "16 bytes*4");
}

static void
test_sizes_are_checked_or_pipes_are_refused (void)
{
  g_autoptr (GoclPipe) pipe = NULL;
  g_autoptr (GError) error = NULL;
  guint packet_size, max_packets;
  cl_uint answer = 0;

  if (!has_pipes ())
    {
      assert_fails (gocl_pipe_new (test_context (), 4, 1, &error), UNSUPPORTED, "has no pipes");
      return;
    }
  assert_fails (gocl_pipe_new (test_context (), 0, 1, &error), INVALID_ARGUMENT, "size of 0");
  assert_fails (gocl_pipe_new (test_context (), 4, 0, &error), INVALID_ARGUMENT, "one packet");
  assert_fails (gocl_pipe_new (test_context (), G_MAXINT, 1, &error), TOO_LARGE, "packet*limit");
  assert_fails (gocl_pipe_new (test_context (), 4, G_MAXINT, &error), TOO_LARGE, "2 GiB");

  assert_ok (pipe = gocl_pipe_new (test_context (), 8, 3, &error));
  g_object_get (pipe, "packet-size", &packet_size, "max-packets", &max_packets, NULL);
  g_assert_cmpuint (packet_size, ==, 8);
  g_assert_cmpuint (max_packets, ==, 3);
  g_assert_true (gocl_pipe_get_context (pipe) == test_context ());
  clGetPipeInfo (gocl_pipe_get_pipe_sync (pipe, NULL), CL_PIPE_PACKET_SIZE, sizeof answer, &answer,
                 NULL);
  g_assert_cmpuint (answer, ==, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pipe/packets-pass-between-kernels-in-order",
                   test_packets_pass_between_kernels_in_order);
  g_test_add_func ("/pipe/arguments-are-checked", test_arguments_are_checked);
  g_test_add_func ("/pipe/sizes-are-checked-or-pipes-are-refused",
                   test_sizes_are_checked_or_pipes_are_refused);
  return g_test_run ();
}
