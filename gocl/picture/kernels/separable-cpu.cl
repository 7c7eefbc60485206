/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Filters down and then across, a tile for each work-item. Each row of the input is converted once,
 * into a ring. Both directions work on several pixels in one vector: the first on neighbours in a row,
 * and the second on neighbours in a column. */

#ifdef __AVX512F__
#define LANES 4
typedef float16 Wide;
#define LOAD_WIDE(from) vload16 (0, (const float *) (from))
#define STORE_WIDE(wide, to) vstore16 (wide, 0, (float *) (to))
#define SCATTER(to, wide, step)                                                                    \
  ((to)[0] = (wide).s0123, (to)[step] = (wide).s4567, (to)[2 * (step)] = (wide).s89ab,             \
   (to)[3 * (step)] = (wide).scdef)
#else
#define LANES 2
typedef float8 Wide;
#define LOAD_WIDE(from) vload8 (0, (const float *) (from))
#define STORE_WIDE(wide, to) vstore8 (wide, 0, (float *) (to))
#define SCATTER(to, wide, step) ((to)[0] = (wide).lo, (to)[step] = (wide).hi)
#endif

/* A length that is no power of two keeps the rows from competing for the same lines of the cache. */
#define PITCH (COLUMNS + 4)
#define RUN (BLOCK * LANES)

/* Fills @row with @count pixels from @left on, and repeats those at the edges. */
GOCL_INLINE void
read_row (float4 *row, int left, int count, int y PARAMETERS ())
{
  const int last = N_INPUTS (across) - 1;
  const int begin = CLAMP (-left, 0, count - 1), end = CLAMP (last + 1 - left, begin + 1, count);
  const int start = CLAMP (left + begin, 0, last);

  if (FROM < 0)
    for (int i = 0; i < end - begin; i++)
      row[begin + i] = FROM_OPERAND (start + i, y);
  else
    for (int i = 0; i < end - begin; i++)
      row[begin + i] = FROM_SCRATCH (start + i, y);
  for (int i = 0; i < begin; i++)
    row[i] = row[begin];
  for (int i = end; i < count; i++)
    row[i] = row[end - 1];
}

/* Writes the BLOCK pixels of each column together. */
GOCL_INLINE void
filter_down (float4 *columns,
             const float4 *const *rows,
             int n_columns,
             global const float8 *weights,
             int span)
{
  for (int i = 0; i < n_columns; i += LANES)
    {
      Wide sums[BLOCK];

      EACH_OF_BLOCK sums[j] = 0;
      for (int k = 0; k < span; k++)
        {
          const Wide p = *(const Wide *) (rows[k] + i);

          EACH_OF_BLOCK sums[j] += p * ((global const float *) (weights + k))[j];
        }
      EACH_OF_BLOCK SCATTER (columns + i * BLOCK + j, sums[j], BLOCK);
    }
}

/* Makes BLOCK pixels in each of BLOCK rows. */
GOCL_INLINE void
filter_across (float4 *results, const float4 *columns, global const float8 *weights, int span)
{
  for (int row = 0; row < BLOCK; row += LANES)
    {
      Wide sums[BLOCK];

      EACH_OF_BLOCK sums[j] = 0;
      for (int k = 0; k < span; k++)
        {
          const Wide p = *(const Wide *) (columns + k * BLOCK + row);

          EACH_OF_BLOCK sums[j] += p * ((global const float *) (weights + k))[j];
        }
      EACH_OF_BLOCK SCATTER (results + row * PITCH + j, sums[j], PITCH);
    }
}

/* Makes RUN pixels from @at on, as a weighted sum of @rows. The axis has the step 1, so all outputs
 * have the same weights. */
GOCL_INLINE void
add_rows (float4 *result, const float4 *const *rows, int at, long8 axis, global float4 *scratch)
{
  global const float8 *weights = find_weights (axis, 0, scratch);
  const int n_taps = (int) ((2 * REACH (axis) + ONE - 1) >> 32);
  Wide sums[BLOCK];

  EACH_OF_BLOCK sums[j] = 0;
  for (int k = 0; k < n_taps; k++)
    EACH_OF_BLOCK sums[j] += LOAD_WIDE (rows[k] + at + j * LANES) * weights[k].s0;
  EACH_OF_BLOCK STORE_WIDE (sums[j], result + at + j * LANES);
}

