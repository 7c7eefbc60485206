/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each work-group counts one tile, and delivers its own histogram. */

#ifdef IS_CPU
#define COUNT(bin) counts[bin]++
#else
#define COUNT(bin) atomic_inc (&counts[bin])
#endif

KERNEL
{
  local uint counts[4 * MAX_BINS];
  const int across = (source_size.x + TILE - 1) / TILE;
  const int left = GROUP_ID % across * TILE, top = GROUP_ID / across * TILE;

  for (int i = ITEM; i < 4 * n_bins; i += GROUP)
    counts[i] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  for (int y = top; y < min (top + TILE, source_size.y); y++)
    for (int x = left + ITEM; x < min (left + TILE, source_size.x); x += GROUP)
      {
        const int4 bin = convert_int4 (gocl_saturate (get_inside (x, y ARGUMENTS)) * n_bins);
        const int4 at = SMALLER (bin, n_bins - 1) + (int4) (0, 1, 2, 3) * n_bins;

        COUNT (at.x);
        COUNT (at.y);
        COUNT (at.z);
        COUNT (at.w);
      }
  barrier (CLK_LOCAL_MEM_FENCE);

  for (int i = ITEM; i < 4 * n_bins; i += GROUP)
    {
      const Index c[2] = { GROUP_ID, i };

      PUT (c, counts[i]);
    }
}
