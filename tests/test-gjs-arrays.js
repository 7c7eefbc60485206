// Gocl.Array from GJS.

import Gio from 'gi://Gio';
import Gocl from 'gi://Gocl';

import {assertEqual, assertFails, finish, test} from './support/tap.js';

const context = await Gocl.Context.open();
const x = await context.array(new Float32Array([3, -1, 2]));

await test('typed arrays go in and come out', async () => {
    assertEqual([x.length, x.element_type], [3, 'float']);
    assertEqual(await x.sort().download(), new Float32Array([-1, 2, 3]));
    for (const data of [new Int8Array([-3]), new BigUint64Array([2n ** 63n]), new Int32Array(0)])
        assertEqual(await (await context.array(data)).download(), data);
    await assertFails(() => context.array([1, 2]), /typed array, not an Array/);
});

await test('a type is a name or a class', async () => {
    for (const type of ['short', Int16Array])
        assertEqual(await x.map('x + i', type).download(), new Int16Array([3, 0, 4]));
});

await test('item() gives the result of a reduction', async () => {
    const wide = await context.array(new BigInt64Array([2n ** 60n, 1n]));

    assertEqual(await x.sum().item(), 4);
    assertEqual(await wide.sum().item(), 2n ** 60n + 1n);
    await assertFails(() => x.item(), /length 1, not 3/);
});

await test('an identity may be a number', async () => {
    assertEqual(await x.scan('a + b', 0, true).download(), new Float32Array([3, 2, 4]));
    for (const identity of [
        Float32Array.of(-Infinity), Float32Array.of(1e20), BigInt64Array.of(-(2n ** 63n)),
    ]) {
        const empty = await context.array(identity.subarray(1));

        assertEqual(await empty.reduce('max(a, b)', identity[0]).download(), identity);
    }
});

await test('an expression takes named numbers and arrays', async () => {
    const y = await context.array(new Float32Array([10, 20, 30]));

    assertEqual(await x.map('a * x + y', {a: 0.5, y}).download(),
        new Float32Array([11.5, 19.5, 31]));
    assertEqual(await x.map('x > limit', {limit: 2}, Uint8Array).download(),
        new Uint8Array([1, 0, 0]));
    await assertFails(() => x.map('x + a', {a: undefined}), /undefined/);
    await assertFails(() => x.map('x + y', {y: new Float32Array(3)}), /\by\b/);
});

await test('a filter gives a promise, with names or without', async () => {
    const cancellable = new Gio.Cancellable();

    assertEqual(await (await x.filter('x > 0')).download(), new Float32Array([3, 2]));
    assertEqual(await (await x.filter('x > t', {t: 2})).download(), new Float32Array([3]));
    assertEqual(x.filter_sync('x < t', {t: 3}).length, 2);
    cancellable.cancel();
    await assertFails(() => x.filter('x > t', {t: 2}, cancellable), /cancelled/);
});

await test('an array is an argument of a kernel', async () => {
    const {negate} = (await context.build(
        'kernel void negate(global float *x) { x[get_global_id(0)] *= -1; }')).kernels;
    const sorted = x.sort();

    negate(sorted.length, sorted);
    assertEqual(await sorted.download(), new Float32Array([1, -2, -3]));
    await assertFails(() => negate(3, x.map('x', 'int')), /holds int, not float/);
    await assertFails(() => negate(3, new Gocl.Array()), /GoclArray/);
});

await test('a mistake in an expression rejects the download', async () => {
    await assertFails(() => x.map('x + absent').sum().item(), /absent/);
});

await test('an identity that the elements cannot hold is refused', async () => {
    const bytes = await context.array(Uint8Array.of(3, 1, 2));

    for (const identity of [Infinity, NaN, 256, 256n, -1, 2.5]) {
        await assertFails(() => bytes.reduce('min(a, b)', identity), /identity.*uchar/);
        await assertFails(() => bytes.scan('min(a, b)', identity, true), /identity.*uchar/);
    }
    await assertFails(() => x.reduce('fmin(a, b)', 1e39), /identity.*1e\+39.*float/);
    assertEqual(await bytes.reduce('min(a, b)', 255).item(), 1);
    assertEqual(await (await context.array(Float32Array.of(-0))).reduce('a + b', -0).item(), -0);
});

await test('a download goes into an array of the same type and length', async () => {
    for (const into of [new Float32Array(3), await context.allocate('float', 3)]) {
        assertEqual(await x.map('x + 1').download({into}) === into, true);
        assertEqual(into, Float32Array.of(4, 0, 3));
    }
    await assertFails(() => x.download({into: new Int32Array(3)}), /holds float/);
    await assertFails(() => x.download({into: new Float32Array(2)}), /8 bytes.*12/);
});

await test('map() puts its result into "out", which may be its input', async () => {
    const y = await context.array(Float32Array.of(1, 2, 3));
    const shorts = Gocl.Array.new(context, 'short', 3);

    assertEqual(y.map('x * 2', {out: y}) === y, true);
    y.map('x + out', {out: x}, {out: shorts});
    assertEqual([await y.download(), await shorts.download()],
        [Float32Array.of(2, 4, 6), Int16Array.of(5, 3, 8)]);
    await assertFails(() => y.map('x', {out: y.sum()}), /1 elements, not 3/);
    await assertFails(() => y.map('x', {out: new Float32Array(3)}), /must be a Gocl.Array/);
    await assertFails(() => y.map('x', 'int', {out: y}), /holds float/);
    await assertFails(() => y.map('x', {into: y}), /does not use the array 'into'/);
});

await test('an operation can be cancelled', async () => {
    const [start, cancellable] = [Gocl.UserEvent.new(), new Gio.Cancellable()];
    const y = await context.array(Float32Array.of(1, 2, 3));

    context.get_device_by_index(0).get_default_queue()
        .fill_buffer(y.buffer, 0, 4, Float32Array.of(4), [start.get_event()]);
    const downloads = [
        y.sort({cancellable}), y.sum({cancellable}), y.map('x + 1', {cancellable}),
        y.scan('a + b', 0, true, {cancellable, priority: 100}),
    ].map(result => assertFails(() => result.download(), /cancelled/i));

    cancellable.cancel();
    start.complete(null);
    await Promise.all(downloads);
    assertEqual(await y.sort().download(), Float32Array.of(2, 3, 4));
});

await test('an array is no number until it is read', async () => {
    await assertFails(() => x.max() > 0, /item\(\)/);
    await assertFails(() => Math.sqrt(x.sum()), /item\(\)/);
    assertEqual(/Gocl.Array/.test(`${x}`), true);
});

finish();
