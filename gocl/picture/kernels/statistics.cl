/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The least, the greatest, the mean and the variance of each line: a row on a CPU, and a column
 * elsewhere. Summing differences from the first pixel keeps the variance precise. */

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const float4 first = get_inside (x, y ARGUMENTS);
  const int length = along.x ? source_size.x : source_size.y;
  float4 found[4] = { first, first, (float4) 0, (float4) 0 };

  for (int i = 1; i < length; i++)
    {
      const float4 p = get_inside (x + i * along.x, y + i * along.y ARGUMENTS), d = p - first;

      found[0] = SMALLER (p, found[0]);
      found[1] = LARGER (p, found[1]);
      found[2] += d;
      found[3] += d * d;
    }
  found[2] /= length;
  found[3] = fmax (found[3] / length - found[2] * found[2], (float4) 0);
  found[2] += first;

  for (int i = 0; i < 16; i++)
    {
      const Index c[3] = { i / 4, i % 4, x + y };

      PUT (c, ((float *) found)[i]);
    }
}
