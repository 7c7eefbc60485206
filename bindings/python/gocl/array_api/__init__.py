# SPDX-License-Identifier: LGPL-2.1-or-later

"""The Python array API standard, version 2024.12, on Gocl's tensors.

It has the fft extension, and not linalg. An array is a Gocl.Tensor, a device is a Gocl.Context, and
the dtypes are NumPy's.
"""

import math

from . import fft as fft, random as random  # noqa: F401
from ._creation import *  # noqa: F401, F403
from ._devices import *  # noqa: F401, F403
from ._dtypes import *  # noqa: F401, F403
from ._elementwise import *  # noqa: F401, F403
from ._manipulation import *  # noqa: F401, F403
from ._reductions import *  # noqa: F401, F403
from ._searching import *  # noqa: F401, F403

__array_api_version__ = "2024.12"
e, inf, nan, pi = math.e, math.inf, math.nan, math.pi
newaxis = None
