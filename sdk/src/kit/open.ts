// From a deployment file, or an address, to a game.

import { type Deployed, parseAddress, parseDeploymentFile } from "../deployment.js";
import { Game as DeployedGame } from "../game.js";
import { kindOf } from "../kinds.js";
import { Problem } from "../problems.js";
import { readSettings } from "../reader.js";
import { Node } from "../rpc/node.js";
import { Pool } from "../rpc/pool.js";
import { loadRules } from "../rules.js";
import { sentence } from "../text.js";
import { once } from "../time.js";
import { isString } from "../values.js";
import { badInput, checkCount, withGameErrors } from "./errors.js";
import { Game } from "./game.js";
import { endpointOf, type Rpc } from "./rpc.js";
import { compileText } from "./wasm.js";

interface FromDeployment {
  /** What a `deployment.json` holds: as bytes, as text, or parsed. */
  deployment: Uint8Array | string | object;
  /** In place of the file's. Each of a list is used when the one before it fails. */
  rpc?: Rpc | Rpc[] | undefined;
}

interface FromAddress {
  address: string;
  /** Each of a list is used when the one before it fails. */
  rpc: Rpc | Rpc[];
  /** The block of its deployment, before which no logs need searching. */
  block?: bigint | number | undefined;
}

export type OpenOptions = (FromDeployment | FromAddress) & {
  /** Where the beacon's rounds are fetched, in place of the file's relays or the usual ones. */
  relays?: string[] | undefined;
};

type Listed = Omit<Deployed, "rpc"> & { rpc?: string };

const rulesLoaded = once(async () =>
  loadRules(await compileText(await import("../../wasm/rules.js"))),
);

/** As the command reads it: UTF-8, unless a byte-order mark says UTF-16. */
function textOf(file: FromDeployment["deployment"]): string {
  if (isString(file)) return file;
  if (!ArrayBuffer.isView(file)) return JSON.stringify(file);
  const [first] = file as Uint8Array;
  const encoding = first === 0xff ? "utf-16le" : first === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(file as Uint8Array);
}

function readDeployment(file: FromDeployment["deployment"]): Listed {
  const text = textOf(file);
  if (/^[^{\n]*\.json$/.test(text)) {
    throw badInput(`\`deployment\` takes what the file holds, so read or fetch ${text} first.`);
  }
  try {
    return parseDeploymentFile(text);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const why = error instanceof Problem ? error.advice : sentence(error.message);
    throw badInput(`The deployment file is unusable. ${why}`);
  }
}

function listedIn({
  deployment,
  address,
  block = 0,
}: Partial<FromDeployment & FromAddress>): Listed {
  if (deployment !== undefined) return readDeployment(deployment);
  if (!isString(address)) throw badInput("Give a `deployment`, or an `address` and an `rpc`.");
  const first = BigInt(checkCount("block", Number(block), 0));
  return { game: parseAddress(address), chainId: undefined, block: first };
}

/** Loads the rules, and reads the game's settings. Nothing runs in the background afterwards. */
export function openGame(options: OpenOptions): Promise<Game> {
  return withGameErrors(async () => {
    await rulesLoaded();
    const listed = listedIn(options);
    const listedRpcs = [listed.rpc ?? [], listed.fallbackRpcs ?? []].flat();
    const [first, ...rest] = [options.rpc ?? listedRpcs].flat().map(endpointOf);
    if (!first) throw badInput("No endpoint is named. Give an `rpc`.");
    const source = { ...listed, rpc: first.url, relays: options.relays ?? listed.relays };
    const node = new Node(new Pool([first.line, ...rest.map(({ line }) => line)], source.chainId));
    const settings = await readSettings(node, source);
    return new Game(new DeployedGame(source, node, settings, kindOf({ settings }), {}));
  });
}
