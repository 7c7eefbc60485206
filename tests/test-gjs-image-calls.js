// Images, samplers and GL calls through plain introspection, with no help from the overrides.

import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {assert, assertEqual, assertFails, finish, test} from './support/tap.js';

const {ChannelOrder, ChannelType, BufferFlags} = Gocl;
const context = Gocl.Context.new_sync(Gocl.DeviceType.DEFAULT, null);
const queue = context.get_device_by_index(0).get_default_queue();
const format = new Gocl.ImageFormat({order: ChannelOrder.RGBA, type: ChannelType.UNSIGNED_INT8});

function ramp(size) {
    return Uint8Array.from({length: size}, (_, i) => i);
}

function newImage(pixels) {
    return Gocl.Image.new_2d(context, format.order, format.type, 2, 2, pixels);
}

await test('a kernel reads an image through a sampler and writes another', async () => {
    const program = Gocl.Program.new(context, [`
        kernel void shift(read_only image2d_t in, sampler_t how, write_only image2d_t out) {
            int2 at = (int2) (get_global_id(0), get_global_id(1));
            write_imageui(out, at, read_imageui(in, how, at + (int2) (0, 1)));
        }`]);
    const sampler = Gocl.Sampler.new(context, false, Gocl.AddressingMode.CLAMP,
        Gocl.FilterMode.NEAREST);
    const out = newImage(null);

    program.build_sync(null);
    const kernel = program.get_kernel('shift');

    kernel.set_arguments([newImage(ramp(16)), sampler, out]);
    queue.launch(kernel, Gocl.Range.new_2d(2, 2), null);

    const result = await new Promise(resolve => out.read(null, null, (_, r) => resolve(r)));

    assertEqual(out.read_finish(result).toArray(),
        Uint8Array.of(8, 9, 10, 11, 12, 13, 14, 15, 0, 0, 0, 0, 0, 0, 0, 0));
});

await test('descriptions and regions are made from their fields', () => {
    const desc = new Gocl.ImageDesc({type: Gocl.ImageType.IMAGE3D, width: 2, height: 2, depth: 2});
    const image = Gocl.Image.new(context, BufferFlags.READ_ONLY, format, desc, ramp(32));
    const last = new Gocl.ImageRegion({x: 1, y: 1, z: 1, width: 1, height: 1, depth: 1});

    assertEqual([image.width, image.height, image.get_desc().depth, image.size], [2, 2, 2, 32]);
    assertEqual(image.get_format().to_string(), 'RGBA UNSIGNED_INT8');
    assertEqual(image.gl_sharing, Gocl.GLSharing.NONE);
    assertEqual(image.read_sync(last, null).toArray(), Uint8Array.of(28, 29, 30, 31));
    queue.fill_image(image, last, 1, 2, 3, 4, null);
    assertEqual(image.read_sync(last, null).toArray(), Uint8Array.of(1, 2, 3, 4));
});

await test('the formats of a context are listed', () => {
    const formats = context.get_image_formats(BufferFlags.READ_ONLY, Gocl.ImageType.IMAGE2D);

    assert(formats.some(f => f.to_string() === 'RGBA FLOAT' && f.get_pixel_size() === 16));
});

await test('a view of mapped pixels writes the image, and outlives it', () => {
    const image = newImage(new GLib.Bytes(ramp(16)));
    const event = queue.map_image(image, null, Gocl.MapFlags.WRITE, null);

    event.wait_sync(null);
    const mapping = event.get_bytes(), view = mapping.toArray();

    view[3] = 99;
    queue.unmap_image(image, mapping, null);
    assertEqual(image.read_sync(null, null).toArray()[3], 99);
    image.close();
    assertEqual(view[15], 15);
});

await test('mistakes are exceptions', async () => {
    const image = newImage(null);

    await assertFails(() => newImage(ramp(15)), /needs 16 bytes/);
    await assertFails(() => Gocl.Image.new(context, 0, new Gocl.ImageFormat({}),
        new Gocl.ImageDesc(), null), /GoclChannelOrder/);
    await assertFails(() => image.read_sync(new Gocl.ImageRegion({x: 2, width: 1, height: 1}),
        null), /outside the image/);
    await assertFails(() => new Gocl.Image().read_sync(null, null), /gocl_image_new/);
    await assertFails(() => new Gocl.Sampler().get_sampler_sync(), /gocl_sampler_new/);
    await assertFails(() => Gocl.Image.new_from_gl_texture(context, 0, 0x0DE1, 0, 1),
        /No EGL or GLX context|without libepoxy/);
    await assertFails(() => queue.acquire_gl_objects([image], null), /not that of a GL texture/);
});

finish();
