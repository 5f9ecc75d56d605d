// The film's capitals. A browser would smooth a font's edges, and each browser in its own way.

import { COLOURS } from "./layout";
import { blank, type Image, memo, type Pen, rectangle, silhouette } from "./sprites";

const SHEETS = {
  ABCDEFGHIJKLM: `
    .##. ###. .##. ###. #### #### .##. #..# ### ..## #..# #... #...#
    #..# #..# #..# #..# #... #... #..# #..# .#. ...# #..# #... ##.##
    #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.#
    #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
    #..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...#
    #..# #..# #..# #..# #... #... #..# #..# .#. #..# #..# #... #...#
    #..# ###. .##. ###. #### #... .### #..# ### .##. #..# #### #...#`,
  NOPQRSTUVWXYZ: `
    #...# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# ####
    ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# #...# #...# ...#
    ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#.
    #.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##.
    #..## #..# #... #..# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. .#..
    #..## #..# #... #.#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #...
    #...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####`,
  "0123456789": `
    .###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
    ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
    ##.## ..##. ...## ...## ##.## ####. ####. ...## ##.## ##.##
    ##.## ..##. .###. .###. ##### ...## ##.## ..##. .###. .####
    ##.## ..##. ##... ...## ...## ...## ##.## ..##. ##.## ...##
    ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
    .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.`,
  "+-/#!?.,:' ": `
    ..... .... ..# .#.#. # .##. . .. . # ..
    ..#.. .... ..# .#.#. # #..# . .. . # ..
    ..#.. .... .#. ##### # ...# . .. # . ..
    ##### #### .#. .#.#. # ..#. . .. . . ..
    ..#.. .... .#. ##### # .#.. . .. . . ..
    ..#.. .... #.. .#.#. . .... . .# # . ..
    ..... .... #.. .#.#. # .#.. # #. . . ..`,
};

const TALL = 7;

const GLYPHS = new Map(
  Object.entries(SHEETS).flatMap(([characters, sheet]) => {
    const lines = sheet.trim().split(/\n\s*/);
    const rowsOf = (place: number): string[] => lines.map((line) => line.split(" ")[place] ?? "");
    return characters.split("").map((character, place) => [character, rowsOf(place)] as const);
  }),
);

const glyph = memo((character: string): Image => {
  const rows = GLYPHS.get(character) ?? ["."];
  const pen = blank(rows[0]?.length ?? 1, TALL);
  rows.forEach((row, y) => {
    for (const { index } of row.matchAll(/#/g)) rectangle(pen, "#fff", index, y, 1, 1);
  });
  return pen.canvas;
});

const glyphs = (text: string): Image[] => text.toUpperCase().split("").map(glyph);

export const widthOf = (text: string): number =>
  glyphs(text).reduce((sum, { width }) => sum + width + 1, -1);

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy] as const));

/** Each glyph with a black edge, by colour. */
const edged = memo((colour: string) =>
  memo((shape: Image): Image => {
    const pen = blank(shape.width + 2, TALL + 2);
    for (const [dx, dy] of AROUND) pen.drawImage(silhouette(shape, COLOURS.black), 1 + dx, 1 + dy);
    pen.drawImage(silhouette(shape, colour), 1, 1);
    return pen.canvas;
  }),
);

interface Style {
  colour?: string;
  /** What share of the text lies left of `x`. */
  align?: number;
  scale?: number;
}

export function write(pen: Pen, text: string, x: number, y: number, style: Style = {}): void {
  const { colour = COLOURS.white, align = 0.5, scale = 1 } = style;
  let left = Math.round(x - align * scale * widthOf(text));
  for (const shape of glyphs(text)) {
    const image = edged(colour)(shape);
    const [width, height] = [scale * image.width, scale * image.height];
    pen.drawImage(image, left - scale, Math.round(y) - scale, width, height);
    left += scale * (shape.width + 1);
  }
}
