/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define RW GOCL_BUFFER_FLAGS_READ_WRITE

/* Asserts that a queue function gave an event, and that it succeeded. */
#define assert_done(call)                                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GoclEvent) event_ = (call);                                                         \
    g_assert_no_error (error);                                                                     \
    assert_ok (gocl_event_wait_sync (event_, NULL, &error));                                       \
  }                                                                                                \
  G_STMT_END

typedef struct
{
  const gchar *name;
  GoclImageDesc desc;
  gsize extent[3];
} Shape;

static const Shape shapes[] = {
  { "1d", { .type = GOCL_IMAGE_TYPE_IMAGE1D, .width = 37 }, { 37, 1, 1 } },
  { "1d-buffer", { .type = GOCL_IMAGE_TYPE_IMAGE1D_BUFFER, .width = 37 }, { 37, 1, 1 } },
  { "1d-array",
    { .type = GOCL_IMAGE_TYPE_IMAGE1D_ARRAY, .width = 13, .array_size = 5 },
    { 13, 5, 1 } },
  { "2d", { .type = GOCL_IMAGE_TYPE_IMAGE2D, .width = 13, .height = 7 }, { 13, 7, 1 } },
  { "2d-array",
    { .type = GOCL_IMAGE_TYPE_IMAGE2D_ARRAY, .width = 9, .height = 7, .array_size = 3 },
    { 9, 7, 3 } },
  { "3d", { .type = GOCL_IMAGE_TYPE_IMAGE3D, .width = 9, .height = 5, .depth = 4 }, { 9, 5, 4 } },
};

static const GoclImageFormat bytes4 = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNSIGNED_INT8 };
static Faults *faults;
static GoclQueue *other_queue; /* if set, the model runs there */

static GoclQueue *
get_queue (void)
{
  return other_queue != NULL ? other_queue : test_queue ();
}

static GoclContext *
get_context (void)
{
  return gocl_device_get_context (gocl_queue_get_device (get_queue ()));
}

static GoclImage *
new_image (const GoclImageDesc *desc, GBytes *pixels)
{
  g_autoptr (GError) error = NULL;
  GoclImage *image;

  assert_ok (image = gocl_image_new (get_context (), RW, &bytes4, desc, pixels, &error));
  return image;
}

static GoclImage *
new_square (GBytes *pixels)
{
  return new_image (&(GoclImageDesc){ .width = 8, .height = 8 }, pixels);
}

static gboolean
skip_without (GoclImageType type)
{
  g_autolist (GoclImageFormat) formats =
      gocl_context_get_image_formats (get_context (), RW, type, NULL);

  if (formats == NULL)
    g_test_skip ("The device has no such images");
  return formats == NULL;
}

static void
assert_pixels (GoclImage *image, const GoclImageRegion *region, gconstpointer expected, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) read = NULL;

  assert_ok (read = gocl_image_read_sync (image, region, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), expected, size);
}

static void
assert_content (GoclImage *image, GBytes *expected)
{
  assert_pixels (image, NULL, g_bytes_get_data (expected, NULL), g_bytes_get_size (expected));
}

typedef struct
{
  guint8 *start;
  gsize length;
} Pages;

static void
free_pages (gpointer data)
{
  g_autofree Pages *pages = data;

  munmap (pages->start, pages->length);
}

