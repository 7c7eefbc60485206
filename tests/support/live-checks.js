// Watches the window of examples/live.js while its kernel is edited. See test-gjs-live.sh.

import Gdk from 'gi://Gdk?version=4.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

import {assert, assertEqual, finish, sleep, test} from './tap.js';

const ORIGINAL = new TextDecoder().decode(GLib.file_get_contents('live.cl')[1]);

let window, picture, problem;

async function until(condition) {
    for (let i = 0; !condition(); i++) {
        assert(i < 3000, `In vain: ${condition}. The window says "${problem?.label}"`);
        await sleep(20);
    }
}

function pixels() {
    const {paintable} = picture;
    const copy = paintable ? Gdk.pixbuf_get_from_texture(paintable).get_pixels() : [];

    // Gocl does not see these copies: see "Memory" in docs/reference/gjs.md.
    System.gc();
    return copy;
}

function shows(colour) {
    return `${pixels().slice(-4)}` === colour;
}

function save(source) {
    GLib.file_set_contents('live.cl', source);
}

function saveFlat(colour) {
    save(`kernel void frame(global uchar4 *p, float seconds) {
        p[get_global_id(1) * get_global_size(0) + get_global_id(0)] = (uchar4) (${colour}); }`);
}

function saveScreenshot(path) {
    const snapshot = new Gtk.Snapshot();

    Gtk.WidgetPaintable.new(window).snapshot(snapshot, window.get_width(), window.get_height());
    window.get_renderer().render_texture(snapshot.to_node(), null).save_to_png(path);
}

// The next launch never ends, unless it is cancelled.
function holdNextFrame() {
    const {prototype} = Gocl.Program;
    const original = Object.getOwnPropertyDescriptor(prototype, 'kernels');
    const held = {userEvent: Gocl.UserEvent.new()};

    function hold(frame, launch, ...args) {
        held.launch = frame({...launch, wait: [held.userEvent.get_event()]}, ...args);
        held.launch.catch(error => (held.error = error));
        return held.launch;
    }

    Object.defineProperty(prototype, 'kernels', {
        get() {
            Object.defineProperty(prototype, 'kernels', original);
            return {frame: hold.bind(null, this.kernels.frame)};
        },
    });
    return held;
}

async function check() {
    await until(() => (window = Gio.Application.get_default()?.active_window));
    picture = window.child.child;
    problem = window.child.get_last_child();

    await test('the picture moves', async () => {
        await until(() => picture.paintable);
        const first = pixels();

        await until(() => pixels().some((value, i) => value !== first[i]));
        assert(!problem.visible);
    });

    await test('a compile error is shown over the last good frame', async () => {
        save(ORIGINAL.replace('colour = 0.5f', 'color = 0.5f'));
        await until(() => problem.visible);
        const last = picture.paintable;

        assert(/^live\.cl:23:\d+.*color/.test(problem.label), problem.label);
        await sleep(200);
        assert(last && picture.paintable === last);
        if (GLib.getenv('GOCL_TEST_SCREENSHOT'))
            saveScreenshot(GLib.getenv('GOCL_TEST_SCREENSHOT'));
    });

    await test('a good save replaces the picture and hides the error', async () => {
        saveFlat('255,0,0,255');
        await until(() => shows('255,0,0,255'));
        assert(!problem.visible);
    });

    for (const [cause, makeStale, isFresh] of [
        ['a save', () => saveFlat('0,0,255,255'), () => shows('0,0,255,255')],
        ['a resize', () => window.set_default_size(300, 200), () => picture.paintable.width <= 300],
    ]) {
        await test(`${cause} cancels the stale frame`, async () => {
            const held = holdNextFrame();

            await until(() => held.launch);
            makeStale();
            await until(() => held.error && isFresh());
            assertEqual(held.error.code, Gio.IOErrorEnum.CANCELLED);
            assert(!problem.visible);
        });
    }

    await test('a kernel with other arguments is an error in the window', async () => {
        save('kernel void frame(global uchar4 *p) {}');
        await until(() => problem.visible);
        assert(/takes 1 argument/.test(problem.label), problem.label);
    });

    finish();
}

check().catch(logError).finally(() => window.close());
