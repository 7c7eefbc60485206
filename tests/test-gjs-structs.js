// Typedefs, enums and structs as arguments and as elements, and the checked mode.

import Gocl from 'gi://Gocl';

import {assert, assertEqual, assertFails, finish, test} from './support/tap.js';

const context = await Gocl.Context.open();
const {kernels} = await context.build(`
    typedef float real;
    typedef ulong u64;
    typedef enum { ADD, SCALE = 10 } Mode;
    typedef struct { char tag; float2 at; } Point;
    typedef struct { Point corners[2]; real weight; } Box;
    kernel void named(global real *out, real r, u64 n, Mode mode) { *out = r + n + mode; }
    kernel void weigh(global float *out, Box box)
    { *out = box.weight * (box.corners[1].at.y - box.corners[0].at.y) + box.corners[1].tag; }
    kernel void move(global Point *points) { points[get_global_id(0)].at.x += 1; }
    kernel void alone(Point point) {}
    kernel void count(global int *x) { x[get_global_id(0)] = 1; }`);
const out = context.buffer('float', 1);
const box = {corners: [{tag: 0, at: [0, 1]}, {tag: 3, at: Float32Array.of(0, 5)}], weight: 0.5};

await test('typedefs and enums take plain numbers, and convert a typed array', async () => {
    for (const two of [2, 2n, Int32Array.of(2), Gocl.typed('float', 2)]) {
        await out.fill(0);
        await kernels.named(1, out, two, 4n, 10);
        assertEqual(await out.download(), Float32Array.of(16));
    }
    await assertFails(() => kernels.named(1, out, 0, -1, 0), /u64 n.*range/);
    await assertFails(() => kernels.named(1, context.buffer('double', 1), 0, 0, 0), /double/);
});

await test('a struct takes an object, nested and with arrays', async () => {
    for (const args of [[out, box], [{box, out}]]) {
        await out.fill(0);
        await kernels.weigh(1, ...args);
        assertEqual(await out.download(), Float32Array.of(5));
    }
});

await test('a wrong member of a struct is named', async () => {
    for (const [wrong, message] of [
        [{corners: box.corners}, /weight/],
        [{...box, wieght: 1}, /wieght/],
        [{...box, weight: undefined}, /weight.*undefined/],
        [{...box, weight: '1'}, /weight/],
        [{...box, weight: out}, /weight.*Gocl.Buffer/],
        [{...box, corners: [box.corners[0]]}, /corners/],
        [{...box, corners: [box.corners[0], {tag: 300, at: [0, 0]}]}, /tag/],
    ])
        await assertFails(() => kernels.weigh(1, out, wrong), message);
});

await test('one object is a kernel\'s only struct, unless it names the argument', async () => {
    await kernels.alone(1, box.corners[0]);
    await kernels.alone(1, {point: box.corners[0]});
    await assertFails(() => kernels.alone(1, {tag: 1}), /\bat\b/);
});

await test('an argument\'s type tells its layout, and packs and unpacks elements', async () => {
    const type = kernels.move.kernel.get_argument_data_type(0);
    const points = context.buffer(type, 3);

    assertEqual(JSON.stringify(type.layout), JSON.stringify({
        name: 'Point',
        size: 16,
        members: {
            tag: {offset: 0, name: 'char', size: 1},
            at: {offset: 8, name: 'float2', size: 8},
        },
    }));
    await points.fill({tag: -1, at: [1, 2]});
    await points.upload([{tag: 7, at: [3, 4]}], {offset: 2});
    await kernels.move(points.length, points);
    assertEqual(JSON.stringify(type.unpack(await points.download({offset: 1}))),
        '[{"tag":-1,"at":[2,2]},{"tag":7,"at":[4,4]}]');
    await assertFails(() => type.unpack(new Uint8Array(17)), /17 bytes.*Point/);
    await assertFails(() => kernels.count(1, points), /Point/);
});

await test('in a checked context, a write past a buffer is an error', async () => {
    const checked = await Gocl.Context.open({checked: true});
    const {count} = (await checked.build(
        'kernel void count(global int *x) { x[get_global_id(0)] = 1; }')).kernels;
    const error = await assertFails(() => count(5, checked.buffer('int', 4)), /'count'.*\bx\b/);

    assert(error.matches(Gocl.Error, Gocl.Error.OUT_OF_BOUNDS));
    await count(4, checked.buffer('int', 4));
    await assertFails(() => Gocl.Context.open({checked: 'no'}), /'checked' must be true or false/);
});

finish();