/* Random bytes that end where reading on is a crash. */
static GBytes *
new_guarded (gsize size)
{
  gsize page = (gsize) sysconf (_SC_PAGESIZE);
  Pages pages = { .length = (size / page + 2) * page };
  g_autoptr (GBytes) noise = test_random_bytes (size);
  guint8 *end;

  pages.start =
      mmap (NULL, pages.length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  end = pages.start + pages.length - page;
  g_assert_no_errno (mprotect (end, page, PROT_NONE));
  memcpy (end - size, g_bytes_get_data (noise, NULL), size);
  return g_bytes_new_with_free_func (end - size, size, free_pages,
                                     g_memdup2 (&pages, sizeof pages));
}

/* Pixels of four bytes on the host. The pitches count pixels. */
typedef struct
{
  guint32 *data;
  gsize row;
  gsize slice;
} Grid;

static Grid
grid_of (GBytes *bytes, gsize row, gsize rows)
{
  return (Grid){ (guint32 *) g_bytes_get_data (bytes, NULL), row, row * rows };
}

static Grid
grid_at (Grid grid, const GoclImageRegion *region)
{
  grid.data += region->x + region->y * grid.row + region->z * grid.slice;
  return grid;
}

static void
copy_grid (Grid to, Grid from, const GoclImageRegion *size)
{
  for (gsize z = 0; z < size->depth; z++)
    for (gsize y = 0; y < size->height; y++)
      memcpy (to.data + y * to.row + z * to.slice, from.data + y * from.row + z * from.slice,
              4 * size->width);
}

static gsize
pick (gsize least, gsize most)
{
  return (gsize) g_test_rand_int_range ((gint32) least, (gint32) most + 1);
}

static GoclImageRegion
place (GoclImageRegion region, const gsize extent[3])
{
  region.x = pick (0, extent[0] - region.width);
  region.y = pick (0, extent[1] - region.height);
  region.z = pick (0, extent[2] - region.depth);
  return region;
}

/* One random command on an image, and the same on a model of it. */
typedef struct
{
  const Shape *shape;
  GoclImage *image;
  Grid model; /* at the region */
  GoclImageRegion region;
  gsize size;
} Trial;

static GBytes *
pack_model (const Trial *trial)
{
  GBytes *packed = test_random_bytes (trial->size);

  copy_grid (grid_of (packed, trial->region.width, trial->region.height), trial->model,
             &trial->region);
  return packed;
}

static void
try_write (const Trial *trial)
{
  const GoclImageRegion *r = &trial->region;
  gsize row = r->width + pick (0, 3), rows = r->height + pick (0, 2);
  g_autoptr (GBytes) data =
      new_guarded (4 * (((r->depth - 1) * rows + r->height - 1) * row + r->width));
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_write_image (get_queue (), trial->image, r, data, 4 * row,
                                       r->depth > 1 ? 4 * row * rows : 0, NULL, 0, &error));
  copy_grid (trial->model, grid_of (data, row, rows), r);
}

static void
try_host_memory (const Trial *trial)
{
  const GoclImageRegion *r = &trial->region;
  gsize row = r->width + pick (0, 3), rows = r->height + pick (0, 2),
        slice = r->depth > 1 ? 4 * row * rows : 0;
  g_autoptr (GBytes) noise = test_random_bytes (4 + 4 * row * rows * r->depth);
  g_autoptr (GoclHostMemory) host =
      gocl_host_memory_new_sync (get_context (), g_bytes_get_size (noise), NULL, NULL);
  g_autoptr (GBytes) view = gocl_host_memory_get_bytes (host);
  Grid expected = grid_of (noise, row, rows);
  g_autoptr (GError) error = NULL;

  memcpy (gocl_host_memory_get_data (host, NULL), expected.data++, g_bytes_get_size (noise));
  if (g_test_rand_bit ())
    {
      assert_done (gocl_queue_write_image_from (get_queue (), trial->image, r, host, 4, 4 * row,
                                                slice, NULL, 0, &error));
      copy_grid (trial->model, expected, r);
    }
  else
    {
      assert_done (gocl_queue_read_image_into (get_queue (), trial->image, r, host, 4, 4 * row,
                                               slice, NULL, 0, &error));
      copy_grid (expected, trial->model, r);
    }
  g_assert_true (g_bytes_equal (view, noise));
}

static void
try_fill (const Trial *trial)
{
  guint8 color[4] = { pick (0, 255), 0, 255, pick (0, 255) };
  g_autofree guint32 *row = g_new (guint32, trial->region.width);
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_fill_image (get_queue (), trial->image, &trial->region, color[0],
                                      color[1], color[2], color[3], NULL, 0, &error));
  for (gsize x = 0; x < trial->region.width; x++)
    memcpy (&row[x], color, 4);
  copy_grid (trial->model, (Grid){ row, 0, 0 }, &trial->region);
}

