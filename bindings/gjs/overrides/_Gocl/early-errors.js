// SPDX-License-Identifier: LGPL-2.1-or-later

// A call that is refused before C has issued its command only rejects its promise, which the script
// may never await. So an empty command fails in its place, and poisons what it should have written.

/* exported guard, refuse, writtenBy */

var {Gio, Gocl} = imports.gi;
var {transfers, values} = imports.overrides._Gocl;

const BYTE = new Uint8Array(1);
const NO_PIXELS = {width: 0};
const NO_WORK = [0, 0, 0];

/** @type {Record<string, (self: any, args: any[]) => unknown[]>} of the introspected functions */
const WRITTEN = {
    'Buffer.copy_to': (_, args) => [args[1]],
    'Buffer.fill': self => [self],
    'Buffer.read_into': (_, args) => [args[1]],
    'Buffer.write_from': self => [self],
    'Image.copy_to': (_, args) => [args[1]],
    'Image.fill': self => [self],
    'Image.read_into': (_, args) => [args[1]],
    'Image.write': self => [self],
    'Image.write_from': self => [self],
    'Kernel.run': self => [self],
};

/**
 * @param {string} owner
 * @param {string} name
 */
function writtenBy(owner, name) {
    return WRITTEN[`${owner}.${name}`] ?? (() => []);
}

/**
 * Issues a command that counts as writing the target, but changes nothing.
 *
 * @param {any} target  a kernel stands for the arguments that it has now
 * @param {any} self  of the refused call
 * @param {G.Event[]} wait
 */
function issueEmpty(target, self, wait) {
    const owner = target instanceof Gocl.HostMemory ? self : target.get_program?.() ?? target;
    const queue = transfers.defaultQueueOf(owner.get_context());

    if (target instanceof Gocl.Buffer)
        return queue.fill_buffer(target, 0, 0, BYTE, wait);
    if (target instanceof Gocl.Image)
        return queue.write_image(target, NO_PIXELS, BYTE, 0, 0, wait);
    if (target instanceof Gocl.Kernel)
        return queue.launch(target, NO_WORK, wait);
    return queue.read_buffer_into(self, 0, target, 0, 0, wait);
}

/**
 * @param {any} target
 * @param {any} self
 * @param {G.Event} failure
 */
async function poison(target, self, failure) {
    try {
        return issueEmpty(target, self, [failure]).wait();
    } catch {
        // A queue takes no command for memory that is mapped, but these calls fail in its place.
        if (target instanceof Gocl.Buffer)
            return target.fill(0, 0, BYTE);
        if (target instanceof Gocl.Image)
            return target.write(NO_PIXELS, BYTE);
        return target instanceof Gocl.Kernel && target.run(null, NO_WORK);
    }
}

/**
 * Rejects once C knows that the script has been told, so that the memory works again by then.
 *
 * @param {any} error
 * @param {unknown} self  of the refused call
 * @param {unknown[]} written  in which anything but memory and kernels is ignored
 * @returns {Promise<never>}
 */
async function refuse(error, self, written) {
    const targets = written.map(item => item instanceof Gocl.Array ? item.get_buffer() : item)
        .filter(item => [Gocl.Buffer, Gocl.HostMemory, Gocl.Image, Gocl.Kernel]
            .some(Class => item instanceof Class));

    if (targets.length > 0 && !error.matches?.(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED)) {
        const userEvent = Gocl.UserEvent.new();

        userEvent.complete(values.invalid(error.message));
        await Promise.allSettled(
            targets.map(target => poison(target, self, userEvent.get_event())));
    }
    throw error;
}

/**
 * @param {(this: any, ...args: any[]) => Promise<any>} method  throws only if it has issued nothing
 * @param {(self: any, args: any[]) => unknown[]} findWritten
 * @returns {(...args: any[]) => Promise<any>}
 */
function guard(method, findWritten = self => [self]) {
    return /** @this {unknown} */ function (...args) {
        try {
            return method.apply(this, args);
        } catch (error) {
            return refuse(error, this, findWritten(this, args));
        }
    };
}
