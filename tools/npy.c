/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "npy.h"

gboolean
npy_is_named (const gchar *path)
{
  g_autofree gchar *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, ".npy");
}

/* The type that a kernel reads such elements as. */
static GoclDtype
get_part_type (GoclDtype dtype)
{
  switch (dtype)
    {
    case GOCL_DTYPE_BOOL:
      return GOCL_DTYPE_UINT8;
    case GOCL_DTYPE_COMPLEX64:
      return GOCL_DTYPE_FLOAT32;
    case GOCL_DTYPE_COMPLEX128:
      return GOCL_DTYPE_FLOAT64;
    default:
      return dtype;
    }
}

GoclTensor *
npy_load (GoclContext *context, const gchar *path, Element element, GError **error)
{
  g_autofree gchar *input = tool_locate_input (path);
  g_autoptr (GFile) file = g_file_new_for_path (input);
  g_autoptr (GoclTensor) tensor = gocl_tensor_load_sync (context, file, NULL, error);
  GoclDtype declared;

  if (tensor == NULL || element.scalar == NULL)
    return g_steal_pointer (&tensor);
  if (!gocl_dtype_parse (element.scalar, &declared, error))
    return NULL;
  if (get_part_type (gocl_tensor_get_dtype (tensor)) == declared)
    return g_steal_pointer (&tensor);
  tool_set_misuse (error, "%s holds %s, but the kernel takes %s: save it as %s", path,
                   gocl_dtype_get_name (gocl_tensor_get_dtype (tensor)), element.scalar,
                   gocl_dtype_get_name (declared));
  return NULL;
}

static GoclTensor *
wrap_like (GoclContext *context,
           GoclTensor *model,
           GoclDtype dtype,
           GBytes *content,
           GError **error)
{
  gsize rank;
  const gint64 *shape = gocl_tensor_get_shape (model, &rank);

  return gocl_tensor_new_from_bytes (context, dtype, shape, rank, content, error);
}

GoclTensor *
npy_wrap (GoclContext *context, GArray *arguments, const Argument *output, GError **error)
{
  gint64 n_numbers = (gint64) (g_bytes_get_size (output->content) / output->element.scalar_size),
         n_rest = n_numbers;
  gint64 shape[G_N_ELEMENTS (output->extent.sizes) + 1];
  gsize rank = 0;
  GoclDtype dtype;

  if (output->tensor != NULL)
    return wrap_like (context, output->tensor, gocl_tensor_get_dtype (output->tensor),
                      output->content, error);
  if (!gocl_dtype_parse (output->element.scalar, &dtype, error))
    return NULL;
  for (guint i = 0; i < arguments->len; i++)
    {
      GoclTensor *input = g_array_index (arguments, Argument, i).tensor;

      if (input != NULL && gocl_tensor_get_size (input) == n_numbers)
        return wrap_like (context, input, dtype, output->content, error);
    }

  /* An extent has its fastest axis first. A vector's components are one more axis. */
  for (; rank < output->extent.dims; n_rest /= shape[rank++])
    shape[rank] = (gint64) output->extent.sizes[output->extent.dims - 1 - rank];
  if (n_rest > 1)
    shape[rank++] = n_rest;
  return gocl_tensor_new_from_bytes (context, dtype, shape, rank, output->content, error);
}
