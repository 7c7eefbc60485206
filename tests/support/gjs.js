// For the tests of the GJS overrides.

import GLib from 'gi://GLib';

import {assertEqual, assertFails, gjs, run, skip} from './tap.js';

const TAP = import.meta.url.replace(/gjs\.js$/, 'tap.js');

/** Runs a script in a process of its own, which must succeed. Gives what it printed. */
export function runScript(source, name = 'script.js') {
    GLib.file_set_contents(name, `import {assert, assertEqual} from '${TAP}';\n${source}`);
    const {status, output} = run(gjs(name));

    assertEqual(status, 0, `The exit status after "${output}"`);
    return output;
}

/** Checks that a refused step, if not awaited, fails the next download and no later one. */
export async function assertPoisons(memory, step, pattern) {
    const before = await memory.download();
    const [refusal, download] = [step(), memory.download()];
    const errors = await Promise.all([refusal, download]
        .map(promise => assertFails(() => promise, pattern)));

    assertEqual(errors.map(error => /depends on/.test(error.message)), [false, true]);
    assertEqual(await memory.download(), before);
}

/** Skips the running test if Gocl was built without Fourier transforms. */
export function skipWithoutFft(context) {
    try {
        context.zeros(2).fft();
    } catch (error) {
        if (!/VkFFT/.test(error.message))
            throw error;
        skip(error.message);
    }
}

/** Whether typed arrays can show C's memory, as they do before GJS 1.82. */
export function sharesMemory() {
    const bytes = new GLib.Bytes([0]);

    bytes.toArray()[0] = 1;
    return bytes.toArray()[0] === 1;
}
