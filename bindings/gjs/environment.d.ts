// What tsc needs to check the overrides and the examples. It is not installed.

declare module 'gi://Gdk?version=4.0';
declare module 'gi://GdkPixbuf';
declare module 'gi://Gtk?version=4.0';
declare module 'system';

declare function print(...values: unknown[]): void;
declare function printerr(...values: unknown[]): void;

interface ImportMeta {
    url: string;
}

// To tsc, the functions of all legacy scripts are global.
declare const imports: {
    gi: {
        Gio: typeof import('gi://Gio').default,
        GLib: typeof import('gi://GLib').default,
        Gocl: typeof import('gi://Gocl').default,
    },
    overrides: {_Gocl: Record<string, typeof globalThis>},
    system: {gc(): void, refcount(object: unknown): number, version: number},
};

// The table in signatures.js.
declare var SIGNATURES: Signature[];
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
    kind: 'bytes' | 'file' | 'literal' | 'other' | 'range' | 'raw' | 'signed' | 'type' | 'unsigned'
        | 'value';
    isList: boolean;
    isNullable: boolean;
    isText?: boolean;
    bits?: number;
    enumeration?: string;
    struct?: string;
    fields?: string[];
}

// The ways to move one typed array to or from a buffer or an image.
interface Transfer {
    context: G.Context | null;
    read(cancellable: any): Promise<{toArray(): Uint8Array}>;
    write(queue: G.Queue, bytes: G.Data, wait: G.Event[]): G.Event;
    direct: ((queue: G.Queue, isRead: boolean, host: G.HostMemory, at: number) => G.Event) | null;
}
