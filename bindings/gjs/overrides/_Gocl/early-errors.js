// SPDX-License-Identifier: LGPL-2.1-or-later

// A call that the overrides refuse never reaches the engine, and the script may never await its
// promise. So C is told of it, and fails the commands that need what the call should have written.

/* exported guard, refuse, refuseLaunch, writtenBy */

var {Gio, GObject, Gocl} = imports.gi;
var {packing, values} = imports.overrides._Gocl;

/** @type {Record<string, (self: any, args: any[]) => unknown[]>} for introspected functions */
const WRITTEN = {
    'Buffer.copy_to': (_, args) => [args[1]],
    'Buffer.fill': self => [self],
    'Buffer.read_into': (_, args) => [args[1]],
    'Buffer.write_from': self => [self],
    'Graph.run_full': (_, args) => [args[2]].flat(),
    'Image.copy_to': (_, args) => [args[1]],
    'Image.fill': self => [self],
    'Image.read_into': (_, args) => [args[1]],
    'Image.write': self => [self],
    'Image.write_from': self => [self],
    'Kernel.call_full': (_, args) => [args[3]].flat(),
    'Kernel.run': self => [self],
};

/**
 * @param {string} owner
 * @param {string} name
 */
function writtenBy(owner, name) {
    return WRITTEN[`${owner}.${name}`] ?? (() => []);
}

/** @param {unknown[]} list */
function objectsIn(list) {
    return list.filter(item => item instanceof GObject.Object)
        .map(item => packing.toArgument(item, ''));
}

/**
 * Rejects when C has reported the failure, so that the memory works again by then.
 *
 * @param {any} error
 * @param {(message: string) => G.Event} fail
 * @returns {Promise<never>}
 */
async function rejectAfter(error, fail) {
    if (!error.matches?.(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED))
        await fail(String(error.message).replaceAll('\0', '')).wait().catch(() => {});
    throw error;
}

/**
 * @param {any} error
 * @param {unknown[]} written  in which anything but memory and kernels is ignored
 */
function refuse(error, written) {
    const objects = objectsIn(written);

    return objects.length === 0 ? Promise.reject(error)
        : rejectAfter(error, message => Gocl.Event.new_refused(message, objects));
}

/**
 * Refuses a call of a kernel or a run of a graph. C works out which arguments are outputs.
 *
 * @param {any} error
 * @param {unknown[] | Record<string, unknown>} args  by position or by name
 * @param {unknown[]} others  the call's other values, where misplaced memory may be
 * @param {(message: string, names: string[] | null, values: any[]) => G.Event} fail
 */
function refuseLaunch(error, args, others, fail) {
    const given = Object.values(args);
    const inside = (/** @type {any} */ value) =>
        values.isPlain(value) || Array.isArray(value) ? Object.values(value) : [];
    const misplaced = objectsIn([...others, ...[...others, ...given].flatMap(inside)])
        .filter(object => object instanceof Gocl.Buffer || object instanceof Gocl.Image);
    const names = Array.isArray(args) ? null
        : Object.keys(args).map(name => name.replaceAll('\0', ' '));
    const packed = given.map(value => {
        try {
            return packing.toArgument(value, '');
        } catch {
            return 0;
        }
    });

    return rejectAfter(error, message => misplaced.length === 0 ? fail(message, names, packed)
        : Gocl.Event.new_refused(message, [...objectsIn(given), ...misplaced]));
}

/**
 * @param {(this: any, ...args: any[]) => Promise<any>} method  throws only if it has issued nothing
 * @param {(self: any, args: any[]) => unknown[]} findWritten
 * @returns {(...args: any[]) => Promise<any>}
 */
function guard(method, findWritten) {
    return /** @this {unknown} */ function (...args) {
        try {
            return method.apply(this, args);
        } catch (error) {
            return refuse(error, findWritten(this, args));
        }
    };
}
