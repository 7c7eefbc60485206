/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Filters down and then across. A work-group makes BLOCK rows, and each work-item keeps BLOCK sums in
 * registers, so that a pixel that has been loaded is used eight times. The rows in local memory have
 * an odd length, so that a column is spread over the banks. */

#define PITCH (COLUMNS + 1)

/* Adds the inputs read (0), read (1) and so on to the sums of a block. */
#define FILTER(read, axis)                                                                         \
  for (int k = 0; k < SPAN (axis); k++)                                                            \
    {                                                                                              \
      const float4 p = read (k);                                                                   \
      const float8 weight = weights[k];                                                            \
                                                                                                   \
      ACCUMULATE (sums, p, weight);                                                                \
    }

/* The same if the step is 1. All outputs then have the same weights, so each weight is loaded once and
 * applied to a window of inputs. The span is a multiple of 4. */
#define SLIDE(read, axis)                                                                          \
  {                                                                                                \
    float4 window[BLOCK + 4];                                                                      \
                                                                                                   \
    EACH_OF_BLOCK window[j] = read (j);                                                            \
    EACH_OF_BLOCK sums[j] = window[j] * TAP (0);                                                   \
    for (int k = 1; k + BLOCK < SPAN (axis); k += 4)                                               \
      {                                                                                            \
        UNROLL for (int i = 0; i < 4; i++) window[BLOCK + i] = read (k + BLOCK - 1 + i);           \
        UNROLL for (int i = 0; i < 4; i++)                                                         \
          EACH_OF_BLOCK sums[j] += window[1 + i + j] * TAP (k + i);                                \
        EACH_OF_BLOCK window[j] = window[j + 4];                                                   \
      }                                                                                            \
  }

#define TAP(k) ((global const float *) weights)[BLOCK * (k)]

#define ROW(k) clamp (first + (k), 0, N_INPUTS (down) - 1)
#define READ_OPERAND(k) FROM_OPERAND (x, ROW (k))
#define READ_SCRATCH(k) FROM_SCRATCH (x, ROW (k))
#define READ_LOCAL(k) inputs[k]

GOCL_INLINE void
filter_down (local float4 *column, int x, int band PARAMETERS ())
{
  global const float8 *weights = find_weights (down, band, scratch);
  const int first = find_first (down, band);
  float4 sums[BLOCK];

  EACH_OF_BLOCK sums[j] = 0;
  if (FROM >= 0)
    FILTER (READ_SCRATCH, down)
  else if (STEP (down) == ONE)
    SLIDE (READ_OPERAND, down)
  else
    FILTER (READ_OPERAND, down)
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

      if (STEP (across) == ONE)
        SLIDE (READ_LOCAL, across)
      else
        FILTER (READ_LOCAL, across)
    }
  barrier (CLK_LOCAL_MEM_FENCE);

  /* The results change hands, so that neighbouring work-items store neighbouring pixels. */
  EACH_OF_BLOCK rows[row * PITCH + block * BLOCK + j] = sums[j];
  barrier (CLK_LOCAL_MEM_FENCE);

  if (item < count * BLOCK && x < N_OUTPUTS (across))
    {
      const int top = band * BLOCK, n_rows = min (BLOCK, N_OUTPUTS (down) - top);

      if (TO < 0)
        for (int j = 0; j < n_rows; j++)
          TO_RESULT (x, top + j, rows[j * PITCH + item]);
      else
        for (int j = 0; j < n_rows; j++)
          TO_SCRATCH (x, top + j, rows[j * PITCH + item]);
    }
}
