/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-hazards.h"

#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-lock.h"

/* The segment is invalid for commands whose serial is above @from and below taint_end(). */
typedef struct
{
  GoclFailure *failure;
  guint64 from;
  guint64 until;
} Poison;

/* Owned by the outermost memory, and guarded by the engine lock. Commands remove themselves. */
struct _GoclSegment
{
  gsize start;
  GoclSegment *next;
  guint n_edges;       /* of views, at its start */
  GoclCommand *writer; /* the last one issued, until it retires */
  GHashTable *readers; /* those issued since, or NULL */
  GArray *poisons;     /* or NULL */
};

typedef void (*Visit) (GoclSegment *segment, GoclCommand *command, gpointer data);

/* Visits each segment that @command touches in one of @modes. */
static inline void
visit (GoclCommand *command, GoclAccessMode modes, Visit func, gpointer data)
{
  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclMemory *memory = command->accesses[i].memory;
      GoclSegment *segment = memory->first_segment;

      if (!(command->accesses[i].mode & modes))
        continue;
      do
        {
          func (segment, command, data);
          segment = segment->next;
        }
      while (segment != NULL && segment->start < memory->origin + memory->size);
    }
}

static guint64
poison_end (const Poison *poison)
{
  return MIN (poison->until, poison->failure->reported_serial);
}

static void
clear_poison (gpointer poison)
{
  gocl_failure_unref (((Poison *) poison)->failure);
}

static void
add_poison (GoclSegment *segment, Poison poison)
{
  if (segment->poisons == NULL)
    {
      segment->poisons = g_array_new (FALSE, FALSE, sizeof (Poison));
      g_array_set_clear_func (segment->poisons, clear_poison);
    }
  gocl_failure_ref (poison.failure);
  g_array_append_val (segment->poisons, poison);
}

static Poison *
find_poison (GoclSegment *segment, guint64 serial)
{
  for (guint i = segment->poisons != NULL ? segment->poisons->len : 0; i > 0; i--)
    {
      Poison *poison = &g_array_index (segment->poisons, Poison, i - 1);

      if (poison->from < serial && serial < poison_end (poison))
        return poison;
    }
  return NULL;
}

/* Drops the taints that end before @serial. */
static void
prune_poisons (GoclSegment *segment, guint64 serial)
{
  for (guint i = segment->poisons != NULL ? segment->poisons->len : 0; i > 0; i--)
    if (poison_end (&g_array_index (segment->poisons, Poison, i - 1)) < serial)
      g_array_remove_index_fast (segment->poisons, i - 1);
}

static gboolean
is_idle (GoclSegment *segment)
{
  return segment->writer == NULL &&
         (segment->readers == NULL || g_hash_table_size (segment->readers) == 0);
}

static void
add_reader (gpointer command, gpointer value G_GNUC_UNUSED, gpointer data)
{
  GoclSegment *segment = data;

  if (segment->readers == NULL)
    segment->readers = g_hash_table_new (NULL, NULL);
  g_hash_table_add (segment->readers, command);
}

void
gocl_hazards_init (GoclMemory *memory)
{
  memory->first_segment = g_new0 (GoclSegment, 1);
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  gsize first = ((const GoclSegment *) a)->start, second = ((const GoclSegment *) b)->start;

  return (first > second) - (first < second);
}

/* The segment of @root that holds the byte at @offset. */
static GoclSegment *
find (GoclMemory *root, gsize offset)
{
  GTreeNode *after = g_tree_upper_bound (root->segments, &(GoclSegment){ .start = offset });

  return g_tree_node_key (after != NULL ? g_tree_node_previous (after)
                                        : g_tree_node_last (root->segments));
}

/* Makes a segment of @root begin at @start, unless that is one of its ends. */
static void
add_edge (GoclMemory *root, gsize start)
{
  GoclSegment *left = find (root, start), *right;

  if (start == 0 || start == root->size)
    return;
  if (left->start == start)
    {
      left->n_edges++;
      return;
    }

  right = g_new (GoclSegment, 1);
  *right =
      (GoclSegment){ .start = start, .next = left->next, .n_edges = 1, .writer = left->writer };
  if (left->readers != NULL)
    g_hash_table_foreach (left->readers, add_reader, right);
  for (guint i = 0; left->poisons != NULL && i < left->poisons->len; i++)
    add_poison (right, g_array_index (left->poisons, Poison, i));

  left->next = right;
  g_tree_insert (root->segments, right, NULL);
}

static void
free_segment (GoclSegment *segment)
{
  g_clear_pointer (&segment->readers, g_hash_table_unref);
  g_clear_pointer (&segment->poisons, g_array_unref);
  g_free (segment);
}

static gboolean
has_poison (GoclSegment *segment)
{
  if (is_idle (segment))
    prune_poisons (segment, G_MAXUINT64);
  return segment->poisons != NULL && segment->poisons->len > 0;
}

/* Where no view has an edge, each pending command touches both sides or neither, so the two
 * segments can differ only in what failed. */
