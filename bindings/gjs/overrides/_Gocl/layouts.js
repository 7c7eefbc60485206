// SPDX-License-Identifier: LGPL-2.1-or-later

// A Gocl.DataType's layout as a plain object, and its elements as JavaScript values.

/* exported halfToNumber, installLayouts */

var {GLib, Gocl} = imports.gi;
var {options, values, views} = imports.overrides._Gocl;

/** @typedef {(data: Uint8Array, at: number) => unknown} Reader */

/**
 * @param {G.DataType} type  a struct
 * @returns {[string, number, G.DataType][]} the name, offset and type of each member
 */
function membersOf(type) {
    return Array.from({length: type.get_length()}, (_, i) => /** @type {any} */ (
        [type.get_member_name(i), type.get_member_offset(i), type.get_member_type(i)]));
}

/**
 * @param {G.DataType} type
 * @returns {G.Layout}
 */
function layoutOf(type) {
    const layout = {name: type.get_name(), size: type.get_size()};

    if (type.get_kind() === Gocl.DataKind.ARRAY) {
        const element = layoutOf(/** @type {G.DataType} */ (type.get_element()));

        return {...layout, length: type.get_length(), element};
    }
    if (type.get_kind() !== Gocl.DataKind.STRUCT)
        return layout;
    return {
        ...layout,
        members: Object.fromEntries(membersOf(type)
            .map(([name, offset, member]) => [name, {offset, ...layoutOf(member)}])),
    };
}

/** @param {number} bits  of a 16-bit float */
function halfToNumber(bits) {
    const sign = bits & 0x8000 ? -1 : 1, exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;

    if (exponent === 0x1f)
        return fraction === 0 ? sign * Infinity : NaN;
    return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}

/**
 * @param {G.DataType} type  a scalar or a vector
 * @returns {Reader}
 */
function makeNumberReader(type) {
    const scalar = /** @type {G.ElementType} */ (type.get_scalar());
    const Class = views.arrayClassOf(scalar);
    const size = type.get_length() * Class.BYTES_PER_ELEMENT;

    // A member of a packed struct may not be aligned, so it is copied.
    return (data, at) => {
        const stored = [...new Class(data.slice(at, at + size).buffer)];
        const numbers = scalar === 'half' ? stored.map(bits => halfToNumber(Number(bits))) : stored;

        return numbers.length === 1 ? numbers[0] : numbers;
    };
}

/**
 * @param {G.DataType} element
 * @param {number} length
 * @returns {Reader}
 */
function makeArrayReader(element, length) {
    const read = makeReader(element), size = element.get_size();

    return (data, at) => Array.from({length}, (_, i) => read(data, at + i * size));
}

/**
 * @param {G.DataType} type
 * @returns {Reader}
 */
function makeReader(type) {
    const {ARRAY, NUMBER, STRUCT} = Gocl.DataKind;
    const kind = type.get_kind(), size = type.get_size();

    if (kind === NUMBER)
        return makeNumberReader(type);
    if (kind === ARRAY)
        return makeArrayReader(/** @type {G.DataType} */ (type.get_element()), type.get_length());
    if (kind !== STRUCT)
        return (data, at) => data.slice(at, at + size);
    const members = membersOf(type)
        .map(([name, offset, member]) => ({name, offset, read: makeReader(member)}));

    return (data, at) => Object.fromEntries(
        members.map(({name, offset, read}) => [name, read(data, at + offset)]));
}

function installLayouts() {
    options.extend(Gocl.DataType.prototype, {
        get layout() {
            return layoutOf(this);
        },
    });

    options.define(Gocl.DataType.prototype, 'unpack', [], function (data) {
        const bytes = views.toUint8(data instanceof GLib.Bytes ? data.toArray() : data, 'The data');
        const count = bytes.length / this.get_size();

        if (!Number.isInteger(count)) {
            throw values.invalid(`${bytes.length} bytes are not a whole number of ${
                this.get_name()}, which has ${this.get_size()}`);
        }
        return makeArrayReader(this, count)(bytes, 0);
    });
}
