// SPDX-License-Identifier: LGPL-2.1-or-later

// Buffers of typed elements.

/* exported installBuffers */

var {Gocl} = imports.gi;
var {calls, collector, transfers, values, views} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

const {READ_WRITE} = Gocl.BufferFlags;

// C knows these as uchar, like a Uint8Array.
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

function installBuffers() {
    const {new_from_bytes: newFromBytes} = Gocl.Buffer;
    const {write} = Gocl.Buffer.prototype;
    const promiseWrite = earlyErrors.guard(function (offset, data, cancellable) {
        return writeData(this, offset, data, cancellable).then(() => true);
    });

    collector.refundOnClose(Gocl.Buffer.prototype);

    calls.extend(Gocl, {view: (bytes, type) => views.view(bytes, type)});

    calls.extend(Gocl.Buffer, {
        new_from_bytes: (context, flags, data) => setType(newFromBytes(context, flags, data), data),
    });

    calls.extend(Gocl.Context.prototype, {
        buffer(type, length, options = {}) {
            const {flags = READ_WRITE} = values.checkOptions(options, 'flags');
            const size = views.toByteCount(type, length, 'The length');

            return setType(Gocl.Buffer.new(this, flags, size), type);
        },

        async upload(data, options = {}) {
            const {flags = READ_WRITE, cancellable} =
                values.checkOptions(options, 'flags', 'cancellable');
            const buffer = setType(Gocl.Buffer.new(this, flags, views.sizeOfData(data)), data);

            await writeData(buffer, 0, data, cancellable);
            return buffer;
        },

        async allocate(type, length, options = {}) {
            const {cancellable} = values.checkOptions(options, 'cancellable');
            const size = views.toByteCount(type, length, 'The length');
            const host = await Gocl.HostMemory.new(this, size, cancellable);

            return views.view(host.get_bytes(), type, host);
        },
    });

    calls.extend(Gocl.Buffer.prototype, {
        get length() {
            return Math.floor(this.get_size() / classOf(this).BYTES_PER_ELEMENT);
        },

        /** @type {(this: G.Buffer, ...args: any[]) => any} */
        write(...args) {
            return Reflect.apply(calls.hasCallback(args, 3) ? write : promiseWrite, this, args);
        },

        upload: earlyErrors.guard(function (data, options = {}) {
            const {offset = 0, cancellable} = values.checkOptions(options, 'offset', 'cancellable');
            const start = views.toByteCount(classOf(this), offset, 'The offset');

            checkElements(this, data);
            return writeData(this, start, data, cancellable);
        }),

        async download(options = {}) {
            const {offset = 0, length, into, cancellable} =
                values.checkOptions(options, 'offset', 'length', 'into', 'cancellable');
            const start = views.toByteCount(classOf(this), offset, 'The offset');

            if (into !== undefined && length !== undefined)
                throw values.invalid('All of \'into\' is filled, so it goes with no \'length\'');
            if (into !== undefined) {
                checkElements(this, into);
                return transfers.readInto(bufferTransfer(this, start, into), into, cancellable);
            }
            const size = length === undefined ? -1
                : views.toByteCount(classOf(this), length, 'The length');

            return views.view(await this.read(start, size, cancellable), classOf(this));
        },
    });
}
