#!/usr/bin/env -S gjs -m
// Draws the spectrogram of a WAV file: time runs to the right, and frequency upwards.
//
//   spectrogram.js SOUND.wav [OUTPUT.png]
//
// It reads uncompressed files of 8 to 32 bits, integer or float, and mixes their channels.

import GdkPixbuf from 'gi://GdkPixbuf';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import System from 'system';

const WINDOW = 1024;
const MAX_WIDTH = 1600;
const DECIBELS = 90;

// From silence to the loudest.
const COLORS = [[0, 0, 8], [70, 15, 110], [190, 55, 85], [250, 150, 30], [255, 255, 200]];

/**
 * @param {Uint8Array} file
 * @returns {Map<string, Uint8Array>} the content of each chunk
 */
function findChunks(file) {
    const view = new DataView(file.buffer, file.byteOffset, file.length);
    const tagAt = (/** @type {number} */ at) => String.fromCharCode(...file.subarray(at, at + 4));
    const chunks = new Map();

    if (tagAt(0) !== 'RIFF' || tagAt(8) !== 'WAVE')
        return chunks;
    for (let at = 12; at + 8 <= file.length;) {
        const size = view.getUint32(at + 4, true);

        chunks.set(tagAt(at), file.subarray(at + 8, at + 8 + size));
        at += 8 + size + size % 2;
    }
    return chunks;
}

/**
 * @param {Gocl.Context} context
 * @param {string} path
 * @returns {Promise<{samples: Gocl.Tensor, rate: number}>} one channel, at any scale
 */
async function loadSound(context, path) {
    const chunks = findChunks(GLib.file_get_contents(path)[1]);
    const [format, data] = [chunks.get('fmt '), chunks.get('data')];

    if (!format || format.length < 16 || !data)
        throw new Error(`${path} is not a WAV file`);
    const fields = new Uint16Array(format.slice(0, format.length & ~1).buffer);
    const [tag, channels, rateLow, rateHigh, , , , bits] = fields;
    const encoding = {1: 'int', 3: 'float'}[tag === 0xfffe ? fields[12] : tag] + `${bits}`;

    if (!/^(int(8|16|24|32)|float32)$/.test(encoding) || channels === 0)
        throw new Error(`${path} has neither integer samples of 8 to 32 bits nor 32-bit floats`);
    const frames = Math.floor(data.length / (channels * bits / 8));
    const bytes = new DataView(data.buffer, data.byteOffset, frames * channels * bits / 8);
    const dtype = /** @type {Gocl.DtypeName} */ (bits === 8 || bits === 24 ? 'uint8' : encoding);
    let samples = (await context.tensor(bytes, {dtype})).astype('float32');

    if (frames < WINDOW)
        throw new Error(`${path} has only ${frames} samples, and a spectrum needs ${WINDOW}`);
    if (bits === 8)
        samples = samples.sub(128);
    if (bits === 24) {
        const weights = await context.tensor([1, 2 ** 8, 2 ** 16]);

        samples = samples.reshape([-1, 3]).mul(weights).sum({axis: 1});
        samples = samples.ge(2 ** 23).where(samples.sub(2 ** 24), samples);
    }
    return {
        samples: samples.reshape([frames, channels]).mean({axis: 1}),
        rate: rateLow + rateHigh * 2 ** 16,
    };
}

/**
 * @param {Gocl.Tensor} samples
 * @returns {Gocl.Tensor} the loudness from 0 to 1, with a row for each frequency
 */
function findLevels(samples) {
    const step = Math.max(WINDOW / 8, Math.ceil(samples.size / MAX_WIDTH));
    const phases = samples.get_context().linspace(0, Math.PI, WINDOW, {endpoint: false});
    const hann = phases.sin().square();
    const spectra = samples.windows({length: WINDOW, step}).mul(hann).rfft();
    const decibels = spectra.abs().add(1e-20).log10().mul(20);

    return decibels.sub(decibels.max().maximum(-200)).div(DECIBELS).add(1).clip(0, 1).T.flip(0);
}

/**
 * @param {Gocl.Tensor} levels
 * @returns {Promise<Gocl.Tensor>} RGB bytes, blended between the two nearest colours
 */
async function toPixels(levels) {
    const colors = await levels.get_context().tensor(COLORS);
    const position = levels.mul(COLORS.length - 1);
    const index = position.floor().minimum(COLORS.length - 2);
    const [low, high] = [0, 1].map(next => colors.take(index.add(next).astype('int32')));

    return high.sub(low).mul(position.sub(index).expand_dims(-1)).add(low).round().astype('uint8');
}

const [input, output = 'spectrogram.png', ...excess] = System.programArgs;

try {
    if (input === undefined || input.startsWith('-') || excess.length > 0)
        throw new Error('Usage: spectrogram.js SOUND.wav [OUTPUT.png]');
    const {samples, rate} = await loadSound(await Gocl.Context.open(), input);
    const pixels = await toPixels(findLevels(samples));
    const [height, width] = pixels.shape;
    const pixbuf = GdkPixbuf.Pixbuf.new_from_bytes(await pixels.read(), GdkPixbuf.Colorspace.RGB,
        false, 8, width, height, 3 * width);

    GLib.file_set_contents(output, pixbuf.save_to_bufferv('png', [], [])[1]);
    print(`${output}: ${(samples.size / rate).toFixed(1)} s across, 0 to ${rate / 2} Hz upwards`);
} catch (error) {
    printerr(/** @type {Error} */ (error).message);
    System.exit(1);
}
