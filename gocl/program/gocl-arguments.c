/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-arguments.h"

#include <string.h>

GoclArgument
gocl_argument_for_data (gconstpointer data, gsize size)
{
  GoclArgument argument = { .kind = GOCL_ARGUMENT_DATA, .size = size };

  if (size <= sizeof argument.small)
    memcpy (argument.small, data, size);
  else
    argument.large = g_bytes_new_static (data, size);
  return argument;
}

void
gocl_argument_clear (GoclArgument *argument)
{
  g_clear_pointer (&argument->memory, gocl_memory_unref);
  g_clear_pointer (&argument->large, g_bytes_unref);
  *argument = (GoclArgument){ 0 };
}

GoclArguments *
gocl_arguments_new (guint length)
{
  GoclArguments *arguments = g_malloc0 (sizeof (GoclArguments) + length * sizeof (GoclArgument));

  g_atomic_ref_count_init (&arguments->refs);
  arguments->length = length;
  return arguments;
}

GoclArguments *
gocl_arguments_ref (GoclArguments *arguments)
{
  g_atomic_ref_count_inc (&arguments->refs);
  return arguments;
}

void
gocl_arguments_unref (GoclArguments *arguments)
{
  if (!g_atomic_ref_count_dec (&arguments->refs))
    return;
  for (guint i = 0; i < arguments->length; i++)
    gocl_argument_clear (&arguments->items[i]);
  g_free (arguments);
}

GoclArguments *
gocl_arguments_copy (const GoclArguments *arguments)
{
  GoclArguments *copy = gocl_arguments_new (arguments->length);

  for (guint i = 0; i < copy->length; i++)
    {
      copy->items[i] = arguments->items[i];
      if (copy->items[i].memory != NULL)
        gocl_memory_ref (copy->items[i].memory);
      if (copy->items[i].large != NULL)
        g_bytes_ref (copy->items[i].large);
    }
  return copy;
}

GoclArguments *
gocl_arguments_unshare (GoclArguments *arguments)
{
  GoclArguments *copy;

  if (g_atomic_ref_count_compare (&arguments->refs, 1))
    return arguments;
  copy = gocl_arguments_copy (arguments);
  gocl_arguments_unref (arguments);
  return copy;
}
