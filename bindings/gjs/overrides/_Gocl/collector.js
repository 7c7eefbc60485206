// SPDX-License-Identifier: LGPL-2.1-or-later

// Runs the garbage collector, which cannot see how much C memory a dropped wrapper holds.

/* exported charge, refund, refundOnClose, sizeOf, sizeOfTensor */

var {GLib, Gocl} = imports.gi;
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

// Below the 38 MB of new typed arrays at which SpiderMonkey starts a collection.
const MAX_UNCOLLECTED_SIZE = 32 * 2 ** 20;

// An object in a device's own memory counts fully up to the first size. Larger ones cause a
// collection only when they add up to this share of that memory.
const FULLY_COUNTED_SIZE = 2 ** 20;
const MAX_DEVICE_SHARE = 1 / 8;

// A context holds threads and the driver's queues, and counts as this much memory.
const CONTEXT_SIZE = 2 ** 21;

// A new tensor is an expression, and C computes only one in many.
const EXPRESSION_SHARE = 1 / 16;

// Calls leave wrappers, promises and closures behind, whatever they allocate.
const MAX_UNCOLLECTED_CALLS = 16384;

let uncollectedSize = 0;
let uncollectedCalls = 0;

/** @param {any} object */
function memoryOf(object) {
    return object instanceof Gocl.Array ? object.get_buffer() : object;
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
 * @param {number} size
 * @param {any} owner  which may have a context
 */
function weigh(size, owner) {
    const context = size > FULLY_COUNTED_SIZE && owner.get_context?.();

    return context ? Math.max(FULLY_COUNTED_SIZE, size * weightIn(context)) : size;
}

/** @param {any} tensor  whose unwrapped methods are used, as this runs for each operation */
function sizeOfTensor(tensor) {
    const elementSize = Gocl._original_dtype_get_size(tensor._original_get_dtype());

    return weigh(tensor._original_get_size() * elementSize, tensor);
}

/**
 * How many bytes a function's result counts for.
 *
 * @param {any} result
 * @returns {number}
 */
function sizeOf(result) {
    if (typeof result !== 'object')
        return 0;
    if (result instanceof Gocl.Tensor)
        return EXPRESSION_SHARE * sizeOfTensor(result);
    if (Array.isArray(result))
        return result.reduce((sum, item) => sum + sizeOf(item), 0);
    if (result instanceof GLib.Bytes)
        return imports.overrides._Gocl.views.sizeOfData(result);
    if (result instanceof Gocl.Context)
        return CONTEXT_SIZE;
    const memory = memoryOf(result);

    if (![Gocl.Buffer, Gocl.HostMemory, Gocl.Image].some(Class => memory instanceof Class))
        return 0;
    return weigh(memory.get_size(), memory);
}

/**
 * Counts a call and the memory that it allocated. That memory is still in use, so only older
 * memory is a reason to collect now.
 *
 * @param {number} size
 */
function charge(size) {
    if (++uncollectedCalls >= MAX_UNCOLLECTED_CALLS ||
        (size > 0 && uncollectedSize >= MAX_UNCOLLECTED_SIZE)) {
        uncollectedSize = uncollectedCalls = 0;
        imports.overrides._Gocl.programs.forgetKernels();
        gcWorkaround.collect();
    }
    uncollectedSize += size;
}

/** @param {number} size  of memory that was charged, but needs no collection from Gocl */
function refund(size) {
    uncollectedSize = Math.max(0, uncollectedSize - size);
}

/**
 * Memory that the script frees by itself is no reason to collect.
 *
 * @param {{close(): void}} prototype
 */
function refundOnClose(prototype) {
    imports.overrides._Gocl.calls.decorate(prototype, 'close', function (close, ...args) {
        const size = memoryOf(this)?.is_closed() === false ? sizeOf(this) : 0;

        close(...args);
        refund(size);
    });
}
