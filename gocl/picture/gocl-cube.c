/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A file has keywords, and then a line of red, green and blue for each entry. "#" starts a comment. */

#include "gocl/picture/gocl-cube.h"

#include "gocl/util/gocl-error-util.h"

#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define CHUNK_SIZE 65536
#define MAX_QUOTED 60

typedef struct
{
  GArray *colors; /* of floats */
  guint side;     /* 0 until the file has stated it */
  guint line_number;
  GString *line; /* as much of it as has been read */
  gboolean follows_return;
} Parser;

static gboolean
refuse_line (const Parser *self, const gchar *problem, GError **error)
{
  g_autofree gchar *start = g_strndup (self->line->str, MAX_QUOTED);
  g_autofree gchar *quoted = g_utf8_make_valid (g_strstrip (start), -1);

  return gocl_invalid (error, "line %u, '%s', %s", self->line_number, quoted, problem);
}

/* Whether @text is exactly @count finite numbers. */
static gboolean
parse_numbers (const gchar *text, gfloat *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      gchar *end;
      gdouble number = g_ascii_strtod (text, &end);

      if (end == text || !(fabs (number) <= G_MAXFLOAT) ||
          (*end != '\0' && !g_ascii_isspace (*end)))
        return FALSE;
      numbers[i] = (gfloat) number;
      text = end;
    }
  return *text == '\0';
}

/* Returns the rest of @text if its first word is @keyword, or else NULL. */
static const gchar *
skip_keyword (const gchar *text, const gchar *keyword)
{
  gsize length = strcspn (text, " \t");

  return length == strlen (keyword) && g_ascii_strncasecmp (text, keyword, length) == 0
             ? text + length
             : NULL;
}

static gboolean
parse_size (Parser *self, const gchar *text, GError **error)
{
  gfloat side;

  if (self->side != 0)
    return refuse_line (self, "states the size a second time", error);
  if (!parse_numbers (text, &side, 1) || side != floorf (side) || side < 2 ||
      side > GOCL_MAX_LUT_SIDE)
    return refuse_line (
        self, "must state a whole number from 2 to " G_STRINGIFY (GOCL_MAX_LUT_SIDE), error);
  self->side = (guint) side;
  return TRUE;
}

static gboolean
parse_keyword (Parser *self, const gchar *text, GError **error)
{
  static const struct
  {
    const gchar *keyword;
    guint count;
    gfloat expected[3];
  } domains[] = { { "DOMAIN_MIN", 3, { 0, 0, 0 } },
                  { "DOMAIN_MAX", 3, { 1, 1, 1 } },
                  { "LUT_3D_INPUT_RANGE", 2, { 0, 1 } } };
  const gchar *rest;

  if (skip_keyword (text, "TITLE") != NULL)
    return TRUE;
  if ((rest = skip_keyword (text, "LUT_3D_SIZE")) != NULL)
    return parse_size (self, rest, error);
  if (skip_keyword (text, "LUT_1D_SIZE") != NULL)
    return refuse_line (self, "begins a 1D table, and only 3D tables are supported", error);
  for (gsize i = 0; i < G_N_ELEMENTS (domains); i++)
    if ((rest = skip_keyword (text, domains[i].keyword)) != NULL)
      {
        const gfloat *expected = domains[i].expected;
        gfloat found[3] = { 0 };

        return (parse_numbers (rest, found, domains[i].count) && found[0] == expected[0] &&
                found[1] == expected[1] && found[2] == expected[2]) ||
               refuse_line (self, "does not give the range 0 to 1, and no other is supported",
                            error);
      }
  return refuse_line (self, "has no keyword of a 3D .cube file", error);
}

static guint
count_entries (const Parser *self)
{
  return self->side * self->side * self->side;
}

static gboolean
parse_entry (Parser *self, const gchar *text, GError **error)
{
  gfloat color[3];

  if (self->side == 0)
    return refuse_line (self, "comes before LUT_3D_SIZE", error);
  if (!parse_numbers (text, color, 3))
    return refuse_line (self, "must be three numbers such as 0.5, with spaces between them", error);
  if (self->colors->len == 3 * count_entries (self))
    return refuse_line (self, "is an entry more than LUT_3D_SIZE allows", error);
  g_array_append_vals (self->colors, color, 3);
  return TRUE;
}

static gboolean
end_line (Parser *self, GError **error)
{
  gchar *text = self->line->str;

  if (self->line_number == 1 && g_str_has_prefix (text, BYTE_ORDER_MARK))
    g_string_erase (self->line, 0, strlen (BYTE_ORDER_MARK));
  text[strcspn (text, "#")] = '\0';
  if (*g_strstrip (text) != '\0' &&
      !(g_ascii_isalpha (*text) ? parse_keyword : parse_entry) (self, text, error))
    return FALSE;
  g_string_truncate (self->line, 0);
  self->line_number++;
  return TRUE;
}

/* A line ends with LF, CR or both. */
static gboolean
add_byte (Parser *self, gchar byte, GError **error)
{
  gboolean ends_pair = byte == '\n' && self->follows_return;

  self->follows_return = byte == '\r';
  if (byte == '\n' || byte == '\r')
    return ends_pair || end_line (self, error);
  if (byte == '\0')
    return gocl_invalid (error, "it is not text in ASCII or UTF-8, as line %u has a NUL byte",
                         self->line_number);
  if (self->line->len == GOCL_MAX_CUBE_LINE)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE, "line %u is longer than the limit of %d bytes",
                      self->line_number, GOCL_MAX_CUBE_LINE);
  g_string_append_c (self->line, byte);
  return TRUE;
}

GBytes *
gocl_cube_read (GInputStream *stream, guint *side, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) colors = g_array_new (FALSE, FALSE, sizeof (gfloat));
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree gchar *chunk = g_malloc (CHUNK_SIZE);
  Parser parser = { .colors = colors, .line_number = 1, .line = line };
  gsize size, total = 0;
  gpointer data;

  do
    {
      if (!g_input_stream_read_all (stream, chunk, CHUNK_SIZE, &size, cancellable, error))
        return NULL;
      if ((total += size) > GOCL_MAX_CUBE_SIZE)
        {
          gocl_fail (error, GOCL_ERROR_TOO_LARGE, "it is larger than the limit of 1 GiB");
          return NULL;
        }
      for (gsize i = 0; i < size; i++)
        if (!add_byte (&parser, chunk[i], error))
          return NULL;
    }
  while (size == CHUNK_SIZE);

  if (!end_line (&parser, error))
    return NULL;
  if (parser.side == 0)
    gocl_invalid (error, "it has no LUT_3D_SIZE");
  else if (colors->len < 3 * count_entries (&parser))
    gocl_invalid (error, "it ends after %u of its %u entries", colors->len / 3,
                  count_entries (&parser));
  else
    {
      *side = parser.side;
      data = g_array_steal (colors, &size);
      return g_bytes_new_take (data, size * sizeof (gfloat));
    }
  return NULL;
}
