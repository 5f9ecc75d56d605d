// A game to be timed, and a player in it.

import { type Address, parseEther, toHex } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import type { Devnet } from "../../tests/support/devnet";
import { DEAD } from "../../tests/support/player";
import { type Far, farFrom } from "./far";

export const KEY = toHex(0xfeed, { size: 32 });

const PLAYERS_MINERS = 5n;

export interface Scene {
  devnet: Devnet;
  far: Far;
  /** It has a winner, and dead Miners from all through the game. */
  player: Address;
  winner: bigint;
  dead: bigint;
  /** It has a tenth of all the Miners. */
  collector: Address;
  /** How many rounds are published and not sealed. */
  backlog: number;
}

export async function setScene(devnet: Devnet, backlog: number): Promise<Scene> {
  const [player, { read }] = [privateKeyToAddress(KEY), devnet.game];
  await devnet.request("anvil_setBalance", [player, toHex(parseEther("100"))]);
  const unclaimed = (await devnet.wins()).length > 0 ? await devnet.winners() : [];
  const winner = unclaimed.at(-1) ?? (await devnet.mintUntilEscape());
  await devnet.give(winner, player);
  const gap = ((await read.totalSupply()) - 50n) / PLAYERS_MINERS;
  let dead = 0n;
  for (let place = 0n; place < PLAYERS_MINERS - 1n; place += 1n) {
    dead = 1n + place * gap;
    while ((await read.getMiner([dead])).status !== DEAD) dead += 1n;
    await devnet.give(dead, player);
  }
  for (let rounds = 0; rounds < backlog; rounds += 1) {
    await devnet.mintUnsealed(1);
    await devnet.skipToRound();
  }
  const far = await farFrom(devnet);
  return { devnet, far, player, winner, dead, collector: devnet.account(1), backlog };
}

/** Runs `job`, and says what it took. It may give the milliseconds itself. */
export async function timed({ far }: Scene, job: () => Promise<unknown>): Promise<string> {
  const [before, start] = [{ ...far.tally }, performance.now()];
  const given = await job();
  const seconds = (given instanceof Took ? given.ms : performance.now() - start) / 1000;
  const [calls, kilobytes] = [
    far.tally.calls - before.calls,
    (far.tally.bytes - before.bytes) / 1000,
  ];
  return `${seconds.toFixed(1)} s, ${calls} calls, ${Math.round(kilobytes)} kB`;
}

export class Took {
  constructor(readonly ms: number) {}
}

export const wanted = (name: string): boolean => new RegExp(process.env.JOBS ?? "").test(name);

export const report = (name: string, ...figures: string[]): void =>
  console.log([name, ...figures].map((cell) => cell.padEnd(36)).join(""));
