/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-device-private.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/gocl-context.h"
#include "gocl/gocl-device-info.h"
#include "gocl/gocl-enum-types.h"

/**
 * GoclDevice:
 *
 * A processor that runs kernels, as part of a [class@Gocl.Context].
 *
 * Its limits, versions and extensions are properties. They are read when the context is made, so
 * getting one never waits.
 */
struct _GoclDevice
{
  GObject parent_instance;
  GoclContext *context;
  GoclDeviceState *state;
  GoclDeviceLossWatch *watch;
};

G_DEFINE_FINAL_TYPE (GoclDevice, gocl_device, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
  PROP_DEVICE_TYPE,
  PROP_AVAILABLE,
  PROP_FIRST_FACT,
};

static guint lost_signal;

typedef enum
{
  FACT_STRING,
  FACT_STRV,
  FACT_BOOLEAN,
  FACT_UINT,
  FACT_UINT64,
  FACT_SIZE,
} FactKind;

#define FACT(name, kind, member)                                                                   \
  {                                                                                                \
    name, FACT_##kind, G_STRUCT_OFFSET (GoclDeviceInfo, member)                                    \
  }

/* The properties that are members of GoclDeviceInfo. */
static const struct
{
  const gchar *name;
  FactKind kind;
  glong offset;
} facts[] = {
  /**
   * GoclDevice:name:
   *
   * The device's name.
   */
  FACT ("name", STRING, name),
  /**
   * GoclDevice:vendor:
   *
   * The device's maker.
   */
  FACT ("vendor", STRING, vendor),
  /**
   * GoclDevice:platform-name:
   *
   * The name of the device's platform.
   */
  FACT ("platform-name", STRING, platform_name),
  /**
   * GoclDevice:address:
   *
   * Where a remote device lives, as "host:port/device", or %NULL for one in this machine.
   */
  FACT ("address", STRING, address),
  /**
   * GoclDevice:version:
   *
   * The OpenCL version, as in "OpenCL 3.0 CUDA".
   */
  FACT ("version", STRING, version),
  /**
   * GoclDevice:c-version:
   *
   * The version of the kernel language, as in "OpenCL C 1.2".
   */
  FACT ("c-version", STRING, c_version),
  /**
   * GoclDevice:driver-version:
   *
   * The driver's own version.
   */
  FACT ("driver-version", STRING, driver_version),
  /**
   * GoclDevice:extensions:
   *
   * The names of the device's extensions.
   */
  FACT ("extensions", STRV, extensions),
  /**
   * GoclDevice:compute-units:
   *
   * How many work-groups can run side by side, at least.
   */
  FACT ("compute-units", UINT, compute_units),
  /**
   * GoclDevice:clock-frequency:
   *
   * The highest clock rate, in MHz.
   */
  FACT ("clock-frequency", UINT, clock_frequency),
  /**
   * GoclDevice:address-bits:
   *
   * The width of a `size_t` in kernels, in bits.
   */
  FACT ("address-bits", UINT, address_bits),
  /**
   * GoclDevice:base-alignment:
   *
   * The alignment of buffers, in bytes.
   */
  FACT ("base-alignment", UINT, base_alignment),
  /**
   * GoclDevice:global-memory-size:
   *
   * The device's memory, in bytes.
   */
  FACT ("global-memory-size", UINT64, global_memory_size),
  /**
   * GoclDevice:local-memory-size:
   *
   * The local memory of one work-group, in bytes.
   */
  FACT ("local-memory-size", UINT64, local_memory_size),
  /**
   * GoclDevice:max-allocation-size:
   *
   * The size of the largest buffer, in bytes.
   */
  FACT ("max-allocation-size", UINT64, max_allocation_size),
  /**
   * GoclDevice:max-constant-size:
   *
   * The size of the largest `constant` buffer, in bytes.
   */
  FACT ("max-constant-size", UINT64, max_constant_size),
  /**
   * GoclDevice:max-work-group-size:
   *
   * The most work-items in a work-group. A kernel may allow fewer.
   */
  FACT ("max-work-group-size", SIZE, max_work_group_size),
  /**
   * GoclDevice:max-work-item-size-x:
   *
   * The largest local size in the first dimension.
   */
  FACT ("max-work-item-size-x", SIZE, max_work_item_sizes[0]),
  /**
   * GoclDevice:max-work-item-size-y:
   *
   * The largest local size in the second dimension.
   */
  FACT ("max-work-item-size-y", SIZE, max_work_item_sizes[1]),
  /**
   * GoclDevice:max-work-item-size-z:
   *
   * The largest local size in the third dimension.
   */
  FACT ("max-work-item-size-z", SIZE, max_work_item_sizes[2]),
  /**
   * GoclDevice:shares-host-memory:
   *
   * Whether the device works in the host's memory.
   */
  FACT ("shares-host-memory", BOOLEAN, shares_host_memory),
  /**
   * GoclDevice:supports-images:
   *
   * Whether the device has images.
   */
  FACT ("supports-images", BOOLEAN, supports_images),
};

