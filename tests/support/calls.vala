/* The calls whose form in the VAPI is not the introspected one. */

async int main () {
    try {
        var devices = yield Gocl.list_devices ();
        devices.add (Gocl.list_devices_sync ()[0]);
        assert (devices[0].get_name () == devices[devices.length - 1].get_name ());
        var messages = Gocl.Diagnostic.parse_log ("a.cl:1:2: error: one");
        messages.add (Gocl.Diagnostic.parse_log ("a.cl:3:4: error: two")[0]);
        assert (messages[1].get_text () == "two");

        var context = new Gocl.Context.sync (DEFAULT);
        var device = context.get_device_by_index (0);
        void* handle = device.get_id ();
        assert (handle != null);

        var program = new Gocl.Program (context, { "kernel void k (global long *x, long n) { *x = n; }" });
        program.build_sync ();
        try {
            program.get_kernel ("missing");
            assert_not_reached ();
        } catch (Gocl.Error.CREATE_KERNEL error) {
            assert ("missing" in error.message);
        }

        var x = new Gocl.Buffer (context, READ_WRITE, 8);
        var kernel = program.get_kernel ("k");
        kernel.set_arguments ({ x, int64.MAX });
        var gate = new Gocl.UserEvent ();
        var queue = device.get_default_queue ();
        var launch = queue.launch (kernel, new Gocl.Range.@1d (1), { gate.get_event () });
        var read = queue.read_buffer (x, 0, -1);
        assert (launch.get_status () == PENDING);
        gate.complete (null);
        yield read.wait ();
        assert (((int64[]) read.get_bytes ().get_data ())[0] == int64.MAX);
        return 0;
    } catch (Error error) {
        printerr ("%s\n", error.message);
        return 1;
    }
}
