#!/usr/bin/env python3
"""Solves Poisson's equation on a square by conjugate gradients, with the steps as a graph."""

import sys

import gocl.array_api as xp
from gi.repository import GLib
from gocl import Tensor, record

STEPS_PER_ROUND = 25


def laplacian(u: Tensor) -> Tensor:
    """The negated five-point Laplacian, with zeros around the grid."""
    p = u.pad(1)
    return 4 * u - p[:-2, 1:-1] - p[2:, 1:-1] - p[1:-1, :-2] - p[1:-1, 2:]


def divide(a: Tensor, b: Tensor) -> Tensor:
    """Gives 0 for 0 / 0, so that steps after an exact solution change nothing."""
    return xp.where(b == 0, 0, a / b)


@record
def step(u: Tensor, residual: Tensor, direction: Tensor,
         squares: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    image = laplacian(direction)
    length = divide(squares, (direction * image).sum())
    residual = residual - length * image
    new_squares = (residual * residual).sum()
    return (u + length * direction, residual,
            residual + divide(new_squares, squares) * direction, new_squares)


def solve(source: Tensor, tolerance: float = 1e-5) -> tuple[Tensor, int]:
    """The u for which laplacian(u) is source, and the number of steps that it took."""
    u, residual, direction, squares = xp.zeros_like(source), source, source, (source**2).sum()
    goal, steps = tolerance**2 * float(squares), 0
    # A round is one command, and only its last sum of squares comes back to the host.
    while float(squares) > goal:
        u, residual, direction, squares = step(u, residual, direction, squares,
                                               repeat=STEPS_PER_ROUND)
        steps += STEPS_PER_ROUND
    return u, steps


def main() -> None:
    size = 255
    u, steps = solve(xp.full((size, size), 1 / (size + 1)**2, dtype=xp.float32))
    print(f"{steps} steps give {u[size // 2, size // 2]:.4f} at the centre. In theory: 0.0737")


if __name__ == "__main__":
    try:
        main()
    except GLib.Error as error:
        sys.exit(error.message)
