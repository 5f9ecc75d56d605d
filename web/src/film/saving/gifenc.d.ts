// The package has no types. These cover what is used of its ES module, which Node can import too.

declare module "gifenc/dist/gifenc.esm.js" {
  export type Palette = number[][];

  export interface FrameOptions {
    palette: Palette;
    delay: number;
    colorDepth: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function nearestColorIndex(palette: Palette, colour: number[]): number;
  export function GIFEncoder(): {
    writeFrame(inks: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
