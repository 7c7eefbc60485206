// SPDX-License-Identifier: LGPL-2.1-or-later

// Gocl.Array with typed arrays, named values in an object, and options.

/* exported installArrays */

var {Gocl} = imports.gi;
var {buffers, calls, collector, options, transfers, values, views} = imports.overrides._Gocl;

const OPERATIONS = [
    'dot', 'histogram', 'map_with', 'max', 'min', 'reduce', 'scan', 'sort', 'sort_by_key', 'sum',
];
const MAP_OPTIONS = ['out', ...options.COMMAND_OPTIONS];

/**
 * Writes a number as OpenCL C. It is checked first, as the compiler would make it fit in silence.
 *
 * @param {number | bigint} number
 * @param {string} type
 */
function toIdentity(number, type) {
    try {
        Gocl.Value.new(type, number);
    } catch (error) {
        throw values.invalid(`The identity does not fit: ${/** @type {Error} */ (error).message}`);
    }
    if (!['half', 'float', 'double'].includes(type))
        return String(BigInt(number));
    return Object.is(number, -0) ? '-0.0'
        : Number(number).toExponential().replace('Infinity', 'INFINITY').replace('NaN', 'NAN');
}

/**
 * Turns (expression, {name: value}, ...) into (expression, names, values, ...).
 *
 * @param {(...args: any[]) => any} proceed
 * @param {any[]} args
 */
function takingNames(proceed, ...args) {
    const [expression, named, ...rest] = args;

    return values.isPlain(named)
        ? proceed(expression, Object.keys(named), Object.values(named), ...rest) : proceed(...args);
}

/**
 * @this {G.Array}
 * @param {(...args: any[]) => G.Array} proceed
 * @param {any[]} args
 */
function takingIdentity(proceed, ...args) {
    const [expression, identity, ...rest] = args;
    const isNumber = typeof identity === 'number' || typeof identity === 'bigint';
    // An array from a bare "new" has no type, which the method reports.
    const type = this.get_element_type() ?? 'double';

    return proceed(expression, isNumber ? toIdentity(identity, type) : identity, ...rest);
}

/**
 * @param {G.Array} array
 * @param {any} cancellable
 */
function withCancellable(array, cancellable) {
    return cancellable ? array.with_cancellable(cancellable) : array;
}

/**
 * Lets an operation take its options in a last argument.
 *
 * @param {string} name
 */
function addOptions(name) {
    calls.decorate(Gocl.Array.prototype, name, function (proceed, ...args) {
        if (!values.isPlain(args.at(-1)))
            return proceed(...args);
        const {cancellable, priority} = options.checkOptions(args.pop(), options.COMMAND_OPTIONS);

        if (args.some(values.isPlain))
            throw values.invalid(`Too many arguments: ${name}() takes one object of options`);
        return options.withPriority(priority,
            () => /** @type {any} */ (withCancellable(this, cancellable))[name](...args));
    });
}

/**
 * Sorts map()'s arguments after the expression: the named values, the type and the options, each of
 * which may be left out. An option among the names counts as one, unless the expression uses it.
 *
 * @param {string} expression
 * @param {any[]} args
 */
function splitMapArguments(expression, args) {
    const named = values.isPlain(args[0]) ? {...args.shift()} : {};
    const type = values.isPlain(args[0]) ? undefined : args.shift();
    const given = {...options.checkOptions(args.shift(), MAP_OPTIONS)};
    const identifiers = new Set(expression.match(/\w+/g));

    if (args.some(extra => extra !== undefined))
        throw values.invalid('Too many arguments: map() takes names, a type and options');
    for (const name of Object.keys(named).filter(each => !identifiers.has(each))) {
        if (MAP_OPTIONS.includes(name) && given[name] === undefined) {
            given[name] = named[name];
            delete named[name];
        } else if (named[name] instanceof Gocl.Array) {
            throw values.invalid(`The expression does not use the array '${name}'`);
        }
    }
    return {named, type, given: options.checkOptions(given, MAP_OPTIONS)};
}

/**
 * @param {G.Array} array
 * @param {string} expression
 * @param {any[]} args
 */
function mapArray(array, expression, args) {
    const {named, type, given: {out, cancellable, priority}} =
        splitMapArguments(values.toText(expression, 'The expression'), args);

    if (out !== undefined && !(out instanceof Gocl.Array))
        throw values.mistyped(`The option 'out'`, 'a Gocl.Array', out);
    const outType = out?.get_element_type();

    if (out && out.get_length() !== array.get_length())
        throw values.invalid(`'out' has ${out.get_length()} elements, not ${array.get_length()}`);
    if (out && type && views.elementTypeOf(type) !== outType)
        throw values.invalid(`'out' holds ${outType}, so the result can have no other type`);

    return options.withPriority(priority, () => {
        const result = withCancellable(array, cancellable)
            .map_with(expression, type ?? outType, Object.keys(named), Object.values(named));

        if (out === undefined)
            return result;
        const target = out.get_buffer();

        transfers.defaultQueueOf(target?.get_context() ?? null).copy_buffer(result.get_buffer(), 0,
            target, 0, views.toByteCount(outType, out.get_length(), 'The length'));
        result.close();
        return out;
    });
}

/**
 * @param {G.Array} array
 * @param {{into?: any, cancellable?: any}} given
 */
async function downloadArray(array, {into, cancellable}) {
    const type = /** @type {G.ElementType} */ (array.get_element_type());

    if (into === undefined || type === null)
        return transfers.toTypedArray(await array.read(cancellable), type);
    const size = views.toByteCount(type, array.get_length(), 'The length');

    views.checkFit(into, views.arrayClassOf(type), `The array holds ${type}`);
    if (views.sizeOfData(into) !== size)
        throw values.invalid(`'into' has ${views.sizeOfData(into)} bytes, but the array ${size}`);
    await buffers.downloadFrom(array.get_buffer(),
        {into: views.toUint8(into, `'into'`), cancellable});
    return into;
}

function installArrays() {
    const {COMMAND_OPTIONS, defineAsync} = options;
    const {prototype} = Gocl.Array;

    defineAsync(Gocl.Context.prototype, 'array', ['flags', ...COMMAND_OPTIONS],
        async function (data, given) {
            if (views.elementTypeOf(data) === null)
                throw values.invalid(`array() takes a typed array, not ${values.describe(data)}`);
            return Gocl.Array.new_for_buffer(await this.upload(data, given));
        });

    collector.refundOnClose(prototype);
    options.refuseAsNumber(prototype, 'await its item()');
    calls.decorate(prototype, 'filter', takingNames);
    calls.decorate(prototype, 'filter_sync', takingNames);
    calls.decorate(prototype, 'reduce', takingIdentity);
    calls.decorate(prototype, 'scan', takingIdentity);

    OPERATIONS.forEach(addOptions);

    options.extend(prototype, {
        /** @type {(this: G.Array, ...args: any[]) => G.Array} */
        map(expression, ...args) {
            return mapArray(this, expression, args);
        },
    });

    defineAsync(prototype, 'download', ['into', ...COMMAND_OPTIONS], function (given) {
        return downloadArray(this, given);
    });

    defineAsync(prototype, 'item', COMMAND_OPTIONS, async function (given) {
        if (this.get_length() !== 1)
            throw values.invalid(`item() needs an array of length 1, not ${this.get_length()}`);
        return (await downloadArray(this, given))[0];
    });
}
