// The GJS examples that need no display.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';

import {skipWithoutFft} from './support/gjs.js';
import {
    assert, assertEqual, buildPath, finish, gjs, run, skip, sourcePath, test,
} from './support/tap.js';

const GdkPixbuf = await import('gi://GdkPixbuf').then(module => module.default, () => null);
const exists = path => GLib.file_test(path, GLib.FileTest.EXISTS);

function pictureCommand(example, ...args) {
    if (!GdkPixbuf)
        skip('GdkPixbuf has no typelib here');
    return gjs(sourcePath(`examples/${example}`), ...args);
}

const blurCommand = (...args) => pictureCommand('blur.js', ...args);

function succeed(argv) {
    const {status, output} = run(argv);

    assertEqual(status, 0, `The exit status after "${output}"`);
    return output;
}

function saveNoise(path, width, height, hasAlpha) {
    const stride = width * (hasAlpha ? 4 : 3);
    const pixels = new Uint8Array(stride * height).map((_, i) => Math.imul(i, i * 40503) >>> 13);

    GdkPixbuf.Pixbuf.new_from_bytes(pixels, GdkPixbuf.Colorspace.RGB, hasAlpha, 8, width, height,
        stride).savev(path, 'png', [], []);
}

const pixelsOf = path => GdkPixbuf.Pixbuf.new_from_file(path).get_pixels();

await test('hello.js doubles its numbers', () => {
    assertEqual(succeed(gjs(sourcePath('examples/hello.js'))), '2,4,6\n');
});

await test('blur.js shows progress, and softens the edges of its own picture', () => {
    const output = succeed(blurCommand());

    assert(/^(\rBlurring \[[# ]+\] \d+%)*\rBlurring \[#+\] 100%\nBlurred.*\.png\n$/.test(output),
        output);
    const pixels = pixelsOf('blurred.png');
    const [dark, edge, bright] = [32, 64, 96].map(x => pixels[4 * (32 * 1024 + x)]);

    assertEqual([dark, bright], [0, 255]);
    assert(Math.abs(edge - 140) <= 2, `The edge is ${edge}`);
});

await test('blur.js and blur.c give the same pixels', () => {
    const command = blurCommand();

    if (!exists(buildPath('examples/blur')))
        skip('the C example needs gdk-pixbuf to build');
    succeed([buildPath('examples/blur')]);
    const drawn = pixelsOf('blurred.png');

    GLib.unlink('blurred.png');
    succeed(command);
    assertEqual(pixelsOf('blurred.png'), drawn);

    for (const [width, height, hasAlpha] of [[101, 67, true], [33, 5, false]]) {
        saveNoise('é in.png', width, height, hasAlpha);
        succeed([buildPath('examples/blur'), 'é in.png', 'c.png']);
        succeed([...command, 'é in.png', 'js.png']);
        assertEqual(pixelsOf('js.png'), pixelsOf('c.png'));
    }
});

await test('blur.js names a picture that it cannot read', () => {
    const {status, output} = run(blurCommand('absent.png', 'out.png'));

    assertEqual([status, output.includes('absent.png'), exists('out.png')], [1, true, false]);
});

await test('Ctrl-C stops blur.js midway, and it writes nothing', () => {
    const command = blurCommand().slice(0, -1);

    // Beside this copy is a kernel that takes many seconds on a CPU.
    succeed(['cp', sourcePath('examples/blur.js'), '.']);
    GLib.file_set_contents('blur.cl', `
        kernel void blur(global uchar4 *from, global uchar4 *to, int2 size, int2 by, float sigma)
        {
            sigma += get_global_id(0);
            for (int i = 0; i < 4000; i++)
                sigma = sin(sigma) + 1;
            to[get_global_id(1) * size.x + get_global_id(0)] = (uchar) sigma;
        }`);
    const child = Gio.Subprocess.new([...command, 'blur.js'], Gio.SubprocessFlags.STDERR_PIPE);

    GLib.unlink('blurred.png');
    child.get_stderr_pipe().read_bytes(1, null);
    child.send_signal(2);
    const [, , errors] = child.communicate_utf8(null, null);

    assertEqual([child.get_exit_status(), exists('blurred.png')], [130, false]);
    assert(/^Blurring[^\n]*\n[^\n]*cancelled\n$/.test(errors) && !/100%/.test(errors), errors);
});

/** Saves one second at 8,192 Hz. Each channel is a function from seconds to samples of -1 to 1. */
function saveWav(path, bits, isFloat, channels) {
    const rate = 8192, frame = channels.length * bits / 8;
    const file = [];
    const put = (value, size) => {
        for (let i = 0; i < size; i++)
            file.push(value >> 8 * i & 255);
    };
    const putChunk = (tag, size) => {
        file.push(...new TextEncoder().encode(tag));
        put(size, 4);
    };

    putChunk('RIFF', 48 + rate * frame);
    putChunk('WAVELIST', 3);
    put(0, 4);
    putChunk('fmt ', 16);
    for (const [value, size] of [
        [isFloat ? 3 : 1, 2], [channels.length, 2], [rate, 4], [rate * frame, 4], [frame, 2],
        [bits, 2],
    ])
        put(value, size);
    putChunk('data', rate * frame);
    for (let i = 0; i < rate; i++) {
        for (const sample of channels.map(channel => 0.9 * channel(i / rate))) {
            put(isFloat ? new Int32Array(Float32Array.of(sample).buffer)[0]
                : Math.round(sample * 2 ** (bits - 1)) + (bits === 8 ? 128 : 0), bits / 8);
        }
    }
    GLib.file_set_contents(path, Uint8Array.from(file));
}

await test('spectrogram.js shows each tone at its frequency, and at its time', async () => {
    const command = pictureCommand('spectrogram.js', 'é in.wav', 'out.png');
    const tone = (hertz, from, to) =>
        time => time >= from && time < to ? Math.sin(2 * Math.PI * hertz * time) : 0;
    const [early, late] = [tone(800, 0, 0.5), tone(3000, 0.5, 1)];

    skipWithoutFft(await Gocl.Context.open());
    for (const [bits, isFloat, channels] of [
        [16, false, [early, late]], [24, false, [early, late]], [32, true, [early, late]],
        [8, false, [time => early(time) + late(time)]],
    ]) {
        saveWav('é in.wav', bits, isFloat, channels);
        assertEqual(succeed(command), 'out.png: 1.0 s across, 0 to 4096 Hz upwards\n');
        const picture = GdkPixbuf.Pixbuf.new_from_file('out.png');
        const pixels = picture.get_pixels();

        assertEqual([picture.width, picture.height], [57, 513]);
        for (const [x, hertz] of [[5, 800], [50, 3000]]) {
            // Green rises all along the palette, and a row is 8 Hz.
            const greens = Array.from({length: 513},
                (_, row) => pixels[(512 - row) * picture.rowstride + 3 * x + 1]);

            assertEqual(8 * greens.indexOf(Math.max(...greens)), hertz, `The tone in ${bits} bits`);
            assert(greens.filter(green => green > 100).length <= 5, `${bits} bits are noisy`);
        }
    }
});

await test('spectrogram.js names a file that is no sound', () => {
    GLib.file_set_contents('text.wav', 'RIFF, but no more');
    const {status, output} = run(pictureCommand('spectrogram.js', 'text.wav'));

    assertEqual([status, output], [1, 'text.wav is not a WAV file\n']);
});

finish();
