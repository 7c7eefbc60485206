/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "arguments.h"

#include "build.h"
#include "npy.h"
#include "pictures.h"

#include <string.h>

#define ZEROS "zeros"

static void
clear_argument (gpointer data)
{
  Argument *self = data;

  g_free (self->stated_type);
  g_clear_pointer (&self->content, g_bytes_unref);
  g_clear_object (&self->memory);
  g_clear_object (&self->tensor);
}

static gboolean
blame (const Argument *self, GError **error)
{
  g_prefix_error (error, "Argument '%s': ", self->name);
  return FALSE;
}

static gboolean
declare (Argument *self, GoclKernel *kernel, guint index, GError **error)
{
  const gchar *type = gocl_kernel_get_argument_type (kernel, index);
  g_autofree gchar *declaration = gocl_kernel_dup_argument_declaration (kernel, index);

  if (declaration == NULL)
    {
      g_set_error (error, GOCL_ERROR, GOCL_ERROR_UNSUPPORTED,
                   "The driver does not tell the names of this kernel's arguments");
      return FALSE;
    }
  self->name = gocl_kernel_get_argument_name (kernel, index);
  self->declared = gocl_kernel_get_argument_data_type (kernel, index);
  self->element = element_from_type (self->declared);
  if (strchr (type, '*') != NULL)
    self->kind = g_str_has_prefix (declaration, "local ") ? ARGUMENT_LOCAL : ARGUMENT_BUFFER;
  else if (g_str_equal (type, "sampler_t"))
    self->kind = ARGUMENT_SAMPLER;
  else if (g_pattern_match_simple ("image?d*_t", type))
    self->kind = ARGUMENT_IMAGE;
  return TRUE;
}

static gboolean
is_memory (const Argument *self)
{
  return self->kind == ARGUMENT_BUFFER || self->kind == ARGUMENT_IMAGE;
}

/* The library converts a value of any stated type for a typedef, but a buffer must fit it. */
static gboolean
may_state (const Argument *self, const gchar *type)
{
  g_autoptr (GoclDataType) stated = gocl_data_type_new (type, NULL);

  if (self->declared == NULL || stated == NULL)
    return TRUE;
  if (element_parse (gocl_data_type_get_name (self->declared)).scalar != NULL)
    return g_str_equal (gocl_data_type_get_name (self->declared), gocl_data_type_get_name (stated));
  return self->kind != ARGUMENT_BUFFER ||
         gocl_data_type_check_data (self->declared, stated, 0, 0, NULL);
}

/* Takes "TYPE:" off the front of the value. */
static gboolean
take_type (Argument *self, GError **error)
{
  g_autofree gchar *type = g_strndup (self->text, strcspn (self->text, ":"));
  Element stated = element_parse (type);

  if (stated.scalar == NULL || self->text[strlen (type)] != ':')
    return TRUE;
  if (!may_state (self, type))
    return tool_misuse (error, "%s is not the type that the kernel declares", type);
  self->element = stated;
  self->text += strlen (type) + 1;
  self->stated_type = g_steal_pointer (&type);
  return TRUE;
}

static gboolean
assign (GArray *arguments,
        GoclKernel *kernel,
        const gchar *word,
        gboolean is_output,
        GError **error)
{
  g_autofree gchar *name = g_strndup (word, strcspn (word, "="));
  const gchar *text = word + strlen (name);
  Argument *self;
  const gchar **place;
  gint index;

  if (*text == '\0' && !is_output)
    return tool_misuse (error, "Arguments are given as NAME=VALUE, unlike '%s'", word);
  index = gocl_kernel_find_argument (kernel, name, error);
  if (index < 0)
    return FALSE;
  self = &g_array_index (arguments, Argument, index);
  place = is_output ? &self->output : &self->text;
  if (*place != NULL)
    return tool_misuse (error, "Argument '%s' is given twice", name);
  if (g_str_equal (text, "="))
    return tool_misuse (error, "Argument '%s' needs a value after '='", name);
  if (is_output && !is_memory (self))
    return tool_misuse (error, "Argument '%s' is not a buffer or an image, so it is no output",
                        name);

  *place = *text == '=' ? text + 1 : text;
  return is_output || take_type (self, error) || blame (self, error);
}