static void
try_copy (const Trial *trial)
{
  const gsize *extent = trial->shape->extent;
  g_autoptr (GBytes) data = test_random_bytes (gocl_image_get_size (trial->image));
  GoclImageDesc layers = { GOCL_IMAGE_TYPE_IMAGE2D_ARRAY, extent[0], extent[1],
                           .array_size = extent[2] };
  GoclImageDesc rows = { GOCL_IMAGE_TYPE_IMAGE1D_ARRAY, extent[0], .array_size = extent[1] };
  const GoclImageDesc *descs[] = { &trial->shape->desc, &layers, &rows };
  g_autoptr (GoclImage) other = new_image (descs[pick (0, extent[2] == 1 ? 2 : 1)], data);
  GoclImageRegion from = place (trial->region, extent);
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_copy_image (get_queue (), other, &from, trial->image, trial->region.x,
                                      trial->region.y, trial->region.z, NULL, 0, &error));
  copy_grid (trial->model, grid_at (grid_of (data, extent[0], extent[1]), &from), &from);
}

/* A whole buffer, or a part of one. */
static GoclBuffer *
new_buffer (gsize size)
{
  const gsize origin = 4096;
  g_autoptr (GoclBuffer) whole = gocl_buffer_new (get_context (), RW, origin + size, NULL);

  if (g_test_rand_bit ())
    return gocl_buffer_new (get_context (), RW, size, NULL);
  return gocl_buffer_create_sub_buffer (whole, RW, origin, -1, NULL);
}

static void
try_buffers (const Trial *trial)
{
  g_autoptr (GBytes) old = pack_model (trial);
  g_autoptr (GBytes) fresh = test_random_bytes (trial->size);
  g_autoptr (GoclBuffer) buffer = new_buffer (trial->size + 8);
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_copy_image_to_buffer (get_queue (), trial->image, &trial->region, buffer,
                                                8, NULL, 0, &error));
  assert_ok (read = gocl_buffer_read_sync (buffer, 8, -1, NULL, &error));
  g_assert_true (g_bytes_equal (read, old));

  assert_ok (gocl_buffer_write_sync (buffer, 4, fresh, NULL, &error));
  assert_done (gocl_queue_copy_buffer_to_image (get_queue (), buffer, 4, trial->image,
                                                &trial->region, NULL, 0, &error));
  copy_grid (trial->model, grid_of (fresh, trial->region.width, trial->region.height),
             &trial->region);
}

static GBytes *
map (GoclImage *image, const GoclImageRegion *region, GoclMapFlags flags)
{
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (event = gocl_queue_map_image (get_queue (), image, region, flags, NULL, 0, &error));
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
  return gocl_event_get_bytes (event, NULL);
}

static void
try_map (const Trial *trial)
{
  g_autoptr (GBytes) old = pack_model (trial);
  g_autoptr (GBytes) mapped = map (trial->image, &trial->region, GOCL_MAP_FLAGS_WRITE);
  Grid grid = grid_of (mapped, trial->region.width, trial->region.height);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_bytes_equal (mapped, old));
  grid.data[pick (0, trial->size / 4 - 1)]++;
  copy_grid (trial->model, grid, &trial->region);
  assert_done (gocl_queue_unmap_image (get_queue (), trial->image, mapped, NULL, 0, &error));
}

static void
test_commands_match_a_model (gconstpointer data)
{
  static void (*const tries[]) (const Trial *) = { try_write, try_host_memory, try_fill,
                                                   try_copy,  try_buffers,     try_map };
  const Shape *shape = data;
  const gsize *extent = shape->extent;
  gsize size = 4 * extent[0] * extent[1] * extent[2];
  g_autoptr (GBytes) model = g_bytes_new_take (g_malloc0 (size), size);
  g_autoptr (GoclImage) image = NULL;

  if (skip_without (shape->desc.type))
    return;
  image = new_image (&shape->desc, NULL);
  assert_content (image, model);

  for (guint i = 0; i < 20 * G_N_ELEMENTS (tries); i++)
    {
      GoclImageRegion region = place ((GoclImageRegion){ .width = pick (1, extent[0]),
                                                         .height = pick (1, extent[1]),
                                                         .depth = pick (1, extent[2]) },
                                      extent);
      Trial trial = { shape, image, grid_at (grid_of (model, extent[0], extent[1]), &region),
                      region, 4 * region.width * region.height * region.depth };
      g_autoptr (GBytes) packed = NULL;

      tries[i % G_N_ELEMENTS (tries)](&trial);
      assert_content (image, model);
      packed = pack_model (&trial);
      assert_pixels (image, &region, g_bytes_get_data (packed, NULL), trial.size);
    }
}

