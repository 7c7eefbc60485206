/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The scan of floats on a GPU: reduce, then spine, then scan.
 *
 * An ordinary parallel scan groups the additions differently for neighbouring elements. They then
 * round differently, and a running sum of positive numbers can fall, which breaks a binary search
 * in it. These kernels avoid that with two rules:
 *
 *   1. At each level (pack, warp, row, run, tile, span), the prefix of the next piece is computed
 *      as combine (prefix, total), where total is exactly the last value inside the piece.
 *   2. An element gets the prefixes of the levels one by one, from the innermost outwards.
 *
 * So each piece starts from the very value that the last one ended with, and rounding is monotonic
 * within a piece. */

INLINE void
add_prefix (R prefix, R pack[WIDTH])
{
  EACH_COLUMN pack[column] = gocl_combine (prefix, pack[column]);
}

/* Scans one row of a warp in place, and returns its total. It uses Sklansky's network, which keeps
 * to the rules above: the upper half of each group of lanes takes the total of the lower half. */
INLINE R
scan_row (R pack[WIDTH])
{
  R total = gocl_identity ();

  EACH_COLUMN
    {
      R through = gocl_combine (total, pack[column]);

      pack[column] = INCLUSIVE ? through : total;
      total = through;
    }
  UNROLL for (uint size = 1; size < WARP; size *= 2)
    {
      R lower_half = warp_shuffle (total, (LANE & ~size) | (size - 1));

      if (LANE & size)
        {
          add_prefix (lower_half, pack);
          total = gocl_combine (lower_half, total);
        }
    }
  return warp_shuffle (total, WARP - 1);
}

/* Scans a tile in place, and returns its total. */
INLINE R
scan_tile (R values[ROWS][WIDTH], local R *scratch)
{
  R lower_rows = gocl_identity (), lower_runs, in_run, total;

  EACH_ROW
    {
      R row_total = scan_row (values[row]);

      if (row > 0)
        add_prefix (lower_rows, values[row]);
      lower_rows = gocl_combine (lower_rows, row_total);
    }
  lower_runs = scan_runs (lower_rows, scratch, &in_run, &total);
  EACH_ROW
    {
      if (RUN > WARP)
        add_prefix (in_run, values[row]);
      add_prefix (lower_runs, values[row]);
    }
  return total;
}

/* Only the totals are used here, so the compiler drops the work on the elements. */
KERNEL
reduce (uint n, uint span, global R *restrict partials PARAMETERS)
{
  local R scratch[SCRATCH];
  R values[ROWS][WIDTH], total = gocl_identity ();

  EACH_TILE
    {
      load_tile (values, tile, n ARGUMENTS);
      total = gocl_combine (total, scan_tile (values, scratch));
    }
  if (ITEM == 0)
    partials[get_group_id (0)] = total;
}

/* Each work-item scans a share of the @count partial results in place. That gives the inner prefix
 * of each span. Its outer prefix, the total of the earlier shares, is stored @count places later. */
KERNEL
spine (uint count, global R *restrict partials)
{
  local R shares[GROUP];
  uint share = (count + GROUP - 1) / GROUP;
  uint begin = ITEM * share, end = min (begin + share, count);
  R before = gocl_identity ();

  for (uint i = begin; i < end; i++)
    {
      R value = partials[i];

      partials[i] = before;
      before = gocl_combine (before, value);
    }
  shares[ITEM] = before;
  barrier (CLK_LOCAL_MEM_FENCE);

  before = gocl_identity ();
  for (uint item = 0; item < ITEM && begin < end; item++)
    before = gocl_combine (before, shares[item]);
  for (uint i = begin; i < end; i++)
    partials[count + i] = before;
}

KERNEL
scan (uint n, uint span, global const R *partials, global R *restrict out PARAMETERS)
{
  local R scratch[SCRATCH];
  size_t group = get_group_id (0);
  R inner = group > 0 ? partials[group] : gocl_identity ();
  R outer = group > 0 ? partials[get_num_groups (0) + group] : gocl_identity ();
  R earlier_tiles = gocl_identity ();

  EACH_TILE
    {
      R values[ROWS][WIDTH], total;

      load_tile (values, tile, n ARGUMENTS);
      total = scan_tile (values, scratch);
      EACH_ROW
        {
          add_prefix (earlier_tiles, values[row]);
          add_prefix (inner, values[row]);
          add_prefix (outer, values[row]);
        }
      store_tile (values, tile, n, out);
      earlier_tiles = gocl_combine (earlier_tiles, total);
    }
}
