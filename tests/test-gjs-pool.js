// The pool through introspection.

import Gocl from 'gi://Gocl';

import {assertEqual, assertFails, finish, test} from './support/tap.js';

await test('jobs that await come back in order', async () => {
    const pool = await Gocl.DevicePool.new_for_all();
    const results = [];

    pool.connect('job', async (_, job) => {
        job.defer();
        const buffer = await job.get_device().context.upload(new Uint8Array([job.get_index()]));

        job.return_bytes(await buffer.read(0, -1));
    });
    pool.connect('result', (_, index, bytes) => results.push(index, bytes.toArray()[0]));
    await pool.run(3);

    assertEqual(results.join(), '0,0,1,1,2,2');
    assertEqual(pool.progress, 1);
});

await test('a job that is left alone fails the batch', async () => {
    const context = await Gocl.Context.new(Gocl.DeviceType.DEFAULT);
    const pool = Gocl.DevicePool.new([context.get_device_by_index(0)]);

    await assertFails(() => pool.run(1), /Job 0 failed.*No handler/);
});

await test('a blocking run takes the jobs that return at once, and refuses to wait', async () => {
    const pool = await Gocl.DevicePool.new_for_all();
    let isLate = false;

    pool.connect('job', async (_, job) => {
        job.defer();
        if (isLate)
            await null;
        job.return_bytes(null);
    });
    pool.run_sync(3);
    isLate = true;
    await assertFails(() => pool.run_sync(3), /Job 0 failed.*await run\(\)/);
    await pool.run(3);
    assertEqual(pool.num_done, 3);
});

finish();
