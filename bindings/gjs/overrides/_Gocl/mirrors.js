// SPDX-License-Identifier: LGPL-2.1-or-later

// From GJS 1.82, a typed array cannot show C's memory. The view of a mapping or of host memory is
// then a copy, called its mirror. The mirror is stored before Gocl reads the memory, and loaded
// again after Gocl has written it, so that a script behaves as it does with a real view.

/* exported arrayBufferOf, findContent, installMirrors, refresh, storeForSharing, toMapping */

var {GLib, Gocl} = imports.gi;
var {calls, signatures, views} = imports.overrides._Gocl;

/**
 * @typedef {object} Mirror
 * @property {any} bytes  C's memory
 * @property {Uint8Array | null} array  made when the script first asks for a view
 * @property {G.Buffer | G.Image} [mapped]  whose mapping the bytes are
 * @property {number} transfers  how many are writing C's memory
 */

/** @type {WeakMap<object, Mirror>} by its bytes, its ArrayBuffer, its host memory or map event */
const mirrorsByKey = new WeakMap();

/** @type {WeakMap<G.Event, G.Buffer | G.Image>} */
const mappedByEvent = new WeakMap();

// A dropped mapping is unmapped, which would lose its mirror. So the buffer or image holds it.
/** @type {WeakMap<object, Set<Mirror>>} */
const heldMappings = new WeakMap();

/** @type {Set<{mirror: Mirror, hasEnded: () => boolean}>} */
const incoming = new Set();

/** @param {any} bytes */
function copyOf(bytes) {
    return GLib.Bytes.prototype.toArray.call(bytes);
}

/** @param {Mirror} mirror */
function arrayOf(mirror) {
    if (mirror.array === null) {
        const array = mirror.array = /** @type {Uint8Array} */ (copyOf(mirror.bytes));

        mirrorsByKey.set(array.buffer, mirror);
        if (mirror.mapped) {
            heldMappings.set(mirror.mapped,
                (heldMappings.get(mirror.mapped) ?? new Set()).add(mirror));
        }
    }
    return mirror.array;
}

/**
 * Gives bytes a mirror, which their toArray() shows too.
 *
 * @param {any} bytes
 * @param {G.Buffer | G.Image} [mapped]
 */
function mirrorOf(bytes, mapped) {
    const mirror = mirrorsByKey.get(bytes) ?? {bytes, array: null, mapped, transfers: 0};

    mirrorsByKey.set(bytes, mirror);
    bytes.toArray = () => new Uint8Array(arrayOf(mirror).buffer);
    return mirror;
}

/**
 * The memory for a view of bytes.
 *
 * @param {any} bytes
 * @returns {ArrayBuffer}
 */
function arrayBufferOf(bytes) {
    return (views.sharesMemory() ? bytes : mirrorOf(bytes).bytes).toArray().buffer;
}

/**
 * What the script has written through a view of bytes, if it has a view.
 *
 * @param {object} bytes
 */
function findContent(bytes) {
    refresh();
    return mirrorsByKey.get(bytes)?.array ?? undefined;
}

/**
 * @param {Mirror | undefined} mirror
 * @param {G.Context} context
 */
function store(mirror, context) {
    refresh();
    // While a transfer writes the memory, the mirror is the older of the two.
    if (mirror?.array && mirror.transfers === 0)
        Gocl.HostMemory._original_new_over_bytes(context, mirror.bytes).store(0, mirror.array);
}

/**
 * Stores the mirror of bytes that are about to become the memory of an object.
 *
 * @param {object} bytes
 * @param {G.Context} context
 */
function storeForSharing(bytes, context) {
    store(mirrorsByKey.get(bytes), context);
}

/**
 * Stores the mirror of a mapping that is about to be unmapped.
 *
 * @param {any} data  the mapping's bytes, or a view of them
 * @returns {any} the bytes, or undefined if they are no mapping with a mirror
 */
function toMapping(data) {
    const mirror = mirrorsByKey.get(ArrayBuffer.isView(data) ? data.buffer : data);

    if (mirror?.mapped === undefined)
        return undefined;
    if (heldMappings.get(mirror.mapped)?.has(mirror))
        store(mirror, mirror.mapped.get_context());
    return mirror.bytes;
}

/** Loads the mirrors whose memory a transfer has finished writing. */
function refresh() {
    if (incoming.size === 0)
        return;
    for (const transfer of incoming) {
        if (transfer.hasEnded()) {
            incoming.delete(transfer);
            if (--transfer.mirror.transfers === 0)
                transfer.mirror.array?.set(copyOf(transfer.mirror.bytes));
        }
    }
}

