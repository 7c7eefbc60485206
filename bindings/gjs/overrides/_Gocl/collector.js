// SPDX-License-Identifier: LGPL-2.1-or-later

// Runs the garbage collector, which cannot see how much C memory a dropped wrapper holds.
//
// It also keeps the collector from starting by itself. Before 1.82, GJS loses any callback that
// arrives between two slices of such a collection, and the promise then never settles.

/* exported charge, refund, sizeOf */

var {GLib} = imports.gi;

// Below the 38 MB of new typed arrays at which SpiderMonkey starts a collection.
const MAX_UNCOLLECTED_SIZE = 32 * 2 ** 20;

// Calls leave wrappers, promises and closures behind, whatever they allocate.
const MAX_UNCOLLECTED_CALLS = 16384;

let uncollectedSize = 0;
let uncollectedCalls = 0;

/**
 * The memory that a result holds.
 *
 * @param {any} result
 * @returns {number}
 */
function sizeOf(result) {
    if (Array.isArray(result))
        return result.reduce((sum, item) => sum + sizeOf(item), 0);
    if (result instanceof GLib.Bytes)
        return imports.overrides._Gocl.views.sizeOfData(result);
    return (result?.get_buffer?.() ?? result)?.get_size?.() ?? 0;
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
        imports.system.gc();
    }
    uncollectedSize += size;
}

/** @param {number} size  of memory that the script has freed by itself */
function refund(size) {
    uncollectedSize = Math.max(0, uncollectedSize - size);
}
