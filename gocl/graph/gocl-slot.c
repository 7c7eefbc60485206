/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-slot.h"

/**
 * GoclSlot:
 *
 * A named place in a [class@Gocl.Graph], for a value that each run of the graph supplies.
 *
 * Since: 1.1
 */

/* A slot is its interned name, so there is nothing to copy or to free. */
static gpointer
copy_slot (gpointer slot)
{
  return slot;
}

static void
free_slot (gpointer slot G_GNUC_UNUSED)
{
}

G_DEFINE_BOXED_TYPE (GoclSlot, gocl_slot, copy_slot, free_slot)

/**
 * gocl_slot:
 * @name: the slot's name
 *
 * Gives the slot of that name, to use in place of a value in the steps of a graph.
 *
 * Returns: (transfer none): the slot, which is never freed
 *
 * Since: 1.1
 */
const GoclSlot *
gocl_slot (const gchar *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  return (const GoclSlot *) g_intern_string (name);
}

/**
 * gocl_slot_get_name:
 * @self: a slot
 *
 * Gets the name that the slot was made with.
 *
 * Returns: the name
 *
 * Since: 1.1
 */
const gchar *
gocl_slot_get_name (const GoclSlot *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const gchar *) self;
}
