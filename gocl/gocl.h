/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/array/gocl-array.h>
#include <gocl/gocl-buffer.h>
#include <gocl/gocl-bytes.h>
#include <gocl/gocl-cache.h>
#include <gocl/gocl-context.h>
#include <gocl/gocl-device-info.h>
#include <gocl/gocl-device-pool.h>
#include <gocl/gocl-device.h>
#include <gocl/gocl-diagnostic.h>
#include <gocl/gocl-enum-types.h>
#include <gocl/gocl-enums.h>
#include <gocl/gocl-error.h>
#include <gocl/gocl-event.h>
#include <gocl/gocl-gl.h>
#include <gocl/gocl-host-memory.h>
#include <gocl/gocl-image-desc.h>
#include <gocl/gocl-image-format.h>
#include <gocl/gocl-image.h>
#include <gocl/gocl-interop.h>
#include <gocl/gocl-kernel.h>
#include <gocl/gocl-platform-info.h>
#include <gocl/gocl-pool-job.h>
#include <gocl/gocl-program-monitor.h>
#include <gocl/gocl-program.h>
#include <gocl/gocl-queue.h>
#include <gocl/gocl-range.h>
#include <gocl/gocl-rect.h>
#include <gocl/gocl-remotes.h>
#include <gocl/gocl-resources.h>
#include <gocl/gocl-sampler.h>
#include <gocl/gocl-user-event.h>
#include <gocl/gocl-value.h>
#include <gocl/gocl-version.h>
