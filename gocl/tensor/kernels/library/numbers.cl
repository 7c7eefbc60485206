/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Integer and real functions that OpenCL lacks, or defines otherwise than NumPy. gocl-fused-program.h
 * describes the form of this file. */

GOCL_INLINE float
gocl_round_to_half (float a)
{
  ushort bits;

  vstore_half_rte (a, 0, (half *) &bits);
  return vload_half (0, (const half *) &bits);
}

/* Dividing by zero, or the least number by -1, would stop a CPU. */
GOCL_INLINE T
gocl_floor_divide_signed_T (T a, T b)
{
  if (b == 0 || b == -1)
    return b == 0 ? 0 : -(U) a;
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

GOCL_INLINE T
gocl_remainder_signed_T (T a, T b)
{
  T rest = b == 0 || b == -1 ? 0 : a % b;

  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* A negative power is rounded towards zero. */
GOCL_INLINE T
gocl_pow_integer_T (T a, T b)
{
  U power = 1, square = a;

  if (b < 0)
    return a == 1 || (a == -1 && b % 2 == 0) ? 1 : a == -1 ? -1 : 0;
  for (U rest = b; rest != 0; rest >>= 1, square *= square)
    power *= rest & 1 ? square : 1;
  return power;
}

GOCL_INLINE T
gocl_remainder_T (T a, T b)
{
  T rest = fmod (a, b);

  if (rest == 0)
    return copysign ((T) 0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

GOCL_INLINE T
gocl_floor_divide_T (T a, T b)
{
  if (b == 0 || isinf (a) || isinf (b))
    return a / b;

  T rest = fmod (a, b);
  T quotient = rint ((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0));

  return quotient == 0 ? copysign ((T) 0, a / b) : quotient;
}

GOCL_INLINE T
gocl_logaddexp_T (T a, T b)
{
  if (a == b)
    return a + (T) 0.693147180559945309;
  return (a > b ? a : b) + log1p (exp (-fabs (a - b)));
}

/* The first work-item to find an error describes it: see gocl-fused-launch.c. */
GOCL_INLINE void
gocl_report_fault (global long *fault, long index, long length)
{
  if (atomic_cmpxchg ((volatile global int *) fault, 0, 1) == 0)
    {
      fault[1] = index;
      fault[2] = length;
    }
}

/* The shift stands for "index < 0", which rusticl 22 gets wrong for an index that was an int. */
GOCL_INLINE long
gocl_check_index (long index, long length, global long *fault)
{
  if (index >= -length && index < length)
    return index + (length & (index >> 63));
  gocl_report_fault (fault, index, length);
  return 0;
}

/* Returns @index if it is below @n_values, and checks that a mask selects that many elements. */
GOCL_INLINE long
gocl_check_mask (long index, long n_selected, long n_values, global long *fault)
{
  if (n_selected != n_values)
    gocl_report_fault (fault, n_selected, ~n_values);
  return clamp (index, 0L, max (n_values - 1, 0L));
}

/* How many of the sorted elements come before @key, or with @is_right do not come after it. NaNs
 * sort last. */
GOCL_INLINE long
gocl_search_T (global const T *sorted, long length, bool is_right, T key)
{
  long low = 0;

  while (length > 0)
    {
      long middle = length / 2;
      T found = sorted[low + middle];
      bool is_before = is_right ? found <= key || key != key : found < key || (key != key && found == found);

      low += is_before ? middle + 1 : 0;
      length = is_before ? length - middle - 1 : middle;
    }
  return low;
}

/* An unsigned number that orders as the float does. The two zeros tie. */
GOCL_INLINE uint
gocl_order_of_float (float a)
{
  uint magnitude = as_uint (a) & 0x7fffffff;

  return as_int (a) < 0 ? 0x80000000 - magnitude : 0x80000000 + magnitude;
}

/* The next float, rounded onwards in the same direction. */
GOCL_INLINE float
gocl_nextafter_half (float a, float b)
{
  float next = a == 0 && b != 0 && b == b ? copysign (0x1p-24f, b) : nextafter (a, b);
  ushort bits;

  if (b > a)
    vstore_half_rtp (next, 0, (half *) &bits);
  else
    vstore_half_rtn (next, 0, (half *) &bits);
  return vload_half (0, (const half *) &bits);
}

/* These two bring an index into the range from 0 up to @length. */
GOCL_INLINE long
gocl_wrap (long index, long length)
{
  return index >= 0 && index < length ? index : (index % length + length) % length;
}

GOCL_INLINE long
gocl_reflect (long index, long length)
{
  long period = max (2 * length - 2, 1L), phase = gocl_wrap (index, period);

  return phase < length ? phase : period - phase;
}
