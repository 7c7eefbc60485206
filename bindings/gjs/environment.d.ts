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
    system: {gc(): void},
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
    kind: 'bytes' | 'file' | 'other' | 'range' | 'raw' | 'signed' | 'type' | 'unsigned' | 'value';
    isList: boolean;
    isNullable: boolean;
    struct?: string;
    fields?: string[];
}
