/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A Julia set whose parameter goes round. Edit and save this while live.js shows it. */

#define STEPS 64

kernel void
frame (global uchar4 *pixels, float seconds)
{
  float2 size = (float2) (get_global_size (0), get_global_size (1));
  float2 z = ((float2) (get_global_id (0), get_global_id (1)) - size / 2) * 2.2f / size.y;
  float turn = 2.9f + 0.12f * sin (seconds / 3);
  float2 c = 0.7885f * (float2) (cos (turn), sin (turn));
  float3 colour = 0;

  for (int i = 0; i < STEPS; i++)
    {
      z = (float2) (z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
      if (dot (z, z) > 64)
        {
          float depth = sqrt (max (i + 2 - native_log2 (native_log2 (dot (z, z))), 0.0f) / STEPS);

          colour = 0.5f - 0.5f * native_cos (depth * (float3) (4.2f, 5.2f, 7.5f));
          break;
        }
    }

  pixels[get_global_id (1) * get_global_size (0) + get_global_id (0)] =
      convert_uchar4_sat (255 * (float4) (colour, 1));
}