static void
test_commands_match_a_model_on_a_sub_device (gconstpointer shape)
{
  g_autoptr (GoclQueue) queue = test_new_sub_device_queue ();

  if (queue == NULL)
    return;
  other_queue = queue;
  test_commands_match_a_model (shape);
  other_queue = NULL;
}

static void
test_pitches_describe_initial_pixels_and_own_memory (gconstpointer data)
{
  const Shape *shape = data;
  const gsize *extent = shape->extent;
  GoclImageRegion all = { .width = extent[0], .height = extent[1], .depth = extent[2] };
  gsize row = extent[0] + 3, rows = extent[1] + (extent[2] > 1);
  g_autoptr (GBytes) padded = new_guarded (4 * row * rows * extent[2]);
  g_autoptr (GBytes) packed = test_random_bytes (4 * extent[0] * extent[1] * extent[2]);
  g_autoptr (GoclImage) copied = NULL;
  g_autoptr (GoclImage) own = NULL;
  g_autoptr (GError) error = NULL;
  GoclImageDesc desc = shape->desc;

  if (skip_without (desc.type))
    return;
  desc.row_pitch = 4 * row;
  desc.slice_pitch = extent[2] > 1 ? 4 * row * rows : 0;
  copy_grid (grid_of (packed, extent[0], extent[1]), grid_of (padded, row, rows), &all);
  copied = new_image (&desc, padded);
  assert_content (copied, packed);

  own = gocl_image_new_over_bytes (test_context (), RW, &bytes4, &desc, padded, &error);
  if (desc.type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER)
    assert_fails (own, INVALID_ARGUMENT, "gocl_image_new_from_buffer");
  else
    assert_content (own, packed);
}

static void
test_every_listed_format_holds_its_pixels (void)
{
  g_autolist (GoclImageFormat) formats =
      gocl_context_get_image_formats (test_context (), RW, GOCL_IMAGE_TYPE_IMAGE2D, NULL);

  g_assert_nonnull (formats);
  for (GList *link = formats; link != NULL; link = link->next)
    {
      const GoclImageFormat *format = link->data;
      g_autofree gchar *name = gocl_image_format_to_string (format);
      gsize size = 15 * gocl_image_format_get_pixel_size (format);
      g_autoptr (GBytes) pixels = new_guarded (size);
      g_autofree gpointer zeros = g_malloc0 (size);
      g_autoptr (GoclImage) image = NULL;
      g_autoptr (GError) error = NULL;

      g_test_message ("%s", name);
      assert_ok (image = gocl_image_new_2d (test_context (), format->order, format->type, 5, 3,
                                            NULL, &error));
      if (gocl_image_get_image_sync (image, &error) == NULL && strstr (name, "X ") != NULL)
        {
          assert_gocl_error (error, UNSUPPORTED, "The driver gives this image pixels of");
          continue;
        }
      g_assert_no_error (error);
      assert_pixels (image, NULL, zeros, size);
      assert_ok (gocl_image_write_sync (image, NULL, pixels, NULL, &error));
      assert_content (image, pixels);
    }
}

static void
test_unsupported_format_names_the_nearest (void)
{
  g_autoptr (GError) error = NULL;

  /* OpenCL has three channels only in packed types. */
  assert_fails (gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGB,
                                   GOCL_CHANNEL_TYPE_UNORM_INT8, 2, 2, NULL, &error),
                UNSUPPORTED, "RGB UNORM_INT8*nearest that works is RGBA UNORM_INT8");
  assert_fails (gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_SBGRA,
                                   GOCL_CHANNEL_TYPE_SIGNED_INT32, 2, 2, NULL, &error),
                UNSUPPORTED, "nearest that works is RGBA SIGNED_INT32");
  assert_fails (gocl_image_new_2d (test_context (), 7, GOCL_CHANNEL_TYPE_FLOAT, 2, 2, NULL, &error),
                INVALID_ARGUMENT, "7 is not a GoclChannelOrder");
}

