// Made from Gocl-1.0.gir by "make update-typescript". Do not edit.

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';
    import type GLib from 'gi://GLib';
    import type GObject from 'gi://GObject';

    export namespace Gocl {
        /** Bytes on the devices of a context. */
        class Buffer {
            constructor(properties?: Partial<Buffer>);
            /** Makes a buffer that reads as zeros. A size above [property@Gocl.Device:max-allocation-size] is %GOCL_ERROR_TOO_LARGE. */
            static 'new'(context: Context, flags: BufferFlags, size: number): Buffer;
            /** Makes a buffer and starts writing @bytes to it. It can be used at once. If the write fails, commands that need the content fail with %GOCL_ERROR_DEPENDENCY. */
            static new_from_bytes(context: Context, flags: BufferFlags, bytes: Data): Buffer;
        }
        interface Buffer extends GObject.Object {
            /** The context that the buffer belongs to. */
            readonly context: Context;
            /** What kernels do with the buffer. */
            readonly flags: BufferFlags;
            /** The size in bytes. */
            readonly size: number;
            /** Frees the device's memory without waiting for the last reference to go, which in a script may take long. Commands already issued run as usual; later ones fail. Closing twice does nothing. */
            close(): void;
            /** Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the memory has yet to be allocated. Gocl does not order what is done with the handle. */
            get_buffer_sync(): number;
            /** Gets the context that the buffer belongs to. */
            get_context(): Context;
            /** Gets what gocl_buffer_set_element_type() has set. */
            get_element_type(): string | null;
            /** Gets what kernels do with the buffer. */
            get_flags(): BufferFlags;
            /** Gets the buffer's size. */
            get_size(): number;
            /** Checks for gocl_buffer_close(). */
            is_closed(): boolean;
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
            /** Says what the buffer holds. Passing it for a pointer to another scalar type, or to a vector of that, is then an error. A buffer with no type, or with "uchar", is bytes and fits any pointer. */
            set_element_type(type?: ElementType | (string & {}) | null): boolean;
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
            /** The blocking form of gocl_context_new(). */
            static new_sync(device_type: DeviceType, cancellable?: Gio.Cancellable | null): Context;
            /** Makes a context over the devices of @device_type on the first platform that has any. Starting a driver takes hundreds of milliseconds, so this is done on another thread. */
            static 'new'(device_type: DeviceType, cancellable?: Gio.Cancellable | null): Promise<Context>;
            static 'new'(device_type: DeviceType, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface Context extends GObject.Object {
            /** Compares two contexts. */
            equal(other: Context): boolean;
            /** Gets the OpenCL handle, which is valid as long as @self. */
            get_context(): number;
            /** Gets one of the context's devices. Each call gives a new object: compare them with gocl_device_equal(). */
            get_device_by_index(index: number): Device;
            /** Counts the context's devices. */
            get_num_devices(): number;
        }
        /** A processor that runs kernels, as part of a [class@Gocl.Context]. */
        class Device {
            constructor(properties?: Partial<Device>);
        }
        interface Device extends GObject.Object {
            /** The width of a `size_t` in kernels, in bits. */
            readonly address_bits: number;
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
            /** Gets the context that the device is part of. */
            get_context(): Context;
            /** Gets the queue that is used where none is named. Each call gives a new object for the same queue. */
            get_default_queue(): Queue;
            /** Gets the kind of the device. */
            get_device_type(): DeviceType;
            /** Gets the OpenCL handle, which is valid as long as @self. */
            get_id(): number;
            /** Gets the device's name. */
            get_name(): string;
            /** Checks for an OpenCL extension. */
            has_extension(extension: string): boolean;
        }
        /** The end of a command: something to wait for, to cancel, or to put in another command's wait list. */
        class Event {
            constructor(properties?: Partial<Event>);
        }
        interface Event extends GObject.Object {
            /** Cancels the command, unless it has ended. If it has not reached the driver, it never runs. Otherwise it runs to its end and its result is dropped. Either way the event ends now, and commands that have it in their wait lists fail with %GOCL_ERROR_DEPENDENCY. */
            cancel(): void;
            /** Gets what was read. The event must have ended; if it failed, this returns its error. */
            get_bytes(): GLib.Bytes;
            /** Looks at the event without waiting. To learn why it failed, wait for it. */
            get_status(): EventStatus;
            /** Waits for the event without blocking. Any number of waits may be made, at any time. */
            wait(cancellable?: Gio.Cancellable | null): Promise<boolean>;
            wait(cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_event_wait(). */
            wait_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_event_wait(). */
            wait_sync(cancellable?: Gio.Cancellable | null): boolean;
        }
        /** Reusable memory on the host, which a device reads and writes with no copy in between. */
        class HostMemory {
            constructor(properties?: Partial<HostMemory>);
            /** Finishes gocl_host_memory_new(). */
            static new_finish(result: Gio.AsyncResult): HostMemory;
            /** The blocking form of gocl_host_memory_new(). */
            static new_sync(context: Context, size: number, cancellable?: Gio.Cancellable | null): HostMemory;
            /** Allocates host memory, filled with zeros, on another thread. */
            static 'new'(context: Context, size: number, cancellable?: Gio.Cancellable | null): Promise<HostMemory>;
            static 'new'(context: Context, size: number, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface HostMemory extends GObject.Object {
            /** Gets a view of the memory, not a copy: unlike other #GBytes, its content changes. The view keeps the memory alive. */
            get_bytes(): GLib.Bytes;
            /** Gets its size. */
            get_size(): number;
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
            /** Gets an argument's whole declaration, as in "global const float *x". */
            dup_argument_declaration(index: number): string | null;
            /** Finds an argument by its name. The error for a wrong name lists the right ones. */
            find_argument(name: string): number;
            /** Gets an argument's name. */
            get_argument_name(index: number): string | null;
            /** Gets an argument's type without its qualifiers, as in "float4*". */
            get_argument_type(index: number): string | null;
            /** Gets an OpenCL handle for the application's own calls, which is valid as long as @self. Gocl's launches do not use it, so arguments set on one side are not seen on the other. */
            get_kernel(): number;
            /** Gets the name of the kernel function. */
            get_name(): string;
            /** Counts the arguments that the kernel declares. */
            get_num_arguments(): number;
            /** Gets the program that the kernel is part of. */
            get_program(): Program;
            /** Runs the kernel with the arguments it has now. For a wait list, see gocl_queue_launch(). */
            run(queue: Queue | null, range: RangeLike, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            run(queue: Queue | null, range: RangeLike, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_kernel_run(). */
            run_finish(result: Gio.AsyncResult): boolean;
            /** Runs the kernel over one dimension. A mistake gives a failed event. */
            run_in_device(device: Device, global_work_size: number, local_work_size: number, event_wait_list?: Event[] | null): Event;
            /** The blocking form of gocl_kernel_run_in_device(). */
            run_in_device_sync(device: Device, global_work_size: number, local_work_size: number, event_wait_list?: Event[] | null): boolean;
            /** The blocking form of gocl_kernel_run(). */
            run_sync(queue: Queue | null, range: RangeLike, cancellable?: Gio.Cancellable | null): boolean;
            /** Sets a scalar, vector or struct from its bytes. Pointers take a [class@Gocl.Buffer] instead. */
            set_argument(index: number, buffer?: Data | number[] | null): boolean;
            /** Sets a `global` or `constant` pointer. */
            set_argument_buffer(index: number, buffer?: Buffer | null): boolean;
            /** Like gocl_kernel_set_argument_value(), by name. */
            set_argument_by_name(name: string, value: Argument): boolean;
            /** Sets a scalar or a vector from integers, which are converted to the declared type. For a struct or a typedef they are passed as they are. */
            set_argument_int32(index: number, buffer: number[]): boolean;
            /** Sets a `local` pointer. */
            set_argument_local(index: number, size: number): boolean;
            /** Sets an argument. The declared type decides what @value may hold: */
            set_argument_value(index: number, value: Argument): boolean;
            /** Sets all arguments, each as gocl_kernel_set_argument_value() does. On error none is changed. */
            set_arguments(values?: Argument[] | null): boolean;
        }
        /** OpenCL C source and, once it is built, its kernels. */
        class Program {
            constructor(properties?: Partial<Program>);
            /** Finishes gocl_program_new_from_file(). */
            static new_from_file_finish(result: Gio.AsyncResult): Program;
            /** The blocking form of gocl_program_new_from_file(). */
            static new_from_file_sync(context: Context, filename: string): Program;
            /** Makes a program from source. It has yet to be built. */
            static 'new'(context: Context, sources: string[]): Program;
            /** Makes a program from a file. It has yet to be built. */
            static new_from_file(context: Context, file: Gio.File | string, cancellable?: Gio.Cancellable | null): Promise<Program>;
            static new_from_file(context: Context, file: Gio.File | string, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
        }
        interface Program extends GObject.Object {
            /** The context whose devices the program is built for. */
            readonly context: Context;
            /** Builds the program for all devices of its context, on another thread. If that fails, the error is %GOCL_ERROR_BUILD_PROGRAM and holds the compiler's log. */
            build(options?: string | null, cancellable?: Gio.Cancellable | null): Promise<boolean>;
            build(options: string | null, cancellable: Gio.Cancellable | null, callback: Gio.AsyncReadyCallback | null): void;
            /** Finishes gocl_program_build(). */
            build_finish(result: Gio.AsyncResult): boolean;
            /** The blocking form of gocl_program_build(). */
            build_sync(options?: string | null): boolean;
            /** Gets what the compiler said in the latest build: its errors, or the warnings of a good one. */
            dup_build_log(): string;
            /** Lists the program's kernels, sorted by name. There are none before it is built. */
            dup_kernel_names(): string[];
            /** Gets the context whose devices the program is built for. */
            get_context(): Context;
            /** Makes a kernel, which has arguments of its own. The error for a wrong name lists the right ones. */
            get_kernel(kernel_name: string): Kernel;
            /** Gets the OpenCL handle, which is valid until @self is built again or dropped. */
            get_program(): number;
        }
        /** The way of commands to a device. */
        class Queue {
            constructor(properties?: Partial<Queue>);
            /** Makes a further queue for @device. Each queue has a thread, from its first command on. */
            static 'new'(device: Device, flags: QueueFlags): Queue;
        }
        interface Queue extends GObject.Object {
            /** The device that the queue feeds. */
            readonly device: Device;
            /** Compares two queues. */
            equal(other: Queue): boolean;
            /** Gets the device that the queue feeds. */
            get_device(): Device;
            /** Gets the OpenCL handle, which is valid as long as @self. This blocks if the driver's queue has yet to be made. Gocl does not order what is done with the handle. */
            get_queue_sync(): number;
            /** Runs @kernel with the arguments it has now. New ones may be set at once. */
            launch(kernel: Kernel, range: RangeLike, wait?: Event[] | null): Event;
            /** Reads from @buffer. Once the event has ended, gocl_event_get_bytes() gives the data. */
            read_buffer(buffer: Buffer, offset: number, size: number, wait?: Event[] | null): Event;
            /** Reads from @buffer into a part of @host. */
            read_buffer_into(buffer: Buffer, offset: number, host: HostMemory, host_offset: number, size: number, wait?: Event[] | null): Event;
            /** Writes @bytes to @buffer. */
            write_buffer(buffer: Buffer, offset: number, bytes: Data, wait?: Event[] | null): Event;
            /** Writes a part of @host to @buffer. */
            write_buffer_from(buffer: Buffer, offset: number, host: HostMemory, host_offset: number, size: number, wait?: Event[] | null): Event;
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
            /** Sets the size of the work-groups. It must divide the global size and fit the kernel and the device, which is checked at each launch. Without one, or with all 0, the kernel's `reqd_work_group_size` is used, or else the driver chooses. */
            set_local(local: number[]): boolean;
            /** Sets where `get_global_id()` starts counting. */
            set_offset(offset: number[]): boolean;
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
        /** A kernel argument that a plain value cannot express: a number with a stated type, an amount of local memory, or a null pointer. Pass it in a #GValue to [method@Gocl.Kernel.set_arguments]. */
        class Value {
            constructor(properties?: Partial<Value>);
            /** Converts @numbers to @type. This is for arguments whose type Gocl cannot know, such as a typedef. */
            static 'new'(type: ElementType | (string & {}), numbers: Argument): Value;
            /** Makes the value of a `local` pointer. */
            static new_local(size: number): Value;
            /** Makes a null `global` or `constant` pointer, for bindings that cannot put one in a #GValue. */
            static new_null(): Value;
        }
        interface Value {
            /** Copies a value. */
            copy(): Value;
            /** Frees a value. */
            free(): void;
        }
        /** What kernels do with a memory. The host may always read and write it. */
        enum BufferFlags {
            READ_WRITE = 1,
            WRITE_ONLY = 2,
            READ_ONLY = 4,
        }
        /** A kind of device, or a way to choose devices. */
        enum DeviceType {
            DEFAULT = 0,
            CPU = 1,
            GPU = 2,
            ACCELERATOR = 3,
            ALL = 4,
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
        }
        interface Error extends GLib.Error {}
        /** Where an event stands. It changes once. */
        enum EventStatus {
            PENDING = 0,
            COMPLETE = 1,
            FAILED = 2,
            CANCELLED = 3,
        }
        /** Options of gocl_queue_new(). */
        enum QueueFlags {
            NONE = 0,
        }
        const MAJOR_VERSION: number;
        const MICRO_VERSION: number;
        const MINOR_VERSION: number;
        /** Allocates bytes for the caller to fill, and then to write to a device. Their content starts out undefined. They come from the pool that reads use, so the call returns at once at any size. */
        function allocate_bytes(size: number): GLib.Bytes;
    }
}
