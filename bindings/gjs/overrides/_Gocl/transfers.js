// SPDX-License-Identifier: LGPL-2.1-or-later

// Moves typed arrays to and from buffers and images.
//
// C cannot see an ordinary typed array, so the array is copied on the main thread. A big one is
// copied in slices, between which the main loop runs. Its write is issued at once, to keep its
// place in the order, and waits for the copy.

/* exported defaultQueueOf, finishCopies, readInto, settle, toTypedArray, write */

var {GLib, Gocl} = imports.gi;
var {collector, mirrors, values, views} = imports.overrides._Gocl;
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

const MAX_UNSLICED_SIZE = 2 ** 20;
const SLICE_SIZE = 2 ** 18;
const MIN_SLOWLY_FREED_SIZE = 2 ** 25;
const MAX_COPY_TIME = 2000; // microseconds, between two turns of the main loop

/** @type {Set<(deadline: number) => boolean>} each continues one copy, and says if it has ended */
const copies = new Set();
let timer = 0;
let isBlocking = false;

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
 * @param {number} size
 * @param {(start: number, end: number) => void} copySlice
 * @param {(error: any) => void} done  gets null, or what copySlice() threw
 * @param {() => boolean} isWanted
 */
function copyInSlices(size, copySlice, done, isWanted = () => true) {
    let at = 0;

    copies.add(deadline => {
        try {
            for (; at < size && isWanted(); at += SLICE_SIZE) {
                if (GLib.get_monotonic_time() >= deadline)
                    return false;
                copySlice(at, Math.min(at + SLICE_SIZE, size));
            }
        } catch (error) {
            done(error);
            return true;
        }
        done(null);
        return true;
    });
    planCopy();
}

/** A blocking call does this first. It would otherwise wait for a copy that needs the main loop. */
function finishCopies() {
    isBlocking = true;
    copyUntil(Infinity);
    isBlocking = false;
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
 * A collection takes about as long as a turn of copying, so it gets a turn of the loop to itself.
 *
 * @param {number} size
 */
function chargeLater(size) {
    if (isBlocking) {
        collector.charge(size);
        return;
    }
    GLib.idle_add(GLib.PRIORITY_DEFAULT, () => {
        collector.charge(size);
        return GLib.SOURCE_REMOVE;
    });
}

/**
 * Allocates bytes in C, and gives a function that copies into them.
 *
 * @param {G.Context} context
 * @param {number} size
 * @returns {[any, (slice: Uint8Array, at: number) => void]}
 */
function allocateStaging(context, size) {
    const bytes = Gocl._original_allocate_bytes(size);

    if (views.sharesMemory()) {
        const array = bytes.toArray();

        return [bytes, (slice, at) => array.set(slice, at)];
    }
    const host = Gocl.HostMemory._original_new_over_bytes(context, bytes);

    return [bytes, (slice, at) => host._original_store(at, slice)];
}

/**
 * @param {Transfer} transfer
 * @param {G.Data} data
 */
function issueWrite({context, write: issue, direct}, data) {
    const queue = defaultQueueOf(context);
    const content = data instanceof GLib.Bytes ? mirrors.findContent(data) : data;

    if (data instanceof GLib.Bytes && content === undefined)
        return issue(queue, data, []);
    const from = views.toUint8(content, 'The data');
    const size = from.length;
    const host = views.findHost(from);

    if (host && direct)
        return direct(queue, false, host, from.byteOffset);
    if (size <= MAX_UNSLICED_SIZE || views.findBytes(from))
        return issue(queue, from, []);

    const [bytes, store] = allocateStaging(/** @type {G.Context} */ (context), size);
    const copied = Gocl.UserEvent.new();
    const event = issue(queue, bytes, [copied.get_event()]);

    copyInSlices(size, (start, end) => {
        if (from.length !== size)
            throw values.invalid('The typed array was detached or resized during its upload');
        store(from.subarray(start, end), start);
    }, error => {
        copied.complete(error && values.invalid(error.message));
        chargeLater(size);
    }, () => event.get_status() === Gocl.EventStatus.PENDING);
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
 * @param {any} bytes  a GLib.Bytes
 * @param {Uint8Array} to
 */
async function copyFromBytes(bytes, to) {
    const size = views.sizeOfData(bytes);

    if (size !== to.length)
        throw values.invalid(`'into' has ${to.length} bytes, but the data has ${size}`);
    if (size <= MAX_UNSLICED_SIZE) {
        to.set(bytes.toArray());
        return;
    }
    const whole = views.sharesMemory() ? bytes.toArray() : null;

    await new Promise((resolve, reject) => copyInSlices(size, (start, end) => {
        const slice = whole?.subarray(start, end) ??
            bytes.new_from_bytes(start, end - start).toArray();

        to.set(slice, start);
        // This frees the copy at once. Otherwise the copies would start a collection.
        if (!whole)
            slice.buffer.transfer(0);
    }, error => error ? reject(error) : resolve(null)));
}

/**
 * Makes a typed array of the result of a read, or fills one.
 *
 * @param {any} bytes  a GLib.Bytes
 * @param {G.ElementType} type
 * @param {any} [into]
 * @returns {Promise<any>}
 */
async function toTypedArray(bytes, type, into) {
    const Class = views.arrayClassOf(type);

    if (into === undefined) {
        const size = views.sizeOfData(bytes);

        if (views.sharesMemory() || size <= MAX_UNSLICED_SIZE || size % Class.BYTES_PER_ELEMENT)
            return views.viewResult(bytes, type);
        into = new Class(new ArrayBuffer(size));
        // A collection of Gocl's would free the last such array on this thread, which takes several
        // milliseconds. SpiderMonkey counts the array too, and frees it in the background.
        if (size >= MIN_SLOWLY_FREED_SIZE)
            collector.refund(size);
    }
    await copyFromBytes(bytes, views.toUint8(into, `'into'`));
    return into;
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

    if (host && direct)
        await settle(() => direct(defaultQueueOf(context), true, host, to.byteOffset), cancellable);
    else
        await copyFromBytes(await read(cancellable), to);
    return into;
}