static void
test_fill_converts_its_color (void)
{
  static const gfloat floats[] = { 0.5F, -2, 1e9F, 1 };
  static const gint16 shorts[] = { -32768, 32767, -1, 0 };
  static const guint8 unorms[] = { 0, 255, 51, 255 };
  g_autoptr (GoclImage) real = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                  GOCL_CHANNEL_TYPE_FLOAT, 1, 1, NULL, NULL);
  g_autoptr (GoclImage) whole = gocl_image_new_2d (
      test_context (), GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_SIGNED_INT16, 1, 1, NULL, NULL);
  g_autoptr (GoclImage) unorm = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                   GOCL_CHANNEL_TYPE_UNORM_INT8, 1, 1, NULL, NULL);
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_fill_image (test_queue (), real, NULL, 0.5, -2, 1e9, 1, NULL, 0, &error));
  assert_pixels (real, NULL, floats, sizeof floats);
  assert_done (
      gocl_queue_fill_image (test_queue (), whole, NULL, -32768, 32767, -1, 0, NULL, 0, &error));
  assert_pixels (whole, NULL, shorts, sizeof shorts);
  assert_done (gocl_queue_fill_image (test_queue (), unorm, NULL, 0, 1, 0.2, 1, NULL, 0, &error));
  assert_pixels (unorm, NULL, unorms, sizeof unorms);

  assert_fails (gocl_queue_fill_image (test_queue (), whole, NULL, 0, 32768, 0, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "Channel 1*-32768 to 32767");
  assert_fails (gocl_queue_fill_image (test_queue (), whole, NULL, 0.5, 0, 0, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "whole number");
}

static void
test_bad_descriptions_are_refused (void)
{
  static const struct
  {
    GoclImageDesc desc;
    GoclError code;
    const gchar *message;
  } cases[] = {
    { { .width = 8, .height = 9 },
      GOCL_ERROR_INVALID_ARGUMENT,
      "needs 288 bytes, but the * has 256" },
    { { .width = 8, .height = 8, .row_pitch = 36 },
      GOCL_ERROR_INVALID_ARGUMENT,
      "needs 284 bytes" },
    { { .width = 8, .height = 2, .row_pitch = 28 }, GOCL_ERROR_INVALID_ARGUMENT, "row pitch" },
    { { .width = 8, .height = 2, .row_pitch = 34 }, GOCL_ERROR_INVALID_ARGUMENT, "not a multiple" },
    { { .width = 8, .height = 3, .row_pitch = G_MAXSIZE / 2 + 1 },
      GOCL_ERROR_INVALID_ARGUMENT,
      "too large" },
    { { .width = 8 }, GOCL_ERROR_INVALID_ARGUMENT, "height of an image2d_t must be at least 1" },
    { { .width = (gsize) -1, .height = 1 }, GOCL_ERROR_INVALID_ARGUMENT, "not -1" },
    { { .width = 2, .height = 2, .depth = 2 }, GOCL_ERROR_INVALID_ARGUMENT, "has no depth" },
    { { .width = 1 << 30, .height = 1 }, GOCL_ERROR_TOO_LARGE, "width 1073741824" },
    { { .type = 6, .width = 1 }, GOCL_ERROR_INVALID_ARGUMENT, "not a GoclImageType" },
  };
  g_autoptr (GBytes) pixels = new_guarded (256);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (gocl_image_new (test_context (), RW, &bytes4, &cases[i].desc, pixels, &error));
      test_assert_error (G_STRLOC, &error, GOCL_ERROR, cases[i].code, cases[i].message);
      g_assert_null (
          gocl_image_new_over_bytes (test_context (), RW, &bytes4, &cases[i].desc, pixels, &error));
      test_assert_error (G_STRLOC, &error, GOCL_ERROR, cases[i].code, cases[i].message);
    }
  assert_fails (gocl_image_new_over_bytes (
                    test_context (), RW, &bytes4,
                    &(GoclImageDesc){ .width = 8, .height = 2, .row_pitch = 200 }, pixels, &error),
                INVALID_ARGUMENT, "ends before the padding");
}

