/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One pass of a Gaussian blur over RGBA pixels, along the direction @step. A whole blur is a pass
 * along (1, 0) and one along (0, 1), each over a range of width x height.
 * Pixels beyond the edge repeat the edge. Colours count by their opacity, so that transparent
 * pixels leave no fringe. */
kernel void
blur (global const uchar4 *from, global uchar4 *to, int2 size, int2 step, float sigma)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  int radius = (int) ceil (3 * sigma);
  float4 sum = 0;
  float total = 0;

  for (int i = -radius; i <= radius; i++)
    {
      int2 near = clamp (at + i * step, (int2) 0, size - 1);
      float4 pixel = convert_float4 (from[(size_t) near.y * size.x + near.x]);
      float weight = native_exp (i * i / (-2 * sigma * sigma));

      sum += weight * pixel.w * (float4) (pixel.xyz, 1);
      total += weight;
    }

  to[(size_t) at.y * size.x + at.x] =
      convert_uchar4_sat_rte ((float4) (sum.xyz / max (sum.w, FLT_MIN), sum.w / total));
}
