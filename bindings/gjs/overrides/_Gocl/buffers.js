// SPDX-License-Identifier: LGPL-2.1-or-later

// Buffers of typed elements.

/* exported checkSameElements, downloadFrom, elementSizeOf, installBuffers, packList,
   toPattern */

var {GLib, Gocl} = imports.gi;
var {calls, collector, options, packing, transfers, values, views} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

const {READ_WRITE} = Gocl.BufferFlags;

// The buffers that were made for a Uint8ClampedArray. To C they hold uchar, as for a Uint8Array.
/** @type {WeakSet<G.Buffer>} */
const clamped = new WeakSet();

/**
 * @param {G.Buffer} buffer
 * @param {unknown} source  a typed array, its class, or a name
 */
function setType(buffer, source) {
    buffer.set_element_type(views.elementTypeOf(source));
    if (source === Uint8ClampedArray || source instanceof Uint8ClampedArray)
        clamped.add(buffer);
    return buffer;
}

/** @param {G.Buffer} buffer */
function classOf(buffer) {
    const type = /** @type {G.ElementType} */ (buffer.get_element_type() ?? 'uchar');

    return type === 'uchar' && clamped.has(buffer) ? Uint8ClampedArray : views.arrayClassOf(type);
}

/**
 * What offsets and lengths count: an element of a typed array, a struct, or a byte.
 *
 * @param {G.Buffer} buffer
 */
function elementSizeOf(buffer) {
    return buffer.get_element_type() === null ? buffer.dup_data_type()?.get_size() ?? 1
        : classOf(buffer).BYTES_PER_ELEMENT;
}

/**
 * @param {G.Buffer} buffer
 * @param {number} count  of elements
 * @param {string} what
 */
function toByteOffset(buffer, count, what) {
    return Number(values.toInteger(count, what)) * elementSizeOf(buffer);
}

/**
 * @param {G.Buffer} source
 * @param {G.Buffer} target
 */
function checkSameElements(source, target) {
    const types = [source, target].map(buffer => buffer.get_element_type() ?? 'uchar');

    if (types[0] !== types[1] && !types.includes('uchar'))
        throw values.invalid(`The source holds ${types[0]}, but the target holds ${types[1]}`);
}

/**
 * @param {G.DataType} type
 * @param {any[]} list
 */
function packList(type, list) {
    return list.length === 0 ? new GLib.Bytes([]) : type.new_array(list.length).pack(list);
}

/**
 * The bytes with which to fill a buffer.
 *
 * @param {G.Buffer} buffer
 * @param {any} value  one element, several in an array, or data
 */
function toPattern(buffer, value = 0) {
    if (views.isData(value)) {
        checkElements(buffer, value);
        return value instanceof GLib.Bytes ? value : new GLib.Bytes(views.toUint8(value, ''));
    }
    if (Object.is(value, 0))
        return new GLib.Bytes([0]);
    const name = buffer.get_element_type();
    const type = name === null ? buffer.dup_data_type() : packing.dataTypeOf(name);

    if (type === null) {
        throw values.invalid(
            `The buffer has no element type, so fill it with a typed array, not with ${
                values.describe(value)}`);
    }
    return Array.isArray(value) ? packList(type, value) : type.pack(value);
}

/**
 * @param {G.Buffer} buffer
 * @param {unknown} data
 */
function checkElements(buffer, data) {
    const type = buffer.get_element_type();

    if (type !== null && type !== 'uchar')
        views.checkFit(data, classOf(buffer), `The buffer holds ${type}`);
}

/**
 * @param {G.Buffer} buffer
 * @param {number} offset
 * @param {G.Data} data
 * @returns {Transfer}
 */
function bufferTransfer(buffer, offset, data) {
    const size = views.sizeOfData(data);

    return {
        context: buffer.get_context(),
        read: cancellable => buffer.read(offset, size, cancellable),
        write: (queue, bytes, wait) => queue.write_buffer(buffer, offset, bytes, wait),
        direct: (queue, isRead, host, at) => isRead
            ? queue.read_buffer_into(buffer, offset, host, at, size)
            : queue.write_buffer_from(buffer, offset, host, at, size),
    };
}

/**
 * @param {G.Buffer} buffer
 * @param {number} offset
 * @param {G.Data} data
 * @param {any} cancellable
 */
function writeData(buffer, offset, data, cancellable) {
    return transfers.write(bufferTransfer(buffer, offset, data), data, cancellable);
}

/**
 * @param {G.Buffer} buffer
 * @param {{offset?: number, length?: number, into?: any, cancellable?: any}} given
 */
async function downloadFrom(buffer, {offset = 0, length, into, cancellable}) {
    const Class = classOf(buffer);
    const start = toByteOffset(buffer, offset, 'The offset');

    if (into !== undefined && length !== undefined)
        throw values.invalid('All of \'into\' is filled, so it goes with no \'length\'');
    if (into !== undefined) {
        checkElements(buffer, into);
        return transfers.readInto(bufferTransfer(buffer, start, into), into, cancellable);
    }
    const size = length === undefined ? -1 : toByteOffset(buffer, length, 'The length');

    return transfers.toTypedArray(await buffer.read(start, size, cancellable), Class);
}

