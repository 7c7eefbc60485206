/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the radix sorts share. Keys move as their bits, of the unsigned type K, and values as V.
 * Each pass orders them by BITS bits of their rank, from the lowest, and keeps ties in order. */

#define DIGITS (1 << BITS)
#define SIGN_BIT ((K) 1 << (8 * sizeof (K) - 1))

#ifdef V
#define WITH_VALUES(...) __VA_ARGS__
#else
#define WITH_VALUES(...)
#endif

/* No key ranks above this one, so it pads a tile. */
#ifdef SIGNED_KEYS
#define LAST_KEY ((K) ~SIGN_BIT)
#else
#define LAST_KEY ((K) ~(K) 0)
#endif

/* An unsigned number that orders as the key does. The two zeros tie, and so do all NaNs, last. */
INLINE K
rank_of (K key)
{
#if defined(INFINITY_BITS)
  K magnitude = key & ~SIGN_BIT;
  K rank = key & SIGN_BIT ? SIGN_BIT - magnitude : SIGN_BIT + magnitude;

  return magnitude > INFINITY_BITS ? LAST_KEY : rank;
#elif defined(SIGNED_KEYS)
  return key ^ SIGN_BIT;
#else
  return key;
#endif
}

INLINE uint
digit_of (K key, uint shift)
{
  return (uint) (rank_of (key) >> shift) & (DIGITS - 1);
}

/* The buffers that a pass reads and writes, as a list of parameters that begins with a comma. */
#define PASS_PARAMETERS                                                                            \
  , global const K *restrict keys, global K *restrict sorted_keys                                  \
  WITH_VALUES (, global const V *restrict values, global V *restrict sorted_values)

/* The index of this work-group's count of a digit. The counts are stored digit by digit, so their
 * exclusive scan gives the position of each work-group's first key with that digit. */
#define COUNT_AT(digit) ((digit) * get_num_groups (0) + get_group_id (0))