static void
remove_edge (GoclMemory *root, gsize start)
{
  GoclSegment *left, *right;

  if (start == 0 || start == root->size)
    return;
  left = find (root, start - 1);
  right = left->next;
  if (--right->n_edges > 0 || has_poison (left) || has_poison (right))
    return;

  left->next = right->next;
  g_tree_remove (root->segments, right);
  free_segment (right);
}

void
gocl_hazards_init_view_locked (GoclMemory *view)
{
  GoclMemory *root = gocl_memory_get_root (view);

  if (root->segments == NULL)
    {
      root->segments = g_tree_new (by_start);
      g_tree_insert (root->segments, root->first_segment, NULL);
    }
  add_edge (root, view->origin);
  add_edge (root, view->origin + view->size);
  view->first_segment = view->size > 0 ? find (root, view->origin) : root->first_segment;
}

void
gocl_hazards_clear (GoclMemory *memory)
{
  if (memory->parent != NULL)
    {
      gocl_lock ();
      remove_edge (gocl_memory_get_root (memory), memory->origin);
      remove_edge (gocl_memory_get_root (memory), memory->origin + memory->size);
      gocl_unlock ();
      return;
    }

  g_clear_pointer (&memory->segments, g_tree_unref);
  while (memory->first_segment != NULL)
    {
      GoclSegment *segment = memory->first_segment;

      memory->first_segment = segment->next;
      free_segment (segment);
    }
}

static void
precede (gpointer reader, gpointer value G_GNUC_UNUSED, gpointer writer)
{
  gocl_scheduler_follow_locked (writer, reader);
}

static void
enter_as_writer (GoclSegment *segment, GoclCommand *command, gpointer data G_GNUC_UNUSED)
{
  if (segment->writer != NULL)
    gocl_scheduler_follow_locked (command, segment->writer);
  if (segment->readers != NULL && g_hash_table_size (segment->readers) > 0)
    {
      g_hash_table_foreach (segment->readers, precede, command);
      g_hash_table_remove_all (segment->readers);
    }
  segment->writer = command;
}

static void
enter_as_reader (GoclSegment *segment, GoclCommand *command, gpointer data G_GNUC_UNUSED)
{
  if (segment->writer == command)
    return;
  if (segment->writer != NULL)
    gocl_scheduler_follow_locked (command, segment->writer);
  add_reader (command, NULL, segment);
}

void
gocl_hazards_enter_locked (GoclCommand *command)
{
  visit (command, GOCL_ACCESS_WRITING, enter_as_writer, NULL);
  visit (command, GOCL_ACCESS_READ, enter_as_reader, NULL);
}

static void
leave (GoclSegment *segment, GoclCommand *command, gpointer data G_GNUC_UNUSED)
{
  if (segment->writer == command)
    segment->writer = NULL;
  else if (segment->readers != NULL)
    g_hash_table_remove (segment->readers, command);

  if (segment->poisons != NULL && is_idle (segment))
    prune_poisons (segment, G_MAXUINT64);
}

/* Whatever was issued before a writer has retired before it. */
static void
forget_earlier (GoclSegment *segment, GoclCommand *command, gpointer data G_GNUC_UNUSED)
{
  prune_poisons (segment, command->serial + 2);
}

void
gocl_hazards_leave_locked (GoclCommand *command)
{
  visit (command, GOCL_ACCESS_WRITING, forget_earlier, NULL);
  visit (command, GOCL_ACCESS_READ | GOCL_ACCESS_WRITING, leave, NULL);
}

static void
end_poisons (GoclSegment *segment, GoclCommand *command, gpointer data G_GNUC_UNUSED)
{
  Poison *poison;

  while ((poison = find_poison (segment, command->serial + 1)) != NULL)
    poison->until = command->serial + 1;
}

static void
poison (GoclSegment *segment, GoclCommand *command, gpointer failure)
{
  Poison *current = find_poison (segment, command->serial + 1);

  if (current != NULL && current->failure == failure)
    return;

  /* The newer failure speaks for the segment, so that one report makes it usable again. */
  end_poisons (segment, command, NULL);
  if (is_idle (segment))
    prune_poisons (segment, G_MAXUINT64);
  add_poison (segment, (Poison){ failure, command->serial, G_MAXUINT64 });
}

void
gocl_hazards_poison_locked (GoclCommand *command, GoclFailure *failure)
{
  visit (command, GOCL_ACCESS_WRITING, poison, failure);
}

void
gocl_hazards_unpoison_locked (GoclCommand *command)
{
  visit (command, GOCL_ACCESS_WRITE_DISCARD, end_poisons, NULL);
}

static void
note_failure (GoclSegment *segment, GoclCommand *command, gpointer data)
{
  GoclFailure **found = data;
  Poison *current = find_poison (segment, command->serial);

  if (current != NULL && *found == NULL)
    *found = current->failure;
}

GoclFailure *
gocl_hazards_find_failure_locked (GoclCommand *command)
{
  GoclFailure *found = NULL;

  visit (command, GOCL_ACCESS_READ | GOCL_ACCESS_READ_WRITE, note_failure, &found);
  return found;
}
