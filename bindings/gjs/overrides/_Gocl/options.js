// SPDX-License-Identifier: LGPL-2.1-or-later

// Defines the convenience methods, whose last argument is an optional object of options.

/* exported COMMAND_OPTIONS, checkOptions, define, defineAsync, extend, refuseAsNumber,
   withPriority */

var {Gio, Gocl} = imports.gi;
var {values} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

/** The options of every method that issues a command. */
var COMMAND_OPTIONS = ['cancellable', 'priority'];

/**
 * @param {string} wanted
 * @param {(value: unknown) => boolean} isRight
 * @returns {(value: unknown, what: string) => void}
 */
function nullOr(wanted, isRight) {
    return (value, what) => {
        if (value !== null && !isRight(value))
            throw values.mistyped(what, wanted, value);
    };
}

// An option has one meaning everywhere. Those that always go on to an introspected function are
// checked there.
/** @type {Record<string, (value: unknown, what: string) => unknown>} */
const OPTION_CHECKS = {
    cancellable: nullOr('a Gio.Cancellable', value => value instanceof Gio.Cancellable),
    checked: (value, what) => values.toBoolean(value, what),
    priority: (value, what) => values.toInteger(value, what, true, 32),
    progress: nullOr('a function', value => typeof value === 'function'),
    queue: nullOr('a Gocl.Queue', value => value instanceof Gocl.Queue),
    sliced: (value, what) => values.toBoolean(value, what),
    wait: nullOr('an array of events', Array.isArray),
};

/**
 * An option that is undefined has its default.
 *
 * @param {unknown} given
 * @param {string[]} known
 */
function checkOptions(given, known) {
    const checked = values.checkNames(given === undefined ? {} : given, known);

    for (const name in checked) {
        if (checked[name] !== undefined)
            OPTION_CHECKS[name]?.(checked[name], `The option '${name}'`);
    }
    return checked;
}

/**
 * Gives a priority to the commands that a function issues before it returns or first awaits.
 *
 * @template T
 * @param {number | undefined} priority
 * @param {() => T} issue
 */
function withPriority(priority, issue) {
    if (priority === undefined)
        return issue();
    const previous = Gocl.set_io_priority(priority);

    try {
        return issue();
    } finally {
        Gocl.set_io_priority(previous);
    }
}

/**
 * Adds members, getters too, to a class or its prototype.
 *
 * @template T
 * @param {T} target
 * @param {Partial<T> & ThisType<T>} members
 */
function extend(target, members) {
    for (const name of Reflect.ownKeys(members)) {
        const {get, value} = /** @type {PropertyDescriptor} */ (
            Object.getOwnPropertyDescriptor(members, name));

        Object.defineProperty(target, name,
            get ? {get, configurable: true} : {value, writable: true});
    }
}

/**
 * Adds a method that checks the number of its arguments and its options, and applies `priority`.
 *
 * @template T
 * @param {T} target
 * @param {string} name
 * @param {string[]} known  the options; without any, the method takes no such object
 * @param {(this: T, ...args: any[]) => any} body  none of whose parameters has a default value
 */
function define(target, name, known, body) {
    const count = known.length > 0 ? body.length - 1 : body.length;

    /**
     * @this {T}
     * @param {any[]} args
     */
    function method(...args) {
        values.checkCount(args, body.length, `${name}()`);
        const checked = checkOptions(args[count], known);

        args[count] = checked;
        return withPriority(checked.priority, () => body.apply(this, args));
    }

    Object.defineProperty(target, name, {value: method, writable: true});
}

/**
 * Like define(), for a method that gives a promise. A wrong argument rejects the promise.
 *
 * @template T
 * @param {T} target
 * @param {string} name
 * @param {string[]} known
 * @param {(this: T, ...args: any[]) => Promise<any>} body  throws only if it has issued nothing
 * @param {(self: T, args: any[]) => unknown[]} [findWritten]  the memory that the call should write
 */
function defineAsync(target, name, known, body, findWritten = () => []) {
    const holder = /** @type {any} */ (target);

    define(target, name, known, body);
    holder[name] = earlyErrors.guard(holder[name], findWritten);
}

/**
 * Makes `x.max() > 0` an error. It would otherwise compare NaN, and always be false.
 *
 * @param {object} prototype  of a class whose values are on a device
 * @param {string} advice
 * @param {string[]} hints  of the conversions to refuse; `+` and `==` have the hint 'default'
 */
function refuseAsNumber(prototype, advice, hints = ['number']) {
    Object.defineProperty(prototype, Symbol.toPrimitive, {
        value(/** @type {string} */ hint) {
            if (hints.includes(hint))
                throw values.invalid(`The value is on a device, so it is no number yet: ${advice}`);
            return this.toString();
        },
    });
}
