<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gocl/fused">
    <file alias="picture/area.cl">kernels/area.cl</file>
    <file alias="picture/bilateral.cl">kernels/bilateral.cl</file>
    <file alias="picture/box.cl">kernels/box.cl</file>
    <file alias="picture/composite.cl">kernels/composite.cl</file>
    <file alias="picture/convolve.cl">kernels/convolve.cl</file>
    <file alias="picture/each-pixel.cl">kernels/each-pixel.cl</file>
    <file alias="picture/encode-yuv.cl">kernels/encode-yuv.cl</file>
    <file alias="picture/extreme.cl">kernels/extreme.cl</file>
    <file alias="picture/histogram.cl">kernels/histogram.cl</file>
    <file alias="library/colors.cl">kernels/library/colors.cl</file>
    <file alias="library/pixels.cl">kernels/library/pixels.cl</file>
    <file alias="picture/median.cl">kernels/median.cl</file>
    <file alias="picture/nearest.cl">kernels/nearest.cl</file>
    <file alias="picture/pixel-access.cl">kernels/pixel-access.cl</file>
    <file alias="picture/separable-cpu.cl">kernels/separable-cpu.cl</file>
    <file alias="picture/separable-gpu.cl">kernels/separable-gpu.cl</file>
    <file alias="picture/sobel.cl">kernels/sobel.cl</file>
    <file alias="picture/stage.cl">kernels/stage.cl</file>
    <file alias="picture/statistics.cl">kernels/statistics.cl</file>
    <file alias="picture/warp.cl">kernels/warp.cl</file>
    <file alias="picture/weights.cl">kernels/weights.cl</file>
  </gresource>
</gresources>
