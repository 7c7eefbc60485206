// SPDX-License-Identifier: LGPL-2.1-or-later

// Wraps the introspected functions by their signatures: arguments are checked and converted,
// nullable ones at the end may be left out, and an asynchronous call with no callback gives a
// promise.

/* exported extend, hasCallback, wrapAll */

var {Gio, Gocl} = imports.gi;
var {collector, transfers, values, views} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

/** @param {string} place  a path, or a URI that Gocl reads */
function toFile(place) {
    return /^(resource|file):\/\//.test(place) ? Gio.File.new_for_uri(place)
        : Gio.File.new_for_path(place);
}

/** @type {Record<Parameter['kind'], (value: any, what: string, bits?: number) => any>} */
const CONVERTERS = {
    bytes: (data, what) => views.toBytes(data, what, false),
    file: file => typeof file === 'string' ? toFile(file) : file,
    literal: text => text,
    other: value => value,
    range: values.toRange,
    raw: (data, what) => Array.isArray(data) ? data
        : views.toUint8(data?.toArray?.() ?? data, what),
    signed: (value, what, bits) => values.toInteger(value, what, true, bits),
    type: type => typeof type === 'function' ? views.elementTypeOf(type) ?? type : type,
    unsigned: (value, what, bits) => values.toInteger(value, what, false, bits),
    value: values.toValue,
};

/**
 * A plain object stands for a struct. All their fields are sizes or enums.
 *
 * @param {string} struct
 * @param {string[]} fields
 * @param {unknown} value
 * @param {string} what
 */
function toStruct(struct, fields, value, what) {
    if (!values.isPlain(value))
        return value;
    const entries = Object.entries(values.checkOptions(value, ...fields))
        .filter(([, number]) => number !== undefined)
        .map(([field, number]) => [field, values.toInteger(number, `${what}.${field}`)]);

    return new /** @type {any} */ (Gocl)[struct](Object.fromEntries(entries));
}

/**
 * GJS makes 0 of a string, and that is a member of most enums.
 *
 * @param {string} enumeration
 * @param {unknown} value
 * @param {string} what
 */
function toMember(enumeration, value, what) {
    if (Number.isInteger(value))
        return value;
    throw values.invalid(`${what} must be a Gocl.${enumeration}, not ${values.describe(value)}`);
}

/**
 * C would take text to end there.
 *
 * @param {unknown} value  which may be a list or a table of texts
 * @returns {boolean}
 */
function holdsNul(value) {
    if (typeof value === 'string')
        return value.includes('\0');
    return Array.isArray(value) ? value.some(holdsNul)
        : values.isPlain(value) && Object.entries(value).some(holdsNul);
}

/**
 * @param {Parameter} parameter
 * @param {string} title  of its function
 * @returns {(value: any) => any}
 */
function makeConverter(parameter, title) {
    const {name, kind, isList, isNullable, bits, enumeration, struct, fields = []} = parameter;
    const what = `${title}: '${name}'`;
    let convert = CONVERTERS[kind];

    if (struct)
        convert = toStruct.bind(null, struct, fields);
    if (enumeration)
        convert = toMember.bind(null, enumeration);
    // The script learns when these have read their data.
    if (kind === 'bytes' && /\.(write|unmap)/.test(title))
        convert = data => views.toBytes(data, what, true);
    if (kind === 'bytes' && title.includes('_over_bytes'))
        convert = views.toStorage;

    return value => {
        // A null GList ends the script with an exception that it cannot catch.
        if (isNullable && (value === undefined || value === null))
            return isList ? [] : null;
        if (value === undefined)
            throw values.invalid(`${what} is missing`);
        if (value instanceof Promise)
            throw values.invalid(`${what} is ${values.describe(value)}`);
        if (parameter.isText && holdsNul(value))
            throw values.invalid(`${what} has a NUL character in it`);
        if (!isList)
            return convert(value, what, bits);
        if (!Array.isArray(value) && !ArrayBuffer.isView(value))
            throw values.invalid(`${what} must be an array, not ${values.describe(value)}`);
        return Array.from(/** @type {any[]} */ (value), item => {
            const isAbsent = item === undefined || (item === null && kind !== 'value');

            if (isAbsent || item instanceof Promise)
                throw values.invalid(`${what} holds ${values.describe(item)}`);
            return convert(item, what, bits);
        });
    };
}

/**
 * @param {(callback: (source: unknown, result: unknown) => void) => void} start
 *     whose exception is not caught
 * @param {(result: unknown) => unknown} finish
 */
function promise(start, finish) {
    const caller = new Error();
    /** @type {(outcome: unknown) => void} */
    let resolve;
    /** @type {(error: unknown) => void} */
    let reject;
    const promised = new Promise((onResult, onError) => {
        resolve = onResult;
        reject = onError;
    });

    start((_, result) => {
        gcWorkaround.guardCallbacks();
        try {
            const outcome = finish(result);

            // A function with out parameters also returns TRUE.
            resolve(Array.isArray(outcome) && outcome[0] === true ? outcome.slice(1) : outcome);
        } catch (error) {
            reject(Object.assign(/** @type {object} */ (error), {stack: caller.stack}));
        }
    });
    return promised;
}

/**
 * @param {unknown[]} args
 * @param {number} count  of the parameters before the callback, which may be null
 */
function hasCallback(args, count) {
    return typeof args.at(-1) === 'function' || args.length > count;
}

/** @param {Signature} signature */
function wrap({owner, name, isMethod, parameters, finish, allocates}) {
    const Class = owner ? /** @type {any} */ (Gocl)[owner] : Gocl;
    const holder = isMethod ? Class.prototype : Class;
    const native = holder[name];
    const title = `Gocl.${owner && `${owner}.`}${name}()`;
    const converters = parameters.map(parameter => makeConverter(parameter, title));
    const blocks = name.endsWith('_sync');

    /** @param {any[]} args */
    function convert(args) {
        if (args.length > converters.length)
            throw values.invalid(`Too many arguments: ${title} takes ${converters.length}`);
        return converters.map((converter, i) => converter(args[i]));
    }

    /**
     * @this {unknown}
     * @param {any[]} args
     */
    function call(...args) {
        if (blocks)
            transfers.finishCopies();
        const result = native.apply(this, convert(args));

        if (allocates)
            collector.charge(collector.sizeOf(result));
        return result;
    }

    /**
     * @this {unknown}
     * @param {any[]} args
     */
    function start(...args) {
        collector.charge(0);
        gcWorkaround.guardCallbacks();
        if (hasCallback(args, converters.length))
            return native.call(this, ...convert(args.slice(0, -1)), args.at(-1));
        try {
            return promise(callback => native.call(this, ...convert(args), callback),
                result => holder[/** @type {string} */ (finish)].call(this, result));
        } catch (error) {
            return earlyErrors.refuse(error, this, earlyErrors.writtenBy(owner, name)(this, args));
        }
    }

    holder[name] = finish ? start : call;
    if (finish) {
        // With this, Gio._promisify() leaves the function alone.
        holder[`_original_${name}`] = native;
    }
}

function wrapAll() {
    imports.overrides._Gocl.signatures.SIGNATURES.forEach(wrap);
}

/**
 * Adds members, getters too, to a class or its prototype.
 *
 * @template T
 * @param {T} target
 * @param {Partial<T> & ThisType<T>} members
 */
function extend(target, members) {
    for (const [name, {get, value}] of Object.entries(Object.getOwnPropertyDescriptors(members)))
        Object.defineProperty(target, name, get ? {get} : {value, writable: true});
}
