// SPDX-License-Identifier: LGPL-2.1-or-later

// A pool's blocking run. No promise runs during it, so a job that awaits would never return.

/* exported installPools */

var {Gocl} = imports.gi;
var {calls, values} = imports.overrides._Gocl;

/**
 * This does nothing to a job that has returned.
 *
 * @param {unknown} _pool
 * @param {G.PoolJob} job
 */
function refuseToWait(_pool, job) {
    job.return_error(values.invalid('Its handler did not return it, and run_sync() cannot wait ' +
        'for a script. To defer jobs, await run()'));
}

function installPools() {
    calls.decorate(Gocl.DevicePool.prototype, 'run_sync', function (runSync, ...args) {
        const handler = this.connect_after('job', refuseToWait);

        try {
            return runSync(...args);
        } finally {
            this.disconnect(handler);
        }
    });
}
