// What Home, Play, Stats and a Miner's page must show.

import type { Address } from "viem";
import {
  ARRIVING,
  DEAD,
  ESCAPED,
  EXPLORING,
  finaleOf,
  LAST_CHAMBER,
  type Miner,
  minerOf,
  moneyOf,
  mostToWin,
  type Truth,
  winOf,
} from "./truth";
import {
  about,
  ANY,
  type Check,
  CLASSES,
  clock,
  count,
  eth,
  nameOf,
  panel,
  phrase,
  plural,
  roughEth,
  statusOf,
  who,
  WORDS,
} from "./words";

const DAY = 86_400;

const having = (miners: Miner[], wanted: number): Miner[] =>
  miners.filter(({ status }) => status === wanted);

const latestDeaths = ({ miners }: Truth): RegExp[] =>
  having(miners, DEAD)
    .sort((a, b) => b.id + b.chamber - (a.id + a.chamber))
    .slice(0, 6)
    .map((miner) => phrase(nameOf(miner), statusOf(miner)));

/** The seconds until the open season can be closed. An empty one never can. */
export const untilClose = ({ books, lull, now }: Truth): number =>
  books.lastMintAt === 0n ? Infinity : Number(books.lastMintAt) + lull - now;

/** Whether the open season has a panel. An empty one gives way to a finale that is to be sealed. */
export const showsOpenSeason = ({ onChain }: Truth): boolean =>
  onChain.lastMintAt > 0n || onChain.finales === onChain.closedSeasons;

function seasonChecks(truth: Truth): Check[] {
  const { onChain, books, seasons } = truth;
  const [check, left] = [about("the season"), untilClose(truth)];
  const days = left >= DAY ? `${Math.floor(left / DAY)}d ` : "";
  const figures = (): (string | RegExp)[] => [
    `Miners ${books.supply - (seasons.at(-1)?.lastId ?? 0n)}`,
    phrase("Since the last mint", ANY),
    left > 0 ? `Finale in ${days}${clock(left % DAY)}` : "Finale Due now",
  ];
  return [
    check(
      "main .season > h2",
      onChain.finales < onChain.closedSeasons && `Season ${onChain.finales + 1n} is closed`,
      showsOpenSeason(truth) && `Season ${seasons.length + 1}`,
    ),
    check("main .season dl > div", ...(left < Infinity ? figures() : [])),
    check(
      "main .season .call button",
      onChain.finales < books.finales && "Seal the finale",
      left <= 0 && "Close the season",
    ),
  ];
}

function finaleChecks(truth: Truth, me: Address): Check[] {
  const { books, miners, seasons } = truth;
  const [check, number] = [about("a finale"), Number(books.finales)];
  if (!(miners.length - Number(seasons[number - 1]?.lastId) <= LAST_CHAMBER))
    return [check(".finale")];
  const finalists = miners.filter(({ id }) => finaleOf(truth, id) === number);
  const podium = finalists.flatMap((miner) => {
    const win = winOf(truth, miner.id);
    const owner = `Owned by ${who(miner.owner, me)}`;
    return win ? phrase(nameOf(miner), roughEth(win.first), statusOf(miner), owner) : [];
  });
  return [
    check(".finale > h2", `Season ${number}'s finale`),
    check(
      ".finale > p",
      phrase(`Of ${plural(finalists.length, "finalist")}, ${podium.length} got furthest`, WORDS),
    ),
    check(".podium > li", ...podium),
  ];
}

export function home(truth: Truth, me: Address): Check[] {
  const { books, miners, pot, price, seasons } = truth;
  const check = about("Home");
  const [living, arriving] = [having(miners, EXPLORING), having(miners, ARRIVING)];
  const isBetweenSeasons = seasons[Number(books.finales) - 1]?.lastId === books.supply;
  const occupants = living.toReversed().map(({ id, classId, chamber, hp, baseHp, owner }) => {
    const name = `${owner === me ? "Your " : ""}Miner #${id}, ${CLASSES[classId]}`;
    return `${name}, chamber ${chamber}, ${hp} of ${baseHp} HP`;
  });
  return [
    check(
      ".pot",
      phrase(
        `Still to win ${roughEth(pot - books.held)}`,
        books.held > 0n && `${roughEth(books.held)} more is won, and unclaimed.`,
        `${plural(miners.length, "Miner")} so far. One costs ${eth(price)}.`,
      ),
    ),
    check(
      `${panel("In the dungeon now")} > p`,
      !isBetweenSeasons &&
        phrase(
          living.length > 0 && `${living.length} alive.`,
          WORDS,
          arriving.length > 0 && `${arriving.length} arriving.`,
        ),
    ),
    { ...check(".dungeon a", ...occupants), attribute: "aria-label" },
    check(`${panel("Lately fallen")} .card`, ...(isBetweenSeasons ? [] : latestDeaths(truth))),
    ...seasonChecks(truth),
    ...finaleChecks(truth, me),
  ];
}

