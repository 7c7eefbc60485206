// SPDX-License-Identifier: LGPL-2.1-or-later

// Contexts and programs in one call, and a program's kernels as functions.

/* exported forgetKernels, installPrograms, kernelOf */

var {Gocl} = imports.gi;
var {kernels, options, values} = imports.overrides._Gocl;

/** @type {WeakMap<G.Program, Record<string, G.KernelFunction>>} what `program.kernels` gives */
let kernelTables = new WeakMap();

// The key under which a kernel function has the kernel that it calls.
const CALLED_KERNEL = Symbol('kernel');

// Passed to a kernel function in place of a range, this asks for the function's own kernel.
const OWN_KERNEL = Symbol('own kernel');

// A kernel holds its program, in a way that the collector cannot see through. So the cache is
// emptied before each collection.
function forgetKernels() {
    kernelTables = new WeakMap();
}

/**
 * Gives a function that makes the functions of a kernel. They share the kernel, as making one takes
 * longer than a launch. A function whose `kernel` the script reads gets one of its own then, with
 * the arguments of the function's last call.
 *
 * @param {G.Kernel} shared
 * @returns {() => G.KernelFunction}
 */
function makeFactory(shared) {
    const call = kernels.makeCaller(shared);
    const {setPrototypeOf} = Object;
    const request = OWN_KERNEL;
    const prototype = {
        __proto__: Function.prototype,
        [CALLED_KERNEL]: shared,
        prepare: shared.prepare.bind(shared),

        /** @this {any} */
        get kernel() {
            return this(request);
        },
    };
    let isTaken = false;

    /** @param {any[] | null} args  of the function's last call */
    function takeKernel(args) {
        const kernel = isTaken ? shared.get_program().get_kernel(shared.get_name()) : shared;

        isTaken = true;
        if (args !== null)
            kernels.keepArguments(kernel, args);
        return kernel;
    }

    return () => {
        /** @type {G.Kernel | null} */
        let own = null;
        /** @type {any[] | null} */
        let last = null;

        return setPrototypeOf((/** @type {any} */ launch, /** @type {any[]} */ ...args) => {
            if (launch === request)
                return own ??= takeKernel(last);
            if (own !== null)
                return own.call(launch, ...args);
            last = args;
            return call(launch, args);
        }, prototype);
    };
}

/**
 * @param {G.Program} program
 * @returns {Record<string, G.KernelFunction>}
 */
function makeTable(program) {
    /** @type {Map<unknown, () => G.KernelFunction>} */
    const factories = new Map();
    const getHandle = program._original_get_program.bind(program);
    let handle = 0;

    const has = (/** @type {any} */ name) => program.dup_kernel_names().includes(name);

    /**
     * @param {any} target
     * @param {any} name
     */
    function get(target, name) {
        // A cached kernel keeps its build alive, so a new build cannot have the same handle.
        if (handle !== getHandle()) {
            handle = getHandle();
            factories.clear();
        }
        if (!factories.has(name)) {
            // JavaScript itself probes for these. For a wrong name, C lists the right ones.
            if (typeof name === 'symbol' ||
                ((name === 'then' || name === 'toJSON' || name in target) && !has(name)))
                return target[name];
            factories.set(name, makeFactory(program.get_kernel(name)));
        }
        return factories.get(name)?.();
    }

    return new Proxy({}, {
        get,
        has: (_, name) => has(name),
        ownKeys: () => program.dup_kernel_names(),
        getOwnPropertyDescriptor: (target, name) => has(name)
            ? {configurable: true, enumerable: true, get: () => get(target, name)} : undefined,
        set: () => false,
    });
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
            let table = kernelTables.get(this);

            if (table === undefined)
                kernelTables.set(this, table = makeTable(this));
            return table;
        },
    });
}
