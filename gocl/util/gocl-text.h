/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Quick ways to write generated source. Every array or tensor operation writes some, and printf() or
 * a GString call for each piece took half of an operation's time. */

#pragma once

#include <glib.h>
#include <string.h>

/* Once the loop is unrolled, the compiler knows the length of each literal. */
static inline __attribute__ ((always_inline)) void
gocl_text_append_all (GString *text, const gchar *const *pieces, gsize n_pieces)
{
#pragma GCC unroll 16
  for (gsize i = 0; i < n_pieces; i++)
    {
      gsize length = strlen (pieces[i]);

      if (G_LIKELY (text->len + length < text->allocated_len))
        {
          memcpy (text->str + text->len, pieces[i], length + 1);
          text->len += length;
        }
      else
        g_string_append (text, pieces[i]);
    }
}

/* Appends any number of strings. */
#define gocl_text_append(text, ...)                                                                \
  gocl_text_append_all ((text), (const gchar *[]){ __VA_ARGS__ },                                  \
                        G_N_ELEMENTS (((const gchar *[]){ __VA_ARGS__ })))

/* Writes backwards from @end, where the text ends already. */
static inline const gchar *
gocl_text_spell_before (gchar *end, guint number)
{
  do
    *--end = (gchar) ('0' + number % 10);
  while ((number /= 10) > 0);
  return end;
}

/* The decimal digits of @number. They are valid until the end of the enclosing block. */
#define GOCL_SPELL(number) gocl_text_spell_before ((gchar[11]){ 0 } + 10, (number))
