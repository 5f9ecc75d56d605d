// The film of a run, and the pages that play each new chamber.

import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { STATUS_IDS } from "../src/generated/constants";
import {
  expect,
  expectInPage,
  IN_PROGRESS,
  INSTANT,
  press,
  runInPage,
  test,
  untilDrawn,
} from "./support";
import type { Devnet } from "./support/devnet";
import { drawnHp, frameOf, screenOf, watch } from "./support/film";

// A film is the same in either kind of game, and an instant game's runs are the same at each start.
test.use({ chain: `${IN_PROGRESS} ${INSTANT}` });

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
    const screen = await screenOf(film);
    await film.getByLabel("Position").fill("1");
    await press(page, "Previous chamber");
    for (let chamber = 0; chamber <= last; chamber += 1) {
      const { hp, baseHp } = await devnet.game.read.getMinerAt([id, chamber]);
      await expect(film.getByRole("status")).toContainText(
        `Chamber ${chamber}: ${hp} of ${baseHp} HP`,
      );
      await expect
        .poll(() => drawnHp(screen))
        .toEqual({ hp, share: Math.ceil(72 * (hp / baseHp)) / 72 });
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
    let isHeld = false;
    window.requestAnimationFrame = (draw) => (isHeld ? waiting.push(draw) : real(draw));
    const rig = {
      waves: 0,
      /** It ends after the last real frame, in which the film asks for one of ours. */
      hold: () => ((isHeld = true), new Promise(real)),
      turn(seconds: number) {
        for (let frame = 0; frame < 10 * seconds; frame += 1) {
          now += 100;
          for (const draw of waiting.splice(0)) draw(now);
        }
      },
    };
    window.OscillatorNode = new Proxy(OscillatorNode, {
      construct: (kind, options: [AudioContext]) => ((rig.waves += 1), new kind(...options)),
    });
    Object.assign(window, { rig });
  });
  const turn = (seconds: number): Promise<void> => runInPage(page, `rig.turn(${seconds})`);
  const film = await watch(page, await devnet.winner());
  const button = (name: string): Locator => film.getByRole("button", { name, exact: true });
  await press(page, "Pause");
  await runInPage(page, "rig.hold()");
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
  await expectInPage(page, "rig.waves").toBe(0);

  await film.getByLabel("Speed").selectOption("4");
  await button("Sound").press("Enter");
  await button("Play").press("Enter");
  await turn(17);
  await expect(button("Play")).toBeVisible();
  await expectInPage(page, "rig.waves").toBeGreaterThan(10);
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
  await expect.poll(hasArt).toBe(true);
  await film.getByLabel("Position").fill("0");
  // The page watches each of its own frames, of which the test would miss some.
  await runInPage(page, () => {
    const canvas = document.querySelector<HTMLCanvasElement>("dialog[open] canvas");
    const position = document.querySelector<HTMLInputElement>("[aria-label=Position]");
    const [frames, seen] = [new Set<string | undefined>(), { frames: 0, stills: 0 }];
    const look = (): void => {
      const stills = Number(position?.value);
      if (stills >= 4) Object.assign(seen, { frames: frames.size, stills });
      else requestAnimationFrame(look);
      frames.add(canvas?.toDataURL());
    };
    look();
    Object.assign(window, { seen });
  });
  await press(page, "Play");
  await expectInPage(page, "seen.frames").toBeGreaterThan(1);
  await expectInPage(page, "seen.frames - seen.stills").toBeLessThanOrEqual(1);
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

  // oxlint-disable-next-line no-restricted-properties -- it decodes a file, and reads no page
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
  // oxlint-disable-next-line no-restricted-properties -- it decodes a file, and reads no page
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
  await page.addInitScript(() => {
    const played = new Set<string>();
    addEventListener("animationstart", ({ animationName }) => played.add(animationName));
    Object.assign(window, { played });
  });
  await page.goto("");
  await expect(page.locator(".dungeon img.sprite").first()).toBeVisible();
  await untilDrawn(page);
  await expectInPage(page, "[...played]").not.toContain("walk-in");
  await devnet.mint();
  await expectInPage(page, "[...played]").toEqual(
    expect.arrayContaining(["walk-in", "lunge", "drain", "float"]),
  );

  const id = await devnet.game.read.totalSupply();
  await page.goto(`#/miner/${id}`);
  await expect(page.locator(".picture img")).toBeVisible();
  const clip = page.locator(".live");
  await expect(clip).toBeHidden();
  const [screen] = await Promise.all([screenOf(clip), devnet.mint()]);
  await expect(clip).toBeHidden();
  const { hp } = await devnet.game.read.getMinerAt([id, 1]);
  expect((await drawnHp(screen)).hp).toBe(hp);
});
