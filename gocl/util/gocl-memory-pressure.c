/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-memory-pressure.h"

#include "gocl/gocl-error.h"

static GMutex mutex;
static GSList *funcs; /* only ever prepended to, so the rest can be walked unlocked */

void
gocl_memory_pressure_add_handler (GoclMemoryPressureFunc func)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (g_slist_find (funcs, func) == NULL)
    g_atomic_pointer_set (&funcs, g_slist_prepend (funcs, func));
}

gboolean
gocl_memory_pressure_relieve (void)
{
  gboolean has_freed = FALSE;

  for (GSList *link = g_atomic_pointer_get (&funcs); link != NULL; link = link->next)
    has_freed |= ((GoclMemoryPressureFunc) link->data) ();
  return has_freed;
}

gboolean
gocl_memory_pressure_relieve_after (GError **error)
{
  if (!g_error_matches (*error, GOCL_ERROR, GOCL_ERROR_OUT_OF_MEMORY) ||
      !gocl_memory_pressure_relieve ())
    return FALSE;
  g_clear_error (error);
  return TRUE;
}