static void
test_bad_commands_are_refused (void)
{
  g_autoptr (GBytes) pixels = test_random_bytes (256);
  g_autoptr (GBytes) less = new_guarded (255);
  g_autoptr (GoclImage) image = new_square (pixels);
  g_autoptr (GoclImage) other = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                   GOCL_CHANNEL_TYPE_FLOAT, 8, 8, NULL, NULL);
  g_autoptr (GoclImage) empty = g_object_new (GOCL_TYPE_IMAGE, NULL);
  g_autoptr (GoclBuffer) buffer = test_new_ints (64, 0);
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 256, NULL, NULL);
  GoclImageRegion corner = { .width = 4, .height = 4 };
  GoclQueue *queue = test_queue ();
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_image_write_sync (image, NULL, less, NULL, &error), INVALID_ARGUMENT,
                "needs 256 bytes, but the data has 255");
  assert_fails (gocl_image_read_sync (image, &(GoclImageRegion){ .x = 5, .width = 4, .height = 1 },
                                      NULL, &error),
                INVALID_ARGUMENT, "outside the image");
  assert_fails (gocl_image_read_sync (image, &(GoclImageRegion){ .z = 1, .width = 1, .height = 1 },
                                      NULL, &error),
                INVALID_ARGUMENT, "outside the image");
  assert_fails (gocl_queue_read_image_into (queue, image, NULL, host, 4, 0, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "host memory has 252");
  assert_fails (gocl_queue_copy_image (queue, image, NULL, other, 0, 0, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "cannot convert from RGBA UNSIGNED_INT8 to RGBA FLOAT");
  assert_fails (gocl_queue_copy_image (queue, image, &corner, image, 3, 3, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "overlap");
  assert_fails (gocl_queue_copy_image_to_buffer (queue, image, NULL, buffer, 4, NULL, 0, &error),
                INVALID_ARGUMENT, "outside the buffer");
  assert_fails (gocl_queue_copy_buffer_to_image (queue, buffer, 2, image, &corner, NULL, 0, &error),
                INVALID_ARGUMENT, "not a multiple");
  assert_fails (gocl_queue_copy_image (queue, empty, NULL, image, 0, 0, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "gocl_image_new");
  assert_fails (gocl_queue_map_image (queue, empty, NULL, GOCL_MAP_FLAGS_READ, NULL, 0, &error),
                INVALID_ARGUMENT, "gocl_image_new");

  assert_done (gocl_queue_fill_image (queue, image, &(GoclImageRegion){ .width = 8 }, 1, 1, 1, 1,
                                      NULL, 0, &error));
  assert_pixels (image, &(GoclImageRegion){ .height = 8 }, NULL, 0);
  assert_content (image, pixels);
  assert_done (gocl_queue_copy_image (queue, image, &corner, image, 3, 4, 0, NULL, 0, &error));

  gocl_image_close (image);
  g_assert_true (gocl_image_is_closed (image));
  assert_fails (gocl_image_read_sync (image, NULL, NULL, &error), INVALID_ARGUMENT,
                "The image is closed");
}

static void
test_image_of_a_buffer_shares_bytes_and_order (void)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (16, 5);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) step = test_step (NULL, buffer, 2, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_without (GOCL_IMAGE_TYPE_IMAGE1D_BUFFER))
    return;
  assert_fails (gocl_image_new_from_buffer (buffer, RW, &bytes4, 17, &error), INVALID_ARGUMENT,
                "outside the buffer");
  assert_ok (image = gocl_image_new_from_buffer (buffer, RW, &bytes4, 8, &error));

  gocl_image_read (image, &(GoclImageRegion){ .width = 1 }, NULL, test_store_result, &result);
  gocl_user_event_complete (gate, NULL);
  assert_ok (read = gocl_image_read_finish (image, test_await (&result), &error));
  g_assert_cmpint (*(const gint32 *) g_bytes_get_data (read, NULL), ==, 11);

  assert_done (gocl_queue_fill_image (test_queue (), image, NULL, 1, 1, 1, 1, NULL, 0, &error));
  g_assert_cmpint (test_read_int (buffer), ==, 0x01010101);
  assert_fails (
      gocl_queue_copy_image_to_buffer (test_queue (), image, NULL, buffer, 28, NULL, 0, &error),
      INVALID_ARGUMENT, "overlap");
}

static void
test_mapping_is_exclusive_and_outlives_the_image (void)
{
  g_autoptr (GBytes) pixels = test_random_bytes (256);
  g_autoptr (GoclImage) image = new_square (pixels);
  g_autoptr (GBytes) mapped = map (image, NULL, GOCL_MAP_FLAGS_READ);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_image_write_sync (image, NULL, pixels, NULL, &error), INVALID_ARGUMENT,
                "image is mapped");
  assert_fails (gocl_queue_unmap_image (test_queue (), image, pixels, NULL, 0, &error),
                INVALID_ARGUMENT, "not a mapping");
  gocl_image_close (image);
  g_clear_object (&image);
  g_assert_true (g_bytes_equal (mapped, pixels));
}

