/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-argument-convert.h"

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/api/memory/gocl-sampler-private.h"
#include "gocl/api/program/gocl-value-private.h"
#include "gocl/util/gocl-limits.h"

#include <string.h>

static gboolean
mismatch (const GoclSlot *slot, const gchar *given, GError **error)
{
  static const gchar *const wanted[] = {
    [GOCL_PARAMETER_VALUE] = "a value",     [GOCL_PARAMETER_GLOBAL] = "a buffer",
    [GOCL_PARAMETER_CONSTANT] = "a buffer", [GOCL_PARAMETER_LOCAL] = "an amount of local memory",
    [GOCL_PARAMETER_IMAGE] = "an image",    [GOCL_PARAMETER_SAMPLER] = "a sampler",
  };

  return gocl_invalid (error, "it takes %s, not %s", wanted[slot->parameter->kind], given);
}

gboolean
gocl_argument_from_data (const GoclSlot *slot, gconstpointer data, gsize size, GError **error)
{
  GoclNumberType type = slot->parameter->type;
  GoclArgument *argument = slot->argument;
  gsize full_size = type.scalar != NULL ? gocl_number_type_get_size (type) : slot->parameter->size;
  gpointer copy = argument->small;

  if (slot->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (slot, "raw bytes", error);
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
gocl_argument_from_local (const GoclSlot *slot, gsize size, GError **error)
{
  if (slot->parameter->kind != GOCL_PARAMETER_LOCAL)
    return mismatch (slot, "local memory", error);
  if (size == 0 || size > G_MAXINT32)
    return gocl_invalid (error, "%" G_GSSIZE_FORMAT " bytes is no amount of local memory",
                         (gssize) size);

  slot->argument->kind = GOCL_ARGUMENT_LOCAL;
  slot->argument->size = size;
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
from_memory (const GoclSlot *slot, GoclArgumentKind kind, GoclMemory *memory, GError **error)
{
  if (!gocl_memory_check_open (memory, error))
    return FALSE;
  if (memory->context != slot->context)
    return gocl_invalid (error, "the %s belongs to another context", memory->klass->noun);

  slot->argument->kind = kind;
  slot->argument->memory = gocl_memory_ref (memory);
  return TRUE;
}

gboolean
gocl_argument_from_buffer (const GoclSlot *slot, GoclBuffer *buffer, GError **error)
{
  GoclMemory *memory;

  if (slot->parameter->kind != GOCL_PARAMETER_GLOBAL &&
      slot->parameter->kind != GOCL_PARAMETER_CONSTANT)
    return mismatch (slot, buffer != NULL ? "a buffer" : "null", error);
  if (buffer == NULL)
    {
      slot->argument->kind = GOCL_ARGUMENT_NULL;
      return TRUE;
    }

  memory = gocl_buffer_get_memory (buffer, error);
  return memory != NULL &&
         check_element_type (gocl_buffer_get_scalar (buffer), slot->parameter->type.scalar,
                             error) &&
         from_memory (slot, GOCL_ARGUMENT_MEMORY, memory, error);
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
gocl_argument_from_image (const GoclSlot *slot, GoclImage *image, GError **error)
{
  GoclImageMemory *memory;

  if (!may_be (slot->parameter, GOCL_PARAMETER_IMAGE))
    return mismatch (slot, "an image", error);

  memory = gocl_image_get_memory (image, error);
  return memory != NULL && check_image (slot->parameter, memory, error) &&
         from_memory (slot, GOCL_ARGUMENT_IMAGE, &memory->memory, error);
}

gboolean
gocl_argument_from_sampler (const GoclSlot *slot, GoclSampler *sampler, GError **error)
{
  GoclSamplerState *state;

  if (!may_be (slot->parameter, GOCL_PARAMETER_SAMPLER))
    return mismatch (slot, "a sampler", error);

  /* PoCL takes it for a buffer, and crashes in the launch. */
  if (gocl_has_quirk (slot->context, GOCL_QUIRK_NO_SAMPLER_TYPEDEF) &&
      slot->parameter->type_name != NULL && strcmp (slot->parameter->type_name, "sampler_t") != 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "PoCL cannot pass a sampler to a typedef. Declare it as sampler_t");

  state = gocl_sampler_get_state (sampler, error);
  return state != NULL && from_memory (slot, GOCL_ARGUMENT_SAMPLER, &state->memory, error);
}

static gboolean
from_numbers (const GoclSlot *slot, const GValue *value, GError **error)
{
  GoclNumberType type = slot->parameter->type;
  guint8 data[GOCL_MAX_NUMBER_SIZE];

  if (slot->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (slot, "a number", error);
  if (type.scalar == NULL && !gocl_number_get_stated_type (value, &type))
    return gocl_invalid (
        error, "Gocl does not know this type, so a bare number will not do. "
               "State its type with gocl_value_new() (Gocl.typed() in a script), or pass bytes");

  return gocl_number_convert (value, type, data, error) &&
         gocl_argument_from_data (slot, data, gocl_number_type_get_size (type), error);
}

gboolean
gocl_argument_from_int32 (const GoclSlot *slot, const gint32 *numbers, gsize count, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (count > GOCL_MAX_ARGUMENT_SIZE)
    return gocl_invalid (error, "%" G_GSIZE_FORMAT " numbers are too many", count);
  if (slot->parameter->kind == GOCL_PARAMETER_VALUE && slot->parameter->type.scalar == NULL)
    return gocl_argument_from_data (slot, numbers, count * sizeof *numbers, error);

  /* A cl_int3 has four elements. */
  if (count == 4 && slot->parameter->type.width == 3)
    count = 3;
  g_value_set_variant (
      g_value_init (&value, G_TYPE_VARIANT),
      g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, numbers, count, sizeof *numbers));
  return from_numbers (slot, &value, error);
}

static gboolean
from_gocl_value (const GoclSlot *slot, const GoclValue *value, GError **error)
{
  GoclNumberType declared = slot->parameter->type;

  if (value->kind == GOCL_VALUE_NULL)
    return gocl_argument_from_buffer (slot, NULL, error);
  if (value->kind == GOCL_VALUE_LOCAL)
    return gocl_argument_from_local (slot, value->size, error);

  if (slot->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (slot, "a number", error);
  if (declared.scalar != NULL &&
      (declared.scalar != value->type.scalar || declared.width != value->type.width))
    return gocl_invalid (error, "the value's stated type, %s%.0u, is not the declared one",
                         value->type.scalar->name, value->type.width > 1 ? value->type.width : 0);
  return gocl_argument_from_data (slot, value->data, value->size, error);
}

gboolean
gocl_argument_from_value (const GoclSlot *slot, const GValue *value, GError **error)
{
  gpointer pointer;

  if (!G_IS_VALUE (value))
    return gocl_invalid (error, "the GValue is not initialised");
  if (gocl_number_is_held (value))
    return from_numbers (slot, value, error);
  if (!g_value_fits_pointer (value))
    return mismatch (slot, G_VALUE_TYPE_NAME (value), error);

  pointer = g_value_peek_pointer (value);
  if (pointer == NULL || (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_BUFFER (pointer)))
    return gocl_argument_from_buffer (slot, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_IMAGE (pointer))
    return gocl_argument_from_image (slot, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_SAMPLER (pointer))
    return gocl_argument_from_sampler (slot, pointer, error);
  if (G_VALUE_HOLDS (value, GOCL_TYPE_VALUE))
    return from_gocl_value (slot, pointer, error);
  if (G_VALUE_HOLDS (value, G_TYPE_BYTES))
    return gocl_argument_from_data (slot, g_bytes_get_data (pointer, NULL),
                                    g_bytes_get_size (pointer), error);
  if (G_VALUE_HOLDS (value, G_TYPE_VALUE))
    return gocl_argument_from_value (slot, pointer, error);
  if (G_VALUE_HOLDS_STRING (value))
    return mismatch (slot, "a string", error);
  return mismatch (
      slot, G_VALUE_HOLDS_OBJECT (value) ? G_OBJECT_TYPE_NAME (pointer) : G_VALUE_TYPE_NAME (value),
      error);
}
