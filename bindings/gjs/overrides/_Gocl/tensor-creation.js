// SPDX-License-Identifier: LGPL-2.1-or-later

// The methods of Gocl.Context that make tensors. JavaScript has one type of number, so their
// default type is float32, which every device has.

/* exported installTensorCreation */

var {GLib, Gocl} = imports.gi;
var {buffers, collector, options, packing, values, views} = imports.overrides._Gocl;

// Larger data goes through a buffer, whose upload keeps the main loop running.
const MAX_DIRECT_SIZE = 2 ** 20;

// Plain numbers for these types are packed as another type, and converted on the device.
/** @type {Record<string, G.DtypeName>} */
const PACKED_AS = {bool: 'float32', complex64: 'float32', complex128: 'float64'};

const MAX_NESTING = 64;

/** @param {unknown} value */
function defaultDtypeOf(value) {
    if (typeof value === 'boolean')
        return 'bool';
    return typeof value === 'bigint' ? 'int64' : 'float32';
}

/**
 * @param {any} nested  a number, or arrays of them
 * @returns {{shape: number[], elements: any[]}}
 */
function flatten(nested) {
    /** @type {number[]} */
    const shape = [];
    let elements = [nested];

    while (elements.some(values.isList)) {
        const {length} = elements.filter(values.isList)[0];

        if (shape.length === MAX_NESTING)
            throw values.invalid(`The arrays are nested more than ${MAX_NESTING} deep`);
        if (!elements.every(row => values.isList(row) && row.length === length)) {
            throw values.invalid(
                `The rows along axis ${shape.length} are not all arrays of length ${length}`);
        }
        shape.push(length);
        elements = elements.flatMap(row => Array.from(row));
    }
    return {shape, elements};
}

/**
 * @param {G.Context} context
 * @param {any} data  a typed array or plain bytes
 * @param {G.DtypeName} dtype  of the data
 * @param {Record<string, any>} given
 */
async function uploadTensor(context, data, dtype, {shape, cancellable}) {
    const size = views.sizeOfData(data);
    const flat = [size / Gocl.dtype_get_size(packing.toDtype(dtype, 'The type'))];

    if (!Number.isInteger(flat[0]))
        throw values.invalid(`${size} bytes are not a whole number of ${dtype} elements`);
    cancellable?.set_error_if_cancelled();
    if (size <= MAX_DIRECT_SIZE)
        return Gocl.Tensor.new_from_bytes(context, dtype, flat, data).reshape(shape ?? flat);
    const buffer = await context.upload(data instanceof GLib.Bytes ? data
        : views.toUint8(data, 'The data'), {cancellable});

    try {
        return Gocl.Tensor.new_from_buffer(buffer, dtype, flat).reshape(shape ?? flat);
    } finally {
        buffer.close();
        collector.charge(size);
    }
}

/**
 * @param {G.Context} context
 * @param {any} nested
 * @param {Record<string, any>} given
 */
async function tensorOfNumbers(context, nested, given) {
    const {shape, elements} = flatten(nested);
    const dtype = packing.dtypeNameOf(given.dtype ?? defaultDtypeOf(elements[0]));
    const stored = PACKED_AS[dtype] ?? dtype;
    const type = packing.dataTypeOf(stored === 'float16' ? 'half'
        : /** @type {string} */ (views.elementTypeOf(views.arrayClassOfDtype(stored))));
    const tensor = await uploadTensor(context, buffers.packList(type, elements), stored,
        {...given, shape: given.shape ?? shape});

    return stored === dtype ? tensor : tensor.astype(dtype);
}

/**
 * @param {G.Context} context
 * @param {any} data
 * @param {Record<string, any>} given
 */
