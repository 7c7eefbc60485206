// SPDX-License-Identifier: LGPL-2.1-or-later

// What the overrides add for pictures.

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';
    import type GObject from 'gi://GObject';

    export namespace Gocl {
        type Dashed<S> = S extends `${infer A}_${infer B}` ? `${A}-${Dashed<B>}` : S;
        /** A member of an enum, or its name as in 'color-dodge'. */
        type Choice<E> = E[keyof E] | Dashed<Lowercase<keyof E & string>>;
        type PixelFormatName = Dashed<Lowercase<keyof typeof PixelFormat>>;
        type NumberList = TypedArray | (number | NumberList)[];

        interface PixelLayout {
            width: number;
            height: number;
            format: PixelFormat | PixelFormatName;
            /** The bytes from one row to the next. By default the rows have no padding. */
            stride?: number;
        }
        interface SaveOptions extends CommandOptions {
            /** For JPEG, from 0 to 100. */
            quality?: number;
            /** For PNG, from 0 to 9. For TIFF, the number of a codec. */
            compression?: number;
            progress?: ((fraction: number) => void) | null;
        }
        interface WarpOptions {
            interpolation?: Choice<typeof Interpolation>;
            edge?: Choice<typeof EdgeMode>;
        }

        interface Context {
            /** Makes a picture of a file, a GdkPixbuf, a GdkTexture or a tensor. */
            picture(source: string | Gio.File | GObject.Object, options?: CommandOptions): Promise<Picture>;
            picture(pixels: Data, options: PixelLayout & CommandOptions): Promise<Picture>;
        }

        interface Picture {
            readonly width: number;
            readonly height: number;
            readonly format: PixelFormatName;
            /** Reads the pixels, with no padding between the rows. */
            download<T extends TypedArray = TypedArray>(options?: CommandOptions & {into?: T}): Promise<T>;
            /** Replaces a file in one step. Its extension chooses the format. */
            save(file: string | Gio.File, options?: SaveOptions): Promise<void>;
            /** Gives a GdkPixbuf.Pixbuf. */
            to_pixbuf(options?: CommandOptions): Promise<any>;
            /** Gives a Gdk.Texture. */
            to_texture(options?: CommandOptions): Promise<any>;
            /** Computes an OpenCL expression of `p`, `x`, `y` and the named values. */
            map(expression: string, named?: Record<string, Picture | Tensor | number | number[] | Value>): Picture;
            toString(): string;

            // The operations that have defaults, or take names for an enum.
            bilateral(sigma?: number, range?: number): Picture;
            bilateral(named: {sigma?: number, range?: number}): Picture;
            color_matrix(matrix: NumberList): Picture;
            composite(overlay: Picture, x?: number, y?: number, mode?: Choice<typeof BlendMode>,
                opacity?: number): Picture;
            composite(overlay: Picture,
                named: {x?: number, y?: number, mode?: Choice<typeof BlendMode>, opacity?: number}): Picture;
            convert(format: Choice<typeof PixelFormat>): Picture;
            convolve(weights: NumberList, named?: {width?: number, offset?: number}): Picture;
            curves(points: NumberList, channel?: Choice<typeof CurveChannel>
                | {channel?: Choice<typeof CurveChannel>}): Picture;
            dilate(radius?: number): Picture;
            erode(radius?: number): Picture;
            flip(direction?: Choice<typeof Direction>): Picture;
            lut(table: NumberList | Tensor): Picture;
            median(radius?: number): Picture;
            resize(width: number, height?: number, filter?: Choice<typeof ResizeFilter>
                | {filter?: Choice<typeof ResizeFilter>}): Picture;
            resize(named: {width?: number, height?: number, filter?: Choice<typeof ResizeFilter>}): Picture;
            rotate(degrees: number, named?: WarpOptions & {expand?: boolean}): Picture;
            sharpen(sigma?: number, amount?: number, threshold?: number): Picture;
            sharpen(named: {sigma?: number, amount?: number, threshold?: number}): Picture;
            sobel(direction?: Choice<typeof Direction>): Picture;
            warp(matrix: NumberList, named?: WarpOptions & {width?: number, height?: number}): Picture;
        }
    }
}
