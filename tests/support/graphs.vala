/* Calls, graphs and Gocl.Latest, with names, slots and wait lists. */

async int main () {
    try {
        var context = yield new Gocl.Context (DEFAULT);
        var program = new Gocl.Program (context, { "kernel void k (global int *x, int n) { *x = 2 * *x + n; }" });
        yield program.build ();
        var kernel = program.get_kernel ("k");
        var one = new Gocl.Range ({ 1 });
        var x = new Gocl.Buffer (context, READ_WRITE, 4);
        var y = new Gocl.Buffer (context, READ_WRITE, 4);

        var latest = new Gocl.Latest ();
        yield latest.acquire ();
        yield kernel.prepare (null, one, { x, 1 });
        yield kernel.call (null, one, { x, 1 });
        var first = kernel.issue (null, one, null, { x, 1 });
        yield kernel.call_full (null, one, { "n", "x" }, { 1, x }, { first });
        latest.release ();

        var builder = new Gocl.GraphBuilder (context);
        builder.add_copy (x, 0, Gocl.slot ("target"), 0, -1);
        builder.add_launch (kernel, one, null, { Gocl.slot ("target"), Gocl.slot ("n") });
        builder.add_copy (Gocl.slot ("target"), 0, x, 0, -1);
        var graph = builder.build ();
        assert (graph.get_slot_names ().length == 2);
        yield graph.run (null, null, { y, 0 });
        yield graph.run_full (null, { "n" }, { y, 2 }, 2, { first });
        assert (((int32[]) y.read_sync (0, -1).get_data ())[0] == 62);

        try {
            yield graph.run (null, { "target" }, { y });
            assert_not_reached ();
        } catch (Gocl.Error.INVALID_ARGUMENT error) {
            assert ("slot 'n'" in error.message);
        }
        return 0;
    } catch (Error error) {
        printerr ("%s\n", error.message);
        return 1;
    }
}
