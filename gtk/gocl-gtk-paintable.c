/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gtk/gocl-gtk-private.h"

/**
 * GoclGtkPaintable:
 *
 * Shows a picture in a widget such as `GtkPicture`, and never blocks.
 *
 * It shows the last frame until the next is ready. One picture is computed at a time, and of those
 * that are set meanwhile only the newest is kept. So frames keep coming while a slider is dragged,
 * and the last one is for the last picture.
 *
 * Use it on GTK's thread only.
 *
 * Since: 1.1
 */
struct _GoclGtkPaintable
{
  GObject parent_instance;

  GoclPicture *picture; /* the last that was set, or NULL */
  GdkTexture *texture;  /* the last that was ready, or NULL */
  GoclLatest *latest;
  GCancellable *cancellable; /* of all requests since the paintable was last emptied */
};

enum
{
  PROP_PICTURE = 1,
  PROP_TEXTURE,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];
static guint failed_signal;

static void
snapshot (GdkPaintable *paintable, GdkSnapshot *target, gdouble width, gdouble height)
{
  GdkTexture *texture = GOCL_GTK_PAINTABLE (paintable)->texture;

  if (texture != NULL)
    gdk_paintable_snapshot (GDK_PAINTABLE (texture), target, width, height);
}

static GdkPaintable *
get_current_image (GdkPaintable *paintable)
{
  GdkTexture *texture = GOCL_GTK_PAINTABLE (paintable)->texture;

  return texture != NULL ? g_object_ref (GDK_PAINTABLE (texture)) : gdk_paintable_new_empty (0, 0);
}

static gint
get_width (GdkPaintable *paintable)
{
  GdkTexture *texture = GOCL_GTK_PAINTABLE (paintable)->texture;

  return texture != NULL ? gdk_texture_get_width (texture) : 0;
}

static gint
get_height (GdkPaintable *paintable)
{
  GdkTexture *texture = GOCL_GTK_PAINTABLE (paintable)->texture;

  return texture != NULL ? gdk_texture_get_height (texture) : 0;
}

static void
init_paintable_interface (GdkPaintableInterface *iface)
{
  iface->snapshot = snapshot;
  iface->get_current_image = get_current_image;
  iface->get_intrinsic_width = get_width;
  iface->get_intrinsic_height = get_height;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (GoclGtkPaintable,
                               gocl_gtk_paintable,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GDK_TYPE_PAINTABLE, init_paintable_interface))

static void
show (GoclGtkPaintable *self, GdkTexture *texture)
{
  GdkPaintable *paintable = GDK_PAINTABLE (self);
  gint width = get_width (paintable), height = get_height (paintable);

  if (!g_set_object (&self->texture, texture))
    return;
  if (width != get_width (paintable) || height != get_height (paintable))
    gdk_paintable_invalidate_size (paintable);
  gdk_paintable_invalidate_contents (paintable);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TEXTURE]);
}

/* A request does not keep its paintable alive. Disposal cancels it, and then it leaves that alone. */
typedef struct
{
  GoclGtkPaintable *paintable;
  GoclLatest *latest;
  GCancellable *cancellable;
  GoclPicture *picture;
  gint priority;
} Request;

static void
free_request (Request *request)
{
  g_object_unref (request->latest);
  g_object_unref (request->cancellable);
  g_object_unref (request->picture);
  g_free (request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, free_request)

static void
on_texture_ready (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (Request) request = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = gocl_gtk_texture_from_picture_finish (result, &error);
  g_autoptr (GoclGtkPaintable) self = NULL;

  gocl_latest_release (request->latest, NULL);
  if (g_cancellable_is_cancelled (request->cancellable))
    return;

  self = g_object_ref (request->paintable);
  if (texture != NULL)
    show (self, texture);
  else
    g_signal_emit (self, failed_signal, 0, error);
}

static void
on_turn (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Request) request = data;
  gint previous;

  /* It fails when a newer picture has replaced this one. */
  if (!gocl_latest_acquire_finish (GOCL_LATEST (source), result, NULL))
    return;

  previous = gocl_set_io_priority (request->priority);
  gocl_gtk_frame_from_picture (request->picture, request->cancellable, on_texture_ready, request);
  gocl_set_io_priority (previous);
  g_steal_pointer (&request);
}

static void
request_frame (GoclGtkPaintable *self)
{
  Request request = {
    .paintable = self,
    .latest = g_object_ref (self->latest),
    .cancellable = g_object_ref (self->cancellable),
    .picture = g_object_ref (self->picture),
    .priority = gocl_get_io_priority (),
  };

  gocl_latest_acquire (self->latest, self->cancellable, on_turn,
                       g_memdup2 (&request, sizeof request));
}

