/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-argument-convert.h"

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/api/memory/gocl-sampler-private.h"
#include "gocl/api/program/gocl-value-private.h"
#include "gocl/util/gocl-limits.h"

#include <string.h>

static gboolean
mismatch (const GoclArgumentTarget *target, const gchar *given, GError **error)
{
  static const gchar *const wanted[] = {
    [GOCL_PARAMETER_VALUE] = "a value",     [GOCL_PARAMETER_GLOBAL] = "a buffer",
    [GOCL_PARAMETER_CONSTANT] = "a buffer", [GOCL_PARAMETER_LOCAL] = "an amount of local memory",
    [GOCL_PARAMETER_IMAGE] = "an image",    [GOCL_PARAMETER_SAMPLER] = "a sampler",
  };

  return gocl_invalid (error, "it takes %s, not %s", wanted[target->parameter->kind], given);
}

gboolean
gocl_argument_from_data (const GoclArgumentTarget *target,
                         gconstpointer data,
                         gsize size,
                         GError **error)
{
  GoclNumberType type = target->parameter->type;
  GoclArgument *argument = target->argument;
  gsize full_size =
      type.scalar != NULL ? gocl_number_type_get_size (type) : target->parameter->size;
  gpointer copy = argument->small;

  if (target->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (target, "raw bytes", error);
  if (full_size == 0)
    full_size = size;
  if (size != full_size && (type.width != 3 || size != full_size / 4 * 3))
    return gocl_invalid (error, "it takes %" G_GSIZE_FORMAT " bytes, not %" G_GSIZE_FORMAT,
                         full_size, size);
  if (size == 0 || size > GOCL_MAX_ARGUMENT_SIZE)
    return gocl_invalid (error, "a value has 1 to %u bytes, not %" G_GSIZE_FORMAT,
                         GOCL_MAX_ARGUMENT_SIZE, size);

  if (full_size > sizeof argument->small)
    {
      copy = g_malloc0 (full_size);
      argument->large = g_bytes_new_take (copy, full_size);
    }
  memcpy (copy, data, size);
  argument->kind = GOCL_ARGUMENT_DATA;
  argument->size = full_size;
  return TRUE;
}

gboolean
gocl_argument_from_local (const GoclArgumentTarget *target, gsize size, GError **error)
{
  if (target->parameter->kind != GOCL_PARAMETER_LOCAL)
    return mismatch (target, "local memory", error);
  if (size == 0 || size > G_MAXINT32)
    return gocl_invalid (error, "%" G_GSSIZE_FORMAT " bytes is no amount of local memory",
                         (gssize) size);

  target->argument->kind = GOCL_ARGUMENT_LOCAL;
  target->argument->size = size;
  return TRUE;
}

static gboolean
check_element_type (const GoclScalar *held, const GoclScalar *declared, GError **error)
{
  if (held == NULL || declared == NULL || held == declared || strcmp (held->name, "uchar") == 0)
    return TRUE;
  return gocl_invalid (error, "the buffer holds %s, not %s", held->name, declared->name);
}

static gboolean
from_memory (const GoclArgumentTarget *target,
             GoclArgumentKind kind,
             GoclMemory *memory,
             GError **error)
{
  if (!gocl_memory_check_open (memory, error))
    return FALSE;
  if (memory->context != target->context)
    return gocl_invalid (error, "the %s belongs to another context", memory->klass->noun);

  target->argument->kind = kind;
  target->argument->memory = gocl_memory_ref (memory);
  return TRUE;
}

gboolean
gocl_argument_from_buffer (const GoclArgumentTarget *target, GoclBuffer *buffer, GError **error)
{
  GoclMemory *memory;

  if (target->parameter->kind != GOCL_PARAMETER_GLOBAL &&
      target->parameter->kind != GOCL_PARAMETER_CONSTANT)
    return mismatch (target, buffer != NULL ? "a buffer" : "null", error);
  if (buffer == NULL)
    {
      target->argument->kind = GOCL_ARGUMENT_NULL;
      return TRUE;
    }

  memory = gocl_buffer_get_memory (buffer, error);
  return memory != NULL &&
         check_element_type (gocl_buffer_get_scalar (buffer), target->parameter->type.scalar,
                             error) &&
         from_memory (target, GOCL_ARGUMENT_MEMORY, memory, error);
}

/* Without argument info, an image or a sampler looks like a pointer or a value. */
static gboolean
may_be (const GoclParameter *parameter, GoclParameterKind kind)
{
  return parameter->kind == kind ||
         (parameter->type_name == NULL &&
          (parameter->kind == GOCL_PARAMETER_VALUE ||
           (parameter->kind == GOCL_PARAMETER_GLOBAL && kind == GOCL_PARAMETER_IMAGE)));
}

static gboolean
check_image (const GoclParameter *parameter, const GoclImageMemory *image, GError **error)
{
  gboolean is_read = parameter->access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY;

  if (parameter->type_name == NULL)
    return TRUE;

  /* The name of a typedef matches none. */
  for (guint type = 0; type < GOCL_N_IMAGE_TYPES; type++)
    if (type != image->desc.type &&
        g_str_has_suffix (parameter->type_name, gocl_image_type_get_name (type)))
      return gocl_invalid (error, "the image is an %s",
                           gocl_image_type_get_name (image->desc.type));

  if (is_read && image->memory.flags == CL_MEM_WRITE_ONLY)
    return gocl_invalid (error, "the kernel reads it, but the image is WRITE_ONLY");
  if (!parameter->is_const && image->memory.flags == CL_MEM_READ_ONLY)
    return gocl_invalid (error, "the kernel writes it, but the image is READ_ONLY");
  return TRUE;
}

gboolean
gocl_argument_from_image (const GoclArgumentTarget *target, GoclImage *image, GError **error)
{
  GoclImageMemory *memory;

  if (!may_be (target->parameter, GOCL_PARAMETER_IMAGE))
    return mismatch (target, "an image", error);

  memory = gocl_image_get_memory (image, error);
  return memory != NULL && check_image (target->parameter, memory, error) &&
         from_memory (target, GOCL_ARGUMENT_IMAGE, &memory->memory, error);
}

gboolean
gocl_argument_from_sampler (const GoclArgumentTarget *target, GoclSampler *sampler, GError **error)
{
  GoclSamplerState *state;

  if (!may_be (target->parameter, GOCL_PARAMETER_SAMPLER))
    return mismatch (target, "a sampler", error);

  /* PoCL takes it for a buffer, and crashes in the launch. */
  if (gocl_has_quirk (target->context, GOCL_QUIRK_NO_SAMPLER_TYPEDEF) &&
      target->parameter->type_name != NULL &&
      strcmp (target->parameter->type_name, "sampler_t") != 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "PoCL cannot pass a sampler to a typedef. Declare it as sampler_t");

  state = gocl_sampler_get_state (sampler, error);
  return state != NULL && from_memory (target, GOCL_ARGUMENT_SAMPLER, &state->memory, error);
}

static gboolean
from_numbers (const GoclArgumentTarget *target, const GValue *value, GError **error)
{
  GoclNumberType type = target->parameter->type;
  guint8 data[GOCL_MAX_NUMBER_SIZE];

  if (target->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (target, "a number", error);
  if (type.scalar == NULL && !gocl_number_get_stated_type (value, &type))
    return gocl_invalid (
        error, "Gocl does not know this type, so a bare number will not do. "
               "State its type with gocl_value_new() (Gocl.typed() in a script), or pass bytes");

  return gocl_number_convert (value, type, data, error) &&
         gocl_argument_from_data (target, data, gocl_number_type_get_size (type), error);
}

gboolean
gocl_argument_from_int32 (const GoclArgumentTarget *target,
                          const gint32 *numbers,
                          gsize count,
                          GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (count > GOCL_MAX_ARGUMENT_SIZE)
    return gocl_invalid (error, "%" G_GSIZE_FORMAT " numbers are too many", count);
  if (target->parameter->kind == GOCL_PARAMETER_VALUE && target->parameter->type.scalar == NULL)
    return gocl_argument_from_data (target, numbers, count * sizeof *numbers, error);

  /* A cl_int3 has four elements. */
  if (count == 4 && target->parameter->type.width == 3)
    count = 3;
  g_value_set_variant (
      g_value_init (&value, G_TYPE_VARIANT),
      g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, numbers, count, sizeof *numbers));
  return from_numbers (target, &value, error);
}

static gboolean
from_gocl_value (const GoclArgumentTarget *target, const GoclValue *value, GError **error)
{
  GoclNumberType declared = target->parameter->type;

  if (value->kind == GOCL_VALUE_NULL)
    return gocl_argument_from_buffer (target, NULL, error);
  if (value->kind == GOCL_VALUE_LOCAL)
    return gocl_argument_from_local (target, value->size, error);

  if (target->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (target, "a number", error);
  if (declared.scalar != NULL &&
      (declared.scalar != value->type.scalar || declared.width != value->type.width))
    return gocl_invalid (error, "the value's stated type, %s%.0u, is not the declared one",
                         value->type.scalar->name, value->type.width > 1 ? value->type.width : 0);
  return gocl_argument_from_data (target, value->data, value->size, error);
}

gboolean
gocl_argument_from_value (const GoclArgumentTarget *target, const GValue *value, GError **error)
{
  gpointer pointer;

  if (!G_IS_VALUE (value))
    return gocl_invalid (error, "the GValue is not initialised");
  if (gocl_number_is_held (value))
    return from_numbers (target, value, error);
  if (!g_value_fits_pointer (value))
    return mismatch (target, G_VALUE_TYPE_NAME (value), error);

  pointer = g_value_peek_pointer (value);
  if (pointer == NULL || (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_BUFFER (pointer)))
    return gocl_argument_from_buffer (target, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_IMAGE (pointer))
    return gocl_argument_from_image (target, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_SAMPLER (pointer))
    return gocl_argument_from_sampler (target, pointer, error);
  if (G_VALUE_HOLDS (value, GOCL_TYPE_VALUE))
    return from_gocl_value (target, pointer, error);
  if (G_VALUE_HOLDS (value, G_TYPE_BYTES))
    return gocl_argument_from_data (target, g_bytes_get_data (pointer, NULL),
                                    g_bytes_get_size (pointer), error);
  if (G_VALUE_HOLDS (value, G_TYPE_VALUE))
    return gocl_argument_from_value (target, pointer, error);
  if (G_VALUE_HOLDS_STRING (value))
    return mismatch (target, "a string", error);
  return mismatch (target,
                   G_VALUE_HOLDS_OBJECT (value) ? G_OBJECT_TYPE_NAME (pointer)
                                                : G_VALUE_TYPE_NAME (value),
                   error);
}
