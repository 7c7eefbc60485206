/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A command accesses either the whole of an outermost memory, or a part of it through a view.
 *
 * Accesses to parts are ordered among themselves by segments: the memory is cut wherever the range of a
 * pending command begins or ends. Accesses to the whole have a record of their own. So the time that a
 * command takes here depends on the pending commands that it meets, and never on the number of views.
 *
 * A command is dropped from a record as soon as a later one that follows it can stand for it. */

#include "gocl/engine/gocl-hazards.h"

#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"

/* The segment is invalid for commands whose serial is above @from and below poison_end(). */
typedef struct
{
  GoclFailure *failure;
  guint64 from;
  guint64 until;
} Poison;

/* The pending commands on some memory. Commands remove themselves when they retire. A set of commands
 * is a GHashTable, or NULL if it has always been empty. */
typedef struct
{
  GoclCommand *writer; /* the last one issued */
  GHashTable *readers; /* those issued since */
} Users;

typedef struct _Segment Segment;

struct _Segment
{
  gsize start;
  Segment *next;
  guint n_edges;   /* how many ranges begin or end at its start */
  Users users;     /* through views */
  GArray *poisons; /* NULL if there are none */
};

/* Guarded by the engine lock. */
struct _GoclHazards
{
  Users whole;
  Segment first;
  GTree *segments;  /* by start; NULL until a view is used */
  guint n_poisoned; /* segments */

  /* The commands on parts that an access to the whole must follow. */
  GHashTable *part_writers;
  GHashTable *part_readers;

  /* Serials. */
  guint64 last_whole_read;
  guint64 last_part_write;
};

/* One access of a command. */
typedef struct
{
  GoclCommand *command;
  GoclHazards *hazards;
  gsize start;
  gsize end;
  gsize root_size;
  gboolean is_whole;
  GoclFailure *failure; /* to poison it with, or that was found in it */
} Range;

static void
set_add (GHashTable **set, GoclCommand *command)
{
  if (*set == NULL)
    *set = g_hash_table_new (NULL, NULL);
  g_hash_table_add (*set, command);
}

static gboolean
set_is_empty (GHashTable *set)
{
  return set == NULL || g_hash_table_size (set) == 0;
}

static void
set_remove (GHashTable *set, GoclCommand *command)
{
  if (set != NULL)
    g_hash_table_remove (set, command);
}

static void
set_clear (GHashTable *set)
{
  if (!set_is_empty (set))
    g_hash_table_remove_all (set);
}

static void
copy_to_set (gpointer command, gpointer value G_GNUC_UNUSED, gpointer set)
{
  set_add (set, command);
}

