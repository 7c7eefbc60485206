// Where the manual's links to other libraries lead.
globalThis.baseURLs = [
    ['GLib', 'https://docs.gtk.org/glib/'],
    ['GObject', 'https://docs.gtk.org/gobject/'],
    ['Gio', 'https://docs.gtk.org/gio/'],
    ['Gdk', 'https://docs.gtk.org/gdk4/'],
    ['GdkPixbuf', 'https://docs.gtk.org/gdk-pixbuf/'],
    ['Gocl', '../'], // from the folders GoclGtk and GoclPixbuf
];
