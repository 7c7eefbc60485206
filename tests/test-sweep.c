/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fails each OpenCL call, at each place in turn, in the scenes of sweep/. A scene must then give the
 * right result or an error that names the cause, leak nothing, and work the next time. The last tests
 * check that the scenes leave out no call and no class. */

#include "sweep/sweep.h"

#include <dlfcn.h>

/* Polls have no fixed number, so only this many are failed. */
#define MAX_POLLS 24

Faults *faults;
CompilerSwitches *compiler;
GLSharing *gl_layer;

static const gchar *const calls[] = {
#define RETURNS_STATUS(name, parameters, arguments) #name,
#define RETURNS_OBJECT(type, name, parameters, arguments) #name,
#include "layers/calls.h"
};

static const Scene *const scene_lists[] = { device_scenes, program_scenes, memory_scenes,
                                            image_scenes,  interop_scenes, gl_scenes,
                                            graph_scenes,  tensor_scenes,  picture_scenes,
                                            video_scenes };

/* Of the current run. */
static gboolean is_stopped, is_reached;
static gint n_calls[G_N_ELEMENTS (calls)];

/* The calls that were failed, and those of the scenes that were skipped, between spaces. */
static GString *failed, *excused;
static guint n_unplayed;

static gboolean
has_word (const gchar *list, const gchar *word)
{
  g_autofree gchar *spaced = g_strconcat (" ", word, " ", NULL);

  return strstr (list, spaced) != NULL;
}

void
sweep_stop (void)
{
  if (is_stopped)
    return;
  is_stopped = TRUE;
  is_reached = g_atomic_pointer_exchange (&faults->fail_call, NULL) == NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    n_calls[i] = g_atomic_int_get (&faults->n_calls[i]);
}

void
sweep_await (const gchar *call)
{
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    wait_until (!g_str_equal (calls[i], call) || g_atomic_int_get (&faults->n_calls[i]) > 0);
}

void
sweep_pause (void)
{
  g_atomic_pointer_set (&faults->spared_thread, g_thread_self ());
}

void
sweep_resume (void)
{
  g_atomic_pointer_set (&faults->spared_thread, NULL);
}

gboolean
check_ints (GBytes *taken, gsize n, gint32 expected)
{
  g_autoptr (GBytes) bytes = taken;

  if (bytes == NULL)
    return FALSE;
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 4 * n);
  for (gsize i = 0; i < n; i += 1 + n / 64)
    g_assert_cmpint (((const gint32 *) g_bytes_get_data (bytes, NULL))[i], ==, expected);
  return TRUE;
}

gboolean
is_issued (GoclEvent *event)
{
  g_autoptr (GoclEvent) taken = event;

  return taken != NULL;
}

GBytes *
await_bytes (GoclEvent *taken, GError **error)
{
  g_autoptr (GoclEvent) event = taken;

  return event != NULL && gocl_event_wait_sync (event, NULL, error)
             ? gocl_event_get_bytes (event, error)
             : NULL;
}

gboolean
check_buffer (GoclBuffer *buffer, gint32 expected, GError **error)
{
  return check_ints (gocl_buffer_read_sync (buffer, 0, -1, NULL, error),
                     gocl_buffer_get_size (buffer) / 4, expected);
}

/* @call may be NULL. */
static gboolean
play (const Scene *scene, const gchar *call, gint place, GError **error)
{
  gboolean ok;

  is_stopped = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    g_atomic_int_set (&faults->n_calls[i], 0);
  faults->fail_status = place % 2 == 0 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY;
  g_atomic_int_set (&faults->fail_skip, place);
  g_atomic_pointer_set (&faults->fail_call, call);
  ok = scene->play (error);
  sweep_stop ();
  return ok;
}

