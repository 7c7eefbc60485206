// SPDX-License-Identifier: LGPL-2.1-or-later

// Typed arrays: their element types, and which of them are views of Gocl's own memory.

/* exported arrayClassOf, arrayClassOfDtype, checkFit, elementTypeOf, findBytes, findHost, isData,
   sharesMemory, sizeOfData, toByteCount, toBytes, toStorage, toUint8, view, viewResult */

var {GLib} = imports.gi;
var {collector, mirrors, values} = imports.overrides._Gocl;

// The first entry for a type, and for a class, is its usual one.
/** @type {[string, G.ArrayClass][]} */
const ELEMENT_TYPES = [
    ['char', Int8Array],
    ['uchar', Uint8Array],
    ['uchar', Uint8ClampedArray],
    ['short', Int16Array],
    ['ushort', Uint16Array],
    ['half', Uint16Array],
    ['int', Int32Array],
    ['uint', Uint32Array],
    ['long', BigInt64Array],
    ['ulong', BigUint64Array],
    ['float', Float32Array],
    ['double', Float64Array],
];

// A tensor's complex element is two numbers of its typed array.
/** @type {Record<string, G.ArrayClass>} */
const DTYPE_CLASSES = {
    bool: Uint8Array,
    int8: Int8Array,
    int16: Int16Array,
    int32: Int32Array,
    int64: BigInt64Array,
    uint8: Uint8Array,
    uint16: Uint16Array,
    uint32: Uint32Array,
    uint64: BigUint64Array,
    float16: Uint16Array,
    float32: Float32Array,
    float64: Float64Array,
    complex64: Float32Array,
    complex128: Float64Array,
};

/** @type {WeakMap<ArrayBufferLike, {bytes: any, host?: G.HostMemory}>} */
const origins = new WeakMap();

/** @type {boolean | undefined} */
let isShared;

/** Whether a typed array can show C's memory. From 1.82, GJS copies it instead. */
function sharesMemory() {
    if (isShared === undefined) {
        const bytes = new GLib.Bytes([0]);

        bytes.toArray()[0] = 1;
        isShared = bytes.toArray()[0] === 1;
    }
    return isShared;
}

/**
 * @param {G.ElementType} type
 * @returns {G.ArrayClass}
 */
function arrayClassOf(type) {
    const entry = ELEMENT_TYPES.find(candidate => candidate.includes(type));

    if (entry === undefined) {
        throw values.invalid('An element type is a name like \'float\' or a class like ' +
            `Float32Array, not ${values.describe(type)}`);
    }
    return entry[1];
}

/** @param {string} dtype  the name of a tensor's type */
function arrayClassOfDtype(dtype) {
    return DTYPE_CLASSES[dtype] ?? Uint8Array;
}

/** @param {unknown} value */
function isData(value) {
    return ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof GLib.Bytes;
}

/**
 * @param {any} source  a typed array, its class, or a name
 * @returns {string | null} null for plain bytes
 */
function elementTypeOf(source) {
    const entry = ELEMENT_TYPES.find(([name, Class]) =>
        source === name || source === Class || source instanceof Class);

    return entry?.[0] ?? null;
}

/**
 * As for a kernel's pointer, plain bytes fit anything.
 *
 * @param {unknown} data
 * @param {G.ArrayClass} Class
 * @param {string} reason
 */
function checkFit(data, Class, reason) {
    if ((elementTypeOf(data) ?? 'uchar') !== 'uchar' && !(data instanceof Class)) {
        throw values.invalid(`${reason}, so it takes ${values.describe(Class.prototype)}, not ${
            values.describe(data)}`);
    }
}

/**
 * The same memory, as bytes.
 *
 * @param {any} data
 * @param {string} what
 */
function toUint8(data, what) {
    if (data instanceof ArrayBuffer)
        return new Uint8Array(data);
    if (ArrayBuffer.isView(data))
        return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    throw values.invalid(`${what} must be a typed array, such as a Float32Array, not ${
        values.describe(data)}`);
}

/**
 * @param {G.ArrayClass} Class
 * @param {ArrayBuffer} buffer
 * @returns {any}
 */
function wholeArray(Class, buffer) {
    if (buffer.byteLength % Class.BYTES_PER_ELEMENT !== 0)
        throw values.invalid(`${buffer.byteLength} bytes are not a whole ${Class.name}`);
    return new Class(buffer);
}

/**
 * Shows bytes that the script has too, so that a change to the array is a change to them.
 *
 * @param {any} bytes  a GLib.Bytes
 * @param {G.ElementType} type
 * @param {G.HostMemory} [host]  whose memory the bytes are
 */
function view(bytes, type, host) {
    const Class = arrayClassOf(type);

    if (!(bytes instanceof GLib.Bytes))
        throw values.invalid(`Only a GLib.Bytes has a view, not ${values.describe(bytes)}`);
    const buffer = mirrors.arrayBufferOf(bytes);

    if (sharesMemory())
        origins.set(buffer, {bytes, host});
    return wholeArray(Class, buffer);
}

/**
 * Like view(), for bytes that the script never gets. Where they are copied, they are not kept.
 *
 * @param {any} bytes
 * @param {G.ElementType} type
 */
function viewResult(bytes, type) {
    return sharesMemory() ? view(bytes, type)
        : wholeArray(arrayClassOf(type), bytes.toArray().buffer);
}

/**
 * @param {G.ElementType} type
 * @param {number} count  of elements
 * @param {string} what
 */
function toByteCount(type, count, what) {
    return Number(values.toInteger(count, what)) * arrayClassOf(type).BYTES_PER_ELEMENT;
}

/**
 * GJS 1.74 leaks a GLib.Bytes whose own methods are called. toArray() is not one of them.
 *
 * @param {any} data
 * @returns {number}
 */
function sizeOfData(data) {
    if (!(data instanceof GLib.Bytes))
        return toUint8(data, 'The data').length;
    return sharesMemory() ? data.toArray().length : data.get_size();
}

/** @param {Uint8Array} array */
function findHost(array) {
    return origins.get(array.buffer)?.host;
}

/** @param {Uint8Array} array  which must be all of them, as slicing would leak them too */
function findBytes(array) {
    return array.length === array.buffer.byteLength ? origins.get(array.buffer)?.bytes : undefined;
}

/**
 * Gives what GJS passes for a GBytes. It copies a Uint8Array, so Gocl's own memory goes as itself.
 *
 * @param {any} data
 * @param {string} what
 * @param {boolean} mayShare  false where the script cannot learn when the data has been read
 */
function toBytes(data, what, mayShare) {
    if (data instanceof GLib.Bytes)
        return mirrors.findContent(data) ?? data;
    const array = toUint8(data, what);
    const bytes = mayShare ? findBytes(array) : undefined;

    if (bytes === undefined)
        collector.charge(array.length);
    return bytes ?? array;
}

/**
 * Like toBytes(), for memory that Gocl writes, for which a copy is of no use.
 *
 * @param {any} data
 * @param {string} what
 * @param {G.Context} context
 */
function toStorage(data, what, context) {
    const bytes = data instanceof GLib.Bytes ? data : findBytes(toUint8(data, what));

    if (bytes === undefined) {
        throw values.invalid(`${what} would be copied, so what Gocl writes there would be lost. ` +
            `Pass a GLib.Bytes${sharesMemory() ? ', or all of an array from allocate()' : ''}`);
    }
    mirrors.storeForSharing(bytes, context);
    return bytes;
}
