/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the work-items of a group cooperate on a GPU. The work-items of a warp, its lanes, exchange
 * values without local memory. Only the NVIDIA variant has real warps. In the portable variant each
 * work-item counts as a warp of one. */

#ifdef NVIDIA

#define WARP 32
#define LANE (ITEM % WARP)

/* A wait for another work-group takes microseconds. After this many polls, which is tens of
 * seconds, the kernel fails rather than hang the device. */
#define MAX_POLLS (1u << 26)

#ifdef WARPS_ARE_SUB_GROUPS

/* The same instructions from Intel's sub-groups, so that this variant can be tested on a CPU. */
#define warp_ballot(condition) sub_group_reduce_add ((condition) ? 1u << LANE : 0)
#define warp_match_bit(word, bit) (warp_ballot ((word) & (bit)) ^ ((word) & (bit) ? 0 : ~0u))
#define warp_barrier() sub_group_barrier (CLK_LOCAL_MEM_FENCE)
#define shuffle_word(word, lane) intel_sub_group_shuffle ((word), (lane))
#define shuffle_word_up(word, distance) shuffle_word ((word), sub_sat (LANE, (distance)))
#define count_poll(polls)

#else

/* Returns a bit for each lane, which is set if that lane's @condition holds. */
INLINE uint
warp_ballot (uint condition)
{
  uint votes;

  __asm__ volatile ("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                : "=r"(votes)
                : "r"(condition));
  return votes;
}

/* Returns a bit for each lane, which is set if that lane's @word agrees with this one's in @bit. */
INLINE uint
warp_match_bit (uint word, uint bit)
{
  uint votes;

  __asm__ volatile ("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                "  vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                : "=r"(votes)
                : "r"(word), "r"(bit));
  return votes;
}

INLINE void
warp_barrier (void)
{
  __asm__ volatile ("bar.warp.sync 0xffffffff;" ::: "memory");
}

INLINE uint
shuffle_word (uint word, uint lane)
{
  __asm__ volatile ("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(word) : "r"(lane));
  return word;
}

INLINE uint
shuffle_word_up (uint word, uint distance)
{
  __asm__ volatile ("shfl.sync.up.b32 %0, %0, %1, 0, 0xffffffff;" : "+r"(word) : "r"(distance));
  return word;
}

INLINE void
count_poll (uint *polls)
{
  if (++*polls == MAX_POLLS)
    __asm__ volatile ("trap;");
}

#endif

typedef union
{
  R value;
  uint words[2];
} Words;

/* Returns the @value of the given @lane. */
INLINE R
warp_shuffle (R value, uint lane)
{
  Words all = { .words = { 0, 0 } };

  all.value = value;
  UNROLL for (uint k = 0; k < (sizeof (R) + 3) / 4; k++)
    all.words[k] = shuffle_word (all.words[k], lane);
  return all.value;
}

/* Returns the @value of the lane that is @distance below, or anything if there is no such lane. */
INLINE R
warp_shuffle_up (R value, uint distance)
{
  Words all = { .words = { 0, 0 } };

  all.value = value;
  UNROLL for (uint k = 0; k < (sizeof (R) + 3) / 4; k++)
    all.words[k] = shuffle_word_up (all.words[k], distance);
  return all.value;
}

/* An exclusive scan over the lanes: returns the combined values of the lower lanes, and sets
 * @total to those of all lanes. */
INLINE R
warp_scan (R value, R *total)
{
  UNROLL for (uint distance = 1; distance < WARP; distance *= 2)
    {
      R lower = warp_shuffle_up (value, distance);

      if (LANE >= distance)
        value = gocl_combine (lower, value);
    }
  *total = warp_shuffle (value, WARP - 1);
  value = warp_shuffle_up (value, 1);
  return LANE > 0 ? value : gocl_identity ();
}

#define RUN WARP
#define SCRATCH (GROUP / RUN)

#else

#define WARP 1
#define LANE 0
#define warp_shuffle(value, lane) (value)

INLINE R
warp_scan (R value, R *total)
{
  *total = value;
  return gocl_identity ();
}

/* The scratch memory holds the total of each run, and then a slot for each work-item. The slots are
 * padded to avoid bank conflicts. */
#define RUN 16
#define SLOT(item) (GROUP / RUN + (item) + (item) / RUN)
#define SCRATCH SLOT (GROUP)

#endif

/* An exclusive scan over the warps of a group, each of which passes its total as @value. The group is
 * divided into runs of RUN work-items, and the result comes in two parts: the lower runs are
 * returned, and @in_run gets the lower warps of this run. @total gets all warps. @scratch has
 * SCRATCH elements. The call is a barrier. */
INLINE R
scan_runs (R value, local R *scratch, R *in_run, R *total)
{
  R before = gocl_identity (), all = before;

#ifdef NVIDIA
  if (LANE == 0)
    scratch[ITEM / RUN] = value;
#else
  scratch[SLOT (ITEM)] = value;
  barrier (CLK_LOCAL_MEM_FENCE);
  if (ITEM < GROUP / RUN)
    {
      R run = gocl_identity ();

      for (uint k = 0; k < RUN; k++)
        {
          R next = scratch[SLOT (ITEM * RUN) + k];

          scratch[SLOT (ITEM * RUN) + k] = run;
          run = gocl_combine (run, next);
        }
      scratch[ITEM] = run;
    }
#endif
  barrier (CLK_LOCAL_MEM_FENCE);

  UNROLL for (uint run = 0; run < GROUP / RUN; run++)
    {
      before = run == ITEM / RUN ? all : before;
      all = gocl_combine (all, scratch[run]);
    }
#ifdef NVIDIA
  *in_run = gocl_identity ();
#else
  *in_run = scratch[SLOT (ITEM)];
#endif
  barrier (CLK_LOCAL_MEM_FENCE);

  *total = all;
  return before;
}

/* The same scan, with the two parts of its result combined. */
INLINE R
scan_warps (R value, local R *scratch, R *total)
{
  R in_run, lower_runs = scan_runs (value, scratch, &in_run, total);

  return RUN == WARP ? lower_runs : gocl_combine (lower_runs, in_run);
}

/* An exclusive scan over all work-items of the group. */
INLINE R
group_scan (R value, local R *scratch, R *total)
{
  R warp_total, in_warp = warp_scan (value, &warp_total);

  return gocl_combine (scan_warps (warp_total, scratch, total), in_warp);
}

#if defined(WANT_SPINE) && !(defined(WANT_SCAN) && defined(FLOATING))
/* The middle step of a reduce-then-scan: an exclusive scan of the work-groups' partial results. It
 * runs as one work-group. */
KERNEL
spine (uint count, global R *restrict partials, global R *restrict total)
{
  local R scratch[SCRATCH];
  uint share = (count + GROUP - 1) / GROUP;
  uint begin = ITEM * share, end = min (begin + share, count);
  R before = gocl_identity (), all;

  for (uint i = begin; i < end; i++)
    before = gocl_combine (before, partials[i]);
  before = group_scan (before, scratch, &all);
  if (ITEM == 0)
    *total = all;

#ifndef ONLY_TOTAL
  for (uint i = begin; i < end; i++)
    {
      R value = partials[i];

      partials[i] = before;
      before = gocl_combine (before, value);
    }
#endif
}
#endif
