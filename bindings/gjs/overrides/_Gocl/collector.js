// SPDX-License-Identifier: LGPL-2.1-or-later

// Runs the garbage collector, which cannot see how much C memory a dropped wrapper holds.

/* exported charge, refundOnClose, sizeOf */

var {GLib} = imports.gi;
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

// Below the 38 MB of new typed arrays at which SpiderMonkey starts a collection.
const MAX_UNCOLLECTED_SIZE = 32 * 2 ** 20;

// For larger objects in a device's own memory, the limit is this part of that memory.
const FULLY_COUNTED_SIZE = 2 ** 20;
const MAX_DEVICE_SHARE = 1 / 8;

// Calls leave wrappers, promises and closures behind, whatever they allocate.
const MAX_UNCOLLECTED_CALLS = 16384;

let uncollectedSize = 0;
let uncollectedCalls = 0;

/** @param {any} object */
function holderOf(object) {
    return object?.get_buffer?.() ?? object;
}

/**
 * A collection takes longer than a GPU needs for a pass over hundreds of MiB, so a device's own
 * memory counts for less.
 *
 * @param {G.Context} context
 */
function weightIn(context) {
    const info = context.get_device_by_index(0).get_info();

    if (!info || info.shares_host_memory())
        return 1;
    return Math.min(1, MAX_UNCOLLECTED_SIZE / (MAX_DEVICE_SHARE * info.get_global_memory_size()));
}

/**
 * What the memory of a result counts for.
 *
 * @param {any} result
 * @returns {number}
 */
function sizeOf(result) {
    if (Array.isArray(result))
        return result.reduce((sum, item) => sum + sizeOf(item), 0);
    if (result instanceof GLib.Bytes)
        return imports.overrides._Gocl.views.sizeOfData(result);
    const holder = holderOf(result);
    const size = holder?.get_size?.() ?? 0;
    const context = size > FULLY_COUNTED_SIZE && holder.get_context?.();

    return context ? Math.max(FULLY_COUNTED_SIZE, size * weightIn(context)) : size;
}

/**
 * Counts a call and its new memory. That is in use, so only the older is a reason to collect.
 *
 * @param {number} size
 */
function charge(size) {
    if (++uncollectedCalls >= MAX_UNCOLLECTED_CALLS ||
        (size > 0 && uncollectedSize >= MAX_UNCOLLECTED_SIZE)) {
        uncollectedSize = uncollectedCalls = 0;
        gcWorkaround.collect();
    }
    uncollectedSize += size;
}

/**
 * Memory that the script frees by itself is no reason to collect.
 *
 * @param {{close(): void}} prototype
 */
function refundOnClose(prototype) {
    const {close} = prototype;

    prototype.close = function () {
        if (holderOf(this)?.is_closed?.() === false)
            uncollectedSize = Math.max(0, uncollectedSize - sizeOf(this));
        close.call(this);
    };
}
