/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

/**
 * GOCL_ERROR:
 *
 * The domain of Gocl's errors. Cancellation is %G_IO_ERROR_CANCELLED instead.
 */
#define GOCL_ERROR (gocl_error_quark ())

/**
 * GoclError:
 * @GOCL_ERROR_GENERAL: the driver failed in a way that no other code describes
 * @GOCL_ERROR_LOAD_PROGRAM: a source file could not be found or read
 * @GOCL_ERROR_CREATE_PROGRAM: the driver did not accept a source or a binary
 * @GOCL_ERROR_BUILD_PROGRAM: the compiler failed; the message holds its log
 * @GOCL_ERROR_CREATE_KERNEL: the program is not built, or has no such kernel
 * @GOCL_ERROR_NO_DEVICE: no device matches the request
 * @GOCL_ERROR_INVALID_ARGUMENT: an argument is wrong, and the message says which and why
 * @GOCL_ERROR_OUT_OF_MEMORY: the device or the host has no memory left
 * @GOCL_ERROR_UNSUPPORTED: the device lacks the feature
 * @GOCL_ERROR_TOO_LARGE: a size is past a limit of Gocl or of the device
 * @GOCL_ERROR_DEPENDENCY: something that the command needed failed; the message quotes it
 * @GOCL_ERROR_DEVICE_LOST: the device is gone
 * @GOCL_ERROR_OUT_OF_BOUNDS: in [checked mode](checking.html), a kernel wrote outside a buffer. Since: 1.1
 *
 * The codes of %GOCL_ERROR.
 */
typedef enum
{
  GOCL_ERROR_GENERAL,
  GOCL_ERROR_LOAD_PROGRAM,
  GOCL_ERROR_CREATE_PROGRAM,
  GOCL_ERROR_BUILD_PROGRAM,
  GOCL_ERROR_CREATE_KERNEL,
  GOCL_ERROR_NO_DEVICE,
  GOCL_ERROR_INVALID_ARGUMENT,
  GOCL_ERROR_OUT_OF_MEMORY,
  GOCL_ERROR_UNSUPPORTED,
  GOCL_ERROR_TOO_LARGE,
  GOCL_ERROR_DEPENDENCY,
  GOCL_ERROR_DEVICE_LOST,
  GOCL_ERROR_OUT_OF_BOUNDS,
} GoclError;

GOCL_AVAILABLE_IN_ALL
GQuark gocl_error_quark (void);
GOCL_AVAILABLE_IN_ALL
GError *gocl_error_get_last (void);

G_END_DECLS
