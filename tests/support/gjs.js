// For the tests of the GJS overrides.

import GLib from 'gi://GLib';

import {assertEqual, gjs, run} from './tap.js';

const TAP = import.meta.url.replace(/gjs\.js$/, 'tap.js');

/** Runs a script in a process of its own, which must succeed. Gives what it printed. */
export function runScript(source, name = 'script.js') {
    GLib.file_set_contents(name, `import {assert, assertEqual} from '${TAP}';\n${source}`);
    const {status, output} = run(gjs(name));

    assertEqual(status, 0, `The exit status after "${output}"`);
    return output;
}

/** Whether typed arrays can show C's memory, as they do before GJS 1.82. */
export function sharesMemory() {
    const bytes = new GLib.Bytes([0]);

    bytes.toArray()[0] = 1;
    return bytes.toArray()[0] === 1;
}
