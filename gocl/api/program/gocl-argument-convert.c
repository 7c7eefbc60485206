/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-argument-convert.h"

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/api/memory/gocl-pipe-private.h"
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
    [GOCL_PARAMETER_PIPE] = "a pipe",
  };

  return gocl_invalid (error, "it takes %s, not %s", wanted[target->parameter->kind], given);
}

/* Gives the argument @size bytes of zeros, and returns them. */
static guint8 *
reserve_data (GoclArgument *argument, gsize size, GError **error)
{
  gpointer data = argument->small;

  if (size == 0 || size > GOCL_MAX_ARGUMENT_SIZE)
    {
      gocl_invalid (error, "a value has 1 to %u bytes, not %" G_GSIZE_FORMAT,
                    GOCL_MAX_ARGUMENT_SIZE, size);
      return NULL;
    }
  if (size > sizeof argument->small)
    {
      data = g_malloc0 (size);
      argument->large = g_bytes_new_take (data, size);
    }
  argument->kind = GOCL_ARGUMENT_DATA;
  argument->size = size;
  return data;
}

gboolean
gocl_argument_from_data (const GoclArgumentTarget *target,
                         gconstpointer data,
                         gsize size,
                         GError **error)
{
  const GoclParameter *parameter = target->parameter;
  gsize full_size = parameter->size != 0 ? parameter->size : size;
  guint8 *copy;

  if (parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (target, "raw bytes", error);
  if (!gocl_value_check_size (size, full_size, parameter->type, error))
    return FALSE;

  copy = reserve_data (target->argument, full_size, error);
  if (copy != NULL)
    memcpy (copy, data, size);
  return copy != NULL;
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
  return memory != NULL && gocl_buffer_check_data (buffer, target->parameter->data_type, error) &&
         from_memory (target, GOCL_ARGUMENT_MEMORY, memory, error);
}

/* Without argument info, an image, a sampler or a pipe looks like a pointer or a value. */
static gboolean
may_be (const GoclParameter *parameter, GoclParameterKind kind)
{
  return parameter->kind == kind ||
         (parameter->type_name == NULL &&
          (parameter->kind == GOCL_PARAMETER_VALUE ||
           (parameter->kind == GOCL_PARAMETER_GLOBAL && kind != GOCL_PARAMETER_SAMPLER)));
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

gboolean
gocl_argument_from_pipe (const GoclArgumentTarget *target, GoclPipe *pipe, GError **error)
{
  const GoclDataType *packet = target->parameter->data_type;
  GoclPipeMemory *memory;

  if (!may_be (target->parameter, GOCL_PARAMETER_PIPE))
    return mismatch (target, "a pipe", error);

  memory = gocl_pipe_get_memory (pipe, error);
  if (memory == NULL)
    return FALSE;
  if (packet != NULL && packet->size != memory->packet_size)
    return gocl_invalid (error,
                         "it takes packets of %" G_GSIZE_FORMAT " bytes, but the pipe's have %u",
                         packet->size, memory->packet_size);
  return from_memory (target, GOCL_ARGUMENT_PIPE, &memory->memory, error);
}

/* @given names what @value holds, in case the argument is not a value. */
static gboolean
convert (const GoclArgumentTarget *target, const GValue *value, const gchar *given, GError **error)
{
  const GoclDataType *type = target->parameter->data_type;
  g_autoptr (GBytes) stated = NULL;
  guint8 *data;

  if (target->parameter->kind != GOCL_PARAMETER_VALUE)
    return mismatch (target, given, error);
  if (type == NULL)
    {
      stated = gocl_value_pack_as_stated (value, error);
      return stated != NULL && gocl_argument_from_data (target, g_bytes_get_data (stated, NULL),
                                                        g_bytes_get_size (stated), error);
    }

  data = reserve_data (target->argument, type->size, error);
  if (data != NULL && gocl_value_pack (value, type, data, error))
    return TRUE;
  gocl_argument_clear (target->argument);
  return FALSE;
}

gboolean
gocl_argument_from_int32 (const GoclArgumentTarget *target,
                          const gint32 *numbers,
                          gsize count,
                          GError **error)
{
  const GoclParameter *parameter = target->parameter;
  g_auto (GValue) value = G_VALUE_INIT;

  if (count > GOCL_MAX_ARGUMENT_SIZE)
    return gocl_invalid (error, "%" G_GSIZE_FORMAT " numbers are too many", count);

  /* A cl_int3 has four elements. */
  if (count == 4 && parameter->type.width == 3)
    count = 3;
  if (parameter->kind == GOCL_PARAMETER_VALUE &&
      (parameter->type.scalar == NULL ||
       (!parameter->data_type->is_built_in && count != parameter->type.width)))
    return gocl_argument_from_data (target, numbers, count * sizeof *numbers, error);

  g_value_set_variant (g_value_init (&value, G_TYPE_VARIANT),
                       count == 1 ? g_variant_new_int32 (*numbers)
                                  : g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, numbers, count,
                                                               sizeof *numbers));
  return convert (target, &value, "a number", error);
}

static gboolean
from_gocl_value (const GoclArgumentTarget *target, const GValue *value, GError **error)
{
  const GoclValue *boxed = gocl_value_peek (value);

  switch (boxed->kind)
    {
    case GOCL_VALUE_NULL:
      return gocl_argument_from_buffer (target, NULL, error);
    case GOCL_VALUE_LOCAL:
      return gocl_argument_from_local (target, boxed->size, error);
    case GOCL_VALUE_LIST:
      return convert (target, value, boxed->names != NULL ? "a struct" : "a list", error);
    case GOCL_VALUE_DATA:
      return convert (target, value, "data on the host", error);
    default:
      return convert (target, value, "a number", error);
    }
}

#define LEND_FUNC g_quark_from_static_string ("gocl-lend-func")

void
gocl_argument_register_class (GType type, const GoclLendFunc *lend)
{
  g_type_set_qdata (type, LEND_FUNC, (gpointer) lend);
}

static gboolean
from_other_object (const GoclArgumentTarget *target, GObject *object, GError **error)
{
  const GoclLendFunc *lend = g_type_get_qdata (G_OBJECT_TYPE (object), LEND_FUNC);
  g_autoptr (GoclBuffer) buffer = NULL;

  if (lend == NULL || (target->parameter->kind != GOCL_PARAMETER_GLOBAL &&
                       target->parameter->kind != GOCL_PARAMETER_CONSTANT))
    return mismatch (target, G_OBJECT_TYPE_NAME (object), error);
  buffer = (*lend) (object, target, error);
  return buffer != NULL && gocl_argument_from_buffer (target, buffer, error);
}

gboolean
gocl_argument_from_value (const GoclArgumentTarget *target, const GValue *value, GError **error)
{
  gpointer pointer;

  if (!G_IS_VALUE (value))
    return gocl_invalid (error, "the GValue is not initialised");
  if (gocl_number_is_held (value))
    return convert (target, value, "a number", error);
  if (!g_value_fits_pointer (value))
    return mismatch (target, G_VALUE_TYPE_NAME (value), error);

  pointer = g_value_peek_pointer (value);
  if (pointer == NULL || (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_BUFFER (pointer)))
    return gocl_argument_from_buffer (target, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_IMAGE (pointer))
    return gocl_argument_from_image (target, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_SAMPLER (pointer))
    return gocl_argument_from_sampler (target, pointer, error);
  if (G_VALUE_HOLDS_OBJECT (value) && GOCL_IS_PIPE (pointer))
    return gocl_argument_from_pipe (target, pointer, error);
  if (G_VALUE_HOLDS (value, GOCL_TYPE_VALUE))
    return from_gocl_value (target, value, error);
  if (G_VALUE_HOLDS (value, G_TYPE_BYTES))
    return gocl_argument_from_data (target, g_bytes_get_data (pointer, NULL),
                                    g_bytes_get_size (pointer), error);
  if (G_VALUE_HOLDS (value, G_TYPE_VALUE))
    return gocl_argument_from_value (target, pointer, error);
  if (G_VALUE_HOLDS_STRING (value))
    return mismatch (target, "a string", error);
  if (G_VALUE_HOLDS_OBJECT (value))
    return from_other_object (target, pointer, error);
  return mismatch (target, G_VALUE_TYPE_NAME (value), error);
}
