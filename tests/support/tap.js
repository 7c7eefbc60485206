// TAP for GJS tests: "await test(NAME, FUNCTION)" for each, then "finish()".

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

class Skip extends Error {}

let count = 0;

/** Runs one test, which may be async. It fails by throwing. */
export async function test(name, body) {
    try {
        await body();
        print(`ok ${++count} ${name}`);
    } catch (error) {
        if (error instanceof Skip) {
            print(`ok ${++count} ${name} # SKIP ${error.message}`);
            return;
        }
        print(`${error}\n${error?.stack ?? ''}`.trim().replace(/^/gm, '# '));
        print(`not ok ${++count} ${name}`);
    }
}

/** Ends the running test as skipped. */
export function skip(reason) {
    throw new Skip(reason);
}

export function finish() {
    print(`1..${count}`);
}

export function assert(condition, message = 'The condition is false') {
    if (!condition)
        throw new Error(message);
}

function isList(value) {
    return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Compares with Object.is(); arrays and typed arrays by their class and their elements. */
export function assertEqual(actual, expected, what = 'The value') {
    if (!isList(actual) || !isList(expected)) {
        assert(Object.is(actual, expected), `${what} is ${actual}, not ${expected}`);
        return;
    }
    assertEqual(actual.constructor.name, expected.constructor.name, `${what}'s class`);
    assertEqual(actual.length, expected.length, `${what}'s length`);
    for (let i = 0; i < expected.length; i++) {
        if (!Object.is(actual[i], expected[i]))
            assertEqual(actual[i], expected[i], `${what}[${i}]`);
    }
}

/** Checks that the function throws, or rejects, with a matching message. Gives the error. */
export async function assertFails(body, pattern) {
    try {
        await body();
    } catch (error) {
        assert(pattern.test(error.message), `"${error.message}" does not match ${pattern}`);
        return error;
    }
    throw new Error(`There was no error like ${pattern}`);
}

export function sleep(milliseconds) {
    return new Promise(resolve => setTimeout(resolve, milliseconds));
}

/** A path from the top of the source tree. */
export function sourcePath(path) {
    return `${GLib.getenv('G_TEST_SRCDIR')}/../${path}`;
}

/** A path from the top of the build tree. */
export function buildPath(path) {
    return `${GLib.getenv('G_TEST_BUILDDIR')}/../${path}`;
}

/** The command line that runs a GJS module. */
export function gjs(...args) {
    return [GLib.getenv('GJS') || 'gjs', '-m', ...args];
}

/** Runs a program to its end. Gives its exit status, -1 after a signal, and all it printed. */
export function run(argv) {
    const child = Gio.Subprocess.new(argv,
        Gio.SubprocessFlags.STDOUT_PIPE | Gio.SubprocessFlags.STDERR_MERGE);
    const [, output] = child.communicate_utf8(null, null);

    return {status: child.get_if_exited() ? child.get_exit_status() : -1, output};
}
