/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Calls visit() once for each position in a grid. A work-group takes one tile. */

KERNEL
{
  const int n_tiles = (grid.x + tile.x - 1) / tile.x;
  const int left = GROUP_ID % n_tiles * tile.x, top = GROUP_ID / n_tiles * tile.y;
  const int bottom = min (top + tile.y, grid.y);

#ifdef IS_CPU
  const int right = min (left + tile.x, grid.x);

  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      visit (x, y ARGUMENTS);
#else
  const int x = left + (int) ITEM % TILE_WIDTH;

  if (x < grid.x)
    for (int y = top + (int) ITEM / TILE_WIDTH; y < bottom; y += GROUP / TILE_WIDTH)
      visit (x, y ARGUMENTS);
#endif
}
