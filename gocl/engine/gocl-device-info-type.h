/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gocl 1.0 installed this path, so programs may still include it. */
#include <gocl/gocl-device-info.h>
