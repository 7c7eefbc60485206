// SPDX-License-Identifier: LGPL-2.1-or-later

// GJS runs this on "import Gocl from 'gi://Gocl'". Overrides cannot be modules, so the parts in
// _Gocl/ are legacy scripts too, which export their top-level functions.

/* exported _init */

// To tsc, this holds for the parts too.
/** @import {Gocl as G} from 'gi://Gocl' */

function _init() {
    const {arrays, buffers, calls, images, kernels, pools} = imports.overrides._Gocl;

    calls.wrapAll();
    arrays.installArrays();
    buffers.installBuffers();
    images.installImages();
    kernels.installKernels();
    pools.installPools();
}
