/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A stage of a resampling, as gocl-picture-resample.c plans it. Between two stages the pixels are in
 * the scratch memory, weighted by alpha. Positions have 32 bits after the point. */

#define BLOCK 8
#define ONE (1L << 32)

#define IS_TABLE_PASS (stage.s0 != 0)
#define FROM stage.s1 /* a place in the scratch memory, or -1 for the operand */
#define TO stage.s2   /* the same, or -1 for the result */
#define TILE_BLOCKS stage.s34

/* The fields of an axis. */
#define ORIGIN(axis) (axis).s0 /* where the centre of the first output is in the input */
#define STEP(axis) (axis).s1
#define REACH(axis) (axis).s2
#define N_INPUTS(axis) ((int) (axis).s3)
#define N_OUTPUTS(axis) ((int) (axis).s4)
#define SPAN(axis) ((int) (axis).s5) /* how many inputs a block of outputs reads */
#define TABLE(axis) ((int) (axis).s6)
#define N_TABLE_BLOCKS(axis) ((int) (axis).s7) /* 1 if all blocks have the same weights */

GOCL_INLINE long
find_center (long8 axis, int output)
{
  return ORIGIN (axis) + output * STEP (axis);
}

/* The first input that a block reads. It may be outside the picture. */
GOCL_INLINE int
find_first (long8 axis, int block)
{
  return (int) ((find_center (axis, block * BLOCK) - REACH (axis)) >> 32) + 1;
}

/* For each input of a block, its weight in each of the outputs. */
GOCL_INLINE global float8 *
find_weights (long8 axis, int block, global float4 *scratch)
{
  return (global float8 *) (scratch + TABLE (axis)) +
         (N_TABLE_BLOCKS (axis) > 1 ? block * SPAN (axis) : 0);
}

#define FROM_OPERAND(x, y) WEIGH (get_inside (x, y ARGUMENTS))
#define FROM_SCRATCH(x, y) scratch[FROM + (y) * N_INPUTS (across) + (x)]
#define TO_RESULT(x, y, p) put (x, y, UNWEIGH (p) ARGUMENTS)
#define TO_SCRATCH(x, y, p) scratch[TO + (y) * N_OUTPUTS (across) + (x)] = (p)
