// Uses the window of examples/editor.js as a person would. See test-gjs-editor.sh.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';

import {assert, assertEqual, finish, sleep, test} from './tap.js';

let window, context, paintable, button, status, progress, sliders;
let frames = 0, moves = 0;

async function until(condition, meanwhile = () => {}) {
    for (let i = 0; !await condition(); i++) {
        assert(i < 12000, `In vain: ${condition}. The window says "${status?.label}"`);
        meanwhile();
        await sleep(10);
    }
}

function drag() {
    sliders.Exposure.set_value(Math.sin(++moves / 10));
}

async function brightnessOf(source) {
    const [, , [red]] = await (await context.picture(source)).statistics().tolist();

    return red;
}

function saveScreenshot(path) {
    const snapshot = new Gtk.Snapshot();

    Gtk.WidgetPaintable.new(window).snapshot(snapshot, window.get_width(), window.get_height());
    window.get_renderer().render_texture(snapshot.to_node(), null).save_to_png(path);
}

async function findWidgets() {
    await until(() => (window = Gio.Application.get_default()?.active_window));
    const [picture, panel] = window.child;

    [progress, status, button] = [...panel].slice(-3);
    sliders = Object.fromEntries([...panel].map(child => [child.name, child]));
    ({paintable} = picture);
    paintable.connect('notify::texture', () => frames++);
    await until(() => paintable.texture);
    context = paintable.picture.get_context();
}

async function check() {
    await findWidgets();
    const photo = await brightnessOf('sunset.jpg');

    await test('the first frame is the photo', async () => {
        assert(Math.abs(await brightnessOf(paintable.texture) - photo) < 0.01);
        assertEqual((await paintable.picture.to_texture()).width, 900);
    });

    await test('frames keep coming while a slider is dragged, and the last is right', async () => {
        frames = 0;
        await until(() => frames >= 20, drag);
        print(`# ${frames} frames for ${moves} moves`);
        sliders.Exposure.set_value(-2);
        await until(async () => Math.abs(await brightnessOf(paintable.texture) - photo / 4) < 0.01);
    });

    await test('frames keep coming during an export', async () => {
        const fractions = new Set();

        sliders.Blur.set_value(2);
        frames = 0;
        await until(() => frames >= 2, drag);
        sliders.Exposure.set_value(0);
        frames = moves = 0;
        button.emit('clicked');
        await until(() => button.label === 'Export', () => {
            drag();
            fractions.add(progress.fraction);
        });
        print(`# ${frames} frames for ${moves} moves, and ${fractions.size} steps of progress`);
        assertEqual(status.label, 'Saved result.png');
        assert(frames >= 3 && fractions.size >= 3);
        assert(Math.abs(await brightnessOf('result.png') - photo) < 0.01);
    });

    await test('a cancelled export keeps the old file', async () => {
        GLib.file_set_contents('result.png', 'old');
        const handler = progress.connect('notify::fraction', () => {
            progress.disconnect(handler);
            button.emit('clicked');
        });

        button.emit('clicked');
        await until(() => button.label === 'Export');
        assertEqual(status.label, 'Cancelled');
        assertEqual(GLib.file_get_contents('result.png')[1].length, 3);
    });

    if (GLib.getenv('GOCL_TEST_SCREENSHOT')) {
        const look = {Exposure: 0.15, Saturation: 1.25, Warmth: 0.05, Vignette: 0.45, Blur: 0};

        Object.entries(look).forEach(([name, value]) => sliders[name].set_value(value));
        await sleep(4000);
        button.emit('clicked');
        await until(() => progress.fraction > 0.6);
        await sleep(100);
        saveScreenshot(GLib.getenv('GOCL_TEST_SCREENSHOT'));
    }
    finish();
}

check().catch(logError).finally(() => window.close());
