// SPDX-License-Identifier: LGPL-2.1-or-later

// C cannot see an ordinary typed array, so it is copied on the main thread. A big one is copied a
// slice at a time, while its write, which is issued at once to keep its place, waits.

/* exported copy, finishCopies, issueWrite, settle */

var {GLib, Gocl} = imports.gi;
var {views} = imports.overrides._Gocl;

const SLICE_SIZE = 2 ** 20;
const MAX_COPY_TIME = 4000; // microseconds, between two turns of the main loop

/** @type {Set<(deadline: number) => boolean>} each goes on with one copy, and says if it is over */
const copies = new Set();
let timer = 0;

/** @param {number} deadline */
function copyUntil(deadline) {
    for (const proceed of copies) {
        if (!proceed(deadline))
            return;
        copies.delete(proceed);
    }
}

// A new timer each time leaves a gap for sources of a lower priority, such as GTK's drawing.
function planCopy() {
    timer ||= copies.size && GLib.timeout_add(GLib.PRIORITY_DEFAULT, 1, () => {
        copyUntil(GLib.get_monotonic_time() + MAX_COPY_TIME);
        timer = 0;
        planCopy();
        return GLib.SOURCE_REMOVE;
    });
}

/**
 * @param {Uint8Array} from
 * @param {Uint8Array} to
 * @param {() => void} done
 * @param {() => boolean} isWanted
 */
function copyInSlices(from, to, done, isWanted = () => true) {
    let at = 0;

    copies.add(deadline => {
        for (; at < from.length && isWanted(); at += SLICE_SIZE) {
            if (GLib.get_monotonic_time() >= deadline)
                return false;
            to.set(from.subarray(at, at + SLICE_SIZE), at);
        }
        done();
        return true;
    });
    planCopy();
}

/**
 * @param {Uint8Array} from
 * @param {Uint8Array} to
 */
async function copy(from, to) {
    if (from.length <= SLICE_SIZE)
        to.set(from);
    else
        await new Promise(resolve => copyInSlices(from, to, () => resolve(null)));
}

/** For blocking calls, which would else wait for a copy that needs the main loop. */
function finishCopies() {
    copyUntil(Infinity);
}

/**
 * @param {G.Data} data
 * @param {(bytes: G.Data, wait: G.Event[]) => G.Event} issue
 */
function issueWrite(data, issue) {
    const from = data instanceof GLib.Bytes ? null : views.toUint8(data, 'The data');

    if (!from || from.length <= SLICE_SIZE || views.findBytes(from) || !views.sharesMemory())
        return issue(data, []);

    const bytes = Gocl.allocate_bytes(from.length);
    const gate = Gocl.UserEvent.new();
    const write = issue(bytes, [gate.get_event()]);

    copyInSlices(from, bytes.toArray(), () => gate.complete(null),
        () => write.get_status() === Gocl.EventStatus.PENDING);
    return write;
}

/**
 * Issues a command and awaits it. Unlike with Event.wait(), cancelling cancels the command.
 *
 * @param {() => G.Event} issue
 * @param {any} cancellable
 */
async function settle(issue, cancellable) {
    cancellable?.set_error_if_cancelled();
    const event = issue();
    const handler = cancellable?.connect(() => event.cancel());

    try {
        await event.wait();
    } finally {
        cancellable?.disconnect(handler);
    }
}
