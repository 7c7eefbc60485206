// SPDX-License-Identifier: LGPL-2.1-or-later

// Checks and packs what GJS would silently turn into something else.

/* exported checkOptions, describe, invalid, isPlain, toInteger, toRange, toValue */

var {GLib, Gocl} = imports.gi;

/** @param {string} message */
function invalid(message) {
    return new Gocl.Error({code: Gocl.Error.INVALID_ARGUMENT, message});
}

/** @param {any} value  to name in a message */
function describe(value) {
    if (typeof value === 'string')
        return `the string '${value}'`;
    if (Object(value) !== value)
        return String(value);
    if (value instanceof Promise)
        return 'a Promise, which needs an await';
    const name = value.constructor?.name ?? 'Object';

    return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name.replace('_', '.')}`;
}

/**
 * @param {any} value
 * @returns {value is Record<string, any>}
 */
function isPlain(value) {
    return typeof value === 'object' && value !== null &&
        [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/**
 * Refuses a misspelt option, which would else be ignored.
 *
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 * @returns {T}
 */
function checkOptions(options, ...known) {
    if (!isPlain(options))
        throw invalid(`Options go in an object like {${known}}, not in ${describe(options)}`);
    for (const name in options) {
        if (!known.includes(name))
            throw invalid(`There is no option '${name}', only ${known.join(', ')}`);
    }
    return options;
}

/**
 * GJS makes 0 of NaN, drops fractions, and wraps negative sizes round.
 *
 * @param {any} value
 * @param {string} what
 * @param {boolean} isSigned
 * @param {number} bits
 * @returns {number}
 */
function toInteger(value, what, isSigned = false, bits = 64) {
    if (typeof value !== 'bigint' && !Number.isInteger(value))
        throw invalid(`${what} must be a whole number, not ${describe(value)}`);
    if (value < 0 && !isSigned)
        throw invalid(`${what} is negative: ${value}`);
    if (value >= 2 ** (isSigned ? bits - 1 : bits) || value < -(2 ** (bits - 1)))
        throw invalid(`${what} is too large: ${value}`);
    return value;
}

/**
 * @param {any} sizes
 * @param {string} what
 */
function toSizes(sizes, what) {
    return Array.from(Array.isArray(sizes) || ArrayBuffer.isView(sizes)
        ? /** @type {any[]} */ (sizes) : [sizes], size => toInteger(size, what));
}

/** @param {any} range */
function toRange(range) {
    if (range instanceof Gocl.Range)
        return range;
    const {global, local, offset} =
        isPlain(range) ? checkOptions(range, 'global', 'local', 'offset') : {global: range};
    const result = Gocl.Range.new(toSizes(global, 'The global size'));

    if (local !== undefined)
        result.set_local(toSizes(local, 'The local size'));
    if (offset !== undefined)
        result.set_offset(toSizes(offset, 'The offset'));
    return result;
}

/**
 * Packs a kernel's argument for a GValue. C converts it to the declared type.
 *
 * @param {any} value
 * @param {string} what
 * @returns {any}
 */
function toValue(value, what) {
    if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string')
        return value;
    if (value === null)
        return Gocl.Value.new_null();
    if (typeof value === 'bigint')
        return toInteger(value, what, value < 0);
    // A GLib.Variant could hold them, but GJS 1.74 leaks every one.
    if (Array.isArray(value))
        throw invalid(`${what} holds numbers of no known type; see Gocl.typed()`);
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
        return new GLib.Bytes(imports.overrides._Gocl.views.toUint8(value, what));
    if (value?.constructor?.$gtype === undefined || isPlain(value) || typeof value !== 'object')
        throw invalid(`${what} cannot be ${describe(value)}`);
    return value;
}
