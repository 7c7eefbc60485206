/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The mean of the area that an output covers. Each input is read about once, so it needs no tile. */

/* Finds the first and the last input, and the share of each that is left out. */
GOCL_INLINE int2
find_cover (long8 axis, int output, float2 *left_out)
{
  const long start = output * STEP (axis), end = start + STEP (axis);

  /* The step is rounded down, so an edge that should be whole may fall just short of it. */
  const long first = min ((start + 0xffff) >> 32, (long) N_INPUTS (axis) - 1);
  const long last = max ((end - 1) >> 32, first);

  *left_out = (float2) (max (start - (first << 32), 0L), ((last + 1) << 32) - end) * 0x1p-32f;
  return (int2) (first, last);
}

#define SHARE(i, cover, left_out)                                                                  \
  (1 - ((i) == (cover).x ? (left_out).x : 0) - ((i) == (cover).y ? (left_out).y : 0))

#define ADD_AREA(read)                                                                             \
  for (int v = rows.x; v <= rows.y; v++)                                                           \
    for (int u = columns.x; u <= columns.y; u++)                                                   \
      {                                                                                            \
        const float share = SHARE (u, columns, beside) * SHARE (v, rows, above);                   \
                                                                                                   \
        sum += read (u, v) * share;                                                                \
        total += share;                                                                            \
      }

GOCL_INLINE float4
average_area (int x, int y PARAMETERS ())
{
  float2 beside, above;
  const int2 columns = find_cover (across, x, &beside), rows = find_cover (down, y, &above);
  float4 sum = 0;
  float total = 0;

  if (FROM < 0)
    ADD_AREA (FROM_OPERAND)
  else
    ADD_AREA (FROM_SCRATCH)
  return sum * (1 / total);
}

/* With a constant @side, the compiler can start all loads at once. */
GOCL_INLINE float4
average_square (int x, int y, int side PARAMETERS ())
{
  float4 sum = 0;

  for (int v = 0; v < side; v++)
    for (int u = 0; u < side; u++)
      sum += FROM_OPERAND (side * x + u, side * y + v);
  return sum * (1.0f / (side * side));
}

#define SHRINKS_BY(side) (FROM < 0 && STEP (across) == (side) * ONE && STEP (down) == (side) * ONE)

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const float4 mean = SHRINKS_BY (2)   ? average_square (x, y, 2 ARGUMENTS)
                      : SHRINKS_BY (3) ? average_square (x, y, 3 ARGUMENTS)
                      : SHRINKS_BY (4) ? average_square (x, y, 4 ARGUMENTS)
                                       : average_area (x, y ARGUMENTS);

  if (TO < 0)
    TO_RESULT (x, y, mean);
  else
    TO_SCRATCH (x, y, mean);
}