static GBytes *
read_file (const gchar *path, GError **error)
{
  g_autofree gchar *input = tool_locate_input (path);
  gchar *data;
  gsize size;

  return g_file_get_contents (input, &data, &size, error) ? g_bytes_new_take (data, size) : NULL;
}

static gboolean
is_zeros (const Argument *self)
{
  return self->text == NULL || g_str_equal (self->text, ZEROS) ||
         g_str_has_prefix (self->text, ZEROS ":");
}

static gboolean
is_null (const Argument *self)
{
  return self->kind == ARGUMENT_BUFFER && self->output == NULL &&
         g_strcmp0 (self->text, "null") == 0;
}

/* Refuses a file whose name promises a format, if it would be taken or made as raw bytes. */
static gboolean
check_raw (const Argument *self, const gchar *path, GError **error)
{
  static const gchar *const texts[] = { ".csv", ".json", ".tsv", ".txt", NULL };
  static const gchar *const others[] = { ".avif", ".bmp", ".exr", ".gif", ".heic", ".jpeg", ".jpg",
                                         ".jxl",  ".npz", ".png", ".tif", ".tiff", ".webp", NULL };
  const gchar *dot = path != NULL ? strrchr (path, '.') : NULL;
  g_autofree gchar *extension = g_ascii_strdown (dot != NULL ? dot : "", -1);

  if (g_strv_contains (texts, extension) && self->element.scalar_size > 1)
    return tool_misuse (error,
                        "%s is named like text, but a file holds raw %s values. Numbers go in as "
                        "%s=1,2,3, and '-o %s' prints them",
                        path, self->element.scalar, self->name, self->name);
  if (g_strv_contains (others, extension) && !picture_is_named (path))
    return tool_misuse (error, "the format of %s is not supported; for raw bytes, name it *.raw",
                        path);
  return TRUE;
}

/* Decides whether the memory holds a picture, and checks that its output can be made. */
static gboolean
choose_layout (Argument *self, GError **error)
{
  gboolean gives_picture = self->output != NULL && picture_is_named (self->output);

  if (!check_raw (self, self->text, error) || !check_raw (self, self->output, error))
    return FALSE;
  if (self->kind == ARGUMENT_IMAGE && self->stated_type == NULL)
    self->element = element_parse ("uchar4");
  if (self->kind == ARGUMENT_IMAGE || gives_picture ||
      (self->text != NULL && picture_is_named (self->text)))
    {
      self->pixel_size = picture_get_pixel_size (self->element, error);
      if (self->pixel_size == 0)
        return FALSE;
    }
  if (self->output != NULL && npy_is_named (self->output))
    return numbers_check_element (self->element, error);
  if (gives_picture)
    return picture_check_writable (self->output, error);
  return g_strcmp0 (self->output, "") != 0 || numbers_check_element (self->element, error);
}

static gsize
get_unit (const Argument *self)
{
  return self->pixel_size != 0 ? self->pixel_size : element_get_size (self->element);
}

static gboolean
read_content (Argument *self, GoclContext *context, GError **error)
{
  g_autoptr (GVariant) numbers = NULL;
  gsize unit = get_unit (self), size;

  if (is_zeros (self))
    return self->text == NULL || g_str_equal (self->text, ZEROS) ||
           extent_parse (self->text + strlen (ZEROS ":"), &self->extent, error);
  if (g_str_equal (self->text, "null"))
    return tool_misuse (error, "an output or an image cannot be null");
  if (picture_is_named (self->text))
    return (self->content = picture_load (self->text, unit, &self->extent, error)) != NULL;

  numbers = numbers_parse (self->text);
  if (numbers != NULL)
    self->content = numbers_pack (numbers, self->element, error);
  else if (!npy_is_named (self->text))
    self->content = read_file (self->text, error);
  else if ((self->tensor = npy_load (context, self->text, self->element, error)) != NULL)
    self->content = gocl_tensor_read_sync (self->tensor, NULL, error);
  if (self->content == NULL)
    return FALSE;
  size = g_bytes_get_size (self->content);
  if (size == 0)
    return tool_misuse (error, "%s is empty", self->text);
  if (unit != 0 && size % unit != 0)
    return tool_misuse (error, "%s has %zu bytes, which do not make whole elements of %zu bytes",
                        self->text, size, unit);
  if (unit != 0)
    self->extent = (Extent){ 1, { size / unit, 1, 1 } };
  return TRUE;
}

