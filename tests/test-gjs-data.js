// Typed arrays in and out of buffers.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {assertPoisons, sharesMemory} from './support/gjs.js';
import {assert, assertEqual, assertFails, finish, skip, test} from './support/tap.js';

const context = await Gocl.Context.open();
const queue = context.get_device_by_index(0).get_default_queue();
const {add} = (await context.build(
    'kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }')).kernels;

// Many slices, and not a whole number of them.
const big = new Int32Array(2 ** 20 + 3).map((_, i) => i);

function needSharing() {
    if (!sharesMemory())
        skip('this GJS copies the memory of a GLib.Bytes');
}

await test('every typed array comes back as its own type', async () => {
    for (const array of [
        ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array,
            Uint32Array, Float32Array, Float64Array].map(Class => new Class([1.5, -2, 300, NaN])),
        ...[BigInt64Array, BigUint64Array].map(Class => new Class([-1n, 2n ** 62n + 1n])),
    ]) {
        for (const part of [array, array.subarray(1), array.subarray(0, 0)]) {
            const buffer = await context.upload(part);

            assertEqual(buffer.length, part.length);
            assertEqual(await buffer.download(), part);
            assertEqual(await Gocl.Buffer.new_from_bytes(context, 0, part).download(), part);
        }
        assertEqual(await context.buffer(array.constructor, 2).download(),
            new array.constructor(2));
    }
});

await test('plain bytes come back as a Uint8Array', async () => {
    const array = new Uint8Array([1, 2, 3]);

    for (const data of [array.buffer, new DataView(array.buffer), new GLib.Bytes(array)])
        assertEqual(await (await context.upload(data)).download(), array);
});

await test('offsets and lengths count elements', async () => {
    const buffer = context.buffer('short', 5);
    const into = new Int16Array(2);

    await buffer.upload(new Int16Array([7, 8]), {offset: 2});
    assertEqual(await buffer.download({offset: 1, length: 3}), new Int16Array([0, 7, 8]));
    assert(await buffer.download({offset: 3, into}) === into);
    assertEqual(into, new Int16Array([8, 0]));
});

await test('introspected calls take the bytes of a typed array, not its numbers', async () => {
    const floats = new Float32Array([1.5, 300]);
    const buffer = Gocl.Buffer.new(context, 0, 24);

    buffer.write_sync(0, floats);
    await buffer.write(8, floats);
    queue.write_buffer(buffer, 16, floats);
    assertEqual(Gocl.view(await buffer.read(0, -1), 'float'),
        new Float32Array([...floats, ...floats, ...floats]));

    const x = context.buffer('int', 1);

    add.kernel.set_argument_buffer(0, x);
    add.kernel.set_argument(1, new Int32Array([1000]));
    await add.kernel.run(null, 1);
    assertEqual(await x.download(), new Int32Array([1000]));
});

await test('data of the wrong kind or size is refused', async () => {
    const buffer = context.buffer('float', 2);

    await assertFails(() => buffer.upload(new Float64Array(1)),
        /holds float, so it takes a Float32Array, not a Float64Array/);
    await assertFails(() => buffer.download({into: new Int32Array(2)}), /not an Int32Array/);
    await assertFails(() => buffer.upload(new Float32Array(3)), /12/);
    await assertFails(() => buffer.download({length: -1}), /length is negative/);
    await assertFails(() => buffer.write(NaN, big), /'offset'.*not NaN/);
    await assertFails(() => context.upload([1, 2]), /must be a typed array.*not an Array/);
    await assertFails(() => context.buffer('real', 1), /not the string 'real'/);
    await assertFails(() => context.allocate('int', NaN), /not NaN/);
    await assertFails(() => Gocl.view(new GLib.Bytes([1, 2, 3]), 'int'), /3 bytes/);
    buffer.close();
    await assertFails(() => buffer.download(), /closed/);
});