/** @param {G.HostMemory} host */
function mirrorOfHost(host) {
    const mirror = mirrorsByKey.get(host) ?? mirrorOf(host._original_get_bytes());

    mirrorsByKey.set(host, mirror);
    return mirror;
}

/**
 * Calls a function that writes host memory, and notes how to tell that it has ended.
 *
 * @param {Mirror} mirror
 * @param {(...args: any[]) => any} proceed
 * @param {any[]} args
 */
function trackWrite(mirror, proceed, args) {
    const callback = args.at(-1);
    let hasEnded = () => false;

    function onEnded() {
        hasEnded = () => true;
        refresh();
    }

    const result = typeof callback !== 'function' ? proceed(...args)
        : proceed(...args.slice(0, -1), (/** @type {unknown[]} */ ...outcome) => {
            onEnded();
            callback(...outcome);
        });

    mirror.transfers++;
    incoming.add({mirror, hasEnded: () => hasEnded()});
    if (result instanceof Promise)
        return result.finally(onEnded);
    if (result instanceof Gocl.Event)
        hasEnded = () => result._original_get_status() !== Gocl.EventStatus.PENDING;
    else if (typeof callback !== 'function')
        onEnded();
    return result;
}

/** @param {Signature} signature  of a function that moves data to or from host memory */
function followTransfers(signature) {
    const position = signature.parameters.findIndex(({type}) => type === 'Gocl.HostMemory');

    calls.decorate(calls.holderOf(signature), signature.name, (proceed, ...args) => {
        const host = args[position];

        if (!(host instanceof Gocl.HostMemory))
            return proceed(...args);
        const mirror = mirrorOfHost(host);

        refresh();
        if (mirror.array && mirror.transfers === 0)
            host.store(0, mirror.array);
        if (!signature.name.startsWith('read'))
            return proceed(...args);
        // With a null callback, the end would go unnoticed.
        if (signature.finish && args.length > signature.parameters.length && args.at(-1) === null)
            args[args.length - 1] = () => {};
        return trackWrite(mirror, proceed, args);
    });
}

function followMappings() {
    for (const {prototype} of [Gocl.Buffer, Gocl.Image]) {
        for (const name of ['map_finish', 'map_sync']) {
            calls.decorate(prototype, name, function (proceed, ...args) {
                return mirrorOf(proceed(...args), this).bytes;
            });
        }
    }
    for (const name of ['map_buffer', 'map_image']) {
        calls.decorate(Gocl.Queue.prototype, name, (proceed, ...args) => {
            const event = proceed(...args);

            mappedByEvent.set(event, args[0]);
            return event;
        });
    }
    calls.decorate(Gocl.Event.prototype, 'get_bytes', function (proceed, ...args) {
        const bytes = proceed(...args);

        if (mappedByEvent.has(this) && !mirrorsByKey.has(this))
            mirrorsByKey.set(this, mirrorOf(bytes, mappedByEvent.get(this)));
        return mirrorsByKey.get(this)?.bytes ?? bytes;
    });

    for (const signature of signatures.SIGNATURES) {
        const position = signature.parameters.findIndex(({kind}) => kind === 'bytes');

        if (!signature.name.startsWith('unmap') || position < 0)
            continue;
        calls.decorate(calls.holderOf(signature), signature.name, function (proceed, ...args) {
            const data = args[position];
            const mirror = mirrorsByKey.get(ArrayBuffer.isView(data) ? data.buffer : data);
            const result = proceed(...args);

            if (mirror)
                heldMappings.get(position > 0 ? args[0] : this)?.delete(mirror);
            return result;
        });
    }
}

function installMirrors() {
    if (views.sharesMemory())
        return;
    followMappings();
    signatures.SIGNATURES
        .filter(({parameters}) => parameters.some(({type}) => type === 'Gocl.HostMemory'))
        .forEach(followTransfers);

    calls.decorate(Gocl, 'allocate_bytes', (proceed, ...args) => mirrorOf(proceed(...args)).bytes);
    calls.decorate(Gocl.HostMemory.prototype, 'get_bytes', function (proceed, ...args) {
        proceed(...args);
        return mirrorOfHost(this).bytes;
    });
    calls.decorate(Gocl.HostMemory.prototype, 'store', function (proceed, offset, data, ...rest) {
        const mirror = mirrorsByKey.get(this);

        proceed(offset, data, ...rest);
        if (mirror?.array && data !== mirror.array) {
            mirror.array.set(Array.isArray(data) ? data
                : views.toUint8(data.toArray?.() ?? data, 'The data'), Number(offset));
        }
        return true;
    });
    calls.decorate(Gocl.HostMemory, 'new_over_bytes', (proceed, ...args) => {
        const host = proceed(...args);

        mirrorsByKey.set(host, mirrorOf(args[1]));
        return host;
    });
}
