// Plays at random, and after every step holds all that two tabs show against the chain.
// `RANDOM_SEED` and `RANDOM_STEPS` choose another run. The same seed always plays the same game.

import { open } from "./random-play/opening";
import { playAtRandom, uncovered } from "./random-play/run";
import { expect, test } from "./support";

const SEED = process.env.RANDOM_SEED ?? "1";
const STEPS = Number(process.env.RANDOM_STEPS ?? 70);

test.use({ chain: "--difficulty 1", viewport: { width: 720, height: 520 } });

test(`after every step of days of random play, both tabs show what the chain has (seed ${SEED})`, async ({
  page,
  devnet,
  wallet,
}) => {
  if (!Number.isSafeInteger(STEPS)) throw new Error("RANDOM_STEPS must be a whole number.");
  test.setTimeout(300_000 + 5000 * STEPS);
  const errors: Error[] = [];
  page.context().on("weberror", (failure) => errors.push(failure.error()));
  const table = await open(SEED, page, devnet, wallet);
  const [start, log] = [table.now, [] as string[]];
  await playAtRandom(table, STEPS, log).catch((cause: unknown) => {
    const replay = `RANDOM_SEED=${SEED} RANDOM_STEPS=${STEPS}`;
    throw new Error(`${replay} failed in the last of these steps:\n${log.join("\n")}`, { cause });
  });

  const { step, compared, now } = table;
  const [texts, days] = [[...compared.values()].flat().length, (now - start) / 86_400];
  console.log(`Seed ${SEED}: ${step} steps, ${days.toFixed(1)} days, ${texts} texts compared.`);
  expect(errors).toEqual([]);
  expect(uncovered(table)).toEqual([]);
  expect(texts).toBeGreaterThan(20 * step);
  expect(days).toBeGreaterThan(3);
});
