#!/usr/bin/env -S gjs -m
// Doubles three numbers on the default device.

import Gocl from 'gi://Gocl';

const context = await Gocl.Context.open();
const program = await context.build(`
    kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }`);
const x = await context.upload(new Float32Array([1, 2, 3]));

await program.kernels.scale({global: 3}, x, 2);
print(await x.download());
