#!/usr/bin/env -S gjs -m
// Blurs a picture with blur.cl, showing progress. Ctrl-C stops it, and nothing is written then.
//
//   blur.js [PICTURE [OUTPUT]]
//
// Without a picture it draws one. The output is a PNG, by default blurred.png.

import GdkPixbuf from 'gi://GdkPixbuf';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import System from 'system';

const SIGMA = 4;
const SIGINT = 2;

// Each pass is launched in bands, to have progress to show and something left to cancel.
const BANDS = 16;

/** @typedef {{width: number, height: number, pixels: Uint8Array}} Picture  RGBA, no padding */

/** @returns {Picture} */
function drawPicture() {
    const width = 1024, height = 768;
    const pixels = new Uint8Array(4 * width * height);

    for (let y = 0, i = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            pixels[i++] = ((x >> 6) + (y >> 6)) % 2 * 255;
            pixels[i++] = ((x - 512) ** 2 + (y - 384) ** 2 >> 13) % 2 * 200;
            pixels[i++] = x >> 2;
            pixels[i++] = 255;
        }
    }
    return {width, height, pixels};
}

/**
 * @param {string} path
 * @returns {Picture}
 */
function loadPicture(path) {
    const pixbuf = GdkPixbuf.Pixbuf.new_from_file(path).apply_embedded_orientation()
        .add_alpha(false, 0, 0, 0);

    return {width: pixbuf.width, height: pixbuf.height, pixels: pixbuf.get_pixels()};
}

/**
 * @param {Picture} picture
 * @param {string} path
 */
function savePicture({width, height, pixels}, path) {
    const pixbuf = GdkPixbuf.Pixbuf.new_from_bytes(pixels, GdkPixbuf.Colorspace.RGB, true, 8,
        width, height, 4 * width);

    GLib.file_set_contents(path, pixbuf.save_to_bufferv('png', [], [])[1]);
}

/**
 * @param {Gocl.Context} context
 * @param {Picture} picture  which is changed
 * @param {Gio.Cancellable} cancellable
 */
async function blurPicture(context, {width, height, pixels}, cancellable) {
    const source = Gio.File.new_for_uri(import.meta.url).get_parent().get_child('blur.cl');
    const {blur} = (await context.load(source, {cancellable})).kernels;
    const started = GLib.get_monotonic_time();
    const picture = await context.upload(pixels, {cancellable});
    const between = context.buffer(Uint8Array, pixels.length);
    const passes = [
        {from: picture, to: between, step: [1, 0]},
        {from: between, to: picture, step: [0, 1]},
    ];
    const stderr = new Gio.UnixOutputStream({fd: 2, close_fd: false});
    const launches = [];
    let done = 0;

    // Everything is issued at once. The buffers put it in order.
    for (const {from, to, step} of passes) {
        for (let band = 0; band < BANDS; band++) {
            const top = Math.floor(height * band / BANDS);
            const bottom = Math.floor(height * (band + 1) / BANDS);
            const launch = blur({global: [width, bottom - top], offset: [0, top], cancellable},
                from, to, [width, height], step, SIGMA);

            launches.push(launch.then(() => stderr.write(
                `\rBlurring: ${Math.floor(100 * ++done / (2 * BANDS))}%`, null)));
        }
    }
    await Promise.all([...launches, picture.download({into: pixels, cancellable})])
        .finally(() => printerr(''));
    return (GLib.get_monotonic_time() - started) / 1000;
}

const [input, output = 'blurred.png', ...excess] = System.programArgs;
const cancellable = new Gio.Cancellable();

GLib.unix_signal_add(GLib.PRIORITY_HIGH, SIGINT, () => {
    cancellable.cancel();
    return GLib.SOURCE_CONTINUE;
});

try {
    if (excess.length > 0 || input?.startsWith('-'))
        throw new Error('Usage: blur.js [PICTURE [OUTPUT]]');
    const picture = input === undefined ? drawPicture() : loadPicture(input);
    const context = await Gocl.Context.open({cancellable});
    const milliseconds = await blurPicture(context, picture, cancellable);

    savePicture(picture, output);
    print(`Blurred ${picture.width} x ${picture.height} pixels on ` +
        `${context.get_device_by_index(0).get_name()} in ${milliseconds.toFixed(1)} ms: ${output}`);
} catch (error) {
    printerr(/** @type {Error} */ (error).message);
    System.exit(cancellable.is_cancelled() ? 128 + SIGINT : 1);
}