/* Both directions, if both steps are 1. The last run of a row may go past the pixels that are used. */
GOCL_INLINE void
convolve (float4 *results,
          float4 *between,
          const float4 *const *rows,
          int n_columns,
          int n_results PARAMETERS ())
{
  const float4 *shifted[MAX_SPAN];

  for (int k = 0; k < SPAN (across); k++)
    shifted[k] = between + k;
  for (int at = 0; at < n_columns; at += RUN)
    for (int row = 0; row < BLOCK; row++)
      add_rows (between + row * PITCH, rows + row, at, down, scratch);
  for (int row = 0; row < BLOCK; row++)
    for (int at = 0; at < n_results; at += RUN)
      add_rows (results, shifted, row * PITCH + at, across, scratch);
}

GOCL_INLINE void
write_row (const float4 *row, int left, int count, int y PARAMETERS ())
{
  if (TO < 0)
    for (int i = 0; i < count; i++)
      TO_RESULT (left + i, y, row[i]);
  else
    for (int i = 0; i < count; i++)
      TO_SCRATCH (left + i, y, row[i]);
}

KERNEL
{
  Wide ring[MAX_SPAN * PITCH / LANES], columns[(BLOCK * PITCH + RUN) / LANES];
  float4 results[BLOCK * PITCH];
  const float4 *rows[MAX_SPAN];

  if (IS_TABLE_PASS)
    {
      write_tables (GROUP_ID ARGUMENTS);
      return;
    }

  const int n_blocks = (N_OUTPUTS (across) + BLOCK - 1) / BLOCK;
  const int n_tiles = (n_blocks + TILE_BLOCKS.x - 1) / TILE_BLOCKS.x;
  const int first_block = GROUP_ID % n_tiles * TILE_BLOCKS.x;
  const int count = min (TILE_BLOCKS.x, n_blocks - first_block);
  const int first_band = GROUP_ID / n_tiles * TILE_BLOCKS.y;
  const int end_band = min (first_band + TILE_BLOCKS.y, (N_OUTPUTS (down) + BLOCK - 1) / BLOCK);
  const int left = find_first (across, first_block), top = find_first (down, first_band);
  const int n_columns = (find_first (across, first_block + count - 1) + SPAN (across) - left + 3) & -4;

  for (int band = first_band, n_read = 0; band < end_band; band++)
    {
      const int skipped = find_first (down, band) - top;

      for (int k = 0, slot = skipped % SPAN (down); k < SPAN (down); k++)
        {
          float4 *row = (float4 *) ring + slot * PITCH;

          if (skipped + k >= n_read)
            read_row (row, left, n_columns,
                      CLAMP (top + skipped + k, 0, N_INPUTS (down) - 1) ARGUMENTS);
          rows[k] = row;
          slot = slot + 1 < SPAN (down) ? slot + 1 : 0;
        }
      n_read = skipped + SPAN (down);

      if (STEP (across) == ONE && STEP (down) == ONE)
        convolve (results, (float4 *) columns, rows, n_columns, count * BLOCK ARGUMENTS);
      else
        {
          filter_down ((float4 *) columns, rows, n_columns, find_weights (down, band, scratch),
                       SPAN (down));
          for (int i = 0; i < count; i++)
            filter_across (results + i * BLOCK,
                           (float4 *) columns + (find_first (across, first_block + i) - left) * BLOCK,
                           find_weights (across, first_block + i, scratch), SPAN (across));
        }
      for (int j = 0; j < min (BLOCK, N_OUTPUTS (down) - band * BLOCK); j++)
        write_row (results + j * PITCH, first_block * BLOCK,
                   min (count * BLOCK, N_OUTPUTS (across) - first_block * BLOCK),
                   band * BLOCK + j ARGUMENTS);
    }
}
