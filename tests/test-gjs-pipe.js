// Pipes from GJS.

import Gocl from 'gi://Gocl';

import {assertEqual, assertFails, finish, test} from './support/tap.js';

const context = await Gocl.Context.open();

await test('a pipe carries packets between kernels, or the device refuses it', async () => {
    if (context.get_device_by_index(0).get_info().get_max_pipe_packet_size() === 0) {
        await assertFails(() => Gocl.Pipe.new(context, 4, 16), /has no pipes/);
        return;
    }

    const {kernels} = await context.build(`
        kernel void produce(write_only pipe int out, int packet) { write_pipe(out, &packet); }
        kernel void consume(read_only pipe int in, global int *x) {
            for (int packet; read_pipe(in, &packet) == 0;)
                *x++ = packet;
        }`, {options: '-cl-std=CL2.0'});
    const pipe = Gocl.Pipe.new(context, 4, 16);
    const x = await context.upload(new Int32Array(3));

    await kernels.produce({global: 1}, pipe, 7);
    await kernels.produce({global: 1}, pipe, 8);
    await kernels.consume({global: 1}, pipe, x);
    assertEqual(await x.download(), new Int32Array([7, 8, 0]));
    await assertFails(() => kernels.consume({global: 1}, x, x), /takes a pipe, not a buffer/);
});

finish();