static gboolean
is_unused (const Users *users)
{
  return users->writer == NULL && set_is_empty (users->readers);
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
add_poison (GoclHazards *hazards, Segment *segment, Poison poison)
{
  if (segment->poisons == NULL)
    {
      segment->poisons = g_array_new (FALSE, FALSE, sizeof (Poison));
      g_array_set_clear_func (segment->poisons, clear_poison);
      hazards->n_poisoned++;
    }
  gocl_failure_ref (poison.failure);
  g_array_append_val (segment->poisons, poison);
}

static Poison *
find_poison (Segment *segment, guint64 serial)
{
  for (guint i = segment->poisons != NULL ? segment->poisons->len : 0; i > 0; i--)
    {
      Poison *poison = &g_array_index (segment->poisons, Poison, i - 1);

      if (poison->from < serial && serial < poison_end (poison))
        return poison;
    }
  return NULL;
}

/* Drops the poisons that end before @serial. With no pending command, it drops all that have an end. */
static void
prune_poisons (GoclHazards *hazards, Segment *segment, guint64 serial)
{
  if (segment->poisons == NULL)
    return;
  if (is_unused (&segment->users) && is_unused (&hazards->whole))
    serial = G_MAXUINT64;

  for (guint i = segment->poisons->len; i > 0; i--)
    if (poison_end (&g_array_index (segment->poisons, Poison, i - 1)) < serial)
      g_array_remove_index_fast (segment->poisons, i - 1);
  if (segment->poisons->len == 0)
    {
      g_clear_pointer (&segment->poisons, g_array_unref);
      hazards->n_poisoned--;
    }
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  gsize first = ((const Segment *) a)->start, second = ((const Segment *) b)->start;

  return (first > second) - (first < second);
}

/* The segment that holds the byte at @offset. */
static Segment *
find_segment (GoclHazards *hazards, gsize offset)
{
  GTreeNode *after;

  if (offset == 0 || hazards->first.next == NULL)
    return &hazards->first;
  after = g_tree_upper_bound (hazards->segments, &(Segment){ .start = offset });
  return g_tree_node_key (after != NULL ? g_tree_node_previous (after)
                                        : g_tree_node_last (hazards->segments));
}

static void
split_segment (GoclHazards *hazards, Segment *left, gsize start)
{
  Segment *right = g_new (Segment, 1);

  *right = (Segment){ .start = start, .next = left->next, .users.writer = left->users.writer };
  if (left->users.readers != NULL)
    g_hash_table_foreach (left->users.readers, copy_to_set, &right->users.readers);
  for (guint i = 0; left->poisons != NULL && i < left->poisons->len; i++)
    add_poison (hazards, right, g_array_index (left->poisons, Poison, i));
  left->next = right;

  if (hazards->segments == NULL)
    {
      hazards->segments = g_tree_new (by_start);
      g_tree_insert (hazards->segments, &hazards->first, NULL);
    }
  g_tree_insert (hazards->segments, right, NULL);
}

/* Adds @change to the number of edges at both ends of @range, and cuts the memory there if need be. */
static void
count_edges (Range *range, gint change)
{
  const gsize ends[] = { range->start, range->end };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      Segment *segment;

      if (ends[i] == 0 || ends[i] >= range->root_size)
        continue;
      segment = find_segment (range->hazards, ends[i]);
      if (segment->start != ends[i])
        {
          split_segment (range->hazards, segment, ends[i]);
          segment = segment->next;
        }
      segment->n_edges += change;
    }
}

static void
clear_segment (Segment *segment)
{
  g_clear_pointer (&segment->users.readers, g_hash_table_unref);
  g_clear_pointer (&segment->poisons, g_array_unref);
}

/* Joins the segments in and around @range that nothing keeps apart. Where no range has an edge, each
 * pending command accesses both sides or neither, so the two can differ only in their poisons. */
static void
join_segments (Range *range)
{
  Segment *left = find_segment (range->hazards, range->start - (range->start > 0)), *right;

  while ((right = left->next) != NULL && right->start <= range->end)
    if (right->n_edges > 0 || left->poisons != NULL || right->poisons != NULL)
      left = right;
    else
      {
        left->next = right->next;
        g_tree_remove (range->hazards->segments, right);
        clear_segment (right);
        g_free (right);
      }
}

GoclHazards *
gocl_hazards_new (void)
{
  return g_new0 (GoclHazards, 1);
}

void
gocl_hazards_free (GoclHazards *hazards)
{
  for (Segment *segment = &hazards->first, *next; segment != NULL; segment = next)
    {
      next = segment->next;
      clear_segment (segment);
      if (segment != &hazards->first)
        g_free (segment);
    }
  g_clear_pointer (&hazards->segments, g_tree_unref);
  g_clear_pointer (&hazards->whole.readers, g_hash_table_unref);
  g_clear_pointer (&hazards->part_writers, g_hash_table_unref);
  g_clear_pointer (&hazards->part_readers, g_hash_table_unref);
  g_free (hazards);
}

guint
gocl_hazards_count_segments_locked (GoclHazards *hazards)
{
  return hazards->segments != NULL ? g_tree_nnodes (hazards->segments) : 1;
}

