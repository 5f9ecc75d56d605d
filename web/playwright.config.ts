import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

/** Chromium reads only the last `--disable-features`, so those of Playwright's own come first. */
const DISABLED_FEATURES = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  // The address bar's hidden pages and a spare process cost each new window a second of CPU time.
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
];

export const CHROMIUM_FLAGS = [
  // Whatever a page asks for, no request leaves this computer.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-quic",
  `--disable-features=${DISABLED_FEATURES.join()}`,
];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  // Much of a test is waiting for the page's next poll, and each test has a chain of its own.
  workers: Math.min(8, 2 * availableParallelism()),
  forbidOnly: true,
  reporter: "list",
  // Generous, since only a failure waits this long and the machine may be busy.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    // Animations are dear without a GPU. The tests that look at them turn them on.
    reducedMotion: "reduce",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", ...CHROMIUM_FLAGS] },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "speed", testDir: "tools", testMatch: "speed.ts" },
    { name: "save-visit", testDir: "tools", testMatch: "save-visit.ts" },
    { name: "film", testDir: "tools", testMatch: "film.ts" },
    { name: "screenshots", testDir: "tools", testMatch: "screenshots.ts" },
  ],
});
