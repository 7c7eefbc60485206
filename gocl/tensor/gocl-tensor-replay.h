/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A finished recording of steps, which runs again on other inputs as one replay command. */

#pragma once

#include "gocl/tensor/gocl-step.h"

typedef struct _GoclTensorReplay GoclTensorReplay;

/* Takes the steps of @recording, which ends it. It also takes @inputs and @outputs, which list distinct
 * GoclStorage that outlive it. */
GoclTensorReplay *
gocl_tensor_replay_new (GoclRecording *recording, GPtrArray *inputs, GPtrArray *outputs);
void gocl_tensor_replay_free (GoclTensorReplay *self);

/* Issues @n_rounds runs, from @inputs to the new storages @outputs. After the first round, input k is
 * output k of the round before, if there is one. */
void gocl_tensor_replay_issue (GoclTensorReplay *self,
                               GoclScope *scope,
                               GoclStorage *const *inputs,
                               GoclStorage *const *outputs,
                               guint n_rounds);
