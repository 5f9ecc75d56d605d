import { getBlock } from "viem/actions";
import { CLOCK_CODE } from "../generated/constants";
import type { Rpc } from "./contract";

/** An idle chain's newest block can be hours old, so this asks what time the next would have. */
export async function chainTime(rpc: Rpc): Promise<number> {
  const time = await rpc
    .request({ method: "eth_call", params: [{ data: CLOCK_CODE }, "pending"] })
    .then(BigInt)
    .catch(async () => (await getBlock(rpc)).timestamp);
  return Number(time);
}