/* Gocl releases objects on another thread, and keeps some for a moment to use them again. */
static void
await_references (gint most, const gchar *call, gint place)
{
  gint64 deadline = g_get_monotonic_time () + 30 * G_TIME_SPAN_SECOND;

  wait_until (g_atomic_int_get (&faults->references) <= most || g_get_monotonic_time () > deadline);
  if (g_atomic_int_get (&faults->references) > most)
    g_error ("After %s failed at places up to %d, the driver has %d references too many", call,
             place, faults->references - most);
}

static gint
count_settled_references (void)
{
  gint before;

  do
    {
      before = g_atomic_int_get (&faults->references);
      g_usleep (100000);
    }
  while (g_atomic_int_get (&faults->references) != before);
  return before;
}

static gboolean
names_the_cause (const GError *error, const gchar *call)
{
  /* That call has no status of its own. */
  cl_int status =
      g_str_equal (call, "clSVMAlloc") ? CL_MEM_OBJECT_ALLOCATION_FAILURE : faults->fail_status;

  return error->domain == GOCL_ERROR &&
         strstr (error->message, gocl_resources_clerr (status)) != NULL;
}

/* Returns whether the scene came to that place. */
static gboolean
fail_once (const Scene *scene, const gchar *call, gint place)
{
  g_autoptr (GError) error = NULL;
  gboolean ok, was_reached;

  if (g_test_verbose ())
    g_test_message ("%s at place %d", call, place);
  ok = play (scene, call, place, &error);
  was_reached = is_reached;
  if (ok != (error == NULL) || (!ok && !(was_reached && names_the_cause (error, call))))
    {
      g_test_message ("%s at place %d: the scene returned %d with '%s'", call, place, ok,
                      error != NULL ? error->message : "no error");
      g_test_fail ();
    }

  g_clear_error (&error);
  if (!ok && !play (scene, NULL, 0, &error))
    g_error ("After %s failed at place %d: %s", call, place, error->message);
  return was_reached;
}

/* Returns how often it was failed. */
static gint
fail_everywhere (const Scene *scene, const gchar *call, gint n_places)
{
  gint place = 0;

  if (scene->only_calls != NULL && !has_word (scene->only_calls, call))
    return 0;
  if (g_str_equal (call, "clGetEventInfo"))
    n_places = MIN (n_places, MAX_POLLS);
  while (place < n_places && fail_once (scene, call, place))
    place++;
  if (place > 0)
    g_string_append_printf (failed, "%s ", call);
  return place;
}

static void
test_scene (gconstpointer data)
{
  const Scene *scene = data;
  const gchar *obstacle =
      test_context () != NULL && scene->prepare != NULL ? scene->prepare () : NULL;
  g_autoptr (GTimer) timer = g_timer_new ();
  gint references, n_faults = 0, n_places[G_N_ELEMENTS (calls)];
  g_autoptr (GError) error = NULL;

  n_unplayed--;
  if (obstacle != NULL)
    {
      g_string_append (excused, scene->own_calls != NULL ? scene->own_calls : "");
      g_test_skip (obstacle);
      return;
    }

  /* The first run builds what later ones reuse. The second tells which calls the scene makes. */
  assert_ok (play (scene, NULL, 0, &error));
  gocl_cache_flush_sync ();
  assert_ok (play (scene, NULL, 0, &error));
  memcpy (n_places, n_calls, sizeof n_places);
  references = count_settled_references ();

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      gint n = fail_everywhere (scene, calls[i], n_places[i]);

      await_references (references, calls[i], n);
      n_faults += n;
    }
  g_test_message ("%d faults in %.1f s", n_faults, g_timer_elapsed (timer, NULL));
  g_assert_cmpint (n_faults, >, 0);
}

static void
play_all_that_wait (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) slow = test_slow_kernel (x, 10);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_kernel_run (slow, NULL, test_one (), NULL, test_store_result, &result);
  assert_ok (gocl_kernel_run_finish (slow, test_await (&result), &error));
  assert_ok (gocl_kernel_run_sync (slow, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 2);
  for (gsize j = 0; j < G_N_ELEMENTS (scene_lists); j++)
    for (const Scene *scene = scene_lists[j]; scene->name != NULL; scene++)
      if (scene_lists[j] != program_scenes && scene->prepare == NULL)
        assert_ok (play (scene, NULL, 0, &error));
}

