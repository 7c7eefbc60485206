/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-ready-list.h"

static gint
compare (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  const GoclCommand *first = a, *second = b;

  if (first->priority != second->priority)
    return first->priority < second->priority ? -1 : 1;
  return (first->ready_serial > second->ready_serial) -
         (first->ready_serial < second->ready_serial);
}

void
gocl_ready_list_add (GoclReadyList *list, GoclCommand *command)
{
  command->ready_link.data = command;
  if (G_LIKELY (command->priority == G_PRIORITY_DEFAULT))
    {
      g_queue_push_tail_link (&list->usual, &command->ready_link);
      return;
    }

  if (list->others == NULL)
    list->others = g_sequence_new (NULL);
  command->ready_serial = list->n_sorted++;
  g_sequence_insert_sorted (list->others, command, compare, NULL);
}

gboolean
gocl_ready_list_remove (GoclReadyList *list, GoclCommand *command)
{
  if (command->ready_link.data == NULL)
    return FALSE;

  if (G_LIKELY (command->priority == G_PRIORITY_DEFAULT))
    g_queue_unlink (&list->usual, &command->ready_link);
  else
    g_sequence_remove (g_sequence_lookup (list->others, command, compare, NULL));
  command->ready_link.data = NULL;
  return TRUE;
}

GoclCommand *
gocl_ready_list_peek (const GoclReadyList *list)
{
  GoclCommand *usual = list->usual.head != NULL ? list->usual.head->data : NULL, *other;

  if (G_LIKELY (list->others == NULL) || g_sequence_is_empty (list->others))
    return usual;
  other = g_sequence_get (g_sequence_get_begin_iter (list->others));
  return usual == NULL || other->priority < G_PRIORITY_DEFAULT ? other : usual;
}

void
gocl_ready_list_clear (GoclReadyList *list)
{
  g_clear_pointer (&list->others, g_sequence_free);
}
