/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-kernel-private.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/program/gocl-program-private.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-reaper.h"

/**
 * GoclKernel:
 *
 * A kernel function of a built [class@Gocl.Program], with a set of arguments.
 *
 * Arguments are converted and checked by the kernel's declaration when they are set. A launch takes
 * the arguments of that moment, so new ones may be set at once. The kernel holds the buffers that
 * are set on it, until they are replaced or closed.
 */

static void initable_iface_init (GInitableIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (GoclKernel,
                               gocl_kernel,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_INITABLE, initable_iface_init))

enum
{
  PROP_PROGRAM = 1,
  PROP_NAME,
  N_PROPS
};

static void
gocl_kernel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclKernel *self = GOCL_KERNEL (object);

  if (id == PROP_PROGRAM)
    g_value_set_object (value, self->program);
  else if (id == PROP_NAME)
    g_value_set_string (value, self->name);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_kernel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GoclKernel *self = GOCL_KERNEL (object);

  if (id == PROP_PROGRAM)
    self->program = g_value_dup_object (value);
  else if (id == PROP_NAME)
    self->name = g_value_dup_string (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
bind_state (GoclKernel *self, GoclBuild *build)
{
  self->state = gocl_build_find_kernel (build, self->name, &self->error);
  if (self->state == NULL)
    return;
  gocl_build_ref (build);
  self->arguments = gocl_arguments_new (self->state->signature->n_parameters);
}

/* The work is done here, and GInitable only reports it, because GJS's "new" skips init. */
static void
gocl_kernel_constructed (GObject *object)
{
  GoclKernel *self = GOCL_KERNEL (object);
  g_autoptr (GoclBuild) build = NULL;

  G_OBJECT_CLASS (gocl_kernel_parent_class)->constructed (object);

  if (self->program == NULL || self->name == NULL)
    gocl_fail (&self->error, GOCL_ERROR_CREATE_KERNEL, "A kernel needs a program and a name");
  else if ((build = gocl_program_ref_build (self->program, &self->error)) != NULL)
    bind_state (self, build);
}

static void
release_handle (gpointer handle)
{
  clReleaseKernel (handle);
}

static void
gocl_kernel_finalize (GObject *object)
{
  GoclKernel *self = GOCL_KERNEL (object);

  if (self->handle != NULL)
    gocl_reaper_add (release_handle, self->handle);
  if (self->state != NULL)
    gocl_build_unref (self->state->build);
  g_clear_pointer (&self->arguments, gocl_arguments_unref);
  g_clear_object (&self->program);
  g_clear_error (&self->error);
  g_free (self->name);
  g_mutex_clear (&self->mutex);
  G_OBJECT_CLASS (gocl_kernel_parent_class)->finalize (object);
}

static void
gocl_kernel_class_init (GoclKernelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_kernel_get_property;
  object_class->set_property = gocl_kernel_set_property;
  object_class->constructed = gocl_kernel_constructed;
  object_class->finalize = gocl_kernel_finalize;

  /**
   * GoclKernel:program:
   *
   * The program that the kernel is part of.
   */
  properties[PROP_PROGRAM] = g_param_spec_object ("program", NULL, NULL, GOCL_TYPE_PROGRAM, flags);

  /**
   * GoclKernel:name:
   *
   * The name of the kernel function.
   */
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_kernel_init (GoclKernel *self)
{
  g_mutex_init (&self->mutex);
}

static gboolean
initable_init (GInitable *initable, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return gocl_kernel_get_state (GOCL_KERNEL (initable), error) != NULL;
}

static void
initable_iface_init (GInitableIface *iface)
{
  iface->init = initable_init;
}

GoclKernel *
gocl_kernel_new_for_build (GoclProgram *program,
                           GoclBuild *build,
                           const gchar *name,
                           GError **error)
{
  /* Without a name, it takes nothing from the program's latest build. */
  g_autoptr (GoclKernel) self = g_object_new (GOCL_TYPE_KERNEL, "program", program, NULL);

  g_clear_error (&self->error);
  self->name = g_strdup (name);
  bind_state (self, build);
  return gocl_kernel_get_state (self, error) != NULL ? g_steal_pointer (&self) : NULL;
}

GoclKernelState *
gocl_kernel_get_state (GoclKernel *self, GError **error)
{
  if (self->state == NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->state;
}

/**
 * gocl_kernel_get_name:
 * @self: a kernel
 *
 * Gets the name of the kernel function.
 *
 * Returns: the name
 */
const gchar *
gocl_kernel_get_name (GoclKernel *self)
{
  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);

  return self->name;
}

/**
 * gocl_kernel_get_program:
 * @self: a kernel
 *
 * Gets the program that the kernel is part of.
 *
 * Returns: (transfer none): the program
 */
GoclProgram *
gocl_kernel_get_program (GoclKernel *self)
{
  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);

  return self->program;
}

/**
 * gocl_kernel_get_kernel:
 * @self: a kernel
 *
 * Gets an OpenCL handle for the application's own calls, which is valid as long as @self. Gocl's
 * launches do not use it, so arguments set on one side are not seen on the other. The first call
 * asks the driver for it.
 *
 * Returns: (type guint64): the `cl_kernel`
 */
cl_kernel
gocl_kernel_get_kernel (GoclKernel *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);

  locker = g_mutex_locker_new (&self->mutex);
  if (self->handle == NULL && self->state != NULL && !gocl_fork_is_child ())
    self->handle =
        clCreateKernel (self->state->build->handle, self->state->signature->driver_name, NULL);
  return self->handle;
}

