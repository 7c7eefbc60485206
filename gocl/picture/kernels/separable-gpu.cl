/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Filters down and then across. A work-group makes BLOCK rows, and each work-item keeps BLOCK sums in
 * registers, so that a pixel that has been loaded is used eight times. The rows in local memory have
 * an odd length, so that a column is spread over the banks. */

#define PITCH (COLUMNS + 1)

#define FILTER_COLUMN(read)                                                                        \
  for (int k = 0; k < SPAN (down); k++)                                                            \
    {                                                                                              \
      const float4 p = read (x, clamp (first + k, 0, N_INPUTS (down) - 1));                        \
      const float8 weight = weights[k];                                                            \
                                                                                                   \
      ACCUMULATE (sums, p, weight);                                                                \
    }

GOCL_INLINE void
filter_down (local float4 *column, int x, int band PARAMETERS ())
{
  global const float8 *weights = find_weights (down, band, scratch);
  const int first = find_first (down, band);
  float4 sums[BLOCK];

  EACH_OF_BLOCK sums[j] = 0;
  if (FROM < 0)
    FILTER_COLUMN (FROM_OPERAND)
  else
    FILTER_COLUMN (FROM_SCRATCH)
  EACH_OF_BLOCK column[j * PITCH] = sums[j];
}

KERNEL
{
  local float4 rows[BLOCK * PITCH];
  const int n_blocks = (N_OUTPUTS (across) + BLOCK - 1) / BLOCK;
  const int n_tiles = (n_blocks + TILE_BLOCKS.x - 1) / TILE_BLOCKS.x;
  const int band = GROUP_ID / n_tiles, first_block = GROUP_ID % n_tiles * TILE_BLOCKS.x;
  const int count = IS_TABLE_PASS ? 0 : min (TILE_BLOCKS.x, n_blocks - first_block);
  const int left = find_first (across, first_block);
  const int n_columns = find_first (across, first_block + count - 1) + SPAN (across) - left;
  const int item = (int) ITEM, row = item % BLOCK, block = item / BLOCK;
  const int x = first_block * BLOCK + item;
  float4 sums[BLOCK];

  if (IS_TABLE_PASS)
    write_tables (GROUP_ID ARGUMENTS);
  else
    for (int i = item; i < n_columns; i += GROUP)
      filter_down (rows + i, clamp (left + i, 0, N_INPUTS (across) - 1), band ARGUMENTS);
  barrier (CLK_LOCAL_MEM_FENCE);

  EACH_OF_BLOCK sums[j] = 0;
  if (block < count)
    {
      global const float8 *weights = find_weights (across, first_block + block, scratch);
      local const float4 *inputs =
          rows + row * PITCH + find_first (across, first_block + block) - left;

      for (int k = 0; k < SPAN (across); k++)
        {
          const float4 p = inputs[k];
          const float8 weight = weights[k];

          ACCUMULATE (sums, p, weight);
        }
    }
  barrier (CLK_LOCAL_MEM_FENCE);

  /* The results change hands, so that neighbouring work-items store neighbouring pixels. */
  EACH_OF_BLOCK rows[row * PITCH + block * BLOCK + j] = sums[j];
  barrier (CLK_LOCAL_MEM_FENCE);

  if (item < count * BLOCK && x < N_OUTPUTS (across))
    for (int y = band * BLOCK; y < min ((band + 1) * BLOCK, N_OUTPUTS (down)); y++)
      {
        const float4 p = rows[y % BLOCK * PITCH + item];

        if (TO < 0)
          TO_RESULT (x, y, p);
        else
          TO_SCRATCH (x, y, p);
      }
}
