// SPDX-License-Identifier: LGPL-2.1-or-later

// Gocl.Tensor's methods: one for each element-wise operation and reduction that C lists.

/* exported installTensors */

var {Gocl} = imports.gi;
var {calls, collector, layouts, options, packing, signatures, transfers, values, views} =
    imports.overrides._Gocl;

const REDUCTION_OPTIONS = ['axis', 'keepdims', 'dtype'];
const DEVIATION_OPTIONS = ['axis', 'keepdims', 'correction'];

/**
 * @param {G.TensorOp} op
 * @param {string} name
 */
function addOperation(op, name) {
    const arity = Gocl.tensor_op_get_arity(op);

    /**
     * @param {any[]} operands
     * @param {number} count  of those that the script passed as arguments
     */
    function apply(operands, count) {
        if (operands.length !== arity) {
            throw values.invalid(`${name}() takes ${count} argument${count === 1 ? '' : 's'}, ` +
                `not ${operands.length - arity + count}`);
        }
        const result = Gocl.Tensor._original_apply(op,
            operands.map(operand => packing.toOperand(operand, `An operand of ${name}()`)));

        collector.charge(collector.sizeOf(result));
        return result;
    }

    options.extend(/** @type {any} */ (Gocl.Tensor), {
        [name]: (/** @type {any[]} */ ...operands) => apply(operands, arity),
    });
    options.extend(/** @type {any} */ (Gocl.Tensor.prototype), {
        [name](/** @type {any[]} */ ...others) {
            return apply([this, ...others], arity - 1);
        },
    });
}

/**
 * Adds a method whose options may be preceded by the axis, as in `x.sum(0)`.
 *
 * @param {string} name
 * @param {string[]} known
 * @param {(this: G.Tensor, given: any) => G.Tensor} body
 */
function defineAlongAxis(name, known, body) {
    options.define(Gocl.Tensor.prototype, name, known, body);
    calls.decorate(Gocl.Tensor.prototype, name, (proceed, ...args) => {
        if (typeof args[0] !== 'number' && !Array.isArray(args[0]))
            return proceed(...args);
        const given = options.checkOptions(args[1], known.filter(option => option !== 'axis'));

        return proceed({...given, axis: args[0]}, ...args.slice(2));
    });
}

/** @param {{axis?: unknown, keepdims?: unknown}} given */
function reduceFlagsOf({axis, keepdims = false}) {
    const {EXACT_AXES, KEEP_DIMS} = Gocl.ReduceFlags;

    return (values.toBoolean(keepdims, `The option 'keepdims'`) ? KEEP_DIMS : 0) |
        (Array.isArray(axis) ? EXACT_AXES : 0);
}

function addReductions() {
    for (const [member, reduction] of Object.entries(Gocl.Reduction)) {
        if (typeof reduction !== 'number' || member === 'VAR' || member === 'STD')
            continue;
        defineAlongAxis(member.toLowerCase(), REDUCTION_OPTIONS, function (given) {
            return this.reduce(reduction, given.axis ?? [], reduceFlagsOf(given), given.dtype);
        });
    }
    defineAlongAxis('var', DEVIATION_OPTIONS, function (given) {
        const {axis, correction = 0} = given;

        return this.variance(axis ?? [], reduceFlagsOf(given), correction);
    });
    defineAlongAxis('std', DEVIATION_OPTIONS, function (given) {
        return this.var(given).sqrt();
    });

    for (const [name, reduction] of Object.entries({
        cumsum: Gocl.Reduction.SUM, cumprod: Gocl.Reduction.PROD,
    })) {
        defineAlongAxis(name, ['axis', 'dtype'], function ({axis, dtype}) {
            return (axis === undefined ? this.reshape([-1]) : this)
                .accumulate(reduction, axis ?? 0, false, dtype);
        });
    }
}