async function makeTensor(context, data, given) {
    const {shape, dtype} = given;

    if (data instanceof Gocl.Array || data instanceof Gocl.Buffer) {
        const array = data instanceof Gocl.Array ? data : Gocl.Array.new_for_buffer(data);

        if (!array.get_buffer()?.get_context()?.equal(context))
            throw values.invalid('The data belongs to another context');
        const tensor = Gocl.Tensor.new_from_array(array).reshape(shape ?? [-1]);

        return dtype === undefined ? tensor : tensor.astype(dtype);
    }
    if (!views.isData(data))
        return tensorOfNumbers(context, data, given);

    const own = views.elementTypeOf(data);
    const wanted = packing.dtypeNameOf(dtype ?? own ?? 'uint8');

    // A Float32Array also holds complex64 elements, as pairs, and a Uint16Array holds halves.
    if (own === null || (wanted !== 'bool' && data instanceof views.arrayClassOfDtype(wanted)))
        return uploadTensor(context, data, wanted, given);
    return (await uploadTensor(context, data, packing.dtypeNameOf(own), given)).astype(wanted);
}

function installTensorCreation() {
    const {COMMAND_OPTIONS, define, defineAsync} = options;
    const {Tensor} = Gocl;
    const {prototype} = Gocl.Context;

    defineAsync(prototype, 'tensor', ['shape', 'dtype', ...COMMAND_OPTIONS],
        function (data, given) {
            return makeTensor(this, data, given);
        });
    defineAsync(prototype, 'load_tensor', ['cancellable'], function (file, {cancellable}) {
        return Tensor.load(this, file, cancellable);
    });

    define(prototype, 'full', ['dtype'], function (shape, value, {dtype}) {
        return Tensor.new_full(this, dtype ?? defaultDtypeOf(value), shape, value);
    });
    define(prototype, 'zeros', ['dtype'], function (shape, {dtype = 'float32'}) {
        return Tensor.new_full(this, dtype, shape, 0);
    });
    define(prototype, 'ones', ['dtype'], function (shape, {dtype = 'float32'}) {
        return Tensor.new_full(this, dtype, shape, 1);
    });
    define(prototype, 'eye', ['columns', 'diagonal', 'dtype'],
        function (rows, {columns = rows, diagonal = 0, dtype = 'float32'}) {
            return Tensor.new_eye(this, dtype, rows, columns, diagonal);
        });
    define(prototype, 'linspace', ['endpoint', 'dtype'],
        function (start, stop, count, {endpoint = true, dtype = 'float32'}) {
            return Tensor.new_linspace(this, dtype, start, stop, count, endpoint);
        });
    define(prototype, 'fft_frequencies', ['spacing', 'real', 'dtype'],
        function (length, {spacing = 1, real = false, dtype = 'float32'}) {
            return Tensor.new_fft_frequencies(this, dtype, length, spacing, real);
        });

    options.extend(prototype, {
        /** @type {(this: G.Context, ...args: any[]) => G.Tensor} */
        arange(...args) {
            const given = options.checkOptions(
                values.isPlain(args.at(-1)) ? args.pop() : undefined, ['dtype']);

            values.checkCount(args, 3, 'arange()');
            const [start, stop, step = 1] = args.length === 1 ? [0, ...args] : args;
            const bounds = [start, stop, step];
            const whole = bounds.every(n => typeof n === 'number' && n === (n | 0)) ? 'int32'
                : 'int64';
            const isWhole = bounds.every(n => typeof n === 'bigint' || Number.isInteger(n));

            return Tensor.new_arange(this, given.dtype ?? (isWhole ? whole : 'float32'),
                start, stop, step);
        },
    });

    define(prototype, 'uniform', ['key', 'low', 'high', 'dtype'],
        function (shape, {key, low = 0, high = 1, dtype}) {
            return Tensor.new_uniform(this, dtype, shape, key, low, high);
        });
    define(prototype, 'normal', ['key', 'mean', 'deviation', 'dtype'],
        function (shape, {key, mean = 0, deviation = 1, dtype}) {
            return Tensor.new_normal(this, dtype, shape, key, mean, deviation);
        });
    define(prototype, 'integers', ['key', 'low', 'high', 'dtype'],
        function (shape, {key, low = 0, high, dtype}) {
            return Tensor.new_integers(this, dtype, shape, key, low, high);
        });
}
