// SPDX-License-Identifier: LGPL-2.1-or-later

// Packs a script's values for a GValue. C then converts them to the types that a kernel declares.

/* exported dataTypeOf, toArgument, toValue */

var {GLib, GObject, Gocl} = imports.gi;
var {values, views} = imports.overrides._Gocl;

/** @type {Map<string, G.DataType>} */
const dataTypes = new Map();

/** @param {string} name  of a scalar or vector type */
function dataTypeOf(name) {
    const type = dataTypes.get(name) ?? Gocl.DataType.new(name);

    dataTypes.set(name, type);
    return type;
}

/**
 * @param {unknown} item  of a list or a struct
 * @param {string} what
 */
function toItem(item, what) {
    if (item instanceof GObject.Object)
        throw values.invalid(`${what} cannot be ${values.describe(item)}`);
    return toValue(item, what);
}

/**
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
        return values.toInteger(value, what, value < 0);
    if (Array.isArray(value)) {
        return Gocl.Value._original_new_list(
            Array.from(value, (item, i) => toItem(item, `${what}[${i}]`)));
    }
    if (values.isPlain(value)) {
        if (Object.keys(value).length === 0)
            throw values.invalid(`${what} cannot be an Object without members`);
        return Gocl.Value._original_new_struct(
            Object.keys(value).map(name => values.toText(name, `A name in ${what}`)),
            Object.entries(value).map(([name, item]) => toItem(item, `${what}.${name}`)));
    }
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
        const type = views.elementTypeOf(value);
        const bytes = views.toUint8(value, what);

        return type === null ? new GLib.Bytes(bytes) : Gocl.Value.new_data(dataTypeOf(type), bytes);
    }
    if (typeof value !== 'object' || value.constructor?.$gtype === undefined)
        throw values.invalid(`${what} cannot be ${values.describe(value)}`);
    return value;
}

/**
 * Like toValue(), for a kernel, to which a Gocl.Array is its buffer.
 *
 * @param {any} value
 * @param {string} what
 */
function toArgument(value, what) {
    return value instanceof Gocl.Array ? value.get_buffer() ?? value : toValue(value, what);
}
