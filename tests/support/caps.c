/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "caps.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* ASan is slow, and holds freed memory back. */
#ifdef __SANITIZE_ADDRESS__
#define CAP_SECONDS 60
#define CAP_SLACK (1024 * MIB)
#else
#define CAP_SECONDS 10
#define CAP_SLACK 0
#endif

static gsize
measure (const gchar *field)
{
  g_autofree gchar *status = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  return 1024 * strtoul (strstr (status, field) + strlen (field), NULL, 10);
}

static void
set_limit (gint resource, rlim_t most)
{
  struct rlimit limit;

  g_assert_no_errno (getrlimit (resource, &limit));
  limit.rlim_cur = MIN (most, limit.rlim_max);
  g_assert_no_errno (setrlimit (resource, &limit));
}

void
test_set_caps (gsize bytes)
{
  set_limit (RLIMIT_CPU, clock () / CLOCKS_PER_SEC + 1 + CAP_SECONDS);
  set_limit (RLIMIT_DATA, measure ("VmData:") + bytes + CAP_SLACK);
}

void
test_cap_address_space (gsize bytes)
{
  set_limit (RLIMIT_AS, measure ("VmSize:") + bytes);
}

void
test_lift_caps (void)
{
  set_limit (RLIMIT_CPU, RLIM_INFINITY);
  set_limit (RLIMIT_DATA, RLIM_INFINITY);
  set_limit (RLIMIT_AS, RLIM_INFINITY);
}

gboolean
test_skip_with_asan (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("ASan has an allocator of its own, which ends a process that is short of memory");
  return TRUE;
#else
  return FALSE;
#endif
}
