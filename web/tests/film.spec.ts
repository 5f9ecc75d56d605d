// The film of a run, and the pages that play each new chamber.

import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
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
import { drawnHp, frameOf, gifDelays, screenOf, watch } from "./support/film";

// A film is the same in either kind of game, and an instant game's runs are the same at each start.
test.use({ chain: `${IN_PROGRESS} ${INSTANT}` });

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

test("an escape shows a readable line a chamber, pauses, speeds up and is silent until asked", async ({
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
      /** Each caption in turn, and for how many milliseconds it stayed. */
      captions: [] as { pixels: string; ms: number }[],
      /** It ends after the last real frame, in which the film asks for one of ours. */
      hold: () => ((isHeld = true), new Promise(real)),
      turn(seconds: number) {
        for (let frame = 0; frame < 10 * seconds; frame += 1) {
          now += 100;
          for (const draw of waiting.splice(0)) draw(now);
          const canvas = document.querySelector<HTMLCanvasElement>("dialog[open] canvas");
          const pixels = String(canvas?.getContext("2d")?.getImageData(0, 137, 224, 2).data);
          const last = rig.captions.at(-1);
          if (last?.pixels === pixels) last.ms += 100;
          else rig.captions.push({ pixels, ms: 100 });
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
  await turn(70);
  await expect(button("Pause")).toBeVisible();
  await expect(film.getByRole("status")).toHaveText(/^Chamber \d+: [A-Z][^.]+\.$/);
  await turn(18);
  await expect(film.getByRole("status")).toContainText("Daylight");
  await expect(button("Play")).toBeVisible();
  await expectInPage(page, "rig.waves").toBe(0);
  // One for each chamber, and one for the escape. A frame of the test's is 100 ms.
  await expectInPage(page, "rig.captions.length").toBe(47);
  await expectInPage(page, "Math.min(...rig.captions.map(({ ms }) => ms))").toBeGreaterThan(1399);

  await film.getByLabel("Speed").selectOption("4");
  await button("Sound").press("Enter");
  await button("Play").press("Enter");
  await turn(23);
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

test("a run is saved as a GIF and as a video that the browser plays, and an escape's GIF is under 8 MB", async ({
  page,
  devnet,
}) => {
  const save = async (id: bigint, kind: string): Promise<Buffer> => {
    const download = page.waitForEvent("download", { timeout: 150_000 });
    await press(page, `Save as ${kind}`);
    expect((await download).suggestedFilename()).toMatch(
      new RegExp(`^miner-${id}\\.(gif|mp4|webm)$`),
    );
    return readFile(await (await download).path());
  };
  const secondsOf = (gif: Buffer): number => gifDelays(gif).reduce((a, b) => a + b) / 1000;
  // The shortest film is of a Miner that has been through one chamber.
  const [winner, short] = [await devnet.winner(), (await devnet.game.read.totalSupply()) - 1n];
  await watch(page, winner);
  const escape = await save(winner, "GIF");
  expect(escape.length).toBeLessThan(8_000_000);
  expect(secondsOf(escape)).toBeGreaterThan(70);
  expect(gifDelays(escape).length / secondsOf(escape), "frames a second").toBeGreaterThan(10);
  await press(page, "Close");
  await watch(page, short);
  const [gif, video] = [await save(short, "GIF"), await save(short, "video")];
  expect(secondsOf(gif)).toBeGreaterThan(4);

  // Each file goes as text, since Playwright takes many seconds to pass an array of bytes.
  // oxlint-disable-next-line no-restricted-properties -- it decodes a file, and reads no page
  const decoded = await page.evaluate(async (text) => {
    const data = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
    const { image } = await decoder.decode({ frameIndex: frames - 1 });
    return { width: image.displayWidth, frames };
  }, gif.toString("base64"));
  expect(decoded).toEqual({ width: 448, frames: gifDelays(gif).length });

  // The site's own policy allows no media.
  await page.goto("about:blank");
  // oxlint-disable-next-line no-restricted-properties -- it decodes a file, and reads no page
  const played = await page.evaluate(async (text) => {
    const element = document.createElement("video");
    element.src = URL.createObjectURL(await (await fetch(`data:;base64,${text}`)).blob());
    await new Promise((resolve, reject) =>
      Object.assign(element, { onloadeddata: resolve, onerror: reject }),
    );
    return { width: element.videoWidth, seconds: element.duration };
  }, video.toString("base64"));
  expect(played.width).toBe(896);
  expect(played.seconds).toBeCloseTo(secondsOf(gif), 0);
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
