/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

/**
 * GoclInterruptFunc:
 * @user_data: the data that was given to gocl_set_interrupt_func()
 *
 * Decides whether a blocking call goes on waiting.
 *
 * Returns: %TRUE to cancel the call
 *
 * Since: 1.1
 */
typedef gboolean (*GoclInterruptFunc) (gpointer user_data);

GOCL_AVAILABLE_IN_1_1
void gocl_set_interrupt_func (GoclInterruptFunc func, gpointer user_data);

G_END_DECLS
