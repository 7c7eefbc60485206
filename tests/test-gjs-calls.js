// What the overrides do to every introspected function.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {runScript} from './support/gjs.js';
import {assert, assertEqual, assertFails, finish, test} from './support/tap.js';

const context = await Gocl.Context.new(Gocl.DeviceType.DEFAULT);
const device = context.get_device_by_index(0);
const program = await context.build('kernel void count(global int *x) { atomic_inc(x); }');

await test('a call gives a promise, or takes a callback', async () => {
    const buffer = await context.upload(new Uint8Array([1, 2]));

    assertEqual((await buffer.read(1, -1)).toArray(), new Uint8Array([2]));
    for (const cancellable of [[], [null], [new Gio.Cancellable()]]) {
        const result = await new Promise(resolve => {
            assertEqual(buffer.read(0, 1, ...cancellable, (_, value) => resolve(value)), undefined);
        });

        assertEqual(buffer.read_finish(result).toArray(), new Uint8Array([1]));
    }
});

await test('functions outside a class give promises too', async () => {
    assert((await Gocl.list_devices()).some(info => info.get_name() === device.get_name()));
});

await test('Gio._promisify() does no harm', async () => {
    Gio._promisify(Gocl.Buffer.prototype, 'read');
    assertEqual((await context.buffer('int', 1).read(0, -1)).get_size(), 4);
});

await test('a rejection is a GLib.Error with the stack of the call', async () => {
    const cancellable = new Gio.Cancellable();
    const readTooMuch = () => context.buffer('int', 1).read(0, 5);
    const error = await assertFails(readTooMuch, /5/);

    assert(error instanceof GLib.Error && error.matches(Gocl.Error, Gocl.Error.INVALID_ARGUMENT));
    assert(error.stack.includes('readTooMuch'), error.stack);
    cancellable.cancel();
    assert((await assertFails(() => Gocl.Context.open({cancellable}), /cancelled/))
        .matches(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED));
});

await test('a wait list may be null or left out', async () => {
    const x = context.buffer('int', 1);
    const kernel = program.get_kernel('count');

    kernel.set_arguments([x]);
    for (const wait of [[null], [undefined], [], [[]]]) {
        kernel.run_in_device_sync(device, 1, 0, ...wait);
        await kernel.run_in_device(device, 1, 0, ...wait).wait();
        await device.get_default_queue().launch(kernel, 1, ...wait).wait();
    }
    assertEqual(await x.download(), new Int32Array([12]));
    await assertFails(() => kernel.run_in_device(device, 1, 0, [null]), /holds null/);
});

await test('a size that is negative, NaN or missing is an error that names it', async () => {
    for (const [size, message] of [
        [-1, /Gocl\.Buffer\.new\(\): 'size' is negative: -1/],
        [NaN, /'size' must be a whole number, not NaN/],
        [0.5, /not 0.5/],
        [Infinity, /not Infinity/],
        [2 ** 64, /too large/],
        [null, /not null/],
        [undefined, /'size' is missing/],
    ]) {
        await assertFails(() => Gocl.Buffer.new(context, 0, size), message);
    }
    await assertFails(() => Gocl.Range.new([1, NaN]), /not NaN/);
    await assertFails(() => context.buffer('int', 1).read(0, NaN), /not NaN/);
    assertEqual(Gocl.Buffer.new(context, 0, 3n).size, 3);
});

await test('what GJS would turn into another number is an error', async () => {
    await assertFails(() => Gocl.Context.open({type: 'gpu'}), /a Gocl.DeviceType, not the string/);
    await assertFails(() => context.buffer('int', 1, {flags: null}), /BufferFlags, not null/);
    await assertFails(() => program.get_kernel('count').set_argument_int32(0, [2 ** 31]),
        /too large/);
});

await test('a forgotten await, range or decoding is named', async () => {
    const x = context.upload(new Int32Array(1));
    const {count} = program.kernels;

    await assertFails(() => count(1, x), /argument 0 \(global int \*x\).*needs an await/);
    await assertFails(() => device.get_default_queue().read_buffer(x, 0, 4), /'buffer'.*await/);
    await assertFails(async () => count(await x), /global size .* not a Gocl.Buffer/);
    await assertFails(() => context.build(new Uint8Array(1)), /text, not a Uint8Array/);
});

await test('new Gocl.Kernel() works, or raises an error', async () => {
    const x = context.buffer('int', 1);

    await new Gocl.Kernel({program, name: 'count'}).call(3, x);
    assertEqual(await x.download(), new Int32Array([3]));
    await assertFails(() => new Gocl.Kernel({program, name: 'absent'}).call(1, x), /absent/);
    await assertFails(() => new Gocl.Kernel().call(1, x), /program/i);
});

// A crash, a hang or a critical warning fails this; an exception is the right answer.
await test('every method is safe on an object made with a bare new', () => {
    const output = runScript(`
        import Gocl from 'gi://Gocl';

        const {SIGNATURES} = imports.overrides._Gocl.signatures;
        let promises = 0;

        for (const owner of new Set(SIGNATURES.map(signature => signature.owner))) {
            const prototype = Gocl[owner]?.prototype;
            if (!prototype?.connect)
                continue;
            for (const name of Object.getOwnPropertyNames(prototype)) {
                const signature = SIGNATURES.find(s => s.owner === owner && s.name === name);
                const args = signature?.parameters.map(({kind, isList}) => isList ? [] : {
                    bytes: new Uint8Array(4), range: 1, signed: 0, unsigned: 0, value: 1,
                }[kind]) ?? [];
                let result;

                try {
                    result = new Gocl[owner]()[name]?.(...args);
                    await result;
                } catch {}
                if (signature?.finish) {
                    assert(result instanceof Promise, owner + '.' + name + ' gave no promise');
                    promises++;
                }
            }
        }
        assert(promises >= 7);`);

    assertEqual(output, '');
});

await test('promises settle in a loop of the script\'s own', () => {
    assertEqual(runScript(`
        import GLib from 'gi://GLib';
        import Gocl from 'gi://Gocl';

        const loop = new GLib.MainLoop(null, false);
        Gocl.Context.open().then(context => context.buffer('int', 2).download()).then(print)
            .finally(() => loop.quit());
        loop.run();`), '0,0\n');
});

await test('text with a NUL is refused, not cut short', async () => {
    const source = 'kernel void k(void) {}';

    for (const call of [
        () => context.build(`${source}\0 oops`),
        () => context.build(source, {options: '-w\0 -oops'}),
        () => context.load('a.cl\0b'),
        () => Gocl.Program.new(context, [source]).compile(null, null, {'a.h': '\0 oops'}),
        () => program.get_kernel('count\0s'),
        () => Gocl.Array.new(context, 'int', 1).map('x\0 + 1'),
    ])
        await assertFails(call, /NUL/);
});

finish();
