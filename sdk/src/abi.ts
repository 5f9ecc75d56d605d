// Events and errors, whichever contract they come from.

import type { DecodeErrorResultReturnType, ParseEventLogsReturnType } from "viem";
import { expeditionsAbi, gameAbi, trainingAbi } from "./generated/abi.js";
import { earlierAbi } from "./earlier/abi.js";

export const everyAbi = [...gameAbi, ...expeditionsAbi, ...trainingAbi, ...earlierAbi] as const;

export type Revert = DecodeErrorResultReturnType<typeof everyAbi>;
export type Events = ParseEventLogsReturnType<typeof everyAbi, undefined, true>;
