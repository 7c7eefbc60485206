# SPDX-License-Identifier: LGPL-2.1-or-later

"""The private parts of Gocl's overrides."""
