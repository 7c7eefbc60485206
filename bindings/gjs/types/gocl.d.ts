// SPDX-License-Identifier: LGPL-2.1-or-later

// The declarations of 'gi://Gocl'. This file has what the overrides add to the C library.

/// <reference path="introspected.d.ts" />
/// <reference path="pictures.d.ts" />
/// <reference path="tensors.d.ts" />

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

        /** The class of a typed array without its type of buffer, as `download()` gives it. */
        type ClassOf<D> = D extends Uint8ClampedArray ? Uint8ClampedArray
            : {[K in keyof TypedArrays]: D extends TypedArrays[K] ? TypedArrays[K] : never}[
                keyof TypedArrays] extends infer T extends TypedArray
                ? [T] extends [never] ? TypedArray : T : never;

        type Data = ArrayBufferView | ArrayBuffer | GLib.Bytes;
        type Numbers = number | bigint | boolean | (number | bigint | boolean)[] | TypedArray;
        /** A number, a vector, an array, or a struct as an object of its members. */
        type Element = Numbers | Data | Value | Element[] | {[member: string]: Element};
        type Argument = Element | Slot | GObject.Object | GObject.Value | GLib.Variant | null;
        type NamedArguments = Record<string, Argument>;
        type Arguments = Argument[] | [NamedArguments];

        type Sizes = number | number[];
        interface RangeSizes {
            global: Sizes;
            local?: Sizes;
            offset?: Sizes;
            /** Runs in parts of a few milliseconds. The kernel may use only `get_global_id`. */
            sliced?: boolean;
        }
        type RangeLike = Range | Sizes | RangeSizes;

        interface Options {
            cancellable?: Gio.Cancellable | null;
        }
        interface CommandOptions extends Options {
            /** Lower is more urgent, as with `GLib.PRIORITY_HIGH`. */
            priority?: number;
        }
        interface BuildOptions extends Options {
            /** For the compiler. */
            options?: string | null;
        }
        interface LaunchOptions extends CommandOptions {
            queue?: Queue | null;
            /** Events that must succeed first. */
            wait?: Event[] | null;
            /** Gets the fraction that is done. It makes a kernel's launch sliced. */
            progress?: ProgressFunc | null;
        }
        interface Launch extends RangeSizes, LaunchOptions {}
        type Preparation = RangeLike | (RangeSizes & CommandOptions & {queue?: Queue | null});
        /** A part of a buffer, in elements. */
        interface Part {
            offset?: number;
            length?: number;
        }

        interface KernelFunction {
            (launch: Launch | RangeLike, ...args: Arguments): Promise<void>;
            /** Has the driver compile for this range now, so that the first call is quick. */
            prepare(launch: Preparation, ...args: Arguments): Promise<void>;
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
            function open(options?: Options & {type?: DeviceType, checked?: boolean}): Promise<Context>;
        }

        interface Context {
            /** Builds a program from source. */
            build(source: string | string[], options?: BuildOptions): Promise<Program>;
            /** Builds a program from a file. */
            load(file: Gio.File | string, options?: BuildOptions): Promise<Program>;
            /** Makes a buffer of `length` zeros. */
            buffer<T extends ElementType>(type: T, length: number, options?: {flags?: BufferFlags}): Buffer<ArrayOf<T>>;
            /** Makes a buffer of `length` structs or vectors. */
            buffer(type: DataType, length: number, options?: {flags?: BufferFlags}): Buffer;
            /** Makes a buffer with the content and the element type of `data`. */
            upload<D extends Data>(data: D, options?: CommandOptions & {flags?: BufferFlags}): Promise<Buffer<ClassOf<D>>>;
            /** Makes an array with the content and the element type of `data`. */
            array<D extends TypedArray>(data: D, options?: CommandOptions & {flags?: BufferFlags}): Promise<Array<ClassOf<D>>>;
            /** Makes an image of `pixels`, or of zeros. */
            image<D extends Data | null>(pixels: D, options: ImageOptions & {type?: undefined}): Promise<Image<ClassOf<D>>>;
            image(pixels: Data | null, options: ImageOptions): Promise<Image>;
            /** Starts to record a graph. */
            graph(): GraphBuilder;
            /** Makes a typed array of zeros that moves to and from devices with no copy. */
            allocate<T extends ElementType>(type: T, length: number, options?: Options): Promise<ArrayOf<T>>;
        }

        interface ImageOptions extends CommandOptions {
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
            /** Runs the kernel with these arguments, by position or in one object by name. */
            call(launch: Launch | RangeLike, ...args: Arguments): Promise<void>;
            /** Has the driver compile for this range now, so that the first call is quick. */
            prepare(launch: Preparation, ...args: Arguments): Promise<void>;
            set_arguments(values: Argument[] | NamedArguments): boolean;
        }

        interface Layout {
            name: string;
            /** In bytes. */
            size: number;
            /** Of a struct. */
            members?: Record<string, Layout & {offset: number}>;
            /** Of an array. */
            length?: number;
            element?: Layout;
        }

        interface DataType {
            /** The sizes and offsets, as plain objects. */
            readonly layout: Layout;
            /** Reads each element in `data` as a number, an array or an object. */
            unpack(data: Data): any[];
        }

        interface GraphBuilder {
            /** Records a launch. Any argument may be a `Gocl.slot()`. */
            launch(kernel: KernelFunction | Kernel, range: RangeLike, ...args: Arguments): this;
            /** Records a copy. Between two slots, offsets and lengths need a `type`. */
            copy(source: Buffer | Array | Slot, target: Buffer | Array | Slot,
                options?: Part & {target_offset?: number, type?: ElementType}): this;
            /** Records a fill, by default with zeros. For a slot, offsets and lengths need a `type`. */
            fill(target: Buffer | Array | Slot, value?: Element | Slot,
                options?: Part & {type?: ElementType}): this;
        }

        interface Graph {
            /** Runs the steps with these values for the slots, `repeat` times. */
            run(slots?: NamedArguments | Argument[], options?: LaunchOptions & {repeat?: number}): Promise<void>;
        }

        interface Latest {
            /** Calls `request` when the last one has ended. If a newer one replaces it, gives undefined. */
            run<R>(request: () => R, options?: Options): Promise<Awaited<R> | undefined>;
        }

        interface Buffer<T> {
            /** The number of elements. */
            readonly length: number;
            /** Writes `data`, or for a buffer of structs an array of objects. */
            upload(data: Data | Element[], options?: CommandOptions & {offset?: number}): Promise<void>;
            /** Reads a typed array. */
            download<U extends T = T>(options?: CommandOptions & Part & {into?: undefined}): Promise<U>;
            /** Fills `into`. */
            download<U extends TypedArray>(options: CommandOptions & {offset?: number, into: U}): Promise<U>;
            /** Repeats one element, or several. The default is zero. */
            fill(value?: Element, options?: CommandOptions & Part): Promise<void>;
            /** Copies the elements, by default all of them, to the start of `target`. */
            copy_to(target: Buffer | Array, options?: CommandOptions & Part & {target_offset?: number}): Promise<void>;
        }

        interface RegionOptions extends CommandOptions {
            region?: Partial<ImageRegion> | null;
        }

        interface Image<T> {
            /** Writes packed pixels. */
            upload(pixels: Data, options?: RegionOptions): Promise<void>;
            /** Reads packed pixels into a typed array of the channels' type. */
            download<U extends T = T>(options?: RegionOptions & {into?: undefined}): Promise<U>;
            /** Fills `into`. */
            download<U extends TypedArray>(options: RegionOptions & {into: U}): Promise<U>;
        }

        interface Array<T> {
            /** Computes an expression of `x`, `i` and the named numbers and arrays. */
            map(expression: string, named: NamedArguments, options?: CommandOptions & {out?: Array}): Array<T>;
            map<R extends ElementType>(expression: string, named: NamedArguments, type: R,
                options?: CommandOptions & {out?: Array}): Array<ArrayOf<R>>;
            map(expression: string, named: NamedArguments, type?: ElementType | null): Array;
            map<R extends ElementType>(expression: string, type: R, options?: CommandOptions): Array<ArrayOf<R>>;
            map(expression: string): Array<T>;
            sort(options?: CommandOptions): Array<T>;
            sort_by_key<V extends TypedArray>(values: Array<V>, options?: CommandOptions): [Array<T>, Array<V>];
            min(options?: CommandOptions): Array<T>;
            max(options?: CommandOptions): Array<T>;
            sum(options: CommandOptions): Array;
            sum<R extends ElementType>(type: R, options?: CommandOptions): Array<ArrayOf<R>>;
            dot(other: Array, options: CommandOptions): Array;
            dot<R extends ElementType>(other: Array, type: R, options?: CommandOptions): Array<ArrayOf<R>>;
            reduce(expression: string, identity: string | number | bigint, options?: CommandOptions): Array<T>;
            scan(expression: string, identity: string | number | bigint, inclusive: boolean,
                options?: CommandOptions): Array<T>;
            histogram(n_bins: number, low: number, high: number, options: CommandOptions): Array;
            /** Keeps the elements for which a predicate of `x`, `i` and the names holds. */
            filter(predicate: string, named: NamedArguments,
                cancellable?: Gio.Cancellable | null): Promise<Array<T>>;
            filter_sync(predicate: string, named: NamedArguments,
                cancellable?: Gio.Cancellable | null): Array<T>;
            /** Reads a typed array. */
            download(options?: CommandOptions & {into?: undefined}): Promise<T>;
            /** Fills `into`. */
            download<U extends TypedArray>(options: CommandOptions & {into: U}): Promise<U>;
            /** Reads the only element, such as the result of `sum()`. */
            item(options?: CommandOptions): Promise<T[number]>;
        }
    }

    export default Gocl;
}

declare module 'gi://Gocl?version=1.0' {
    export {Gocl, default} from 'gi://Gocl';
}
