// SPDX-License-Identifier: LGPL-2.1-or-later

// Calls of kernels, with their arguments by position or by name.

/* exported LAUNCH_OPTIONS, awaitEvent, installKernels, keepArguments, makeCaller, packArguments,
   splitArguments */

var {Gocl} = imports.gi;
var {calls, options, packing, ranges, transfers, values} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

/** The options that a call of a kernel and a run of a graph have in common. */
var LAUNCH_OPTIONS = ['queue', 'wait', 'progress', 'cancellable', 'priority'];

const CALL_OPTIONS = [...ranges.RANGE_OPTIONS, ...LAUNCH_OPTIONS];
const PREPARE_OPTIONS = [...ranges.RANGE_OPTIONS, 'queue', 'cancellable', 'priority'];

/** @type {Record<string, any>} */
const NO_OPTIONS = {};

/**
 * @param {G.Kernel} kernel
 * @param {number | string} key  a position or a name
 * @param {any} value
 * @returns {G.Argument}
 */
function packArgument(kernel, key, value) {
    if (typeof value === 'number' || value instanceof Gocl.Buffer)
        return value;
    const index = typeof key === 'string' ? kernel.find_argument(key) : key;

    // For an argument too many, C reports the count.
    if (index >= kernel.get_num_arguments())
        return 0;
    try {
        if (value === undefined)
            throw values.invalid('it is missing');
        if (values.isList(value) && kernel.get_argument_type(index)?.endsWith('*'))
            throw values.invalid(`it takes a buffer, not ${values.describe(value)}; see upload()`);
        return packing.toArgument(value, 'it');
    } catch (error) {
        const declaration = kernel.dup_argument_declaration(index) ?? 'of an unknown type';

        throw values.invalid(`Kernel '${kernel.get_name()}', argument ${index} (${declaration}): ${
            /** @type {Error} */ (error).message}`);
    }
}

/**
 * One plain object holds the arguments by name, unless it is the kernel's only argument, a struct.
 *
 * @param {G.Kernel} kernel
 * @param {any[]} args
 * @returns {any[] | Record<string, any>}
 */
function splitArguments(kernel, args) {
    if (args.length !== 1 || !values.isPlain(args[0]))
        return args;
    const isStruct = kernel.get_num_arguments() === 1 &&
        !kernel.get_argument_type(0)?.endsWith('*') &&
        kernel.get_argument_data_type(0)?.get_kind() === Gocl.DataKind.STRUCT &&
        `${Object.keys(args[0])}` !== kernel.get_argument_name(0);

    return isStruct ? args : args[0];
}

/**
 * @param {G.Kernel} kernel
 * @param {any[] | Record<string, any>} args
 * @returns {[string[] | null, G.Argument[]]} the names, if any, and the values
 */
function packArguments(kernel, args) {
    if (Array.isArray(args))
        return [null, args.map((value, i) => packArgument(kernel, i, value))];
    const names = Object.keys(args).map(name => values.toText(name, 'The name of an argument'));

    // This names the declaration of an argument that is missing.
    if (names.length < kernel._original_get_num_arguments())
        packByPosition(kernel, args);
    return [names, names.map(name => packArgument(kernel, name, args[name]))];
}

/**
 * @param {G.Kernel} kernel
 * @param {any[] | Record<string, any>} args
 * @returns {G.Argument[]}
 */
function packByPosition(kernel, args) {
    const list = Array.from(Array.isArray(args) ? args : {length: kernel.get_num_arguments()});

    for (const [name, value] of Array.isArray(args) ? [] : Object.entries(args))
        list[kernel.find_argument(name)] = value;
    return packArguments(kernel, list)[1];
}

/**
 * Makes the arguments of a call the kernel's own, so that run() repeats the call.
 *
 * @param {G.Kernel} kernel
 * @param {any[]} list
 */
function keepArguments(kernel, list) {
    try {
        kernel._original_set_arguments(packByPosition(kernel, splitArguments(kernel, list)));
    } catch {
        // The call itself reports a wrong argument.
    }
}

/**
 * @param {any} launch  a range, or an object with a range's sizes and options
 * @param {Record<string, any>} given  the checked options
 */
