/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Limits on this process that the system enforces. */

#pragma once

#include <glib.h>

#define MIB ((gsize) 1 << 20)

/* Until test_lift_caps(), the process dies if it takes @bytes more memory, or ten more seconds of
 * processor time. Waiting for a core does not count. */
void test_set_caps (gsize bytes);

/* Until test_lift_caps(), the address space can grow by @bytes at most. */
void test_cap_address_space (gsize bytes);

void test_lift_caps (void);

/* Skips the test under AddressSanitizer, which replaces the allocator, and returns whether it did. */
gboolean test_skip_with_asan (void);
