/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A finished recording of steps, and the one command that runs it again on other inputs. */

#pragma once

#include "gocl/tensor/gocl-step.h"

/* A GRcBox. It never changes, apart from the cost. */
typedef struct _GoclTensorReplay GoclTensorReplay;

/* Takes the steps of @recording, which ends it. @inputs and @outputs hold distinct GoclStorage. */
GoclTensorReplay *
gocl_tensor_replay_new (GoclRecording *recording, GPtrArray *inputs, GPtrArray *outputs);
void gocl_tensor_replay_unref (GoclTensorReplay *replay);

/* Issues @n_rounds runs, from @inputs to the new storages @outputs. After the first round, input k is
 * output k of the round before, if there is one. */
void gocl_tensor_replay_issue (GoclTensorReplay *replay,
                               GoclScope *scope,
                               GoclStorage *const *inputs,
                               GoclStorage *const *outputs,
                               guint n_rounds);
