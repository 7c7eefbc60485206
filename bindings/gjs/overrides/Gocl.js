// SPDX-License-Identifier: LGPL-2.1-or-later

// GJS runs this on "import Gocl from 'gi://Gocl'". Overrides cannot be modules, so the parts in
// _Gocl/ are legacy scripts too, which export their top-level functions.

/* exported _init */

// To tsc, this holds for the parts too.
/** @import {Gocl as G} from 'gi://Gocl' */

function _init() {
    const parts = imports.overrides._Gocl;

    // The first three cover the introspected API. The others add to it.
    parts.calls.wrapAll();
    parts.properties.installProperties();
    parts.mirrors.installMirrors();

    parts.arrays.installArrays();
    parts.buffers.installBuffers();
    parts.graphs.installGraphs();
    parts.images.installImages();
    parts.kernels.installKernels();
    parts.latest.installLatest();
    parts.layouts.installLayouts();
    parts.pictures.installPictures();
    parts['picture-sources'].installPictureSources();
    parts.pools.installPools();
    parts.programs.installPrograms();
    parts.tensors.installTensors();
    parts['tensor-creation'].installTensorCreation();
}
