// SPDX-License-Identifier: LGPL-2.1-or-later

// Wraps every introspected function by its signature. Arguments are checked and converted, nullable
// ones at the end may be left out, and an asynchronous call with no callback gives a promise.

/* exported decorate, hasCallback, holderOf, promise, wrapAll */

var {Gocl} = imports.gi;
var {collector, mirrors, parameters, signatures, transfers, values, views} =
    imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];
var gcWorkaround = imports.overrides._Gocl['gc-workaround'];

/**
 * Starts an asynchronous function, and gives a promise of its result.
 *
 * @param {(callback: (source: unknown, result: unknown) => void) => void} start
 *     whose exception is not caught
 * @param {(result: any) => unknown} finish
 * @returns {Promise<any>}
 */
function promise(start, finish) {
    const caller = new Error();
    /** @type {(outcome: unknown) => void} */
    let resolve;
    /** @type {(error: unknown) => void} */
    let reject;
    const promised = new Promise((onResult, onError) => {
        resolve = onResult;
        reject = onError;
    });

    collector.charge(0);
    start((_, result) => {
        let outcome;

        try {
            outcome = finish(result);
            // A function with out parameters also returns TRUE.
            resolve(Array.isArray(outcome) && outcome[0] === true ? outcome.slice(1) : outcome);
        } catch (error) {
            reject(Object.assign(/** @type {object} */ (error), {stack: caller.stack}));
        }
        mirrors.refresh();
        gcWorkaround.onCallEnded(outcome !== undefined && outcome !== true);
    });
    gcWorkaround.onCallStarted();
    return promised;
}

/**
 * @param {unknown[]} args
 * @param {number} count  of the parameters before the callback, which may be null
 */
function hasCallback(args, count) {
    const last = args.at(-1);

    return args.length > count ? last !== undefined
        : typeof last === 'function' && views.elementTypeOf(last) === null;
}

/**
 * The object that has a function: the namespace, a class or a prototype.
 *
 * @param {Signature} signature
 * @returns {any}
 */
function holderOf({owner, isMethod}) {
    const Class = owner ? /** @type {any} */ (Gocl)[owner] : Gocl;

    return isMethod ? Class.prototype : Class;
}

/**
 * A function with defaults takes the parameters that are left out in a last object, by name.
 *
 * @param {Signature} signature
 * @param {any[]} args
 */
function spreadNamed(signature, args) {
    const named = args.at(-1);

    if (!values.isPlain(named) || args.length > signature.parameters.length)
        return args;
    const names = signature.parameters.slice(args.length - 1).map(({name}) => name);

    values.checkNames(named, names);
    return [...args.slice(0, -1), ...names.map(name => named[name])];
}

/** @param {Signature} signature */
function wrap(signature) {
    const {owner, name, finish, allocates} = signature;
    const holder = holderOf(signature);
    const native = holder[name];
    const title = `Gocl.${owner && `${owner}.`}${name}()`;
    const count = signature.parameters.length;
    const blocks = name.endsWith('_sync');
    const hasDefaults = signature.parameters.some(parameter => 'default' in parameter);
    /** @type {ReturnType<typeof makeConverter>[] | undefined} */
    let converters;

    /**
     * @param {unknown} self
     * @param {any[]} args
     */
    function convert(self, args) {
        if (hasDefaults)
            args = spreadNamed(signature, args);
        values.checkCount(args, count, title);
        converters ??= signature.parameters.map(parameter =>
            parameters.makeConverter(parameter, name, `${title}: '${parameter.name}'`));
        return converters.map((converter, i) => converter(args[i], self, args));
    }

    /**
     * @this {unknown}
     * @param {any[]} args
     */
    function call(...args) {
        if (blocks)
            transfers.finishCopies();
        const result = native.apply(this, convert(this, args));

        if (allocates)
            collector.charge(collector.sizeOf(result));
        mirrors.refresh();
        return result;
    }

    /**
     * @param {unknown} self
     * @param {any[]} args
     */
    function startWithCallback(self, args) {
        const callback = args.at(-1);

        if (callback !== null && typeof callback !== 'function')
            throw values.mistyped(`${title}: the callback`, 'a function', callback);
        collector.charge(0);
        native.call(self, ...convert(self, args.slice(0, -1)), callback && ((
            /** @type {unknown} */ source, /** @type {unknown} */ result) => {
            gcWorkaround.onCallEnded(true);
            mirrors.refresh();
            callback(source, result);
        }));
        if (callback)
            gcWorkaround.onCallStarted();
    }

    /**
     * @this {unknown}
     * @param {any[]} args
     */
    function start(...args) {
        if (hasCallback(args, count))
            return startWithCallback(this, args);
        try {
            return promise(callback => native.call(this, ...convert(this, args), callback),
                result => holder[/** @type {string} */ (finish)].call(this, result));
        } catch (error) {
            return earlyErrors.refuse(error, earlyErrors.writtenBy(owner, name)(this, args));
        }
    }

    holder[name] = finish ? start : call;
    // This also makes Gio._promisify() leave the function alone.
    holder[`_original_${name}`] = native;
}

function wrapAll() {
    signatures.SIGNATURES.forEach(wrap);
}

/**
 * Puts a function in front of an introspected one.
 *
 * @template T
 * @param {T} holder
 * @param {string} name
 * @param {(this: T, proceed: (...args: any[]) => any, ...args: any[]) => any} decorator
 */
function decorate(holder, name, decorator) {
    const inner = /** @type {any} */ (holder)[name];

    /** @type {any} */ (holder)[name] = function (/** @type {any[]} */ ...args) {
        return decorator.call(this, inner.bind(this), ...args);
    };
}
