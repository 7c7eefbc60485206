// SPDX-License-Identifier: LGPL-2.1-or-later

// The types of GLib that gocl.d.ts names, for a project that has no declarations of the platform.
// All other members of these modules are untyped.

declare module 'gi://GLib' {
    namespace GLib {
        interface Bytes {
            get_size(): number;
            toArray(): Uint8Array;
        }
        interface Error {
            code: number;
            message: string;
            matches(domain: unknown, code: number): boolean;
        }
        interface Variant {
            get_type_string(): string;
        }
    }
    const GLib: {Bytes: (new (data: Uint8Array | number[]) => GLib.Bytes) & Record<string, any>} &
        Record<string, any>;
    export default GLib;
}

declare module 'gi://GObject' {
    namespace GObject {
        interface Object {
            connect(signal: string, handler: (...args: any[]) => unknown): number;
            connect_after(signal: string, handler: (...args: any[]) => unknown): number;
            disconnect(handler: number): void;
        }
        interface ParamSpec {
            get_name(): string;
        }
        interface Value {
            get_gtype(): unknown;
        }
    }
    const GObject: any;
    export default GObject;
}

declare module 'gi://Gio' {
    namespace Gio {
        interface AsyncResult {
            get_source_object(): unknown;
        }
        interface Cancellable {
            cancel(): void;
            is_cancelled(): boolean;
        }
        interface File {
            get_basename(): string;
            get_uri(): string;
        }
        type AsyncReadyCallback = (source: any, result: AsyncResult) => void;
    }
    const Gio: any;
    export default Gio;
}
