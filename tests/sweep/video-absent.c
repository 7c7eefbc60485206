/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* In place of video.c, in a build without GStreamer. */

#include "sweep.h"

const Scene video_scenes[] = { { NULL } };
