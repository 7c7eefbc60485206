/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-completion-source.h"

#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-spin-wait.h"

/* How long one dispatch may keep other sources waiting, in microseconds. */
#define TIME_BUDGET 400

#define TIDY_INTERVAL 256

/* Owned by its main context. */
struct _GoclCompletionSource
{
  GSource source;
  GMainContext *context;

  /* Engine lock. */
  GoclCompletion *posted; /* oldest first; read atomically without it */
  GoclCompletion *last_posted;

  /* Atomic. */
  gint may_sleep; /* the loop has found nothing, so a post must wake it */
  gint expects_soon;

  /* These belong to the owner of the context. */
  GoclCompletion *taken; /* oldest first */
  guint n_delivered;
  GoclSpin spin;
};

static GMutex table_mutex;
static GHashTable *completion_sources; /* by context */

static gboolean
has_completions (gpointer data)
{
  GoclCompletionSource *self = data;

  return self->taken != NULL || g_atomic_pointer_get (&self->posted) != NULL;
}

static gboolean
prepare (GSource *source, gint *timeout)
{
  GoclCompletionSource *self = (GoclCompletionSource *) source;
  gboolean expects_soon = g_atomic_int_exchange (&self->expects_soon, FALSE);

  *timeout = -1;
  /* A short kernel ends in less time than it takes to fall asleep and be woken. */
  if (has_completions (self) || (expects_soon && gocl_spin (&self->spin, has_completions, self)))
    return TRUE;

  g_atomic_int_set (&self->may_sleep, TRUE);
  return has_completions (self);
}

static gboolean
check (GSource *source)
{
  GoclCompletionSource *self = (GoclCompletionSource *) source;

  g_atomic_int_set (&self->may_sleep, FALSE);
  return has_completions (self);
}

/* glibc puts off merging and sorting freed blocks until a large one is asked for, and after 100,000
 * tasks that stalls the loop for milliseconds. Asking now and then keeps each share small. */
static void
tidy_heap (void)
{
  g_free (g_malloc (2048));
}

static gboolean
dispatch (GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  GoclCompletionSource *self = (GoclCompletionSource *) source;
  gint64 deadline = g_get_monotonic_time () + TIME_BUDGET;

  if (self->taken == NULL)
    {
      gocl_lock ();
      self->taken = g_atomic_pointer_exchange (&self->posted, NULL);
      gocl_unlock ();
    }

  /* A callback may run the loop, so the list is consistent at each call. */
  while (self->taken != NULL)
    {
      GoclCompletion *completion = self->taken;

      self->taken = completion->next;
      completion->deliver (completion);
      if (++self->n_delivered % TIDY_INTERVAL == 0)
        tidy_heap ();
      if (self->taken != NULL && g_get_monotonic_time () >= deadline)
        break;
    }
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&table_mutex);

  g_hash_table_remove (completion_sources, ((GoclCompletionSource *) source)->context);
}

static GSourceFuncs funcs = { .prepare = prepare,
                              .check = check,
                              .dispatch = dispatch,
                              .finalize = finalize };

GoclCompletionSource *
gocl_completion_source_expect (GMainContext *context, gboolean is_soon)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&table_mutex);
  GoclCompletionSource *self;

  if (completion_sources == NULL)
    completion_sources = g_hash_table_new (NULL, NULL);

  self = g_hash_table_lookup (completion_sources, context);
  if (self == NULL)
    {
      g_autoptr (GSource) source = g_source_new (&funcs, sizeof (GoclCompletionSource));

      self = (GoclCompletionSource *) source;
      self->context = context;
      g_source_set_static_name (source, "[gocl] completions");
      g_source_set_can_recurse (source, TRUE);
      g_source_attach (source, context);
      g_hash_table_insert (completion_sources, context, self);
    }

  if (is_soon)
    g_atomic_int_set (&self->expects_soon, TRUE);
  return self;
}

static void
wake (gpointer data)
{
  g_autoptr (GMainContext) context = data;

  g_main_context_wakeup (context);
}

void
gocl_completion_source_post_locked (GoclCompletionSource *self, GoclCompletion *completion)
{
  completion->next = NULL;
  if (self->posted == NULL)
    g_atomic_pointer_set (&self->posted, completion);
  else
    self->last_posted->next = completion;
  self->last_posted = completion;

  if (g_atomic_int_exchange (&self->may_sleep, FALSE))
    gocl_after_unlock (wake, g_main_context_ref (self->context));
}
