/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Real pocld servers, in a network namespace that has nothing but its loopback interface. pocld
 * listens on every interface and asks for no login, so it is never started outside one. */

#pragma once

#include <gio/gio.h>

/* First thing in main(), while there is one thread: enters a new namespace, and selects the PoCL
 * under GOCL_TEST_POCL_PREFIX. Returns NULL, or the reason why nodes cannot be had. */
const gchar *nodes_enter_namespace (void);

/* Starts server @index, which has @n_devices devices of one core each. With @core not -1, it keeps
 * to that one of this process's cores. It dies with this process. */
void nodes_start_full (guint index, guint n_devices, gint core);

/* Starts the first @n servers, with one device each, and waits until they listen. */
void nodes_start (guint n);
void nodes_await (guint index);

/* "127.0.0.1:PORT", whether or not that server runs. */
const gchar *nodes_address (guint index);

/* Names the first @n servers as this process's remotes. */
void nodes_use (guint n);

/* SIGKILL, SIGSTOP or SIGCONT. Returns once the server has died or stopped. */
void nodes_signal (guint index, gint signal_number);
