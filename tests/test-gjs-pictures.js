// Pictures from GJS. Other tests check the operations and the files themselves.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Gocl from 'gi://Gocl';

import {assert, assertEqual, assertFails, finish, test} from './support/tap.js';

const context = await Gocl.Context.open();
const LAYOUT = {width: 2, height: 2, format: 'gray8'};
const grey = await context.picture(Uint8Array.of(10, 20, 30, 40), LAYOUT);

async function assertHolds(picture, ...levels) {
    assertEqual(await picture.download(), Uint8Array.from(levels));
}

await test('typed arrays go in and out, with any stride', async () => {
    const floats = await context.picture(Float32Array.of(0.5, 9, 2),
        {width: 1, height: 2, format: Gocl.PixelFormat.GRAY_FLOAT, stride: 8});

    assertEqual(await floats.download(), Float32Array.of(0.5, 2));
    await assertHolds(await context.picture(grey.to_tensor()), 10, 20, 30, 40);
    assertEqual(`${floats}`, '[Gocl.Picture gray-float 1x2]');
    await assertFails(() => context.picture(new Float32Array(4), LAYOUT), /gray8 holds uint8/);
    await assertFails(() => context.picture(new Uint8Array(3), LAYOUT), /3/);
    await assertFails(() => context.picture(new Uint8Array(4)), /'width'/);
    await assertFails(() => context.picture(new Uint8Array(4), {...LAYOUT, format: 'x'}),
        /'format'/);
    await assertFails(() => context.picture('a.png', {width: 1}), /only for pixels/);
    await assertFails(() => context.picture(context), /source of a picture/);
});

await test('parameters go by position, by name or by default', async () => {
    await assertHolds(grey.flip(), 20, 10, 40, 30);
    await assertHolds(grey.flip('vertical'), 30, 40, 10, 20);
    await assertHolds(grey.resize(1, {filter: Gocl.ResizeFilter.AREA}), 25);
    await assertHolds(grey.convolve([[0, 0, 0], Float32Array.of(0, 2, 0), [0, 0, 0]]),
        20, 40, 60, 80);
    await assertHolds(grey.composite(grey, {mode: 'add', x: 1}), 10, 30, 30, 70);
    assertEqual(grey.rotate(45, {expand: false}).width, 2);
    await assertFails(() => grey.blur(), /'sigma' is missing/);
    await assertFails(() => grey.blur(-1), /blur, 'sigma' must be/);
    await assertFails(() => grey.blur(1, {sigma: 1}), /twice/);
    await assertFails(() => grey.blur({sigmas: 1}), /no parameter 'sigmas'/);
    await assertFails(() => grey.blur(1, 2), /Too many/);
});

await test('each parameter of each operation refuses a value of another type', async () => {
    for (const operation of Gocl.Picture.list_operations()) {
        for (const spec of Gocl.Picture.operation_dup_parameters(operation)) {
            const isList = GObject.type_name(spec.value_type) === 'GVariant';

            for (const value of ['1', null, ['1'], context, () => 1, isList ? 1 : [1]]) {
                await assertFails(() => grey[operation.replaceAll('-', '_')]({[spec.name]: value}),
                    new RegExp(`'${spec.name}' must be`));
            }
        }
    }
});

await test('a lookup table comes from a file', async () => {
    GLib.file_set_contents('a.cube', `LUT_3D_SIZE 2\n${'0.2 0.2 0.2\n'.repeat(8)}`);
    await assertHolds(grey.lut(await Gocl.Picture.load_lut(context, 'a.cube')), 51, 51, 51, 51);
});

await test('map takes named numbers and pictures', async () => {
    await assertHolds(grey.map('p * gain + other', {gain: 2, other: grey}), 30, 60, 90, 120);
});

await test('a format may be named, and a list in a map is a vector', async () => {
    const white = Gocl.Picture.new_solid(context, 'rgb8', 1, 1, 1, 1, 1, 1);

    await assertHolds(white.map('(float4) (p.xyz * tint, 1)', {tint: [1, 0.8, 0]}), 255, 204, 0);
    await assertFails(() => white.map('p', {tint: [1]}), /'tint' must have 2, 3/);
    await assertFails(() => white.map('p', {tint: [1, 'a']}), /'tint' is not a float2/);
    await assertFails(() => Gocl.PictureLayout.new('rgb9', 1, 1), /'format'.*'rgba8'/);
});

await test('files and pixbufs go in and out', async () => {
    const fractions = [];

    await grey.save('a.png', {compression: 1, progress: x => fractions.push(x), priority: 100});
    assertEqual(fractions.at(-1), 1);
    const pixbuf = await (await context.picture('a.png')).to_pixbuf();

    for (const source of [Gio.File.new_for_path('a.png'), pixbuf]) {
        await assertHolds(await context.picture(source),
            ...[10, 20, 30, 40].flatMap(level => [level, level, level]));
    }
    await assertFails(() => context.picture('absent.png'), /absent\.png/);
    await assertFails(() => grey.save('a.png', {quality: 90}), /a\.png.*quality/);
});

await test('a cancelled save writes nothing', async () => {
    const cancellable = new Gio.Cancellable();
    const saved = grey.save('b.png', {cancellable});

    cancellable.cancel();
    assertEqual((await assertFails(() => saved, /b\.png/)).code, Gio.IOErrorEnum.CANCELLED);
    assert(!GLib.file_test('b.png', GLib.FileTest.EXISTS));
});

finish();
