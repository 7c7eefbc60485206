/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A scan that reads its input once: Merrill and Garland's decoupled look-back. Each tile publishes
 * its own total, adds up those of its predecessors until it meets one that knows its whole prefix,
 * and then publishes that too. Work-groups take the tiles in the order in which they start, and on
 * NVIDIA every started work-group makes progress, so each wait ends. */

#define STATE_EMPTY 0
#define STATE_TOTAL 1
#define STATE_PREFIX 2

/* A status word has the state beside 32 bits of the value, so one store publishes both. */
#define STATUS_WORDS ((sizeof (R) + 3) / 4)

INLINE void
publish (volatile global ulong *status, uint tile, uint state, R value)
{
  Words all = { .words = { 0, 0 } };

  all.value = value;
  UNROLL for (uint k = 0; k < STATUS_WORDS; k++)
    status[tile * STATUS_WORDS + k] = upsample (state, all.words[k]);
}

/* Returns the state of @tile. If the two words of a 64-bit value have different states, they are
 * being written, and the tile counts as empty. */
INLINE uint
poll (volatile global ulong *status, uint tile, R *value)
{
  ulong first = status[tile * STATUS_WORDS];
  ulong last = STATUS_WORDS > 1 ? status[tile * STATUS_WORDS + 1] : first;
  Words all = { .words = { (uint) first, (uint) last } };

  *value = all.value;
  return first >> 32 == last >> 32 ? first >> 32 : STATE_EMPTY;
}

/* Returns the total of the tiles before @tile. All lanes of one warp call it together. */
INLINE R
look_back (volatile global ulong *status, uint tile)
{
  R earlier = gocl_identity ();
  uint prefixes = 0;

  for (int at = (int) (tile + LANE) - WARP; prefixes == 0; at -= WARP)
    {
      R value = gocl_identity (), window;
      uint state = STATE_PREFIX, polls = 0;

      do
        {
          if (at >= 0)
            state = poll (status, at, &value);
          count_poll (&polls);
        }
      while (warp_ballot (state == STATE_EMPTY) != 0);

      /* The nearest tile with a prefix already includes all tiles before it, so skip those. */
      prefixes = warp_ballot (state == STATE_PREFIX);
      warp_scan (prefixes >> LANE > 1 ? gocl_identity () : value, &window);
      earlier = gocl_combine (window, earlier);
    }
  return earlier;
}

/* @words starts as zeros. It holds the number of started work-groups, then the status of each tile. */
KERNEL
scan_once (uint n, global ulong *words, global R *restrict out PARAMETERS)
{
  local R scratch[SCRATCH], earlier;
  local uint ticket;
  R values[ROWS][WIDTH], before[ROWS], total;
  uint tile;

  if (ITEM == 0)
    ticket = atomic_inc ((global uint *) words);
  barrier (CLK_LOCAL_MEM_FENCE);
  tile = ticket;

  load_tile (values, (ulong) tile * TILE, n ARGUMENTS);
  total = scan_packs (values, before, scratch);

  if (ITEM < WARP)
    {
      R found;

      if (ITEM == 0)
        publish (words + 1, tile, STATE_TOTAL, total);
      found = look_back (words + 1, tile);
      if (ITEM == 0)
        {
          publish (words + 1, tile, STATE_PREFIX, gocl_combine (found, total));
          earlier = found;
        }
    }
  barrier (CLK_LOCAL_MEM_FENCE);

  finish_scan (values, before, earlier);
  store_tile (values, (ulong) tile * TILE, n, out);
}
