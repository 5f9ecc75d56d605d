// Starts the system's Firefox and WebKitGTK. Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { Builder, type WebDriver } from "selenium-webdriver";
import type * as Remote from "selenium-webdriver/remote";
import { stop } from "./process";

// Its types are at a path that only `require` can load.
const { DriverService } = createRequire(import.meta.url)(
  "selenium-webdriver/remote",
) as typeof Remote;

export const ENGINES = ["Firefox", "WebKit"] as const;
export type Engine = (typeof ENGINES)[number];

/** Takes what must be done afterwards. The last given is done first. */
export type Defer = (undo: () => unknown) => void;

function program(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`Set ${variable} to that program's path, or use scripts/test-web.sh.`);
  return path;
}

/** A proxy that passes nothing on, so that a browser reaches only this machine. */
async function deadEnd(defer: Defer): Promise<object> {
  const server = createServer((_, response) => response.writeHead(403).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(() => server.close().closeAllConnections());
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["127.0.0.1"] };
}

/** WebKitGTK has no headless mode. */
async function virtualDisplay(defer: Defer): Promise<string> {
  const args = ["-displayfd", "1", "-screen", "0", "800x800x24", "-nolisten", "tcp"];
  const server = spawn(program("XVFB"), args, { stdio: ["ignore", "pipe", "inherit"] });
  defer(() => stop(server));
  for await (const number of createInterface(server.stdout)) return `:${number}`;
  throw new Error("Xvfb did not start.");
}

/** The browser keeps its files in `home`. */
export async function startBrowser(engine: Engine, home: string, defer: Defer): Promise<WebDriver> {
  const folders = ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];
  const own = Object.fromEntries(folders.map((name) => [name, home]));
  const { driver, environment, capabilities } =
    engine === "Firefox" ? firefox() : webKit(await virtualDisplay(defer));
  const service = new DriverService.Builder(driver)
    .setLoopback(true)
    .setEnvironment({ PATH: process.env.PATH ?? "", ...own, ...environment })
    .build();
  defer(() => service.kill());
  const browser = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(await service.start(120_000))
    .withCapabilities({ ...capabilities, proxy: await deadEnd(defer) })
    .build();
  defer(() => browser.quit());
  await browser.manage().window().setRect({ width: 800, height: 800 });
  return browser;
}

interface Launch {
  driver: string;
  environment: Record<string, string>;
  capabilities: object;
}

const firefox = (): Launch => ({
  driver: program("GECKODRIVER"),
  environment: {},
  capabilities: {
    browserName: "firefox",
    "moz:firefoxOptions": {
      binary: program("FIREFOX"),
      args: ["-headless"],
      prefs: {
        // Each of these would go round the proxy.
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
      },
    },
  },
});

const webKit = (display: string): Launch => ({
  driver: program("WEBKIT_DRIVER"),
  environment: {
    DISPLAY: display,
    NO_AT_BRIDGE: "1",
    // On an emulated GPU it draws far fewer frames. Remove this to take screenshots, which hang.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  },
  capabilities: { browserName: "MiniBrowser" },
});
