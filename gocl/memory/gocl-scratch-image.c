/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-scratch-image.h"

#include "gocl/memory/gocl-image-memory.h"

GoclMemory *
gocl_scratch_image_new (GoclMemory *image, GError **error)
{
  const GoclImageMemory *model = (const GoclImageMemory *) image;
  GoclBufferFlags access = image->flags == CL_MEM_WRITE_ONLY ? GOCL_BUFFER_FLAGS_WRITE_ONLY
                                                             : GOCL_BUFFER_FLAGS_READ_WRITE;
  GoclImageDesc desc = model->desc;

  desc.row_pitch = desc.slice_pitch = 0;
  return (GoclMemory *) gocl_image_memory_new (image->context, access, &model->format, &desc,
                                               &(GoclImageSource){ 0 }, error);
}