#define READABLE (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)

static GParamSpec *
new_fact_spec (const gchar *name, FactKind kind)
{
  switch (kind)
    {
    case FACT_STRING:
      return g_param_spec_string (name, NULL, NULL, NULL, READABLE);
    case FACT_STRV:
      return g_param_spec_boxed (name, NULL, NULL, G_TYPE_STRV, READABLE);
    case FACT_BOOLEAN:
      return g_param_spec_boolean (name, NULL, NULL, FALSE, READABLE);
    case FACT_UINT:
      return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, READABLE);
    default:
      return g_param_spec_uint64 (name, NULL, NULL, 0, G_MAXUINT64, 0, READABLE);
    }
}

static void
get_fact (gconstpointer member, FactKind kind, GValue *value)
{
  switch (kind)
    {
    case FACT_STRING:
      g_value_set_string (value, *(gchar *const *) member);
      break;
    case FACT_STRV:
      g_value_set_boxed (value, *(gchar * *const *) member);
      break;
    case FACT_BOOLEAN:
      g_value_set_boolean (value, *(const cl_bool *) member != CL_FALSE);
      break;
    case FACT_UINT:
      g_value_set_uint (value, *(const cl_uint *) member);
      break;
    case FACT_UINT64:
      g_value_set_uint64 (value, *(const cl_ulong *) member);
      break;
    case FACT_SIZE:
      g_value_set_uint64 (value, *(const gsize *) member);
      break;
    }
}

static void
gocl_device_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  GoclDevice *self = GOCL_DEVICE (object);

  if (id == PROP_CONTEXT)
    g_value_set_object (value, self->context);
  else if (id == PROP_DEVICE_TYPE)
    g_value_set_enum (value, gocl_device_get_device_type (self));
  else if (id == PROP_AVAILABLE)
    g_value_set_boolean (value, !gocl_device_is_lost (self));
  else if (self->state != NULL)
    get_fact (G_STRUCT_MEMBER_P (self->state->info, facts[id - PROP_FIRST_FACT].offset),
              facts[id - PROP_FIRST_FACT].kind, value);
}

static void
gocl_device_finalize (GObject *object)
{
  g_clear_pointer (&GOCL_DEVICE (object)->watch, gocl_device_loss_unwatch);
  g_clear_object (&GOCL_DEVICE (object)->context);
  G_OBJECT_CLASS (gocl_device_parent_class)->finalize (object);
}

static void
gocl_device_class_init (GoclDeviceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_device_get_property;
  object_class->finalize = gocl_device_finalize;

  /**
   * GoclDevice:context:
   *
   * The context that the device is part of.
   */
  g_object_class_install_property (
      object_class, PROP_CONTEXT,
      g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT, READABLE));

  /**
   * GoclDevice:device-type:
   *
   * Whether it is a CPU, a GPU or an accelerator.
   */
  g_object_class_install_property (object_class, PROP_DEVICE_TYPE,
                                   g_param_spec_enum ("device-type", NULL, NULL,
                                                      GOCL_TYPE_DEVICE_TYPE,
                                                      GOCL_DEVICE_TYPE_DEFAULT, READABLE));

  /**
   * GoclDevice:available:
   *
   * %TRUE until the device is lost.
   */
  g_object_class_install_property (object_class, PROP_AVAILABLE,
                                   g_param_spec_boolean ("available", NULL, NULL, TRUE, READABLE));

  /**
   * GoclDevice::lost:
   * @self: the device
   * @cause: a %GOCL_ERROR_DEVICE_LOST that says what happened
   *
   * Emitted once when the device is gone: its node has died or frozen, or its driver has given it
   * up. Its pending commands have failed by then, and later ones fail at once.
   *
   * It is emitted in the main context that was the thread's default when @self was obtained, and
   * only if @self is still alive, so keep a reference.
   */
  lost_signal = g_signal_new ("lost", GOCL_TYPE_DEVICE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_ERROR);

  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    g_object_class_install_property (object_class, PROP_FIRST_FACT + i,
                                     new_fact_spec (facts[i].name, facts[i].kind));
}

