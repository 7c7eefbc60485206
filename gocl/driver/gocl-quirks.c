/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* This is the only file that tests which driver a device has. */

#include "gocl/driver/gocl-quirks.h"

typedef enum
{
  NO_DRIVER,
  NVIDIA,
  POCL,
  RUSTICL,
  REMOTE, /* PoCL's remote driver, which has PoCL's quirks too */
} Driver;

/* How the name of each driver's platform begins. */
static const gchar *const platform_prefixes[] = {
  [NVIDIA] = "NVIDIA",
  [POCL] = "Portable Computing Language",
  [RUSTICL] = "rusticl",
  [REMOTE] = "Portable Computing Language",
};

/* The versions of a driver from @first up to, but not including, @fixed. */
typedef struct
{
  Driver driver;
  guint first;
  guint fixed;
} Affected;

#define VERSION_NUMBER(major, minor) (1000 * (major) + (minor))
#define ALL 0, G_MAXUINT
#define BEFORE(major, minor) 0, VERSION_NUMBER (major, minor)

/* A quirk holds for all versions unless some are known to be free of it. */
/* clang-format off */
static const struct
{
  const gchar *name;
  Affected affected[3];
  const gchar *symptom;
} table[GOCL_N_QUIRKS] = {
  [GOCL_QUIRK_CALLBACK_SPINS] = { "callback-spins", { { NVIDIA, ALL } },
    "Keeps a core busy for as long as an event has a callback" },
  [GOCL_QUIRK_SPIN_WITHOUT_YIELD] = { "spin-without-yield", { { NVIDIA, ALL } },
    "Yielding between two polls adds a tenth to a short launch" },
  [GOCL_QUIRK_SKIP_FINAL_WAIT] = { "skip-final-wait", { { NVIDIA, ALL } },
    "Waiting for an event that has ended adds 5% to a blocking launch" },
  [GOCL_QUIRK_FAILURE_IS_STICKY] = { "failure-is-sticky", { { NVIDIA, ALL } },
    "Fails all later commands after a kernel has failed, so only the last event needs a check" },
  [GOCL_QUIRK_KERNEL_GROUP_SIZE_TOO_LOW] = { "kernel-group-size-too-low", { { NVIDIA, ALL } },
    "Reports a work-group size of 256 for kernels that run with 1024" },
  [GOCL_QUIRK_FILL_REACH_1GIB] = { "fill-reach-1gib", { { NVIDIA, ALL } },
    "Hangs or faults in a fill that reaches 2 GiB into a buffer" },
  [GOCL_QUIRK_WARP_KERNELS] = { "warp-kernels", { { NVIDIA, ALL } },
    "Runs array operations fastest with warp instructions in inline assembly" },
  [GOCL_QUIRK_KEEP_SUB_BUFFERS] = { "keep-sub-buffers", { { NVIDIA, ALL }, { POCL, ALL } },
    "Can crash when a sub-buffer is released before its buffer" },
  [GOCL_QUIRK_NO_1D_ARRAY_COPY] = { "no-1d-array-copy", { { NVIDIA, ALL }, { RUSTICL, ALL } },
    "Fails or corrupts the heap in a copy between a 1D image array and other memory" },
  [GOCL_QUIRK_SUB_BUFFER_RECT_COPY] = { "sub-buffer-rect-copy", { { POCL, BEFORE (7, 0) }, { RUSTICL, ALL } },
    "Crashes or uses the wrong origin when it copies a rectangle or pixels of a sub-buffer" },
  [GOCL_QUIRK_NO_SUB_BUFFER_IMAGE] = { "no-sub-buffer-image", { { POCL, ALL }, { RUSTICL, ALL } },
    "Has no working image over a sub-buffer" },
  [GOCL_QUIRK_NO_HOST_BUFFER_IMAGE] = { "no-host-buffer-image", { { RUSTICL, ALL } },
    "Has no working image over a buffer in host memory" },
  [GOCL_QUIRK_LONE_BUFFER_IMAGE_CRASHES] = { "lone-buffer-image-crashes", { { POCL, BEFORE (7, 0) } },
    "Crashes in a launch whose only memory is an image over a buffer" },
  [GOCL_QUIRK_NO_ONE_CHANNEL_HALF] = { "no-one-channel-half", { { POCL, BEFORE (7, 0) } },
    "Gives kernels wrong pixels for an image with one channel of half floats" },
  [GOCL_QUIRK_IMAGE_COPY_SCALES_OFFSET] = { "image-copy-scales-offset", { { RUSTICL, VERSION_NUMBER (23, 0), G_MAXUINT } },
    "Multiplies the offset by the size of a pixel when it copies an image to a buffer" },
  [GOCL_QUIRK_GROUP_COUNT_OVERFLOWS] = { "group-count-overflows", { { POCL, ALL } },
    "Aborts the process in a launch of 2^31 work-groups or more" },
  [GOCL_QUIRK_NO_SAMPLER_TYPEDEF] = { "no-sampler-typedef", { { POCL, ALL } },
    "Takes a typedef of sampler_t for a buffer, and crashes in the launch" },
  [GOCL_QUIRK_CACHE_IGNORES_LOCATIONS] = { "cache-ignores-locations", { { POCL, ALL } },
    "Replays warnings from its own cache with the files and lines of another source" },
  [GOCL_QUIRK_BINARY_FETCH_ABORTS] = { "binary-fetch-aborts", { { POCL, ALL } },
    "Version 3.1 aborts if a binary is fetched while a kernel with a required work-group size runs" },
  [GOCL_QUIRK_SLOW_BINARY_FETCH] = { "slow-binary-fetch", { { POCL, ALL } },
    "Compiles every kernel when a program's binary is fetched, which can take minutes" },
  [GOCL_QUIRK_ALLOCATES_LATE] = { "allocates-late", { { POCL, ALL } },
    "Allocates memory when a command first uses it, and crashes if that fails" },
  [GOCL_QUIRK_SUB_DEVICE_IMAGE_COMMANDS] = { "sub-device-image-commands", { { POCL, ALL } },
    "Aborts when the queue of a sub-device reads, writes, fills or copies an image" },
  [GOCL_QUIRK_KEEP_SUB_DEVICES] = { "keep-sub-devices", { { POCL, ALL } },
    "Can crash when a sub-device is released, because its queues do not hold it" },
  [GOCL_QUIRK_COMPILES_FOR_EACH_SIZE] = { "compiles-for-each-size", { { POCL, ALL } },
    "Compiles a kernel again in the first launch of each size" },
  [GOCL_QUIRK_SLOW_CLBLAST] = { "slow-clblast", { { POCL, ALL } },
    "Takes long to build CLBlast's kernels, and runs them slower than a plain sum of products" },
  [GOCL_QUIRK_LOOP_LIMIT] = { "loop-limit", { { RUSTICL, ALL } },
    "Silently ends a loop after 65,535 rounds on a CPU" },
  [GOCL_QUIRK_HIDES_FAILURE] = { "hides-failure", { { REMOTE, ALL } },
    "Reports success for a command that the server has refused" },
  [GOCL_QUIRK_TWO_CLOCKS] = { "two-clocks", { { REMOTE, ALL } },
    "Times some commands by the server's clock and others by the client's" },
  [GOCL_QUIRK_IGNORES_HOST_PITCH] = { "ignores-host-pitch", { { REMOTE, ALL } },
    "Ignores the padding of rows and slices in host memory" },
  [GOCL_QUIRK_NEEDS_COHERENCE] = { "needs-coherence", { { REMOTE, ALL } },
    "Moves memory directly between servers, and out of a dead one with a false success" },
  [GOCL_QUIRK_NO_SUB_BUFFERS] = { "no-sub-buffers", { { REMOTE, ALL } },
    "Crashes on sub-buffers, or gives them the wrong content" },
  [GOCL_QUIRK_OVERSTATES_FEATURES] = { "overstates-features", { { REMOTE, ALL } },
    "Lists linking, built-in kernels, sub-devices and shared virtual memory, which then fail" },
  [GOCL_QUIRK_NO_REQUIRED_SIZE] = { "no-required-size", { { REMOTE, ALL } },
    "Does not report the work-group size that a kernel requires" },
  [GOCL_QUIRK_OWN_BINARY_FORMAT] = { "own-binary-format", { { REMOTE, ALL } },
    "Has the name of the server's device, but cannot load that device's binaries" },
  [GOCL_QUIRK_RELIABLE_CALLBACKS] = { "reliable-callbacks", { { REMOTE, ALL } },
    "Calls back on time, and polling takes the core of the thread that does so" },
  [GOCL_QUIRK_NO_STAGING] = { "no-staging", { { REMOTE, ALL } },
    "Gains nothing from pinned host memory" },
  [GOCL_QUIRK_SERVER_POLLS] = { "server-polls", { { REMOTE, ALL } },
    "Has a server whose polling slows a device of one core" },
};
/* clang-format on */