function rangeOf(launch, given) {
    if (given === NO_OPTIONS)
        return ranges.toRange(launch);
    return ranges.makeRange(given.global, given.local, given.offset,
        Boolean(given.sliced ?? given.progress));
}

/**
 * Issues a command that has an event, reports its progress, and awaits it.
 *
 * @param {() => G.Event} issue
 * @param {Record<string, any>} given  the checked options
 */
function awaitEvent(issue, {progress, cancellable, priority}) {
    return transfers.settle(() => {
        const event = options.withPriority(priority, issue);

        if (progress)
            event.watch_progress(progress);
        return event;
    }, cancellable);
}

/**
 * @param {G.Kernel} kernel
 * @param {any} launch
 * @param {any[]} list
 * @returns {Promise<void>}
 */
function callKernel(kernel, launch, list) {
    const args = splitArguments(kernel, list);

    try {
        const given = values.isPlain(launch) ? options.checkOptions(launch, CALL_OPTIONS)
            : NO_OPTIONS;
        const {queue = null, wait, cancellable = null} = given;
        const range = rangeOf(launch, given);
        const [names, packed] = packArguments(kernel, args);

        if (wait || given.progress || given.priority !== undefined)
            return awaitEvent(() => kernel.issue(queue, range, names, packed, wait), given);
        return calls.promise(callback => names === null
            ? kernel._original_call(queue, range, packed, cancellable, callback)
            : kernel._original_call_full(queue, range, names, packed, null, cancellable, callback),
        result => void kernel._original_call_finish(result));
    } catch (error) {
        return earlyErrors.refuseLaunch(error, args, [launch],
            (...refusal) => kernel.refuse_call(...refusal));
    }
}

/**
 * Like callKernel(), with a short cut for what loops do: the size of the last call again, with only
 * numbers and buffers. It keeps its own variables, as those of a legacy script are slow to read.
 *
 * @param {G.Kernel} kernel
 * @returns {(launch: any, args: any[]) => Promise<void>}
 */
function makeCaller(kernel) {
    const {Buffer} = Gocl;
    const {promise} = calls;
    const finish = (/** @type {unknown} */ result) => void kernel._original_call_finish(result);
    const needsNoPacking = (/** @type {unknown} */ value) =>
        typeof value === 'number' || value instanceof Buffer;
    let size = NaN;
    /** @type {G.Range} */
    let range;

    return (launch, args) => {
        if (launch === size && args.every(needsNoPacking)) {
            return promise(callback => kernel._original_call(null, range, args, null, callback),
                finish);
        }
        if (Number.isSafeInteger(launch) && launch >= 0)
            [size, range] = [launch, ranges.makeRange(launch)];
        return callKernel(kernel, launch, args);
    };
}

function installKernels() {
    const {prototype} = Gocl.Kernel;
    const prepare = /** @type {any} */ (prototype.prepare);

    options.define(Gocl, 'typed', [],
        (type, value) => Gocl.Value.new_vector(type, values.isList(value) ? value : [value]));
    options.define(Gocl, 'local', [], size => Gocl.Value.new_local(size));

    calls.decorate(prototype, 'set_arguments', function (proceed, args, ...rest) {
        const isListed = Array.isArray(args) || values.isPlain(args);

        return proceed(isListed ? packByPosition(this, args) : args, ...rest);
    });
    calls.decorate(prototype, 'set_argument_value', function (proceed, index, value, ...rest) {
        const isIndex = Number.isInteger(index) && index >= 0 && index < 2 ** 32;

        return proceed(index, isIndex ? packArgument(this, index, value) : value, ...rest);
    });
    calls.decorate(prototype, 'set_argument_by_name', function (proceed, name, value, ...rest) {
        return proceed(name,
            typeof name === 'string' ? packArgument(this, name, value) : value, ...rest);
    });

    options.extend(prototype, {
        call(launch, ...args) {
            keepArguments(this, args);
            return callKernel(this, launch, args);
        },

        async prepare(launch, ...args) {
            const given = values.isPlain(launch) ? options.checkOptions(launch, PREPARE_OPTIONS)
                : NO_OPTIONS;
            const packed = packByPosition(this, splitArguments(this, args));

            await options.withPriority(given.priority, () =>
                prepare.call(this, given.queue, rangeOf(launch, given), packed, given.cancellable));
        },
    });
}
