// Tensors from GJS. The C and Python tests check the operations themselves.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {skipWithoutFft} from './support/gjs.js';
import {assert, assertEqual, assertFails, finish, sourcePath, test} from './support/tap.js';

const context = await Gocl.Context.open();
const x = await context.tensor(new Float32Array([1, 2, 3, 4, 5, 6]), {shape: [2, 3]});

async function assertHolds(tensor, dtype, nested) {
    assertEqual([tensor.dtype, await tensor.tolist()], [dtype, nested]);
}

await test('an expression of methods gives a typed array', async () => {
    assertEqual(await x.sub(x.mean({axis: 0})).pow(2).sum({axis: 1}).download(),
        Float32Array.of(6.75, 6.75));
    assertEqual([x.shape, x.T.shape, x.size, `${x}`],
        [[2, 3], [3, 2], 6, '[Gocl.Tensor float32 [2, 3]]']);
});

await test('typed arrays keep their type, and big ones their content', async () => {
    for (const data of [
        ...[Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array]
            .map(Class => Class.of(1, -2, 300)),
        BigInt64Array.of(-(2n ** 63n)), BigUint64Array.of(2n ** 64n - 1n), new Int32Array(0),
        new Int32Array(2 ** 19 + 1).map((_, i) => i).subarray(1),
    ]) {
        const tensor = await context.tensor(data);
        const into = new data.constructor(data.length);

        assertEqual([await tensor.download(), await tensor.download({into})], [data, data]);
    }
    await assertFails(() => x.download({into: new Int32Array(6)}), /holds float32/);
    await assertFails(() => x.download({into: new Float32Array(5)}), /20 bytes/);
});

await test('nested arrays, bytes, buffers and arrays become tensors', async () => {
    const ints = Int32Array.of(1, 2);

    await assertHolds(await context.tensor([[1, 2.5], [3, 4]]), 'float32', [[1, 2.5], [3, 4]]);
    await assertHolds(await context.tensor(7n), 'int64', 7n);
    await assertHolds(await context.tensor([true, false]), 'bool', [true, false]);
    await assertHolds(await context.tensor([0.5, -3], {dtype: 'float16'}), 'float16', [0.5, -3]);
    await assertHolds(await context.tensor([[], []], {dtype: Int8Array}), 'int8', [[], []]);
    await assertHolds(await context.tensor(ints, {dtype: 'float'}), 'float32', [1, 2]);
    await assertHolds(await context.tensor(ints.buffer, {dtype: 'int16'}), 'int16', [1, 0, 2, 0]);
    await assertHolds(await context.tensor(Float32Array.of(1, 2), {dtype: 'complex64'}),
        'complex64', [[1, 2]]);
    for (const data of [await context.upload(ints), await context.array(ints)])
        await assertHolds(await context.tensor(data, {shape: [2, -1]}), 'int32', [[1], [2]]);
});

await test('wrong data, shapes and types are errors', async () => {
    for (const [call, message] of [
        [() => context.tensor([[1, 2], [3]]), /axis 1.*length 2/],
        [() => context.tensor([1, [2]]), /axis 1/],
        [() => context.tensor(['1']), /string/],
        [() => context.tensor([0.5], {dtype: 'int32'}), /whole number/],
        [() => context.tensor([300], {dtype: 'uint8'}), /range/],
        [() => context.tensor(new Float32Array(5), {shape: [2, 3]}), /5.*2.*3/],
        [() => context.tensor(new ArrayBuffer(3), {dtype: 'int16'}), /3 bytes/],
        [() => context.tensor([1], {dtype: 'real'}), /real/],
        [() => context.tensor([1], {type: 'int'}), /no option 'type'/],
        [() => x.add(x.T), /2, 3.*3, 2/],
        [() => x.add(), /takes 1 argument, not 0/],
        [() => x.sqrt(2), /takes 0 arguments, not 1/],
        [() => x.add([1, 2, 3]), /context.tensor\(\)/],
        [() => x.add('1'), /string/],
        [() => x.add(context.tensor([1])), /await/],
        [() => x.sum({axes: 0}), /no option 'axes'/],
        [() => x.sum({axis: 2}), /axis/],
        [() => x.sum({axis: 0.5}), /whole number/],
        [() => x.sum({keepdims: 'no'}), /true or false/],
        [() => x.sort(0, {axis: 1}), /'axis'/],
        [() => x.item(), /shape \[2,3\]/],
        [() => x.max() > 0, /item\(\)/],
        [() => x + 1, /add\(\)/],
        [() => context.uniform([2]), /'key' is missing/],
    ])
        await assertFails(call, message);
});

await test('every operation of the table is a method and a static function', () => {
    const declarations = new TextDecoder().decode(
        GLib.file_get_contents(sourcePath('bindings/gjs/types/introspected.d.ts'))[1]);

    for (const op of Object.values(Gocl.TensorOp).filter(Number.isInteger)) {
        const name = Gocl.tensor_op_get_name(op);
        const operand = /bitwise/.test(name) ? x.astype('int32') : x;
        const operands = Array(Gocl.tensor_op_get_arity(op)).fill(operand);
        const declared = operands.map((_, i) => `${'abc'[i]}: Operand`).join(', ');

        assertEqual(operand[name](...operands.slice(1)).shape, [2, 3], name);
        assertEqual(Gocl.Tensor[name](...operands).shape, [2, 3], name);
        assert(declarations.includes(`static ${name}(${declared})`), `${name} is declared wrongly`);
    }
});

