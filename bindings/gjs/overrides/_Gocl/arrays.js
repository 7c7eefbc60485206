// SPDX-License-Identifier: LGPL-2.1-or-later

// Gocl.Array with typed arrays, and with named values in an object.

/* exported installArrays */

var {Gocl} = imports.gi;
var {calls, collector, values, views} = imports.overrides._Gocl;

/**
 * Turns (expression, {name: value}, ...) into (expression, names, values, ...).
 *
 * @param {(...args: any[]) => any} method
 * @returns {(this: G.Array, ...args: any[]) => any}
 */
function takingNames(method) {
    return function (expression, named, ...rest) {
        const lists = values.isPlain(named) ? [Object.keys(named), Object.values(named)] : [named];

        return method.call(this, expression, ...lists, ...rest);
    };
}

/**
 * Writes a number as OpenCL C, whose compiler would silently make it fit the type.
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
 * @param {(...args: any[]) => G.Array} method
 * @returns {(this: G.Array, ...args: any[]) => G.Array}
 */
function takingIdentity(method) {
    return function (expression, identity, ...rest) {
        const isNumber = typeof identity === 'number' || typeof identity === 'bigint';
        // An array from a bare "new" has no type, which the method reports.
        const type = this.get_element_type() ?? 'double';

        return method.call(this, expression, isNumber ? toIdentity(identity, type) : identity,
            ...rest);
    };
}

function installArrays() {
    const {prototype} = Gocl.Array;
    const {map} = prototype;

    calls.extend(Gocl.Context.prototype, {
        async array(data, options) {
            if (views.elementTypeOf(data) === null)
                throw values.invalid(`array() takes a typed array, not ${values.describe(data)}`);
            return Gocl.Array.new_for_buffer(await this.upload(data, options));
        },
    });

    collector.refundOnClose(prototype);

    calls.extend(prototype, {
        filter: takingNames(prototype.filter),
        filter_sync: takingNames(prototype.filter_sync),
        reduce: takingIdentity(prototype.reduce),
        scan: takingIdentity(prototype.scan),

        /** @type {(this: G.Array, ...args: any[]) => G.Array} */
        map(expression, ...rest) {
            if (!values.isPlain(rest[0]))
                return Reflect.apply(map, this, [expression, ...rest]);
            return this.map_with(expression, rest[1], Object.keys(rest[0]), Object.values(rest[0]));
        },

        async download(options = {}) {
            const {cancellable} = values.checkOptions(options, 'cancellable');
            const bytes = await this.read(cancellable);

            return views.view(bytes, /** @type {G.ElementType} */ (this.get_element_type()));
        },

        async item(options) {
            if (this.get_length() !== 1)
                throw values.invalid(`item() needs an array of length 1, not ${this.get_length()}`);
            return (await this.download(options))[0];
        },
    });
}
