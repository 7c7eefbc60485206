// run-module.js FILE: runs a module as "gjs -m FILE" does, but inside a main loop that can sleep.
// By itself, GJS 1.74 keeps a core busy for as long as a top-level await lasts.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import System from 'system';

const loop = new GLib.MainLoop(null, false);
let status = 0;

import(Gio.File.new_for_path(System.programArgs[0]).get_uri())
    .catch(error => {
        printerr(`${error}\n${error.stack}`);
        status = 1;
    })
    .finally(() => loop.quit());
loop.run();
System.exit(status);