static void
test_mapping_of_own_memory_is_that_memory (void)
{
  g_autoptr (GBytes) storage = test_random_bytes (256);
  g_autoptr (GoclImage) image = gocl_image_new_over_bytes (
      test_context (), RW, &bytes4, &(GoclImageDesc){ .width = 8, .height = 8 }, storage, NULL);
  guint32 *own = grid_of (storage, 8, 8).data;
  g_autoptr (GBytes) mapped = NULL;
  g_autoptr (GError) error = NULL;

  assert_done (gocl_queue_fill_image (test_queue (), image, NULL, 7, 7, 7, 7, NULL, 0, &error));
  mapped = map (image, NULL, GOCL_MAP_FLAGS_WRITE);
  g_assert_true (g_bytes_get_data (mapped, NULL) == own);
  g_assert_cmphex (own[63], ==, 0x07070707);

  own[9] = 99;
  assert_done (gocl_queue_unmap_image (test_queue (), image, mapped, NULL, 0, &error));
  assert_pixels (image, &(GoclImageRegion){ .x = 1, .y = 1, .width = 1, .height = 1 },
                 &(guint32){ 99 }, 4);
}

static void
test_large_images_pass_through_the_ring (void)
{
  static const Shape large[] = {
    { "2d", { .width = 1301, .height = 1100 }, { 1301, 1100, 1 } },
    { "3d",
      { .type = GOCL_IMAGE_TYPE_IMAGE3D, .width = 201, .height = 97, .depth = 75 },
      { 201, 97, 75 } },
    { "2d-array",
      { .type = GOCL_IMAGE_TYPE_IMAGE2D_ARRAY, .width = 999, .height = 701, .array_size = 2 },
      { 999, 701, 2 } },
    { "1d-array",
      { .type = GOCL_IMAGE_TYPE_IMAGE1D_ARRAY, .width = 2001, .array_size = 700 },
      { 2001, 700, 1 } },
  };
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GError) error = NULL;

  faults->hide_shared_memory = TRUE;
  assert_ok (context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  faults->hide_shared_memory = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (large); i++)
    {
      const gsize *extent = large[i].extent;
      GoclImageRegion all = { .width = extent[0], .height = extent[1], .depth = extent[2] };
      gsize row = extent[0] + 5, rows = extent[1] * extent[2];
      g_autoptr (GBytes) padded = new_guarded (4 * (row * rows - 5));
      g_autoptr (GBytes) packed = test_random_bytes (4 * extent[0] * rows);
      g_autoptr (GoclImage) image = NULL;
      GoclImageDesc desc = large[i].desc;

      desc.row_pitch = 4 * row;
      copy_grid (grid_of (packed, extent[0], extent[1]), grid_of (padded, row, extent[1]), &all);
      assert_ok (image = gocl_image_new (context, RW, &bytes4, &desc, padded, &error));
      assert_content (image, packed);
    }
}

