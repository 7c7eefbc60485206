// Made from Gocl-1.0.gir by "make update-typescript". Do not edit.

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';
    import type GLib from 'gi://GLib';
    import type GObject from 'gi://GObject';

    export namespace Gocl {
        /** Numbers of one type on a device, with the operations that need no kernel of your own: map, reduce, scan, sort, filter and histogram. */
        class Array<T extends TypedArray = TypedArray> {
            constructor(properties?: Partial<Array>);
            /** Makes an array of zeros. */
            static 'new'(context: Context, type: ElementType | (string & {}), length: number): Array;
            /** Makes an array that shares the bytes of @buffer, such as the output of your own kernel. */
            static new_for_buffer(buffer: Buffer, type?: ElementType | (string & {}) | null): Array;
            /** Makes an array and starts writing @bytes to it. It can be used at once. */
            static new_from_bytes(context: Context, type: ElementType | (string & {}), bytes: Data): Array;
        }
        interface Array<T extends TypedArray = TypedArray> extends GObject.Object {
            /** The buffer that holds the elements. */
            readonly buffer: Buffer;
            /** OpenCL's name for the type of the elements. */
            readonly element_type: string;
            /** The number of elements. */
            readonly length: number;
            /** Closes the array's buffer: see gocl_buffer_close(). Operations already issued run as usual. */
            close(): void;
            /** Adds the products of the two arrays' elements. */
            dot(other: Array, result_type?: ElementType | (string & {}) | null): Array;
            /** Gets the event of the operation or upload that makes this array, to cancel it, to change its priority or to put it in a wait list. If no command makes the array, the event has ended already. */
            dup_event(): Event;
            /** Keeps the elements for which @predicate is true, in their order. Unlike the other operations it has a callback, because only the device can tell the length of the result. */
            filter(predicate: string, names?: string[] | null, values?: Argument[] | null, cancellable?: Gio.Cancellable | null): Promise<Array>;
            filter(predicate: string, names: string[] | null, values: Argument[] | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_array_filter(). */
            filter_finish(result: Gio.AsyncResult): Array;
            /** The blocking form of gocl_array_filter(). */
            filter_sync(predicate: string, names?: string[] | null, values?: Argument[] | null, cancellable?: Gio.Cancellable | null): Array;
            /** Gets the buffer that holds the elements, for your own kernels and for transfers. Commands on it are ordered with the array's operations like any others. */
            get_buffer(): Buffer;
            /** Gets the type of the elements. */
            get_element_type(): string;
            /** Counts the elements. */
            get_length(): number;
            /** Counts the elements in bins of equal width, as `numpy.histogram` does. A bin includes its lower edge, and the last one @high too. Elements outside the range, and NaNs, are not counted. */
            histogram(n_bins: number, low: number, high: number): Array;
            /** Evaluates @expression for each element, and converts its value as an assignment in C does. */
            map(expression: string, result_type?: ElementType | (string & {}) | null): Array;
            /** Like gocl_array_map(), with more arrays and with numbers. A value is one of: */
            map_with(expression: string, result_type?: ElementType | (string & {}) | null, names?: string[] | null, values?: Argument[] | null): Array;
            /** Finds the greatest element, which is NaN if any is. */
            max(): Array;
            /** Finds the least element, which is NaN if any is. */
            min(): Array;
            /** Brings all elements to the host. For a part, read from gocl_array_get_buffer(). */
            read(cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            read(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_array_read(). */
            read_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_array_read(). */
            read_sync(cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Combines all elements, in their order. An array without elements gives @identity. On one device the same input gives the same bits on every run, for floats too. */
            reduce(expression: string, identity: string | number | bigint): Array;
            /** Combines, for each element, all those before it. With "a + b" that gives running sums. On one device the same input gives the same bits on every run, for floats too. A running sum of floats that are not negative never falls. */
            scan(expression: string, identity: string | number | bigint, inclusive: boolean): Array;
            /** Orders the elements from the least, as NumPy's stable sort does: the two zeros of a float are equal, NaNs come last, and equal elements keep their order and their bits. */
            sort(): Array;
            /** Sorts as gocl_array_sort() does, and moves each value with its key. Values with equal keys keep their order. */
            sort_by_key(values: Array): [Array, Array];
            /** Adds the elements. Integers wrap around, so give a wider @result_type if the sum may not fit. */
            sum(result_type?: ElementType | (string & {}) | null): Array;
            /** Waits for the commands issued so far that write the array, and transfers nothing. Use it to learn of a failure, or to time an operation: neither reads nor other operations need it. */
            wait(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            wait(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_array_wait(). */
            wait_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_array_wait(). */
            wait_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Makes an array that shares the elements of @self, and whose operations @cancellable cancels. Their results have the same cancellable, so it cancels a whole chain of operations. Whatever needs the result of a cancelled operation fails with %G_IO_ERROR_CANCELLED. */
            with_cancellable(cancellable?: Gio.Cancellable | null): Array;
        }
        /** Bytes on the devices of a context. */
        class Buffer<T extends TypedArray = TypedArray> {
            constructor(properties?: Partial<Buffer>);
            /** Makes a buffer that reads as zeros. A size above [property@Gocl.Device:max-allocation-size] is %GOCL_ERROR_TOO_LARGE. */
            static 'new'(context: Context, flags: BufferFlags, size: number): Buffer;
            /** Makes a buffer and starts writing @bytes to it. It can be used at once. If the write fails, commands that need the content fail with %GOCL_ERROR_DEPENDENCY. */
            static new_from_bytes(context: Context, flags: BufferFlags, bytes: Data): Buffer;
            /** Makes a buffer that lives in the memory of @bytes, starts with its content, and holds it for as long as the driver needs it. A device that shares the host's memory works there directly if the address is a multiple of [property@Gocl.Device:base-alignment], as that of a [class@Gocl.HostMemory] is. Other devices keep a copy. */
            static new_over_bytes(context: Context, flags: BufferFlags, bytes: Data): Buffer;
            /** Makes a buffer of zeros in coarse-grained shared virtual memory: kernels see it at the address where gocl_buffer_map() shows it, so it may hold pointers. Each buffer that a kernel reaches through such a pointer must be one of its arguments too. */
            static new_svm(context: Context, flags: BufferFlags, size: number): Buffer;
            /** Makes a buffer around @handle, with its content, and retains that. Gocl orders only the commands that use this wrapper and its sub-buffers, so wrap the same memory once. */
            static wrap_sync(context: Context, handle: number): Buffer;
        }
        interface Buffer<T extends TypedArray = TypedArray> extends GObject.Object {
            /** The context that the buffer belongs to. */
            readonly context: Context;
            /** What kernels do with the buffer. */
            readonly flags: BufferFlags;
            /** The size in bytes. */
            readonly size: number;
            /** Frees the device's memory without waiting for the last reference to go, which in a script may take long. Commands already issued run as usual; later ones fail. Closing twice does nothing. */
            close(): void;
            /** Copies bytes on the device. Within one buffer, the two ranges must not overlap. */
            copy_to(offset: number, target: Buffer, target_offset: number, size: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            copy_to(offset: number, target: Buffer, target_offset: number, size: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_copy_to(). */
            copy_to_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_buffer_copy_to(). */
            copy_to_sync(offset: number, target: Buffer, target_offset: number, size: number, cancellable?: Gio.Cancellable | null): boolean;
            /** Makes a buffer that is a part of @self, and has its element type. Commands on parts that overlap, or on a part and the whole, keep their order. Parts that do not overlap may be used at the same time. Sub-buffers may be cut from sub-buffers. */
            create_sub_buffer(flags: BufferFlags, offset: number, size: number): Buffer;
            /** Gets what gocl_buffer_set_data_type() or gocl_buffer_set_element_type() has set. */
            dup_data_type(): DataType | null;
            /** Repeats @pattern over a part of the buffer. The offset and the size must be multiples of its size. */
            fill(offset: number, size: number, pattern: Data, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            fill(offset: number, size: number, pattern: Data, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_fill(). */
            fill_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_buffer_fill(). */
            fill_sync(offset: number, size: number, pattern: Data, cancellable?: Gio.Cancellable | null): boolean;
            /** Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the memory has yet to be allocated. Gocl does not order what is done with the handle. */
            get_buffer_sync(): number;
            /** Gets the context that the buffer belongs to. */
            get_context(): Context;
            /** Gets the scalar that gocl_buffer_set_element_type() or gocl_buffer_set_data_type() has set. */
            get_element_type(): string | null;
            /** Gets what kernels do with the buffer. */
            get_flags(): BufferFlags;
            /** Gets the buffer's size. */
            get_size(): number;
            /** Gets the address of its first byte, which is the same for the host and for kernels. The host may use it only while the buffer is mapped. This blocks if the memory has yet to be allocated. */
            get_svm_address_sync(): number;
            /** Checks for gocl_buffer_close(). */
            is_closed(): boolean;
            /** Lends a part of the buffer to the application, as a #GBytes whose content may be changed if @flags say so. Changes reach the buffer with gocl_buffer_unmap(), or when the #GBytes is dropped. */
            map(flags: MapFlags, offset: number, size: number, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            map(flags: MapFlags, offset: number, size: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_map(). */
            map_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_buffer_map(). */
            map_sync(flags: MapFlags, offset: number, size: number, cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Reads from the buffer, after the commands issued so far that write it. */
            read(offset: number, size: number, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            read(offset: number, size: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_read(). */
            read_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** Fills all of @host from the buffer. For a part, see gocl_queue_read_buffer_into(). */
            read_into(offset: number, host: HostMemory, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            read_into(offset: number, host: HostMemory, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_read_into(). */
            read_into_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_buffer_read_into(). */
            read_into_sync(offset: number, host: HostMemory, cancellable?: Gio.Cancellable | null): boolean;
            /** The blocking form of gocl_buffer_read(). */
            read_sync(offset: number, size: number, cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Like gocl_buffer_set_element_type(), for any type and with a shape. A kernel then refuses the buffer for a pointer that would [misread it](types.html). */
            set_data_type(element: DataType | null, row_length: number): void;
            /** Says what the buffer holds. Passing it for a pointer to another scalar type, or to a vector of that, is then an error. A buffer with no type, or with "uchar", is bytes and fits any pointer. */
            set_element_type(type?: ElementType | (string & {}) | null): boolean;
            /** Ends a mapping. The buffer can be used again at once, and later commands see the changes. If the unmap fails or is cancelled, the changes may be lost. */
            unmap(mapping: Data, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            unmap(mapping: Data, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_unmap(). */
            unmap_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_buffer_unmap(). */
            unmap_sync(mapping: Data, cancellable?: Gio.Cancellable | null): boolean;
            /** Writes @bytes to the buffer. */
            write(offset: number, bytes: Data, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            write(offset: number, bytes: Data, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_write(). */
            write_finish(result: Gio.AsyncResult): boolean;
            /** Writes all of @host to the buffer. For a part, see gocl_queue_write_buffer_from(). */
            write_from(offset: number, host: HostMemory, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            write_from(offset: number, host: HostMemory, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_buffer_write_from(). */
            write_from_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_buffer_write_from(). */
            write_from_sync(offset: number, host: HostMemory, cancellable?: Gio.Cancellable | null): boolean;
            /** The blocking form of gocl_buffer_write(). */
            write_sync(offset: number, bytes: Data, cancellable?: Gio.Cancellable | null): boolean;
        }
        /** Devices of one OpenCL platform, which share buffers and programs. */
        class Context {
            constructor(properties?: Partial<Context>);
            /** Finishes gocl_context_new(). */
            static new_finish(result: Gio.AsyncResult): Context;
            /** Finishes gocl_context_new_for_devices(). */
            static new_for_devices_finish(result: Gio.AsyncResult): Context;
            /** The blocking form of gocl_context_new_for_devices(). */
            static new_for_devices_sync(devices: DeviceInfo[], cancellable?: Gio.Cancellable | null): Context;
            /** Finishes gocl_context_new_for_gl(). */
            static new_for_gl_finish(result: Gio.AsyncResult): Context;
            /** The blocking form of gocl_context_new_for_gl(). */
            static new_for_gl_sync(cancellable?: Gio.Cancellable | null): Context;
            /** The blocking form of gocl_context_new(). */
            static new_sync(device_type: DeviceType, cancellable?: Gio.Cancellable | null): Context;
            /** Makes a context over the devices of @device_type on the first platform that has any. Starting a driver takes hundreds of milliseconds, so this is done on another thread. */
            static 'new'(device_type: DeviceType, cancellable?: Gio.Cancellable | null): Promise<Context>;
            static 'new'(device_type: DeviceType, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Makes a context over exactly these devices, in this order. See gocl_list_devices(). */
            static new_for_devices(devices: DeviceInfo[], cancellable?: Gio.Cancellable | null): Promise<Context>;
            static new_for_devices(devices: DeviceInfo[], cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Makes a context for the EGL or GLX context that is current on this thread, which must outlive it. */
            static new_for_gl(cancellable?: Gio.Cancellable | null): Promise<Context>;
            static new_for_gl(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Makes a context around @handle, and retains that. Wrap a handle once: the objects of two wrappers do not mix. */
            static wrap_sync(handle: number): Context;
        }
        interface Context extends GObject.Object {
            /** Whether a launch that writes outside a buffer fails with %GOCL_ERROR_OUT_OF_BOUNDS. It starts as %TRUE if the environment has `GOCL_CHECK=1`. See [Checked mode](checking.html). */
            checked: boolean;
            /** Compares two contexts. */
            equal(other: Context): boolean;
            /** Gets [property@Gocl.Context:checked]. */
            get_checked(): boolean;
            /** Gets the OpenCL handle, which is valid as long as @self. */
            get_context(): number;
            /** Gets one of the context's devices. Each call gives a new object: compare them with gocl_device_equal(). */
            get_device_by_index(index: number): Device;
            /** Lists the formats that the context's devices have for such an image. There are none if they have no images. */
            get_image_formats(flags: BufferFlags, type: ImageType): ImageFormat[];
            /** Counts the context's devices. */
            get_num_devices(): number;
            /** Sets [property@Gocl.Context:checked], for the launches that are issued from now on. */
            set_checked(checked: boolean): void;
        }
        /** The layout of a value in memory: a number, an array or a struct. It never changes. */
        class DataType {
            constructor(properties?: Partial<DataType>);
            /** Makes the type of a number. */
            static 'new'(name: string): DataType;
            /** Makes a type for data that OpenCL has no name for, such as dates or text. */
            static new_opaque(name: string, size: number): DataType;
            /** Makes the type of a struct. Add its members with gocl_data_type_with_member(). */
            static new_struct(name: string, size: number): DataType;
        }
        interface DataType {
            /** Checks that data can be read as a sequence of @self. A kernel makes this check of each buffer that it is given: see [Types](types.html). */
            check_data(element: DataType | null, row_length: number, size: number): boolean;
            /** Gets the type of an array's elements. */
            get_element(): DataType | null;
            /** Gets what the type describes. */
            get_kind(): DataKind;
            /** Counts the numbers of a vector, the elements of an array or the members of a struct. */
            get_length(): number;
            /** Gets the name of a struct's member. */
            get_member_name(index: number): string | null;
            /** Gets where a struct's member starts. */
            get_member_offset(index: number): number;
            /** Gets the type of a struct's member. */
            get_member_type(index: number): DataType | null;
            /** Gets the type's name, such as "float4", "real" or "int[3]". */
            get_name(): string;
            /** Gets the scalar that a number is made of: "float" for a `float4`, or for a typedef of one. */
            get_scalar(): string | null;
            /** Gets the size with all padding. A vector of three takes the room of four. */
            get_size(): number;
            /** Makes the type of an array. */
            new_array(length: number): DataType;
            /** Converts @value to the bytes that a device expects. Padding is zero. With the type of an array of structs and a list of their members, this makes the content of a buffer. */
            pack(value: Argument): GLib.Bytes;
            /** Adds a reference. */
            ref(): DataType;
            /** Drops a reference. */
            unref(): void;
            /** Makes a type that is like @self, with one more member. */
            with_member(name: string, offset: number, type: DataType): DataType;
        }
        /** A processor that runs kernels, as part of a [class@Gocl.Context]. */
        class Device {
            constructor(properties?: Partial<Device>);
        }
        interface Device extends GObject.Object {
            /** Where a remote device lives, as "host:port/device", or %NULL for one in this machine. */
            readonly address: string;
            /** The width of a `size_t` in kernels, in bits. */
            readonly address_bits: number;
            /** %TRUE until the device is lost. */
            readonly available: boolean;
            /** The alignment of buffers, in bytes. */
            readonly base_alignment: number;
            /** The version of the kernel language, as in "OpenCL C 1.2". */
            readonly c_version: string;
            /** The highest clock rate, in MHz. */
            readonly clock_frequency: number;
            /** How many work-groups can run side by side, at least. */
            readonly compute_units: number;
            /** The context that the device is part of. */
            readonly context: Context;
            /** Whether it is a CPU, a GPU or an accelerator. */
            readonly device_type: DeviceType;
            /** The driver's own version. */
            readonly driver_version: string;
            /** The names of the device's extensions. */
            readonly extensions: string[];
            /** The device's memory, in bytes. */
            readonly global_memory_size: number;
            /** The local memory of one work-group, in bytes. */
            readonly local_memory_size: number;
            /** The size of the largest buffer, in bytes. */
            readonly max_allocation_size: number;
            /** The size of the largest `constant` buffer, in bytes. */
            readonly max_constant_size: number;
            /** The most work-items in a work-group. A kernel may allow fewer. */
            readonly max_work_group_size: number;
            /** The largest local size in the first dimension. */
            readonly max_work_item_size_x: number;
            /** The largest local size in the second dimension. */
            readonly max_work_item_size_y: number;
            /** The largest local size in the third dimension. */
            readonly max_work_item_size_z: number;
            /** The device's name. */
            readonly name: string;
            /** The name of the device's platform. */
            readonly platform_name: string;
            /** Whether the device works in the host's memory. */
            readonly shares_host_memory: boolean;
            /** Whether the device has images. */
            readonly supports_images: boolean;
            /** The device's maker. */
            readonly vendor: string;
            /** The OpenCL version, as in "OpenCL 3.0 CUDA". */
            readonly version: string;
            /** Compares two devices. */
            equal(other: Device): boolean;
            /** Gets where a remote device lives. */
            get_address(): string | null;
            /** Gets the context that the device is part of. */
            get_context(): Context;
            /** Gets the queue that is used where none is named. Each call gives a new object for the same queue. */
            get_default_queue(): Queue;
            /** Gets the kind of the device. */
            get_device_type(): DeviceType;
            /** Gets the OpenCL handle, which is valid as long as @self. */
            get_id(): number;
            /** Gets the device's description. */
            get_info(): DeviceInfo;
            /** Gets the device's name. */
            get_name(): string;
            /** Checks for an OpenCL extension. */
            has_extension(extension: string): boolean;
            /** Checks whether the device is gone for good. See [signal@Gocl.Device::lost]. */
            is_lost(): boolean;
        }
        /** What a device reported about itself: a plain value that needs no context and never changes. */
        class DeviceInfo {
            constructor(properties?: Partial<DeviceInfo>);
        }
        interface DeviceInfo {
            /** Gets where a remote device is. */
            get_address(): string | null;
            /** Gets the width of a `size_t` in kernels. */
            get_address_bits(): number;
            /** Gets the alignment of buffers. The offset of a sub-buffer must be a multiple of it. */
            get_base_alignment(): number;
            /** Gets the version of the kernel language. */
            get_c_version(): string;
            /** Gets the highest clock rate. */
            get_clock_frequency(): number;
            /** Gets how many work-groups can run side by side, at least. */
            get_compute_units(): number;
            /** Gets the kind of device. */
            get_device_type(): DeviceType;
            /** Gets the driver's own version. */
            get_driver_version(): string;
            /** Gets the names of the device's extensions. */
            get_extensions(): string[];
            /** Gets the size of the device's memory. */
            get_global_memory_size(): number;
            /** Gets the OpenCL handle, which is valid as long as @self. */
            get_id(): number;
            /** Gets the size of the local memory of one work-group. */
            get_local_memory_size(): number;
            /** Gets the size of the largest buffer. */
            get_max_allocation_size(): number;
            /** Gets the size of the largest `constant` buffer. */
            get_max_constant_size(): number;
            /** Gets the size of the largest packet of a [class@Gocl.Pipe]. */
            get_max_pipe_packet_size(): number;
            /** Gets the most parts that gocl_device_info_partition() can make. */
            get_max_sub_devices(): number;
            /** Gets the most work-items in a work-group. A kernel may allow fewer. */
            get_max_work_group_size(): number;
            /** Gets the largest local size in one dimension. */
            get_max_work_item_size(dimension: number): number;
            /** Gets the device's name. */
            get_name(): string;
            /** Gets the position of the device's platform in gocl_list_platforms(). */
            get_platform_index(): number;
            /** Gets the name of the device's platform. */
            get_platform_name(): string;
            /** Gets the names of the [quirks](quirks.html) of the device's driver that Gocl works around. They are meant for bug reports, and may change in any release. */
            get_quirks(): string[];
            /** Gets the device's maker. */
            get_vendor(): string;
            /** Gets the OpenCL version. */
            get_version(): string;
            /** Checks for an extension. */
            has_extension(extension: string): boolean;
            /** Checks whether this was the first device of %GOCL_DEVICE_TYPE_DEFAULT when it was listed. At most one in a list is: none, if `GOCL_DEVICE` matches no device. */
            is_default(): boolean;
            /** Splits a device, as a rule a CPU, into sub-devices. A context over some of them leaves the other compute units free. A device that cannot be split gives %GOCL_ERROR_UNSUPPORTED. */
            partition(compute_units: number[], cancellable?: Gio.Cancellable | null): Promise<DeviceInfo[]>;
            partition(compute_units: number[], cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_device_info_partition(). */
            partition_finish(result: Gio.AsyncResult): DeviceInfo[];
            /** The blocking form of gocl_device_info_partition(). */
            partition_sync(compute_units: number[], cancellable?: Gio.Cancellable | null): DeviceInfo[];
            /** Adds a reference. */
            ref(): DeviceInfo;
            /** Checks where the device's memory is. */
            shares_host_memory(): boolean;
            /** Checks for images. */
            supports_images(): boolean;
            /** Checks for what gocl_buffer_new_svm() needs. */
            supports_svm(): boolean;
            /** Drops a reference. */
            unref(): void;
        }
        /** Spreads independent jobs, such as frames or tiles, over devices of any contexts. */
        class DevicePool {
            constructor(properties?: Partial<DevicePool>);
            /** Makes a pool over the given devices. */
            static 'new'(devices: Device[]): DevicePool;
            /** Finishes gocl_device_pool_new_for_all(). */
            static new_for_all_finish(result: Gio.AsyncResult): DevicePool;
            /** The blocking form of gocl_device_pool_new_for_all(). */
            static new_for_all_sync(cancellable?: Gio.Cancellable | null): DevicePool;
            /** Makes a pool over every device in reach, local and remote. Each gets a context of its own, so that the loss of one leaves the others untouched. */
            static new_for_all(cancellable?: Gio.Cancellable | null): Promise<DevicePool>;
            static new_for_all(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface DevicePool extends GObject.Object {
            /** The most jobs that one device has at a time. With two, it works on one while the other is on its way. A change takes effect with the next run. */
            depth: number;
            /** How many jobs of the latest run have succeeded, whether delivered or not. */
            readonly num_done: number;
            /** The share of the latest run that is done, from 0 to 1. It can be bound to a progress bar. */
            readonly progress: number;
            /** The most jobs that have been started and not yet delivered, which bounds the results that wait for an earlier one. 0 stands for 32 times the number of devices, or for enough to fill them all if that is more. A change takes effect with the next run. */
            window: number;
            /** Gets one of the pool's devices. */
            get_device_by_index(index: number): Device;
            /** Counts the pool's devices, lost ones too. */
            get_num_devices(): number;
            /** Gets the share of the latest run that is done. */
            get_progress(): number;
            /** Runs a batch of jobs, numbered from 0. A pool runs one batch at a time. */
            run(n_jobs: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            run(n_jobs: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_device_pool_run(). */
            run_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_device_pool_run(). The signals are emitted on the calling thread, under a main context of its own, which also serves the asynchronous calls that their handlers make. */
            run_sync(n_jobs: number, cancellable?: Gio.Cancellable | null): boolean;
        }
        /** One message of the compiler, with its place in the application's own files. */
        class Diagnostic {
            constructor(properties?: Partial<Diagnostic>);
            /** Picks the compiler's messages out of a text. */
            static parse_log(log: string): Diagnostic[];
        }
        interface Diagnostic {
            /** Gets the column, counted in bytes from 1. */
            get_column(): number;
            /** Gets the file that the message is about: a path, a URI, or `<source>` for text that has no file. */
            get_file(): string | null;
            /** Gets the line, counted from 1. */
            get_line(): number;
            /** Gets how much the message matters. */
            get_severity(): Severity;
            /** Gets what the compiler says, without the place and the severity. */
            get_text(): string;
            /** Adds a reference. */
            ref(): Diagnostic;
            /** Drops a reference. */
            unref(): void;
        }
        /** The end of a command: something to wait for, to cancel, or to put in another command's wait list. */
        class Event {
            constructor(properties?: Partial<Event>);
            /** Makes an event that succeeds when all of @events have, and fails with %GOCL_ERROR_DEPENDENCY as soon as one of them fails or is cancelled. Cancelling it leaves them alone. */
            static new_all(events?: Event[] | null): Event;
            /** For language bindings: records that a call was refused before it reached Gocl. Commands that need @written fail with %GOCL_ERROR_DEPENDENCY until the failure has been reported, which waiting for the event does. See [Order and failure](order.html). */
            static new_refused(message: string, written?: GObject.Object[] | null): Event;
            /** Makes an event that ends as @handle does, for waits and wait lists. It retains the handle until then, and has its queue flushed. Cancelling the event leaves the other library's command alone. */
            static wrap(handle: number): Event;
        }
        interface Event extends GObject.Object {
            /** Cancels the command, unless it has ended. If it has not reached the driver, it never runs. Otherwise it runs to its end, or to the end of its slice, and its result is dropped. Either way the event ends now, and commands that have it in their wait lists fail with %GOCL_ERROR_DEPENDENCY. */
            cancel(): void;
            /** Gets what was read. The event must have ended; if it failed, this returns its error. */
            get_bytes(): GLib.Bytes;
            /** Gets an OpenCL user event that ends as @self does, for the wait lists of other libraries. It is valid as long as @self, or as long as it is retained. */
            get_event_sync(context: Context): number;
            /** Gets the priority of the command: its own, or a more urgent one that it has inherited. */
            get_priority(): number;
            /** Gets how much of the command is done. A launch over a range with gocl_range_set_sliced() and the replay of a graph advance in small steps. Other commands go from 0 to 1 when they succeed. */
            get_progress(): number;
            /** Looks at the event without waiting. To learn why it failed, wait for it. */
            get_status(): EventStatus;
            /** Gets the times of a command that succeeded on a queue with %GOCL_QUEUE_FLAGS_PROFILING, in nanoseconds by the device's clock. */
            get_times(): [boolean, number, number, number, number];
            /** Checks whether the event has ended. If its command is likely to be short, this polls for up to a tenth of a millisecond, which costs less than to sleep and be woken. */
            poll(): boolean;
            /** Changes the priority of a command that has been issued. The commands that it waits for inherit a more urgent priority. It never becomes less urgent than a command that waits for it. */
            set_priority(priority: number): void;
            /** Waits for the event without blocking. Any number of waits may be made, at any time. */
            wait(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            wait(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_event_wait(). */
            wait_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_event_wait(). */
            wait_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Calls @func in the thread-default main context as gocl_event_get_progress() rises, at most twenty times a second. If the command succeeds, the last call has the fraction 1, and it comes before the callback of a gocl_event_wait() that is started after this call. */
            watch_progress(func: ProgressFunc): void;
        }
        /** Launches, copies and fills that were recorded once, and run together as one command. */
        class Graph {
            constructor(properties?: Partial<Graph>);
        }
        interface Graph extends GObject.Object {
            /** Finds the first kernel argument that a slot stands for, which tells the type of its value. */
            find_slot_argument(name: string): [Kernel | null, number];
            /** Gets the context of the builder that made the graph. */
            get_context(): Context | null;
            /** Counts the launches, copies and fills. */
            get_n_steps(): number;
            /** Lists the slots in the order of their first use, which is the order of values that have no names. */
            get_slot_names(): string[];
            /** Like gocl_graph_run_full(), but it gives an event, which has failed if a value is wrong. */
            issue(queue: Queue | null, names: string[] | null, values: Argument[] | null, repeat: number, wait?: Event[] | null): Event;
            /** For language bindings: gocl_event_new_refused() for the outputs of a run of the graph. */
            refuse_run(message: string, names?: string[] | null, values?: Argument[] | null): Event;
            /** Finishes gocl_graph_run() or gocl_graph_run_full(). */
            run_finish(result: Gio.AsyncResult): boolean;
            /** Like gocl_graph_run(), with a wait list. Finish it with gocl_graph_run_finish(). */
            run_full(queue: Queue | null, names: string[] | null, values: Argument[] | null, repeat: number, wait?: Event[] | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            run_full(queue: Queue | null, names: string[] | null, values: Argument[] | null, repeat: number, wait: Event[] | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_graph_run_full(), exactly as gocl_graph_run_finish() does. */
            run_full_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_graph_run(). */
            run_sync(queue: Queue | null, names: string[] | null, values: Argument[] | null, repeat: number, cancellable?: Gio.Cancellable | null): boolean;
        }
        /** Records the steps of a [class@Gocl.Graph]. */
        class GraphBuilder {
            constructor(properties?: Partial<GraphBuilder>);
            /** Makes a builder without steps. */
            static 'new'(context: Context): GraphBuilder;
        }
        interface GraphBuilder extends GObject.Object {
            /** The context of the kernels and the memory in the steps. */
            readonly context: Context;
            /** Adds a copy between buffers. */
            add_copy(source: Argument, source_offset: number, target: Argument, target_offset: number, size: number): boolean;
            /** Adds a fill of a buffer, with the rules of gocl_buffer_fill(). */
            add_fill(target: Argument, offset: number, size: number, pattern: Argument): boolean;
            /** Adds a launch, with the arguments of gocl_kernel_call_full(). */
            add_launch(kernel: Kernel, range: RangeLike, names?: string[] | null, values?: Argument[] | null): boolean;
            /** Makes a graph of the steps so far. The builder can take further steps, which do not change it. */
            build(): Graph;
        }
        /** Reusable memory on the host, which a device reads and writes with no copy in between. */
        class HostMemory {
            constructor(properties?: Partial<HostMemory>);
            /** Finishes gocl_host_memory_new(). */
            static new_finish(result: Gio.AsyncResult): HostMemory;
            /** Makes host memory of the application's own, so that a read goes there with no further copy. It is not pinned, and holds @bytes until it is dropped and its last transfer has ended. */
            static new_over_bytes(context: Context, bytes: Data): HostMemory;
            /** The blocking form of gocl_host_memory_new(). */
            static new_sync(context: Context, size: number, cancellable?: Gio.Cancellable | null): HostMemory;
            /** Allocates host memory, filled with zeros, on another thread. */
            static 'new'(context: Context, size: number, cancellable?: Gio.Cancellable | null): Promise<HostMemory>;
            static 'new'(context: Context, size: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface HostMemory extends GObject.Object {
            /** The size in bytes. */
            readonly size: number;
            /** Gets a view of the memory, not a copy: unlike other #GBytes, its content changes. The view keeps the memory alive. */
            get_bytes(): GLib.Bytes;
            /** Gets its size. */
            get_size(): number;
            /** Copies @data into the memory, at once and on the calling thread. This is for language bindings that cannot write through [method@Gocl.HostMemory.get_bytes]. It is not a command, so it is not ordered with the transfers that use the memory. */
            store(offset: number, data: Data | number[]): boolean;
        }
        /** Pixels on the devices of a context, which kernels read through a [class@Gocl.Sampler]. */
        class Image<T extends TypedArray = TypedArray> {
            constructor(properties?: Partial<Image>);
            /** Makes an image and starts writing @pixels to it. It can be used at once. */
            static 'new'(context: Context, flags: BufferFlags, format: Partial<ImageFormat>, desc: Partial<ImageDesc>, pixels?: Data | null): Image;
            /** The short form of gocl_image_new(), for a 2D image that kernels may read and write. */
            static new_2d(context: Context, order: ChannelOrder, type: ChannelType, width: number, height: number, pixels?: Data | null): Image;
            /** Makes an `image1d_buffer_t` whose pixels are the first bytes of @buffer. Commands on the two are ordered with each other. */
            static new_from_buffer(buffer: Buffer, flags: BufferFlags, format: Partial<ImageFormat>, width: number): Image;
            /** Makes an image with the size and the format of one level of a texture in the current GL context. Commands may use it between gocl_queue_acquire_gl_objects() and gocl_queue_release_gl_objects(). */
            static new_from_gl_texture(context: Context, flags: BufferFlags, target: number, miplevel: number, texture: number): Image;
            /** Makes an image over the application's own memory, which a device that shares the host's memory uses with no copy. @storage is held until the image is freed or closed and its commands have ended. */
            static new_over_bytes(context: Context, flags: BufferFlags, format: Partial<ImageFormat>, desc: Partial<ImageDesc>, storage: Data): Image;
            /** Makes an image around @handle, with its pixels, and retains that. Gocl orders only the commands that use this wrapper, so wrap the same memory once. */
            static wrap_sync(context: Context, handle: number): Image;
        }
        interface Image<T extends TypedArray = TypedArray> extends GObject.Object {
            /** The context that the image belongs to. */
            readonly context: Context;
            /** How the image is tied to a GL texture. */
            readonly gl_sharing: GLSharing;
            /** The rows, which are 1 for an image or array of one dimension. */
            readonly height: number;
            /** The size of all pixels, packed, in bytes. */
            readonly size: number;
            /** The pixels in a row. */
            readonly width: number;
            /** Frees the device's memory without waiting for the last reference to go. Commands already issued run as usual; later ones fail. Mappings are unmapped. Closing twice does nothing. */
            close(): void;
            /** Copies pixels to @target, as gocl_queue_copy_image() does. */
            copy_to(region: Partial<ImageRegion> | null, target: Image, x: number, y: number, z: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            copy_to(region: Partial<ImageRegion> | null, target: Image, x: number, y: number, z: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_copy_to(). */
            copy_to_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_image_copy_to(). */
            copy_to_sync(region: Partial<ImageRegion> | null, target: Image, x: number, y: number, z: number, cancellable?: Gio.Cancellable | null): boolean;
            /** Sets pixels to one colour, as gocl_queue_fill_image() does. */
            fill(region: Partial<ImageRegion> | null, red: number, green: number, blue: number, alpha: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            fill(region: Partial<ImageRegion> | null, red: number, green: number, blue: number, alpha: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_fill(). */
            fill_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_image_fill(). */
            fill_sync(region: Partial<ImageRegion> | null, red: number, green: number, blue: number, alpha: number, cancellable?: Gio.Cancellable | null): boolean;
            /** Gets the context that the image belongs to. */
            get_context(): Context;
            /** Gets its shape. The pitches are 0 unless it is over the application's own memory. */
            get_desc(): ImageDesc;
            /** Gets what kernels do with the image. */
            get_flags(): BufferFlags;
            /** Gets its format. */
            get_format(): ImageFormat;
            /** Gets how the image is tied to a GL texture. */
            get_gl_sharing(): GLSharing;
            /** Gets its height. */
            get_height(): number;
            /** Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the memory has yet to be allocated. Gocl does not order what is done with the handle. */
            get_image_sync(): number;
            /** Gets the size of all its pixels, packed. */
            get_size(): number;
            /** Gets its width. */
            get_width(): number;
            /** Checks for gocl_image_close(). */
            is_closed(): boolean;
            /** Lends pixels to the application, as gocl_queue_map_image() does. Changes reach the image with gocl_image_unmap(), or when the #GBytes is dropped. */
            map(region: Partial<ImageRegion> | null, flags: MapFlags, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            map(region: Partial<ImageRegion> | null, flags: MapFlags, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_map(). */
            map_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_image_map(). */
            map_sync(region: Partial<ImageRegion> | null, flags: MapFlags, cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Reads pixels from the image, after the commands issued so far that write it. */
            read(region?: Partial<ImageRegion> | null, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            read(region: Partial<ImageRegion> | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_read(). */
            read_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** Reads pixels from the image into @host. For padded rows, see gocl_queue_read_image_into(). */
            read_into(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            read_into(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_read_into(). */
            read_into_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_image_read_into(). */
            read_into_sync(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable?: Gio.Cancellable | null): boolean;
            /** The blocking form of gocl_image_read(). */
            read_sync(region?: Partial<ImageRegion> | null, cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Ends a mapping. The image can be used again at once, and later commands see the changes. */
            unmap(mapping: Data, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            unmap(mapping: Data, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_unmap(). */
            unmap_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_image_unmap(). */
            unmap_sync(mapping: Data, cancellable?: Gio.Cancellable | null): boolean;
            /** Writes pixels to the image. For padded rows, see gocl_queue_write_image(). */
            write(region: Partial<ImageRegion> | null, bytes: Data, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            write(region: Partial<ImageRegion> | null, bytes: Data, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_write(). */
            write_finish(result: Gio.AsyncResult): boolean;
            /** Writes pixels from @host to the image. For padded rows, see gocl_queue_write_image_from(). */
            write_from(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            write_from(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_image_write_from(). */
            write_from_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_image_write_from(). */
            write_from_sync(region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, cancellable?: Gio.Cancellable | null): boolean;
            /** The blocking form of gocl_image_write(). */
            write_sync(region: Partial<ImageRegion> | null, bytes: Data, cancellable?: Gio.Cancellable | null): boolean;
        }
        /** The shape of an image. Sizes that @type does not have are 0 or 1. */
        class ImageDesc {
            constructor(properties?: Partial<ImageDesc>);
        }
        interface ImageDesc {
            /** the dimensions */
            type: ImageType;
            /** pixels in a row */
            width: number;
            /** rows, of a 2D or 3D image or a 2D array */
            height: number;
            /** slices, of a 3D image */
            depth: number;
            /** layers, of an array */
            array_size: number;
            /** bytes from one row of the given pixels to the next, or 0 if they are packed */
            row_pitch: number;
            /** bytes from one slice or layer of them to the next, or 0 if they are packed */
            slice_pitch: number;
            /** Copies a description. */
            copy(): ImageDesc;
        }
        /** What a pixel is. */
        class ImageFormat {
            constructor(properties?: Partial<ImageFormat>);
            /** Makes a format. In C, a struct on the stack does as well. */
            static 'new'(order: ChannelOrder, type: ChannelType): ImageFormat;
        }
        interface ImageFormat {
            /** the channels */
            order: ChannelOrder;
            /** how each is stored */
            type: ChannelType;
            /** Copies a format. */
            copy(): ImageFormat;
            /** Gets the size of one pixel. */
            get_pixel_size(): number;
            /** Names a format, as in "RGBA UNORM_INT8". */
            to_string(): string;
        }
        /** A box of pixels. Sizes that the image's type does not have may be left 0. If another is 0 the region is empty, and a command on it succeeds and does nothing. */
        class ImageRegion {
            constructor(properties?: Partial<ImageRegion>);
        }
        interface ImageRegion {
            /** the first column */
            x: number;
            /** the first row, or layer of a 1D array */
            y: number;
            /** the first slice, or layer of a 2D array */
            z: number;
            /** how many columns */
            width: number;
            /** how many rows, or layers of a 1D array */
            height: number;
            /** how many slices, or layers of a 2D array */
            depth: number;
            /** Copies a region. */
            copy(): ImageRegion;
        }
        /** A kernel function of a built [class@Gocl.Program], with a set of arguments. */
        class Kernel {
            constructor(properties?: Partial<Kernel>);
        }
        interface Kernel extends GObject.Object {
            /** The name of the kernel function. */
            readonly name: string;
            /** The program that the kernel is part of. */
            readonly program: Program;
            /** Finishes gocl_kernel_call() or gocl_kernel_call_full(). */
            call_finish(result: Gio.AsyncResult): boolean;
            /** Like gocl_kernel_call(), with named values and a wait list. Finish it with gocl_kernel_call_finish(). */
            call_full(queue: Queue | null, range: RangeLike, names?: string[] | null, values?: Argument[] | null, wait?: Event[] | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            call_full(queue: Queue | null, range: RangeLike, names: string[] | null, values: Argument[] | null, wait: Event[] | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_kernel_call_full(), exactly as gocl_kernel_call_finish() does. */
            call_full_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_kernel_call(). */
            call_sync(queue: Queue | null, range: RangeLike, values?: Argument[] | null, cancellable?: Gio.Cancellable | null): boolean;
            /** Gets an argument's whole declaration, as in "global const float *x". */
            dup_argument_declaration(index: number): string | null;
            /** Finds an argument by its name. The error for a wrong name lists the right ones. */
            find_argument(name: string): number;
            /** Gets the layout of an argument's value, or of what it points to, as the device's compiler has it. It was found with the build, so this never waits. */
            get_argument_data_type(index: number): DataType | null;
            /** Gets an argument's name. */
            get_argument_name(index: number): string | null;
            /** Gets an argument's type without its qualifiers, as in "float4*". */
            get_argument_type(index: number): string | null;
            /** Gets an OpenCL handle for the application's own calls, which is valid as long as @self. Gocl's launches do not use it, so arguments set on one side are not seen on the other. The first call asks the driver for it. */
            get_kernel(): number;
            /** Gets the name of the kernel function. */
            get_name(): string;
            /** Counts the arguments that the kernel declares. */
            get_num_arguments(): number;
            /** Gets the program that the kernel is part of. */
            get_program(): Program;
            /** Gets the kernel's `reqd_work_group_size`. All three are 0 if it has none. */
            get_required_local_size(device?: Device | null): [boolean, number, number, number];
            /** Gets what the kernel allows on @device. It was read with the build, so this never waits. */
            get_work_group_limits(device?: Device | null): [boolean, number, number, number, number];
            /** Tells whether the source proves that gocl_range_set_sliced() cannot change the kernel's result, because nothing in its program asks about work-groups or about the size of the range. It is for programs that run kernels which others have written. A kernel for which it returns %FALSE may be safe all the same, such as one from a binary. */
            is_sliceable(): boolean;
            /** Like gocl_kernel_call_full(), but it gives an event, which has failed if the call is wrong. */
            issue(queue: Queue | null, range: RangeLike, names?: string[] | null, values?: Argument[] | null, wait?: Event[] | null): Event;
            /** Finishes gocl_kernel_prepare(). */
            prepare_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_kernel_prepare(). */
            prepare_sync(queue: Queue | null, range: RangeLike, values?: Argument[] | null, cancellable?: Gio.Cancellable | null): boolean;
            /** For language bindings: gocl_event_new_refused() for the outputs of a call of the kernel. */
            refuse_call(message: string, names?: string[] | null, values?: Argument[] | null): Event;
            /** Runs the kernel with the arguments it has now. For a wait list, see gocl_queue_launch(). */
            run(queue: Queue | null, range: RangeLike, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            run(queue: Queue | null, range: RangeLike, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_kernel_run(). */
            run_finish(result: Gio.AsyncResult): boolean;
            /** Runs the kernel over one dimension. A wrong argument or size gives a failed event. */
            run_in_device(device: Device, global_work_size: number, local_work_size: number, event_wait_list?: Event[] | null): Event;
            /** The blocking form of gocl_kernel_run_in_device(). */
            run_in_device_sync(device: Device, global_work_size: number, local_work_size: number, event_wait_list?: Event[] | null): boolean;
            /** The blocking form of gocl_kernel_run(). */
            run_sync(queue: Queue | null, range: RangeLike, cancellable?: Gio.Cancellable | null): boolean;
            /** For language bindings: gocl_kernel_set_arguments() and gocl_queue_launch() in one call. The launch uses @values even if another thread sets the kernel's arguments meanwhile. */
            set_and_launch(queue: Queue | null, range: RangeLike, values?: Argument[] | null, wait?: Event[] | null): Event;
            /** Sets a scalar, vector or struct from its bytes. Pointers take a [class@Gocl.Buffer] instead. */
            set_argument(index: number, buffer?: Data | number[] | null): boolean;
            /** Sets a `global` or `constant` pointer. */
            set_argument_buffer(index: number, buffer?: Buffer | null): boolean;
            /** Like gocl_kernel_set_argument_value(), by name. */
            set_argument_by_name(name: string, value: Argument): boolean;
            /** Sets an image argument. The image must have the declared type, and flags that allow the declared access. */
            set_argument_image(index: number, image: Image): boolean;
            /** Sets a scalar or a vector from integers, which are converted to the declared type. For a struct they are passed as they are. */
            set_argument_int32(index: number, buffer: number[]): boolean;
            /** Sets a `local` pointer. */
            set_argument_local(index: number, size: number): boolean;
            /** Sets a `pipe` argument. The packets of @pipe must have the size of the declared type. */
            set_argument_pipe(index: number, pipe: Pipe): boolean;
            /** Sets a `sampler_t` argument. */
            set_argument_sampler(index: number, sampler: Sampler): boolean;
            /** Sets an argument. The declared type decides what @value may hold: */
            set_argument_value(index: number, value: Argument): boolean;
            /** Sets all arguments, each as gocl_kernel_set_argument_value() does. On error none is changed. */
            set_arguments(values?: Argument[] | null): boolean;
            /** Suggests a local size for gocl_range_set_local(), for when the size must be known, as for a `local` argument. It is the size that the kernel requires, if it has one. Otherwise it divides the global size, fits the kernel and the device, and is a multiple of the preferred size where that can be had. */
            suggest_local_size(device: Device | null, range: RangeLike): number[];
        }
        /** Lets one request run at a time, and keeps only the newest of those that wait. */
        class Latest {
            constructor(properties?: Partial<Latest>);
            /** Makes an object whose turn is free. */
            static 'new'(): Latest;
        }
        interface Latest extends GObject.Object {
            /** Asks for the turn. If another request is waiting for it, that one fails with %G_IO_ERROR_CANCELLED. */
            acquire(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            acquire(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_latest_acquire(). */
            acquire_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_latest_acquire(). */
            acquire_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Tells whether the turn is taken. */
            is_busy(): boolean;
            /** Ends the turn, and gives it to the request that is waiting. */
            release(): boolean;
        }
        /** A picture on a device: a size, a pixel format and colours. */
        class Picture {
            constructor(properties?: Partial<Picture>);
            /** Makes a picture of what @buffer holds after the commands issued so far. The pixels are copied on the device, so later writes to @buffer do not change the picture. */
            static new_from_buffer(buffer: Buffer, layout: PictureLayout): Picture;
            /** Makes a picture, as gocl_picture_new_from_planes() does. A format with several planes needs a @stride of 0. */
            static new_from_bytes(context: Context, format: PixelFormat | PixelFormatName, width: number, height: number, stride: number, bytes: Data): Picture;
            /** Makes a picture of what @image holds after the commands issued so far, by a copy on the device. */
            static new_from_image(image: Image): Picture;
            /** Makes a picture, and starts writing @bytes to the device. It can be used at once. The padding of the last row may be missing. */
            static new_from_planes(context: Context, layout: PictureLayout, bytes: Data): Picture;
            /** Makes a picture in the format that gocl_pixel_format_find() gives for the tensor. The two share their memory until the tensor is assigned to. */
            static new_from_tensor(tensor: Tensor): Picture;
            /** Makes a picture that reads @buffer itself, whenever a result is computed from it. This saves a copy, but you must not issue a write to @buffer until you have asked for all of those results. */
            static new_over_buffer(buffer: Buffer, layout: PictureLayout): Picture;
            /** Makes a picture of one colour, which takes no memory. It suits as a background, and as the input of a gocl_picture_map() that draws. */
            static new_solid(context: Context, format: PixelFormat | PixelFormatName, width: number, height: number, red: number, green: number, blue: number, alpha: number): Picture;
            /** Checks that a picture may have this size: 1 to 65,535 pixels along each side, and at most 268,435,456 in all. Call it before you decode a file. */
            static check_size(width: number, height: number): boolean;
            /** Lists the operations that gocl_picture_apply() knows. */
            static list_operations(): string[];
            /** Reads a table for gocl_picture_lut(). It may have 2 to 256 entries along each side, and its inputs must range from 0 to 1. An error names the file and the line. */
            static load_lut(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Promise<Tensor>;
            static load_lut(context: Context, file: Gio.File | string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_picture_load_lut(). */
            static load_lut_finish(result: Gio.AsyncResult): Tensor;
            /** The blocking form of gocl_picture_load_lut(). */
            static load_lut_sync(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Tensor;
            /** Writes the help for an operation: a line with its name and summary, and an indented line for each parameter, with its range and its default. */
            static operation_describe(operation: string): string | null;
            /** Describes the parameters of an operation, in their order. The descriptions are new, so a class may install them as its properties. A list of numbers is a #GVariant of the type `ad`. */
            static operation_dup_parameters(operation: string): GObject.ParamSpec[] | null;
            /** Counts the parameters that a call must give. They come first. */
            static operation_get_n_required(operation: string): number;
            /** Gets one line that says what an operation does. */
            static operation_get_summary(operation: string): string | null;
            /** Tells whether the result of an operation always has the size and the format of its input. */
            static operation_keeps_layout(operation: string): boolean;
        }
        interface Picture extends GObject.Object {
            /** Applies an operation by its name. Parameters that are not given get their defaults. */
            apply(operation: string, names?: string[] | null, values?: Argument[] | null): Picture;
            /** Applies an operation as a person writes it: its name, and after "=" the values with commas between them. A value may start with the name of its parameter and "=". "1280x720" is two values. The numbers of a list have spaces or colons between them. */
            apply_text(text: string): Picture;
            /** Blurs without crossing edges. See [Pictures](pictures.html#operations). */
            bilateral(sigma: number, range: number): Picture;
            /** Blurs with a Gaussian. See [Pictures](pictures.html#operations). */
            blur(sigma: number): Picture;
            /** Takes the mean of a square. See [Pictures](pictures.html#operations). */
            box_blur(radius: number): Picture;
            /** Drops the pixels of this handle without waiting for a garbage collector. Pictures that were made from it keep working, and further operations on it fail. */
            close(): void;
            /** Mixes the channels. See [Pictures](pictures.html#operations). */
            color_matrix(matrix: number[]): Picture;
            /** Puts another picture on top. See [Pictures](pictures.html#operations). */
            composite(overlay: Picture, x: number, y: number, mode: BlendMode, opacity: number): Picture;
            /** Scales the distance from middle grey. See [Pictures](pictures.html#operations). */
            contrast(factor: number): Picture;
            /** Changes the pixel format. See [Pictures](pictures.html#operations). */
            convert(format: PixelFormat | PixelFormatName): Picture;
            /** Takes a weighted sum of a rectangle. See [Pictures](pictures.html#operations). */
            convolve(weights: number[], width: number, offset: number): Picture;
            /** Keeps a rectangle. See [Pictures](pictures.html#operations). */
            crop(x: number, y: number, width: number, height: number): Picture;
            /** Maps values through a smooth curve. See [Pictures](pictures.html#operations). */
            curves(points: number[], channel: CurveChannel): Picture;
            /** Takes the maximum of a square. See [Pictures](pictures.html#operations). */
            dilate(radius: number): Picture;
            /** Makes a layout with the picture's format, size and colorimetry, and no padding. */
            dup_layout(): PictureLayout | null;
            /** Takes the minimum of a square. See [Pictures](pictures.html#operations). */
            erode(radius: number): Picture;
            /** Starts computing the pixels into memory of their own, and does not wait. The picture then no longer holds its inputs. This is never needed for a right result. */
            eval(): boolean;
            /** Brightens or darkens. See [Pictures](pictures.html#operations). */
            exposure(stops: number): Picture;
            /** Mirrors the picture. See [Pictures](pictures.html#operations). */
            flip(direction: Direction): Picture;
            /** Gets the context that the picture lives in. */
            get_context(): Context;
            /** Gets the format in which the pixels are read and stored. */
            get_format(): PixelFormat;
            /** Counts the rows. */
            get_height(): number;
            /** Gets the profile that gocl_picture_with_icc_profile() attached to this picture or to its input. */
            get_icc_profile(): GLib.Bytes | null;
            /** Estimates how much of the work of the last read or wait on this picture is done. */
            get_progress(): number;
            /** Counts the pixels in a row. */
            get_width(): number;
            /** Starts counting the pixels by the value of each channel. With 256 bins, each level of an 8-bit picture has its own. Values outside the range count at its ends. */
            histogram(n_bins: number): Tensor;
            /** Tells whether gocl_picture_linear() was applied, and gocl_picture_srgb() not since. */
            is_linear(): boolean;
            /** Converts from sRGB to linear light. See [Pictures](pictures.html#operations). */
            linear(): Picture;
            /** Maps colours through a 3D lookup table. See [Pictures](pictures.html#operations). */
            lut(table: Tensor): Picture;
            /** Evaluates your own expression for each pixel, fused with the operations beside it. In it, `p` is the pixel as straight RGBA in a `float4`, from 0 to 1, and `x`, `y`, `width` and `height` are ints. A literal such as `0.5` is a `float` on every device. */
            map(expression: string, names?: string[] | null, values?: Argument[] | null): Picture;
            /** Takes the median of a square. See [Pictures](pictures.html#operations). */
            median(radius: number): Picture;
            /** Turns a photo upright. See [Pictures](pictures.html#operations). */
            orient(orientation: number): Picture;
            /** Computes the pixels, if that is still to do, and brings them to the host in the format and colorimetry of @layout. Padding is zero. */
            read(layout?: PictureLayout | null, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            read(layout: PictureLayout | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_picture_read(). */
            read_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_picture_read(). */
            read_sync(layout?: PictureLayout | null, cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Changes the size. See [Pictures](pictures.html#operations). */
            resize(width: number, height: number, filter: ResizeFilter): Picture;
            /** Turns the picture about its centre. See [Pictures](pictures.html#operations). */
            rotate(degrees: number, expand: boolean, interpolation: Interpolation, edge: EdgeMode): Picture;
            /** Scales the distance from grey. See [Pictures](pictures.html#operations). */
            saturation(factor: number): Picture;
            /** Sharpens with an unsharp mask. See [Pictures](pictures.html#operations). */
            sharpen(sigma: number, amount: number, threshold: number): Picture;
            /** Finds edges by their gradient. See [Pictures](pictures.html#operations). */
            sobel(direction: Direction): Picture;
            /** Converts from linear light to sRGB. See [Pictures](pictures.html#operations). */
            srgb(): Picture;
            /** Starts measuring each channel, on the scale from 0 to 1. Every pixel counts the same, whatever its alpha. */
            statistics(): Tensor;
            /** Starts computing the pixels straight into @buffer, in the format and colorimetry of @layout. The padding stays as it is. Later commands on @buffer follow this, on any queue. */
            store(buffer: Buffer, layout?: PictureLayout | null): Event;
            /** Starts computing the pixels into a new buffer, in the picture's format and without padding. */
            to_buffer(): Buffer;
            /** Starts computing the pixels into a new 2D image. Its channels are RGBA with straight alpha, and have the depth of the picture's. */
            to_image(): Image;
            /** Makes a tensor of the channels as they are stored. Its shape is (height, width, channels), or (height, width) if there is one channel. */
            to_tensor(): Tensor;
            /** Computes the pixels as gocl_picture_read() does, but leaves them on the device. */
            wait(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            wait(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_picture_wait(). */
            wait_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_picture_wait(). */
            wait_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Applies an affine or perspective transformation. See [Pictures](pictures.html#operations). */
            warp(matrix: number[], width: number, height: number, interpolation: Interpolation, edge: EdgeMode): Picture;
            /** Makes a picture with the same pixels and another profile. Operations pass the profile on to their results, and never interpret it. */
            with_icc_profile(profile?: Data | null): Picture;
        }
        /** Where the pixels of a picture are in one block of memory: their format and size, the offset and the stride of each plane, and the colorimetry of a YUV format. */
        class PictureLayout {
            constructor(properties?: Partial<PictureLayout>);
            /** Makes a layout with no padding between rows or planes. Its colorimetry is BT.709 with the limited range. */
            static 'new'(format: PixelFormat | PixelFormatName, width: number, height: number): PictureLayout;
        }
        interface PictureLayout {
            /** Copies a layout. */
            copy(): PictureLayout;
            /** Counts the planes of the layout's format. */
            get_n_planes(): number;
            /** Gets where a plane begins. */
            get_offset(plane: number): number;
            /** Gets the size of a block that holds all planes, with the padding of their last rows. */
            get_size(): number;
            /** Gets the distance between the rows of a plane. */
            get_stride(plane: number): number;
            /** Says what the codes of a YUV format mean. A picture keeps this for when it is next written as YUV. */
            set_colorimetry(matrix: YuvMatrix, range: YuvRange): void;
            /** Places one plane, and leaves the others where they are. Both numbers must be multiples of the size of a channel. */
            set_plane(plane: number, offset: number, stride: number): boolean;
        }
        /** A first-in, first-out queue of packets on the device, which one kernel writes and another reads. The host cannot read or write it. */
        class Pipe {
            constructor(properties?: Partial<Pipe>);
            /** Makes an empty pipe. If a device of @context has no pipes, the error is %GOCL_ERROR_UNSUPPORTED. */
            static 'new'(context: Context, packet_size: number, max_packets: number): Pipe;
        }
        interface Pipe extends GObject.Object {
            /** The context that the pipe belongs to. */
            readonly context: Context;
            /** How many packets the pipe holds. */
            readonly max_packets: number;
            /** The size of one packet, in bytes. */
            readonly packet_size: number;
            /** Frees the device's memory without waiting for the last reference to go. Launches already issued run as usual; later ones fail. Closing twice does nothing. */
            close(): void;
            /** Gets the context that the pipe belongs to. */
            get_context(): Context;
            /** Gets its capacity. */
            get_max_packets(): number;
            /** Gets the size of one packet. */
            get_packet_size(): number;
            /** Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the memory has yet to be allocated. Gocl does not order what is done with the handle. */
            get_pipe_sync(): number;
            /** Checks for gocl_pipe_close(). */
            is_closed(): boolean;
        }
        /** An installed OpenCL driver and its devices: a plain value that never changes. */
        class PlatformInfo {
            constructor(properties?: Partial<PlatformInfo>);
        }
        interface PlatformInfo {
            /** Gets the platform's devices. There may be none. */
            get_devices(): DeviceInfo[];
            /** Gets the platform's name. */
            get_name(): string;
            /** Gets the platform's maker. */
            get_vendor(): string;
            /** Gets the OpenCL version. */
            get_version(): string;
            /** Adds a reference. */
            ref(): PlatformInfo;
            /** Drops a reference. */
            unref(): void;
        }
        /** One job of a [class@Gocl.DevicePool], on the device that was chosen for it. */
        class PoolJob {
            constructor(properties?: Partial<PoolJob>);
        }
        interface PoolJob extends GObject.Object {
            /** Says that the job will return after the handler has. Without this, such a job fails, so that an exception in a script's handler ends the batch. So does dropping a job that has not returned. */
            defer(): void;
            /** Gets how often the job has been started before, and failed by the loss of a device. A kernel that crashes its node would crash each one in turn, so a job can use this to give up. */
            get_attempt(): number;
            /** Gets what is cancelled when the job's result is no longer wanted: the batch has been cancelled or has failed, or the device is lost. */
            get_cancellable(): Gio.Cancellable;
            /** Gets the device that the job is to use. */
            get_device(): Device;
            /** Gets the place of the job's device in its pool, by which to keep a kernel for each device. */
            get_device_index(): number;
            /** Gets which job of the batch this is. */
            get_index(): number;
            /** Gets a queue on the job's device that no other running job has. With it, one job's transfers and round trips overlap another's kernels, which they do not on the default queue. The jobs of a remote node with a single core share one queue, since it can overlap nothing. */
            get_queue(): Queue;
            /** Ends the job with success. */
            return_bytes(bytes?: Data | null): boolean;
            /** Says that there is no such job, so that the batch ends with the one before it. This is for input of unknown length, such as a video: run %G_MAXUINT jobs, and return this once it is used up. */
            return_end(): boolean;
            /** Ends the job with a failure. If its device is lost, or @reason is %GOCL_ERROR_DEVICE_LOST, the pool gives up that device and starts the job again on another. Any other failure ends the batch. */
            return_error(reason: GLib.Error): boolean;
            /** Has the job end when @event does, and as it does. If that is a read, its bytes are the result. */
            return_event(event: Event): boolean;
        }
        /** OpenCL C source, a binary or SPIR-V and, once it is built, its kernels. */
        class Program {
            constructor(properties?: Partial<Program>);
            /** Makes a program from a saved binary. It has yet to be built, which needs no compiler, ignores options, and gives the executable, object or library that was saved. That build fails with %GOCL_ERROR_CREATE_PROGRAM if the binary is damaged, or is for another device or driver version. */
            static new_from_binary(context: Context, binary: Data): Program;
            /** Makes a program of built-in kernels. It has yet to be built, which ignores options. That fails with %GOCL_ERROR_UNSUPPORTED, and lists the names there are, on a device that lacks one. */
            static new_from_built_in_kernels(context: Context, names: string[]): Program;
            /** Finishes gocl_program_new_from_file(). */
            static new_from_file_finish(result: Gio.AsyncResult): Program;
            /** The blocking form of gocl_program_new_from_file(). */
            static new_from_file_sync(context: Context, filename: string): Program;
            /** Makes a program from SPIR-V. It has yet to be built or compiled, which fails with %GOCL_ERROR_UNSUPPORTED on a device that does not take the module's version. */
            static new_from_spirv(context: Context, spirv: Data): Program;
            /** Makes a program from source. It has yet to be built. */
            static 'new'(context: Context, sources: string[]): Program;
            /** Links programs into a new one, whose kernels are ready. With `-create-library` in @options it is a library for further links instead. */
            static link(programs: Program[], devices?: Device[] | null, options?: string | null, cancellable?: Gio.Cancellable | null): Promise<Program>;
            static link(programs: Program[], devices: Device[] | null, options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_link(). */
            static link_finish(result: Gio.AsyncResult): Program;
            /** The blocking form of gocl_program_link(). */
            static link_sync(programs: Program[], devices?: Device[] | null, options?: string | null, cancellable?: Gio.Cancellable | null): Program;
            /** Makes a program from a file. It has yet to be built, which is when its headers are read. */
            static new_from_file(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Promise<Program>;
            static new_from_file(context: Context, file: Gio.File | string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface Program extends GObject.Object {
            /** The context whose devices the program is built for. */
            readonly context: Context;
            /** Whether builds read and write the cache on disk. `GOCL_CACHE=0` turns it off whatever this says. */
            use_cache: boolean;
            /** Builds the program for all devices of its context, on another thread. If that fails, the error is %GOCL_ERROR_BUILD_PROGRAM and holds the compiler's log. */
            build(options?: string | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            build(options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_build(). */
            build_finish(result: Gio.AsyncResult): boolean;
            /** Like gocl_program_build(), for some devices. Its kernels cannot be launched on the others. */
            build_for_devices(devices?: Device[] | null, options?: string | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            build_for_devices(devices: Device[] | null, options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_build_for_devices(). */
            build_for_devices_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_program_build_for_devices(). */
            build_for_devices_sync(devices?: Device[] | null, options?: string | null, cancellable?: Gio.Cancellable | null): boolean;
            /** The blocking form of gocl_program_build(). */
            build_sync(options?: string | null): boolean;
            /** Compiles the program to an object, for gocl_program_link(). A name in @headers is found before any file. Objects are not cached. */
            compile(devices?: Device[] | null, options?: string | null, headers?: Record<string, string> | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            compile(devices: Device[] | null, options: string | null, headers: Record<string, string> | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_compile(). */
            compile_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_program_compile(). */
            compile_sync(devices?: Device[] | null, options?: string | null, headers?: Record<string, string> | null, cancellable?: Gio.Cancellable | null): boolean;
            /** Gets what the compiler said in the latest build: its errors, or the warnings of a good one. */
            dup_build_log(): string;
            /** Gets the messages in gocl_program_dup_build_log() one by one, each with its file and line. */
            dup_diagnostics(): Diagnostic[];
            /** Lists the program's kernels, sorted by name. There are none before it is built. */
            dup_kernel_names(): string[];
            /** Gets the context whose devices the program is built for. */
            get_context(): Context;
            /** Makes a kernel, which has arguments of its own. The error for a wrong name lists the right ones. */
            get_kernel(kernel_name: string): Kernel;
            /** Gets the OpenCL handle, which is valid until @self is built again or dropped. */
            get_program(): number;
            /** Tells whether the latest good build came from the cache on disk, without a compiler. */
            is_from_cache(): boolean;
            /** Gets the built executable, object or library as bytes for gocl_program_new_from_binary(). They hold the driver's binary for each device, the kernels' declarations, a format version and a checksum. */
            save_binary(devices?: Device[] | null, cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            save_binary(devices: Device[] | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_save_binary(). */
            save_binary_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_program_save_binary(). */
            save_binary_sync(devices?: Device[] | null, cancellable?: Gio.Cancellable | null): GLib.Bytes;
        }
        /** Watches a program's file and its headers, and builds a new program whenever their text changes. */
        class ProgramMonitor {
            constructor(properties?: Partial<ProgramMonitor>);
            /** Starts watching. New programs get the options and devices of @program's latest build. A change made since that build counts too. */
            static 'new'(program: Program): ProgramMonitor;
        }
        interface ProgramMonitor extends GObject.Object {
            /** Stops watching. No signal follows. */
            cancel(): void;
        }
        /** A queue takes commands to a device. */
        class Queue {
            constructor(properties?: Partial<Queue>);
            /** Makes a further queue for @device. A queue has a thread while it is in use. */
            static 'new'(device: Device, flags: QueueFlags): Queue;
            /** Makes a queue that feeds @handle, and retains that. Gocl's commands reach the handle later, from another thread, so they follow what was enqueued on it before they were issued, but need not precede what is enqueued after. For that order, see gocl_queue_enqueue_raw(). */
            static wrap_sync(context: Context, handle: number): Queue;
        }
        interface Queue extends GObject.Object {
            /** The device that the queue feeds. */
            readonly device: Device;
            /** The priority of the commands that are issued on the queue from now on, unless their thread has set one with [func@Gocl.set_io_priority]. */
            priority: number;
            /** Gives textures to OpenCL. The images get the pixels that the textures have during this call, which waits for GL's pending drawing; @wait holds up only the device's side. */
            acquire_gl_objects(images: Image[], wait?: Event[] | null): Event;
            /** The same as gocl_queue_marker(), but all commands issued on the queue later wait for it. It only orders them: they run even if it fails or is cancelled. */
            barrier(wait?: Event[] | null): Event;
            /** Copies bytes on the device. Within one buffer, the two ranges must not overlap. */
            copy_buffer(source: Buffer, source_offset: number, target: Buffer, target_offset: number, size: number, wait?: Event[] | null): Event;
            /** Copies a rectangle on the device. Within one buffer, both sides must have the same pitches and must not overlap. */
            copy_buffer_rect(source: Buffer, target: Buffer, rect: Rect, wait?: Event[] | null): Event;
            /** Copies pixels from @buffer to @image. */
            copy_buffer_to_image(buffer: Buffer, offset: number, image: Image, region?: Partial<ImageRegion> | null, wait?: Event[] | null): Event;
            /** Copies pixels between images of the same format, whatever their types, or between parts of one image that do not overlap. */
            copy_image(source: Image, region: Partial<ImageRegion> | null, target: Image, x: number, y: number, z: number, wait?: Event[] | null): Event;
            /** Copies pixels from @image to @buffer. */
            copy_image_to_buffer(image: Image, region: Partial<ImageRegion> | null, buffer: Buffer, offset: number, wait?: Event[] | null): Event;
            /** Compares two queues. */
            equal(other: Queue): boolean;
            /** Repeats @pattern over a part of the buffer. The offset and the size must be multiples of its size. */
            fill_buffer(buffer: Buffer, offset: number, size: number, pattern: Data, wait?: Event[] | null): Event;
            /** Sets pixels to one colour, given as a kernel would write it: 1 is the full value of a normalized channel, and an integer channel takes a whole number that fits. */
            fill_image(image: Image, region: Partial<ImageRegion> | null, red: number, green: number, blue: number, alpha: number, wait?: Event[] | null): Event;
            /** Waits until all commands issued on the queue so far have ended. Their failures are not reported here: wait for their events, or for gocl_event_new_all() of them. Cancelling ends this wait only. */
            finish(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            finish(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_queue_finish(). */
            finish_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_queue_finish(). */
            finish_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Gets the device that the queue feeds. */
            get_device(): Device;
            /** Gets [property@Gocl.Queue:priority]. */
            get_priority(): number;
            /** Gets the OpenCL handle, which is valid as long as @self. This blocks if the driver's queue has yet to be made. Gocl does not order what is done with the handle. */
            get_queue_sync(): number;
            /** Runs @kernel with the arguments it has now. New ones may be set at once. */
            launch(kernel: Kernel, range: RangeLike, wait?: Event[] | null): Event;
            /** Issues a run of @graph, as gocl_graph_run() describes it. */
            launch_graph(graph: Graph, names: string[] | null, values: Argument[] | null, repeat: number, wait?: Event[] | null): Event;
            /** Like gocl_queue_launch(), with the arguments of gocl_kernel_call(). */
            launch_with_values(kernel: Kernel, range: RangeLike, values?: Argument[] | null, wait?: Event[] | null): Event;
            /** Maps a part of @buffer as gocl_buffer_map() does. Once the event has ended, gocl_event_get_bytes() gives the mapping. The event holds that too, so end it with an explicit unmap. */
            map_buffer(buffer: Buffer, flags: MapFlags, offset: number, size: number, wait?: Event[] | null): Event;
            /** Lends pixels of @image to the application. Once the event has ended, gocl_event_get_bytes() gives them, packed. Until they are unmapped, a command that conflicts with @flags is an error. */
            map_image(image: Image, region: Partial<ImageRegion> | null, flags: MapFlags, wait?: Event[] | null): Event;
            /** Makes an event that ends when all commands issued on the queue so far have ended, however they end, and @wait has succeeded. It holds back no later command. */
            marker(wait?: Event[] | null): Event;
            /** Moves buffers to the queue's device ahead of their use, which would move them anyway. In the order of commands it counts as writing them. */
            migrate_buffers(buffers: Buffer[], flags: MigrateFlags, wait?: Event[] | null): Event;
            /** Reads from @buffer. Once the event has ended, gocl_event_get_bytes() gives the data. */
            read_buffer(buffer: Buffer, offset: number, size: number, wait?: Event[] | null): Event;
            /** Reads from @buffer into a part of @host. */
            read_buffer_into(buffer: Buffer, offset: number, host: HostMemory, host_offset: number, size: number, wait?: Event[] | null): Event;
            /** Reads a rectangle of @buffer. Once the event has ended, gocl_event_get_bytes() gives it, packed. */
            read_buffer_rect(buffer: Buffer, rect: Rect, wait?: Event[] | null): Event;
            /** Reads a rectangle of @buffer into @host, and leaves the rest of that as it is. */
            read_buffer_rect_into(buffer: Buffer, rect: Rect, host: HostMemory, wait?: Event[] | null): Event;
            /** Reads from @image. Once the event has ended, gocl_event_get_bytes() gives the packed pixels. */
            read_image(image: Image, region?: Partial<ImageRegion> | null, wait?: Event[] | null): Event;
            /** Reads pixels from @image into @host, and leaves the padding between them alone. */
            read_image_into(image: Image, region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, row_pitch: number, slice_pitch: number, wait?: Event[] | null): Event;
            /** Gives textures back to GL, after the commands issued so far that use their images. GL may use them once the event has ended. */
            release_gl_objects(images: Image[], wait?: Event[] | null): Event;
            /** Sets [property@Gocl.Queue:priority]. */
            set_priority(priority: number): void;
            /** Ends a mapping as gocl_buffer_unmap() does. The bytes may be changed until @wait has ended. */
            unmap_buffer(buffer: Buffer, mapping: Data, wait?: Event[] | null): Event;
            /** Ends a mapping. If it was for writing, @image gets the pixels. Dropping the last reference to @bytes, which the event of the map holds too, does the same. */
            unmap_image(image: Image, bytes: Data, wait?: Event[] | null): Event;
            /** Writes @bytes to @buffer. */
            write_buffer(buffer: Buffer, offset: number, bytes: Data, wait?: Event[] | null): Event;
            /** Writes a part of @host to @buffer. */
            write_buffer_from(buffer: Buffer, offset: number, host: HostMemory, host_offset: number, size: number, wait?: Event[] | null): Event;
            /** Writes a rectangle of @bytes to @buffer. */
            write_buffer_rect(buffer: Buffer, rect: Rect, bytes: Data, wait?: Event[] | null): Event;
            /** Writes a rectangle of @host to @buffer. */
            write_buffer_rect_from(buffer: Buffer, rect: Rect, host: HostMemory, wait?: Event[] | null): Event;
            /** Writes pixels to @image. The padding after the last row need not be there. */
            write_image(image: Image, region: Partial<ImageRegion> | null, bytes: Data, row_pitch: number, slice_pitch: number, wait?: Event[] | null): Event;
            /** Writes pixels from @host to @image. */
            write_image_from(image: Image, region: Partial<ImageRegion> | null, host: HostMemory, host_offset: number, row_pitch: number, slice_pitch: number, wait?: Event[] | null): Event;
        }
        /** The work-items of a launch: a global size in one to three dimensions, with an optional local size and offset. A range with a size of 0 is empty; launching it succeeds and does nothing. */
        class Range {
            constructor(properties?: Partial<Range>);
            /** Makes a range. */
            static 'new'(global: number[]): Range;
            /** Makes a range of one dimension. */
            static new_1d(x: number): Range;
            /** Makes a range of two dimensions. */
            static new_2d(x: number, y: number): Range;
            /** Makes a range of three dimensions. */
            static new_3d(x: number, y: number, z: number): Range;
        }
        interface Range {
            /** Copies a range. */
            copy(): Range;
            /** Frees a range. Launches have their own copy. */
            free(): void;
            /** Gets its number of dimensions. */
            get_dims(): number;
            /** Gets the global size in one dimension. */
            get_global(dimension: number): number;
            /** Gets the size of a work-group in one dimension. */
            get_local(dimension: number): number;
            /** Gets the first global id in one dimension. */
            get_offset(dimension: number): number;
            /** Gets what gocl_range_set_sliced() has set. */
            get_sliced(): boolean;
            /** Sets the size of the work-groups. It must divide the global size and fit the kernel and the device, which is checked at each launch. Without one, or with all 0, the kernel's `reqd_work_group_size` is used, or else the driver chooses. */
            set_local(local: number[]): boolean;
            /** Sets where `get_global_id()` starts counting. */
            set_offset(offset: number[]): boolean;
            /** Makes launches over the range run in slices of a few milliseconds. Such a launch reports its progress, stops promptly when it is cancelled, and lets other work reach the device meanwhile. */
            set_sliced(sliced: boolean): void;
        }
        /** A box of bytes to move, and where it lies on either side: see [method@Gocl.Queue.copy_buffer_rect]. */
        class Rect {
            constructor(properties?: Partial<Rect>);
            /** Makes a rectangle that is packed on both sides. */
            static 'new'(width: number, height: number, depth: number): Rect;
        }
        interface Rect {
            /** Copies a rectangle. */
            copy(): Rect;
            /** Frees a rectangle. */
            free(): void;
            /** Gets the size of the box. */
            get_size(): [number, number, number];
            /** Gets what gocl_rect_set_source() was given, or zeros if it was not called. */
            get_source(): [number, number, number, number, number];
            /** Gets what gocl_rect_set_target() was given, or zeros if it was not called. */
            get_target(): [number, number, number, number, number];
            /** Says where the box lies in the memory that it comes from. */
            set_source(x: number, y: number, z: number, row_pitch: number, slice_pitch: number): void;
            /** Says where the box lies in the memory that it goes to. */
            set_target(x: number, y: number, z: number, row_pitch: number, slice_pitch: number): void;
        }
        /** A context, its queues and a search path in one object, which hands out kernels by file name. */
        class Resources {
            constructor(properties?: Partial<Resources>);
            /** Makes resources over the default devices. It waits for the driver to start. To set properties, use g_initable_new(). */
            static 'new'(): Resources;
            /** Finishes gocl_resources_new_async(). */
            static new_finish(result: Gio.AsyncResult): Resources;
            /** Names an OpenCL code. */
            static clerr(error: number): string;
            /** Like gocl_resources_new(), on another thread. To set other properties, use g_async_initable_new_async(). */
            static new_async(device_type: DeviceType, cancellable?: Gio.Cancellable | null): Promise<Resources>;
            static new_async(device_type: DeviceType, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface Resources extends GObject.Object {
            /** Which devices to use. */
            readonly device_type: DeviceType;
            /** The OpenCL platform to take devices from, or -1 for any. */
            platform_index: number;
            /** Addresses of remote nodes, as for [func@Gocl.remotes_set]. With any, PoCL's platform is used. */
            remotes: string[];
            /** Whether kernel files and headers are sought in the working directory, ahead of the folders of [method@Gocl.Resources.add_path]. An application that brings its own kernels should turn this off, so that a stray file of the same name cannot replace one. */
            search_working_directory: boolean;
            /** The [property@Gocl.Program:use-cache] of the programs that are built from now on. */
            use_cache: boolean;
            /** Adds a folder in which files and headers are sought: after the working directory and the folders added before, and ahead of `GOCL_KERNEL_PATH` and `$datadir/gocl`. A relative path is taken from the working directory of this moment. */
            add_path(path: string): void;
            /** Like gocl_resources_get_kernel(), but equal names give the same object, with the arguments that it has, for the life of @self. The file is not read again. */
            get_cached_kernel(filename: string, kernel?: string | null): Kernel;
            /** Like gocl_resources_get_cached_kernel(), on other threads. */
            get_cached_kernel_async(filename: string, kernel?: string | null, cancellable?: Gio.Cancellable | null): Promise<Kernel>;
            get_cached_kernel_async(filename: string, kernel: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_resources_get_cached_kernel_async(). */
            get_cached_kernel_finish(result: Gio.AsyncResult): Kernel;
            /** Lists the default queue of each device, in the order of gocl_resources_get_devices(). */
            get_cmd_queues(): Queue[];
            /** Gets the context that all kernels are built in. */
            get_context(): Context | null;
            /** Lists the context's devices. */
            get_devices(): Device[];
            /** Lists the context's devices that are in this machine, of whatever type. */
            get_gpu_nodes(): Device[];
            /** Like gocl_resources_get_kernel_with_opts(), on other threads. Cancelling ends this request only, and not a build that it has begun. */
            get_kernel_async(filename: string, kernel?: string | null, options?: string | null, cancellable?: Gio.Cancellable | null): Promise<Kernel>;
            get_kernel_async(filename: string, kernel: string | null, options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_resources_get_kernel_async(). */
            get_kernel_finish(result: Gio.AsyncResult): Kernel;
            /** Like gocl_resources_get_kernel_from_source_with_opts(), on other threads. Cancelling ends this request only, and not a build that it has begun. */
            get_kernel_from_source_async(source: string, kernel?: string | null, options?: string | null, cancellable?: Gio.Cancellable | null): Promise<Kernel>;
            get_kernel_from_source_async(source: string, kernel: string | null, options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_resources_get_kernel_from_source_async(). */
            get_kernel_from_source_finish(result: Gio.AsyncResult): Kernel;
            /** Builds a source, whose headers are sought in the search path, and makes one of its kernels. It waits for the disk and the compiler. */
            get_kernel_from_source(source: string, kernel?: string | null, options?: string | null): Kernel;
            /** Finds a file and reads it. The text is valid UTF-8 with LF line breaks, and its `#include` lines are left as they are. It waits for the disk. */
            get_kernel_source(filename: string): string;
            /** Like gocl_resources_get_kernel_source(), on another thread. */
            get_kernel_source_async(filename: string, cancellable?: Gio.Cancellable | null): Promise<string>;
            get_kernel_source_async(filename: string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_resources_get_kernel_source_async(). */
            get_kernel_source_finish(result: Gio.AsyncResult): string;
            /** Finds a file, builds it and makes one of its kernels. It waits for the disk and the compiler. */
            get_kernel(filename: string, kernel?: string | null, options?: string | null): Kernel;
            /** Lists the context's devices that are behind [property@Gocl.Resources:remotes] or `GOCL_REMOTES`. */
            get_remote_nodes(): Device[];
        }
        /** How a kernel reads a [class@Gocl.Image]: the value of a `sampler_t` argument. It never changes. */
        class Sampler {
            constructor(properties?: Partial<Sampler>);
            /** Makes a sampler. */
            static 'new'(context: Context, normalized: boolean, addressing: AddressingMode, filter: FilterMode): Sampler;
        }
        interface Sampler extends GObject.Object {
            /** What is read outside an image. */
            readonly addressing_mode: AddressingMode;
            /** What is read between pixels. */
            readonly filter_mode: FilterMode;
            /** Whether coordinates run from 0 to 1, rather than count pixels. */
            readonly normalized: boolean;
            /** Gets what it reads outside an image. */
            get_addressing_mode(): AddressingMode;
            /** Gets what it reads between pixels. */
            get_filter_mode(): FilterMode;
            /** Gets the kind of its coordinates. */
            get_normalized(): boolean;
            /** Gets the OpenCL handle, which is valid as long as @self. This blocks if it has yet to be made. */
            get_sampler_sync(): number;
        }
        /** A named place in a [class@Gocl.Graph], for a value that each run of the graph supplies. */
        class Slot {
            constructor(properties?: Partial<Slot>);
        }
        interface Slot {
            /** Gets the name that the slot was made with. */
            get_name(): string;
        }
        /** An n-dimensional value on a device, with the types and the broadcasting of NumPy. */
        class Tensor {
            constructor(properties?: Partial<Tensor>);
            /** Makes the tensor @start, @start + @step, and so on, up to but not including @stop. */
            static new_arange(context: Context, dtype: DtypeLike, start: Operand, stop: Operand, step: Operand): Tensor;
            static new_arange(named: {context: Context, dtype?: DtypeLike, start: Operand, stop: Operand, step: Operand}): Tensor;
            static new_arange(context: Context, named: {dtype?: DtypeLike, start: Operand, stop: Operand, step: Operand}): Tensor;
            static new_arange(context: Context, dtype: DtypeLike, named: {start: Operand, stop: Operand, step: Operand}): Tensor;
            static new_arange(context: Context, dtype: DtypeLike, start: Operand, named: {stop: Operand, step: Operand}): Tensor;
            static new_arange(context: Context, dtype: DtypeLike, start: Operand, stop: Operand, named: {step: Operand}): Tensor;
            /** Makes a matrix with ones on a diagonal, and zeros elsewhere. */
            static new_eye(context: Context, dtype: DtypeLike, rows: number, columns: number, diagonal: number): Tensor;
            static new_eye(named: {context: Context, dtype?: DtypeLike, rows: number, columns: number, diagonal: number}): Tensor;
            static new_eye(context: Context, named: {dtype?: DtypeLike, rows: number, columns: number, diagonal: number}): Tensor;
            static new_eye(context: Context, dtype: DtypeLike, named: {rows: number, columns: number, diagonal: number}): Tensor;
            static new_eye(context: Context, dtype: DtypeLike, rows: number, named: {columns: number, diagonal: number}): Tensor;
            static new_eye(context: Context, dtype: DtypeLike, rows: number, columns: number, named: {diagonal: number}): Tensor;
            /** Makes the frequency of each element of a spectrum, in cycles for each unit of @spacing, as NumPy's `fftfreq` and `rfftfreq` do. */
            static new_fft_frequencies(context: Context, dtype: DtypeLike, length: number, spacing: number, real: boolean): Tensor;
            static new_fft_frequencies(named: {context: Context, dtype?: DtypeLike, length: number, spacing: number, real: boolean}): Tensor;
            static new_fft_frequencies(context: Context, named: {dtype?: DtypeLike, length: number, spacing: number, real: boolean}): Tensor;
            static new_fft_frequencies(context: Context, dtype: DtypeLike, named: {length: number, spacing: number, real: boolean}): Tensor;
            static new_fft_frequencies(context: Context, dtype: DtypeLike, length: number, named: {spacing: number, real: boolean}): Tensor;
            static new_fft_frequencies(context: Context, dtype: DtypeLike, length: number, spacing: number, named: {real: boolean}): Tensor;
            /** Makes a tensor with one axis, as gocl_tensor_new_from_buffer() does. */
            static new_from_array(array: Array): Tensor;
            /** Makes a tensor of what @buffer holds after the commands issued so far. The elements are copied on the device, so later writes to @buffer do not change the tensor. */
            static new_from_buffer(buffer: Buffer, dtype?: DtypeLike, shape?: number[] | number | null): Tensor;
            static new_from_buffer(named: {buffer: Buffer, dtype?: DtypeLike, shape?: number[] | number | null}): Tensor;
            static new_from_buffer(buffer: Buffer, named: {dtype?: DtypeLike, shape?: number[] | number | null}): Tensor;
            static new_from_buffer(buffer: Buffer, dtype: DtypeLike, named: {shape?: number[] | number | null}): Tensor;
            /** Makes a tensor, and starts writing @bytes to it. It can be used at once. */
            static new_from_bytes(context: Context, dtype: DtypeLike, shape: number[] | number | null, bytes: Data): Tensor;
            static new_from_bytes(named: {context: Context, dtype?: DtypeLike, shape?: number[] | number | null, bytes: Data}): Tensor;
            static new_from_bytes(context: Context, named: {dtype?: DtypeLike, shape?: number[] | number | null, bytes: Data}): Tensor;
            static new_from_bytes(context: Context, dtype: DtypeLike, named: {shape?: number[] | number | null, bytes: Data}): Tensor;
            static new_from_bytes(context: Context, dtype: DtypeLike, shape: number[] | number | null, named: {bytes: Data}): Tensor;
            /** Makes a tensor with one value everywhere. It takes no memory until it is read or assigned to. */
            static new_full(context: Context, dtype?: DtypeLike, shape?: number[] | number | null, value?: Operand | null): Tensor;
            static new_full(named: {context: Context, dtype?: DtypeLike, shape?: number[] | number | null, value?: Operand | null}): Tensor;
            static new_full(context: Context, named: {dtype?: DtypeLike, shape?: number[] | number | null, value?: Operand | null}): Tensor;
            static new_full(context: Context, dtype: DtypeLike, named: {shape?: number[] | number | null, value?: Operand | null}): Tensor;
            static new_full(context: Context, dtype: DtypeLike, shape: number[] | number | null, named: {value?: Operand | null}): Tensor;
            /** Makes a tensor of uniform random integers, as gocl_tensor_new_uniform() does. Each is made from 64 random bits. */
            static new_integers(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, low: number, high: number): Tensor;
            static new_integers(named: {context: Context, dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_integers(context: Context, named: {dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_integers(context: Context, dtype: DtypeLike, named: {shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_integers(context: Context, dtype: DtypeLike, shape: number[] | number | null, named: {key: Operand, low: number, high: number}): Tensor;
            static new_integers(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, named: {low: number, high: number}): Tensor;
            static new_integers(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, low: number, named: {high: number}): Tensor;
            /** Makes a tensor of @count evenly spaced numbers. */
            static new_linspace(context: Context, dtype: DtypeLike, start: Operand, stop: Operand, count: number, endpoint: boolean): Tensor;
            static new_linspace(named: {context: Context, dtype?: DtypeLike, start: Operand, stop: Operand, count: number, endpoint: boolean}): Tensor;
            static new_linspace(context: Context, named: {dtype?: DtypeLike, start: Operand, stop: Operand, count: number, endpoint: boolean}): Tensor;
            static new_linspace(context: Context, dtype: DtypeLike, named: {start: Operand, stop: Operand, count: number, endpoint: boolean}): Tensor;
            static new_linspace(context: Context, dtype: DtypeLike, start: Operand, named: {stop: Operand, count: number, endpoint: boolean}): Tensor;
            static new_linspace(context: Context, dtype: DtypeLike, start: Operand, stop: Operand, named: {count: number, endpoint: boolean}): Tensor;
            static new_linspace(context: Context, dtype: DtypeLike, start: Operand, stop: Operand, count: number, named: {endpoint: boolean}): Tensor;
            /** Makes a tensor of normal random numbers, as gocl_tensor_new_uniform() does. Their last bits may differ between devices. */
            static new_normal(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, mean: number, deviation: number): Tensor;
            static new_normal(named: {context: Context, dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, mean: number, deviation: number}): Tensor;
            static new_normal(context: Context, named: {dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, mean: number, deviation: number}): Tensor;
            static new_normal(context: Context, dtype: DtypeLike, named: {shape?: number[] | number | null, key: Operand, mean: number, deviation: number}): Tensor;
            static new_normal(context: Context, dtype: DtypeLike, shape: number[] | number | null, named: {key: Operand, mean: number, deviation: number}): Tensor;
            static new_normal(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, named: {mean: number, deviation: number}): Tensor;
            static new_normal(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, mean: number, named: {deviation: number}): Tensor;
            /** Makes a tensor of uniform random numbers, by the generator Philox4x32-10. They are computed inside the kernel that uses them. */
            static new_uniform(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, low: number, high: number): Tensor;
            static new_uniform(named: {context: Context, dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_uniform(context: Context, named: {dtype?: DtypeLike, shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_uniform(context: Context, dtype: DtypeLike, named: {shape?: number[] | number | null, key: Operand, low: number, high: number}): Tensor;
            static new_uniform(context: Context, dtype: DtypeLike, shape: number[] | number | null, named: {key: Operand, low: number, high: number}): Tensor;
            static new_uniform(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, named: {low: number, high: number}): Tensor;
            static new_uniform(context: Context, dtype: DtypeLike, shape: number[] | number | null, key: Operand, low: number, named: {high: number}): Tensor;
            /** Applies @op to each element. The operands are broadcast together, and converted to a common type by the rules of NumPy 2. */
            static apply(op: TensorOp, operands: Operand[]): Tensor;
            /** Joins tensors along one of their axes, in their common type. */
            static concat(tensors: Tensor[], axis?: number): Tensor;
            static concat(named: {tensors: Tensor[], axis?: number}): Tensor;
            static concat(tensors: Tensor[], named: {axis?: number}): Tensor;
            /** Reads a tensor from one of NumPy's .npy files, in either byte order, and in C's or Fortran's order of axes. */
            static load(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Promise<Tensor>;
            static load(context: Context, file: Gio.File | string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_load(). */
            static load_finish(result: Gio.AsyncResult): Tensor;
            /** The blocking form of gocl_tensor_load(). */
            static load_sync(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Tensor;
            /** Joins tensors along a new axis, in their common type. */
            static stack(tensors: Tensor[], axis?: number): Tensor;
            static stack(named: {tensors: Tensor[], axis?: number}): Tensor;
            static stack(tensors: Tensor[], named: {axis?: number}): Tensor;
            /** the magnitude, which is real for a complex number */
            static abs(a: Operand): Tensor;
            /** the inverse cosine */
            static acos(a: Operand): Tensor;
            /** the inverse hyperbolic cosine */
            static acosh(a: Operand): Tensor;
            /** the argument of a complex number */
            static angle(a: Operand): Tensor;
            /** the inverse sine */
            static asin(a: Operand): Tensor;
            /** the inverse hyperbolic sine */
            static asinh(a: Operand): Tensor;
            /** the inverse tangent */
            static atan(a: Operand): Tensor;
            /** the inverse hyperbolic tangent */
            static atanh(a: Operand): Tensor;
            /** `~a` */
            static bitwise_invert(a: Operand): Tensor;
            /** the cube root */
            static cbrt(a: Operand): Tensor;
            /** rounds up */
            static ceil(a: Operand): Tensor;
            /** the complex conjugate */
            static conj(a: Operand): Tensor;
            /** the cosine */
            static cos(a: Operand): Tensor;
            /** the hyperbolic cosine */
            static cosh(a: Operand): Tensor;
            /** the error function */
            static erf(a: Operand): Tensor;
            /** e to the power of `a` */
            static exp(a: Operand): Tensor;
            /** 2 to the power of `a` */
            static exp2(a: Operand): Tensor;
            /** `exp (a) - 1`, accurate near zero */
            static expm1(a: Operand): Tensor;
            /** rounds down */
            static floor(a: Operand): Tensor;
            /** the imaginary part */
            static imag(a: Operand): Tensor;
            /** whether it is neither infinite nor NaN */
            static isfinite(a: Operand): Tensor;
            /** whether it is infinite */
            static isinf(a: Operand): Tensor;
            /** whether it is NaN */
            static isnan(a: Operand): Tensor;
            /** the natural logarithm */
            static log(a: Operand): Tensor;
            /** the logarithm to base 10 */
            static log10(a: Operand): Tensor;
            /** `log (1 + a)`, accurate near zero */
            static log1p(a: Operand): Tensor;
            /** the logarithm to base 2 */
            static log2(a: Operand): Tensor;
            /** whether it is zero */
            static logical_not(a: Operand): Tensor;
            /** `-a` */
            static negative(a: Operand): Tensor;
            /** `-a` */
            static neg(a: Operand): Tensor;
            /** `+a` */
            static positive(a: Operand): Tensor;
            /** the real part */
            static real(a: Operand): Tensor;
            /** `1 / a` */
            static reciprocal(a: Operand): Tensor;
            /** rounds to the nearest whole number, and a half to the even one */
            static round(a: Operand): Tensor;
            /** -1, 0 or 1, and `a / abs (a)` for a complex number */
            static sign(a: Operand): Tensor;
            /** whether the sign bit is set */
            static signbit(a: Operand): Tensor;
            /** the sine */
            static sin(a: Operand): Tensor;
            /** the hyperbolic sine */
            static sinh(a: Operand): Tensor;
            /** the square root */
            static sqrt(a: Operand): Tensor;
            /** `a * a` */
            static square(a: Operand): Tensor;
            /** the tangent */
            static tan(a: Operand): Tensor;
            /** the hyperbolic tangent */
            static tanh(a: Operand): Tensor;
            /** rounds towards zero */
            static trunc(a: Operand): Tensor;
            /** `a + b` */
            static add(a: Operand, b: Operand): Tensor;
            /** the angle of the point with y `a` and x `b` */
            static atan2(a: Operand, b: Operand): Tensor;
            /** `a & b` */
            static bitwise_and(a: Operand, b: Operand): Tensor;
            /** `a << b` */
            static bitwise_left_shift(a: Operand, b: Operand): Tensor;
            /** `a | b` */
            static bitwise_or(a: Operand, b: Operand): Tensor;
            /** `a >> b` */
            static bitwise_right_shift(a: Operand, b: Operand): Tensor;
            /** `a ^ b` */
            static bitwise_xor(a: Operand, b: Operand): Tensor;
            /** the complex number with the real part `a` and the imaginary part `b` */
            static complex(a: Operand, b: Operand): Tensor;
            /** the magnitude of `a` with the sign of `b` */
            static copysign(a: Operand, b: Operand): Tensor;
            /** `a / b`, in floating point */
            static divide(a: Operand, b: Operand): Tensor;
            /** `a / b`, in floating point */
            static div(a: Operand, b: Operand): Tensor;
            /** `a == b` */
            static equal(a: Operand, b: Operand): Tensor;
            /** `a == b` */
            static eq(a: Operand, b: Operand): Tensor;
            /** `a / b`, rounded down */
            static floor_divide(a: Operand, b: Operand): Tensor;
            /** `a > b` */
            static greater(a: Operand, b: Operand): Tensor;
            /** `a > b` */
            static gt(a: Operand, b: Operand): Tensor;
            /** `a >= b` */
            static greater_equal(a: Operand, b: Operand): Tensor;
            /** `a >= b` */
            static ge(a: Operand, b: Operand): Tensor;
            /** `sqrt (a * a + b * b)`, without overflow */
            static hypot(a: Operand, b: Operand): Tensor;
            /** `a < b` */
            static less(a: Operand, b: Operand): Tensor;
            /** `a < b` */
            static lt(a: Operand, b: Operand): Tensor;
            /** `a <= b` */
            static less_equal(a: Operand, b: Operand): Tensor;
            /** `a <= b` */
            static le(a: Operand, b: Operand): Tensor;
            /** `log (exp (a) + exp (b))`, without overflow */
            static logaddexp(a: Operand, b: Operand): Tensor;
            /** whether neither is zero */
            static logical_and(a: Operand, b: Operand): Tensor;
            /** whether either is not zero */
            static logical_or(a: Operand, b: Operand): Tensor;
            /** whether exactly one is zero */
            static logical_xor(a: Operand, b: Operand): Tensor;
            /** the greater, or NaN if either is */
            static maximum(a: Operand, b: Operand): Tensor;
            /** the lesser, or NaN if either is */
            static minimum(a: Operand, b: Operand): Tensor;
            /** `a * b` */
            static multiply(a: Operand, b: Operand): Tensor;
            /** `a * b` */
            static mul(a: Operand, b: Operand): Tensor;
            /** the number next to `a` in the direction of `b` */
            static nextafter(a: Operand, b: Operand): Tensor;
            /** `a != b` */
            static not_equal(a: Operand, b: Operand): Tensor;
            /** `a != b` */
            static ne(a: Operand, b: Operand): Tensor;
            /** `a` to the power of `b` */
            static pow(a: Operand, b: Operand): Tensor;
            /** what floor division leaves, with the sign of `b` */
            static remainder(a: Operand, b: Operand): Tensor;
            /** what floor division leaves, with the sign of `b` */
            static mod(a: Operand, b: Operand): Tensor;
            /** `a - b` */
            static subtract(a: Operand, b: Operand): Tensor;
            /** `a - b` */
            static sub(a: Operand, b: Operand): Tensor;
            /** `a`, limited to the range from `b` to `c` */
            static clip(a: Operand, b: Operand, c: Operand): Tensor;
            /** `b` where `a` is not zero, and `c` elsewhere */
            static where(a: Operand, b: Operand, c: Operand): Tensor;
        }
        interface Tensor extends GObject.Object {
            /** Combines each element with all those before it along an axis, as a cumulative sum does. */
            accumulate(reduction: Reduction, axis: number, include_initial: boolean, dtype?: DtypeLike): Tensor;
            accumulate(named: {reduction: Reduction, axis: number, include_initial: boolean, dtype?: DtypeLike}): Tensor;
            accumulate(reduction: Reduction, named: {axis: number, include_initial: boolean, dtype?: DtypeLike}): Tensor;
            accumulate(reduction: Reduction, axis: number, named: {include_initial: boolean, dtype?: DtypeLike}): Tensor;
            accumulate(reduction: Reduction, axis: number, include_initial: boolean, named: {dtype?: DtypeLike}): Tensor;
            /** Finds the indices along an axis, as int64, that put the elements in the order of gocl_tensor_sort(). */
            argsort(axis?: number, descending?: boolean): Tensor;
            argsort(named: {axis?: number, descending?: boolean}): Tensor;
            argsort(axis: number, named: {descending?: boolean}): Tensor;
            /** Gives @self a new value, in which the elements at @index are replaced. Other tensors, and views taken earlier, keep their values. The memory is reused if nothing else holds it. */
            assign(index: string, tensors: Tensor[] | null, value: Operand): boolean;
            /** Converts the elements. A float is rounded towards zero and limited to the range of an integer type, and NaN becomes 0. An integer wraps around. A complex number can only become another, or a bool. */
            astype(dtype: DtypeLike): Tensor;
            /** Like gocl_tensor_apply(), with two tensors. */
            binary(op: TensorOp, other: Tensor): Tensor;
            /** Like gocl_tensor_apply(), with a tensor and a bare number. */
            binary_number(op: TensorOp, number: number): Tensor;
            /** Repeats the elements along new leading axes, and along axes of length 1. */
            broadcast_to(shape?: number[] | number | null): Tensor;
            /** Drops the value of this handle without waiting for a garbage collector, so that its memory can be freed. Tensors that were computed from it keep working, and further operations on it fail. */
            close(): void;
            /** Makes another handle with the same value. This copies no elements until one of the two is assigned to. */
            copy(): Tensor;
            /** Takes a diagonal of the matrices in the last two axes, which become one. */
            diagonal(diagonal?: number): Tensor;
            diagonal(named: {diagonal?: number}): Tensor;
            /** Subtracts each element from the next along an axis, which gets shorter. For bools it tells whether the two differ. */
            diff(axis?: number, order?: number): Tensor;
            diff(named: {axis?: number, order?: number}): Tensor;
            diff(axis: number, named: {order?: number}): Tensor;
            /** Starts computing the elements into memory of their own, and does not wait. The tensor then no longer holds its operands. This is never needed for a right result. */
            eval(): boolean;
            /** Adds an axis of length 1. */
            expand_dims(axis?: number): Tensor;
            expand_dims(named: {axis?: number}): Tensor;
            /** Moves the frequency zero from the start of each axis to its middle, as NumPy's `fftshift` does. */
            fft_shift(axes?: number[] | number | null, inverse?: boolean): Tensor;
            fft_shift(named: {axes?: number[] | number | null, inverse?: boolean}): Tensor;
            fft_shift(axes: number[] | number | null, named: {inverse?: boolean}): Tensor;
            /** Reverses the order of the elements along some axes. */
            flip(axes?: number[] | number | null): Tensor;
            flip(named: {axes?: number[] | number | null}): Tensor;
            /** Gets the context that the tensor lives in. */
            get_context(): Context;
            /** Gets the type of the elements, which never changes. */
            get_dtype(): Dtype;
            /** Counts the axes. A tensor without any has one element. */
            get_rank(): number;
            /** Gets the length of each axis, which never changes. */
            get_shape(): number[];
            /** Counts the elements. */
            get_size(): number;
            /** Like gocl_tensor_slice(), but each `?` in @index stands for the next of @tensors, which holds integers. These are broadcast together, as in NumPy's advanced indexing. An element of theirs that is out of range makes the result fail when it is read. */
            index(index: string, tensors?: Tensor[] | null): Tensor;
            /** Evaluates your own OpenCL C for each element, as one more fused step. Its value is converted as an assignment in C does. A float16 is seen as a `float`, a bool as a `uchar`, and a complex number as a `float2` or `double2`. */
            map(expression: string, dtype?: DtypeLike, names?: string[] | null, values?: Operand[] | null): Tensor;
            map(named: {expression: string, dtype?: DtypeLike, names?: string[] | null, values?: Operand[] | null}): Tensor;
            map(expression: string, named: {dtype?: DtypeLike, names?: string[] | null, values?: Operand[] | null}): Tensor;
            map(expression: string, dtype: DtypeLike, named: {names?: string[] | null, values?: Operand[] | null}): Tensor;
            map(expression: string, dtype: DtypeLike, names: string[] | null, named: {values?: Operand[] | null}): Tensor;
            /** Multiplies the matrices in the last two axes, and broadcasts the other axes. An operand with one axis is a vector, as in NumPy. CLBlast computes large products of floats, if Gocl's module for it is installed. */
            matmul(other: Tensor): Tensor;
            /** Moves some axes to new positions. The others keep their order. */
            move_axes(sources?: number[] | number | null, targets?: number[] | number | null): Tensor;
            /** Finds the elements that are not zero, in row-major order. The shape of the result depends on the elements, so this waits for the device to count them. */
            nonzero(cancellable?: Gio.Cancellable | null): Promise<Tensor[]>;
            nonzero(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_nonzero(). */
            nonzero_finish(result: Gio.AsyncResult): Tensor[];
            /** The blocking form of gocl_tensor_nonzero(). */
            nonzero_sync(cancellable?: Gio.Cancellable | null): Tensor[];
            /** Adds elements before and after each axis. */
            pad(widths: number[] | number, mode?: PadMode, value?: Operand | null): Tensor;
            pad(named: {widths: number[] | number, mode?: PadMode, value?: Operand | null}): Tensor;
            pad(widths: number[] | number, named: {mode?: PadMode, value?: Operand | null}): Tensor;
            pad(widths: number[] | number, mode: PadMode, named: {value?: Operand | null}): Tensor;
            /** Computes the elements, if that is still to do, and brings them to the host. */
            read(cancellable?: Gio.Cancellable | null): Promise<GLib.Bytes>;
            read(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_read(). */
            read_finish(result: Gio.AsyncResult): GLib.Bytes;
            /** The blocking form of gocl_tensor_read(). */
            read_sync(cancellable?: Gio.Cancellable | null): GLib.Bytes;
            /** Combines the elements along some axes. The steps that led to @self are fused into the same kernel, which starts now. */
            reduce(reduction: Reduction, axes: number[] | number | null, flags: ReduceFlags, dtype?: DtypeLike): Tensor;
            reduce(named: {reduction: Reduction, axes?: number[] | number | null, flags: ReduceFlags, dtype?: DtypeLike}): Tensor;
            reduce(reduction: Reduction, named: {axes?: number[] | number | null, flags: ReduceFlags, dtype?: DtypeLike}): Tensor;
            reduce(reduction: Reduction, axes: number[] | number | null, named: {flags: ReduceFlags, dtype?: DtypeLike}): Tensor;
            reduce(reduction: Reduction, axes: number[] | number | null, flags: ReduceFlags, named: {dtype?: DtypeLike}): Tensor;
            /** Repeats each element along an axis. For a count of its own for each, see gocl_tensor_repeat_each(). */
            repeat(count: number, axis?: number): Tensor;
            repeat(named: {count: number, axis?: number}): Tensor;
            repeat(count: number, named: {axis?: number}): Tensor;
            /** Repeats each element along an axis, as often as @counts says. The shape of the result depends on the elements, so this waits for the device to count them. */
            repeat_each(counts: Tensor, axis: number, cancellable?: Gio.Cancellable | null): Promise<Tensor>;
            repeat_each(counts: Tensor, axis: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_repeat_each(). */
            repeat_each_finish(result: Gio.AsyncResult): Tensor;
            /** The blocking form of gocl_tensor_repeat_each(). */
            repeat_each_sync(counts: Tensor, axis: number, cancellable?: Gio.Cancellable | null): Tensor;
            /** Gives the elements another shape, in row-major order. */
            reshape(shape?: number[] | number | null): Tensor;
            /** Moves the elements along some axes. Those that pass the end come back at the start. */
            roll(shifts: number[] | number, axes?: number[] | number | null): Tensor;
            roll(named: {shifts: number[] | number, axes?: number[] | number | null}): Tensor;
            roll(shifts: number[] | number, named: {axes?: number[] | number | null}): Tensor;
            /** Writes the tensor as one of NumPy's .npy files. A file that exists is replaced only if all goes well. */
            save(file: Gio.File | string, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            save(file: Gio.File | string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_save(). */
            save_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_tensor_save(). */
            save_sync(file: Gio.File | string, cancellable?: Gio.Cancellable | null): boolean;
            /** Finds where each of @values would go in @self to keep that in order, as int64. */
            searchsorted(values: Tensor, right?: boolean): Tensor;
            searchsorted(named: {values: Tensor, right?: boolean}): Tensor;
            searchsorted(values: Tensor, named: {right?: boolean}): Tensor;
            /** Keeps the elements at which @mask is true, as `x[mask]` does in NumPy. The axes of the mask become one. The shape of the result depends on the elements, so this waits for the device to count them. */
            select(mask: Tensor, cancellable?: Gio.Cancellable | null): Promise<Tensor>;
            select(mask: Tensor, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_select(). */
            select_finish(result: Gio.AsyncResult): Tensor;
            /** The blocking form of gocl_tensor_select(). */
            select_sync(mask: Tensor, cancellable?: Gio.Cancellable | null): Tensor;
            /** Takes a view, by an index in NumPy's syntax. Its items, with commas between them, are: */
            slice(index: string): Tensor;
            /** Orders the elements along an axis. Equal elements keep their order, NaN is greater than any number, and complex numbers are ordered by their real and then their imaginary parts. The tensor may have 2^32 - 1 elements. */
            sort(axis?: number, descending?: boolean): Tensor;
            sort(named: {axis?: number, descending?: boolean}): Tensor;
            sort(axis: number, named: {descending?: boolean}): Tensor;
            /** Removes axes of length 1. */
            squeeze(axes?: number[] | number | null): Tensor;
            squeeze(named: {axes?: number[] | number | null}): Tensor;
            /** Picks elements along one axis, which the axes of @indices replace. */
            take(indices: Tensor, axis?: number): Tensor;
            take(named: {indices: Tensor, axis?: number}): Tensor;
            take(indices: Tensor, named: {axis?: number}): Tensor;
            /** Picks elements along one axis, with indices of their own for each line, such as those from gocl_tensor_argsort(). */
            take_along_axis(indices: Tensor, axis?: number): Tensor;
            take_along_axis(named: {indices: Tensor, axis?: number}): Tensor;
            take_along_axis(indices: Tensor, named: {axis?: number}): Tensor;
            /** Sums the products of two tensors over pairs of their axes. The result has the other axes of @self, and then those of @other. */
            tensordot(other: Tensor, axes?: number[] | number | null, other_axes?: number[] | number | null): Tensor;
            /** Repeats the whole tensor along each axis. If there are more counts than axes, leading axes are added. */
            tile(counts?: number[] | number | null): Tensor;
            /** Starts copying the elements to a new flat array, as gocl_tensor_to_buffer() does. An array cannot hold float16 or complex numbers. */
            to_array(): Array;
            /** Starts copying the elements to a new buffer, in row-major order. Its element type is uchar for bool, and the type of the parts for a complex type. */
            to_buffer(): Buffer;
            /** Reorders the axes. */
            transpose(axes?: number[] | number | null): Tensor;
            transpose(named: {axes?: number[] | number | null}): Tensor;
            /** Replaces the elements above a diagonal with zeros, in the matrices in the last two axes. */
            tril(diagonal?: number): Tensor;
            tril(named: {diagonal?: number}): Tensor;
            /** Replaces the elements below a diagonal with zeros, in the matrices in the last two axes. */
            triu(diagonal?: number): Tensor;
            triu(named: {diagonal?: number}): Tensor;
            /** Like gocl_tensor_apply(), with one operand. */
            unary(op: TensorOp): Tensor;
            /** Finds the distinct elements. Each NaN is distinct. The shape of the result depends on the elements, so this waits for the device to count them. */
            unique(cancellable?: Gio.Cancellable | null): Promise<Tensor[]>;
            unique(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_unique(). */
            unique_finish(result: Gio.AsyncResult): Tensor[];
            /** The blocking form of gocl_tensor_unique(). */
            unique_sync(cancellable?: Gio.Cancellable | null): Tensor[];
            /** Gives @self the value of `op (self, operand)`, as `+=` does. The result must have the shape of @self, and a type of the same kind or a lower one, which is converted to that of @self. */
            update(op: TensorOp, operand: Operand): boolean;
            /** Like gocl_tensor_reduce() with %GOCL_REDUCTION_VAR, but divides by the number of elements less @correction. */
            variance(axes: number[] | number | null, flags: ReduceFlags, correction: number): Tensor;
            /** Sums the products of the conjugate of @self and @other along an axis, and broadcasts the other axes. */
            vecdot(other: Tensor, axis?: number): Tensor;
            vecdot(named: {other: Tensor, axis?: number}): Tensor;
            vecdot(other: Tensor, named: {axis?: number}): Tensor;
            /** Computes the elements, if that is still to do, and waits for them without transferring any. Use it to learn of a failure, or to time an operation. */
            wait(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            wait(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_tensor_wait(). */
            wait_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_tensor_wait(). */
            wait_sync(cancellable?: Gio.Cancellable | null): boolean;
            /** Cuts an axis into windows, which may overlap, such as the frames of a spectrogram. @axis then counts the whole windows, and a new last axis goes along each. */
            windows(axis: number, length: number, step?: number): Tensor;
            windows(named: {axis?: number, length: number, step?: number}): Tensor;
            windows(axis: number, named: {length: number, step?: number}): Tensor;
            windows(axis: number, length: number, named: {step?: number}): Tensor;
            /** the magnitude, which is real for a complex number */
            abs(): Tensor;
            /** the inverse cosine */
            acos(): Tensor;
            /** the inverse hyperbolic cosine */
            acosh(): Tensor;
            /** the argument of a complex number */
            angle(): Tensor;
            /** the inverse sine */
            asin(): Tensor;
            /** the inverse hyperbolic sine */
            asinh(): Tensor;
            /** the inverse tangent */
            atan(): Tensor;
            /** the inverse hyperbolic tangent */
            atanh(): Tensor;
            /** `~a` */
            bitwise_invert(): Tensor;
            /** the cube root */
            cbrt(): Tensor;
            /** rounds up */
            ceil(): Tensor;
            /** the complex conjugate */
            conj(): Tensor;
            /** the cosine */
            cos(): Tensor;
            /** the hyperbolic cosine */
            cosh(): Tensor;
            /** the error function */
            erf(): Tensor;
            /** e to the power of `a` */
            exp(): Tensor;
            /** 2 to the power of `a` */
            exp2(): Tensor;
            /** `exp (a) - 1`, accurate near zero */
            expm1(): Tensor;
            /** rounds down */
            floor(): Tensor;
            /** the imaginary part */
            imag(): Tensor;
            /** whether it is neither infinite nor NaN */
            isfinite(): Tensor;
            /** whether it is infinite */
            isinf(): Tensor;
            /** whether it is NaN */
            isnan(): Tensor;
            /** the natural logarithm */
            log(): Tensor;
            /** the logarithm to base 10 */
            log10(): Tensor;
            /** `log (1 + a)`, accurate near zero */
            log1p(): Tensor;
            /** the logarithm to base 2 */
            log2(): Tensor;
            /** whether it is zero */
            logical_not(): Tensor;
            /** `-a` */
            negative(): Tensor;
            /** `-a` */
            neg(): Tensor;
            /** `+a` */
            positive(): Tensor;
            /** the real part */
            real(): Tensor;
            /** `1 / a` */
            reciprocal(): Tensor;
            /** rounds to the nearest whole number, and a half to the even one */
            round(): Tensor;
            /** -1, 0 or 1, and `a / abs (a)` for a complex number */
            sign(): Tensor;
            /** whether the sign bit is set */
            signbit(): Tensor;
            /** the sine */
            sin(): Tensor;
            /** the hyperbolic sine */
            sinh(): Tensor;
            /** the square root */
            sqrt(): Tensor;
            /** `a * a` */
            square(): Tensor;
            /** the tangent */
            tan(): Tensor;
            /** the hyperbolic tangent */
            tanh(): Tensor;
            /** rounds towards zero */
            trunc(): Tensor;
            /** `a + b` */
            add(b: Operand): Tensor;
            /** the angle of the point with y `a` and x `b` */
            atan2(b: Operand): Tensor;
            /** `a & b` */
            bitwise_and(b: Operand): Tensor;
            /** `a << b` */
            bitwise_left_shift(b: Operand): Tensor;
            /** `a | b` */
            bitwise_or(b: Operand): Tensor;
            /** `a >> b` */
            bitwise_right_shift(b: Operand): Tensor;
            /** `a ^ b` */
            bitwise_xor(b: Operand): Tensor;
            /** the complex number with the real part `a` and the imaginary part `b` */
            complex(b: Operand): Tensor;
            /** the magnitude of `a` with the sign of `b` */
            copysign(b: Operand): Tensor;
            /** `a / b`, in floating point */
            divide(b: Operand): Tensor;
            /** `a / b`, in floating point */
            div(b: Operand): Tensor;
            /** `a == b` */
            equal(b: Operand): Tensor;
            /** `a == b` */
            eq(b: Operand): Tensor;
            /** `a / b`, rounded down */
            floor_divide(b: Operand): Tensor;
            /** `a > b` */
            greater(b: Operand): Tensor;
            /** `a > b` */
            gt(b: Operand): Tensor;
            /** `a >= b` */
            greater_equal(b: Operand): Tensor;
            /** `a >= b` */
            ge(b: Operand): Tensor;
            /** `sqrt (a * a + b * b)`, without overflow */
            hypot(b: Operand): Tensor;
            /** `a < b` */
            less(b: Operand): Tensor;
            /** `a < b` */
            lt(b: Operand): Tensor;
            /** `a <= b` */
            less_equal(b: Operand): Tensor;
            /** `a <= b` */
            le(b: Operand): Tensor;
            /** `log (exp (a) + exp (b))`, without overflow */
            logaddexp(b: Operand): Tensor;
            /** whether neither is zero */
            logical_and(b: Operand): Tensor;
            /** whether either is not zero */
            logical_or(b: Operand): Tensor;
            /** whether exactly one is zero */
            logical_xor(b: Operand): Tensor;
            /** the greater, or NaN if either is */
            maximum(b: Operand): Tensor;
            /** the lesser, or NaN if either is */
            minimum(b: Operand): Tensor;
            /** `a * b` */
            multiply(b: Operand): Tensor;
            /** `a * b` */
            mul(b: Operand): Tensor;
            /** the number next to `a` in the direction of `b` */
            nextafter(b: Operand): Tensor;
            /** `a != b` */
            not_equal(b: Operand): Tensor;
            /** `a != b` */
            ne(b: Operand): Tensor;
            /** `a` to the power of `b` */
            pow(b: Operand): Tensor;
            /** what floor division leaves, with the sign of `b` */
            remainder(b: Operand): Tensor;
            /** what floor division leaves, with the sign of `b` */
            mod(b: Operand): Tensor;
            /** `a - b` */
            subtract(b: Operand): Tensor;
            /** `a - b` */
            sub(b: Operand): Tensor;
            /** `a`, limited to the range from `b` to `c` */
            clip(b: Operand, c: Operand): Tensor;
            /** `b` where `a` is not zero, and `c` elsewhere */
            where(b: Operand, c: Operand): Tensor;
        }
        /** A recorded function of tensors, which runs again as one command, without building its expressions anew. It suits the loop of a solver. */
        class TensorGraph {
            constructor(properties?: Partial<TensorGraph>);
            /** Starts a recording. */
            static 'new'(context: Context): TensorGraph;
        }
        interface TensorGraph extends GObject.Object {
            /** Adds an input, and returns the tensor that stands for it in the recording. */
            add_input(dtype?: DtypeLike, shape?: number[] | number | null): Tensor;
            add_input(named: {dtype?: DtypeLike, shape?: number[] | number | null}): Tensor;
            add_input(dtype: DtypeLike, named: {shape?: number[] | number | null}): Tensor;
            /** Issues the recorded function, and returns its results at once. With @repeat above 1 it runs that often, and each output becomes the input at the same position for the next round. Further inputs stay as they are. */
            run(inputs: Operand[] | null, repeat: number): Tensor[];
            /** Says what the function returns, and ends the recording. */
            set_outputs(outputs: Tensor[]): boolean;
        }
        /** The right to end an event, with which an application holds commands back. */
        class UserEvent {
            constructor(properties?: Partial<UserEvent>);
            /** Makes a user event. It belongs to no context. */
            static 'new'(): UserEvent;
        }
        interface UserEvent extends GObject.Object {
            /** Ends the event. */
            complete(reason?: GLib.Error | null): boolean;
            /** Gets the event to wait for. Take a reference to use it after @self is dropped. */
            get_event(): Event;
        }
        /** A kernel argument that a plain value cannot express: a number with a stated type, a list, the members of a struct, typed data, an amount of local memory, or a null pointer. Pass it in a #GValue to [method@Gocl.Kernel.set_arguments]. */
        class Value {
            constructor(properties?: Partial<Value>);
            /** Converts @numbers to @type. This is for arguments whose type Gocl cannot know, as in SPIR-V. */
            static 'new'(type: ElementType | (string & {}), numbers: Argument): Value;
            /** Makes a value from typed memory, such as a NumPy scalar or a typed array. Its numbers are converted to a declared scalar, vector or array. For a struct it must have the declared layout already. */
            static new_data(element: DataType, bytes: Data): Value;
            /** Makes the value of a vector, of an array, or of a struct from its members in order. Each item is converted to the declared type when the value is used, and may be a list or a struct itself. */
            static new_list(items?: Argument[] | null): Value;
            /** Makes the value of a `local` pointer. */
            static new_local(size: number): Value;
            /** Makes a null `global` or `constant` pointer, for bindings that cannot put one in a #GValue. */
            static new_null(): Value;
            /** Like gocl_value_new_list(), for the members of a struct in any order. All must be given; of a union, only one. */
            static new_struct(names: string[], members?: Argument[] | null): Value;
            /** Like gocl_value_new(), with the numbers in an array. */
            static new_vector(type: ElementType | (string & {}), numbers: Argument[]): Value;
        }
        interface Value {
            /** Copies a value. */
            copy(): Value;
            /** Frees a value. */
            free(): void;
        }
        /** What a kernel reads outside an image. */
        enum AddressingMode {
            NONE = 0,
            CLAMP_TO_EDGE = 1,
            CLAMP = 2,
            REPEAT = 3,
            MIRRORED_REPEAT = 4,
        }
        /** How an overlay's colour mixes with the colour below. All but the last are those of CSS. */
        enum BlendMode {
            NORMAL = 0,
            MULTIPLY = 1,
            SCREEN = 2,
            OVERLAY = 3,
            DARKEN = 4,
            LIGHTEN = 5,
            COLOR_DODGE = 6,
            COLOR_BURN = 7,
            HARD_LIGHT = 8,
            SOFT_LIGHT = 9,
            DIFFERENCE = 10,
            EXCLUSION = 11,
            ADD = 12,
        }
        /** What kernels do with a memory. The host may always read and write it. */
        enum BufferFlags {
            READ_WRITE = 1,
            WRITE_ONLY = 2,
            READ_ONLY = 4,
        }
        /** The channels of a pixel, in the order of memory. The values are OpenCL's. */
        enum ChannelOrder {
            R = 4272,
            A = 4273,
            RG = 4274,
            RA = 4275,
            RGB = 4276,
            RGBA = 4277,
            BGRA = 4278,
            ARGB = 4279,
            INTENSITY = 4280,
            LUMINANCE = 4281,
            RX = 4282,
            RGX = 4283,
            RGBX = 4284,
            DEPTH = 4285,
            SRGB = 4287,
            SRGBX = 4288,
            SRGBA = 4289,
            SBGRA = 4290,
            ABGR = 4291,
        }
        /** How a channel is stored. The values are OpenCL's. */
        enum ChannelType {
            SNORM_INT8 = 4304,
            SNORM_INT16 = 4305,
            UNORM_INT8 = 4306,
            UNORM_INT16 = 4307,
            UNORM_SHORT_565 = 4308,
            UNORM_SHORT_555 = 4309,
            UNORM_INT_101010 = 4310,
            SIGNED_INT8 = 4311,
            SIGNED_INT16 = 4312,
            SIGNED_INT32 = 4313,
            UNSIGNED_INT8 = 4314,
            UNSIGNED_INT16 = 4315,
            UNSIGNED_INT32 = 4316,
            HALF_FLOAT = 4317,
            FLOAT = 4318,
            UNORM_INT_101010_2 = 4320,
        }
        /** The channels that a curve changes. */
        enum CurveChannel {
            RGB = 0,
            RED = 1,
            GREEN = 2,
            BLUE = 3,
            ALPHA = 4,
        }
        /** What a [struct@Gocl.DataType] describes. */
        enum DataKind {
            OPAQUE = 0,
            NUMBER = 1,
            ARRAY = 2,
            STRUCT = 3,
        }
        /** A kind of device, or a way to choose devices. */
        enum DeviceType {
            DEFAULT = 0,
            CPU = 1,
            GPU = 2,
            ACCELERATOR = 3,
            ALL = 4,
        }
        /** The axes of a picture that an operation works along. */
        enum Direction {
            HORIZONTAL = 0,
            VERTICAL = 1,
            BOTH = 2,
        }
        /** The type of a tensor's elements. */
        enum Dtype {
            AUTO = 0,
            BOOL = 1,
            INT8 = 2,
            INT16 = 3,
            INT32 = 4,
            INT64 = 5,
            UINT8 = 6,
            UINT16 = 7,
            UINT32 = 8,
            UINT64 = 9,
            FLOAT16 = 10,
            FLOAT32 = 11,
            FLOAT64 = 12,
            COMPLEX64 = 13,
            COMPLEX128 = 14,
        }
        namespace Dtype {
            /** Gets NumPy's name for @dtype. */
            function get_name(dtype: DtypeLike): string | null;
            /** Gets the size of one element. */
            function get_size(dtype: DtypeLike): number;
            /** Tells whether tensors on @context can have @dtype. float64 and complex128 need devices that have doubles. */
            function is_supported(dtype: DtypeLike, context: Context): boolean;
            /** Finds a type by its name. "int8" and "int16" are NumPy's integers, and not OpenCL's vectors. */
            function parse(name: string): [boolean, Dtype];
            /** Finds the type of the sum of two tensors, by the rules of NumPy 2. */
            function promote(dtype: DtypeLike, other: DtypeLike): Dtype;
        }
        /** What a warp finds outside its input. */
        enum EdgeMode {
            TRANSPARENT = 0,
            REPEAT = 1,
        }
        /** The codes of %GOCL_ERROR. */
        class Error {
            constructor(properties: {code: number, message: string});
            static readonly GENERAL: 0;
            static readonly LOAD_PROGRAM: 1;
            static readonly CREATE_PROGRAM: 2;
            static readonly BUILD_PROGRAM: 3;
            static readonly CREATE_KERNEL: 4;
            static readonly NO_DEVICE: 5;
            static readonly INVALID_ARGUMENT: 6;
            static readonly OUT_OF_MEMORY: 7;
            static readonly UNSUPPORTED: 8;
            static readonly TOO_LARGE: 9;
            static readonly DEPENDENCY: 10;
            static readonly DEVICE_LOST: 11;
            static readonly OUT_OF_BOUNDS: 12;
        }
        interface Error extends GLib.Error {}
        /** Where an event stands. It changes once. */
        enum EventStatus {
            PENDING = 0,
            COMPLETE = 1,
            FAILED = 2,
            CANCELLED = 3,
        }
        /** The kinds of discrete Fourier transform. */
        enum Fft {
            FORWARD = 0,
            INVERSE = 1,
            REAL = 2,
            REAL_INVERSE = 3,
            HERMITIAN = 4,
            HERMITIAN_INVERSE = 5,
        }
        /** How a Fourier transform is scaled. */
        enum FftNorm {
            BACKWARD = 0,
            ORTHO = 1,
            FORWARD = 2,
        }
        /** What a kernel reads between the centres of pixels. */
        enum FilterMode {
            NEAREST = 0,
            LINEAR = 1,
        }
        /** How an image is tied to a GL texture. */
        enum GLSharing {
            NONE = 0,
            NATIVE = 1,
            COPY = 2,
        }
        /** The dimensions of an image. */
        enum ImageType {
            IMAGE2D = 0,
            IMAGE3D = 1,
            IMAGE2D_ARRAY = 2,
            IMAGE1D = 3,
            IMAGE1D_ARRAY = 4,
            IMAGE1D_BUFFER = 5,
        }
        /** How a warp finds the colour between pixels. */
        enum Interpolation {
            NEAREST = 0,
            BILINEAR = 1,
            CUBIC = 2,
        }
        /** What the application does with mapped memory. */
        enum MapFlags {
            READ = 1,
            WRITE = 2,
            OVERWRITE = 4,
        }
        /** Options of gocl_queue_migrate_buffers(). */
        enum MigrateFlags {
            NONE = 0,
            TO_HOST = 1,
            DISCARD = 2,
        }
        /** What gocl_tensor_pad() puts around a tensor. */
        enum PadMode {
            CONSTANT = 0,
            EDGE = 1,
            REFLECT = 2,
            WRAP = 3,
        }
        /** How pixels are stored. Channels are named in the order of their addresses, and wider ones have the host's byte order. Alpha is straight unless the name says otherwise. */
        enum PixelFormat {
            GRAY8 = 0,
            GRAY_ALPHA8 = 1,
            RGB8 = 2,
            BGR8 = 3,
            RGBA8 = 4,
            BGRA8 = 5,
            ARGB8 = 6,
            ABGR8 = 7,
            GRAY16 = 8,
            GRAY_ALPHA16 = 9,
            RGB16 = 10,
            BGR16 = 11,
            RGBA16 = 12,
            BGRA16 = 13,
            ARGB16 = 14,
            ABGR16 = 15,
            GRAY_HALF = 16,
            GRAY_ALPHA_HALF = 17,
            RGB_HALF = 18,
            BGR_HALF = 19,
            RGBA_HALF = 20,
            BGRA_HALF = 21,
            ARGB_HALF = 22,
            ABGR_HALF = 23,
            GRAY_FLOAT = 24,
            GRAY_ALPHA_FLOAT = 25,
            RGB_FLOAT = 26,
            BGR_FLOAT = 27,
            RGBA_FLOAT = 28,
            BGRA_FLOAT = 29,
            ARGB_FLOAT = 30,
            ABGR_FLOAT = 31,
            RGBX8 = 32,
            BGRX8 = 33,
            XRGB8 = 34,
            XBGR8 = 35,
            RGBA8_PREMULTIPLIED = 36,
            BGRA8_PREMULTIPLIED = 37,
            ARGB8_PREMULTIPLIED = 38,
            NV12 = 39,
            I420 = 40,
            YUY2 = 41,
            P010 = 42,
        }
        namespace PixelFormat {
            /** Finds the usual format of an array of pixels. */
            function find(dtype: DtypeLike, n_channels: number): [boolean, PixelFormat];
            /** Gets the type in which a format stores each channel. */
            function get_dtype(format: PixelFormat | PixelFormatName): Dtype;
            /** Counts the channels of a pixel, with an unused one. A YUV format has three. */
            function get_n_channels(format: PixelFormat | PixelFormatName): number;
            /** Gets the name of a format, which is its nick. */
            function get_name(format: PixelFormat | PixelFormatName): string | null;
            /** Tells whether pixels of a format can be transparent. */
            function has_alpha(format: PixelFormat | PixelFormatName): boolean;
            /** Tells whether a format stores luma and chroma. */
            function is_yuv(format: PixelFormat | PixelFormatName): boolean;
        }
        /** Options of gocl_queue_new(). */
        enum QueueFlags {
            NONE = 0,
            PROFILING = 1,
        }
        /** Options of gocl_tensor_reduce(). */
        enum ReduceFlags {
            NONE = 0,
            KEEP_DIMS = 1,
            EXACT_AXES = 2,
        }
        /** A way to combine the elements along some axes of a tensor. */
        enum Reduction {
            SUM = 0,
            PROD = 1,
            MIN = 2,
            MAX = 3,
            MEAN = 4,
            VAR = 5,
            STD = 6,
            ANY = 7,
            ALL = 8,
            COUNT_NONZERO = 9,
            ARGMIN = 10,
            ARGMAX = 11,
        }
        /** How a picture is resized. All but the first take every pixel into account when they shrink. */
        enum ResizeFilter {
            NEAREST = 0,
            BILINEAR = 1,
            CUBIC = 2,
            LANCZOS = 3,
            AREA = 4,
        }
        /** Other names for the first codes of [error@Gocl.Error]. */
        class ResourcesError {
            constructor(properties: {code: number, message: string});
            static readonly GENERAL: 0;
            static readonly LOAD_PROGRAM: 1;
            static readonly CREATE_PROGRAM: 2;
            static readonly BUILD_PROGRAM: 3;
            static readonly CREATE_KERNEL: 4;
        }
        interface ResourcesError extends GLib.Error {}
        /** How much a message of the compiler matters. */
        enum Severity {
            NOTE = 0,
            WARNING = 1,
            ERROR = 2,
        }
        /** An element-wise function of the operands `a`, `b` and `c`, named as in the Python array API standard. */
        enum TensorOp {
            ABS = 0,
            ACOS = 1,
            ACOSH = 2,
            ANGLE = 3,
            ASIN = 4,
            ASINH = 5,
            ATAN = 6,
            ATANH = 7,
            BITWISE_INVERT = 8,
            CBRT = 9,
            CEIL = 10,
            CONJ = 11,
            COS = 12,
            COSH = 13,
            ERF = 14,
            EXP = 15,
            EXP2 = 16,
            EXPM1 = 17,
            FLOOR = 18,
            IMAG = 19,
            ISFINITE = 20,
            ISINF = 21,
            ISNAN = 22,
            LOG = 23,
            LOG10 = 24,
            LOG1P = 25,
            LOG2 = 26,
            LOGICAL_NOT = 27,
            NEGATIVE = 28,
            POSITIVE = 29,
            REAL = 30,
            RECIPROCAL = 31,
            ROUND = 32,
            SIGN = 33,
            SIGNBIT = 34,
            SIN = 35,
            SINH = 36,
            SQRT = 37,
            SQUARE = 38,
            TAN = 39,
            TANH = 40,
            TRUNC = 41,
            ADD = 42,
            ATAN2 = 43,
            BITWISE_AND = 44,
            BITWISE_LEFT_SHIFT = 45,
            BITWISE_OR = 46,
            BITWISE_RIGHT_SHIFT = 47,
            BITWISE_XOR = 48,
            COMPLEX = 49,
            COPYSIGN = 50,
            DIVIDE = 51,
            EQUAL = 52,
            FLOOR_DIVIDE = 53,
            GREATER = 54,
            GREATER_EQUAL = 55,
            HYPOT = 56,
            LESS = 57,
            LESS_EQUAL = 58,
            LOGADDEXP = 59,
            LOGICAL_AND = 60,
            LOGICAL_OR = 61,
            LOGICAL_XOR = 62,
            MAXIMUM = 63,
            MINIMUM = 64,
            MULTIPLY = 65,
            NEXTAFTER = 66,
            NOT_EQUAL = 67,
            POW = 68,
            REMAINDER = 69,
            SUBTRACT = 70,
            CLIP = 71,
            WHERE = 72,
        }
        namespace TensorOp {
            /** Counts the operands of @op. */
            function get_arity(op: TensorOp): number;
            /** Gets the name that the Python array API standard has for @op, or else NumPy's. A binding can make a method for each value of [enum@Gocl.TensorOp] from this and gocl_tensor_op_get_arity(). */
            function get_name(op: TensorOp): string | null;
        }
        /** How the colours of a YUV format follow from red, green and blue. */
        enum YuvMatrix {
            BT601 = 0,
            BT709 = 1,
            BT2020 = 2,
        }
        /** The codes that a YUV format uses. */
        enum YuvRange {
            LIMITED = 0,
            FULL = 1,
        }
        /** Decides whether a blocking call goes on waiting. */
        type InterruptFunc = () => boolean;
        /** Receives the progress of a long operation. */
        type ProgressFunc = (fraction: number) => void;
        const MAJOR_VERSION: number;
        const MICRO_VERSION: number;
        const MINOR_VERSION: number;
        /** Allocates bytes for the caller to fill, and then to write to a device. Their content starts out undefined. They come from the pool that reads use, so the call returns at once at any size. */
        function allocate_bytes(size: number): GLib.Bytes;
        /** Removes every entry, those of this process's latest builds too. Running programs are not affected. */
        function cache_clear_sync(): boolean;
        /** Gets the cache's folder, which is `gocl` in the user's cache folder. It may not exist yet. */
        function cache_dup_path(): string;
        /** Returns when the entries of this process's builds are written. Without this call they are written in the background, which may go on after the process has ended. */
        function cache_flush_sync(): void;
        /** Gets the size that the cache stays below: 256 MiB, or as many as `GOCL_CACHE_SIZE` says. */
        function cache_get_max_size(): number;
        /** Tells whether built programs are kept on disk. They are, unless `GOCL_CACHE` is `0`. See also [property@Gocl.Program:use-cache]. */
        function cache_is_enabled(): boolean;
        /** Counts what is in the cache's folder. */
        function cache_measure_sync(): [boolean, number, number];
        /** Picks the compiler's messages out of a text. */
        function diagnostic_parse_log(log: string): Diagnostic[];
        /** Gets NumPy's name for @dtype. */
        function dtype_get_name(dtype: DtypeLike): string | null;
        /** Gets the size of one element. */
        function dtype_get_size(dtype: DtypeLike): number;
        /** Tells whether tensors on @context can have @dtype. float64 and complex128 need devices that have doubles. */
        function dtype_is_supported(dtype: DtypeLike, context: Context): boolean;
        /** Finds a type by its name. "int8" and "int16" are NumPy's integers, and not OpenCL's vectors. */
        function dtype_parse(name: string): [boolean, Dtype];
        /** Finds the type of the sum of two tensors, by the rules of NumPy 2. */
        function dtype_promote(dtype: DtypeLike, other: DtypeLike): Dtype;
        /** Tells why the latest call on this thread failed, of the four that have no #GError: gocl_program_new(), gocl_program_new_from_file_sync(), gocl_program_build_sync() and gocl_program_get_kernel(). */
        function error_get_last(): GLib.Error | null;
        /** Gets the domain of Gocl's errors. */
        function error_quark(): number;
        /** Gets what gocl_set_io_priority() has set on the calling thread. */
        function get_io_priority(): number;
        /** Gets the first number of the version of the library that is loaded. That may be later than the headers that the program was compiled with. */
        function get_major_version(): number;
        /** Gets the third number of the version of the library that is loaded. That may be later than the headers that the program was compiled with. */
        function get_micro_version(): number;
        /** Gets the second number of the version of the library that is loaded. That may be later than the headers that the program was compiled with. */
        function get_minor_version(): number;
        /** Lists the devices of all platforms, in the order that `GOCL_DEVICE` counts. If there is none, the error is %GOCL_ERROR_NO_DEVICE and says what to install. */
        function list_devices(cancellable?: Gio.Cancellable | null): Promise<DeviceInfo[]>;
        function list_devices(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        /** Finishes gocl_list_devices(). */
        function list_devices_finish(result: Gio.AsyncResult): DeviceInfo[];
        /** The blocking form of gocl_list_devices(). */
        function list_devices_sync(cancellable?: Gio.Cancellable | null): DeviceInfo[];
        /** Lists all platforms, those without devices too. The list is empty if no driver is installed. */
        function list_platforms(cancellable?: Gio.Cancellable | null): Promise<PlatformInfo[]>;
        function list_platforms(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        /** Finishes gocl_list_platforms(). */
        function list_platforms_finish(result: Gio.AsyncResult): PlatformInfo[];
        /** The blocking form of gocl_list_platforms(). */
        function list_platforms_sync(cancellable?: Gio.Cancellable | null): PlatformInfo[];
        /** Finds the usual format of an array of pixels. */
        function pixel_format_find(dtype: DtypeLike, n_channels: number): [boolean, PixelFormat];
        /** Gets the type in which a format stores each channel. */
        function pixel_format_get_dtype(format: PixelFormat | PixelFormatName): Dtype;
        /** Counts the channels of a pixel, with an unused one. A YUV format has three. */
        function pixel_format_get_n_channels(format: PixelFormat | PixelFormatName): number;
        /** Gets the name of a format, which is its nick. */
        function pixel_format_get_name(format: PixelFormat | PixelFormatName): string | null;
        /** Tells whether pixels of a format can be transparent. */
        function pixel_format_has_alpha(format: PixelFormat | PixelFormatName): boolean;
        /** Tells whether a format stores luma and chroma. */
        function pixel_format_is_yuv(format: PixelFormat | PixelFormatName): boolean;
        /** Tells of the nodes that were left out at the start, or have been lost since. The other devices work all the same. The error is %GOCL_ERROR_NO_DEVICE, and has a line with the address and the cause for each such node. */
        function remotes_check(): boolean;
        /** Gets the descriptor of the process's standard input. */
        function remotes_get_stdin(): number;
        /** Makes Gocl ignore the variable `GOCL_REMOTES` in this process. Nodes that are named with gocl_remotes_set() are still used, whether that is called before or after. */
        function remotes_ignore_environment(): boolean;
        /** Names the devices on other machines that this process uses, in place of those in the variable `GOCL_REMOTES`. Each host runs `pocld`. The port is 10998 and the device 0, unless given. */
        function remotes_set(remotes?: string[] | null): boolean;
        /** Sets how long a node may leave Gocl without an answer, in place of the variable `GOCL_REMOTE_TIMEOUT` or the default of 10 seconds. It can be changed at any time. */
        function remotes_set_timeout(milliseconds: number): boolean;
        /** Gets %GOCL_RESOURCES_ERROR. */
        function resources_error_quark(): number;
        /** Sets the priority of all commands that the calling thread issues from now on. While it is %G_PRIORITY_DEFAULT, a command gets the [property@Gocl.Queue:priority] of its queue. */
        function set_io_priority(priority: number): number;
        /** Gives the slot of that name, to use in place of a value in the steps of a graph. */
        function slot(name: string): Slot;
        /** Counts the operands of @op. */
        function tensor_op_get_arity(op: TensorOp): number;
        /** Gets the name that the Python array API standard has for @op, or else NumPy's. A binding can make a method for each value of [enum@Gocl.TensorOp] from this and gocl_tensor_op_get_arity(). */
        function tensor_op_get_name(op: TensorOp): string | null;
    }
}