// A change after the call shows in the result only if nothing was copied.
await test('allocated and downloaded arrays move with no copy', async () => {
    needSharing();
    const buffer = context.buffer('int', 2);
    const allocated = await context.allocate('int', 3);

    for (const array of [allocated.subarray(1), await buffer.download()]) {
        const userEvent = Gocl.UserEvent.new();

        add({global: 1, wait: [userEvent.get_event()]}, buffer, 0);
        const upload = buffer.upload(array);

        array.set([2, 3]);
        userEvent.complete(null);
        await upload;
        assertEqual(await buffer.download(), new Int32Array([2, 3]));
    }
});

await test('a download goes straight into an allocated array', async () => {
    needSharing();
    const buffer = await context.upload(new Int32Array([4, 5]));
    const whole = await context.allocate(Int32Array, 3);
    const download = buffer.download({into: whole.subarray(1)});

    // This is ordered after the read, and runs no callback.
    buffer.write_sync(0, new Int32Array(2));
    assertEqual(whole, new Int32Array([0, 4, 5]));
    await download;
});

await test('a big array is copied while the main loop runs', async () => {
    const huge = new Int32Array(2 ** 25).fill(1);
    const buffer = context.buffer('int', huge.length);
    const upload = buffer.upload(huge);

    await new Promise(resolve => GLib.idle_add(GLib.PRIORITY_LOW, () => void resolve()));
    huge[huge.length - 1] = 2;
    await upload;
    assertEqual(await buffer.download({offset: huge.length - 2}), new Int32Array([1, 2]));
    buffer.close();
});

await test('a big upload keeps its place in the order', async () => {
    const buffer = context.buffer('int', big.length);

    buffer.upload(big);
    add(big.length, buffer, 1);
    assertEqual(await buffer.download({into: new Int32Array(big.length)}), big.map(n => n + 1));
});

await test('a blocking call does not hang behind a big upload', async () => {
    const buffer = context.buffer('int', big.length);
    const upload = buffer.write(0, big);

    assertEqual(Gocl.view(buffer.read_sync(0, -1), 'int'), big);
    await upload;
});

await test('a cancelled big upload writes nothing', async () => {
    const buffer = context.buffer('int', big.length);
    const cancellable = new Gio.Cancellable();
    const upload = buffer.upload(big, {cancellable});

    cancellable.cancel();
    await assertFails(() => upload, /cancelled/i);
    await assertFails(() => buffer.upload(big, {cancellable}), /cancelled/i);
    assertEqual(await buffer.download(), new Int32Array(big.length));
});

await test('a big download is copied while the main loop runs', async () => {
    const buffer = await context.upload(new Int32Array(2 ** 24).fill(1));
    const into = new Int32Array(buffer.length);
    let isHalfDone = false;
    const timer = setInterval(() => (isHalfDone ||= into[0] === 1 && into.at(-1) === 0), 0);

    await buffer.download({into});
    clearInterval(timer);
    assert(isHalfDone && into.at(-1) === 1);
    assertEqual(await (await context.upload(big)).download(), big);
    buffer.close();
});

await test('an array that is detached during its upload fails the upload', async () => {
    const data = big.slice();

    if (!data.buffer.transfer)
        skip('this GJS cannot detach an ArrayBuffer');
    const upload = context.upload(data);

    data.buffer.transfer();
    await assertFails(() => upload, /detached/);
});

await test('fill() and copy_to() count elements, and have defaults', async () => {
    const [x, y] = [context.buffer('float', 4), context.buffer('float', 5)];

    x.fill(1.5);
    x.fill([2, 3], {offset: 2});
    x.copy_to(y);
    y.fill(undefined, {length: 1});
    x.copy_to(y, {offset: 2, target_offset: 4, length: 1});
    assertEqual(await y.download(), Float32Array.of(0, 1.5, 2, 3, 2));
    await assertPoisons(y, () => y.fill('1'), /string/);
    await assertPoisons(y, () => y.fill(Int32Array.of(1)), /holds float/);
    await assertPoisons(y, () => context.buffer('int', 5).copy_to(y), /holds int.*holds float/);
    await assertPoisons(x, () => y.copy_to(x), /20 bytes/);
    await assertFails(() => context.buffer('uchar', 1).fill(256), /range/);
    await assertFails(() => Gocl.Buffer.new(context, 0, 4).fill(1), /no element type/);
});

