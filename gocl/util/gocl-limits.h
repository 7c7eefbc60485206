/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The limits of the engine. docs/reference/limits.md states them for users. */

#pragma once

#define GOCL_MIB ((gsize) 1 << 20)

/* Commands issued and not yet ended, in the whole process. */
#define GOCL_MAX_PENDING_COMMANDS (1u << 21)

#define GOCL_MAX_WAIT_LIST (1u << 20)

/* A kernel argument passed by value, in bytes. Devices allow less. */
#define GOCL_MAX_ARGUMENT_SIZE 65536u

/* The guard zones of checked mode. The least is a multiple of any device's alignment. */
#define GOCL_MIN_GUARD_SIZE ((gsize) 64 << 10)
#define GOCL_MAX_GUARD_SIZE (64 * GOCL_MIB)

/* Events that gocl_kernel_run_in_device() keeps for a thread that runs no main loop. */
#define GOCL_MAX_KEPT_EVENTS 65536u

/* Freed read results kept for reuse, in the whole process, and for how long. */
#define GOCL_MAX_HOST_POOL_SIZE (512 * GOCL_MIB)
#define GOCL_HOST_POOL_IDLE_TIME G_TIME_SPAN_SECOND

/* Freed device memory kept for reuse: per context, a share of its smallest device's memory; in the
 * whole process, a number of blocks; and for how long. */
#define GOCL_BLOCK_CACHE_SHARE 4
#define GOCL_MAX_CACHED_BLOCKS 512u
#define GOCL_BLOCK_CACHE_IDLE_TIME (2 * G_TIME_SPAN_SECOND)

/* Pinned memory for staged transfers, per context. */
#define GOCL_MAX_STAGING_SIZE (64 * GOCL_MIB)

/* The longest that a thread polls before it sleeps, in microseconds. */
#define GOCL_MAX_SPIN_TIME 90

/* How long exit() waits for commands that the driver has, and for builds in progress. */
#define GOCL_EXIT_DEVICE_TIME (5 * G_TIME_SPAN_SECOND)
#define GOCL_EXIT_JOB_TIME (60 * G_TIME_SPAN_SECOND)
