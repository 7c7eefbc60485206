// SPDX-License-Identifier: LGPL-2.1-or-later

// Checks the values of properties and of structs' fields, in constructors and in assignments.

/* exported installProperties */

var {GObject, Gocl} = imports.gi;
var {parameters, signatures, values} = imports.overrides._Gocl;

/**
 * GJS knows each property as "use-cache", "use_cache" and "useCache".
 *
 * @param {string} name
 */
function spellingsOf(name) {
    return new Set([
        name,
        name.replaceAll('-', '_'),
        name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
    ]);
}

/**
 * @param {object} target  gets the accessor that checks
 * @param {object} prototype  has GJS's accessor
 * @param {Map<string, (value: unknown) => unknown>} converters
 */
function checkAssignments(target, prototype, converters) {
    for (const [name, convert] of converters) {
        const accessor = Object.getOwnPropertyDescriptor(prototype, name);
        const set = accessor?.set;

        if (set) {
            Object.defineProperty(target, name, {
                ...accessor,
                set(value) {
                    set.call(this, convert(value));
                },
            });
        }
    }
    return target;
}

/**
 * @param {string} owner
 * @param {Map<string, (value: unknown) => unknown>} converters
 */
function checkClass(owner, converters) {
    const Class = /** @type {any} */ (Gocl)[owner];

    /** @param {any[]} args */
    function convertAll([given, ...rest]) {
        if (!values.isPlain(given))
            return given === undefined ? [] : [given, ...rest];
        values.checkCount([given, ...rest], 1, `new Gocl.${owner}()`);
        return [Object.fromEntries(Object.entries(given).map(([name, value]) =>
            [name, converters.has(name) ? converters.get(name)?.(value) : value]))];
    }

    if (Class.prototype instanceof GObject.Object) {
        checkAssignments(Class.prototype, Class.prototype, converters);
        Class.prototype._init = function (/** @type {any[]} */ ...args) {
            return GObject.Object.prototype._init.apply(this, convertAll(args));
        };
    } else {
        // A struct has no hook for its construction, and its prototype's accessors are fixed.
        /** @type {any} */ (Gocl)[owner] = new Proxy(Class, {
            construct: (_, args) =>
                checkAssignments(new Class(...convertAll(args)), Class.prototype, converters),
        });
    }
}

function installProperties() {
    for (const owner of new Set(signatures.PROPERTIES.map(property => property.owner))) {
        const converters = new Map();

        for (const property of signatures.PROPERTIES.filter(each => each.owner === owner)) {
            // Introspection does not say which properties may be null.
            const isNullable = property.isList || ['instance', 'text'].includes(property.kind);
            const convert = parameters.makeConverter(property, '',
                `The property '${property.name}' of Gocl.${owner}`);

            for (const name of spellingsOf(property.name)) {
                converters.set(name,
                    (/** @type {any} */ value) => value === null && isNullable ? null
                        : convert(value));
            }
        }
        checkClass(owner, converters);
    }
}