await test('a constructor keeps the data it was given', async () => {
    const data = (await context.allocate('int', 2 ** 22)).fill(7);
    const buffer = Gocl.Buffer.new_from_bytes(context, Gocl.BufferFlags.READ_WRITE, data);

    data.fill(0);
    assert((await buffer.download()).every(x => x === 7));
});

await test('a refused write fails the download that follows it', async () => {
    const x = await context.upload(new Int32Array([1, 2, 3]));
    const host = await Gocl.HostMemory.new(context, 4);

    for (const [step, message] of [
        [() => x.upload(new Int32Array(4)), /16 bytes/],
        [() => x.upload(new Float32Array(3)), /holds int/],
        [() => x.upload(new Int32Array(1), {ofset: 1}), /no option 'ofset'/],
        [() => x.write(0, new Int32Array(4)), /16 bytes/],
        [() => x.write(0, [1]), /typed array/],
        [() => x.write_from(-1, host), /negative/],
        [() => x.fill(0, -1, 7), /typed array/],
        [() => context.buffer('int', 3).copy_to(0, x, NaN, 4), /NaN/],
    ])
        await assertPoisons(x, step, message);
    await assertPoisons(x, () => {
        const refusal = context.buffer('int', 1).read_into(NaN, host);

        x.write_from(0, host).catch(() => {});
        return refusal;
    }, /NaN/);
});

await test('a write that a mapping refuses fails the download after the unmap', async () => {
    const x = context.buffer('int', 1);
    const mapping = await x.map(Gocl.MapFlags.READ, 0, -1);
    const refusal = assertFails(() => x.upload(Int32Array.of(1)), /mapped/);

    x.unmap(mapping).catch(() => {});
    await assertFails(() => x.download(), /depends on.*mapped/);
    await refusal;
});

await test('a cancelled write poisons nothing', async () => {
    const [x, cancellable] = [context.buffer('int', 1), new Gio.Cancellable()];

    cancellable.cancel();
    const refusal = assertFails(() => x.upload(Int32Array.of(1), {cancellable}), /cancelled/);

    assertEqual(await x.download(), Int32Array.of(0));
    await refusal;
});

await test('only memory that C can see may be written in place', async () => {
    const all = await context.allocate('int', 2);

    for (const unfit of [new Int32Array(2), new ArrayBuffer(8), all.subarray(1)]) {
        await assertFails(() => Gocl.HostMemory.new_over_bytes(context, unfit), /be copied/);
        await assertFails(() => Gocl.Buffer.new_over_bytes(context, 0, unfit), /be copied/);
        await assertFails(() => Gocl.Image.new_over_bytes(context, 0, {}, {}, unfit),
            /be copied/);
    }
    if (!sharesMemory())
        return;
    await (await context.upload(Int32Array.of(1, 2)))
        .read_into(0, Gocl.HostMemory.new_over_bytes(context, all));
    assertEqual(all, Int32Array.of(1, 2));
});

await test('a job returns what its array held at that time', async () => {
    const pool = Gocl.DevicePool.new([context.get_device_by_index(0)]);
    const [scratch, results] = [await context.allocate('int', 1), []];

    pool.connect('job', (_, job) => {
        scratch[0] = job.get_index();
        job.return_bytes(scratch);
        scratch[0] = -1;
    });
    pool.connect('result', (_, _index, bytes) => results.push(Gocl.view(bytes, 'int')[0]));
    await pool.run(3);
    assertEqual(results, [0, 1, 2]);
});

finish();
