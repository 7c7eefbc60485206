/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-bytes.h"

#include "gocl/util/gocl-host-pool.h"

/**
 * gocl_allocate_bytes:
 * @size: how many bytes
 * @error: return location for an error
 *
 * Allocates bytes for the caller to fill, and then to write to a device. Their content starts out
 * undefined. They come from the pool that reads use, so the call returns at once at any size.
 *
 * This is for language bindings that cannot lend their own memory to C. To use the same memory for
 * many transfers, see [class@Gocl.HostMemory].
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 */
GBytes *
gocl_allocate_bytes (gsize size, GError **error)
{
  return gocl_host_pool_alloc (size, error);
}
