// SPDX-License-Identifier: LGPL-2.1-or-later

// Checks the plain values that GJS would otherwise convert in silence.

/* exported checkCount, checkNames, describe, invalid, isList, isPlain, mistyped, toBoolean,
   toInteger, toText */

var {Gocl} = imports.gi;

/** @param {string} message */
function invalid(message) {
    return new Gocl.Error({code: Gocl.Error.INVALID_ARGUMENT, message});
}

/** @param {string} noun */
function withArticle(noun) {
    return `${/^[AEIO]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

/**
 * Names a value for an error message.
 *
 * @param {any} value
 */
function describe(value) {
    if (typeof value === 'string')
        return `the string '${value.replaceAll('\0', '\\0')}'`;
    if (Object(value) !== value)
        return typeof value === 'bigint' ? `${value}n` : String(value);
    if (value instanceof Promise)
        return 'a Promise, which needs an await';
    return withArticle((value.constructor?.name || 'Object').replace('_', '.'));
}

/**
 * @param {string} what  the name of the argument or option
 * @param {string} wanted
 * @param {unknown} value
 */
function mistyped(what, wanted, value) {
    return invalid(`${what} must be ${wanted}, not ${describe(value)}`);
}

/**
 * @param {any} value
 * @returns {value is Record<string, any>}
 */
function isPlain(value) {
    if (typeof value !== 'object' || value === null)
        return false;
    const prototype = Object.getPrototypeOf(value);

    return prototype === Object.prototype || prototype === null;
}

/**
 * @param {unknown} value
 * @returns {value is any[]} or a typed array
 */
function isList(value) {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

/**
 * Refuses arguments that a function would ignore.
 *
 * @param {unknown[]} args
 * @param {number} count  how many it takes
 * @param {string} title
 */
function checkCount(args, count, title) {
    for (let i = count; i < args.length; i++) {
        if (args[i] !== undefined)
            throw invalid(`Too many arguments: ${title} takes ${count}, and got ${args.length}`);
    }
}

/**
 * Refuses a misspelt name, which would otherwise be ignored.
 *
 * @param {unknown} object
 * @param {string[]} known
 * @returns {Record<string, any>}
 */
function checkNames(object, known) {
    if (!isPlain(object))
        throw invalid(`Options go in an object like {${known}}, not in ${describe(object)}`);
    for (const name in object) {
        if (!known.includes(name))
            throw invalid(`There is no option '${name}', only ${known.join(', ')}`);
    }
    return object;
}

/**
 * GJS would turn NaN into 0, drop a fraction, and wrap a negative size round.
 *
 * @param {any} value
 * @param {string} what
 * @param {boolean} isSigned
 * @param {number} bits
 * @returns {number}
 */
function toInteger(value, what, isSigned = false, bits = 64) {
    if (typeof value !== 'bigint' && !Number.isInteger(value))
        throw mistyped(what, 'a whole number', value);
    if (value < 0 && !isSigned)
        throw invalid(`${what} is negative: ${value}`);
    if (value >= 2 ** (isSigned ? bits - 1 : bits) || value < -(2 ** (bits - 1)))
        throw invalid(`${what} is too large: ${value}`);
    return bits < 64 ? Number(value) : value;
}

/**
 * GJS would take any value, and 'false' would be true.
 *
 * @param {unknown} value
 * @param {string} what
 */
function toBoolean(value, what) {
    if (typeof value !== 'boolean' && value !== 0 && value !== 1)
        throw mistyped(what, 'true or false', value);
    return Boolean(value);
}

/**
 * C would take a NUL character for the end of the text.
 *
 * @param {unknown} value
 * @param {string} what
 */
function toText(value, what) {
    if (typeof value !== 'string')
        throw mistyped(what, 'text', value);
    if (value.includes('\0'))
        throw invalid(`${what} has a NUL character in it`);
    return value;
}
