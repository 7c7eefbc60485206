/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells ThreadSanitizer how GLib synchronises, which it cannot see in a GLib that was built without
 * it. Link it into the test program, where it stands in front of GLib. */

#include "config.h"

#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__ (&name)) find_real (#name, &real))

static gpointer
find_real (const gchar *name, gpointer *cache)
{
  if (__atomic_load_n (cache, __ATOMIC_RELAXED) == NULL)
    __atomic_store_n (cache, dlsym (RTLD_NEXT, name), __ATOMIC_RELAXED);
  return __atomic_load_n (cache, __ATOMIC_RELAXED);
}

/* clang-format off */

/* What came before the call is published at @before, and what follows sees all at @after. */
#define WRAP(name, parameters, arguments, before, after) \
  void (name) parameters { \
    static gpointer real; \
    if (before) __tsan_release ((gpointer) (before)); \
    REAL (name) arguments; \
    if (after) __tsan_acquire ((gpointer) (after)); \
  }
#define WRAP_RESULT(type, name, parameters, arguments, before, after) \
  type (name) parameters { \
    static gpointer real; \
    type result; \
    if (before) __tsan_release ((gpointer) (before)); \
    result = REAL (name) arguments; \
    if (after) __tsan_acquire ((gpointer) (after)); \
    return result; \
  }

WRAP (g_mutex_lock, (GMutex *mutex), (mutex), NULL, mutex)
WRAP (g_mutex_unlock, (GMutex *mutex), (mutex), mutex, NULL)
WRAP_RESULT (gboolean, g_mutex_trylock, (GMutex *mutex), (mutex), NULL, result ? mutex : NULL)
WRAP (g_cond_wait, (GCond *cond, GMutex *mutex), (cond, mutex), mutex, mutex)
WRAP_RESULT (gboolean, g_cond_wait_until, (GCond *cond, GMutex *mutex, gint64 time), (cond, mutex, time), mutex, mutex)
WRAP_RESULT (gboolean, g_once_init_enter, (volatile void *place), (place), NULL, place)
WRAP (g_once_init_leave, (volatile void *place, gsize value), (place, value), place, NULL)
WRAP_RESULT (gboolean, g_atomic_ref_count_dec, (gatomicrefcount *count), (count), count, result ? count : NULL)
WRAP_RESULT (gboolean, g_atomic_ref_count_compare, (gatomicrefcount *count, gint value), (count, value), NULL, count)

/* clang-format on */

/* The last to let go of a box clears it, after all that the others did with it. */
static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  if (clear_box != NULL)
    clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  static gpointer real;

  __tsan_release (box);
  clear_box = clear;
  REAL (g_atomic_rc_box_release_full) (box, acquire_and_clear);
}

/* One thread initialises a class, before any thread makes an instance of it. */
static void
init_and_release_class (gpointer klass, gpointer data)
{
  GClassInitFunc init = (GClassInitFunc) g_type_get_qdata (
      G_TYPE_FROM_CLASS (klass), g_quark_from_static_string ("class-init"));

  init (klass, data);
  __tsan_release (klass);
}

static void
acquire_class_and_init (GTypeInstance *instance, gpointer klass)
{
  GInstanceInitFunc init = (GInstanceInitFunc) g_type_get_qdata (
      G_TYPE_FROM_INSTANCE (instance), g_quark_from_static_string ("instance-init"));

  __tsan_acquire (instance->g_class);
  init (instance, klass);
}

GType
g_type_register_static_simple (GType parent,
                               const gchar *name,
                               guint class_size,
                               GClassInitFunc class_init,
                               guint instance_size,
                               GInstanceInitFunc instance_init,
                               GTypeFlags flags)
{
  static gpointer real;
  GType type = REAL (g_type_register_static_simple) (
      parent, name, class_size, class_init != NULL ? init_and_release_class : NULL, instance_size,
      instance_init != NULL ? acquire_class_and_init : NULL, flags);

  g_type_set_qdata (type, g_quark_from_static_string ("class-init"), (gpointer) class_init);
  g_type_set_qdata (type, g_quark_from_static_string ("instance-init"), (gpointer) instance_init);
  return type;
}
