// SPDX-License-Identifier: LGPL-2.1-or-later

// GJS before 1.82 drops every callback that arrives between two slices of a collection's sweep, and
// a promise then never settles. So a sweep is finished before the script goes back to its loop.

/* exported collect, guardCallbacks, onCallEnded, onCallStarted */

var {Gio} = imports.gi;
var {system} = imports;

const IS_AFFECTED = system.version < 18200;

// A promise job cannot ask to run last, so the check waits for this many jobs. That gives the
// functions that await a call their turn.
const JOBS_TO_WAIT = 16;

// A dropped object holds a reference to this, from each collect() until the next sweep begins.
const sentinel = Gio.ThemedIcon.new('sentinel');
const resolved = Promise.resolve();
let jobsLeft = 0;
let callsInFlight = 0;

function collect() {
    system.gc();
    if (IS_AFFECTED)
        Gio.Emblem.new(sentinel);
}

function finishSweep() {
    if (--jobsLeft > 0)
        resolved.then(finishSweep);
    else if (system.refcount(sentinel) === 1)
        collect();
}

/** @param {number} jobs  to wait for before the check */
function guardCallbacks(jobs = JOBS_TO_WAIT) {
    const isPlanned = jobsLeft > 0;

    jobsLeft = Math.max(jobsLeft, jobs);
    if (IS_AFFECTED && !isPlanned)
        resolved.then(finishSweep);
}

// Each job costs a tenth of a launch, so a script that awaits one launch after another waits for
// only one: the check runs when the function that started the call has reached its await.
function onCallStarted() {
    guardCallbacks(++callsInFlight > 1 ? JOBS_TO_WAIT : 1);
}

/** @param {boolean} hasData  whether the call gives the script something to work on */
function onCallEnded(hasData) {
    if (--callsInFlight > 0 || hasData)
        guardCallbacks();
}
