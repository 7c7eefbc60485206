/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The median of each channel. Small windows are sorted by columns and then by rows, after which only
 * the diagonals in the middle can hold it. */

#ifdef IS_CPU
#define LOW(a, b) SMALLER (a, b)
#define HIGH(a, b) LARGER (a, b)
#else
#define LOW(a, b) fmin (a, b)
#define HIGH(a, b) fmax (a, b)
#endif

GOCL_INLINE void
order (float4 *a, float4 *b)
{
  const float4 low = LOW (*a, *b);

  *b = HIGH (*a, *b);
  *a = low;
}

GOCL_INLINE void
sort3 (float4 *v, int step)
{
  order (v, v + step);
  order (v + step, v + 2 * step);
  order (v, v + step);
}

GOCL_INLINE void
sort5 (float4 *v, int step)
{
#define ORDER(i, j) order (v + i * step, v + j * step)
  ORDER (0, 1), ORDER (3, 4), ORDER (2, 4), ORDER (2, 3), ORDER (0, 3);
  ORDER (0, 2), ORDER (1, 4), ORDER (1, 3), ORDER (1, 2);
}

GOCL_INLINE float4
median_of_9 (int x, int y PARAMETERS ())
{
  float4 v[9];

  UNROLL for (int i = 0; i < 9; i++) v[i] = GET (x + i % 3 - 1, y + i / 3 - 1);
  UNROLL for (int i = 0; i < 3; i++) sort3 (v + i, 3);
  UNROLL for (int i = 0; i < 3; i++) sort3 (v + 3 * i, 1);
  sort3 (v + 2, 2);
  return v[4];
}

GOCL_INLINE float4
median_of_25 (int x, int y PARAMETERS ())
{
  float4 v[25];

  UNROLL for (int i = 0; i < 25; i++) v[i] = GET (x + i % 5 - 2, y + i / 5 - 2);
  UNROLL for (int i = 0; i < 5; i++) sort5 (v + i, 5);
  UNROLL for (int i = 0; i < 5; i++) sort5 (v + 5 * i, 1);
  sort5 (v + 4, 4);
  UNROLL for (int i = 3; i < 15; i += 4)
    {
      order (v + i, v + i + 4);
      order (v + 20 - i, v + 24 - i);
    }
  order (v + 12, v + 15);
  order (v + 9, v + 12);
  order (v + 12, v + 15);
  return v[12];
}

#define EACH_OF_WINDOW for (int v = -radius; v <= radius; v++) for (int u = -radius; u <= radius; u++)

/* Keeps two values of the window between which the median lies, and halves that range each round.
 * An 8-bit picture takes at most eight rounds. */
GOCL_INLINE float4
median_by_bisection (int x, int y PARAMETERS ())
{
  const float rank = 2 * radius * (radius + 1);
  float4 low = INFINITY, high = -INFINITY;

  EACH_OF_WINDOW
    {
      const float4 p = GET (x + u, y + v);

      low = SMALLER (p, low);
      high = LARGER (p, high);
    }
  for (int i = 0; i < 48 && any (low < high); i++)
    {
      const float4 middle = low / 2 + high / 2;
      const float4 pivot = middle < high ? middle : low;
      float4 below = -INFINITY, above = INFINITY;
      float4 count = 0;

      EACH_OF_WINDOW
          {
            const float4 p = GET (x + u, y + v);
            const float4 lower = p <= pivot ? p : below, upper = p <= pivot ? above : p;

            count = p <= pivot ? count + 1 : count;
            below = LARGER (lower, below);
            above = SMALLER (upper, above);
          }
      high = count > rank ? below : high;
      low = count > rank ? low : above;
    }
  return high;
}

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  put (x, y,
       radius == 1   ? median_of_9 (x, y ARGUMENTS)
       : radius == 2 ? median_of_25 (x, y ARGUMENTS)
                     : median_by_bisection (x, y ARGUMENTS) ARGUMENTS);
}
