#!/usr/bin/env -S gjs -m
// Shows an animated kernel in a window, and reloads it whenever its file is saved.
//
//   live.js [FILE.cl]
//
// The file, by default live.cl, has "kernel void frame(global uchar4 *pixels, float seconds)".

import Gdk from 'gi://Gdk?version=4.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

const STYLE = '.problem { background: #300d; color: #fdd; font-family: monospace; padding: 12px; }';

/** @param {{message: string}} error */
function describe({message}) {
    const lines = Gocl.Diagnostic.parse_log(message)
        .filter(item => item.get_file() !== null)
        .map(item => `${GLib.path_get_basename(item.get_file())}:${item.get_line()}:` +
            `${item.get_column()}: ${item.get_text()}`);

    return lines.join('\n') || message;
}

class LiveView {
    picture = new Gtk.Picture({can_shrink: true});
    problem = new Gtk.Label({
        css_classes: ['problem'], valign: Gtk.Align.END, visible: false, wrap: true, xalign: 0,
    });
    widget = new Gtk.Overlay({child: this.picture});
    started = GLib.get_monotonic_time();

    /** @type {Gocl.ProgramMonitor | null} */
    monitor = null;
    /** @type {Gocl.Program | null} null while there is a problem */
    program = null;
    /** @type {Gocl.Buffer | null} */
    pixels = null;
    /** @type {{width: number, height: number, cancellable: Gio.Cancellable} | null} on its way */
    frame = null;

    constructor() {
        this.widget.add_overlay(this.problem);
        this.widget.add_tick_callback(() => {
            this.tick();
            return GLib.SOURCE_CONTINUE;
        });
    }

    /** @param {Gio.File} file */
    async open(file) {
        const program = await Gocl.Program.new_from_file(await Gocl.Context.open(), file);

        await program.build().then(() => this.show(program), error => this.show(null, error));
        this.monitor = Gocl.ProgramMonitor.new(program);
        this.monitor.connect('reloaded', (_, fresh) => this.show(fresh));
        this.monitor.connect('failed', (_, error) => this.show(null, error));
    }

    /**
     * @param {Gocl.Program | null} program
     * @param {any} [error]  to show over the last good frame
     */
    show(program, error) {
        this.cancelFrame();
        this.program = program;
        this.problem.set({label: error ? describe(error) : '', visible: Boolean(error)});
    }

    cancelFrame() {
        this.frame?.cancellable.cancel();
        this.frame = null;
    }

    // One frame at a time is on its way, so a slow kernel lowers the rate and builds no backlog.
    async tick() {
        const width = this.widget.get_width(), height = this.widget.get_height();

        if (this.frame?.width !== width || this.frame?.height !== height)
            this.cancelFrame();
        if (this.frame || !this.program || width * height === 0)
            return;
        const cancellable = new Gio.Cancellable();

        this.frame = {width, height, cancellable};
        try {
            const texture = await this.render(this.program, width, height, cancellable);

            if (!cancellable.is_cancelled()) {
                this.picture.paintable = texture;
                this.frame = null;
            }
        } catch (error) {
            if (!cancellable.is_cancelled())
                this.show(null, error);
        }
    }

    /**
     * @param {Gocl.Program} program
     * @param {number} width
     * @param {number} height
     * @param {Gio.Cancellable} cancellable
     */
    async render(program, width, height, cancellable) {
        const seconds = (GLib.get_monotonic_time() - this.started) / 1e6;

        if (this.pixels?.size !== 4 * width * height) {
            this.pixels?.close();
            this.pixels = program.get_context().buffer(Uint8Array, 4 * width * height);
        }
        const [, bytes] = await Promise.all([
            program.kernels.frame({global: [width, height], cancellable}, this.pixels, seconds),
            this.pixels.read(0, -1, cancellable),
        ]);

        return Gdk.MemoryTexture.new(width, height, Gdk.MemoryFormat.R8G8B8A8, bytes, 4 * width);
    }
}

const [path] = System.programArgs;
const file = path ? Gio.File.new_for_path(path)
    : Gio.File.new_for_uri(import.meta.url).get_parent().get_child('live.cl');
const application = new Gtk.Application({flags: Gio.ApplicationFlags.NON_UNIQUE});

application.connect('activate', () => {
    const view = new LiveView();
    const style = new Gtk.CssProvider();
    const window = new Gtk.ApplicationWindow({
        application, child: view.widget, default_width: 800, default_height: 520,
        title: file.get_basename(), titlebar: new Gtk.HeaderBar(),
    });

    // Later versions of GTK take a length too.
    style.load_from_data(STYLE, ...style.load_from_data.length > 1 ? [-1] : []);
    Gtk.StyleContext.add_provider_for_display(window.get_display(), style,
        Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION);
    window.connect('unrealize', () => view.show(null));
    window.present();
    view.open(file).catch(error => view.show(null, error));
});

// There is no top-level await before this: promises would not run inside it.
application.run([]);
