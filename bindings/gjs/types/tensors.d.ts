// SPDX-License-Identifier: LGPL-2.1-or-later

// What the overrides add for tensors. The element-wise operations are in introspected.d.ts.

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';

    export namespace Gocl {
        type DtypeName = 'bool' | `${'' | 'u'}int${8 | 16 | 32 | 64}` | `float${16 | 32 | 64}`
            | `complex${64 | 128}`;
        /** A name in NumPy or OpenCL, the class of a typed array, or a member of the enum. */
        type DtypeLike = DtypeName | ElementType | Dtype;
        type Operand = Tensor | number | bigint | boolean | Value;
        type Shape = number | number[];
        type Nested = number | bigint | boolean | TypedArray | Nested[];

        interface DtypeOptions {
            dtype?: DtypeLike;
        }
        interface RandomOptions extends DtypeOptions {
            /** The same key gives the same numbers. */
            key: number | bigint | Tensor;
        }

        interface Context {
            /** Makes a tensor of data, of nested arrays, or of a copy of a buffer or an array. */
            tensor(data: Data | Nested | Buffer | Array,
                options?: CommandOptions & DtypeOptions & {shape?: Shape}): Promise<Tensor>;
            /** Reads a `.npy` file. */
            load_tensor(file: Gio.File | string, options?: Options): Promise<Tensor>;
            zeros(shape: Shape, options?: DtypeOptions): Tensor;
            ones(shape: Shape, options?: DtypeOptions): Tensor;
            full(shape: Shape, value: Operand, options?: DtypeOptions): Tensor;
            eye(rows: number, options?: DtypeOptions & {columns?: number, diagonal?: number}): Tensor;
            arange(stop: number | bigint, options?: DtypeOptions): Tensor;
            arange(start: number | bigint, stop: number | bigint, options?: DtypeOptions): Tensor;
            arange(start: number | bigint, stop: number | bigint, step: number | bigint,
                options?: DtypeOptions): Tensor;
            linspace(start: number, stop: number, count: number,
                options?: DtypeOptions & {endpoint?: boolean}): Tensor;
            /** The frequency of each element of a spectrum. With `real`, of that from `rfft()`. */
            fft_frequencies(length: number, options?: DtypeOptions & {spacing?: number, real?: boolean}): Tensor;
            uniform(shape: Shape, options: RandomOptions & {low?: number, high?: number}): Tensor;
            normal(shape: Shape, options: RandomOptions & {mean?: number, deviation?: number}): Tensor;
            integers(shape: Shape, options: RandomOptions & {low?: number, high: number}): Tensor;
        }

        /** A method whose axis goes first or among its options. */
        interface AlongAxis<Axis, O> {
            (options?: O & {axis?: Axis}): Tensor;
            (axis: Axis, options?: O): Tensor;
        }
        type Reducer = AlongAxis<Shape, DtypeOptions & {keepdims?: boolean}>;
        type Deviation = AlongAxis<Shape, {keepdims?: boolean, correction?: number}>;
        type Reducers = Record<Lowercase<Exclude<keyof typeof Reduction, 'VAR' | 'STD'>>, Reducer>;
        /** A Fourier transform along one axis or several, by default the last. */
        type Transform = AlongAxis<Shape, {length?: Shape, norm?: FftNorm}>;
        type Transforms = Record<`${'' | 'i'}${'' | 'r' | 'h'}fft`, Transform>;

        interface Tensor extends Reducers, Transforms {
            readonly dtype: DtypeName;
            readonly shape: number[];
            /** The number of elements. */
            readonly size: number;
            /** The tensor with its axes reversed. */
            readonly T: Tensor;
            var: Deviation;
            std: Deviation;
            cumsum: AlongAxis<number, DtypeOptions>;
            cumprod: AlongAxis<number, DtypeOptions>;
            /** Computes an OpenCL expression of `x`, `i` and the named numbers and tensors. */
            map(expression: string, named?: Record<string, Operand>, options?: DtypeOptions): Tensor;
            /** Reads the elements, the last axis running fastest. A complex element is two numbers. */
            download<T extends TypedArray = TypedArray>(options?: CommandOptions & {into?: T}): Promise<T>;
            /** Reads the elements as nested arrays. */
            tolist(options?: CommandOptions): Promise<any>;
            /** Reads the only element. A complex one is an array of its two parts. */
            item(options?: CommandOptions): Promise<number | bigint | boolean | [number, number]>;
            toString(): string;
        }
    }
}
