// Graphs from GJS.

import Gio from 'gi://Gio';
import Gocl from 'gi://Gocl';

import {assertPoisons} from './support/gjs.js';
import {assertEqual, assertFails, finish, sleep, test} from './support/tap.js';

const context = await Gocl.Context.open();
const {next: step} = (await context.build(`
    kernel void next(global const int *from, global int *to, int2 by)
    { to[get_global_id(0)] = from[get_global_id(0)] * by.x + by.y; }`)).kernels;
const ints = (...values) => context.upload(Int32Array.from(values));
const v = context.buffer('int', 2);
const graph = context.graph()
    .launch(step, 2, Gocl.slot('u'), v, Gocl.slot('by'))
    .launch(step.kernel, {global: 2}, {by: [1, 0], from: v, to: Gocl.slot('u')})
    .build();

await test('slots take their values by name or by position, and a run repeats', async () => {
    const u = await ints(1, 2);

    await graph.run({u, by: [1, 1]}, {repeat: 500});
    assertEqual(await u.download(), Int32Array.of(501, 502));
    graph.run([Gocl.Array.new_for_buffer(u), Int32Array.of(2, 0)]);
    assertEqual(await u.download(), Int32Array.of(1002, 1004));
});

await test('copies and fills count elements', async () => {
    const [a, b] = [await ints(1, 2, 3, 4), context.buffer('int', 4)];

    await context.graph()
        .fill(b, 9)
        .copy(a, Gocl.slot('b'), {offset: 2, target_offset: 1, length: 1})
        .fill(Gocl.slot('b'), Gocl.slot('value'), {offset: 3, type: 'int'})
        .fill(a)
        .build().run({b, value: 7});
    assertEqual([await a.download(), await b.download()],
        [new Int32Array(4), Int32Array.of(9, 3, 9, 7)]);
    await assertFails(() => context.graph().fill(Gocl.slot('b'), 0, {offset: 1}), /'type'/);
    await assertFails(() => context.graph().copy(a, context.buffer('float', 4)), /int.*float/);
});

await test('a missing, unknown or mistyped slot is named, and fails what follows', async () => {
    const u = await ints(1, 2);

    for (const [args, message] of [
        [[{u}], /'by'/],
        [[{u, by: undefined}], /'by'/],
        [[{u, by: [1, 1], bye: 1}], /'bye'/],
        [[{u, by: 'x'}], /'by'/],
        [[{u, by: [1, 1]}, {repeat: -1}], /'repeat' is negative/],
        [[{u, by: [1, 1]}, {repaet: 1}], /'repaet'/],
        [[u, [1, 1]], /in an object or an array/],
    ])
        await assertPoisons(u, () => graph.run(...args), message);
    u.close();
    await assertFails(() => graph.run({u, by: [1, 1]}), /'u'.*closed/);
});

await test('a wrong step is an error when it is recorded', async () => {
    await assertFails(() => context.graph().launch('next', 2, v, v, [1, 1]), /program.kernels/);
    await assertFails(() => context.graph().launch(step, 2, v, v), /takes 3 arguments/);
    await assertFails(() => context.graph().launch(step, {global: 2, wait: []}, v, v, [1, 1]),
        /no option 'wait'/);
});

await test('a run waits for events, reports progress, and can be cancelled', async () => {
    const u = await ints(1, 2);
    const start = Gocl.UserEvent.new();
    const cancellable = new Gio.Cancellable();
    let hasRun = false;
    const run = graph.run({u, by: [1, 1]}, {wait: [start.get_event()]}).then(() => (hasRun = true));

    await sleep(20);
    assertEqual(hasRun, false);
    start.complete(null);
    await run;
    assertEqual(await u.download(), Int32Array.of(2, 3));
    await assertFails(() => graph.run({u, by: [1, 0]},
        {repeat: 2 ** 30, cancellable, progress: () => cancellable.cancel()}), /cancelled/i);
});

finish();