static void
cancel_requests (GoclGtkPaintable *self)
{
  g_autoptr (GCancellable) cancellable = self->cancellable;

  self->cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
}

static void
gocl_gtk_paintable_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclGtkPaintable *self = GOCL_GTK_PAINTABLE (object);

  if (id == PROP_PICTURE)
    g_value_set_object (value, self->picture);
  else if (id == PROP_TEXTURE)
    g_value_set_object (value, self->texture);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_gtk_paintable_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_PICTURE)
    gocl_gtk_paintable_set_picture (GOCL_GTK_PAINTABLE (object), g_value_get_object (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_gtk_paintable_dispose (GObject *object)
{
  GoclGtkPaintable *self = GOCL_GTK_PAINTABLE (object);

  cancel_requests (self);
  g_clear_object (&self->picture);
  g_clear_object (&self->texture);

  G_OBJECT_CLASS (gocl_gtk_paintable_parent_class)->dispose (object);
}

static void
gocl_gtk_paintable_finalize (GObject *object)
{
  GoclGtkPaintable *self = GOCL_GTK_PAINTABLE (object);

  g_object_unref (self->cancellable);
  g_object_unref (self->latest);

  G_OBJECT_CLASS (gocl_gtk_paintable_parent_class)->finalize (object);
}

static void
gocl_gtk_paintable_class_init (GoclGtkPaintableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_gtk_paintable_get_property;
  object_class->set_property = gocl_gtk_paintable_set_property;
  object_class->dispose = gocl_gtk_paintable_dispose;
  object_class->finalize = gocl_gtk_paintable_finalize;

  /**
   * GoclGtkPaintable:picture:
   *
   * The picture to show.
   *
   * Since: 1.1
   */
  properties[PROP_PICTURE] =
      g_param_spec_object ("picture", NULL, NULL, GOCL_TYPE_PICTURE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);

  /**
   * GoclGtkPaintable:texture:
   *
   * The frame that is shown. It changes once for each frame.
   *
   * Since: 1.1
   */
  properties[PROP_TEXTURE] = g_param_spec_object ("texture", NULL, NULL, GDK_TYPE_TEXTURE,
                                                  G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  /**
   * GoclGtkPaintable::failed:
   * @self: the paintable
   * @error: the cause
   *
   * Emitted when a picture could not be computed. The last good frame stays.
   *
   * Since: 1.1
   */
  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
gocl_gtk_paintable_init (GoclGtkPaintable *self)
{
  self->latest = gocl_latest_new ();
  self->cancellable = g_cancellable_new ();
}

/**
 * gocl_gtk_paintable_new:
 *
 * Makes a paintable that shows nothing.
 *
 * Returns: (transfer full): the paintable
 *
 * Since: 1.1
 */
GoclGtkPaintable *
gocl_gtk_paintable_new (void)
{
  return g_object_new (GOCL_GTK_TYPE_PAINTABLE, NULL);
}

/**
 * gocl_gtk_paintable_set_picture: (set-property picture)
 * @self: a #GoclGtkPaintable
 * @picture: (nullable): the picture, which must stay open until it is shown or replaced
 *
 * Has a picture computed, at the priority of gocl_get_io_priority(), and shown when it is ready.
 * %NULL empties the paintable at once, and cancels its work.
 *
 * Since: 1.1
 */
void
gocl_gtk_paintable_set_picture (GoclGtkPaintable *self, GoclPicture *picture)
{
  g_return_if_fail (GOCL_GTK_IS_PAINTABLE (self));
  g_return_if_fail (picture == NULL || GOCL_IS_PICTURE (picture));

  if (!g_set_object (&self->picture, picture))
    return;
  if (picture != NULL)
    request_frame (self);
  else
    {
      cancel_requests (self);
      show (self, NULL);
    }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PICTURE]);
}

/**
 * gocl_gtk_paintable_get_picture: (get-property picture)
 * @self: a #GoclGtkPaintable
 *
 * Gets the picture that was set last, which may not be shown yet.
 *
 * Returns: (transfer none) (nullable): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_gtk_paintable_get_picture (GoclGtkPaintable *self)
{
  g_return_val_if_fail (GOCL_GTK_IS_PAINTABLE (self), NULL);

  return self->picture;
}

/**
 * gocl_gtk_paintable_get_texture: (get-property texture)
 * @self: a #GoclGtkPaintable
 *
 * Gets the frame that is shown.
 *
 * Returns: (transfer none) (nullable): the frame
 *
 * Since: 1.1
 */
GdkTexture *
gocl_gtk_paintable_get_texture (GoclGtkPaintable *self)
{
  g_return_val_if_fail (GOCL_GTK_IS_PAINTABLE (self), NULL);

  return self->texture;
}
