// Imported before a sample that opens a window. It closes the window once a Gtk.Picture in it has
// shown several frames, and first saves it as window.png.

import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';

const N_FRAMES = 5;
let frames = 0;

function findPicture(widget) {
    return widget instanceof Gtk.Picture ? widget : [...widget].map(findPicture).find(Boolean);
}

function saveScreenshot(window) {
    const snapshot = new Gtk.Snapshot();

    Gtk.WidgetPaintable.new(window).snapshot(snapshot, window.get_width(), window.get_height());
    window.get_renderer().render_texture(snapshot.to_node(), null).save_to_png('window.png');
}

GLib.timeout_add(GLib.PRIORITY_DEFAULT, 20, () => {
    const [window] = Gtk.Window.list_toplevels();
    const paintable = window && findPicture(window)?.paintable;

    if (!paintable || !window.get_mapped())
        return GLib.SOURCE_CONTINUE;
    paintable.connect('invalidate-contents', () => frames++);
    const clock = window.get_frame_clock();
    const handler = clock.connect('after-paint', () => {
        if (frames < N_FRAMES)
            return;
        clock.disconnect(handler);
        saveScreenshot(window);
        GLib.idle_add(GLib.PRIORITY_DEFAULT, () => window.close());
    });

    return GLib.SOURCE_REMOVE;
});
