// A throwaway account for dev chains. Its key is made in this browser, and signs for no other chain.

import { type Hex, isHash, toHex } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { getBalance, getGasPrice, getTransactionCount, sendRawTransaction } from "viem/actions";
import { isString, storageSlot } from "../storage";
import type { Account } from "./account";
import type { Game } from "./game";

const MINTS_FUNDED = 125n;

const storedKey = storageSlot("practice-key", (key): key is Hex => isString(key) && isHash(key));

/** Tops the account up if it is running low. */
export async function practiceAccount(game: Game): Promise<Account> {
  const { rpc, settings } = game;
  const key = storedKey.get() ?? generatePrivateKey();
  storedKey.set(key);
  const signer = privateKeyToAccount(key);
  const { address } = signer;

  const funds = MINTS_FUNDED * settings.price + 10n ** 17n;
  if ((await getBalance(rpc, { address })) < funds / 10n) {
    // Nitro's own dev node lacks this call. The player is then told where to send ETH.
    await rpc
      .request<{ Parameters: [Hex, Hex]; ReturnType: unknown }>({
        method: "anvil_setBalance",
        params: [address, toHex(funds)],
      })
      .catch(() => undefined);
  }

  return {
    address,
    async send(transaction) {
      const [nonce, gasPrice] = await Promise.all([
        getTransactionCount(rpc, { address, blockTag: "pending" }),
        getGasPrice(rpc),
      ]);
      const fees = { maxFeePerGas: 2n * gasPrice, maxPriorityFeePerGas: 0n };
      const unsigned = { ...transaction, ...fees, nonce, chainId: settings.chainId };
      return sendRawTransaction(rpc, {
        serializedTransaction: await signer.signTransaction(unsigned),
      });
    },
  };
}