static void
gocl_device_init (GoclDevice *self G_GNUC_UNUSED)
{
}

static void
announce_loss (GObject *object)
{
  g_object_notify (object, "available");
  g_signal_emit (object, lost_signal, 0, gocl_device_loss_get (GOCL_DEVICE (object)->state));
}

GoclDevice *
gocl_device_new_for_state (GoclContext *context, GoclDeviceState *state)
{
  GoclDevice *self = g_object_new (GOCL_TYPE_DEVICE, NULL);

  self->context = g_object_ref (context);
  self->state = state;
  self->watch = gocl_device_loss_watch (state, G_OBJECT (self), announce_loss);
  return self;
}

GoclDeviceState *
gocl_device_get_state (GoclDevice *self, GError **error)
{
  if (self->state == NULL)
    gocl_error_not_constructed (self, "gocl_context_get_device_by_index", error);
  return self->state;
}

/**
 * gocl_device_get_context:
 * @self: a device
 *
 * Gets the context that the device is part of.
 *
 * Returns: (transfer none): the context
 */
GoclContext *
gocl_device_get_context (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  return self->context;
}

/**
 * gocl_device_get_default_queue:
 * @self: a device
 *
 * Gets the queue that is used where none is named. Each call gives a new object for the same queue.
 *
 * Returns: (transfer full): the queue
 */
GoclQueue *
gocl_device_get_default_queue (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  return gocl_queue_new_for_worker (self, self->state != NULL ? self->state->worker : NULL);
}

/**
 * gocl_device_get_name:
 * @self: a device
 *
 * Gets the device's name.
 *
 * Returns: the name
 */
const gchar *
gocl_device_get_name (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  return self->state != NULL ? self->state->info->name : "";
}

/**
 * gocl_device_get_address:
 * @self: a device
 *
 * Gets where a remote device lives.
 *
 * Returns: (nullable): "host:port/device", or %NULL for a device in this machine
 */
const gchar *
gocl_device_get_address (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  return self->state != NULL ? self->state->info->address : NULL;
}

/**
 * gocl_device_is_lost:
 * @self: a device
 *
 * Checks whether the device is gone for good. See [signal@Gocl.Device::lost].
 *
 * Returns: whether it is lost
 */
gboolean
gocl_device_is_lost (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), FALSE);

  return self->state != NULL && gocl_device_loss_get (self->state) != NULL;
}

/**
 * gocl_device_get_device_type:
 * @self: a device
 *
 * Gets the kind of the device.
 *
 * Returns: %GOCL_DEVICE_TYPE_CPU, %GOCL_DEVICE_TYPE_GPU or %GOCL_DEVICE_TYPE_ACCELERATOR
 */
GoclDeviceType
gocl_device_get_device_type (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), GOCL_DEVICE_TYPE_DEFAULT);

  return self->state != NULL ? gocl_device_info_get_device_type (self->state->info)
                             : GOCL_DEVICE_TYPE_DEFAULT;
}

/**
 * gocl_device_has_extension:
 * @self: a device
 * @extension: a name such as "cl_khr_fp64"
 *
 * Checks for an OpenCL extension.
 *
 * Returns: whether the device has it
 */
gboolean
gocl_device_has_extension (GoclDevice *self, const gchar *extension)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), FALSE);
  g_return_val_if_fail (extension != NULL, FALSE);

  return self->state != NULL && gocl_device_info_has_extension (self->state->info, extension);
}

/**
 * gocl_device_get_id:
 * @self: a device
 *
 * Gets the OpenCL handle, which is valid as long as @self.
 *
 * Returns: (type guint64): the `cl_device_id`
 */
cl_device_id
gocl_device_get_id (GoclDevice *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  return self->state != NULL ? self->state->info->id : NULL;
}

/**
 * gocl_device_equal:
 * @self: a device
 * @other: another
 *
 * Compares two devices.
 *
 * Returns: whether both stand for the same device in the same context
 */
gboolean
gocl_device_equal (GoclDevice *self, GoclDevice *other)
{
  g_return_val_if_fail (GOCL_IS_DEVICE (self), FALSE);
  g_return_val_if_fail (GOCL_IS_DEVICE (other), FALSE);

  return self->state == other->state;
}
