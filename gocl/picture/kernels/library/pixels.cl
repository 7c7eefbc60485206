/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The conversions between stored pixels and straight RGBA in a float4. */

/* A NaN becomes 0. CPU drivers make one instruction of each comparison, but not of clamp(). */
GOCL_INLINE float4
gocl_saturate (float4 p)
{
#ifdef __NV_CL_C_VERSION
  float channels[4] = { p.x, p.y, p.z, p.w };

  /* This becomes a flag of the instruction before it. */
#pragma unroll
  for (int i = 0; i < 4; i++)
    __asm__ ("cvt.sat.f32.f32 %0, %0;" : "+f"(channels[i]));
  return (float4) (channels[0], channels[1], channels[2], channels[3]);
#else
  p = p > 0.0f ? p : 0.0f;
  return p < 1.0f ? p : 1.0f;
#endif
}

GOCL_INLINE float4
gocl_with_alpha (float4 p, float alpha)
{
  p.w = alpha;
  return p;
}

GOCL_INLINE float4
gocl_gray (float value)
{
  return (float4) (value, value, value, 1.0f);
}

/* The weights of BT.709, in a form that leaves a grey exactly as it is. */
GOCL_INLINE float
gocl_luma (float4 p)
{
  return p.y + 0.2126f * (p.x - p.y) + 0.0722f * (p.z - p.y);
}

GOCL_INLINE float4
gocl_premultiply (float4 p)
{
  return gocl_with_alpha (p * p.w, p.w);
}

/* What rounding leaves of an alpha that should be 0 gives no colour. */
GOCL_INLINE float4
gocl_unpremultiply (float4 p)
{
#ifdef __NV_CL_C_VERSION
  const float inverse = native_recip (p.w); /* within one unit in the last place */
#else
  const float inverse = 1.0f / p.w;
#endif

  return gocl_with_alpha (p * (p.w > 1e-6f ? inverse : 0.0f), p.w);
}

/* Four bytes that were loaded as one word. NVIDIA converts integers slowly, so there each byte is put
 * in the low bits of the float 2^23. Both forms give the same value. */
GOCL_INLINE float4
gocl_decode_word (uint word)
{
#ifdef __NV_CL_C_VERSION
  uint bits[4];

#pragma unroll
  for (uint i = 0; i < 4; i++)
    __asm__ ("prmt.b32 %0, %1, 0x4b000000, %2;" : "=r"(bits[i]) : "r"(word), "r"(0x7440 + i));
  return fma (as_float4 ((uint4) (bits[0], bits[1], bits[2], bits[3])), 1.0f / 255,
              -0x1p23f * (1.0f / 255));
#else
  return convert_float4 (as_uchar4 (word)) * (1.0f / 255);
#endif
}

/* PoCL converts the result of vload3() one channel at a time. */
GOCL_INLINE float3
gocl_decode_three (global const uchar *bytes)
{
#ifdef __ENDIAN_LITTLE__
  return gocl_decode_word (bytes[0] | bytes[1] << 8 | bytes[2] << 16).xyz;
#else
  return gocl_decode_word (bytes[0] | bytes[1] << 8 | bytes[2] << 16).wzy;
#endif
}

/* Adding 2^23 rounds to an integer, which is then in the low bits. That is much faster than a
 * conversion that rounds. */
GOCL_INLINE int4
gocl_nearest_code (float4 p, float largest)
{
  return as_int4 (p * largest + 0x1p23f) & 0xffff;
}

/* Both forms round once, and give the same value. */
GOCL_INLINE float4
gocl_nearest_level (float4 p, float largest)
{
#if defined(__NV_CL_C_VERSION) || defined(__FMA__)
  return fma (gocl_saturate (p) * largest + 0x1p23f, 1.0f / largest, -0x1p23f * (1.0f / largest));
#else
  return convert_float4 (gocl_nearest_code (gocl_saturate (p), largest)) * (1.0f / largest);
#endif
}

/* These take values that have been quantized. */
GOCL_INLINE uchar4
gocl_encode_uchar (float4 p)
{
  return convert_uchar4 (gocl_nearest_code (p, 255.0f));
}

GOCL_INLINE ushort4
gocl_encode_ushort (float4 p)
{
  return convert_ushort4 (gocl_nearest_code (p, 65535.0f));
}

/* Each gives the value that storing and loading would, so that fusion never changes a result. */
GOCL_INLINE float4
gocl_quantize_uchar (float4 p)
{
  return gocl_nearest_level (p, 255.0f);
}

GOCL_INLINE float4
gocl_quantize_ushort (float4 p)
{
  return gocl_nearest_level (p, 65535.0f);
}

GOCL_INLINE float4
gocl_quantize_half (float4 p)
{
  ushort4 bits;

  vstore_half4_rte (p, 0, (half *) &bits);
  return vload_half4 (0, (const half *) &bits);
}

GOCL_INLINE float4
gocl_quantize_float (float4 p)
{
  return p;
}

GOCL_INLINE float4
gocl_quantize_opaque_T (float4 p)
{
  return gocl_with_alpha (gocl_quantize_T (p), 1.0f);
}

GOCL_INLINE float4
gocl_quantize_gray_alpha_T (float4 p)
{
  return gocl_quantize_T (gocl_with_alpha (gocl_luma (p), p.w));
}

GOCL_INLINE float4
gocl_quantize_gray_T (float4 p)
{
  return gocl_quantize_opaque_T (gocl_luma (p));
}

GOCL_INLINE float4
gocl_quantize_premultiplied_T (float4 p)
{
  return gocl_unpremultiply (gocl_quantize_T (gocl_premultiply (gocl_saturate (p))));
}

/* Bytes from outside may hold a colour that is larger than its alpha. */
GOCL_INLINE float4
gocl_from_premultiplied (float4 p)
{
  return gocl_unpremultiply (p < p.w ? p : p.w);
}

/* A component of a YUV format is an offset, a stride, a step, and the shift of the row. */
GOCL_INLINE float4
gocl_load_yuv_T (global const T *data, int row, int column, int4 y, int4 u, int4 v)
{
  const int pair = column >> 1;

  return (float4) (data[y.x + row * y.y + column * y.z], data[u.x + (row >> u.w) * u.y + pair * u.z],
                   data[v.x + (row >> v.w) * v.y + pair * v.z], 1.0f);
}
