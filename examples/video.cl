/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Ripples, as on a pond. Edit and save this while video.js shows it. */

kernel void
ripple (global const uchar4 *in, global uchar4 *out, int width, int height, float time, float depth)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1)), size = (int2) (width, height);
  float2 from_centre = convert_float2 (at - size / 2);
  float wave = native_sin (60 * length (from_centre) / height - 5 * time);
  float2 shift = normalize (from_centre) * wave * depth * height / 40;
  int2 from = clamp (at + convert_int2_rte (shift), 0, size - 1);
  float4 pixel = convert_float4 (in[from.y * width + from.x]);

  pixel.xyz *= 1 + 0.3f * depth * wave;
  out[at.y * width + at.x] = convert_uchar4_sat (pixel);
}