function installBufferConstructors() {
    const {COMMAND_OPTIONS, define, defineAsync} = options;
    const {prototype} = Gocl.Context;

    calls.decorate(Gocl.Buffer, 'new_from_bytes',
        (proceed, ...args) => setType(proceed(...args), args[2]));

    define(prototype, 'buffer', ['flags'], function (type, length, {flags = READ_WRITE}) {
        if (!(type instanceof Gocl.DataType)) {
            return setType(
                Gocl.Buffer.new(this, flags, views.toByteCount(type, length, 'The length')), type);
        }
        const count = Number(values.toInteger(length, 'The length'));
        const buffer = Gocl.Buffer.new(this, flags, count * type.get_size());

        buffer.set_data_type(type, 0);
        return buffer;
    });

    defineAsync(prototype, 'upload', ['flags', ...COMMAND_OPTIONS],
        async function (data, {flags = READ_WRITE, cancellable}) {
            const buffer = setType(Gocl.Buffer.new(this, flags, views.sizeOfData(data)), data);

            await writeData(buffer, 0, data, cancellable);
            return buffer;
        });

    defineAsync(prototype, 'allocate', ['cancellable'],
        async function (type, length, {cancellable}) {
            const size = views.toByteCount(type, length, 'The length');

            if (!views.sharesMemory()) {
                cancellable?.set_error_if_cancelled();
                collector.charge(size);
                return new (views.arrayClassOf(type))(new ArrayBuffer(size));
            }
            const host = await Gocl.HostMemory.new(this, size, cancellable);

            return views.view(host.get_bytes(), type, host);
        });
}

// fill() and copy_to() also have introspected forms, which count bytes and have no defaults.
function installFillAndCopy() {
    const {COMMAND_OPTIONS, defineAsync} = options;
    const short = /** @type {G.Buffer} */ ({});

    defineAsync(short, 'fill', ['offset', 'length', ...COMMAND_OPTIONS],
        function (value, {offset = 0, length, cancellable}) {
            return this.fill(toByteOffset(this, offset, 'The offset'),
                length === undefined ? -1 : toByteOffset(this, length, 'The length'),
                toPattern(this, value), cancellable).then(() => {});
        }, self => [self]);

    defineAsync(short, 'copy_to', ['offset', 'target_offset', 'length', ...COMMAND_OPTIONS],
        function (to, {offset = 0, target_offset: targetOffset = 0, length, cancellable}) {
            const target = packing.toArgument(to, 'The target');

            if (!(target instanceof Gocl.Buffer))
                throw values.mistyped('The target', 'a Gocl.Buffer', to);
            checkSameElements(this, target);
            return this.copy_to(toByteOffset(this, offset, 'The offset'),
                target, toByteOffset(target, targetOffset, 'The target\'s offset'),
                length === undefined ? -1 : toByteOffset(this, length, 'The length'),
                cancellable).then(() => {});
        }, (_, args) => [args[0]]);

    for (const name of /** @type {const} */ (['fill', 'copy_to'])) {
        calls.decorate(Gocl.Buffer.prototype, name, function (proceed, ...args) {
            return args.length > 2 ? proceed(...args) : Reflect.apply(short[name], this, args);
        });
    }
}

function installBuffers() {
    const {COMMAND_OPTIONS, define, defineAsync} = options;
    const {prototype} = Gocl.Buffer;
    const promiseWrite = earlyErrors.guard(function (offset, data, cancellable) {
        options.checkOptions({cancellable}, ['cancellable']);
        return writeData(this, offset, data, cancellable).then(() => true);
    }, self => [self]);

    installBufferConstructors();
    installFillAndCopy();
    collector.refundOnClose(prototype);
    define(Gocl, 'view', [], (bytes, type) => views.view(bytes, type));

    options.extend(prototype, {
        get length() {
            return Math.floor(this.get_size() / elementSizeOf(this));
        },
    });

    calls.decorate(prototype, 'write', function (write, ...args) {
        return calls.hasCallback(args, 3) ? write(...args) : promiseWrite.apply(this, args);
    });

    defineAsync(prototype, 'upload', ['offset', ...COMMAND_OPTIONS],
        function (data, {offset = 0, cancellable}) {
            const start = toByteOffset(this, offset, 'The offset');
            const type = Array.isArray(data) && this.get_element_type() === null &&
                this.dup_data_type();

            checkElements(this, data);
            return writeData(this, start, type ? packList(type, data) : data, cancellable);
        }, self => [self]);

    defineAsync(prototype, 'download', ['offset', 'length', 'into', ...COMMAND_OPTIONS],
        function (given) {
            return downloadFrom(this, given);
        });
}
