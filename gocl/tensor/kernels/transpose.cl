/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stores values whose loads are consecutive along the axis ACROSS, and whose places are consecutive
 * along the last axis. A work-group takes a square tile of those two axes. */

KERNEL
{
  const Index band = (Index) get_group_id (0) / n_across;
  const Index plane = RANK > 2 ? band / n_down : 0;
  const Index left = ((Index) get_group_id (0) - band * n_across) * TILE, top = (band - plane * n_down) * TILE;
  Index c[RANK];

  locate_before (c, plane / n_between ARGUMENTS);
  locate_between (c, plane % n_between ARGUMENTS);

#ifdef IS_CPU
  for (Index row = top; row < min (top + TILE, height); row++)
    for (Index column = left; column < min (left + TILE, width); column++)
      {
        c[ACROSS] = row;
        c[LAST] = column;
        STORE (place (c, false ARGUMENTS), value (c, false ARGUMENTS));
      }
#else
  /* The extra column keeps the work-items of a row on different banks. */
  local Result tile[TILE][TILE + 1];
  const Index x = ITEM % TILE, y = ITEM / TILE;

  UNROLL for (int k = 0; k < TILE; k += GROUP / TILE)
    {
      c[ACROSS] = min (top + x, height - 1);
      c[LAST] = min (left + y + k, width - 1);
      tile[y + k][x] = value (c, false ARGUMENTS);
    }

  /* The output may be an input too. */
  barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  UNROLL for (int k = 0; k < TILE; k += GROUP / TILE)
    {
      c[ACROSS] = top + y + k;
      c[LAST] = left + x;
      if (c[ACROSS] < height && c[LAST] < width)
        STORE (place (c, false ARGUMENTS), tile[x][y + k]);
    }
#endif
}
