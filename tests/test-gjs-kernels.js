// Kernels as functions, and their arguments.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {assertPoisons} from './support/gjs.js';
import {assert, assertEqual, assertFails, finish, sleep, test} from './support/tap.js';

const context = await Gocl.Context.open();
const program = await context.build(`
    typedef float real;
    typedef struct { int a; float b; } Pair;
    kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }
    kernel void wide(global ulong *out, long a, ulong b, uint c)
    { out[0] = a; out[1] = b; out[2] = c; }
    kernel void vector(global int4 *out, int4 v) { *out = v; }
    kernel void unknown(global float *out, real r, Pair p) { *out = r + p.a + p.b; }
    kernel void is_null(global int *out, global int *maybe) { *out = maybe == 0; }
    kernel void ids(global int *out)
    { out[get_global_id(1) * 4 + get_global_id(0)] = get_local_size(0); }
    kernel void reverse(global int *x, local int *scratch)
    {
        scratch[get_local_id(0)] = x[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        x[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
    }`);
const {scale, wide, vector, unknown, is_null: isNull, ids, reverse} = program.kernels;
const ones = () => context.upload(new Float32Array([1, 1]));

await test('arguments go by position or by name, and launches keep their order', async () => {
    const x = await ones();

    scale(2, x, 2);
    scale([1], {by: 3, x});
    scale.kernel.call(Gocl.Range.new_1d(2), x, 0.5);
    assertEqual(await x.download(), new Float32Array([3, 1]));
});

await test('a launch takes a local size and an offset', async () => {
    const out = context.buffer('int', 8);

    await ids({global: [4, 1], local: [2, 1], offset: [0, 1]}, out);
    assertEqual(await out.download(), new Int32Array([0, 0, 0, 0, 2, 2, 2, 2]));
});

await test('64-bit integers arrive exactly, or are refused', async () => {
    const out = context.buffer(BigUint64Array, 3);

    await wide(1, out, -(2n ** 63n), 2n ** 64n - 1n, 2 ** 32 - 1);
    assertEqual(await out.download(),
        new BigUint64Array([2n ** 63n, 2n ** 64n - 1n, 2n ** 32n - 1n]));
    await assertFails(() => wide(1, out, 0, 2n ** 64n, 0), /too large/);
    await assertFails(() => wide(1, out, -(2n ** 63n) - 1n, 0, 0), /too large/);
    await assertFails(() => wide(1, out, 0, -1n, 0), /ulong b.*outside the range/);
    await assertFails(() => wide(1, out, 0, 0, NaN), /uint c.*not a whole number/);
});

await test('a vector takes numbers, never the bits of another type', async () => {
    const out = context.buffer('int', 4);

    for (const v of [[1, -2, 3n, 4], new Float32Array([1, -2, 3, 4])]) {
        await vector(1, out, v);
        assertEqual(await out.download(), new Int32Array([1, -2, 3, 4]));
    }
    await assertFails(() => vector(1, out, [1, 2]), /takes 4 numbers, not 2/);
    await assertFails(() => vector(1, out, [1, 2, 3, '4']), /int4 v.*numbers, not a string/);
    await assertFails(() => vector(1, out, [1, 2, 3, 0.5]), /int4 v.*0.5 is not a whole/);
});

await test('a typedef takes Gocl.typed() too, and a struct takes bytes', async () => {
    const out = context.buffer('float', 1);
    const pair = new DataView(new ArrayBuffer(12), 4);

    new Int32Array(pair.buffer)[1] = 20;
    new Float32Array(pair.buffer)[2] = 0.25;
    await unknown(1, out, Gocl.typed('float', 1.5), pair);
    assertEqual(await out.download(), new Float32Array([21.75]));
    await unknown(1, out, Gocl.typed(Float32Array, 2), new Int32Array([3, 0]));
    assertEqual(await out.download(), new Float32Array([5]));
    await unknown(1, out, Gocl.typed('float', 0), Gocl.typed('int2', [9, 0]));
    assertEqual(await out.download(), new Float32Array([9]));
    await assertFails(() => Gocl.typed('real', 1), /'real' is not a scalar or vector type/);
});

await test('a call sets its kernel\'s arguments, and lookups share none', async () => {
    const [x, y] = [await ones(), await ones()];
    const [first, second] = [program.kernels.scale, program.kernels.scale];

    await first(2, x, 2);
    await second(2, {x: y, by: 3});
    await first.kernel.run(null, 1);
    await second.kernel.run(null, 1);
    assertEqual([await x.download(), await y.download()],
        [Float32Array.of(4, 2), Float32Array.of(9, 3)]);

    await first(2, y, 5);
    await first.kernel.run(null, 1);
    await second.kernel.call(2, x, 10);
    await second.kernel.run(null, 1);
    assertEqual([await x.download(), await y.download()],
        [Float32Array.of(400, 20), Float32Array.of(225, 15)]);
});

await test('null is a null pointer, and Gocl.local() is local memory', async () => {
    const x = await context.upload(new Int32Array([5, 6, 7, 8]));

    await isNull(1, x, null);
    await reverse({global: 4, local: 2}, x, Gocl.local(8));
    assertEqual(await x.download(), new Int32Array([6, 1, 8, 7]));
});

await test('a Float64Array for a float pointer is an error that says so', async () => {
    const doubles = new Float64Array(2);

    await assertFails(async () => scale(2, await context.upload(doubles), 1),
        /float ?\* ?x.*holds double, not float/);
    await assertFails(() => scale(2, doubles, 1), /float ?\* ?x.*a buffer, not a Float64Array/);
});

