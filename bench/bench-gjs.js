#!/usr/bin/env -S gjs -m
// What the GJS overrides cost and save, against the plain introspected functions in the same run.
// "make bench" runs this in the build folder, where it finds bench/bench-graph.

import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

const LAUNCHES = 500;
const STEPS = 100;
const LENGTH = 2 ** 24;

const context = await Gocl.Context.open();
const program = await context.build('kernel void add(global int *x, int n) { *x += n; }');

/**
 * Calls an asynchronous function as it is without the overrides.
 *
 * @param {any} object
 * @param {string} name
 * @returns {(...args: unknown[]) => Promise<any>}
 */
function plain(object, name) {
    const start = object[`_original_${name}`], finish = object[`_original_${name}_finish`];

    return (...args) => new Promise(resolve => start.call(object, ...args, null,
        (/** @type {unknown} */ _, /** @type {unknown} */ result) =>
            resolve(finish.call(object, result))));
}

/** @param {number[]} numbers */
function median(numbers) {
    return [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
}

/**
 * Runs the variants in turn, many times, and prints the median time of each against the first's.
 *
 * @param {string} title
 * @param {number} count  of awaited calls in a round
 * @param {Record<string, () => Promise<unknown>>} variants
 * @returns {Promise<{calls: number, medians: number[]}>} how many calls it made, and their times
 */
async function compare(title, count, variants) {
    const rounds = 21;
    const entries = Object.entries(variants);
    const times = entries.map(() => /** @type {number[]} */ ([]));

    for (let round = 0; round < rounds; round++) {
        for (const [i, [, call]] of entries.entries()) {
            const start = GLib.get_monotonic_time();

            for (let j = 0; j < count; j++)
                await call();
            times[i].push((GLib.get_monotonic_time() - start) / count);
        }
    }
    for (const [i, [name]] of entries.entries()) {
        const ratio = median(times[i].map((time, round) => time / times[0][round]));

        print(`${title}, ${name}: ${median(times[i]).toFixed(1)} us, ${ratio.toFixed(2)}x`);
    }
    return {calls: rounds * count * entries.length, medians: times.map(median)};
}

/**
 * Prints the time of a transfer and the longest stall of the main loop in it, as medians of 7 runs.
 *
 * @param {string} title
 * @param {() => Promise<unknown>} transfer
 */
async function measureStall(title, transfer) {
    const times = [], stalls = [];

    for (let run = 0; run < 7; run++) {
        const start = GLib.get_monotonic_time();
        let last = start, stall = 0;
        const tick = () => {
            stall = Math.max(stall, GLib.get_monotonic_time() - last);
            last = GLib.get_monotonic_time();
            return GLib.SOURCE_CONTINUE;
        };
        const timer = GLib.timeout_add(GLib.PRIORITY_HIGH, 1, tick);

        await transfer();
        tick();
        GLib.source_remove(timer);
        times.push((last - start) / 1000);
        stalls.push(stall / 1000);
    }
    print(`${title}: ${median(times).toFixed(1)} ms, ` +
        `longest stall ${median(stalls).toFixed(1)} ms`);
}

/**
 * @param {unknown} actual
 * @param {number} expected
 */
function check(actual, expected) {
    if (actual !== expected)
        throw new Error(`The result is ${actual}, not ${expected}`);
}

async function benchmarkLaunches() {
    const counter = context.buffer('int', 1);
    const {add} = program.kernels;
    const kernel = program.get_kernel('add');
    const range = Gocl.Range.new_1d(1);
    const run = plain(kernel, 'run');

    kernel.set_arguments([counter, 1]);
    const {calls} = await compare('Awaited launch', LAUNCHES, {
        'plain run() with its arguments set before': () => run(null, range),
        'kernel as a function': () => add(1, counter, 1),
        'program.kernels.add() looked up in the loop': () => program.kernels.add(1, counter, 1),
        'the same, with options and names': () =>
            program.kernels.add({global: [1]}, {x: counter, n: 1}),
    });

    check((await counter.download())[0], calls);
}

/** The microseconds that bench-graph measures for as many launches from C, with no events. */
function timeRawLoop() {
    const [, output, errors, status] = GLib.spawn_command_line_sync('bench/bench-graph');
    const row = /a raw loop without events +\S+ +(\S+)/.exec(new TextDecoder().decode(output));

    if (status !== 0 || !row)
        throw new Error(`bench-graph failed: ${new TextDecoder().decode(errors)}`);
    return Number(row[1]);
}

async function benchmarkGraph() {
    const counter = context.buffer('int', 1);
    const {add} = program.kernels;
    const builder = context.graph();

    for (let i = 0; i < STEPS; i++)
        builder.launch(add, {global: 1, local: 1}, Gocl.slot('x'), 1);
    const graph = builder.build();
    const run = plain(graph, 'run');
    const {calls, medians} = await compare(`${STEPS} launches`, 10, {
        'run_sync() of a graph, as from C': async () =>
            graph._original_run_sync(null, null, [counter], 1, null),
        'plain run() of a graph': () => run(null, null, [counter], 1),
        'graph.run()': () => graph.run({x: counter}),
        'a loop that awaits the last': () =>
            Array.from({length: STEPS}, () => add(1, counter, 1))[STEPS - 1],
    });

    check((await counter.download())[0], STEPS * calls);
    const raw = timeRawLoop(), ratio = medians[2] / raw;

    print(`${STEPS} launches, a raw C loop without events: ${raw.toFixed(1)} us; graph.run() is ` +
        `${ratio.toFixed(2)}x, <= 1.05: ${ratio <= 1.05 ? 'met' : 'MISSED'}`);
}

async function benchmarkTransfers() {
    const buffer = context.buffer('int', LENGTH);
    const ordinary = new Int32Array(LENGTH);
    const allocated = await context.allocate('int', LENGTH);
    let value = 0;
    /** @type {Int32Array} */
    let result = ordinary;

    for (const [name, upload] of Object.entries({
        'plain write()': () => plain(buffer, 'write')(0, new Uint8Array(ordinary.buffer)),
        'ordinary array': () => buffer.upload(ordinary),
        'allocated array': () => buffer.upload(allocated),
    })) {
        ordinary.fill(++value);
        allocated.fill(value);
        await measureStall(`Upload of 64 MiB, ${name}`, upload);
        check((await buffer.download({offset: LENGTH - 1}))[0], value);
    }

    for (const [name, download] of Object.entries({
        'plain read()': async () =>
            new Int32Array((await plain(buffer, 'read')(0, -1)).toArray().buffer),
        'new array': () => buffer.download(),
        'into an ordinary array': () => buffer.download({into: ordinary}),
        'into an allocated array': () => buffer.download({into: allocated}),
    })) {
        await buffer.fill(++value);
        await measureStall(`Download of 64 MiB, ${name}`, async () => (result = await download()));
        check(result[LENGTH - 1], value);
    }
}

await benchmarkLaunches();
await benchmarkGraph();
await benchmarkTransfers();