await test('a whole number is an integer, however JavaScript holds it', async () => {
    const ints = context.arange(3);

    assertEqual([3, Math.sqrt(9), 3n, true, 0.5].map(n => ints.mul(n).dtype.replace('64', '32')),
        ['int32', 'int32', 'int32', 'int32', 'float32']);
    await assertHolds(ints.astype('int64').add(2 ** 40).slice('1'), 'int64', 2n ** 40n + 1n);
    await assertFails(() => ints.add(2 ** 40), /outside the range/);
    await assertHolds(Gocl.Tensor.sub(1e30, x.slice('0, :1')), 'float32', [Math.fround(1e30)]);
});

await test('the creators take options', async () => {
    await assertHolds(context.zeros(2).add(context.ones([1])).add(context.full([2], 0.5)),
        'float32', [1.5, 1.5]);
    await assertHolds(context.arange(1, 2, 0.5).add(context.linspace(0, 1, 2)),
        'float32', [1, 2.5]);
    await assertHolds(context.eye(1, {columns: 2, diagonal: 1, dtype: 'bool'}), 'bool',
        [[false, true]]);
    const draw = key => context.uniform(99, {key, low: 2, high: 3}).download();

    assertEqual(await draw(1), await draw(1));
    assert(`${await draw(1)}` !== `${await draw(2)}`);
    assert((await draw(1)).every(n => n >= 2 && n < 3));
    assertEqual(context.normal([4, 2], {key: 1}).shape, [4, 2]);
    assertEqual(context.integers(1, {key: 1, high: 9}).dtype, 'int32');
});

await test('parameters with defaults go by position or by name', async () => {
    await assertHolds(x.sum(0, {keepdims: true}), 'float32', [[5, 7, 9]]);
    await assertHolds(x.argmax(), 'int64', 5n);
    await assertHolds(x.std({axis: 1, correction: 1}), 'float32', [1, 1]);
    await assertHolds(x.cumsum(1).sort({descending: true}), 'float32', [[6, 3, 1], [15, 9, 4]]);
    await assertHolds(Gocl.Tensor.concat([x, x], {axis: 1}).slice('0, 2:5').pad(1), 'float32',
        [0, 3, 1, 2, 0]);
    await assertHolds(x.reshape(-1).windows({length: 2, step: 3}), 'float32', [[1, 2], [4, 5]]);
    await assertHolds(x.map('x * k + y', {k: 2, y: x}, {dtype: 'int16'}).slice('0'), 'int16',
        [3, 6, 9]);
    assertEqual(await (await x.select(x.gt(4))).download(), Float32Array.of(5, 6));
});

await test('Fourier transforms go along the last axis, or those that are named', async () => {
    skipWithoutFft(context);
    const pair = x.slice(':, :2');

    await assertHolds(pair.rfft(), 'complex64', [[[3, 0], [-1, 0]], [[9, 0], [-1, 0]]]);
    await assertHolds(pair.fft([0, 1]).real(), 'float32', [[12, -2], [-6, 0]]);
    await assertHolds(pair.rfft().irfft({length: 2}), 'float32', [[1, 2], [4, 5]]);
    await assertHolds(context.fft_frequencies(4, {spacing: 0.25}).fft_shift(), 'float32',
        [-2, -1, 0, 1]);
    await assertFails(() => x.fft({norm: 'ortho'}), /Gocl.FftNorm/);
});

await test('a kernel that writes a tensor changes no earlier value', async () => {
    const {twice} = (await context.build(
        'kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }')).kernels;
    const y = x.T.add(1);
    const before = y.copy();

    twice(y.size, y);
    assertEqual([await y.download(), await before.download()],
        [Float32Array.of(4, 10, 6, 12, 8, 14), Float32Array.of(2, 5, 3, 6, 4, 7)]);
    await assertFails(() => twice(1, context.arange(1)), /int/);
});

await test('a tensor is saved and loaded, and a read can be cancelled', async () => {
    const cancellable = new Gio.Cancellable();
    const download = x.exp().download({cancellable});

    cancellable.cancel();
    await assertFails(() => download, /cancelled/i);
    await x.save('é x.npy');
    await assertHolds(await context.load_tensor('é x.npy'), 'float32', await x.tolist());
});

await test('a loop that drops its tensors runs in flat memory', async () => {
    const residentMiB = () => /VmRSS:\s*(\d+)/.exec(
        new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]))[1] / 1024;
    let y = context.zeros(2 ** 20);
    let before;

    for (let i = 0; i < 300; i++) {
        y = y.add(1);
        await y.wait();
        if (i === 20)
            before = residentMiB();
    }
    assert(residentMiB() - before < 300, `Memory grew from ${before} to ${residentMiB()} MiB`);
    assertEqual(await y.slice('-1').item(), 300);
});

finish();
