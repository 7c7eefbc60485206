/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-npy.h"

#include "gocl/util/gocl-error-util.h"
#include "gocl/util/gocl-host-pool.h"

#include <string.h>

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE 6

/* NumPy itself refuses a header of more than 10,000 bytes. */
#define MAX_HEADER_SIZE 65536u
#define ALIGNMENT 64

#define HOST_ORDER (G_BYTE_ORDER == G_BIG_ENDIAN ? '>' : '<')

/* By GoclKind. */
static const gchar kind_letters[] = "biufc";

void
gocl_npy_free (GoclNpy *npy)
{
  g_clear_pointer (&npy->bytes, g_bytes_unref);
  g_free (npy);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclNpy, gocl_npy_free)

static gboolean
read_exactly (GInputStream *stream,
              gpointer data,
              gsize size,
              GCancellable *cancellable,
              GError **error)
{
  gsize n_read;

  return g_input_stream_read_all (stream, data, size, &n_read, cancellable, error) &&
         (n_read == size ||
          gocl_invalid (error, "it ends %" G_GSIZE_FORMAT " bytes too early", size - n_read));
}

static gchar *
read_header (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autofree gchar *header = NULL;
  guint8 start[MAGIC_SIZE + 2] = { 0 };
  guint32 size = 0;

  if (!g_input_stream_read_all (stream, start, sizeof start, NULL, cancellable, error))
    return NULL;
  if (memcmp (start, MAGIC, MAGIC_SIZE) != 0)
    gocl_invalid (error, memcmp (start, "PK", 2) == 0
                             ? "it is an archive, such as an .npz file: unpack it first"
                             : "it is not an .npy file");
  else if (start[MAGIC_SIZE] < 1 || start[MAGIC_SIZE] > 3)
    gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "its format has the unknown version %u",
               start[MAGIC_SIZE]);
  else if (!read_exactly (stream, &size, start[MAGIC_SIZE] == 1 ? 2 : 4, cancellable, error))
    return NULL;
  else if ((size = GUINT32_FROM_LE (size)) > MAX_HEADER_SIZE)
    gocl_fail (error, GOCL_ERROR_TOO_LARGE, "its header has %u bytes: the limit is %u", size,
               MAX_HEADER_SIZE);
  else if (read_exactly (stream, header = g_malloc0 (size + 1), size, cancellable, error))
    return g_utf8_make_valid (header, size);
  return NULL;
}

/* The header is a dictionary in Python's syntax. Returns what the one group in @pattern matches. */
static gchar *
find_entry (const gchar *header, const gchar *key, const gchar *pattern)
{
  g_autofree gchar *whole = g_strdup_printf ("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
  g_autoptr (GRegex) regex = g_regex_new (whole, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, header, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static gboolean
parse_type (GoclNpy *npy, const gchar *text, gboolean *is_swapped, GError **error)
{
  const gchar *kind =
      strlen (text) > 2 && strchr ("<>|=", text[0]) != NULL ? strchr (kind_letters, text[1]) : NULL;
  guint64 size;

  if (kind != NULL && g_ascii_string_to_unsigned (text + 2, 10, 1, 16, &size, NULL))
    npy->element = gocl_element_find ((GoclKind) (kind - kind_letters), (guint) size);
  *is_swapped = (text[0] == '<' || text[0] == '>') && text[0] != HOST_ORDER;
  return npy->element != NULL ||
         gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "a tensor cannot hold its type, '%s'", text);
}

/* Python 2 wrote an L after each number. */
static gboolean
parse_shape (GoclNpy *npy, const gchar *text, guint64 max_size, GError **error)
{
  g_auto (GStrv) items = g_strsplit_set (text, ", L", -1);
  gdouble size = 1, bound = 1;

  for (gchar **item = items; *item != NULL; item++)
    {
      guint64 length;

      if (**item == '\0')
        continue;
      length = g_ascii_strtoull (*item, NULL, 10);
      size *= (gdouble) length;
      bound *= (gdouble) MAX (length, 1);
      if (npy->shape.rank == GOCL_MAX_RANK || bound > GOCL_MAX_TENSOR_SIZE)
        return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                          "its shape is past the limit of %u axes or 2^48 elements", GOCL_MAX_RANK);
      npy->shape.lengths[npy->shape.rank++] = (gint64) length;
    }
  return size * npy->element->size <= (gdouble) max_size ||
         gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "its shape %s needs more than the %" G_GUINT64_FORMAT
                    " bytes that the device can allocate at once",
                    GOCL_SHAPE_TEXT (&npy->shape), max_size);
}

