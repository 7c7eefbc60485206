// SPDX-License-Identifier: LGPL-2.1-or-later

// Moves typed arrays to and from buffers and images.
//
// C cannot see an ordinary typed array, so it is copied on the main thread. A big one is copied a
// slice at a time, while its write, which is issued at once to keep its place, waits.

/* exported defaultQueueOf, finishCopies, readInto, settle, write */

var {GLib, Gocl} = imports.gi;
var {values, views} = imports.overrides._Gocl;
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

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
    gcWorkaround.guardCallbacks();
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

/** For blocking calls, which would else wait for a copy that needs the main loop. */
function finishCopies() {
    copyUntil(Infinity);
}

/** @param {G.Context | null} context  of an object, which has none after a bare "new" */
function defaultQueueOf(context) {
    if (context === null)
        throw values.invalid('This object was made with "new", so it is empty');
    return context.get_device_by_index(0).get_default_queue();
}

/**
 * @param {G.Event} event
 * @param {any} cancellable
 */
async function follow(event, cancellable) {
    const handler = cancellable?.connect(() => event.cancel());

    try {
        await event.wait();
    } finally {
        cancellable?.disconnect(handler);
    }
}

/**
 * Issues a command, or throws, and awaits it. Unlike with Event.wait(), cancelling cancels the
 * command.
 *
 * @param {() => G.Event} issue
 * @param {any} cancellable
 */
function settle(issue, cancellable) {
    cancellable?.set_error_if_cancelled();
    return follow(issue(), cancellable);
}

/**
 * @param {Transfer} transfer
 * @param {G.Data} data
 */
function issueWrite({context, write: issue, direct}, data) {
    const queue = defaultQueueOf(context);

    if (data instanceof GLib.Bytes)
        return issue(queue, data, []);
    const from = views.toUint8(data, 'The data');
    const host = views.findHost(from);

    if (host && direct)
        return direct(queue, false, host, from.byteOffset);
    if (from.length <= SLICE_SIZE || views.findBytes(from) || !views.sharesMemory())
        return issue(queue, from, []);

    const bytes = Gocl.allocate_bytes(from.length);
    const userEvent = Gocl.UserEvent.new();
    const event = issue(queue, bytes, [userEvent.get_event()]);

    copyInSlices(from, bytes.toArray(), () => userEvent.complete(null),
        () => event.get_status() === Gocl.EventStatus.PENDING);
    return event;
}

/**
 * @param {Transfer} transfer
 * @param {G.Data} data
 * @param {any} cancellable
 */
function write(transfer, data, cancellable) {
    return settle(() => issueWrite(transfer, data), cancellable);
}

/**
 * @template T
 * @param {Transfer} transfer
 * @param {T} into  a typed array
 * @param {any} cancellable
 */
async function readInto({context, read, direct}, into, cancellable) {
    const to = views.toUint8(into, `'into'`);
    const host = views.findHost(to);

    if (host && direct) {
        await settle(() => direct(defaultQueueOf(context), true, host, to.byteOffset), cancellable);
        return into;
    }
    const from = (await read(cancellable)).toArray();

    if (from.length !== to.length)
        throw values.invalid(`'into' has ${to.length} bytes, but the data has ${from.length}`);
    if (from.length <= SLICE_SIZE)
        to.set(from);
    else
        await new Promise(resolve => copyInSlices(from, to, () => resolve(null)));
    return into;
}
