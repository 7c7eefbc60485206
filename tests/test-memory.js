// Memory, devices, queues and wrapped handles, through introspection alone.

import GLib from 'gi://GLib';

import {sharesMemory} from './support/gjs.js';
import {assert, assertEqual, assertFails, finish, skip, test} from './support/tap.js';

// The overrides are sought when the namespace is first imported.
imports.overrides.searchPath = [];
const {default: Gocl} = await import('gi://Gocl');

/** Calls an async function and its _finish twin. */
function call(object, name, ...args) {
    return new Promise((resolve, reject) => object[name](...args, null, (_, result) => {
        try {
            resolve(object[`${name}_finish`](result));
        } catch (error) {
            reject(error);
        }
    }));
}

const devices = await call(Gocl, 'list_devices');
const info = devices.find(each => each.is_default());
const context = await call(Gocl.Context, 'new_for_devices', [info]);
const device = context.get_device_by_index(0);
const queue = Gocl.Queue.new(device, Gocl.QueueFlags.PROFILING);

const bytesOf = (...values) => new GLib.Bytes(new Uint8Array(values));
const upload = (...values) => Gocl.Buffer.new_from_bytes(context, 0, bytesOf(...values));
const download = async buffer => [...(await call(buffer, 'read', 0, -1)).toArray()];

await test('the overrides are not loaded', () => {
    assertEqual(Gocl.Context.open, undefined);
});

await test('platforms and devices describe themselves', async () => {
    const platform = (await call(Gocl, 'list_platforms'))[info.get_platform_index()];

    assertEqual(platform.get_name(), info.get_platform_name());
    assert(platform.get_devices().some(each => each.get_name() === device.name));
    assertEqual(device.get_info().get_compute_units(), device.compute_units);
    assertEqual(info.get_extensions(), device.extensions);
    assertEqual(info.get_address(), null);
});

await test('a context is made over sub-devices', async () => {
    if (info.get_max_sub_devices() < 2)
        skip('The device cannot be partitioned in two');
    const parts = await call(info, 'partition', [1, 1]);

    assertEqual(Gocl.Context.new_for_devices_sync(parts, null).get_num_devices(), 2);
});

await test('fills, copies and rectangles move the right bytes', async () => {
    const [source, target] = [upload(1, 2, 3, 4, 5, 6), upload(0, 0, 0, 0, 0, 0)];
    const rect = Gocl.Rect.new(1, 2, 1);

    rect.set_source(1, 0, 0, 3, 0);
    await call(target, 'fill', 4, -1, bytesOf(9));
    await call(source, 'copy_to', 2, target, 2, 2);
    queue.copy_buffer_rect(source, target, rect, null);
    queue.migrate_buffers([source, target], Gocl.MigrateFlags.NONE, null);
    assertEqual(await download(target), [2, 5, 3, 4, 9, 9]);

    const read = queue.read_buffer_rect(source, rect, null);

    await call(read, 'wait');
    assertEqual([...read.get_bytes().toArray()], [2, 5]);
    assertEqual(read.get_times().length, 5);
    await assertFails(() => queue.read_buffer_rect(source, Gocl.Rect.new(7, 1, 1), []), /needs 7/);
});

await test('a mapping is written through a view, which outlives the buffer', async () => {
    if (!sharesMemory())
        skip('This GJS copies bytes into typed arrays');
    const buffer = Gocl.Buffer.new(context, 0, 1 << 20);
    const part = buffer.create_sub_buffer(0, device.base_alignment, 2);
    const bytes = await call(part, 'map', Gocl.MapFlags.WRITE, 0, -1);
    const view = bytes.toArray();

    view[1] = 7;
    await assertFails(() => download(buffer), /mapped for writing/);
    await call(part, 'unmap', bytes);
    assertEqual((await download(buffer))[device.base_alignment + 1], 7);

    part.close();
    buffer.close();
    await call(queue, 'finish');
    assertEqual(view.fill(3)[1], 3);
});

await test('buffers are made over bytes and in shared virtual memory', async () => {
    assertEqual(await download(Gocl.Buffer.new_over_bytes(context, 0, bytesOf(4, 2))), [4, 2]);
    if (info.supports_svm())
        assertEqual(await download(Gocl.Buffer.new_svm(context, 0, 2)), [0, 0]);
    else
        await assertFails(() => Gocl.Buffer.new_svm(context, 0, 2), /no shared virtual memory/);
});

await test('markers, barriers and joined events wait for a user event', async () => {
    const userEvent = Gocl.UserEvent.new();
    const all = Gocl.Event.new_all([queue.barrier([userEvent.get_event()]), queue.marker(null)]);

    assertEqual(all.get_status(), Gocl.EventStatus.PENDING);
    userEvent.complete(null);
    assert(await call(all, 'wait'));
});

await test('a suggested local size fits the limits of the kernel', async () => {
    const program = Gocl.Program.new(context, ['kernel void one(global int *x) { *x = 1; }']);

    await call(program, 'build', null);
    const kernel = program.get_kernel('one');
    const range = Gocl.Range.new_2d(640, 480);
    const [, most] = kernel.get_work_group_limits(device);
    const local = kernel.suggest_local_size(null, range);

    assert(local.length === 2 && local[0] * local[1] > 1 && local[0] * local[1] <= most);
    assert(range.set_local(local));
});

await test('handles pass as numbers', async () => {
    const buffer = upload(1, 2);

    await download(buffer);
    const wrapped = Gocl.Context.wrap_sync(context.get_context());
    const marker = queue.marker(null);

    assertEqual(await download(Gocl.Buffer.wrap_sync(wrapped, buffer.get_buffer_sync())), [1, 2]);
    assert(await call(Gocl.Queue.wrap_sync(wrapped, queue.get_queue_sync()), 'finish'));
    assert(await call(Gocl.Event.wrap(marker.get_event_sync(context)), 'wait'));
    await assertFails(() => Gocl.Context.wrap_sync(0), /null/);
    assert(!buffer.is_closed() && marker.get_status() === Gocl.EventStatus.COMPLETE);
});

await test('objects from a bare "new" raise errors', async () => {
    const [buffer, empty] = [new Gocl.Buffer(), new Gocl.Queue()];

    for (const mistake of [
        () => call(buffer, 'map', Gocl.MapFlags.READ, 0, -1),
        () => call(upload(1), 'copy_to', 0, buffer, 0, 1),
        () => buffer.create_sub_buffer(0, 0, 1),
        () => buffer.get_svm_address_sync(),
        () => queue.migrate_buffers([buffer], 0, null),
        () => empty.marker(null),
        () => call(empty, 'finish'),
        () => new Gocl.Device().get_info(),
        () => Gocl.Buffer.new_svm(new Gocl.Context(), 0, 1),
    ])
        await assertFails(mistake, /gocl_\w+/);
});

finish();
