// Writes through the views of mappings and host memory. GJS 1.82 and later copy such views.

import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import System from 'system';

import {assertEqual, assertFails, finish, skip, test} from './support/tap.js';

const {READ, WRITE} = Gocl.MapFlags;
const context = await Gocl.Context.open();
const device = context.get_device_by_index(0);
const queue = device.get_default_queue();

async function mapByEvent(event) {
    await event.wait();
    return event.get_bytes();
}

await test('a write through the view of a mapping arrives, however it is mapped', async () => {
    for (const map of [
        buffer => buffer.map(WRITE, 4, -1),
        buffer => buffer.map_sync(READ | WRITE, 4, -1),
        buffer => mapByEvent(queue.map_buffer(buffer, WRITE, 4, -1)),
    ]) {
        for (const unmap of [
            (buffer, bytes) => buffer.unmap(bytes),
            (buffer, _, view) => buffer.unmap_sync(view),
            (buffer, _, view) => queue.unmap_buffer(buffer, view),
        ]) {
            const buffer = await context.upload(Int32Array.of(1, 2, 3, 4));
            const bytes = await map(buffer);
            const view = Gocl.view(bytes, 'int');

            view[0] += 5;
            new Int32Array(bytes.toArray().buffer)[1] = 8;
            assertEqual(view, Int32Array.of(7, 8, 4));
            await unmap(buffer, bytes, view);
            assertEqual(await buffer.download(), Int32Array.of(1, 7, 8, 4));
        }
    }
});

await test('a write through the view of an image\'s mapping arrives', async () => {
    if (!device.supports_images)
        skip('the device has no images');
    const image = await context.image(null, {width: 1, height: 1});

    for (const [i, map] of [
        () => image.map(null, WRITE), () => mapByEvent(queue.map_image(image, null, WRITE)),
    ].entries()) {
        const view = Gocl.view(await map(), 'uchar');

        view[i] = 9;
        await image.unmap(view);
    }
    assertEqual(await image.download(), Uint8Array.of(9, 9, 0, 0));
});

await test('a write to a mapping that is dropped arrives, or the buffer stays mapped', async () => {
    const buffer = context.buffer('int', 1);

    Gocl.view(buffer.map_sync(WRITE, 0, -1), 'int')[0] = 7;
    System.gc();
    await buffer.download().then(data => assertEqual(data, Int32Array.of(7)),
        error => assertFails(() => Promise.reject(error), /unmap it first/));
});

await test('host memory is written and read through one view', async () => {
    const host = await Gocl.HostMemory.new(context, 8);
    const view = Gocl.view(host.get_bytes(), 'int');
    const buffer = context.buffer('int', 2);
    let value = 0;

    for (const write of [
        () => buffer.write_from(0, host),
        () => buffer.write_from_sync(0, host),
        () => queue.write_buffer_from(buffer, 0, host, 0, 8),
        () => buffer.write(0, host.get_bytes()),
        () => buffer.write_sync(0, host.get_bytes()),
    ]) {
        view.fill(++value);
        await write();
        assertEqual(await buffer.download(), Int32Array.of(value, value));
    }
    for (const read of [
        () => buffer.read_into(0, host),
        () => buffer.read_into_sync(0, host),
        () => new Promise(resolve => buffer.read_into(0, host, null, resolve)),
        () => queue.read_buffer_into(buffer, 0, host, 0, 8).wait(),
        () => queue.read_buffer_into(buffer, 0, host, 0, 8) && queue.finish_sync(),
    ]) {
        await buffer.fill(++value);
        await read();
        assertEqual(view, Int32Array.of(value, value));
    }
});

await test('a read into a part of host memory keeps what the script wrote beside it', async () => {
    const host = await Gocl.HostMemory.new(context, 8);
    const view = Gocl.view(host.get_bytes(), 'int');
    const [source, target] = [await context.upload(Int32Array.of(5)), context.buffer('int', 2)];

    view[0] = 4;
    queue.read_buffer_into(source, 0, host, 4, 4);
    await target.write_from(0, host);
    assertEqual([await target.download(), view], [Int32Array.of(4, 5), Int32Array.of(4, 5)]);
});

await test('a write through the view of other bytes arrives', async () => {
    for (const use of [
        bytes => context.upload(bytes),
        bytes => Gocl.Buffer.new_from_bytes(context, 0, bytes),
        bytes => Gocl.Buffer.new_over_bytes(context, 0, bytes),
    ]) {
        for (const bytes of [Gocl.allocate_bytes(2), new GLib.Bytes([0, 0])]) {
            Gocl.view(bytes, 'uchar').set([6, 7]);
            assertEqual(await (await use(bytes)).download(), Uint8Array.of(6, 7));
        }
    }
});

await test('store() writes host memory, within its size', async () => {
    const host = await Gocl.HostMemory.new(context, 12);
    const view = Gocl.view(host.get_bytes(), 'int');
    const buffer = context.buffer('int', 3);

    view[0] = 1;
    host.store(4, Int32Array.of(2, 3));
    await buffer.write_from(0, host);
    assertEqual([await buffer.download(), view], [Int32Array.of(1, 2, 3), Int32Array.of(1, 2, 3)]);
    await assertFails(() => host.store(5, new Int32Array(2)), /8 bytes at offset 5 .* 12 bytes/);
});

finish();
