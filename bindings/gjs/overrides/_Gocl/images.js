// SPDX-License-Identifier: LGPL-2.1-or-later

// Images of typed pixels.

/* exported checkRegion, installImages */

var {Gocl} = imports.gi;
var {collector, options, transfers, values, views} = imports.overrides._Gocl;

// An image made from a typed array gets the first channel type that has its element type.
/** @type {[G.ChannelType, G.ElementType][]} */
const CHANNEL_TYPES = [
    [Gocl.ChannelType.UNORM_INT8, 'uchar'],
    [Gocl.ChannelType.UNORM_INT16, 'ushort'],
    [Gocl.ChannelType.UNSIGNED_INT8, 'uchar'],
    [Gocl.ChannelType.UNSIGNED_INT16, 'ushort'],
    [Gocl.ChannelType.UNSIGNED_INT32, 'uint'],
    [Gocl.ChannelType.SIGNED_INT8, 'char'],
    [Gocl.ChannelType.SIGNED_INT16, 'short'],
    [Gocl.ChannelType.SIGNED_INT32, 'int'],
    [Gocl.ChannelType.SNORM_INT8, 'char'],
    [Gocl.ChannelType.SNORM_INT16, 'short'],
    [Gocl.ChannelType.HALF_FLOAT, 'half'],
    [Gocl.ChannelType.FLOAT, 'float'],
    [Gocl.ChannelType.UNORM_SHORT_565, 'ushort'],
    [Gocl.ChannelType.UNORM_SHORT_555, 'ushort'],
    [Gocl.ChannelType.UNORM_INT_101010, 'uint'],
    [Gocl.ChannelType.UNORM_INT_101010_2, 'uint'],
];

/** @param {unknown} pixels */
function channelTypeOf(pixels) {
    const element = views.elementTypeOf(pixels) ?? 'uchar';
    const entry = CHANNEL_TYPES.find(([, candidate]) => candidate === element);

    if (entry === undefined)
        throw values.invalid(`No image has the channels of ${values.describe(pixels)}`);
    return entry[0];
}

/** @param {G.Image} image */
function channelClassOf(image) {
    const type = image.get_format()?.type;

    return views.arrayClassOf(CHANNEL_TYPES.find(entry => entry[0] === type)?.[1] ?? 'uchar');
}

/**
 * The sizes that a region of an image needs.
 *
 * @param {G.Image} image
 * @returns {('width' | 'height' | 'depth')[]}
 */
function sizeNamesOf(image) {
    const {IMAGE1D_ARRAY, IMAGE2D, IMAGE2D_ARRAY, IMAGE3D} = Gocl.ImageType;
    const type = image.get_desc()?.type;

    if (type === IMAGE3D || type === IMAGE2D_ARRAY)
        return ['width', 'height', 'depth'];
    return type === IMAGE2D || type === IMAGE1D_ARRAY ? ['width', 'height'] : ['width'];
}

/**
 * A size that a plain object leaves out would be 0, and the command would do nothing.
 *
 * @param {Record<string, unknown>} region
 * @param {string} what
 * @param {unknown[]} args  of the call, where the first image is the one that has the region
 */
function checkRegion(region, what, args) {
    const image = args.find(arg => arg instanceof Gocl.Image);
    const missing = image && sizeNamesOf(image).find(name => region[name] === undefined);

    if (missing)
        throw values.invalid(`${what} has no '${missing}', which a region of this image needs`);
}

/**
 * @param {G.Image} image
 * @param {any} region
 * @returns {number} in bytes, or NaN for a region that the introspected function will refuse
 */
function sizeOfRegion(image, region) {
    if (region === null)
        return image.get_size();
    return sizeNamesOf(image).reduce((size, name) => size * (
        Number.isInteger(region[name]) && region[name] >= 0 ? region[name] : NaN),
    image.get_format()?.get_pixel_size());
}

/**
 * @param {G.Image} image
 * @param {Partial<G.ImageRegion> | null} region
 * @param {G.Data} pixels
 * @returns {Transfer}
 */
function imageTransfer(image, region, pixels) {
    const size = views.sizeOfData(pixels);
    const expected = sizeOfRegion(image, region);

    views.checkFit(pixels, channelClassOf(image),
        `The image is ${image.get_format()?.to_string()}`);
    if (size !== expected && !Number.isNaN(expected)) {
        throw values.invalid(
            `The pixels have ${size} bytes, but the ${region ? 'region' : 'image'} ${expected}`);
    }
    return {
        context: image.get_context(),
        read: cancellable => image.read(region, cancellable),
        write: (queue, bytes, wait) => queue.write_image(image, region, bytes, 0, 0, wait),
        // A region could reach past a typed array that is only a part of its host memory.
        direct: region !== null ? null : (queue, isRead, host, at) => isRead
            ? queue.read_image_into(image, null, host, at, 0, 0)
            : queue.write_image_from(image, null, host, at, 0, 0),
    };
}

function installImages() {
    const {COMMAND_OPTIONS, defineAsync} = options;
    const {IMAGE1D, IMAGE2D, IMAGE3D} = Gocl.ImageType;

    collector.refundOnClose(Gocl.Image.prototype);

    defineAsync(Gocl.Context.prototype, 'image',
        ['width', 'height', 'depth', 'order', 'type', 'flags', ...COMMAND_OPTIONS],
        async function (pixels, {
            width, height, depth, order = Gocl.ChannelOrder.RGBA, type = channelTypeOf(pixels),
            flags = Gocl.BufferFlags.READ_WRITE, cancellable,
        }) {
            const flat = height === undefined ? IMAGE1D : IMAGE2D;
            const image = Gocl.Image.new(this, flags, {order, type},
                {type: depth === undefined ? flat : IMAGE3D, width, height, depth});

            if (pixels !== null)
                await image.upload(pixels, {cancellable});
            return image;
        });

    defineAsync(Gocl.Image.prototype, 'upload', ['region', ...COMMAND_OPTIONS],
        function (pixels, {region = null, cancellable}) {
            return transfers.write(imageTransfer(this, region, pixels), pixels, cancellable);
        }, self => [self]);

    defineAsync(Gocl.Image.prototype, 'download', ['region', 'into', ...COMMAND_OPTIONS],
        async function ({region = null, into, cancellable}) {
            if (into !== undefined)
                return transfers.readInto(imageTransfer(this, region, into), into, cancellable);
            return transfers.toTypedArray(await this.read(region, cancellable),
                channelClassOf(this));
        });
}
