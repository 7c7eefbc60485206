// Watches the window of examples/video.js while its kernel is edited. See test-gjs-video.sh.

import Gdk from 'gi://Gdk?version=4.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';

import {assert, finish, sleep, test} from './tap.js';

let window, paintable, problem;

async function until(condition) {
    for (let i = 0; !condition(); i++) {
        assert(i < 3000, `In vain: ${condition}. The window says "${problem?.label}"`);
        await sleep(40);
    }
}

function firstPixel() {
    return `${Gdk.pixbuf_get_from_texture(paintable.texture).get_pixels().slice(0, 3)}`;
}

function saveFlat(colour) {
    GLib.file_set_contents('video.cl', `
        kernel void flat(global const uchar4 *in, global uchar4 *out, float depth) {
        out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = (uchar4) (${colour}); }`);
}

async function check() {
    await until(() => (window = Gio.Application.get_default()?.active_window));
    ({paintable} = window.child.child);
    problem = window.child.get_last_child();

    await test('frames are shown', async () => {
        await until(() => paintable.texture);
        assert(!problem.visible, problem.label);
    });

    await test('a compile error is shown while the video goes on', async () => {
        saveFlat('oops');
        await until(() => problem.visible);
        const last = paintable.texture;

        assert(/^Line 3: .*oops/.test(problem.label), problem.label);
        await until(() => paintable.texture !== last);
        if (GLib.getenv('GOCL_TEST_SCREENSHOT')) {
            const snapshot = new Gtk.Snapshot();

            await sleep(200);
            Gtk.WidgetPaintable.new(window)
                .snapshot(snapshot, window.get_width(), window.get_height());
            window.get_renderer().render_texture(snapshot.to_node(), null)
                .save_to_png(GLib.getenv('GOCL_TEST_SCREENSHOT'));
        }
    });

    await test("a good save hides the error, and gets the slider's value", async () => {
        saveFlat('200 * depth, 0, 0, 255');
        await until(() => !problem.visible);
        await until(() => firstPixel() === '100,0,0');
    });

    finish();
}

check().catch(logError).finally(() => window.close());
