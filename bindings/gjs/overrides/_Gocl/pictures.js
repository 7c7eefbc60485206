// SPDX-License-Identifier: LGPL-2.1-or-later

// Gocl.Picture's methods: one for each operation that C describes, and reading its pixels.

/* exported installPictures, sizeOfPicture */

var {GLib, GObject, Gocl} = imports.gi;
var {calls, collector, options, packing, transfers, values, views} = imports.overrides._Gocl;

/**
 * The bytes of a picture once it is computed. A YUV format takes less than this.
 *
 * @param {G.Picture} picture
 */
function sizeOfPicture(picture) {
    const format = picture.get_format();

    return picture.width * picture.height * Gocl.pixel_format_get_n_channels(format) *
        Gocl.dtype_get_size(Gocl.pixel_format_get_dtype(format));
}

/**
 * @param {unknown} list  of numbers, or of such lists
 * @param {string} what
 */
function toNumberList(list, what) {
    if (!values.isList(list))
        throw values.mistyped(what, 'an array of numbers', list);
    const numbers = Array.from(list).flat(Infinity).flatMap(x => values.isList(x) ? [...x] : x);

    for (const number of numbers) {
        if (typeof number !== 'number')
            throw values.mistyped(`Each item of ${what}`, 'a number', number);
    }
    return GLib.Variant.new_from_bytes(
        new (GLib.VariantType)('ad'),
        new Uint8Array(Float64Array.from(numbers).buffer), true);
}

/**
 * Checks the type of a value. C checks its range, and would also parse text as a number.
 *
 * @param {any} value
 * @param {string | undefined} type  the name of the parameter's GType, if there is such a parameter
 * @param {string} what
 */
function toParameter(value, type, what) {
    switch (type) {
    case undefined:
        return 0; // C says which parameters there are.
    case 'gboolean':
        return values.toBoolean(value, what);
    case 'gint':
        return values.toInteger(value, what, true, 32);
    case 'gdouble':
        if (typeof value !== 'number')
            throw values.mistyped(what, 'a number', value);
        return value;
    case 'GVariant':
        return value instanceof Gocl.Tensor ? value : toNumberList(value, what);
    case 'GoclPicture':
        if (!(value instanceof Gocl.Picture))
            throw values.mistyped(what, 'a Gocl.Picture', value);
        return value;
    default:
        return typeof value === 'string' ? values.toText(value, what)
            : values.toInteger(value, what, true, 32);
    }
}

/**
 * The method takes any number of parameters by position, and the rest by name in a last object.
 *
 * @param {string} operation
 */
function addPictureOperation(operation) {
    const method = operation.replaceAll('-', '_');
    /** @type {Map<string, string> | undefined} */
    let types;

    options.extend(/** @type {any} */ (Gocl.Picture.prototype), {
        [method](/** @type {any[]} */ ...args) {
            types ??= new Map(Gocl.Picture.operation_dup_parameters(operation)?.map(
                (/** @type {any} */ spec) => [
                    spec.get_name().replaceAll('-', '_'),
                    GObject.type_name(spec.value_type),
                ]));
            const known = [...types.keys()];
            const named = values.isPlain(args.at(-1)) ? args.pop() : {};

            values.checkCount(args, known.length, `${method}()`);
            const given = [...args.map((value, i) => [known[i], value]), ...Object.entries(named)]
                .filter(([, value]) => value !== undefined);

            collector.charge(0);
            return this._original_apply(operation,
                given.map(([name]) => values.toText(name, 'The name of a parameter')),
                given.map(([name, value]) =>
                    toParameter(value, types?.get(name), `${method}(): '${name}'`)));
        },
    });
}

function installPictures() {
    const {prototype} = Gocl.Picture;

    Gocl.Picture.list_operations().forEach(addPictureOperation);

    options.extend(prototype, {
        get width() {
            return this.get_width();
        },
        get height() {
            return this.get_height();
        },
        get format() {
            return /** @type {G.PixelFormatName} */ (Gocl.pixel_format_get_name(this.get_format()));
        },
        toString() {
            return `[Gocl.Picture ${this.format} ${this.width}x${this.height}]`;
        },
    });

    calls.decorate(prototype, 'map', (proceed, ...args) => {
        const [expression, named = {}] = args;

        if (!values.isPlain(named))
            return proceed(...args);
        values.checkCount(args, 2, 'map()');
        return proceed(expression, Object.keys(named), Object.values(named));
    });

    options.defineAsync(prototype, 'download', ['into', ...options.COMMAND_OPTIONS],
        async function ({into, cancellable}) {
            const dtype = packing.dtypeNameOf(Gocl.pixel_format_get_dtype(this.get_format()));
            const Class = views.arrayClassOfDtype(dtype);

            views.checkFit(into, Class, `The picture holds ${dtype}`);
            return transfers.toTypedArray(await this.read(null, cancellable), Class, into);
        });

    // A picture takes memory when it is computed.
    for (const name of ['eval', 'read', 'read_sync', 'wait', 'wait_sync']) {
        calls.decorate(prototype, name, function (proceed, ...args) {
            collector.charge(sizeOfPicture(this));
            return proceed(...args);
        });
    }
}
