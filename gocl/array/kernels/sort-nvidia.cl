/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Adinets and Merrill's one-sweep radix sort: one kernel counts the digits of all passes, and each
 * pass then reads and writes the keys once. A tile learns where its keys go by looking back, as in
 * scan-nvidia.cl, with a work-item for each digit. */

#define PASSES (8 * sizeof (K) / BITS)
#define LOOK_AHEAD 4
#define WARPS (GROUP / WARP)
#define TILE (GROUP * KEYS)
#define EACH_KEY UNROLL for (uint k = 0; k < KEYS; k++)

/* A status word is a count of 30 bits with one of these, or 0 until it is published. */
#define IS_TOTAL (1u << 30)
#define IS_PREFIX (1u << 31)

/* @totals starts as zeros. It holds the counts of the digits for each pass, then the number of started
 * work-groups for each pass. This also clears the @n_status words that the first pass uses. */
KERNEL
count_all (uint n, uint span, global uint *totals, global uint *restrict status, uint n_status,
           global const K *restrict keys)
{
  local uint found[PASSES * DIGITS];
  ulong i = span_begin (span) + ITEM, end = span_end (n, span);

  for (uint at = get_global_id (0); at < n_status; at += get_global_size (0))
    status[at] = 0;
  for (uint at = ITEM; at < PASSES * DIGITS; at += GROUP)
    found[at] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);

#define COUNT(key)                                                                                 \
  UNROLL for (uint pass = 0; pass < PASSES; pass++)                                                \
    atomic_inc (&found[pass * DIGITS + digit_of ((key), pass * BITS)])

  for (; i + (KEYS - 1) * GROUP < end; i += TILE)
    {
      K held[KEYS];

      EACH_KEY held[k] = keys[i + k * GROUP];
      EACH_KEY COUNT (held[k]);
    }
  for (; i < end; i += GROUP)
    COUNT (keys[i]);
  barrier (CLK_LOCAL_MEM_FENCE);

  for (uint at = ITEM; at < PASSES * DIGITS; at += GROUP)
    atomic_add (&totals[at], found[at]);
}

/* Returns a bit for each lane that has the same digit. PTX's match instruction is half as fast. */
INLINE uint
find_peers (uint digit)
{
  uint peers = ~0u;

  UNROLL for (uint bit = 0; bit < BITS; bit++)
    peers &= warp_match_bit (digit, 1u << bit);
  return peers;
}

/* Returns the position of this lane's key, and advances the counter of its digit. Lanes with the same
 * digit get consecutive positions in their order, which keeps the sort stable. */
INLINE uint
take_position (local uint *counters, uint digit)
{
  uint peers = find_peers (digit);
  uint through = counters[digit] + popcount (peers << (WARP - 1 - LANE));

  warp_barrier ();
  if (peers >> LANE == 1)
    counters[digit] = through;
  warp_barrier ();
  return through - 1;
}

/* Counts the keys with this work-item's digit in the tiles before @tile. It loads the status of several
 * tiles at once, to hide the latency. */
INLINE uint
look_back (volatile global uint *status, uint tile)
{
  uint earlier = 0, word = 0, polls = 0;

  while (tile > 0 && !(word & IS_PREFIX))
    {
      uint words[LOOK_AHEAD];

      UNROLL for (uint k = 0; k < LOOK_AHEAD; k++)
        words[k] = tile > k ? status[(tile - 1 - k) * DIGITS + ITEM] : 0;
      UNROLL for (uint k = 0; k < LOOK_AHEAD; k++)
        if (k == 0 || (word & IS_TOTAL))
          {
            word = words[k];
            earlier += word & (IS_TOTAL - 1);
            tile -= word != 0;
          }
      count_poll (&polls);
    }
  return earlier;
}

/* @status starts as zeros, and this clears @next_status for the next pass. */
KERNEL
sweep (uint n, uint pass, global uint *totals, volatile global uint *status,
       global uint *next_status PASS_PARAMETERS)
{
  local uint counters[WARPS][DIGITS], offsets[DIGITS], scratch[SCRATCH], ticket;
  local K tile_keys[TILE];
  WITH_VALUES (local V tile_values[TILE];)
  local uint *own_counters = counters[ITEM / WARP];
  uint shift = pass * BITS, own = ITEM / WARP * WARP * KEYS + LANE;
  uint tile, size, found = 0, start, first = 0, all;
  K held[KEYS];
  WITH_VALUES (V carried[KEYS];)

  if (ITEM == 0)
    ticket = atomic_inc (&totals[PASSES * DIGITS + pass]);
  UNROLL for (uint digit = 0; digit < DIGITS; digit += WARP)
    own_counters[digit + LANE] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  tile = ticket;
  size = min (n - tile * TILE, (uint) TILE);
  keys += tile * TILE + own;
  WITH_VALUES (values += tile * TILE + own;)
  if (size == TILE)
    EACH_KEY held[k] = keys[k * WARP];
  else
    EACH_KEY held[k] = own + k * WARP < size ? keys[k * WARP] : LAST_KEY;

#ifdef V
  /* The values are loaded together, since no load can move across the barriers of the ranking. */
  if (size == TILE)
    EACH_KEY carried[k] = values[k * WARP];
  else
    EACH_KEY carried[k] = own + k * WARP < size ? values[k * WARP] : 0;
#endif

  /* Counting comes before ranking, so that later tiles have the counts early. */
  EACH_KEY atomic_inc (&own_counters[digit_of (held[k], shift)]);
  barrier (CLK_LOCAL_MEM_FENCE);

  if (ITEM < DIGITS)
    {
      UNROLL for (uint warp = 0; warp < WARPS; warp++)
        found += counters[warp][ITEM];
      if (tile > 0)
        status[tile * DIGITS + ITEM] = IS_TOTAL | found;
      if (pass + 1 < PASSES)
        next_status[tile * DIGITS + ITEM] = 0;
    }

  /* The first tile starts each digit after all smaller ones, and the others inherit that. */
  if (tile == 0)
    first = group_scan (ITEM < DIGITS ? totals[pass * DIGITS + ITEM] : 0, scratch, &all);
  start = group_scan (found, scratch, &all);

  if (ITEM < DIGITS)
    {
      uint at = start;

      UNROLL for (uint warp = 0; warp < WARPS; warp++)
        {
          uint count = counters[warp][ITEM];

          counters[warp][ITEM] = at;
          at += count;
        }
    }
  barrier (CLK_LOCAL_MEM_FENCE);

  EACH_KEY
    {
      uint at = take_position (own_counters, digit_of (held[k], shift));

      tile_keys[at] = held[k];
      WITH_VALUES (tile_values[at] = carried[k];)
    }

  if (ITEM < DIGITS)
    {
      first += look_back (status, tile);
      status[tile * DIGITS + ITEM] = IS_PREFIX | (first + found);
      offsets[ITEM] = first - start;
    }
  barrier (CLK_LOCAL_MEM_FENCE);

  EACH_KEY
    {
      uint at = k * GROUP + ITEM;
      K key = tile_keys[at];
      uint to = offsets[digit_of (key, shift)] + at;

      if (at < size)
        {
          sorted_keys[to] = key;
          WITH_VALUES (sorted_values[to] = tile_values[at];)
        }
    }
}
