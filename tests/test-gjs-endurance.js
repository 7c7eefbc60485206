// Long loops. GOCL_TEST_SECONDS=600 GOCL_TEST_TIMEOUT=900 gives the long form.

import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {runScript} from './support/gjs.js';
import {assert, assertEqual, finish, test} from './support/tap.js';

const MIB = 2 ** 20;
const SECONDS = Number(GLib.getenv('GOCL_TEST_SECONDS') ?? 3);

const context = await Gocl.Context.open();

function residentMiB() {
    const status = new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]);

    return Math.round(/VmRSS:\s*(\d+)/.exec(status)[1] / 1024);
}

// What a driver takes for itself differs by hundreds of MiB, so this counts the growth.
async function assertBounded(count, step) {
    await step();
    const before = residentMiB();
    let peak = before;

    for (let i = 0; i < count; i++) {
        await step();
        if (i % 8 === 0)
            peak = Math.max(peak, residentMiB());
        assert(peak - before < 150, `Memory grew by ${peak - before} MiB in ${i} steps`);
    }
    print(`# from ${before} MiB to at most ${peak} MiB`);
}

await test('10,000 dropped buffers of 1 MiB are freed', async () => {
    const data = await context.allocate('uchar', MIB);

    await assertBounded(10000, () => context.upload(data));
});

await test('dropped results and copies are freed', async () => {
    const data = new Uint8Array(2 * MIB);
    const buffer = await context.upload(data);

    await assertBounded(300, () => buffer.download());
    await assertBounded(300, () => buffer.upload(data));
    await assertBounded(300, () => context.allocate('uchar', MIB));
});

await test('closed memory, and a device\'s own, cause fewer collections', () => {
    runScript(`
        import Gocl from 'gi://Gocl';

        const context = await Gocl.Context.open();
        let collections = 0;

        function count(sharesHostMemory, use) {
            Object.assign(Gocl.DeviceInfo.prototype, {
                shares_host_memory: () => sharesHostMemory,
                get_global_memory_size: () => 2 ** 32,
            });
            collections = 0;
            for (let i = 0; i < 64; i++)
                use(context.buffer('uchar', 2 ** 25));
            return collections;
        }

        imports.system.gc = () => collections++;
        assertEqual(count(true, buffer => buffer.close()), 0);
        // Each of these counts 2 MiB, and so does the context.
        assertEqual(count(false, () => {}), 4);
        assertEqual(count(true, () => {}), 63);`);
});

await test('contexts that are used and dropped are freed, with their threads', async () => {
    const countThreads = () => Number(/Threads:\s*(\d+)/.exec(
        new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]))[1]);
    const use = async () => (await Gocl.Context.open()).buffer('int', 1).download();

    await use();
    const before = countThreads();
    let peak = before;

    // A driver may start threads of its own for each context, so the first few set the scale.
    for (let i = 0; i < 20; i++)
        await use();
    const allowed = Math.max(50, 3 * (countThreads() - before));

    for (let i = 0; i < 200; i++) {
        await use();
        peak = Math.max(peak, countThreads());
    }
    assert(peak - before <= allowed, `The threads grew from ${before} to ${peak}`);
});

// A large heap makes a sweep take several slices, between which GJS before 1.82 drops callbacks.
await test('a promise settles though the script\'s own garbage starts a collection', () => {
    assertEqual(runScript(`
        import Gocl from 'gi://Gocl';

        const buffer = (await Gocl.Context.open()).buffer('int', 1);
        const kept = [];

        for (let i = 0; i < 100; i++) {
            const download = buffer.download();

            for (let j = 0; j < 10000; j++)
                kept[(i * 10000 + j) % 400000] = new Map();
            new Uint8Array(2 ** 21);
            await download;
        }`), '');
});

await test('a loop of awaits never hangs', async () => {
    const {add} = (await context.build(
        'kernel void add(global int *x, int2 n) { *x += n.x - n.y; }')).kernels;
    const counter = context.buffer('int', 1);
    let launches = 0;
    const steps = [
        async () => {
            const x = await context.upload(new Int32Array(MIB / 4).fill(launches));

            await add(1, x, [3, 2]);
            assertEqual((await x.download())[0], launches + 1);
        },
        async () => {
            await add(1, counter, [3, 2]);
            launches++;
        },
    ];

    for (const step of steps) {
        const end = GLib.get_monotonic_time() + SECONDS * 1e6 / steps.length;
        let count = 0;

        for (; GLib.get_monotonic_time() < end; count++)
            await step();
        print(`# ${count} steps, then ${residentMiB()} MiB`);
    }
    assertEqual(await counter.download(), new Int32Array([launches]));
});

finish();
