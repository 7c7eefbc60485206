// SPDX-License-Identifier: LGPL-2.1-or-later

// Gocl.Latest with an async function.

/* exported installLatest */

var {Gio, Gocl} = imports.gi;
var {options, values} = imports.overrides._Gocl;

function installLatest() {
    options.defineAsync(Gocl.Latest.prototype, 'run', ['cancellable'],
        async function (request, {cancellable}) {
            if (typeof request !== 'function')
                throw values.mistyped('The request', 'a function', request);
            try {
                await this.acquire(cancellable);
            } catch (/** @type {any} */ error) {
                const isReplaced = error.matches(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED) &&
                    !cancellable?.is_cancelled();

                if (isReplaced)
                    return undefined;
                throw error;
            }
            try {
                return await request();
            } finally {
                this.release();
            }
        });
}
