# SPDX-License-Identifier: LGPL-2.1-or-later

"""The private parts of Gocl's overrides.

An object that Gocl's threads may hold gets no Python attribute. An attribute gives the object a
toggle reference, and those threads would then need the GIL to release it.
"""

from . import methods

# The override classes inherit the adapted methods, so this comes before them.
methods.adapt()
