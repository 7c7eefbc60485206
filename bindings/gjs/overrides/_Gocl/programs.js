// SPDX-License-Identifier: LGPL-2.1-or-later

// Contexts and programs in one call, and a program's kernels as functions.

/* exported forgetKernels, installPrograms, kernelOf */

var {Gocl} = imports.gi;
var {kernels, options, values} = imports.overrides._Gocl;

/**
 * @typedef {object} KernelTable
 * @property {Record<string, G.KernelFunction>} functions  what `program.kernels` gives
 * @property {number} handle  of the build that the kernels belong to
 * @property {Map<string, {kernel: G.Kernel, prototype: object}>} entries
 */

/** @type {WeakMap<G.Program, KernelTable>} */
let kernelTables = new WeakMap();

// The key under which a kernel function has the kernel that it calls.
const CALLED_KERNEL = Symbol('kernel');

// A kernel holds its program, in a way that the collector cannot see through. So the cache is
// emptied before each collection.
function forgetKernels() {
    kernelTables = new WeakMap();
}

/**
 * What all functions of one kernel inherit. They can share the kernel, as a call leaves its
 * arguments alone, but a script that asks for `kernel` may set those, and gets one of its own.
 *
 * @param {G.Kernel} kernel
 */
function makePrototype(kernel) {
    let isTaken = false;

    return {
        __proto__: Function.prototype,
        [CALLED_KERNEL]: kernel,
        prepare: kernel.prepare.bind(kernel),

        get kernel() {
            const value = isTaken ? kernel.get_program().get_kernel(kernel.get_name()) : kernel;

            isTaken = true;
            Object.defineProperty(this, 'kernel', {value, enumerable: true});
            return value;
        },
    };
}

/**
 * @param {G.Program} program
 * @param {string} name
 * @returns {G.KernelFunction}
 */
function findFunction(program, name) {
    const table = tableOf(program);
    const handle = program._original_get_program();

    // A cached kernel keeps its build alive, so a new build cannot have the same handle.
    if (handle !== table.handle) {
        table.handle = handle;
        table.entries.clear();
    }
    let entry = table.entries.get(name);

    if (entry === undefined) {
        const kernel = program.get_kernel(name);

        table.entries.set(name, entry = {kernel, prototype: makePrototype(kernel)});
    }
    const {kernel, prototype} = entry;

    return Object.setPrototypeOf(
        (/** @type {any} */ launch, /** @type {any[]} */ ...args) =>
            kernels.callKernel(kernel, launch, args), prototype);
}

/**
 * @param {G.Program} program
 * @returns {Record<string, G.KernelFunction>}
 */
function makeFunctions(program) {
    const has = (/** @type {unknown} */ name) =>
        program.dup_kernel_names().includes(/** @type {string} */ (name));

    // For a wrong name, C lists the right ones. JavaScript itself probes for "then" and "toJSON".
    const isForeign = (/** @type {string | symbol} */ name) => typeof name === 'symbol' ||
        ((name === 'then' || name === 'toJSON' || name in Object.prototype) && !has(name));

    return new Proxy(/** @type {any} */ ({}), {
        get: (target, name) =>
            isForeign(name) ? target[name] : findFunction(program, /** @type {string} */ (name)),
        has: (_, name) => has(name),
        ownKeys: () => program.dup_kernel_names(),
        getOwnPropertyDescriptor: (_, name) => has(name) ? {
            configurable: true,
            enumerable: true,
            get: () => findFunction(program, /** @type {string} */ (name)),
        } : undefined,
        set: () => false,
    });
}

/** @param {G.Program} program */
function tableOf(program) {
    let table = kernelTables.get(program);

    if (table === undefined) {
        table = {functions: makeFunctions(program), handle: 0, entries: new Map()};
        kernelTables.set(program, table);
    }
    return table;
}

/**
 * @param {any} value  a Gocl.Kernel, or a function from `program.kernels`
 * @returns {G.Kernel}
 */
function kernelOf(value) {
    const kernel = value?.[CALLED_KERNEL] ?? value;

    if (!(kernel instanceof Gocl.Kernel))
        throw values.mistyped('The kernel', 'one of program.kernels, or a Gocl.Kernel', value);
    return kernel;
}

function installPrograms() {
    const {defineAsync} = options;

    defineAsync(Gocl.Context, 'open', ['type', 'checked', 'cancellable'],
        async ({type = Gocl.DeviceType.DEFAULT, checked, cancellable}) => {
            const context = await Gocl.Context.new(type, cancellable);

            if (checked !== undefined)
                context.set_checked(checked);
            return context;
        });

    defineAsync(Gocl.Context.prototype, 'build', ['options', 'cancellable'],
        async function (source, given) {
            const sources = [source].flat().map(text => values.toText(text, 'The source'));
            const program = Gocl.Program.new(this, sources);

            await program.build(given.options, given.cancellable);
            return program;
        });

    defineAsync(Gocl.Context.prototype, 'load', ['options', 'cancellable'],
        async function (file, given) {
            const program = await Gocl.Program.new_from_file(this, file, given.cancellable);

            await program.build(given.options, given.cancellable);
            return program;
        });

    options.extend(Gocl.Program.prototype, {
        get kernels() {
            return tableOf(this).functions;
        },
    });
}
