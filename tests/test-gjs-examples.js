// The GJS examples that need no display.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {
    assert, assertEqual, buildPath, finish, gjs, run, skip, sourcePath, test,
} from './support/tap.js';

const GdkPixbuf = await import('gi://GdkPixbuf').then(module => module.default, () => null);
const exists = path => GLib.file_test(path, GLib.FileTest.EXISTS);

function blurCommand(...args) {
    if (!GdkPixbuf)
        skip('GdkPixbuf has no typelib here');
    return gjs(sourcePath('examples/blur.js'), ...args);
}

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

finish();
