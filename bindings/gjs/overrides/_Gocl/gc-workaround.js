// SPDX-License-Identifier: LGPL-2.1-or-later

// GJS before 1.82 drops every callback that arrives between two slices of a collection's sweep, and
// a promise then never settles. So a sweep is finished before the script goes back to its loop.

/* exported collect, guardCallbacks */

var {Gio} = imports.gi;

const IS_AFFECTED = imports.system.version < 18200;

// No job can ask to be the last. This many let the functions that await a call have their turn.
const JOBS_TO_WAIT = 16;

// A dropped object holds a reference to this, from each collect() until the next sweep begins.
const sentinel = Gio.ThemedIcon.new('sentinel');
let jobsLeft = 0;

function collect() {
    imports.system.gc();
    if (IS_AFFECTED)
        Gio.Emblem.new(sentinel);
}

async function finishSweep() {
    while (jobsLeft > 0) {
        await null;
        jobsLeft--;
    }
    if (imports.system.refcount(sentinel) === 1)
        collect();
}

function guardCallbacks() {
    const isPlanned = jobsLeft > 0;

    jobsLeft = JOBS_TO_WAIT;
    if (IS_AFFECTED && !isPlanned)
        finishSweep();
}
