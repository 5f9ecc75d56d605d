// The few sprites that only the site needs. A letter is a colour of the palette, and a dot is clear.

const PALETTE: Record<string, string> = {
  o: "#100a1a",
  w: "#fffce8",
  s: "#a8b0cc",
  t: "#5c6484",
  b: "#a06c3c",
  c: "#5c3822",
  y: "#ffe45c",
  g: "#f0a020",
  r: "#ec3868",
  q: "#a01848",
  f: "#f06420",
};

function draw(picture: string, swaps: Record<string, string> = {}): string {
  const rows = picture.trim().split(/\s+/);
  const paths = Object.entries({ ...PALETTE, ...swaps }).map(([letter, fill]) => {
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(new RegExp(`${letter}+`, "g"))].map(
        ({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`,
      ),
    );
    return `<path fill="${fill}" d="${runs.join("")}"/>`;
  });
  const box = `viewBox="0 0 ${rows[0]?.length} ${rows.length}" shape-rendering="crispEdges"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${box}>${paths.join("")}</svg>`;
}

const POTION = `
  ....oooo....
  ....obco....
  ...oooooo...
  ....osto....
  ...oswsto...
  ..oswsssto..
  .orwrrrrrqo.
  .orwrrrrrqo.
  .orrrrrrqqo.
  .oqrrrrqqqo.
  ..oqqqqqqo..
  ...oooooo...`;

const EMPTY_BAG = `
  ............
  ...oo..oo...
  ..ottootto..
  ...otttto...
  ....osso....
  ...otttto...
  ..otttttto..
  .ottttttoto.
  .otttttttto.
  .ototttttto.
  ..otttttto..
  ...oooooo...`;

const BRACERS = `
  ............
  oooooooooooo
  owsstoowssto
  obbbcoobbbco
  obybcoobybco
  obbbcoobbbco
  .obco..obco.
  .oyco..oyco.
  .obco..obco.
  .owto..owto.
  .oooo..oooo.
  ............`;

const COFFEE = `
  ...s...s....
  ..s...s.....
  ...s...s....
  ............
  .oooooooo...
  owccccccsooo
  owwwwwwssswo
  owwwwwwssoso
  owwwwwwssswo
  owwwwwsssooo
  .ossssstoo..
  ..oooooo....`;

const DRUMSTICK = `
  ......oooo..
  ....oogggbo.
  ...oggyygbbo
  ...ogyggbbco
  ..ogggggbbco
  ..obggbbbcco
  ..obbbbbcco.
  ..owbbccco..
  oowwsoooo...
  owwso.......
  oswso.......
  .ooo........`;

const SWORD = `
  .........ooo
  ........owwo
  .......owwso
  ......owwso.
  .oo..owwso..
  .oyoowwso...
  ..oywwso....
  ..oogso.....
  .obcoggo....
  obco.oogo...
  oyo....oo...
  oo..........`;

const STAR = `
  .....oo...w.
  ....oyyo....
  .w..owyo....
  oooowwyyoooo
  oyywwwyyyygo
  .oyywyyyygo.
  ..oyyyyygo..
  ..oyyyyggo..
  .oyyygggggo.
  .oygoooogggo
  .ogo....oogo
  .oo.......oo`;

/** In the order of the engine's starting items. */
export const ITEM_ICONS = [
  draw(EMPTY_BAG),
  draw(POTION),
  draw(BRACERS),
  draw(POTION, { r: "#f08820", q: "#a84410" }),
  draw(COFFEE),
  draw(DRUMSTICK),
  draw(SWORD),
  draw(STAR),
];

export const PICKAXE = draw(`
  ...oooooo.......
  ..oswwwwsoo.oo..
  ...oooosswsobco.
  .......ooswsco..
  .........oswso..
  ........obcswso.
  .......obcoosso.
  ......obco..osto
  .....obco...osto
  ....obco.....oto
  ...obco......oto
  ..obco.......oto
  .obco........oto
  obco..........o.
  oco.............
  .o..............`);

export const ORE = draw(`
  .....ooooo......
  ...oossssto.....
  ..ossywstttoo...
  .osstggtttssto..
  .osttttttsttto..
  osttttotttywtto.
  ostywttottggttoo
  ottggtttottttcto
  otttttygttttccco
  .oooooooooooooo.`);

export const TORCH = draw(`
  ....f...
  ...ff...
  ...fff..
  ..ffgf..
  .ffggff.
  .fggygf.
  ffgyygff
  fggwyggf
  .fywwyf.
  .oooooo.
  otssttto
  .otttto.
  ..obco..
  ..obco..
  .otttto.
  ..obco..
  ..obco..
  ...oo...`);
