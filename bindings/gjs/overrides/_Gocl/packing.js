// SPDX-License-Identifier: LGPL-2.1-or-later

// Packs a script's values for a GValue. C then converts them to the types that a kernel declares.

/* exported dataTypeOf, dtypeNameOf, toArgument, toDtype, toOperand, toValue */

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

/**
 * Like toValue(), for a tensor's operand, where an integer and a float promote differently.
 *
 * @param {any} value
 * @param {string} what
 */
function toOperand(value, what) {
    if (typeof value === 'number') {
        // GJS would go by how the number happens to be stored, and Math.sqrt(9) is a double.
        if (!Number.isSafeInteger(value) || Object.is(value, -0))
            return value;
        return value === (value | 0) ? value | 0 : BigInt(value);
    }
    if (value instanceof Gocl.Tensor)
        return value;
    if (values.isList(value))
        throw values.invalid(`${what} cannot be ${values.describe(value)}; see context.tensor()`);
    if (typeof value === 'string' || value === null)
        throw values.mistyped(what, 'a tensor or a number', value);
    return toValue(value, what);
}

/**
 * @param {any} dtype  a Gocl.Dtype, its name in NumPy or OpenCL, or the class of a typed array
 * @param {string} what
 * @returns {G.Dtype}
 */
function toDtype(dtype, what) {
    if (Number.isInteger(dtype) && Object.values(Gocl.Dtype).includes(dtype))
        return dtype;
    const name = typeof dtype === 'function' ? views.elementTypeOf(dtype) : dtype;

    if (typeof name !== 'string')
        throw values.mistyped(what, `a name like 'float32' or a class like Float32Array`, dtype);
    return Gocl.dtype_parse(name)[1];
}

/**
 * @param {unknown} dtype
 * @returns {G.DtypeName}
 */
function dtypeNameOf(dtype) {
    const name = Gocl.dtype_get_name(toDtype(dtype, `The option 'dtype'`));

    return /** @type {G.DtypeName} */ (name);
}
