/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the work-items of a group cooperate on a GPU. A team exchanges values without local memory:
 * it is a warp on NVIDIA, and a single work-item elsewhere. */

#ifdef NVIDIA

#define TEAM 32
#define LANE (ITEM % TEAM)

/* A wait for another work-group takes microseconds. After this many polls, which is tens of
 * seconds, the kernel fails rather than hang the device. */
#define MAX_POLLS (1u << 26)

INLINE void
count_poll (uint *polls)
{
  if (++*polls == MAX_POLLS)
    __asm__ volatile ("trap;");
}

typedef union
{
  R value;
  uint words[2];
} Words;

INLINE uint
team_ballot (uint condition)
{
  uint votes;

  __asm__ volatile ("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                : "=r"(votes)
                : "r"(condition));
  return votes;
}

INLINE void
team_barrier (void)
{
  __asm__ volatile ("bar.warp.sync 0xffffffff;" ::: "memory");
}

/* The value of the work-item @distance lanes below, or one's own if there is none. */
INLINE R
team_shift (R value, uint distance)
{
  Words all = { .words = { 0, 0 } };

  all.value = value;
  UNROLL for (uint k = 0; k < (sizeof (R) + 3) / 4; k++)
    __asm__ volatile ("shfl.sync.up.b32 %0, %0, %1, 0, 0xffffffff;" : "+r"(all.words[k]) : "r"(distance));
  return all.value;
}

INLINE R
team_last (R value)
{
  Words all = { .words = { 0, 0 } };

  all.value = value;
  UNROLL for (uint k = 0; k < (sizeof (R) + 3) / 4; k++)
    __asm__ volatile ("shfl.sync.idx.b32 %0, %0, 31, 31, 0xffffffff;" : "+r"(all.words[k]));
  return all.value;
}

/* Returns the fold of the values in lower lanes, and sets @total to that of all. */
INLINE R
team_scan (R value, R *total)
{
  UNROLL for (uint distance = 1; distance < TEAM; distance *= 2)
    {
      R lower = team_shift (value, distance);

      if (LANE >= distance)
        value = gocl_combine (lower, value);
    }
  *total = team_last (value);
  value = team_shift (value, 1);
  return LANE > 0 ? value : gocl_identity ();
}

#define RUN TEAM
#define SCRATCH (GROUP / RUN)

#else

#define TEAM 1

INLINE R
team_scan (R value, R *total)
{
  *total = value;
  return gocl_identity ();
}

/* The totals of runs of work-items, then the values themselves, padded against bank conflicts. */
#define RUN 16
#define SLOT(item) (GROUP / RUN + (item) + (item) / RUN)
#define SCRATCH SLOT (GROUP)

#endif

/* Given the total of each team, returns the fold of the lower teams, and sets @total to that of
 * all. @scratch has SCRATCH elements. It is a barrier. */
INLINE R
scan_teams (R value, local R *scratch, R *total)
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
#ifndef NVIDIA
  before = gocl_combine (before, scratch[SLOT (ITEM)]);
#endif
  barrier (CLK_LOCAL_MEM_FENCE);

  *total = all;
  return before;
}

/* The same with a value for each work-item. */
INLINE R
group_scan (R value, local R *scratch, R *total)
{
  R team_total, in_team = team_scan (value, &team_total);

  return gocl_combine (scan_teams (team_total, scratch, total), in_team);
}

#ifdef WANT_SPINE
/* Replaces each partial result with the fold of those before it. It runs as one work-group. */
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
