#!/usr/bin/env -S gjs -m
// Plays a video through a kernel, which is reloaded whenever its file is saved.
//
//   video.js [VIDEO] [FILE.cl]
//
// Without a video it shows a test pattern. The kernel is by default video.cl, and the slider sets
// its parameter "depth".

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gocl from 'gi://Gocl';
import GoclGst from 'gi://GoclGst';
import GoclGtk from 'gi://GoclGtk';
import Gst from 'gi://Gst';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

// The frames stay on the device until the window draws them.
const FILTER_AND_SINK = `goclfilter name=filter ! appsink name=sink max-buffers=1 drop=true qos=true
    caps="video/x-raw(${GoclGst.CAPS_FEATURE_MEMORY})"`;
const TEST_PATTERN = 'videotestsrc ! video/x-raw,width=800,height=450';
const FRAMES_PER_COLLECTION = 15;

class Player {
    paintable = new GoclGtk.Paintable();
    problem = new Gtk.Label({
        css_classes: ['osd', 'title-4'], valign: Gtk.Align.END, visible: false, wrap: true,
    });
    widget = new Gtk.Overlay({child: new Gtk.Picture({paintable: this.paintable})});
    nFrames = 0;

    /**
     * @param {string | undefined} video
     * @param {string} location  of the kernel
     */
    constructor(video, location) {
        const bin = video ? Gst.parse_bin_from_description(FILTER_AND_SINK, true)
            : Gst.parse_launch(`${TEST_PATTERN} ! ${FILTER_AND_SINK}`);

        this.pipeline = bin;
        if (video) {
            this.pipeline = Gst.ElementFactory.make('playbin', null);
            this.pipeline.uri = Gio.File.new_for_commandline_arg(video).get_uri();
            this.pipeline.video_sink = bin;
        }
        this.sink = bin.get_by_name('sink');
        this.filter = bin.get_by_name('filter');
        this.filter.location = location;

        this.pipeline.get_bus().add_watch(GLib.PRIORITY_DEFAULT, this.onMessage.bind(this));
        this.widget.add_overlay(this.problem);
        this.widget.add_tick_callback(() => this.showNewFrame());
    }

    /** @param {number} depth */
    setDepth(depth) {
        this.filter.set({arguments: Gst.Structure.new_from_string(`values,depth=${depth}`)});
    }

    // GJS cannot be called on GStreamer's threads, so the window asks for frames.
    showNewFrame() {
        const sample = this.sink.emit('try-pull-sample', 0);

        if (sample) {
            this.paintable.picture = GoclGst.picture_from_sample(sample);

            // The collector does not know how much memory a sample holds.
            if (++this.nFrames % FRAMES_PER_COLLECTION === 0)
                System.gc();
        }
        return GLib.SOURCE_CONTINUE;
    }

    // After a flush, the appsink of GStreamer 1.22 complains if its last sample is still held.
    rewind() {
        System.gc();
        this.pipeline.seek_simple(Gst.Format.TIME, Gst.SeekFlags.FLUSH, 0);
    }

    /** @param {{message: string}} error */
    showProblem({message}) {
        const first = Gocl.Diagnostic.parse_log(message).find(item => item.get_file() !== null);

        this.problem.label = first ? `Line ${first.get_line()}: ${first.get_text()}` : message;
        this.problem.visible = true;
    }

    /**
     * @param {unknown} _bus
     * @param {any} message
     */
    onMessage(_bus, message) {
        if (message.type === Gst.MessageType.EOS)
            this.rewind();
        else if (message.type === Gst.MessageType.ERROR && !this.problem.visible)
            this.showProblem(message.parse_error()[0]);
        else if (message.type === Gst.MessageType.WARNING && message.src === this.filter)
            this.showProblem(message.parse_warning()[0]);
        else if (message.type === Gst.MessageType.INFO && message.src === this.filter)
            this.problem.visible = false;
        return GLib.SOURCE_CONTINUE;
    }
}

/** @type {string[]} */
const paths = System.programArgs;
const video = paths.find(path => !path.endsWith('.cl'));
const location = paths.find(path => path.endsWith('.cl')) ??
    Gio.File.new_for_uri(import.meta.url).get_parent().get_child('video.cl').get_path();
const application = new Gtk.Application({flags: Gio.ApplicationFlags.NON_UNIQUE});

Gst.init(null);
application.connect('activate', () => {
    const player = new Player(video, location);
    const slider = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 1, 0.01);
    const titlebar = new Gtk.HeaderBar();
    const window = new Gtk.ApplicationWindow({
        application, child: player.widget, default_width: 800, default_height: 496, titlebar,
        title: GLib.path_get_basename(location),
    });

    slider.set({width_request: 160, tooltip_text: 'Depth'});
    slider.connect('value-changed', () => player.setDepth(slider.get_value()));
    slider.set_value(0.5);
    titlebar.pack_start(slider);
    window.connect('unrealize', () => player.pipeline.set_state(Gst.State.NULL));
    window.present();
    player.pipeline.set_state(Gst.State.PLAYING);
});

application.run([]);
