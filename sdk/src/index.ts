// All that the package promises. Whatever else it exports is for the site, and may change.

export { beaconAbi, expeditionsAbi, gameAbi, trainingAbi } from "./generated/abi.js";
export type { ClassName, EncounterName, GenderName, ItemName } from "./generated/protocol.js";
export type { Call, MintChoices, NonceOptions, Work } from "./kit/calls.js";
export { type ErrorCode, GameError } from "./kit/errors.js";
export type { Game, GameState } from "./kit/game.js";
export type { Chamber, Miner, MinerStatus } from "./kit/miner.js";
export type { Names } from "./kit/names.js";
export { openGame, type OpenOptions } from "./kit/open.js";
export type { Prize } from "./kit/prize.js";
export type { Rpc } from "./kit/rpc.js";
export type { ChainEvent, EventOptions, GameEvent } from "./kit/stream/events.js";
