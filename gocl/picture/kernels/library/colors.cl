/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations on the colour of one pixel. */

/* @columns holds what each channel of @p adds to the result. */
GOCL_INLINE float4
gocl_transform (float4 p, float16 columns, float4 offset)
{
  return offset + columns.s0123 * p.x + columns.s4567 * p.y + columns.s89ab * p.z +
         columns.scdef * p.w;
}

GOCL_INLINE float4
gocl_scale_chroma (float4 p, float factor)
{
  const float luma = gocl_luma (p);

  return gocl_with_alpha (luma + (p - luma) * factor, p.w);
}

GOCL_INLINE float4
gocl_decode_srgb (float4 p)
{
  const float4 curve = exp2 (2.4f * log2 ((fabs (p) + 0.055f) * (1 / 1.055f)));

  return gocl_with_alpha (p <= 0.04045f ? p * (1 / 12.92f) : curve, p.w);
}

GOCL_INLINE float4
gocl_encode_srgb (float4 p)
{
  const float4 curve = 1.055f * exp2 ((1 / 2.4f) * log2 (fabs (p))) - 0.055f;

  return gocl_with_alpha (p <= 0.0031308f ? p * 12.92f : curve, p.w);
}

/* Finds the cell of a table with @last + 1 entries that each channel is in, and how far along. */
GOCL_INLINE int4
gocl_find_cell (float4 p, int last, float4 *along)
{
  const float4 position = gocl_saturate (p) * (float) last;
  const int4 cell = min (convert_int4 (position), (int4) (last - 1));

  *along = position - convert_float4 (cell);
  return cell;
}

GOCL_INLINE float4
gocl_apply_curve (float4 p, global const float *table, int last, int4 is_changed)
{
  float4 along;
  const int4 i = gocl_find_cell (p, last, &along);
  const float4 low = (float4) (table[i.x], table[i.y], table[i.z], table[i.w]);
  const float4 high = (float4) (table[i.x + 1], table[i.y + 1], table[i.z + 1], table[i.w + 1]);

  return is_changed != 0 ? low + (high - low) * along : p;
}

GOCL_INLINE float3
gocl_mix_entries (global const float *table, int index, float along)
{
  return vload3 (index, table) * (1 - along) + vload3 (index + 1, table) * along;
}

GOCL_INLINE float4
gocl_apply_lut (float4 p, global const float *table, int n)
{
  float4 along;
  const int4 cell = gocl_find_cell (p, n - 1, &along);
  const int i = (cell.z * n + cell.y) * n + cell.x;
  const float3 near = gocl_mix_entries (table, i, along.x) * (1 - along.y) +
                      gocl_mix_entries (table, i + n, along.x) * along.y;
  const float3 far = gocl_mix_entries (table, i + n * n, along.x) * (1 - along.y) +
                     gocl_mix_entries (table, i + n * n + n, along.x) * along.y;

  return (float4) (near * (1 - along.z) + far * along.z, p.w);
}

GOCL_INLINE float4
gocl_unsharp (float4 blurred, float4 p, float amount, float threshold)
{
  const float4 detail = p - blurred;

  return gocl_with_alpha (detail * detail < threshold * threshold ? p : p + amount * detail, p.w);
}
