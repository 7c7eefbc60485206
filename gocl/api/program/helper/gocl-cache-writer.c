/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Builds the sources that the library gives it, and writes their cache entries. The library runs it
 * for drivers that take long to hand out a binary: see gocl-build-cache-helper.h. */

#include "config.h"

#include "gocl/api/core/gocl-device-list.h"
#include "gocl/program/gocl-binary.h"
#include "gocl/program/gocl-build-cache-helper.h"
#include "gocl/program/gocl-build-cache.h"
#include "gocl/program/gocl-compiler.h"
#include "gocl/source/gocl-disk-cache.h"
#include "gocl/util/gocl-thread.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 10
#define FOLDER_CHECK_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

/* Lets the library go on, and drops what was inherited from the application, except the standard
 * output. That stays open under another number, and tells the library when this process ends. */
static gboolean
detach (void)
{
  const struct rlimit no_core = { 0, 0 };
  pid_t child;

  closefrom (STDERR_FILENO + 1);
  child = fork ();
  if (child != 0)
    _exit (child < 0);

  setrlimit (RLIMIT_CORE, &no_core);
  setpriority (PRIO_PROCESS, 0, NICENESS);
  return setsid () >= 0 && fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) >= 0 &&
         dup2 (STDERR_FILENO, STDOUT_FILENO) >= 0;
}

/* Whoever removes the cache's folder does not want it filled again. */
static gpointer
exit_without_folder (gpointer folder)
{
  while (g_file_test (folder, G_FILE_TEST_IS_DIR))
    g_usleep (FOLDER_CHECK_INTERVAL);
  _exit (0);
}

/* One writer works at a time, so that they take one core in all, and none repeats another's work. */
static void
await_turn (const gchar *folder)
{
  gint lock = open (folder, O_RDONLY | O_CLOEXEC);

  if (lock >= 0)
    flock (lock, LOCK_EX);
}

static GoclContextState *
open_context (GPtrArray *all, const gchar *wanted)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  for (guint i = 0; i < all->len && chosen->len == 0; i++)
    {
      g_autofree gchar *description =
          gocl_binary_describe_device (&(GoclDeviceState){ .info = all->pdata[i] });

      if (g_str_equal (description, wanted))
        g_ptr_array_add (chosen, all->pdata[i]);
    }
  return chosen->len > 0 ? gocl_context_state_new (chosen, NULL) : NULL;
}

static void
write_entry (GoclContextState *context, GoclTranslationUnit *unit)
{
  g_autoptr (GPtrArray) devices = gocl_compiler_list_devices (context);
  g_autofree gchar *log = NULL;
  g_autoptr (GoclBuild) build = gocl_build_cache_load (devices, unit, &log);

  if (build == NULL && (build = gocl_compiler_build (devices, unit, FALSE, &log, NULL)) != NULL)
    gocl_build_cache_save (build, log);
}

static void
write_entries (GVariant *requests)
{
  g_autoptr (GPtrArray) all = gocl_device_list_new (NULL);
  const gchar *device, *name, *text, *options;
  GVariantIter iter;

  g_variant_iter_init (&iter, requests);
  while (all != NULL &&
         g_variant_iter_next (&iter, "(^&ay^&ay^&ay^&ay)", &device, &name, &text, &options))
    {
      g_autoptr (GoclContextState) context = open_context (all, device);
      g_autoptr (GoclTranslationUnit) unit = gocl_translation_unit_restore (name, text, options);

      if (context != NULL)
        write_entry (context, unit);
    }
}

int
main (void)
{
  g_autoptr (GMappedFile) input = g_mapped_file_new_from_fd (STDIN_FILENO, FALSE, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autofree gchar *folder = NULL;

  if (input == NULL || !detach ())
    return 1;

  /* The application's servers and its timeline are not this process's to use. */
  g_unsetenv ("GOCL_REMOTES");
  g_unsetenv ("GOCL_TRACE");

  bytes = g_mapped_file_get_bytes (input);
  folder = gocl_disk_cache_dup_path ();
  gocl_thread_start ("gocl-folder", exit_without_folder, folder, NULL);
  await_turn (folder);
  write_entries (
      g_variant_new_from_bytes (G_VARIANT_TYPE (GOCL_CACHE_REQUESTS_TYPE), bytes, FALSE));

  /* Nothing is left that a driver's orderly end would save. */
  _exit (0);
}
