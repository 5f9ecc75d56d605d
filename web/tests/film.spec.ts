// The film of a run, and the pages that play each new chamber.

import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { STATUS_IDS } from "../src/generated/constants";
import { expect, IN_PROGRESS, press, test } from "./support";
import type { Devnet } from "./support/devnet";
import { drawnHp, frameOf, watch } from "./support/film";

test.use({ chain: IN_PROGRESS });

const position = async (film: Locator): Promise<number> =>
  Number(await film.getByLabel("Position").inputValue());

/** The Miner that died soonest, whose film is short. */
async function shortestRun(devnet: Devnet): Promise<bigint> {
  const miners = await devnet.game.read.getMiners([1n, 100n]);
  const depth = Math.min(...miners.map(({ chamber }) => chamber));
  return BigInt(miners.findIndex(({ chamber }) => chamber === depth) + 1);
}

test("the film's HP is getMinerAt's in every chamber, of an escape and of deaths", async ({
  page,
  devnet,
}) => {
  const miners = await devnet.game.read.getMiners([1n, 100n]);
  const deaths = [0, 1, 2, 3].map((wanted) =>
    miners.findIndex((miner) => miner.status === STATUS_IDS.Dead && miner.classId === wanted),
  );
  for (const id of [await devnet.winner(), ...deaths.map((place) => BigInt(place + 1))]) {
    const { chamber: last, status } = await devnet.game.read.getMiner([id]);
    const film = await watch(page, id);
    await film.getByLabel("Position").fill("1");
    await press(page, "Previous chamber");
    for (let chamber = 0; chamber <= last; chamber += 1) {
      const { hp, baseHp } = await devnet.game.read.getMinerAt([id, chamber]);
      await expect(film.getByRole("status")).toContainText(
        `Chamber ${chamber}: ${hp} of ${baseHp} HP`,
      );
      expect(await drawnHp(film)).toEqual({ hp, share: Math.ceil(72 * (hp / baseHp)) / 72 });
      await film.getByLabel("Next chamber").press("Enter");
    }
    const ending = status === STATUS_IDS.Dead ? "The Miner dies" : "Daylight";
    await expect(film.getByRole("status")).toContainText(ending);
    await press(page, "Close");
  }
});

test("an escape takes about a minute, pauses, speeds up and is silent until asked", async ({
  page,
  devnet,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  // The test turns the frames, so that a busy machine changes nothing.
  await page.addInitScript(() => {
    let [now, waiting]: [number, FrameRequestCallback[]] = [0, []];
    const real = requestAnimationFrame;
    const rig = { waves: 0, isHeld: false, turn: (_seconds: number) => {} };
    window.requestAnimationFrame = (draw) => (rig.isHeld ? waiting.push(draw) : real(draw));
    rig.turn = (seconds) => {
      for (let frame = 0; frame < 10 * seconds; frame += 1) {
        now += 100;
        for (const draw of waiting.splice(0)) draw(now);
      }
    };
    window.OscillatorNode = new Proxy(OscillatorNode, {
      construct: (kind, options: [AudioContext]) => ((rig.waves += 1), new kind(...options)),
    });
    Object.assign(window, { rig });
  });
  const turn = (seconds: number): Promise<unknown> => page.evaluate(`rig.turn(${seconds})`);
  const film = await watch(page, await devnet.winner());
  const button = (name: string): Locator => film.getByRole("button", { name, exact: true });
  await press(page, "Pause");
  await page.evaluate("rig.isHeld = true");
  await page.waitForTimeout(300);
  await film.getByLabel("Position").fill("1");
  const paused = await frameOf(film);
  await turn(2);
  expect(await frameOf(film)).toBe(paused);

  await button("Play").press("Enter");
  await turn(50);
  await expect(button("Pause")).toBeVisible();
  await turn(15);
  await expect(film.getByRole("status")).toContainText("Daylight");
  await expect(button("Play")).toBeVisible();
  expect(await page.evaluate("rig.waves")).toBe(0);

  await film.getByLabel("Speed").selectOption("4");
  await button("Sound").press("Enter");
  await button("Play").press("Enter");
  await turn(17);
  await expect(button("Play")).toBeVisible();
  expect(await page.evaluate("rig.waves")).toBeGreaterThan(10);
});

test("with reduced motion it steps from still to still, and its art waits until it is played", async ({
  page,
  devnet,
}) => {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => {
    if (/\.(js|wasm)$/.test(response.url())) scripts.push(response.text().catch(() => ""));
  });
  const hasArt = async (): Promise<boolean> =>
    (await Promise.all(scripts)).some((text) => text.includes("skeleton/strike"));
  const id = await devnet.winner();
  await page.goto(`#/miner/${id}`);
  await expect(page.locator(".picture img")).toBeVisible();
  expect(await hasArt()).toBe(false);

  const film = await watch(page, id);
  expect(await hasArt()).toBe(true);
  const frames = new Set<string>();
  let stills = 0;
  while ((stills = await position(film)) < 4) frames.add(await frameOf(film));
  expect(frames.size).toBeGreaterThan(1);
  expect(frames.size).toBeLessThanOrEqual(stills + 1);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Watch the run" })).toBeFocused();
});

