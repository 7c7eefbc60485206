// SPDX-License-Identifier: LGPL-2.1-or-later

// Checks and converts what a script passes for a parameter or a property, by its introspected type.

/* exported classNamed, makeConverter, toFile, toPixelFormat */

var {Gio, Gocl} = imports.gi;
var {images, mirrors, packing, ranges, signatures, values, views} = imports.overrides._Gocl;

/**
 * @param {string} type  such as "Gio.File"
 * @returns {any}
 */
function classNamed(type) {
    const [namespace, name] = type.split('.');

    return /** @type {any} */ (imports.gi)[namespace][name];
}

/**
 * @param {Parameter} parameter
 * @returns {Converter}
 */
function instanceConverter({type}) {
    const Class = classNamed(type);

    return (value, what) => {
        if (!(value instanceof Class))
            throw values.mistyped(what, `a ${type}`, value);
        return value;
    };
}

/**
 * A plain object stands for a struct.
 *
 * @param {Parameter} parameter
 * @returns {Converter}
 */
function structConverter(parameter) {
    // This is GJS's own constructor, without the checks that properties.js adds.
    const Struct = classNamed(parameter.type).prototype.constructor;
    const toInstance = instanceConverter(parameter);
    const fields = signatures.PROPERTIES.filter(({owner}) => parameter.type === `Gocl.${owner}`);
    const converters = Object.fromEntries(
        fields.map(field => [field.name, CONVERTERS[field.kind](field, '')]));

    return (value, what, self, args = []) => {
        if (!values.isPlain(value))
            return toInstance(value, what);
        const entries = Object.entries(values.checkNames(value, Object.keys(converters)))
            .filter(([, item]) => item !== undefined)
            .map(([field, item]) => [field, converters[field](item, `${what}.${field}`)]);

        if (parameter.type === 'Gocl.ImageRegion')
            images.checkRegion(value, what, [self, ...args]);
        return new Struct(Object.fromEntries(entries));
    };
}

/**
 * @param {Parameter} _parameter
 * @param {string} name  of the function
 * @returns {Converter}
 */
function bytesConverter(_parameter, name) {
    if (name.endsWith('_over_bytes'))
        return (data, what, _self, args = []) => views.toStorage(data, what, args[0]);
    if (name.startsWith('unmap'))
        return (data, what) => mirrors.toMapping(data) ?? views.toBytes(data, what, true);

    // Only with a write does the script learn when its data has been read.
    return (data, what) => views.toBytes(data, what, name.startsWith('write'));
}

/** @type {Converter} */
function toFile(value, what) {
    if (value instanceof Gio.File)
        return value;
    if (typeof value !== 'string')
        throw values.mistyped(what, 'a path or a Gio.File', value);
    return /^(resource|file):\/\//.test(values.toText(value, what)) ? Gio.File.new_for_uri(value)
        : Gio.File.new_for_path(value);
}

/**
 * @param {unknown} format  a member of the enum, or its name
 * @param {string} what
 * @returns {G.PixelFormat}
 */
function toPixelFormat(format, what) {
    const found = typeof format !== 'string' ? format
        : /** @type {any} */ (Gocl.PixelFormat)[format.toUpperCase().replaceAll('-', '_')];

    if (typeof found !== 'number' || !Object.values(Gocl.PixelFormat).includes(found))
        throw values.mistyped(what, `a pixel format such as 'rgba8'`, format);
    return found;
}

/** @type {Converter} */
function toTable(value, what) {
    if (!values.isPlain(value))
        throw values.mistyped(what, 'a plain object', value);
    for (const [key, text] of Object.entries(value))
        values.toText(text, `${what}[${JSON.stringify(values.toText(key, what))}]`);
    return value;
}

/** @type {Converter} */
function toRaw(data, what) {
    if (Array.isArray(data))
        return Array.from(data, byte => values.toInteger(byte, `A byte of ${what}`, false, 8));
    return views.toUint8(data?.toArray?.() ?? data, what);
}

/**
 * @param {(value: any) => boolean} isRight
 * @param {string} wanted
 * @returns {Converter}
 */
function requiring(isRight, wanted) {
    return (value, what) => {
        if (!isRight(value))
            throw values.mistyped(what, wanted, value);
        return value;
    };
}

/** @type {Record<Parameter['kind'], (parameter: Parameter, name: string) => Converter>} */
const CONVERTERS = {
    boolean: () => values.toBoolean,
    bytes: bytesConverter,
    callback: () => requiring(value => typeof value === 'function', 'a function'),
    dtype: () => packing.toDtype,
    // GJS itself refuses an integer that is no member.
    enum: ({type}) => type === 'Gocl.PixelFormat' ? toPixelFormat
        : requiring(value => Number.isInteger(value) && value === (value | 0), `a ${type}`),
    file: () => toFile,
    instance: instanceConverter,
    literal: () => values.toText,
    number: () => requiring(value => typeof value === 'number', 'a number'),
    operand: () => packing.toOperand,
    other: () => value => value,
    range: () => ranges.toRange,
    raw: () => toRaw,
    signed: ({bits}) => (value, what) => values.toInteger(value, what, true, bits),
    struct: structConverter,
    table: () => toTable,
    text: () => values.toText,
    type: () => (type, what) =>
        values.toText(typeof type === 'function' ? views.elementTypeOf(type) ?? type : type, what),
    unsigned: ({bits}) => (value, what) => values.toInteger(value, what, false, bits),
    value: () => (value, what, self) => self instanceof Gocl.Array ? packing.toValue(value, what)
        : packing.toArgument(value, what),
};

/**
 * @param {Parameter} parameter
 * @param {string} name  of its function
 * @param {string} what  names it in errors
 * @returns {(value: any, self?: unknown, args?: unknown[]) => any}
 */
function makeConverter(parameter, name, what) {
    const {kind, isList, isNullable} = parameter;
    const convert = CONVERTERS[kind](parameter, name);

    return (value, self, args) => {
        if (value === undefined && 'default' in parameter)
            value = parameter.default;
        if (parameter.takesOne && (typeof value === 'number' || typeof value === 'bigint'))
            value = [value];
        // A null GList would end the script with an exception that it cannot catch.
        if (isNullable && (value === undefined || value === null))
            return isList ? [] : null;
        if (value === undefined)
            throw values.invalid(`${what} is missing`);
        if (value instanceof Promise)
            throw values.invalid(`${what} is ${values.describe(value)}`);
        if (!isList)
            return convert(value, what, self, args);
        if (!values.isList(value))
            throw values.mistyped(what, 'an array', value);
        return Array.from(value, item => {
            const isAbsent = item === undefined || (item === null && kind !== 'value');

            if (isAbsent || item instanceof Promise)
                throw values.invalid(`${what} holds ${values.describe(item)}`);
            return convert(item, what, self);
        });
    };
}
