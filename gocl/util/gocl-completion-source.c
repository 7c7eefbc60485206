/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-completion-source.h"

#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-spin-wait.h"

/* How long one dispatch may keep other sources waiting, in microseconds. */
#define TIME_BUDGET 400

#define TIDY_INTERVAL 256

/* Owned by its main context. */
struct _GoclDispatcher
{
  GSource source;
  GMainContext *context;

  /* Engine lock. */
  GoclPost *posted; /* oldest first; read atomically without it */
  GoclPost *last_posted;

  /* Atomic. */
  gint may_sleep; /* the loop has found nothing, so a post must wake it */
  gint expects_soon;

  /* These belong to the owner of the context. */
  GoclPost *taken; /* oldest first */
  guint n_delivered;
  GoclSpin spin;
};

static GMutex table_mutex;
static GHashTable *dispatchers; /* by context */

static gboolean
has_posts (gpointer data)
{
  GoclDispatcher *self = data;

  return self->taken != NULL || g_atomic_pointer_get (&self->posted) != NULL;
}

static gboolean
prepare (GSource *source, gint *timeout)
{
  GoclDispatcher *self = (GoclDispatcher *) source;
  gboolean expects_soon = g_atomic_int_exchange (&self->expects_soon, FALSE);

  *timeout = -1;
  /* A short kernel ends in less time than it takes to fall asleep and be woken. */
  if (has_posts (self) || (expects_soon && gocl_spin (&self->spin, has_posts, self)))
    return TRUE;

  g_atomic_int_set (&self->may_sleep, TRUE);
  return has_posts (self);
}

static gboolean
check (GSource *source)
{
  GoclDispatcher *self = (GoclDispatcher *) source;

  g_atomic_int_set (&self->may_sleep, FALSE);
  return has_posts (self);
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
  GoclDispatcher *self = (GoclDispatcher *) source;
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
      GoclPost *post = self->taken;

      self->taken = post->next;
      post->deliver (post);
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

  g_hash_table_remove (dispatchers, ((GoclDispatcher *) source)->context);
}

static GSourceFuncs funcs = { .prepare = prepare,
                              .check = check,
                              .dispatch = dispatch,
                              .finalize = finalize };

GoclDispatcher *
gocl_dispatcher_expect (GMainContext *context, gboolean is_soon)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&table_mutex);
  GoclDispatcher *self;

  if (dispatchers == NULL)
    dispatchers = g_hash_table_new (NULL, NULL);

  self = g_hash_table_lookup (dispatchers, context);
  if (self == NULL)
    {
      g_autoptr (GSource) source = g_source_new (&funcs, sizeof (GoclDispatcher));

      self = (GoclDispatcher *) source;
      self->context = context;
      g_source_set_static_name (source, "[gocl] completions");
      g_source_set_can_recurse (source, TRUE);
      g_source_attach (source, context);
      g_hash_table_insert (dispatchers, context, self);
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
gocl_dispatcher_post_locked (GoclDispatcher *self, GoclPost *post)
{
  post->next = NULL;
  if (self->posted == NULL)
    g_atomic_pointer_set (&self->posted, post);
  else
    self->last_posted->next = post;
  self->last_posted = post;

  if (g_atomic_int_exchange (&self->may_sleep, FALSE))
    gocl_after_unlock (wake, g_main_context_ref (self->context));
}