function addTransforms() {
    const transform = /** @type {any} */ (Gocl.Tensor.prototype.fft);

    for (const [name, kind] of Object.entries({
        fft: Gocl.Fft.FORWARD,
        ifft: Gocl.Fft.INVERSE,
        rfft: Gocl.Fft.REAL,
        irfft: Gocl.Fft.REAL_INVERSE,
        hfft: Gocl.Fft.HERMITIAN,
        ihfft: Gocl.Fft.HERMITIAN_INVERSE,
    })) {
        defineAlongAxis(name, ['axis', 'length', 'norm'],
            function ({axis = -1, length, norm = Gocl.FftNorm.BACKWARD}) {
                return transform.call(this, kind, axis, length, norm);
            });
    }
}

/**
 * The elements as JavaScript values. A complex number is an array of its two parts.
 *
 * @param {G.TypedArray} data
 * @param {string} dtype
 * @returns {any[]}
 */
function toElements(data, dtype) {
    if (dtype.startsWith('complex'))
        return Array.from({length: data.length / 2}, (_, i) => [data[2 * i], data[2 * i + 1]]);
    if (dtype === 'float16')
        return [...data].map(bits => layouts.halfToNumber(Number(bits)));
    return dtype === 'bool' ? [...data].map(Boolean) : [...data];
}

/**
 * @param {any[]} elements
 * @param {number[]} shape
 * @returns {any}
 */
function nest(elements, [length, ...inner]) {
    if (length === undefined)
        return elements[0];
    const size = inner.reduce((product, each) => product * each, 1);

    return inner.length === 0 ? elements
        : Array.from({length}, (_, i) => nest(elements.slice(i * size, (i + 1) * size), inner));
}

function addReads() {
    const {COMMAND_OPTIONS, defineAsync} = options;
    const {prototype} = Gocl.Tensor;

    defineAsync(prototype, 'download', ['into', ...COMMAND_OPTIONS],
        async function ({into, cancellable}) {
            const Class = views.arrayClassOfDtype(this.dtype);

            views.checkFit(into, Class, `The tensor holds ${this.dtype}`);
            return transfers.toTypedArray(await this.read(cancellable), Class, into);
        });

    defineAsync(prototype, 'tolist', COMMAND_OPTIONS, async function (given) {
        const {dtype, shape} = this;

        return nest(toElements(await this.download(given), dtype), shape);
    });

    defineAsync(prototype, 'item', COMMAND_OPTIONS, async function (given) {
        const {dtype, shape, size} = this;

        if (size !== 1)
            throw values.invalid(`item() needs a tensor of one element, not of shape [${shape}]`);
        return toElements(await this.download(given), dtype)[0];
    });

    // Building an expression counts for only a part of its memory, and computing it for the rest.
    for (const name of ['eval', 'read', 'read_sync', 'wait', 'wait_sync']) {
        calls.decorate(prototype, name, function (proceed, ...args) {
            collector.charge(collector.sizeOfTensor(this));
            return proceed(...args);
        });
    }
}

function installTensors() {
    const prototype = /** @type {any} */ (Gocl.Tensor.prototype);

    for (const op of Object.values(Gocl.TensorOp)) {
        if (typeof op === 'number')
            addOperation(op, String(Gocl.tensor_op_get_name(op)));
    }
    for (const {alias, name} of signatures.TENSOR_ALIASES) {
        for (const holder of [Gocl.Tensor, prototype])
            options.extend(holder, {[alias]: holder[name]});
    }
    addReductions();
    addTransforms();
    addReads();
    options.refuseAsNumber(prototype, 'use methods such as add(), or await its item()',
        ['default', 'number']);

    options.extend(Gocl.Tensor.prototype, {
        get dtype() {
            return /** @type {G.DtypeName} */ (Gocl.dtype_get_name(this.get_dtype()));
        },
        get shape() {
            return this.get_shape();
        },
        get size() {
            return this.get_size();
        },
        get T() {
            return this.transpose();
        },
        toString() {
            return `[Gocl.Tensor ${this.dtype} [${this.shape.join(', ')}]]`;
        },
    });

    calls.decorate(Gocl.Tensor.prototype, 'map', (proceed, ...args) => {
        const [expression, named = {}, given] = args;

        if (!values.isPlain(named))
            return proceed(...args);
        values.checkCount(args, 3, 'map()');
        return proceed(expression, options.checkOptions(given, ['dtype']).dtype,
            Object.keys(named), Object.values(named));
    });
}