test("a run is saved as a GIF and as a video, and the browser plays both", async ({
  page,
  devnet,
}) => {
  const id = await shortestRun(devnet);
  await watch(page, id);
  const save = async (kind: string): Promise<number[]> => {
    const download = page.waitForEvent("download", { timeout: 150_000 });
    await press(page, `Save as ${kind}`);
    expect((await download).suggestedFilename()).toMatch(
      new RegExp(`^miner-${id}\\.(gif|mp4|webm)$`),
    );
    return [...(await readFile(await (await download).path()))];
  };
  const [gif, video] = [await save("GIF"), await save("video")];

  const decoded = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
    const { image } = await decoder.decode({ frameIndex: frames - 1 });
    return { width: image.displayWidth, seconds: (frames * (image.duration ?? 0)) / 1e6 };
  }, gif);
  expect(decoded.width).toBe(448);
  expect(decoded.seconds).toBeGreaterThan(8);

  // The site's own policy allows no media.
  await page.goto("about:blank");
  const played = await page.evaluate(async (bytes) => {
    const element = document.createElement("video");
    element.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
    await new Promise((resolve, reject) =>
      Object.assign(element, { onloadeddata: resolve, onerror: reject }),
    );
    return { width: element.videoWidth, seconds: element.duration };
  }, video);
  expect(played.width).toBe(896);
  expect(played.seconds).toBeCloseTo(decoded.seconds, 0);
});

test("at a mint, Home's Miners step forward and a living Miner's page plays its chamber", async ({
  page,
  devnet,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("");
  await expect(page.locator(".dungeon img.sprite").first()).toBeVisible();
  await page.evaluate(() => {
    const played = new Set<string>();
    addEventListener("animationstart", ({ animationName }) => played.add(animationName));
    Object.assign(window, { played });
  });
  const played = (): Promise<string[]> => page.evaluate("[...played]");
  await page.waitForTimeout(500);
  expect(await played()).not.toContain("walk-in");
  await devnet.mint();
  await expect.poll(played).toEqual(expect.arrayContaining(["walk-in", "lunge", "drain", "float"]));

  const id = await devnet.game.read.totalSupply();
  await page.goto(`#/miner/${id}`);
  await expect(page.locator(".picture img")).toBeVisible();
  const clip = page.locator(".live");
  await expect(clip).toBeHidden();
  await devnet.mint();
  const { hp } = await devnet.game.read.getMinerAt([id, 1]);
  await expect.poll(async () => (await drawnHp(clip)).hp, { intervals: [200] }).toBe(hp);
  await expect(clip).toBeHidden();
});