static void
test_caller_never_enters_the_driver (void)
{
  g_autoptr (GBytes) pixels = test_random_bytes (256);
  g_autoptr (GAsyncResult) written = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  test_context ();
  faults->watched_calls = 0;
  g_atomic_pointer_set (&faults->watched_thread, g_thread_self ());
  image = new_square (NULL);
  gocl_image_write (image, NULL, pixels, NULL, test_store_result, &written);
  gocl_image_read (image, NULL, NULL, test_store_result, &result);
  gocl_image_close (image);
  assert_ok (gocl_image_write_finish (image, test_await (&written), &error));
  assert_ok (read = gocl_image_read_finish (image, test_await (&result), &error));
  g_atomic_pointer_set (&faults->watched_thread, NULL);

  g_assert_true (g_bytes_equal (read, pixels));
  g_assert_cmpint (faults->watched_calls, ==, 0);
}

static void
test_failed_allocation_is_reported_and_retried (void)
{
  g_autoptr (GBytes) pixels = test_random_bytes (256);
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GError) error = NULL;

  test_context ();
  faults->fail_status = CL_INVALID_IMAGE_SIZE;
  faults->fail_call = "clCreateImage";
  image = new_square (pixels);
  assert_fails (gocl_image_read_sync (image, NULL, NULL, &error), DEPENDENCY,
                "allocate an image of 256 bytes");
  assert_ok (gocl_image_write_sync (image, NULL, pixels, NULL, &error));
  assert_content (image, pixels);
}

static void
test_mistake_in_an_async_write_reaches_the_read (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclImage) image = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                   GOCL_CHANNEL_TYPE_UNORM_INT8, 2, 2, NULL, NULL);
  g_autoptr (GBytes) pixels = test_random_bytes (16);

  gocl_image_write (image, &(GoclImageRegion){ 9, 0, 0, 2, 2, 1 }, pixels, NULL, NULL, NULL);
  assert_fails (gocl_image_read_sync (image, NULL, NULL, &error), DEPENDENCY, "the image");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autofree gchar *model =
          g_strconcat ("/image/commands-match-a-model/", shapes[i].name, NULL);
      g_autofree gchar *parted = g_strconcat (model, "-on-a-sub-device", NULL);
      g_autofree gchar *pitches = g_strconcat (
          "/image/pitches-describe-initial-pixels-and-own-memory/", shapes[i].name, NULL);

      g_test_add_data_func (model, &shapes[i], test_commands_match_a_model);
      g_test_add_data_func (parted, &shapes[i], test_commands_match_a_model_on_a_sub_device);
      g_test_add_data_func (pitches, &shapes[i],
                            test_pitches_describe_initial_pixels_and_own_memory);
    }
  g_test_add_func ("/image/every-listed-format-holds-its-pixels",
                   test_every_listed_format_holds_its_pixels);
  g_test_add_func ("/image/unsupported-format-names-the-nearest",
                   test_unsupported_format_names_the_nearest);
  g_test_add_func ("/image/fill-converts-its-color", test_fill_converts_its_color);
  g_test_add_func ("/image/bad-descriptions-are-refused", test_bad_descriptions_are_refused);
  g_test_add_func ("/image/bad-commands-are-refused", test_bad_commands_are_refused);
  g_test_add_func ("/image/image-of-a-buffer-shares-bytes-and-order",
                   test_image_of_a_buffer_shares_bytes_and_order);
  g_test_add_func ("/image/mapping-is-exclusive-and-outlives-the-image",
                   test_mapping_is_exclusive_and_outlives_the_image);
  g_test_add_func ("/image/mapping-of-own-memory-is-that-memory",
                   test_mapping_of_own_memory_is_that_memory);
  g_test_add_func ("/image/large-images-pass-through-the-ring",
                   test_large_images_pass_through_the_ring);
  g_test_add_func ("/image/caller-never-enters-the-driver", test_caller_never_enters_the_driver);
  g_test_add_func ("/image/failed-allocation-is-reported-and-retried",
                   test_failed_allocation_is_reported_and_retried);
  g_test_add_func ("/image/mistake-in-an-async-write-reaches-the-read",
                   test_mistake_in_an_async_write_reaches_the_read);
  return g_test_run ();
}
