/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Files that are replaced together, once all of them have been written in full. */

#pragma once

#include "tool.h"

GPtrArray *outputs_new (void);

/* Writes @content beside @path, which stays as it is. */
gboolean outputs_prepare (GPtrArray *outputs, const gchar *path, GBytes *content, GError **error);

/* The same for a tensor, as an .npy file. */
gboolean
outputs_prepare_tensor (GPtrArray *outputs, const gchar *path, GoclTensor *tensor, GError **error);

/* Puts the prepared files in place. Dropping @outputs before that removes them. */
gboolean outputs_commit (GPtrArray *outputs, GError **error);