static void
test_callbacks_that_cannot_be_trusted (void)
{
  gboolean *ways[] = { &faults->drop_callbacks, &faults->early_callbacks, &faults->late_callbacks,
                       &faults->lying_callbacks };
  gint references;

  play_all_that_wait ();
  gocl_cache_flush_sync ();
  references = count_settled_references ();
  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      *ways[i] = TRUE;
      play_all_that_wait ();
      *ways[i] = FALSE;
      await_references (references, "a callback", 0);
    }
}

/* The library's dynamic symbols that match @pattern, or NULL if the test is skipped. */
static GPtrArray *
list_symbols (const gchar *pattern)
{
  g_autofree gchar *library =
      g_test_build_filename (G_TEST_BUILT, "..", ".libs", "libgocl-1.0.so", NULL);
  const gchar *argv[] = { "nm", "-D", "--format=just-symbols", library, NULL };
  g_autofree gchar *output = NULL;
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) error = NULL;
  GPtrArray *names;

  if (n_unplayed > 0)
    {
      g_test_skip ("Only some of the scenes were chosen");
      return NULL;
    }
  assert_ok (g_spawn_sync (NULL, (gchar **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                           NULL, NULL, &error));
  words = g_strsplit_set (output, "@\n", -1);
  names = g_ptr_array_new_with_free_func (g_free);
  for (gchar **word = words; *word != NULL; word++)
    if (g_regex_match_simple (pattern, *word, 0, 0))
      g_ptr_array_add (names, g_strdup (*word));
  g_assert_cmpuint (names->len, >, 20);
  return names;
}

/* Nothing could be done if a release failed. */
static void
test_every_call_was_failed (void)
{
  g_autoptr (GPtrArray) names = list_symbols ("^cl(?!Release|SVMFree)[A-Z]");

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!has_word (failed->str, names->pdata[i]))
      {
        gboolean is_excused = has_word (excused->str, names->pdata[i]);

        g_test_message ("No scene %s %s", is_excused ? "here can fail" : "fails",
                        (gchar *) names->pdata[i]);
        if (!is_excused)
          g_test_fail ();
      }
}

/* A class is set up when its first object is made. */
static void
test_every_class_was_used (void)
{
  g_autoptr (GPtrArray) names = list_symbols ("^gocl_.*_get_type$");

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      GType type = ((GType (*) (void)) dlsym (RTLD_DEFAULT, names->pdata[i])) ();

      if (G_TYPE_IS_OBJECT (type) && g_type_class_peek (type) == NULL &&
          !has_word (excused->str, g_type_name (type)))
        g_test_fail_printf ("No scene uses %s", g_type_name (type));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  failed = g_string_new (" ");
  excused = g_string_new (" ");

  /* The first is nearest to Gocl, so it can fail what the others play. */
  faults = test_load_layer ("faults");
  compiler = test_load_layer ("compiler");
  gl_layer = test_load_layer ("gl-sharing");
  faults->hide_shared_memory = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (scene_lists); i++)
    for (const Scene *scene = scene_lists[i]; scene->name != NULL; scene++)
      {
        g_autofree gchar *path = g_strconcat ("/sweep/", scene->name, NULL);

        g_test_add_data_func (path, scene, test_scene);
        n_unplayed++;
      }
  g_test_add_func ("/sweep/callbacks-that-cannot-be-trusted",
                   test_callbacks_that_cannot_be_trusted);
  g_test_add_func ("/sweep/every-call-was-failed", test_every_call_was_failed);
  g_test_add_func ("/sweep/every-class-was-used", test_every_class_was_used);
  return g_test_run ();
}
