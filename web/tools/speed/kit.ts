// Each call of the kit, with the opening of its game and then again.

import { DEFAULT_LULL } from "@dungeon-miners/sdk/internal/generated/constants";
import { type Game, openGame } from "@dungeon-miners/sdk/internal/index";
import { report, type Scene, timed, wanted } from "./scene";

const firstOf = (calls: AsyncIterator<unknown>): Promise<unknown> => calls.next();

async function drain(events: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of events);
}

export async function timeKit(scene: Scene): Promise<void> {
  const { devnet, player: account, collector, winner } = scene;
  const newest = await devnet.client.getBlockNumber();
  const calls: Record<string, (game: Game) => Promise<unknown>> = {
    state: (game) => game.state(),
    "miner, with its story, picture, odds": async (game) => {
      const miner = await game.miner(winner + 40n);
      return [miner.story(), miner.picture(), miner.escapeChance()];
    },
    "miners, of a player": (game) => game.miners({ owner: account }),
    "miners, of a collector": (game) => game.miners({ owner: collector }),
    "miners, all": (game) => game.miners(),
    claimable: (game) => game.claimable(winner),
    warning: (game) => game.warning(),
    "events, of 50 blocks": (game) =>
      drain(game.events({ fromBlock: newest - 50n, toBlock: "latest" })),
    "events, all": (game) => drain(game.events({ fromBlock: 0, toBlock: "latest" })),
    "findNonce and mintCalls": async (game) =>
      firstOf(game.mintCalls(await game.findNonce({ account }))),
    claimCalls: (game) => firstOf(game.claimCalls({ id: winner, account })),
    closeCalls: (game) => firstOf(game.closeCalls({ account })),
    sealCalls: (game) => firstOf(game.sealCalls({ account })),
  };
  for (const [name, call] of Object.entries(calls)) {
    if (!wanted(name)) continue;
    let opened: Game | undefined;
    const job = async (): Promise<unknown> =>
      call((opened ??= await openGame({ deployment: scene.far.deployment })));
    await devnet.peek(async () => {
      if (name === "closeCalls") await devnet.skip(DEFAULT_LULL);
      const first = await timed(scene, job);
      report(name, first, name === "events, all" ? "" : await timed(scene, job));
    });
  }
}