/**
 * gocl_kernel_get_num_arguments:
 * @self: a kernel
 *
 * Counts the arguments that the kernel declares.
 *
 * Returns: their number
 */
guint
gocl_kernel_get_num_arguments (GoclKernel *self)
{
  g_return_val_if_fail (GOCL_IS_KERNEL (self), 0);

  return self->state != NULL ? self->state->signature->n_parameters : 0;
}

static const GoclParameter *
get_parameter (GoclKernel *self, guint index)
{
  static const GoclParameter unknown;

  return index < gocl_kernel_get_num_arguments (self) ? &self->state->signature->parameters[index]
                                                      : &unknown;
}

/**
 * gocl_kernel_get_argument_name:
 * @self: a kernel
 * @index: the position of an argument, from 0
 *
 * Gets an argument's name.
 *
 * Returns: (nullable): the name, or %NULL if there is no such argument or the driver does not tell
 */
const gchar *
gocl_kernel_get_argument_name (GoclKernel *self, guint index)
{
  return get_parameter (self, index)->name;
}

/**
 * gocl_kernel_get_argument_type:
 * @self: a kernel
 * @index: the position of an argument, from 0
 *
 * Gets an argument's type without its qualifiers, as in "float4*".
 *
 * Returns: (nullable): the type, or %NULL if there is no such argument or the driver does not tell
 */
const gchar *
gocl_kernel_get_argument_type (GoclKernel *self, guint index)
{
  return get_parameter (self, index)->type_name;
}

/**
 * gocl_kernel_get_argument_data_type:
 * @self: a kernel
 * @index: the position of an argument, from 0
 *
 * Gets the layout of an argument's value, or of what it points to, as the device's compiler has it.
 * It was found with the build, so this never waits.
 *
 * Returns: (transfer none) (nullable): the type, or %NULL if there is no such argument, if it is an
 *   image, a sampler or a pointer to `void`, or if its type is [not known](types.html)
 *
 * Since: 1.1
 */
GoclDataType *
gocl_kernel_get_argument_data_type (GoclKernel *self, guint index)
{
  return get_parameter (self, index)->data_type;
}

/**
 * gocl_kernel_dup_argument_declaration:
 * @self: a kernel
 * @index: the position of an argument, from 0
 *
 * Gets an argument's whole declaration, as in "global const float *x".
 *
 * Returns: (transfer full) (nullable): the text, or %NULL if there is no such argument or the driver
 *   does not tell
 */
gchar *
gocl_kernel_dup_argument_declaration (GoclKernel *self, guint index)
{
  return gocl_parameter_to_string (get_parameter (self, index));
}

/**
 * gocl_kernel_find_argument:
 * @self: a kernel
 * @name: the name of an argument
 * @error: return location for an error
 *
 * Finds an argument by its name. The error for a wrong name lists the right ones.
 *
 * Returns: its position, or -1 on error
 */
gint
gocl_kernel_find_argument (GoclKernel *self, const gchar *name, GError **error)
{
  g_autoptr (GString) names = NULL;
  guint n;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), -1);
  g_return_val_if_fail (name != NULL, -1);

  if (gocl_kernel_get_state (self, error) == NULL)
    return -1;

  n = gocl_kernel_get_num_arguments (self);
  for (guint i = 0; i < n; i++)
    if (g_strcmp0 (get_parameter (self, i)->name, name) == 0)
      return (gint) i;

  if (n > 0 && get_parameter (self, 0)->name == NULL)
    {
      gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                 "The driver does not name the arguments of kernel '%s': set '%s' by position",
                 self->name, name);
      return -1;
    }

  names = g_string_new (n > 0 ? "Its arguments are: " : "It has none");
  for (guint i = 0; i < n; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", get_parameter (self, i)->name);
  gocl_invalid (error, "Kernel '%s' has no argument '%s'. %s", self->name, name, names->str);
  return -1;
}
