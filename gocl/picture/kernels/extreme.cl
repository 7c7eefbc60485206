/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The largest value along one axis, or the smallest if @polarity is -1. */

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  float4 best = -INFINITY;

  for (int i = -radius; i <= radius; i++)
    {
      const float4 p = GET (x + i * along.x, y + i * along.y) * polarity;

      best = LARGER (p, best);
    }
  put (x, y, best * polarity ARGUMENTS);
}
