// SPDX-License-Identifier: LGPL-2.1-or-later

// Contexts and programs in one call, and kernels as functions.

/* exported installKernels */

var {Gocl} = imports.gi;
var {calls, transfers, values} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

const LAUNCH_OPTIONS = ['global', 'local', 'offset', 'queue', 'wait', 'cancellable'];
const MEMORY = /^(global|constant|read_only|write_only|read_write) /;
const READ_ONLY = /^(global const|constant|read_only) /;
const NUMBER_TYPE = /^(u?(char|short|int|long)|half|float|double)\d*$/;

/**
 * @param {unknown} value
 * @returns {value is number[]} or a typed array
 */
function isList(value) {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

/**
 * A typed array is numbers for a vector, and bytes for a struct.
 *
 * @param {G.Kernel} kernel
 * @param {number} index
 * @param {any} value
 * @returns {G.Argument}
 */
function toArgument(kernel, index, value) {
    if (value instanceof Gocl.Array)
        return value.get_buffer() ?? value;
    if (typeof value === 'number' || value instanceof Gocl.Buffer)
        return value;
    if (index >= kernel.get_num_arguments())
        return null; // C reports the count.
    const type = kernel.get_argument_type(index) ?? '';

    try {
        if (value === undefined)
            throw values.invalid('it is missing');
        if (isList(value) && type.endsWith('*'))
            throw values.invalid(`it takes a buffer, not ${values.describe(value)}; see upload()`);
        if (isList(value) && NUMBER_TYPE.test(type))
            return Gocl.Value.new_vector(type, value);
        return values.toValue(value, 'it');
    } catch (error) {
        const declaration = kernel.dup_argument_declaration(index) ?? 'of an unknown type';

        throw values.invalid(`Kernel '${kernel.get_name()}', argument ${index} (${declaration}): ${
            /** @type {Error} */ (error).message}`);
    }
}

/**
 * @param {G.Kernel} kernel
 * @param {Record<string, G.Argument>} named
 */
function toPositions(kernel, named) {
    const list = Array.from({length: kernel.get_num_arguments()});

    for (const [name, value] of Object.entries(named))
        list[kernel.find_argument(name)] = value;
    return list;
}

/** @param {any[]} args  of a kernel */
function areNamed(args) {
    return args.length === 1 && values.isPlain(args[0]);
}

/** @param {unknown} value */
function isMemory(value) {
    return [Gocl.Array, Gocl.Buffer, Gocl.Image].some(type => value instanceof type);
}

/**
 * What a refused call may have been meant to write. Only if it has a value for each argument, with
 * memory in just the right places, is it known which of them the kernel merely reads.
 *
 * @param {G.Kernel} kernel
 * @param {any[]} given
 */
function findWritten(kernel, given) {
    const [launch, ...args] = given;
    const declarations = Array.from({length: kernel.get_num_arguments()},
        (_, i) => kernel.dup_argument_declaration(i) ?? '');
    const placed = areNamed(args)
        ? declarations.map((_, i) => args[0][kernel.get_argument_name(i) ?? '']) : args;
    const count = areNamed(args) ? Object.keys(args[0]).length : args.length;
    const hasShape = !isMemory(launch) && count === declarations.length &&
        placed.every((value, i) => MEMORY.test(declarations[i])
            ? isMemory(value) || value === null : !isMemory(value) && value !== undefined);
    const suspects = hasShape
        ? [launch, ...placed.filter((_, i) => !READ_ONLY.test(declarations[i]))] : given;

    return suspects.flatMap(value => values.isPlain(value) ? Object.values(value) : value);
}

/**
 * @param {G.Program} program
 * @param {string | null | undefined} options
 * @param {any} cancellable
 */
async function built(program, options, cancellable) {
    await program.build(options, cancellable);
    return program;
}

/**
 * @param {G.Kernel} kernel
 * @returns {G.KernelFunction}
 */
function toFunction(kernel) {
    return Object.assign(kernel.call.bind(kernel), {kernel});
}

function installKernels() {
    const {
        set_arguments: setArguments,
        set_argument_value: setArgumentValue,
    } = Gocl.Kernel.prototype;

    calls.extend(Gocl, {
        typed: (type, value) => Gocl.Value.new_vector(type, isList(value) ? value : [value]),
        local: size => Gocl.Value.new_local(size),
    });

    calls.extend(Gocl.Context, {
        async open(options = {}) {
            const {type = Gocl.DeviceType.DEFAULT, cancellable} =
                values.checkOptions(options, 'type', 'cancellable');

            return Gocl.Context.new(type, cancellable);
        },
    });

    calls.extend(Gocl.Context.prototype, {
        async build(source, settings = {}) {
            const {options, cancellable} = values.checkOptions(settings, 'options', 'cancellable');
            const sources = [source].flat();

            if (sources.some(text => typeof text !== 'string'))
                throw values.invalid(`The source must be text, not ${values.describe(source)}`);
            return built(Gocl.Program.new(this, sources), options, cancellable);
        },

        async load(file, settings = {}) {
            const {options, cancellable} = values.checkOptions(settings, 'options', 'cancellable');
            const program = await Gocl.Program.new_from_file(this, file, cancellable);

            return built(program, options, cancellable);
        },
    });

    calls.extend(Gocl.Program.prototype, {
        // Nothing is kept, so it is right after a rebuild too.
        get kernels() {
            /** @type {Record<string | symbol, G.KernelFunction>} */
            const functions = {};

            for (const name of this.dup_kernel_names()) {
                Object.defineProperty(functions, name,
                    {enumerable: true, get: () => toFunction(this.get_kernel(name))});
            }
            // For a wrong name, C lists the right ones. JavaScript itself probes for these two.
            return new Proxy(functions, {
                get: (target, name) =>
                    name in target || typeof name === 'symbol' || ['then', 'toJSON'].includes(name)
                        ? target[name] : this.get_kernel(name),
            });
        },
    });

    calls.extend(Gocl.Kernel.prototype, {
        /** @param {any} list */
        set_arguments(list) {
            const positions = values.isPlain(list) ? toPositions(this, list) : list;

            return setArguments.call(this, Array.isArray(positions)
                ? Array.from(positions, (value, i) => toArgument(this, i, value)) : positions);
        },

        set_argument_value(index, value) {
            return setArgumentValue.call(this, index, toArgument(this, index, value));
        },

        set_argument_by_name(name, value) {
            return this.set_argument_value(this.find_argument(name), value);
        },

        call: earlyErrors.guard(function (launch, ...args) {
            /** @type {any} */
            const {queue, wait, cancellable, ...sizes} = values.isPlain(launch)
                ? values.checkOptions(launch, ...LAUNCH_OPTIONS) : {global: launch};
            const range = values.toRange(launch instanceof Gocl.Range ? launch : sizes);

            this.set_arguments(areNamed(args) ? args[0] : args);
            if (!wait)
                return this.run(queue, range, cancellable).then(() => {});
            const target = queue ?? transfers.defaultQueueOf(this.get_program().get_context());

            return transfers.settle(() => target.launch(this, range, wait), cancellable);
        }, findWritten),
    });
}
