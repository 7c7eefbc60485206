/* Doubles three numbers on the best OpenCL device, without blocking the main loop.
 *
 *     valac --pkg gocl-1.0 hello.vala && ./hello
 */

const string SOURCE = "kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }";

async int main () {
    try {
        var context = yield new Gocl.Context (DEFAULT);
        var program = new Gocl.Program (context, { SOURCE });
        yield program.build ();

        float[] numbers = { 1, 2, 3 };
        var x = new Gocl.Buffer.from_bytes (context, READ_WRITE, new Bytes ((uint8[]) numbers));
        var kernel = program.get_kernel ("scale");
        kernel.set_arguments ({ x, 2 });
        yield kernel.run (null, new Gocl.Range ({ numbers.length }));

        var result = yield x.read (0, -1);
        foreach (var number in (float[]) result.get_data ())
            print ("%g\n", number);
        return 0;
    } catch (Error error) {
        printerr ("%s\n", error.message);
        return 1;
    }
}