static gboolean
parse_header (GoclNpy *npy,
              const gchar *header,
              guint64 max_size,
              gboolean *is_swapped,
              GError **error)
{
  g_autofree gchar *fields = find_entry (header, "descr", "(\\[)");
  g_autofree gchar *type = find_entry (header, "descr", "['\"]([^'\"]*)['\"]");
  g_autofree gchar *order = find_entry (header, "fortran_order", "(True|False)");
  g_autofree gchar *shape = find_entry (header, "shape", "\\(([0-9L, ]*)\\)");

  if (fields != NULL)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "a tensor cannot hold its elements, which have named fields");
  if (type == NULL || order == NULL || shape == NULL)
    return gocl_invalid (error, "its header has no valid '%s'",
                         type == NULL    ? "descr"
                         : order == NULL ? "fortran_order"
                                         : "shape");
  npy->is_column_major = order[0] == 'T';
  return parse_type (npy, type, is_swapped, error) && parse_shape (npy, shape, max_size, error);
}

static void
swap_bytes (guint8 *data, gsize size, guint width)
{
  for (guint8 *number = data; number < data + size; number += width)
    for (guint i = 0; i < width / 2; i++)
      {
        guint8 first = number[i];

        number[i] = number[width - 1 - i];
        number[width - 1 - i] = first;
      }
}

static gboolean
read_content (GoclNpy *npy,
              GInputStream *stream,
              guint64 max_size,
              GCancellable *cancellable,
              GError **error)
{
  g_autofree gchar *header = read_header (stream, cancellable, error);
  gboolean is_swapped = FALSE;
  gsize size, n_extra;
  guint8 *data;

  if (header == NULL || !parse_header (npy, header, max_size, &is_swapped, error))
    return FALSE;
  size = (gsize) gocl_shape_get_size (&npy->shape) * npy->element->size;
  npy->bytes = gocl_host_pool_alloc (size, error);
  if (npy->bytes == NULL)
    return FALSE;

  data = (guint8 *) g_bytes_get_data (npy->bytes, NULL);
  if ((size > 0 && !read_exactly (stream, data, size, cancellable, error)) ||
      !g_input_stream_read_all (stream, &(guint8){ 0 }, 1, &n_extra, cancellable, error))
    return FALSE;
  if (is_swapped && size > 0)
    swap_bytes (data, size, gocl_element_get_real (npy->element)->size);
  return n_extra == 0 || gocl_invalid (error, "it goes on after its %s elements %s",
                                       npy->element->name, GOCL_SHAPE_TEXT (&npy->shape));
}

GoclNpy *
gocl_npy_load (GFile *file, guint64 max_size, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autoptr (GoclNpy) npy = g_new0 (GoclNpy, 1);
  g_autofree gchar *name = g_file_get_parse_name (file);

  if (stream == NULL)
    return NULL;
  if (read_content (npy, G_INPUT_STREAM (stream), max_size, cancellable, error))
    return g_steal_pointer (&npy);
  g_prefix_error (error, "Cannot load %s: ", name);
  return NULL;
}

/* Closing a stream with a cancelled cancellable leaves the file that it would replace alone. */
static gboolean
write_file (GFile *file,
            GOutputVector *parts,
            gsize n_parts,
            GCancellable *cancellable,
            GError **error)
{
  gboolean existed = g_file_query_exists (file, NULL);
  g_autoptr (GFileOutputStream) stream =
      g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, cancellable, error);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  if (stream == NULL)
    return FALSE;
  if (g_output_stream_writev_all (G_OUTPUT_STREAM (stream), parts, n_parts, NULL, cancellable,
                                  error) &&
      g_output_stream_close (G_OUTPUT_STREAM (stream), cancellable, error))
    return TRUE;

  g_cancellable_cancel (cancelled);
  g_output_stream_close (G_OUTPUT_STREAM (stream), cancelled, NULL);
  if (!existed)
    g_file_delete (file, NULL, NULL);
  return FALSE;
}

gboolean
gocl_npy_save (const GoclNpy *npy, GFile *file, GCancellable *cancellable, GError **error)
{
  const GoclElement *element = npy->element;
  g_autoptr (GString) content = g_string_new_len (MAGIC "\1\0\0\0", MAGIC_SIZE + 4);
  g_autofree gchar *name = NULL;
  gsize start = content->len, size;
  gconstpointer data = g_bytes_get_data (npy->bytes, &size);

  g_string_append_printf (content, "{'descr': '%c%c%u', 'fortran_order': %s, 'shape': %s, }",
                          element->size == 1 ? '|' : HOST_ORDER, kind_letters[element->kind],
                          element->size, npy->is_column_major ? "True" : "False",
                          GOCL_SHAPE_TEXT (&npy->shape));
  while ((content->len + 1) % ALIGNMENT != 0)
    g_string_append_c (content, ' ');
  g_string_append_c (content, '\n');
  content->str[start - 2] = (gchar) ((content->len - start) & 0xff);
  content->str[start - 1] = (gchar) ((content->len - start) >> 8);

  if (write_file (file, (GOutputVector[]){ { content->str, content->len }, { data, size } }, 2,
                  cancellable, error))
    return TRUE;
  name = g_file_get_parse_name (file);
  g_prefix_error (error, "Cannot save %s: ", name);
  return FALSE;
}
