<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gocl/fused">
    <file alias="library/complex.cl">kernels/library/complex.cl</file>
    <file alias="library/numbers.cl">kernels/library/numbers.cl</file>
    <file alias="library/random.cl">kernels/library/random.cl</file>
    <file alias="map-cpu.cl">kernels/map-cpu.cl</file>
    <file alias="map-gpu.cl">kernels/map-gpu.cl</file>
    <file alias="prelude.cl">kernels/prelude.cl</file>
    <file alias="reduce-cpu.cl">kernels/reduce-cpu.cl</file>
    <file alias="reduce-gpu.cl">kernels/reduce-gpu.cl</file>
    <file alias="scan.cl">kernels/scan.cl</file>
    <file alias="transpose.cl">kernels/transpose.cl</file>
  </gresource>
</gresources>