G_STATIC_ASSERT (GOCL_N_QUIRKS <= 8 * sizeof (GoclQuirks));

/* Reads the start of a text such as "3.1+debian" or "22.3.6". */
static guint
parse_version (const gchar *text)
{
  gchar *end = NULL;
  guint64 major = g_ascii_strtoull (text, &end, 10);
  guint64 minor = *end == '.' ? g_ascii_strtoull (end + 1, NULL, 10) : 0;

  return (guint) VERSION_NUMBER (MIN (major, 999999), MIN (minor, 999));
}

static gboolean
is_affected (const Affected *affected,
             const gchar *platform_name,
             guint version,
             gboolean is_remote)
{
  return affected->driver != NO_DRIVER && (affected->driver != REMOTE || is_remote) &&
         g_str_has_prefix (platform_name, platform_prefixes[affected->driver]) &&
         version >= affected->first && version < affected->fixed;
}

/* @word is the name of a quirk to add, or "-" and the name of one to remove. */
static gboolean
apply_override (const gchar *word, GoclQuirks *quirks, GError **error)
{
  gboolean removes = *word == '-';
  g_autoptr (GString) known = g_string_new (NULL);
  g_autofree gchar *shown = g_utf8_make_valid (word + removes, -1);

  for (guint i = 0; i < GOCL_N_QUIRKS; i++)
    {
      if (g_str_equal (table[i].name, shown))
        {
          *quirks = removes ? *quirks & ~GOCL_QUIRK_BIT (i) : *quirks | GOCL_QUIRK_BIT (i);
          return TRUE;
        }
      g_string_append_printf (known, "\n  %s: %s", table[i].name, table[i].symptom);
    }
  return gocl_invalid (error, "GOCL_QUIRKS names '%s', which is not a quirk. The quirks are:%s",
                       shown, known->str);
}

gboolean
gocl_quirks_find (const gchar *platform_name,
                  const gchar *driver_version,
                  gboolean is_remote,
                  GoclQuirks *quirks,
                  GError **error)
{
  const gchar *overrides = g_getenv ("GOCL_QUIRKS");
  g_auto (GStrv) words = g_strsplit_set (overrides != NULL ? overrides : "", ", \t\r\n", -1);
  guint version = parse_version (driver_version);

  *quirks = 0;
  for (guint i = 0; i < GOCL_N_QUIRKS; i++)
    for (gsize k = 0; k < G_N_ELEMENTS (table[i].affected); k++)
      if (is_affected (&table[i].affected[k], platform_name, version, is_remote))
        *quirks |= GOCL_QUIRK_BIT (i);

  for (gsize i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0' && !apply_override (words[i], quirks, error))
      return FALSE;
  return TRUE;
}

gchar **
gocl_quirks_dup_names (GoclQuirks quirks)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < GOCL_N_QUIRKS; i++)
    if (quirks & GOCL_QUIRK_BIT (i))
      g_strv_builder_add (names, table[i].name);
  return g_strv_builder_end (names);
}
