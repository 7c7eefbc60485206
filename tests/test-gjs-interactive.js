// Priorities, slices, progress, preparing, and only the latest request.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {assert, assertEqual, assertFails, finish, sleep, test} from './support/tap.js';

const context = await Gocl.Context.open();
const {spin} = (await context.build(`
    kernel void spin(global uint *x, int rounds)
    {
        uint value = get_global_id(0);
        for (int i = 0; i < rounds; i++)
            value = value * value * 3 + 1;
        x[get_global_id(0)] += 1 + (value == 2); // it never is, but the compiler cannot tell
    }`)).kernels;
const LENGTH = 2 ** 14;

await test('prepare() changes no memory, and checks its arguments', async () => {
    const x = context.buffer('uint', LENGTH);

    await spin.prepare(LENGTH, x, 2);
    await spin.kernel.prepare({global: LENGTH, sliced: true}, {rounds: 2, x});
    assert((await x.download()).every(value => value === 0));
    await assertFails(() => spin.prepare(LENGTH, x, 0.5), /int rounds/);
    await assertFails(() => spin.prepare({global: 1, wait: []}, x, 2), /no option 'wait'/);
});

await test('a sliced launch covers its range once, and reports rising progress', async () => {
    const x = context.buffer('uint', LENGTH);
    const seen = [];

    await spin({global: LENGTH, sliced: true}, x, 2);
    // The work doubles until it lasts long enough for a report from its middle.
    let launches = 1;

    for (let rounds = 2 ** 12; !seen.some(fraction => fraction > 0 && fraction < 1); rounds *= 2) {
        seen.length = 0;
        await spin({global: LENGTH, progress: fraction => seen.push(fraction)}, x, rounds);
        assert(++launches < 20, 'There was no report of progress');
    }
    assertEqual(seen, [...seen].sort((a, b) => a - b));
    assert((await x.download()).every(value => value === launches));
});

await test('cancelling a sliced launch stops it midway', async () => {
    const cancellable = new Gio.Cancellable();
    const progress = () => cancellable.cancel();

    // In one piece, this would outlast the test's time limit.
    await assertFails(() => spin({global: 2 ** 22, progress, cancellable},
        context.buffer('uint', 2 ** 22), 2 ** 19), /cancelled/i);
    await spin(1, context.buffer('uint', 1), 2);
});

await test('the option "priority" holds for the commands of its call alone', async () => {
    const x = context.buffer('uint', 1);
    const graph = context.graph().launch(spin, 1, x, 2).build();
    const {set_io_priority: set} = Gocl;
    const seen = [];

    Gocl.set_io_priority = priority => seen.push(priority) && set(priority);
    for (const call of [
        options => spin({global: 1, ...options}, x, 2),
        options => graph.run({}, options),
        options => x.upload(Uint32Array.of(1), options),
        options => x.download(options),
        options => x.fill(1, options),
        options => context.upload(Uint32Array.of(1), options),
        options => x.upload('wrong', options).catch(() => {}),
    ]) {
        const done = call({priority: GLib.PRIORITY_HIGH});

        assertEqual(Gocl.get_io_priority(), GLib.PRIORITY_DEFAULT);
        await done;
        assertEqual(seen.splice(0), [GLib.PRIORITY_HIGH, GLib.PRIORITY_DEFAULT]);
    }
    Gocl.set_io_priority = set;
});

await test('an urgent launch overtakes those that wait', async () => {
    const start = Gocl.UserEvent.new();
    const wait = [start.get_event()];
    const order = [];
    const launch = (name, priority) => spin({global: 1, wait, priority},
        context.buffer('uint', 1), 2 ** 23).then(() => order.push(name));
    const launches = [
        ...Array.from({length: 12}, () => launch('export', GLib.PRIORITY_LOW)),
        launch('preview', GLib.PRIORITY_HIGH),
    ];

    start.complete(null);
    await Promise.all(launches);
    assert(order.indexOf('preview') <= 3, `${order}`);
});

await test('of many requests, the first and the last run', async () => {
    const latest = new Gocl.Latest();
    const started = [];
    const results = await Promise.all([1, 2, 3, 4].map(n => latest.run(async () => {
        started.push(n);
        await sleep(1);
        return 10 * n;
    })));

    assertEqual([started, results, latest.is_busy()],
        [[1, 4], [10, undefined, undefined, 40], false]);
});

await test('a request that fails or is cancelled rejects, and the next one runs', async () => {
    const latest = new Gocl.Latest();
    const cancellable = new Gio.Cancellable();
    const failing = assertFails(() => latest.run(() => Promise.reject(new Error('oops'))), /oops/);
    const cancelled = assertFails(() => latest.run(() => 1, {cancellable}), /cancelled/i);

    cancellable.cancel();
    await Promise.all([failing, cancelled]);
    assertEqual(await latest.run(() => 2), 2);
    await assertFails(() => latest.run(Promise.resolve()), /must be a function/);
});

finish();
