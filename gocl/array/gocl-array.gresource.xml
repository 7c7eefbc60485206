<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gocl/array">
    <file alias="common.cl">kernels/common.cl</file>
    <file alias="cpu.cl">kernels/cpu.cl</file>
    <file alias="gpu.cl">kernels/gpu.cl</file>
    <file alias="group.cl">kernels/group.cl</file>
    <file alias="histogram.cl">kernels/histogram.cl</file>
    <file alias="scan-float.cl">kernels/scan-float.cl</file>
    <file alias="scan-nvidia.cl">kernels/scan-nvidia.cl</file>
    <file alias="sort-cpu.cl">kernels/sort-cpu.cl</file>
    <file alias="sort-gpu.cl">kernels/sort-gpu.cl</file>
    <file alias="sort-key.cl">kernels/sort-key.cl</file>
    <file alias="sort-nvidia.cl">kernels/sort-nvidia.cl</file>
  </gresource>
</gresources>