await test('a mistake in a call rejects, and names its cause', async () => {
    const x = await ones();

    for (const [args, message] of [
        [[2, x], /takes 2 arguments, not 1/],
        [[2, x, 1, undefined], /takes 2 arguments, not 3/],
        [[2, x, undefined], /float by.*missing/],
        [[2, {x}], /float by.*missing/],
        [[2, {x, by: 1, bye: 1}], /bye/],
        [[2, x, '1'], /not a string/],
        [[2, x, {}], /cannot be an Object/],
        [[2, Promise.resolve(x), 1], /cannot be a Promise/],
        [[2, context, 1], /not GoclContext/],
        [[x, 1], /takes 2 arguments|global size/],
        [[{}, x, 1], /global size must be a whole number, not undefined/],
        [[NaN, x, 1], /not NaN/],
        [[1.5, x, 1], /not 1.5/],
        [[[2, -1], x, 1], /global size is negative/],
        [['2', x, 1], /not the string '2'/],
        [[{global: 2, locale: 1}, x, 1], /no option 'locale'/],
        [[{global: 2, wait: [null]}, x, 1], /holds null/],
    ]) {
        const error = await scale(...args).then(() => null, e => e);

        assert(error instanceof Gocl.Error && message.test(error.message), `${message}: ${error}`);
    }
    assertEqual(await x.download(), new Float32Array([1, 1]));
});

await test('a launch that waits can be cancelled, and then never runs', async () => {
    const x = await ones();
    const userEvent = Gocl.UserEvent.new();
    const cancellable = new Gio.Cancellable();
    const wait = [userEvent.get_event()];
    const dropped = scale({global: 2, wait, cancellable}, x, 5).catch(e => e);
    let hasRun = false;
    const kept = scale({global: 2, wait}, x, 2).then(() => (hasRun = true));

    await sleep(20);
    assert(!hasRun);
    cancellable.cancel();
    userEvent.complete(null);
    assert((await dropped).matches(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED));
    await kept;
    assertEqual(await x.download(), new Float32Array([2, 2]));
});

await test('kernels lists the kernels, and follows a rebuild', async () => {
    const named = await context.build(['kernel void NAME', '(global int *x) {}'],
        {options: '-DNAME=first'});

    assertEqual(Object.keys(await named.kernels), ['first']);
    await assertFails(() => named.kernels.second, /second.*first/);
    await named.kernels.first(1, null);
    await named.build('-DNAME=second');
    await assertFails(() => named.kernels.first, /first.*second/);
    assertEqual(named.kernels.second.kernel.name, 'second');
});

await test('a program is loaded from a path or a file, or fails with its cause', async () => {
    GLib.file_set_contents('é k.cl', 'kernel void k(global int *x) { *x = VALUE; }');
    const uri = Gio.File.new_for_path('é k.cl').get_uri();
    for (const file of ['é k.cl', Gio.File.new_for_path('é k.cl'), uri]) {
        const out = context.buffer('int', 1);

        await (await context.load(file, {options: '-DVALUE=7'})).kernels.k(1, out);
        assertEqual(await out.download(), new Int32Array([7]));
    }
    const error = await assertFails(() => context.load('é k.cl'), /VALUE/);

    assert(error.matches(Gocl.Error, Gocl.Error.BUILD_PROGRAM));
    await assertFails(() => context.load('absent.cl'), /absent\.cl/);
    await assertFails(() => context.load('é k.cl', '-DVALUE=7'), /Options go in an object/);
});

await test('a refused launch fails the download that follows it', async () => {
    const x = await ones();
    const array = Gocl.Array.new_for_buffer(x);

    scale.kernel.set_arguments([x, 2]);
    for (const [step, message] of [
        [() => scale.kernel.run(null, -1), /negative/],
        [() => scale({global: 3, local: 2}, x, 2), /local size/],
        [() => scale({global: 3, local: 2, wait: []}, x, 2), /local size/],
        [() => scale({global: 2, queue: x}, x, 2), /Queue/],
        [() => scale(2, x, 'two'), /not a string/],
        [() => scale(2, x), /takes 2 arguments/],
        [() => scale(2, array), /takes 2 arguments/],
        [() => scale(2, {x, bye: 2}), /bye/],
        [() => scale(2, {y: x, by: 2}), /'y'/],
        [() => scale(x, 2), /global size/],
    ])
        await assertPoisons(x, step, message);
});

await test('a misshapen call poisons all the memory that it was given', async () => {
    const {add} = (await context.build(`
        kernel void add(int n, global const float *a, global float *out)
        { *out = *a + n; }`)).kernels;
    const [a, out] = [await ones(), await ones()];

    for (const [args, message] of [
        [[2, 1, out], /takes 3 arguments/],
        [[2, a, out, 1], /int n/],
        [[2, [1, a, out]], /int n/],
        [[2, 1, {a, out}], /float \*a/],
        [[2, {n: 1, a: out}], /missing/],
        [[{n: 1, a, out}], /'n'/],
        [[{global: 2, n: 1, a, out}], /'n'/],
    ])
        await assertPoisons(out, () => add(...args), message);
});

await test('a refused launch spares what the kernel only reads', async () => {
    const {sum} = (await context.build(`
        kernel void sum(global const float *a, constant float *b, global float *out, int n)
        { *out = *a + *b + n; }`)).kernels;
    const [a, b, out] = [await ones(), await ones(), await ones()];

    for (const args of [[a, b, out, 0.5], [{out, b, a, n: 0.5}]]) {
        let inputs;

        await assertPoisons(out, () => {
            const refusal = sum(1, ...args);

            inputs = Promise.all([a.download(), b.download()]);
            return refusal;
        }, /whole number/);
        assertEqual(`${await inputs}`, '1,1,1,1');
    }
});

finish();
