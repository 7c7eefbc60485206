// SPDX-License-Identifier: LGPL-2.1-or-later

// The declarations of 'gi://Gocl'. This file has what the overrides add to the C library.

/// <reference path="introspected.d.ts" />

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';
    import type GLib from 'gi://GLib';
    import type GObject from 'gi://GObject';

    export namespace Gocl {
        /** The typed array for each of OpenCL's scalar types. A half is its 16 bits. */
        interface TypedArrays {
            char: Int8Array;
            uchar: Uint8Array;
            short: Int16Array;
            ushort: Uint16Array;
            int: Int32Array;
            uint: Uint32Array;
            long: BigInt64Array;
            ulong: BigUint64Array;
            half: Uint16Array;
            float: Float32Array;
            double: Float64Array;
        }
        type TypedArray = TypedArrays[keyof TypedArrays] | Uint8ClampedArray;
        interface ArrayClass {
            new (buffer: ArrayBuffer): TypedArray;
            readonly prototype: TypedArray;
            readonly name: string;
            readonly BYTES_PER_ELEMENT: number;
        }
        /** `'float'` or `Float32Array`, and so on. */
        type ElementType = keyof TypedArrays | ArrayClass;
        type ArrayOf<T extends ElementType> = T extends keyof TypedArrays ? TypedArrays[T]
            : T extends ArrayClass ? T['prototype'] : never;

        type Data = ArrayBufferView | ArrayBuffer | GLib.Bytes;
        type Numbers = number | bigint | boolean | (number | bigint | boolean)[] | TypedArray;
        type Argument = Numbers | Data | Value | GObject.Object | GObject.Value | GLib.Variant | null;
        type NamedArguments = Record<string, Argument>;

        type Sizes = number | number[];
        interface RangeSizes {
            global: Sizes;
            local?: Sizes;
            offset?: Sizes;
        }
        type RangeLike = Range | Sizes | RangeSizes;

        interface Options {
            cancellable?: Gio.Cancellable | null;
        }
        interface BuildOptions extends Options {
            /** For the compiler. */
            options?: string | null;
        }
        interface Launch extends RangeSizes, Options {
            queue?: Queue | null;
            /** Events that must succeed first. */
            wait?: Event[] | null;
        }

        interface KernelFunction {
            (launch: Launch | RangeLike, ...args: Argument[] | [NamedArguments]): Promise<void>;
            readonly kernel: Kernel;
        }

        /** A number or a vector with a stated type, such as `'float'` or `'int4'`. */
        function typed(type: ElementType | (string & {}), value: Numbers): Value;
        /** The value of a `local` pointer: so many bytes for each work-group. */
        function local(size: number): Value;
        /** Shows bytes as a typed array, which goes back to Gocl as those bytes. */
        function view<T extends ElementType>(bytes: GLib.Bytes, type: T): ArrayOf<T>;

        namespace Context {
            /** Opens the best devices, or those of a type. */
            function open(options?: Options & {type?: DeviceType}): Promise<Context>;
        }

        interface Context {
            /** Builds a program from source. */
            build(source: string | string[], options?: BuildOptions): Promise<Program>;
            /** Builds a program from a file. */
            load(file: Gio.File | string, options?: BuildOptions): Promise<Program>;
            /** Makes a buffer of `length` zeros. */
            buffer(type: ElementType, length: number, options?: {flags?: BufferFlags}): Buffer;
            /** Makes a buffer with the content and the element type of `data`. */
            upload(data: Data, options?: Options & {flags?: BufferFlags}): Promise<Buffer>;
            /** Makes an array with the content and the element type of `data`. */
            array(data: TypedArray, options?: Options): Promise<Array>;
            /** Makes an image of `pixels`, or of zeros. */
            image(pixels: Data | null, options: ImageOptions): Promise<Image>;
            /** Makes a typed array of zeros that moves to and from devices with no copy. */
            allocate<T extends ElementType>(type: T, length: number, options?: Options): Promise<ArrayOf<T>>;
        }

        interface ImageOptions extends Options {
            width: number;
            /** Without it the image is 1D. */
            height?: number;
            /** With it the image is 3D. */
            depth?: number;
            /** RGBA by default. */
            order?: ChannelOrder;
            /** By default it follows the typed array. */
            type?: ChannelType;
            flags?: BufferFlags;
        }

        interface Program {
            /** The kernels, as functions. */
            readonly kernels: Record<string, KernelFunction>;
        }

        interface Kernel {
            /** Sets the arguments, by position or in one object by name, and runs the kernel. */
            call(launch: Launch | RangeLike, ...args: Argument[] | [NamedArguments]): Promise<void>;
            set_arguments(values: Argument[] | NamedArguments): boolean;
        }

        interface Buffer {
            /** The number of elements. */
            readonly length: number;
            /** Writes `data`. The offset counts elements. */
            upload(data: Data, options?: Options & {offset?: number}): Promise<void>;
            /** Reads a typed array, or fills `into`. The offset and the length count elements. */
            download<T extends TypedArray = TypedArray>(
                options?: Options & {offset?: number, length?: number, into?: T}): Promise<T>;
        }

        interface Image {
            /** Writes packed pixels. */
            upload(pixels: Data, options?: Options & {region?: Partial<ImageRegion>}): Promise<void>;
            /** Reads packed pixels into a typed array of the channels' type, or fills `into`. */
            download<T extends TypedArray = TypedArray>(
                options?: Options & {region?: Partial<ImageRegion>, into?: T}): Promise<T>;
        }

        interface Array {
            /** Computes an expression of `x`, `i` and the named numbers and arrays. */
            map(expression: string, named: NamedArguments, type?: ElementType | null): Array;
            /** Keeps the elements for which a predicate of `x`, `i` and the names holds. */
            filter(predicate: string, named: NamedArguments,
                cancellable?: Gio.Cancellable | null): Promise<Array>;
            filter_sync(predicate: string, named: NamedArguments,
                cancellable?: Gio.Cancellable | null): Array;
            download(options?: Options): Promise<TypedArray>;
            /** Reads the only element, such as the result of `sum()`. */
            item(options?: Options): Promise<number | bigint>;
        }
    }

    export default Gocl;
}