/* The size of the first input picture, or else of the first zeros of two dimensions, or NULL. */
static const Extent *
find_picture (GArray *arguments)
{
  const Extent *zeros = NULL;

  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *self = &g_array_index (arguments, Argument, i);

      if (self->extent.dims == 2 && self->content != NULL)
        return &self->extent;
      if (self->extent.dims == 2 && zeros == NULL)
        zeros = &self->extent;
    }
  return zeros;
}

static gboolean
choose_global (GArray *arguments, Extent *global, GError **error)
{
  const Extent *picture = find_picture (arguments);

  if (global->dims == 0 && picture != NULL)
    *global = *picture;
  for (guint i = 0; i < arguments->len && global->dims == 0; i++)
    *global = g_array_index (arguments, Argument, i).extent;
  return global->dims > 0 ||
         tool_misuse (error, "No input tells the number of work-items, so give --global");
}

/* The axes of the picture's size that an argument with no value stands for, if any. */
static const gchar *
get_axes (const Argument *self)
{
  if (self->kind != ARGUMENT_VALUE || self->text != NULL)
    return NULL;
  if (g_str_equal (self->name, "size") && self->element.width == 2)
    return "01";
  if (g_str_equal (self->name, "width"))
    return "0";
  return g_str_equal (self->name, "height") ? "1" : NULL;
}

GArray *
arguments_read (GoclKernel *kernel, gchar **values, gchar **outputs, Extent *global, GError **error)
{
  g_autoptr (GArray) arguments = g_array_new (FALSE, TRUE, sizeof (Argument));

  g_array_set_clear_func (arguments, clear_argument);
  g_array_set_size (arguments, gocl_kernel_get_num_arguments (kernel));
  for (guint i = 0; i < arguments->len; i++)
    if (!declare (&g_array_index (arguments, Argument, i), kernel, i, error))
      return NULL;
  for (; *values != NULL; values++)
    if (!assign (arguments, kernel, *values, FALSE, error))
      return NULL;
  for (; outputs != NULL && *outputs != NULL; outputs++)
    if (!assign (arguments, kernel, *outputs, TRUE, error))
      return NULL;

  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *self = &g_array_index (arguments, Argument, i);

      if (self->text == NULL && self->output == NULL && get_axes (self) == NULL)
        {
          g_autofree gchar *signature = build_describe_kernel (kernel);

          tool_set_misuse (error, "Give %s=VALUE for %s", self->name, signature);
          return NULL;
        }
      if (is_memory (self) && !is_null (self) &&
          !(choose_layout (self, error) &&
            read_content (self, gocl_program_get_context (gocl_kernel_get_program (kernel)),
                          error)))
        {
          blame (self, error);
          return NULL;
        }
    }
  return choose_global (arguments, global, error) ? g_steal_pointer (&arguments) : NULL;
}

/* Gives zeros their size, and a picture its width and height. */
static gboolean
settle_extent (Argument *self, const Extent *global, const Extent *picture, GError **error)
{
  gsize n_pixels;

  if (self->content == NULL && get_unit (self) == 0)
    return tool_misuse (error, "its elements are not numbers, so state a type, as in float:" ZEROS);
  if (self->content == NULL && self->extent.dims == 0)
    self->extent = self->pixel_size != 0 ? *picture : *global;
  if (self->pixel_size == 0 || self->extent.dims == 2)
    return TRUE;

  if (picture->dims != 2 || self->extent.dims != 1 ||
      !extent_measure (picture, 1, &n_pixels, NULL) || n_pixels != self->extent.sizes[0])
    return tool_misuse (error, "the picture's width and height are not known, or do not fit the "
                               "data; give them as in --global=640x480");
  self->extent = *picture;
  return TRUE;
}

static gpointer
new_memory (const Argument *self, GoclContext *context, GError **error)
{
  GoclChannelType type = GOCL_CHANNEL_TYPE_UNORM_INT8;
  gsize size;

  if (self->kind == ARGUMENT_IMAGE)
    {
      if (self->stated_type != NULL)
        type = self->pixel_size == 4 ? GOCL_CHANNEL_TYPE_UNSIGNED_INT8 : GOCL_CHANNEL_TYPE_FLOAT;
      return gocl_image_new_2d (context, GOCL_CHANNEL_ORDER_RGBA, type, self->extent.sizes[0],
                                self->extent.sizes[1], NULL, error);
    }
  if (self->content != NULL)
    size = g_bytes_get_size (self->content);
  else if (!extent_measure (&self->extent, get_unit (self), &size, error))
    return NULL;
  return gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, size, error);
}

