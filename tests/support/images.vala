/* Descriptions and regions are structs, which are passed by address and copied by value. */

async void use_volume (Gocl.Context context) throws Error {
    var queue = context.get_device_by_index (0).get_default_queue ();
    var image = new Gocl.Image (context, READ_WRITE, new Gocl.ImageFormat (RGBA, UNSIGNED_INT8),
                                Gocl.ImageDesc () { type = IMAGE3D, width = 2, height = 2, depth = 2 },
                                null);

    var desc = image.get_desc ();
    desc.depth = 5;
    Gocl.ImageDesc plain = image.get_desc ();
    assert (desc.type == IMAGE3D && plain.depth == 2);

    var first = Gocl.ImageRegion () { width = 1, height = 1, depth = 1 };
    var last = first;
    last.x = last.y = last.z = 1;
    yield image.write (first, new Bytes ({ 1, 2, 3, 4 }));
    queue.fill_image (image, last, 5, 6, 7, 8);
    queue.copy_image (image, first, image, 1, 0, 0);

    Gocl.ImageRegion? row = Gocl.ImageRegion () { width = 2, height = 1, depth = 1 };
    assert ((yield image.read (row)).compare (new Bytes ({ 1, 2, 3, 4, 1, 2, 3, 4 })) == 0);
    assert (image.read_sync (last).compare (new Bytes ({ 5, 6, 7, 8 })) == 0);
    assert (image.read_sync (null).length == 32);
}

async int main () {
    try {
        var context = new Gocl.Context.sync (DEFAULT);
        if (context.get_device_by_index (0).supports_images)
            yield use_volume (context);
        return 0;
    } catch (Error error) {
        printerr ("%s\n", error.message);
        return 1;
    }
}
