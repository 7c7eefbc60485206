// What tsc needs to check the overrides and the examples. It is not installed.

declare module 'gi://Gdk?version=4.0';
declare module 'gi://GdkPixbuf';
declare module 'gi://GLibUnix';
declare module 'gi://GoclGst';
declare module 'gi://GoclGtk';
declare module 'gi://Gst';
declare module 'gi://Gtk?version=4.0';
declare module 'system';

declare function print(...values: unknown[]): void;
declare function printerr(...values: unknown[]): void;
declare class TextDecoder {
    decode(bytes: Uint8Array): string;
}

interface ImportMeta {
    url: string;
}

// To tsc, the functions of all legacy scripts are global.
declare const imports: {
    gi: {
        Gio: typeof import('gi://Gio').default,
        GLib: typeof import('gi://GLib').default,
        GObject: typeof import('gi://GObject').default,
        Gocl: typeof import('gi://Gocl').default,
    },
    overrides: {_Gocl: Record<string, typeof globalThis>},
    system: {gc(): void, refcount(object: unknown): number, version: number},
};

// The tables in signatures.js.
declare var SIGNATURES: Signature[];
declare var PROPERTIES: (Parameter & {owner: string})[];
declare var TENSOR_ALIASES: {alias: string, name: string}[];
interface Signature {
    owner: string;
    name: string;
    isMethod: boolean;
    parameters: Parameter[];
    finish: string | null;
    allocates: boolean;
}
interface Parameter {
    name: string;
    kind: 'boolean' | 'bytes' | 'callback' | 'dtype' | 'enum' | 'file' | 'instance' | 'literal'
        | 'number' | 'operand' | 'other' | 'range' | 'raw' | 'signed' | 'struct' | 'table' | 'text'
        | 'type' | 'unsigned' | 'value';
    type: string;
    isList: boolean;
    isNullable: boolean;
    bits?: number;
    default?: unknown;
    takesOne?: boolean;
}

// Checks and converts one value. It also gets the object and all arguments of the call.
type Converter = (value: any, what: string, self?: unknown, args?: any[]) => any;

// The ways to move one typed array to or from a buffer or an image.
interface Transfer {
    context: G.Context | null;
    read(cancellable: any): Promise<{toArray(): Uint8Array}>;
    write(queue: G.Queue, bytes: G.Data, wait: G.Event[]): G.Event;
    direct: ((queue: G.Queue, isRead: boolean, host: G.HostMemory, at: number) => G.Event) | null;
}

// calls.js keeps each introspected function under a second name, without the checks.
interface Originals {
    [name: `_original_${string}`]: (...args: any[]) => any;
}
declare module 'gi://Gocl' {
    namespace Gocl {
        interface Event extends Originals {}
        interface Graph extends Originals {}
        interface HostMemory extends Originals {}
        interface Kernel extends Originals {}
        interface Program extends Originals {}
        namespace HostMemory {
            const _original_new_over_bytes: typeof HostMemory.new_over_bytes;
        }
        namespace Tensor {
            const _original_apply: typeof Tensor.apply;
        }
        namespace Value {
            const _original_new_list: typeof Value.new_list;
            const _original_new_struct: typeof Value.new_struct;
        }
        const _original_allocate_bytes: typeof allocate_bytes;
        const _original_dtype_get_size: typeof dtype_get_size;
    }
}
