/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways to set a GoclKernel's arguments. */

#include "gocl/api/program/gocl-argument-convert.h"
#include "gocl/api/program/gocl-kernel-private.h"

/* Makes @target describe the argument at @index, to be converted into @argument. */
static gboolean
open_target (GoclKernel *self,
             guint index,
             GoclArgument *argument,
             GoclArgumentTarget *target,
             GError **error)
{
  GoclKernelState *state = gocl_kernel_get_state (self, error);

  if (state == NULL)
    return FALSE;
  if (index >= state->signature->n_parameters)
    return gocl_invalid (error, "Kernel '%s' has no argument %u: it takes %u", self->name, index,
                         state->signature->n_parameters);

  *target = (GoclArgumentTarget){ &state->signature->parameters[index], state->build->context,
                                  argument, TRUE };
  return TRUE;
}

static gboolean
commit_target (GoclKernel *self,
               guint index,
               const GoclArgumentTarget *target,
               gboolean is_converted,
               GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (!is_converted)
    return gocl_signature_prefix_error (self->state->signature, index, error);

  locker = g_mutex_locker_new (&self->mutex);
  self->arguments = gocl_arguments_unshare (self->arguments);
  gocl_argument_clear (&self->arguments->items[index]);
  self->arguments->items[index] = *target->argument;
  return TRUE;
}

/**
 * gocl_kernel_set_arguments:
 * @self: a kernel
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @error: return location for an error
 *
 * Sets all arguments, each as gocl_kernel_set_argument_value() does. On error none is changed.
 *
 * Returns: whether they were set
 */
gboolean
gocl_kernel_set_arguments (GoclKernel *self, const GValue *values, gsize n_values, GError **error)
{
  g_autoptr (GoclArguments) fresh = NULL;
  g_autoptr (GoclArguments) old = NULL;
  const GoclSignature *signature;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (values != NULL || n_values == 0, FALSE);

  if (gocl_kernel_get_state (self, error) == NULL)
    return FALSE;
  signature = self->state->signature;
  if (n_values != signature->n_parameters)
    return gocl_invalid (error, "Kernel '%s' takes %u argument%s, not %" G_GSIZE_FORMAT, self->name,
                         signature->n_parameters, signature->n_parameters == 1 ? "" : "s",
                         n_values);

  fresh = gocl_arguments_new (signature->n_parameters);
  for (guint i = 0; i < n_values; i++)
    {
      GoclArgumentTarget target = { &signature->parameters[i], self->state->build->context,
                                    &fresh->items[i], TRUE };

      if (!gocl_argument_from_value (&target, &values[i], error))
        return gocl_signature_prefix_error (signature, i, error);
    }

  g_mutex_lock (&self->mutex);
  old = g_steal_pointer (&self->arguments);
  self->arguments = g_steal_pointer (&fresh);
  g_mutex_unlock (&self->mutex);
  return TRUE;
}

