// SPDX-License-Identifier: LGPL-2.1-or-later

// Pictures to and from pixels, files, pixbufs and textures. GoclPixbuf and GoclGtk do the last
// three, and are loaded only when they are needed.

/* exported installPictureSources */

var {Gio, GObject, Gocl} = imports.gi;
var {calls, collector, options, packing, parameters, pictures, values, views} =
    imports.overrides._Gocl;

const LAYOUT_OPTIONS = ['width', 'height', 'format', 'stride'];

/**
 * Calls an asynchronous function of another library.
 *
 * @param {'GoclPixbuf' | 'GoclGtk'} namespace
 * @param {string} name
 * @param {unknown[]} args  all but the callback
 */
function callLibrary(namespace, name, ...args) {
    const library = /** @type {any} */ (imports.gi)[namespace];

    return calls.promise(callback => library[name](...args, callback),
        result => library[`${name}_finish`](result));
}

/**
 * Unlike instanceof, this loads no library.
 *
 * @param {any} value
 * @param {string} typeName
 */
function hasType(value, typeName) {
    const {type_from_name: find, type_is_a: isA} = GObject;
    const type = find(typeName);

    return value instanceof GObject.Object && Boolean(type) &&
        isA(/** @type {any} */ (value.constructor).$gtype, type);
}

/**
 * @param {G.Context} context
 * @param {any} data
 * @param {Record<string, any>} given
 */
function pictureOfPixels(context, data, {width, height, format, stride = 0}) {
    if (width === undefined || height === undefined || format === undefined)
        throw values.invalid(`Pixels need the options 'width', 'height' and 'format'`);
    const pixelFormat = parameters.toPixelFormat(format, `The option 'format'`);
    const dtype = packing.dtypeNameOf(Gocl.pixel_format_get_dtype(pixelFormat));

    views.checkFit(data, views.arrayClassOfDtype(dtype),
        `The format ${Gocl.pixel_format_get_name(pixelFormat)} holds ${dtype}`);
    return Gocl.Picture.new_from_bytes(context, pixelFormat, width, height, stride, data);
}

/**
 * @param {G.Context} context
 * @param {any} source
 * @param {Record<string, any>} given
 * @returns {G.Picture | Promise<G.Picture>}
 */
function makePicture(context, source, given) {
    const {cancellable = null} = given;
    const misplaced = LAYOUT_OPTIONS.find(name => given[name] !== undefined);

    cancellable?.set_error_if_cancelled();
    if (views.isData(source))
        return pictureOfPixels(context, source, given);
    if (misplaced)
        throw values.invalid(`The option '${misplaced}' is only for pixels in a typed array`);

    if (typeof source === 'string' || source instanceof Gio.File) {
        return callLibrary('GoclPixbuf', 'load', context, parameters.toFile(source, 'The file'),
            cancellable);
    }
    if (source instanceof Gocl.Tensor)
        return Gocl.Picture.new_from_tensor(source);
    if (hasType(source, 'GdkPixbuf'))
        return /** @type {any} */ (imports.gi).GoclPixbuf.to_picture(context, source);
    if (hasType(source, 'GdkTexture'))
        return callLibrary('GoclGtk', 'texture_to_picture', context, source, cancellable);
    throw values.mistyped('The source of a picture',
        'a path, a Gio.File, a pixbuf, a texture, a tensor or a typed array', source);
}

function installPictureSources() {
    const {COMMAND_OPTIONS, defineAsync} = options;
    const {prototype} = Gocl.Picture;

    defineAsync(Gocl.Context.prototype, 'picture', [...LAYOUT_OPTIONS, ...COMMAND_OPTIONS],
        async function (source, given) {
            const picture = await makePicture(this, source, given);

            collector.charge(pictures.sizeOfPicture(picture));
            return picture;
        });

    defineAsync(prototype, 'save', ['quality', 'compression', 'progress', ...COMMAND_OPTIONS],
        async function (file, given) {
            const {progress = null, cancellable = null} = given;
            const settings = ['quality', 'compression']
                .filter(name => given[name] !== undefined)
                .map(name => `${name}=${values.toInteger(given[name], `The option '${name}'`)}`);

            await callLibrary('GoclPixbuf', 'save', this, parameters.toFile(file, 'The file'),
                settings, progress, cancellable);
        });

    defineAsync(prototype, 'to_pixbuf', COMMAND_OPTIONS, function ({cancellable = null}) {
        collector.charge(pictures.sizeOfPicture(this));
        return callLibrary('GoclPixbuf', 'from_picture', this, cancellable);
    });
    defineAsync(prototype, 'to_texture', COMMAND_OPTIONS, function ({cancellable = null}) {
        collector.charge(pictures.sizeOfPicture(this));
        return callLibrary('GoclGtk', 'texture_from_picture', this, cancellable);
    });
}
