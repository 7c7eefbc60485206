# SPDX-License-Identifier: LGPL-2.1-or-later

"""What PyGObject adds to Gocl: NumPy arrays, kernels as callables, and asyncio."""

from ._gocl.array import Array
from ._gocl.buffer import Buffer, HostMemory, view
from ._gocl.context import Context
from ._gocl.event import Event, Latest, UserEvent
from ._gocl.graph import Graph, GraphBuilder
from ._gocl.image import Image
from ._gocl.kernel import Kernel, Program, local, typed
from ._gocl.picture import Picture
from ._gocl.pool import DevicePool
from ._gocl.tensor import Tensor
from ._gocl.tensor_graph import record

__all__ = ["Array", "Buffer", "Context", "DevicePool", "Event", "Graph", "GraphBuilder",
           "HostMemory", "Image", "Kernel", "Latest", "Picture", "Program", "Tensor", "UserEvent",
           "local", "record", "typed", "view"]
