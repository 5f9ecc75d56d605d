// A throwaway account for dev chains. Its key is made in this browser, and signs for no other chain.

import { type Hex, isHash, keccak256, toHex } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { ask } from "../rules";
import { exclusively, isString, storageSlot } from "../storage";
import type { Account } from "./account";
import type { Game } from "./game";

const MINTS_FUNDED = 125n;

const storedKey = storageSlot("practice-key", (key): key is Hex => isString(key) && isHash(key));

/** Tops the account up if it is running low. */
export async function practiceAccount(game: Game): Promise<Account> {
  const { node, journal, settings } = game;
  const key = storedKey.get() ?? generatePrivateKey();
  storedKey.set(key);
  const signer = privateKeyToAccount(key);
  const { address } = signer;

  const funds = MINTS_FUNDED * settings.price + 10n ** 17n;
  if ((await node.balance(address)) < funds / 10n) {
    // Nitro's own dev node lacks this call. The player is then told where to send ETH.
    await node.pool.request("anvil_setBalance", [address, toHex(funds)]).catch(() => undefined);
  }

  return {
    address,
    send: ({ to, data, value, gas }, record) =>
      exclusively("practice", async () => {
        const [count, gasPrice] = await Promise.all([node.nonce(address), node.gasPrice()]);
        const signed = journal.open().filter(({ from, raw }) => from === address && raw);
        const same = signed.find((entry) => entry.to === to && entry.data === data);
        const nonce = same?.nonce ?? Math.max(count, ...signed.map((entry) => entry.nonce + 1));
        const maxFeePerGas = BigInt(ask("maxFee", { gasPrice: String(gasPrice) }));
        const fees = { maxFeePerGas, maxPriorityFeePerGas: 0n };
        const unsigned = { to, data, value, gas, ...fees, nonce, chainId: settings.chainId };
        const raw = await signer.signTransaction(unsigned);
        // The journal's follower sends it, and sends it again until its nonce is spent.
        record({ hash: keccak256(raw), signed: { nonce, raw } });
      }),
  };
}
