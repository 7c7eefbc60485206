// SPDX-License-Identifier: LGPL-2.1-or-later

// Sizes as a Gocl.Range.

/* exported RANGE_OPTIONS, makeRange, toRange */

var {Gocl} = imports.gi;
var {options, values} = imports.overrides._Gocl;

var RANGE_OPTIONS = ['global', 'local', 'offset', 'sliced'];

// Making a Gocl.Range takes half as long as a whole launch, and loops use few different ones.
const MAX_CACHED_RANGES = 64;

/** @type {Map<number | string, G.Range>} */
const cachedRanges = new Map();

/**
 * @param {any} sizes
 * @param {string} what
 * @returns {number[]}
 */
function toSizes(sizes, what) {
    const list = [];

    for (const size of values.isList(sizes) ? sizes : [sizes])
        list.push(values.toInteger(size, what));
    return list;
}

/**
 * The range may be shared with other calls, so it must not reach the script.
 *
 * @param {any} global
 * @param {any} [local]
 * @param {any} [offset]
 * @param {boolean} [isSliced]
 * @returns {G.Range}
 */
function makeRange(global, local, offset, isSliced = false) {
    const isSimple = local === undefined && offset === undefined && !isSliced;

    if (isSimple && typeof global === 'number' && cachedRanges.has(global))
        return /** @type {G.Range} */ (cachedRanges.get(global));

    const globals = toSizes(global, 'The global size');
    const locals = local === undefined ? null : toSizes(local, 'The local size');
    const offsets = offset === undefined ? null : toSizes(offset, 'The offset');
    const key = isSimple && typeof global === 'number' ? global
        : `${globals} ${locals} ${offsets} ${isSliced}`;
    let range = cachedRanges.get(key);

    if (range !== undefined)
        return range;
    range = Gocl.Range.new(globals);
    if (locals)
        range.set_local(locals);
    if (offsets)
        range.set_offset(offsets);
    if (isSliced)
        range.set_sliced(true);
    if (cachedRanges.size === MAX_CACHED_RANGES)
        cachedRanges.clear();
    cachedRanges.set(key, range);
    return range;
}

/** @param {unknown} range  a Gocl.Range, a global size, or an object of RANGE_OPTIONS */
function toRange(range) {
    if (!values.isPlain(range))
        return range instanceof Gocl.Range ? range : makeRange(range);
    const {global, local, offset, sliced} = options.checkOptions(range, RANGE_OPTIONS);

    return makeRange(global, local, offset, Boolean(sliced));
}
