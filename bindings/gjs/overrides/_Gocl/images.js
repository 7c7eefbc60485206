// SPDX-License-Identifier: LGPL-2.1-or-later

// Images of typed pixels.

/* exported installImages */

var {Gocl} = imports.gi;
var {calls, collector, transfers, values, views} = imports.overrides._Gocl;
var earlyErrors = imports.overrides._Gocl['early-errors'];

// The first entry for an element type is what an image of such data becomes.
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
 * @param {G.Image} image
 * @param {Partial<G.ImageRegion> | null} region
 * @param {G.Data} pixels
 * @returns {Transfer}
 */
function imageTransfer(image, region, pixels) {
    const size = views.sizeOfData(pixels);

    views.checkFit(pixels, channelClassOf(image),
        `The image is ${image.get_format()?.to_string()}`);
    if (region === null && size !== image.get_size())
        throw values.invalid(`The pixels have ${size} bytes, but the image ${image.get_size()}`);
    return {
        context: image.get_context(),
        read: cancellable => image.read(region, cancellable),
        write: (queue, bytes, wait) => queue.write_image(image, region, bytes, 0, 0, wait),
        // A region could reach past a typed array that is a part of host memory.
        direct: region ? null : (queue, isRead, host, at) => isRead
            ? queue.read_image_into(image, null, host, at, 0, 0)
            : queue.write_image_from(image, null, host, at, 0, 0),
    };
}

function installImages() {
    collector.refundOnClose(Gocl.Image.prototype);

    calls.extend(Gocl.Context.prototype, {
        async image(pixels, options) {
            const {
                width, height, depth, order = Gocl.ChannelOrder.RGBA, type = channelTypeOf(pixels),
                flags = Gocl.BufferFlags.READ_WRITE, cancellable,
            } = values.checkOptions(options, 'width', 'height', 'depth', 'order', 'type', 'flags',
                'cancellable');
            const {IMAGE1D, IMAGE2D, IMAGE3D} = Gocl.ImageType;
            const flat = height === undefined ? IMAGE1D : IMAGE2D;
            const image = Gocl.Image.new(this, flags, {order, type},
                {type: depth === undefined ? flat : IMAGE3D, width, height, depth});

            if (pixels !== null)
                await image.upload(pixels, {cancellable});
            return image;
        },
    });

    calls.extend(Gocl.Image.prototype, {
        upload: earlyErrors.guard(function (pixels, options = {}) {
            const {region = null, cancellable} =
                values.checkOptions(options, 'region', 'cancellable');

            return transfers.write(imageTransfer(this, region, pixels), pixels, cancellable);
        }),

        async download(options = {}) {
            const {region = null, into, cancellable} =
                values.checkOptions(options, 'region', 'into', 'cancellable');

            if (into !== undefined)
                return transfers.readInto(imageTransfer(this, region, into), into, cancellable);
            return views.view(await this.read(region, cancellable), channelClassOf(this));
        },
    });
}
