#!/usr/bin/env -S gjs -m
// Blurs a picture with blur.cl, with a progress bar. Ctrl-C stops it at once, and writes nothing.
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
const BAR_WIDTH = 30;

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

const stderr = GLib.IOChannel.unix_new(2);

/** @param {number} fraction */
function showProgress(fraction) {
    const bar = '#'.repeat(Math.floor(BAR_WIDTH * fraction)).padEnd(BAR_WIDTH);
    const line = `\rBlurring [${bar}] ${Math.floor(100 * fraction)}%`;

    stderr.write_chars(line, line.length);
    stderr.flush();
}

/**
 * Until the function that this gives is called, Ctrl-C cancels instead of ending the process.
 *
 * @param {Gio.Cancellable} cancellable
 */
async function cancelOnInterrupt(cancellable) {
    // GLib 2.80 moved the function to a namespace of its own.
    const GLibUnix = await import('gi://GLibUnix').then(module => module.default, () => null);
    const addHandler = GLibUnix?.signal_add ?? GLibUnix?.signal_add_full ?? GLib.unix_signal_add;
    const source = addHandler(GLib.PRIORITY_HIGH, SIGINT, () => {
        cancellable.cancel();
        return GLib.SOURCE_CONTINUE;
    });

    return () => GLib.source_remove(source);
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

    // With "progress", a launch runs in slices of a few milliseconds, and can stop between them.
    // Everything is issued at once, and the buffers put it in order.
    const launches = passes.map(({from, to, step}, pass) => blur({
        global: [width, height],
        progress: fraction => showProgress((pass + fraction) / passes.length),
        cancellable,
    }, from, to, [width, height], step, SIGMA));

    await Promise.all([...launches, picture.download({into: pixels, cancellable})])
        .then(() => showProgress(1))
        .finally(() => printerr(''));
    return (GLib.get_monotonic_time() - started) / 1000;
}

const [input, output = 'blurred.png', ...excess] = System.programArgs;
const cancellable = new Gio.Cancellable();

try {
    if (excess.length > 0 || input?.startsWith('-'))
        throw new Error('Usage: blur.js [PICTURE [OUTPUT]]');
    const picture = input === undefined ? drawPicture() : loadPicture(input);
    const restoreInterrupt = await cancelOnInterrupt(cancellable);
    const context = await Gocl.Context.open({cancellable});
    const milliseconds = await blurPicture(context, picture, cancellable);

    restoreInterrupt();
    savePicture(picture, output);
    print(`Blurred ${picture.width} x ${picture.height} pixels on ` +
        `${context.get_device_by_index(0).get_name()} in ${milliseconds.toFixed(1)} ms: ${output}`);
} catch (error) {
    printerr(/** @type {Error} */ (error).message);
    System.exit(cancellable.is_cancelled() ? 128 + SIGINT : 1);
}
