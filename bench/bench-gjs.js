#!/usr/bin/env -S gjs -m
// What the GJS overrides cost and save, against the plain introspected functions in the same run.

import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

const LAUNCHES = 1000;
const LENGTH = 2 ** 24;

const context = await Gocl.Context.open();
const {add} = (await context.build('kernel void add(global int *x, int n) { *x += n; }')).kernels;

/**
 * Calls a function as it is without the overrides.
 *
 * @param {any} object
 * @param {string} name
 * @param {unknown[]} args
 */
function plain(object, name, ...args) {
    return new Promise(resolve => object[`_original_${name}`](...args, null,
        (/** @type {unknown} */ _, /** @type {unknown} */ result) => resolve(result)));
}

/**
 * The best of five runs, and the longest stall of the main loop in that run, in milliseconds.
 *
 * @param {() => Promise<unknown>} body
 */
async function measure(body) {
    const runs = [];

    for (let run = 0; run < 5; run++) {
        const start = GLib.get_monotonic_time();
        let last = start, stall = 0;
        const tick = () => {
            stall = Math.max(stall, GLib.get_monotonic_time() - last);
            last = GLib.get_monotonic_time();
            return GLib.SOURCE_CONTINUE;
        };
        const timer = GLib.timeout_add(GLib.PRIORITY_HIGH, 1, tick);

        await body();
        tick();
        GLib.source_remove(timer);
        runs.push({time: (last - start) / 1000, stall: stall / 1000});
    }
    return runs.sort((a, b) => a.time - b.time)[0];
}

/**
 * @param {Gocl.Buffer} buffer
 * @param {number} expected  as its last element
 */
async function check(buffer, expected) {
    const [actual] = await buffer.download({offset: buffer.length - 1});

    if (actual !== expected)
        throw new Error(`The result is ${actual}, not ${expected}`);
}

const counter = context.buffer('int', 1);
const range = Gocl.Range.new_1d(1);

add.kernel.set_arguments([counter, 1]);
for (const [name, launch] of Object.entries({
    'plain run(), arguments set before': () => plain(add.kernel, 'run', null, range),
    'kernel as a function': () => add(1, counter, 1),
})) {
    const {time} = await measure(async () => {
        for (let i = 0; i < LAUNCHES; i++)
            await launch();
    });

    print(`Awaited launch, ${name}: ${(1000 * time / LAUNCHES).toFixed(1)} us`);
}
await check(counter, 2 * 5 * LAUNCHES);

const buffer = context.buffer('int', LENGTH);
const ordinary = new Int32Array(LENGTH);
const allocated = await context.allocate('int', LENGTH);
let value = 0;

for (const [name, upload] of Object.entries({
    'plain write()': () => plain(buffer, 'write', 0, new Uint8Array(ordinary.buffer)),
    'ordinary array': () => buffer.upload(ordinary),
    'allocated array': () => buffer.upload(allocated),
})) {
    ordinary.fill(++value);
    allocated.fill(value);
    const {time, stall} = await measure(upload);

    await check(buffer, value);
    print(`Upload of 64 MiB, ${name}: ${time.toFixed(1)} ms, longest stall ${stall.toFixed(1)} ms`);
}