/* Calls @func for each access of @command in one of @modes. Each call gets the failure that the one
 * before has left in its range, starting with @failure, and the last one's is returned. */
static inline GoclFailure *
visit_ranges (GoclCommand *command,
              GoclAccessMode modes,
              void (*func) (Range *range),
              GoclFailure *failure)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (command->accesses[i].mode & modes)
      {
        GoclMemory *memory = command->accesses[i].memory, *root = gocl_memory_get_root (memory);
        gboolean is_whole = memory->size == root->size || memory->size == 0;
        Range range = { .command = command,
                        .hazards = root->hazards,
                        .start = is_whole ? 0 : memory->origin,
                        .end = is_whole ? G_MAXSIZE : memory->origin + memory->size,
                        .root_size = root->size,
                        .is_whole = is_whole,
                        .failure = failure };

        func (&range);
        failure = range.failure;
      }
  return failure;
}

static void
visit_segments (Range *range, void (*func) (Range *range, Segment *segment))
{
  for (Segment *segment = find_segment (range->hazards, range->start);
       segment != NULL && segment->start < range->end; segment = segment->next)
    func (range, segment);
}

static void
follow (gpointer earlier, gpointer value G_GNUC_UNUSED, gpointer command)
{
  if (earlier != NULL)
    gocl_scheduler_follow_locked (command, earlier);
}

static void
follow_all (GoclCommand *command, GHashTable *set)
{
  if (!set_is_empty (set))
    g_hash_table_foreach (set, follow, command);
}

static void
become_writer (GoclCommand *command, Users *users)
{
  follow (users->writer, NULL, command);
  follow_all (command, users->readers);
  set_clear (users->readers);
  users->writer = command;
}

static void
become_reader (GoclCommand *command, Users *users)
{
  if (users->writer == command)
    return;
  follow (users->writer, NULL, command);
  set_add (&users->readers, command);
}

static void
write_segment (Range *range, Segment *segment)
{
  GoclHazards *hazards = range->hazards;
  GoclCommand *previous = segment->users.writer;

  /* A previous writer that came after the readers of the whole has followed them already. */
  if (previous == NULL || previous->serial < hazards->last_whole_read)
    follow_all (range->command, hazards->whole.readers);
  set_remove (hazards->part_writers, previous);
  become_writer (range->command, &segment->users);
}

static void
enter_as_writer (Range *range)
{
  GoclHazards *hazards = range->hazards;
  GoclCommand *command = range->command;

  if (range->is_whole)
    {
      become_writer (command, &hazards->whole);
      follow_all (command, hazards->part_writers);
      follow_all (command, hazards->part_readers);
      set_clear (hazards->part_writers);
      set_clear (hazards->part_readers);
      return;
    }

  /* It follows the last reader of the whole, which has followed the earlier writers of parts. */
  if (hazards->last_whole_read >= hazards->last_part_write)
    set_clear (hazards->part_writers);
  hazards->last_part_write = command->serial;

  follow (hazards->whole.writer, NULL, command);
  count_edges (range, 1);
  visit_segments (range, write_segment);
  set_add (&hazards->part_writers, command);
}

static void
read_segment (Range *range, Segment *segment)
{
  become_reader (range->command, &segment->users);
}

static void
enter_as_reader (Range *range)
{
  GoclHazards *hazards = range->hazards;
  GoclCommand *command = range->command;

  if (!range->is_whole)
    {
      follow (hazards->whole.writer, NULL, command);
      count_edges (range, 1);
      visit_segments (range, read_segment);
      set_add (&hazards->part_readers, command);
      return;
    }

  /* It follows the last writer of a part, which has followed the earlier readers of the whole. */
  if (hazards->last_part_write > hazards->last_whole_read)
    set_clear (hazards->whole.readers);
  hazards->last_whole_read = command->serial;

  follow_all (command, hazards->part_writers);
  become_reader (command, &hazards->whole);
}

