#!/usr/bin/env bash
# The TypeScript declarations, and the annotations that they come from.

# shellcheck source=tests/support/tap.sh
. "$G_TEST_SRCDIR/support/tap.sh"

types=$top_srcdir/bindings/gjs/types
tsc=$top_srcdir/node_modules/.bin/tsc

is_current() {
  PYTHONDONTWRITEBYTECODE=1 "$top_srcdir/bindings/gjs/make-declarations.py" \
    "$top_builddir/Gocl-1.0.gir" | diff "$types/introspected.d.ts" - ||
    { echo 'Run "make update-typescript".'; false; }
}

# Gocl's arrays free their elements, so a binding that did so too would crash.
keeps_elements() {
  grep -q GLib.PtrArray "$top_builddir/Gocl-1.0.gir"
  awk '/<return-value/ { full = /"full"/ } /<\/return-value/ { full = 0 }
    full && /GLib.PtrArray/ { print "line " NR; found = 1 } END { exit found }' \
    "$top_builddir/Gocl-1.0.gir"
}

finds_mistakes() {
  cat >script.ts <<'END'
import Gocl from 'gi://Gocl?version=1.0';

const context = await Gocl.Context.open({type: Gocl.DeviceType.CPU});
const floats: Float32Array = await context.allocate('float', 3);
const x: Gocl.Buffer = await context.upload(floats);
await (await context.load('scale.cl')).kernels.scale({global: [3]}, {x, by: 2});
const sum: number | bigint = await (await context.array(floats)).map('a * x', {a: 2}).sum().item();
const size: number = (await x.read(0, -1)).toArray().length;
const typed = await context.upload(new Float32Array(3));
const back: Float32Array = await typed.download();
const named: Float32Array = await x.download<Float32Array>();
const shorts: Int16Array = await context.buffer('short', 3).download();
const {step} = (await context.load('step.cl')).kernels;
await step({global: 3, priority: -100, progress: done => done.toFixed()}, x, {at: [1, 2], n: 3n});
const graph = context.graph().launch(step, 3, Gocl.slot('x'), 2).fill(x, 1).build();
await graph.run({x}, {repeat: 500});
const frame: string | undefined = await new Gocl.Latest().run(async () => 'frame');
const t = await context.tensor(floats, {shape: [1, 3]});
const spread: Gocl.Tensor = t.sub(t.mean({axis: 0})).pow(2).sum(1).sort({descending: true});
const wide: number = (await context.picture('a.png')).convert('rgba8').resize(9).width;

// @ts-expect-error
t.add('1');
// @ts-expect-error
t.sum({axes: 0});
// @ts-expect-error
t.astype('float31');
// @ts-expect-error
const z: Int8Array = await typed.download();
// @ts-expect-error
const w: Int8Array = await (await context.array(floats)).download();
// @ts-expect-error
const pixels: Int8Array = await (await context.image(floats, {width: 1})).download();
// @ts-expect-error
graph.run({x}, {repaet: 2});
// @ts-expect-error
const ints: Int32Array = await context.allocate(Float32Array, 3);
// @ts-expect-error
context.upload([1, 2, 3]);
// @ts-expect-error
x.read('0', -1);
// @ts-expect-error
x.size = 4;
END
  "$tsc" --noEmit --strict --target es2022 --lib es2022 --module es2022 \
    "$types/gocl.d.ts" "$types/platform.d.ts" script.ts
}

check "the declarations match the introspection data" is_current
check "no GPtrArray is returned with (transfer full)" keeps_elements
if [ -x "$tsc" ]; then
  check "tsc accepts a right script, and finds its mistakes" finds_mistakes
else
  skip "tsc accepts a right script, and finds its mistakes" 'it needs "npm ci"'
fi
finish
