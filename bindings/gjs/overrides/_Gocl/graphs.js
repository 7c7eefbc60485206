// SPDX-License-Identifier: LGPL-2.1-or-later

// Recording and running graphs.

/* exported installGraphs */

var {Gocl} = imports.gi;
var {buffers, calls, kernels, options, packing, programs, ranges, values, views} =
    imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

const RUN_OPTIONS = ['repeat', ...kernels.LAUNCH_OPTIONS];

/**
 * Converts offsets and lengths to bytes. They count elements of `type`, or else of the first of the
 * operands that is not a slot.
 *
 * @param {unknown[]} operands
 * @param {G.ElementType | undefined} type
 * @returns {(count: any, what: string, absent: number) => number}
 */
function makeByteCounter(operands, type) {
    const buffer = operands.find(operand => operand instanceof Gocl.Buffer);
    const size = type !== undefined ? views.arrayClassOf(type).BYTES_PER_ELEMENT
        : buffer && buffers.elementSizeOf(buffer);

    return (count, what, absent) => {
        if (count === undefined)
            return absent;
        if (size === undefined)
            throw values.invalid(`${what} counts elements, so a slot needs the option 'type'`);
        return Number(values.toInteger(count, what)) * size;
    };
}

/**
 * @param {G.Graph} graph
 * @param {any} args  the values of the slots, by name or in an array
 * @param {unknown} [runOptions]
 * @param {unknown[]} rest
 * @returns {Promise<void>}
 */
function runGraph(graph, args = [], runOptions, ...rest) {
    const isListed = Array.isArray(args) || values.isPlain(args);

    try {
        if (!isListed)
            throw values.mistyped('The slots\' values', 'in an object or an array', args);
        values.checkCount([args, runOptions, ...rest], 2, 'run()');
        const given = options.checkOptions(runOptions, RUN_OPTIONS);
        const {queue = null, wait, cancellable = null, repeat = 1} = given;
        const count = values.toInteger(repeat, `The option 'repeat'`, false, 32);
        const names = Array.isArray(args) ? null
            : Object.keys(args).map(name => values.toText(name, 'The name of a slot'));
        const packed = (Array.isArray(args) ? [...args] : Object.values(args)).map((value, i) =>
            packing.toArgument(value, `The slot ${names ? `'${names[i]}'` : i}`));

        if (wait || given.progress || given.priority !== undefined)
            return kernels.awaitEvent(() => graph.issue(queue, names, packed, count, wait), given);
        return calls.promise(
            callback => graph._original_run(queue, names, packed, count, cancellable, callback),
            result => void graph._original_run_finish(result));
    } catch (error) {
        return earlyErrors.refuseLaunch(error, isListed ? args : [],
            [isListed ? null : args, runOptions, ...rest],
            (...refusal) => graph.refuse_run(...refusal));
    }
}

function installGraphs() {
    const {define, extend} = options;
    const builder = Gocl.GraphBuilder.prototype;

    define(Gocl.Context.prototype, 'graph', [], function () {
        return Gocl.GraphBuilder.new(this);
    });

    extend(builder, {
        launch(callee, range, ...args) {
            const kernel = programs.kernelOf(callee);

            this.add_launch(kernel, ranges.toRange(range),
                ...kernels.packArguments(kernel, kernels.splitArguments(kernel, args)));
            return this;
        },
    });

    define(builder, 'copy', ['offset', 'target_offset', 'length', 'type'],
        function (from, to, given) {
            const source = packing.toArgument(from, 'The source');
            const target = packing.toArgument(to, 'The target');
            const toBytes = makeByteCounter([source, target], given.type);

            if (source instanceof Gocl.Buffer && target instanceof Gocl.Buffer)
                buffers.checkSameElements(source, target);
            this.add_copy(source, toBytes(given.offset, 'The offset', 0),
                target, toBytes(given.target_offset, 'The target\'s offset', 0),
                toBytes(given.length, 'The length', -1));
            return this;
        });

    define(builder, 'fill', ['offset', 'length', 'type'], function (to, value, given) {
        const target = packing.toArgument(to, 'The target');
        const toBytes = makeByteCounter([target], given.type);
        const isKnown = target instanceof Gocl.Buffer && !(value instanceof Gocl.Slot);

        this.add_fill(target, toBytes(given.offset, 'The offset', 0),
            toBytes(given.length, 'The length', -1),
            isKnown ? buffers.toPattern(target, value) : value ?? 0);
        return this;
    });

    extend(Gocl.Graph.prototype, {
        run(...args) {
            return runGraph(this, ...args);
        },
    });
}