void
gocl_hazards_enter_locked (GoclCommand *command)
{
  visit_ranges (command, GOCL_ACCESS_WRITING, enter_as_writer, NULL);
  visit_ranges (command, GOCL_ACCESS_READ, enter_as_reader, NULL);
}

static void
remove_user (GoclCommand *command, Users *users)
{
  if (users->writer == command)
    users->writer = NULL;
  else
    set_remove (users->readers, command);
}

static void
leave_segment (Range *range, Segment *segment)
{
  remove_user (range->command, &segment->users);
  prune_poisons (range->hazards, segment, 0);
}

static void
leave (Range *range)
{
  GoclHazards *hazards = range->hazards;

  if (range->is_whole)
    {
      remove_user (range->command, &hazards->whole);
      if (G_LIKELY (hazards->n_poisoned == 0))
        return;
    }
  set_remove (hazards->part_writers, range->command);
  set_remove (hazards->part_readers, range->command);
  visit_segments (range, leave_segment);
  count_edges (range, -1);
  join_segments (range);
}

/* Whatever was issued before a writer has retired before it. */
static void
forget_in_segment (Range *range, Segment *segment)
{
  prune_poisons (range->hazards, segment, range->command->serial + 2);
}

static void
forget_earlier_poisons (Range *range)
{
  if (G_LIKELY (range->hazards->n_poisoned == 0))
    return;
  visit_segments (range, forget_in_segment);
  join_segments (range);
}

void
gocl_hazards_leave_locked (GoclCommand *command)
{
  visit_ranges (command, GOCL_ACCESS_WRITING, forget_earlier_poisons, NULL);
  visit_ranges (command, GOCL_ACCESS_READ | GOCL_ACCESS_WRITING, leave, NULL);
}

static void
end_poisons (Range *range, Segment *segment)
{
  Poison *poison;

  while ((poison = find_poison (segment, range->command->serial + 1)) != NULL)
    poison->until = range->command->serial + 1;
}

static void
poison_segment (Range *range, Segment *segment)
{
  Poison *current = find_poison (segment, range->command->serial + 1);

  if (current != NULL && current->failure == range->failure)
    return;

  /* The newer failure replaces the older, so that one report makes the segment usable again. */
  end_poisons (range, segment);
  prune_poisons (range->hazards, segment, 0);
  add_poison (range->hazards, segment,
              (Poison){ range->failure, range->command->serial, G_MAXUINT64 });
}

/* An invalid command has never entered, so the memory may have no cuts for it yet. */
static void
poison_range (Range *range)
{
  count_edges (range, 0);
  visit_segments (range, poison_segment);
}

void
gocl_hazards_poison_locked (GoclCommand *command, GoclFailure *failure)
{
  visit_ranges (command, GOCL_ACCESS_WRITING, poison_range, failure);
}

static void
unpoison_range (Range *range)
{
  if (G_UNLIKELY (range->hazards->n_poisoned > 0))
    visit_segments (range, end_poisons);
}

void
gocl_hazards_unpoison_locked (GoclCommand *command)
{
  visit_ranges (command, GOCL_ACCESS_WRITE_DISCARD, unpoison_range, NULL);
}

static void
find_failure_in_segment (Range *range, Segment *segment)
{
  Poison *current = find_poison (segment, range->command->serial);

  if (current != NULL && range->failure == NULL)
    range->failure = current->failure;
}

static void
find_failure (Range *range)
{
  if (G_UNLIKELY (range->hazards->n_poisoned > 0))
    visit_segments (range, find_failure_in_segment);
}

GoclFailure *
gocl_hazards_find_failure_locked (GoclCommand *command)
{
  return visit_ranges (command, GOCL_ACCESS_READ | GOCL_ACCESS_READ_WRITE, find_failure, NULL);
}