export function stats(truth: Truth, me: Address): Check[] {
  const { books, miners, pot, wins, events } = truth;
  const check = about("Stats");
  const gifts = events.reduce(
    (sum, { eventName, args }) => (eventName === "Sponsored" ? sum + args.amount : sum),
    0n,
  );
  const unclaimed = wins.filter(({ isClaimed }) => !isClaimed).length;
  const payee = (id: bigint, wei: bigint): string =>
    `#${id} ${who(minerOf(truth, id).owner, me)} ${roughEth(wei)}`;
  const rows = wins.map(({ tokenId, secondTokenId, first, second, isClaimed }) => {
    const notes = [finaleOf(truth, tokenId) > 0 && "Finale", !isClaimed && "Unclaimed"];
    const note = notes.filter(Boolean).join(" · ");
    return phrase(payee(tokenId, first), note, payee(secondTokenId, second));
  });
  const leaders = having(miners, EXPLORING).map(
    (miner) => `${nameOf(miner)} ${miner.hp} HP · ${LAST_CHAMBER - miner.chamber} to go`,
  );
  const classes = CLASSES.map((name, id) => {
    const group = miners.filter(({ classId }) => classId === id);
    const escaped = having(group, ESCAPED).length;
    return new RegExp(`^${name} ${count(escaped + having(group, DEAD).length)} ${escaped} \\S+$`);
  });
  const deaths = Array.from({ length: LAST_CHAMBER }, (_, place) => {
    const dead = having(miners, DEAD).filter(({ chamber }) => chamber === place + 1);
    return `${place + 1}: ${dead.length}`;
  });
  return [
    check(
      "main > dl > div",
      `Still to win ${roughEth(pot - books.held)}`,
      `Unclaimed ${roughEth(books.held)}`,
      `Minted ${count(books.supply)}`,
      `Arriving ${count(having(miners, ARRIVING).length)}`,
      `Exploring ${count(having(miners, EXPLORING).length)}`,
      `Dead ${count(having(miners, DEAD).length)}`,
      `Escaped ${count(having(miners, ESCAPED).length)}`,
      `Finale winners ${wins.filter(({ tokenId }) => finaleOf(truth, tokenId)).length}`,
      `Gifts ${roughEth(gifts)}`,
    ),
    check(".leaders > li", ...leaders.slice(0, 5)),
    check(
      `${panel("Winners")} > p`,
      `${plural(wins.length, "prize")} so far, ${unclaimed || "none"} unclaimed.`,
    ),
    check(`${panel("Winners")} tbody tr`, ...rows.slice(-5).reverse()),
    check(`${panel("Recent deaths")} .card`, ...latestDeaths(truth)),
    check(`${panel("Escapes by class")} tbody tr`, ...classes),
    check(".counts", deaths.join(" ")),
  ];
}

const gauges = ({ hp, baseHp, ap, baseAp }: Miner): string[] => [
  `HP ${hp}/${baseHp}`,
  `AP ${ap}/${baseAp}`,
];

const vitals = ({ atk, spd, gold, revives }: Miner): string[] => [
  `ATK ${atk}`,
  `SPD ${spd}`,
  `Gold ${gold}`,
  `Revives ${revives}`,
];

/** The chance is an estimate, which the chain does not have. */
const prospects = (truth: Truth, { id, status }: Miner): (string | RegExp)[] =>
  status === EXPLORING
    ? [phrase("Chance of escape", ANY), `Would win up to ${eth(mostToWin(truth, id))}`]
    : [];

export function minerPage(truth: Truth, me: Address, id: number): Check[] {
  const check = about("a Miner's page");
  const [miner, win, money] = [minerOf(truth, id), winOf(truth, id), moneyOf(truth, id)];
  const { status, chamber, classId, owner } = miner;
  const isHere = status !== ARRIVING;
  const depth = status === EXPLORING && chamber > 0 && `of ${LAST_CHAMBER}`;
  return [
    check("main > .lead", phrase(WORDS, CLASSES[classId], WORDS, `owned by ${who(owner, me)}`)),
    check(
      ".columns.top h2",
      status === DEAD ? `Died in chamber ${chamber}` : phrase(statusOf(miner), depth),
      isHere && "Stats and gear",
    ),
    check(".columns.top .gauge", ...(isHere ? gauges(miner) : [])),
    check(
      ".columns.top .figures > div",
      ...prospects(truth, miner),
      status === EXPLORING && `Chambers to go ${LAST_CHAMBER - chamber}`,
      win && money !== win.first && `It won ${eth(win.first)}`,
      money > 0n && `Its owner can claim ${eth(money)}`,
      ...(isHere ? vitals(miner) : []),
    ),
    check(
      ".columns.top .purse + p.dim:has(a)",
      !!win?.first &&
        phrase(
          `#${win.secondTokenId} drew the second prize of ${eth(win.second)}.`,
          win.isClaimed ? "Its prize has been paid" : "A Miner keeps what it wins",
          WORDS,
        ),
    ),
    check(".columns.top section > .buttons > .gold.big", money > 0n && owner === me && "Claim ETH"),
  ];
}

/** The Miner that Play reveals, given its headings. */
export const revealedIn = (headings: string[]): number =>
  Number(/^Miner #(\d+)/m.exec(headings.join("\n"))?.[1] ?? 0);

export function play(truth: Truth, me: Address, headings: string[]): Check[] {
  const [check, id] = [about("a new Miner"), revealedIn(headings)];
  if (!id) return headings.some((text) => text.startsWith("Your ")) ? seasonChecks(truth) : [];
  const [miner, win] = [minerOf(truth, id), winOf(truth, id)];
  const [isMine, box] = [miner.owner === me, panel("Miner #")];
  const owner = check(`${box} p > a[title]`, !isMine && who(miner.owner, me));
  if (miner.status === ARRIVING) return [owner, check(`${box} > h2`, `Miner #${id} is arriving`)];
  return [
    owner,
    check(`${box} > h2`, phrase(`Miner #${id} the`, CLASSES[miner.classId], isMine && "is yours!")),
    check(`${box} .gauge`, ...gauges(miner)),
    check(
      `${box} .figures > div`,
      ...vitals(miner),
      ...prospects(truth, miner),
      win && `It has won ${eth(win.first)}`,
    ),
  ];
}
