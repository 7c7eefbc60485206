#!/usr/bin/env -S gjs -m
// A photo editor with no kernel of its own: sliders, a live histogram, and an export that can be
// cancelled. The window never waits for the device.
//
//   editor.js PHOTO [RESULT]

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import GoclGtk from 'gi://GoclGtk';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

const PREVIEW_SIZE = 900;
const N_BINS = 64;

// The lowest value, the highest, and the one that changes nothing.
const SLIDERS = {
    Exposure: [-2, 2, 0],
    Contrast: [0.5, 2, 1],
    Saturation: [0, 2, 1],
    Warmth: [-0.3, 0.3, 0],
    Vignette: [0, 1, 0],
    Blur: [0, 20, 0],
};

const WARM_AND_VIGNETTE = `(float4) (p.xyz * (float3) (1 + warmth, 1, 1 - warmth) *
    (1 - vignette * length((float2) ((float) x / width, (float) y / height) - 0.5f)), p.w)`;

/**
 * Describes the result. Nothing is computed until it is shown or saved.
 *
 * @param {Gocl.Picture} picture
 * @param {Record<string, number>} settings
 * @param {number} scale  of the picture, against the photo
 */
function develop(picture, settings, scale) {
    return (settings.Blur > 0 ? picture.blur(settings.Blur * scale) : picture)
        .exposure(settings.Exposure)
        .contrast(settings.Contrast)
        .saturation(settings.Saturation)
        .map(WARM_AND_VIGNETTE, {warmth: settings.Warmth, vignette: settings.Vignette});
}

class Histogram {
    widget = new Gtk.DrawingArea({content_height: 100});
    latest = new Gocl.Latest();
    /** @type {number[][]} for red, green and blue */
    counts = [];

    constructor() {
        this.widget.set_draw_func(this.draw.bind(this));
    }

    /** @param {Gocl.Picture} picture  which is skipped if a newer one comes while it waits */
    async show(picture) {
        await this.latest.run(async () => {
            this.counts = (await picture.histogram(N_BINS).tolist()).slice(0, 3);
            this.widget.queue_draw();
        });
    }

    /** @type {(area: unknown, cairo: any, width: number, height: number) => void} */
    draw(_area, cairo, width, height) {
        // The first and last bins also hold all that is clipped, so they do not set the scale.
        const top = Math.max(1, ...this.counts.flatMap(row => row.slice(1, -1)));

        this.counts.forEach((row, channel) => {
            cairo.moveTo(0, height);
            row.forEach((count, bin) =>
                cairo.lineTo(width * bin / (N_BINS - 1), height * (1 - count / top)));
            cairo.lineTo(width, height);
            cairo.setSourceRGBA(...[0, 1, 2].map(each => each === channel ? 0.9 : 0.2), 0.5);
            cairo.fill();
        });
        cairo.$dispose();
    }
}

class Editor {
    paintable = new GoclGtk.Paintable();
    histogram = new Histogram();
    panel = new Gtk.Box({
        orientation: Gtk.Orientation.VERTICAL, sensitive: false, spacing: 4, width_request: 230,
        margin_bottom: 12, margin_end: 12, margin_start: 12, margin_top: 12,
    });
    button = new Gtk.Button({label: 'Export'});
    progress = new Gtk.ProgressBar({valign: Gtk.Align.END, vexpand: true});
    status = new Gtk.Label({label: 'Loading…', max_width_chars: 24, wrap: true, xalign: 0});
    widget = new Gtk.Box();

    /** @type {Record<string, number>} */
    settings = {};
    /** @type {{photo: Gocl.Picture, preview: Gocl.Picture} | null} */
    pictures = null;
    /** @type {Gio.Cancellable | null} */
    exporting = null;

    /** @param {Gio.File} target */
    constructor(target) {
        this.panel.append(this.histogram.widget);
        for (const [name, range] of Object.entries(SLIDERS))
            this.addSlider(name, range);
        for (const child of [this.progress, this.status, this.button])
            this.panel.append(child);
        this.widget.append(new Gtk.Picture({hexpand: true, paintable: this.paintable}));
        this.widget.append(this.panel);

        this.paintable.connect('failed', (/** @type {unknown} */ _, /** @type {any} */ error) =>
            this.report(error));
        this.button.connect('clicked', () =>
            this.exporting ? this.exporting.cancel() : this.export(target));
    }

    /**
     * @param {string} name
     * @param {number[]} range
     */
    addSlider(name, [lower, upper, value]) {
        const adjustment = new Gtk.Adjustment({
            lower, upper, value, step_increment: (upper - lower) / 100,
        });

        this.settings[name] = value;
        adjustment.connect('value-changed', () => {
            this.settings[name] = adjustment.value;
            this.update();
        });
        this.panel.append(new Gtk.Label({label: name, xalign: 0}));
        this.panel.append(new Gtk.Scale({adjustment, name}));
    }

    /** @param {{message: string}} error */
    report({message}) {
        this.status.label = message;
    }

    /** @param {Gio.File} file */
    async open(file) {
        const photo = await (await Gocl.Context.open()).picture(file);
        const scale = Math.min(1, PREVIEW_SIZE / Math.max(photo.width, photo.height));
        const preview = photo.resize(Math.ceil(photo.width * scale),
            Math.ceil(photo.height * scale), 'area');

        // The small copy is computed once, and kept.
        await preview.wait();
        this.pictures = {photo, preview};
        this.status.label = `${photo.width} × ${photo.height}`;
        this.panel.sensitive = true;
        this.update();
    }

    update() {
        if (!this.pictures)
            return;
        const {photo, preview} = this.pictures;
        const result = develop(preview, this.settings, preview.width / photo.width);

        this.paintable.picture = result;
        this.histogram.show(result).catch(error => this.report(error));
    }

    /** @param {Gio.File} target */
    async export(target) {
        if (!this.pictures)
            return;
        const cancellable = new Gio.Cancellable();

        this.exporting = cancellable;
        this.button.label = 'Cancel';
        this.status.label = 'Exporting…';
        try {
            // At a low priority, it lets the frames of the preview go first.
            await develop(this.pictures.photo, this.settings, 1).save(target, {
                cancellable,
                priority: GLib.PRIORITY_LOW,
                progress: fraction => this.progress.set_fraction(fraction),
            });
            this.status.label = `Saved ${target.get_basename()}`;
        } catch (/** @type {any} */ error) {
            this.report(cancellable.is_cancelled() ? {message: 'Cancelled'} : error);
        } finally {
            this.exporting = null;
            this.button.label = 'Export';
            this.progress.fraction = 0;
        }
    }
}

const [path, resultPath = path?.replace(/(\.\w+)?$/, '-edited.jpg')] = System.programArgs;

if (!path) {
    printerr('Usage: editor.js PHOTO [RESULT]');
    System.exit(2);
}

const application = new Gtk.Application({flags: Gio.ApplicationFlags.NON_UNIQUE});

application.connect('activate', () => {
    const file = Gio.File.new_for_path(path);
    const editor = new Editor(Gio.File.new_for_path(resultPath));
    const window = new Gtk.ApplicationWindow({
        application, child: editor.widget, default_width: 1000, default_height: 620,
        title: file.get_basename(), titlebar: new Gtk.HeaderBar(),
    });

    window.connect('unrealize', () => editor.exporting?.cancel());
    window.present();
    editor.open(file).catch(error => editor.report(error));
});

// There is no top-level await before this: promises would not run inside it.
application.run([]);