/**
 * gocl_kernel_set_argument_value:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @value: its value
 * @error: return location for an error
 *
 * Sets an argument. The declared type decides what @value may hold:
 *
 * | Declared | Value |
 * |---|---|
 * | a scalar or an enum | any number that fits; only a whole one for an integer |
 * | a vector | as many numbers: gocl_value_new_list(), or a #GVariant array or tuple |
 * | a struct | its members: gocl_value_new_struct(), a list, or a #GVariant dictionary or tuple |
 * | a `global` or `constant` pointer | a [class@Gocl.Buffer], or %NULL |
 * | an image type | a [class@Gocl.Image] |
 * | `sampler_t` | a [class@Gocl.Sampler] |
 * | a `pipe` | a [class@Gocl.Pipe] |
 * | a `local` pointer | gocl_value_new_local() |
 *
 * A typedef takes what its type does. Any value may also be #GBytes of the right size, or
 * gocl_value_new_data().
 *
 * Where the declared type is [not known](types.html), a number must state its own, by
 * gocl_value_new(), by a #GVariant, or by %G_TYPE_FLOAT, %G_TYPE_UINT, %G_TYPE_CHAR or %G_TYPE_UCHAR.
 * The other numeric types state none, as language bindings use them for every number.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_value (GoclKernel *self, guint index, const GValue *value, GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_value (&target, value, error),
                        error);
}

/**
 * gocl_kernel_set_argument_by_name:
 * @self: a kernel
 * @name: the name of an argument
 * @value: its value
 * @error: return location for an error
 *
 * Like gocl_kernel_set_argument_value(), by name.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_by_name (GoclKernel *self,
                                  const gchar *name,
                                  const GValue *value,
                                  GError **error)
{
  gint index = gocl_kernel_find_argument (self, name, error);

  return index >= 0 && gocl_kernel_set_argument_value (self, (guint) index, value, error);
}

/**
 * gocl_kernel_set_argument:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @size: the size of the value in bytes
 * @buffer: (array length=size) (element-type guint8) (nullable): the value, which is copied, or
 *   %NULL for @size bytes of local memory
 * @error: return location for an error
 *
 * Sets a scalar, vector or struct from its bytes. Pointers take a [class@Gocl.Buffer] instead.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument (GoclKernel *self,
                          guint index,
                          gsize size,
                          gconstpointer buffer,
                          GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);

  if (buffer == NULL)
    return gocl_kernel_set_argument_local (self, index, size, error);
  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target,
                        gocl_argument_from_data (&target, buffer, size, error), error);
}

/**
 * gocl_kernel_set_argument_buffer:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @buffer: (nullable): a buffer of the kernel's context, or %NULL for a null pointer
 * @error: return location for an error
 *
 * Sets a `global` or `constant` pointer.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_buffer (GoclKernel *self, guint index, GoclBuffer *buffer, GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (buffer == NULL || GOCL_IS_BUFFER (buffer), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_buffer (&target, buffer, error),
                        error);
}

/**
 * gocl_kernel_set_argument_int32:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @num_elements: the length of @buffer
 * @buffer: (array length=num_elements): one number for a scalar, or a vector's
 * @error: return location for an error
 *
 * Sets a scalar or a vector from integers, which are converted to the declared type. For a struct
 * they are passed as they are.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_int32 (GoclKernel *self,
                                guint index,
                                gsize num_elements,
                                gint32 *buffer,
                                GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (buffer != NULL || num_elements == 0, FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target,
                        gocl_argument_from_int32 (&target, buffer, num_elements, error), error);
}

/**
 * gocl_kernel_set_argument_local:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @size: bytes for each work-group
 * @error: return location for an error
 *
 * Sets a `local` pointer.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_local (GoclKernel *self, guint index, gsize size, GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_local (&target, size, error),
                        error);
}

/**
 * gocl_kernel_set_argument_image:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @image: an image of the kernel's context
 * @error: return location for an error
 *
 * Sets an image argument. The image must have the declared type, and flags that allow the declared
 * access.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_image (GoclKernel *self, guint index, GoclImage *image, GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_image (&target, image, error),
                        error);
}

/**
 * gocl_kernel_set_argument_sampler:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @sampler: a sampler of the kernel's context
 * @error: return location for an error
 *
 * Sets a `sampler_t` argument.
 *
 * Returns: whether it was set
 */
gboolean
gocl_kernel_set_argument_sampler (GoclKernel *self,
                                  guint index,
                                  GoclSampler *sampler,
                                  GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (GOCL_IS_SAMPLER (sampler), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_sampler (&target, sampler, error),
                        error);
}

/**
 * gocl_kernel_set_argument_pipe:
 * @self: a kernel
 * @index: the position of an argument, from 0
 * @pipe: a pipe of the kernel's context
 * @error: return location for an error
 *
 * Sets a `pipe` argument. The packets of @pipe must have the size of the declared type.
 *
 * Returns: whether it was set
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_set_argument_pipe (GoclKernel *self, guint index, GoclPipe *pipe, GError **error)
{
  GoclArgument argument = { 0 };
  GoclArgumentTarget target;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (GOCL_IS_PIPE (pipe), FALSE);

  return open_target (self, index, &argument, &target, error) &&
         commit_target (self, index, &target, gocl_argument_from_pipe (&target, pipe, error),
                        error);
}