static gpointer
new_sampler (const gchar *text, GoclContext *context, GError **error)
{
  gboolean is_linear = g_str_equal (text, "linear");

  if (is_linear || g_str_equal (text, "nearest"))
    return gocl_sampler_new (context, FALSE, GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE,
                             is_linear ? GOCL_FILTER_MODE_LINEAR : GOCL_FILTER_MODE_NEAREST, error);
  tool_set_misuse (error, "a sampler is 'nearest' or 'linear', not '%s'", text);
  return NULL;
}

static GVariant *
select_axes (const Extent *extent, const gchar *axes)
{
  GVariant *sizes[2];

  for (gsize i = 0; axes[i] != '\0'; i++)
    sizes[i] = g_variant_new_uint64 (extent->sizes[axes[i] - '0']);
  return g_variant_ref_sink (g_variant_new_tuple (sizes, strlen (axes)));
}

/* Returns whether there is a @boxed to take. */
static gboolean
take_boxed (GValue *value, GType type, gpointer boxed)
{
  g_value_take_boxed (g_value_init (value, type), boxed);
  return boxed != NULL;
}

static gboolean
make_plain_value (const Argument *self, const Extent *picture, GValue *value, GError **error)
{
  g_auto (GValue) numbers = G_VALUE_INIT;

  g_value_take_variant (g_value_init (&numbers, G_TYPE_VARIANT),
                        self->text != NULL ? numbers_parse (self->text)
                                           : select_axes (picture, get_axes (self)));
  if (g_value_get_variant (&numbers) == NULL && self->element.scalar == NULL)
    return take_boxed (value, G_TYPE_BYTES, read_file (self->text, error));
  if (g_value_get_variant (&numbers) == NULL)
    return tool_misuse (error, "'%s' is not a number", self->text);
  if (self->element.scalar == NULL &&
      (self->declared == NULL || gocl_data_type_get_kind (self->declared) == GOCL_DATA_KIND_OPAQUE))
    return tool_misuse (error, "its type is not known, so state it, as in float:2.5");
  if (self->stated_type != NULL)
    return take_boxed (value, GOCL_TYPE_VALUE, gocl_value_new (self->stated_type, &numbers, error));

  g_value_copy (&numbers, g_value_init (value, G_TYPE_VARIANT));
  return TRUE;
}

static gboolean
make_value (Argument *self,
            GoclContext *context,
            const Extent *global,
            const Extent *picture,
            GValue *value,
            GError **error)
{
  guint64 size;

  if (self->kind == ARGUMENT_VALUE)
    return make_plain_value (self, picture, value, error);
  if (is_null (self))
    return take_boxed (value, GOCL_TYPE_VALUE, gocl_value_new_null ());
  if (self->kind == ARGUMENT_LOCAL)
    return number_parse_whole (self->text, 1, G_MAXSSIZE, &size)
               ? take_boxed (value, GOCL_TYPE_VALUE, gocl_value_new_local (size))
               : tool_misuse (error, "'%s' is not a number of bytes", self->text);

  if (self->kind == ARGUMENT_SAMPLER)
    g_value_take_object (g_value_init (value, G_TYPE_OBJECT),
                         new_sampler (self->text, context, error));
  else if (settle_extent (self, global, picture, error))
    {
      self->memory = new_memory (self, context, error);
      g_value_set_object (g_value_init (value, G_TYPE_OBJECT), self->memory);
    }
  return G_IS_VALUE (value) && g_value_get_object (value) != NULL;
}

gboolean
arguments_set (GArray *arguments, GoclKernel *kernel, const Extent *global, GError **error)
{
  GoclContext *context = gocl_program_get_context (gocl_kernel_get_program (kernel));
  const Extent *picture = find_picture (arguments);

  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *self = &g_array_index (arguments, Argument, i);
      g_auto (GValue) value = G_VALUE_INIT;

      if (!make_value (self, context, global, picture != NULL ? picture : global, &value, error))
        return blame (self, error);
      if (!gocl_kernel_set_argument_value (kernel, i, &value, error))
        return FALSE;
    }
  return TRUE;
}
