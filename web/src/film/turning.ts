// A portrait looks at the viewer, and the film's Miner must look at its foe, who is on the right.
// As on a turning ball, columns on the near side are drawn twice and some on the far side are left
// out. That works for any hair and gear, so none needs a second drawing.

import type { Pixels } from "@dungeon-miners/sdk/internal/generated/protocol";

interface Turn {
  twice: number[];
  never: number[];
}

const COLUMNS = Array.from({ length: 64 }, (_, x) => x);

/** For each column of the turned picture, the portrait's column that it shows. */
const columnsOf = ({ twice, never }: Turn): number[] =>
  COLUMNS.flatMap((x) => (twice.includes(x) ? [x, x] : never.includes(x) ? [] : [x]));

const HEAD = columnsOf({
  twice: [16, 19, 21, 22, 23, 26],
  never: [30, 32, 35, 40, 41, 42, 47, 49, 51],
});
const TRUNK = columnsOf({ twice: [24, 26, 28], never: [34, 36, 38] });

/** The far eye's white moves from the right of its iris to the left, so that both eyes look one way. */
const EYES = { top: 24, bottom: 27, columns: HEAD.toSpliced(HEAD.indexOf(36), 4, 39, 36, 37, 38) };

/** The rear foot points backwards, until it is flipped. */
const FEET = { top: 56, columns: COLUMNS.map((x) => (x >= 17 && x <= 30 ? 48 - x : x)) };

const CLEAR = "0";

const rearranged = ({ palette, rows }: Pixels, columnsAt: (y: number) => number[]): Pixels => ({
  palette,
  rows: rows.map((row, y) =>
    columnsAt(y)
      .map((x) => row[x] ?? CLEAR)
      .join(""),
  ),
});

/** A portrait holds its weapon on the left, so all but the head is mirrored first. */
export const mirrored = (layer: Pixels): Pixels => rearranged(layer, () => COLUMNS.toReversed());

export const turnedHair = (layer: Pixels): Pixels => rearranged(layer, () => HEAD);

export const turnedHead = (layer: Pixels): Pixels =>
  rearranged(layer, (y) => (y >= EYES.top && y <= EYES.bottom ? EYES.columns : HEAD));

export const turnedBody = (layer: Pixels, knees: number): Pixels =>
  rearranged(mirrored(layer), (y) => (y < knees ? TRUNK : y < FEET.top ? COLUMNS : FEET.columns));
