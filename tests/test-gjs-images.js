// Images of typed pixels from GJS.

import Gocl from 'gi://Gocl';

import {assertPoisons} from './support/gjs.js';
import {assertEqual, assertFails, finish, skip, test} from './support/tap.js';

const context = await Gocl.Context.open();
const counting = (Class, length) => new Class(length).map((_, i) => i % 251);

function imageTest(name, body) {
    return test(name, () => context.get_device_by_index(0).get_info().supports_images() ? body()
        : skip('the device has no images'));
}

await imageTest('pixels come back as the typed array of their channels', async () => {
    for (const [Class, type] of [
        [Uint8Array, 'UNORM_INT8'], [Uint16Array, 'UNORM_INT16'], [Int8Array, 'SIGNED_INT8'],
        [Int32Array, 'SIGNED_INT32'], [Uint32Array, 'UNSIGNED_INT32'], [Float32Array, 'FLOAT'],
    ]) {
        const pixels = counting(Class, 4 * 6);
        const image = await context.image(pixels, {width: 3, height: 2});

        assertEqual(image.get_format().type, Gocl.ChannelType[type]);
        assertEqual(await image.download(), pixels);
    }
});

await imageTest('the sizes choose the dimensions', async () => {
    for (const [sizes, type] of [
        [{width: 8}, 'IMAGE1D'], [{width: 2, height: 2, depth: 2}, 'IMAGE3D'],
    ]) {
        const image = await context.image(null, sizes);

        assertEqual(image.get_desc().type, Gocl.ImageType[type]);
        assertEqual(await image.download(), new Uint8Array(32));
    }
});

await imageTest('a kernel reads one image and writes another', async () => {
    const {convert} = (await context.build(`
        kernel void convert(read_only image2d_t from, write_only image2d_t to, sampler_t sampler)
        { write_imagef(to, (int2) 0, read_imagef(from, sampler, (int2) (1, 0))); }`)).kernels;
    const from = await context.image(new Uint8Array([9, 9, 9, 9, 0, 255, 0, 0]),
        {width: 2, height: 1});
    const to = await context.image(null, {width: 1, height: 1, type: Gocl.ChannelType.FLOAT});

    await convert(1, from, to,
        Gocl.Sampler.new(context, false, Gocl.AddressingMode.CLAMP, Gocl.FilterMode.NEAREST));
    assertEqual(await to.download(), new Float32Array([0, 1, 0, 0]));
});

await imageTest('a region is a plain object', async () => {
    const image = await context.image(new Int32Array(16), {width: 2, height: 2});
    const region = {x: 1, y: 1, width: 1, height: 1};

    await image.upload(new Int32Array([1, 2, 3, 4]), {region});
    assertEqual(await image.download({region: {x: 1, width: 1, height: 2}}),
        new Int32Array([0, 0, 0, 0, 1, 2, 3, 4]));
    await assertFails(() => image.read({...region, x: NaN}), /'region'\.x.*NaN/);
    await assertFails(() => image.read({w: 1}), /no option 'w'/);
});

await imageTest('a region that leaves out a size is an error that names it', async () => {
    const image = await context.image(null, {width: 4, height: 2});
    const cube = await context.image(null, {width: 2, height: 2, depth: 2});
    const queue = context.get_device_by_index(0).get_default_queue();
    const [pixels, region] = [counting(Uint8Array, 16), {y: 1, width: 4}];

    await assertPoisons(image, () => image.upload(pixels, {region}), /no 'height'/);
    await assertFails(() => image.download({region}), /no 'height'/);
    await assertFails(() => image.write_sync(region, pixels), /no 'height'/);
    await assertFails(() => queue.fill_image(image, {height: 1}, 1, 1, 1, 1), /no 'width'/);
    await assertFails(() => cube.read({width: 1, height: 1}), /no 'depth'/);
    await assertFails(() => image.upload(pixels, {region: {width: 1, height: 1}}), /16 .*region 4/);
    await assertFails(() => image.upload(pixels, {region: 0}), /ImageRegion, not 0/);
});

await imageTest('big and allocated arrays go in and out', async () => {
    const sizes = {width: 1024, height: 300};
    const pixels = counting(Uint8Array, 4 * 1024 * 300);
    const image = await context.image(pixels, sizes);
    const into = (await context.allocate(Uint8Array, pixels.length + 4)).subarray(4);

    assertEqual(await image.download({into}), pixels);
    assertEqual(await (await context.image(into, sizes)).download(), pixels);
});

await imageTest('pixels of the wrong type or size are refused', async () => {
    const image = await context.image(null, {width: 2, height: 2});
    const part = (await context.allocate(Uint8Array, 16)).subarray(0, 8);

    await assertFails(() => image.upload(new Float32Array(4)), /a Uint8Array, not a Float32Array/);
    await assertFails(() => image.upload(part), /16/);
    await assertFails(() => image.upload(new Uint8Array(20)), /20/);
    await assertFails(() => image.download({into: part}), /8 bytes.*16/);
    await assertFails(() => context.image(new Float64Array(4), {width: 1}), /Float64Array/);
});

await imageTest('a refused step fails the download of the image that it writes', async () => {
    const {copy} = (await context.build(`
        kernel void copy(read_only image2d_t from, write_only image2d_t to, int x)
        { write_imagef(to, (int2) 0, read_imagef(from, (int2) (x, 0))); }`)).kernels;
    const pixels = counting(Uint8Array, 4);
    const from = await context.image(pixels, {width: 1, height: 1});
    const to = await context.image(pixels, {width: 1, height: 1});
    let source;

    await assertPoisons(to, () => to.upload(new Uint8Array(8)), /8 bytes/);
    await assertPoisons(to, () => to.write({w: 1}, pixels), /no option 'w'/);
    await assertPoisons(to, () => {
        const refusal = copy(1, from, to, 0.5);

        source = from.download();
        return refusal;
    }, /whole number/);
    assertEqual(await source, pixels);
});

finish();
