// What both pages show.

import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import type { ListedMiner } from "../../chain/token-cache";
import type { Call } from "../../chain/transact";
import { account } from "../../chain/wallet";
import { count } from "../../format";
import { type Expansion, expansionHref, minerHref } from "../../router";
import { className, tables } from "../../rules";
import { holds, itemName, type Amount, amountText, quantity } from "../../rules/items";
import { Art } from "../../ui/art";
import { MinerPicture } from "../../ui/miner-cards";
import { CopyLink, ExpansionLinks } from "../../ui/miner-links";
import { Owner } from "../../ui/parts";
import type { Transactions } from "./transactions";

export const ItemIcon = ({ id }: { id: number }): VNode => (
  <Art subject={{ of: "itemIcon", id }} class="item" />
);

/** A price, with what the purse lacks marked. */
export const Cost = ({ cost, purse }: { cost: Amount[]; purse: Amount[] }): VNode => (
  <ul class="cost" aria-label="Cost">
    {cost.map((item) => (
      <li key={item.id} class={holds(purse, item) ? "" : "hp"} title={amountText(item)}>
        <ItemIcon id={item.id} />
        {quantity(item)}
        <span class="unseen">
          {" "}
          {itemName(item.id)}
          {!holds(purse, item) && ", more than is held"}
        </span>
      </li>
    ))}
  </ul>
);

interface BannerProps {
  game: Game;
  page: Expansion;
  miner: ListedMiner;
  purse: Amount[];
  transactions: Transactions;
}

/** Whose page this is, and what its owner has to spend. */
export const Banner = ({ game, page, miner, purse, transactions }: BannerProps): VNode => (
  <section class="panel banner" aria-label="Miner">
    <MinerPicture game={game} miner={miner} of="token" />
    <div>
      <h2>
        <a href={minerHref(miner.id)}>
          #{miner.id} {className(miner.classId)}
        </a>
      </h2>
      <p class="dim">
        Owned by <Owner address={miner.owner} />.{" "}
        {account.value && !transactions.isOwner && "Only its owner can act for it. "}
        <a href={`#/${page}`}>Choose another</a>
      </p>
    </div>
    <div class="buttons">
      <ExpansionLinks game={game} id={miner.id} current={page} />
      <CopyLink game={game} fragment={expansionHref(page, miner.id)} run={transactions.run} />
    </div>
    <dl class="wealth" aria-label="Its owner holds">
      {purse.map((item) => (
        <div key={item.id}>
          <dt>
            <ItemIcon id={item.id} />
            <span>{itemName(item.id)}</span>
          </dt>
          <dd>{quantity(item)}</dd>
        </div>
      ))}
    </dl>
  </section>
);

interface UnsealedProps {
  game: Game;
  transactions: Transactions;
  startBlock: bigint;
  unsealedBlock: bigint;
  seal: Call;
}

/** Offers to store an open action's block hash, for as long as nobody has. */
export function Unsealed({
  game,
  transactions,
  startBlock,
  unsealedBlock,
  seal,
}: UnsealedProps): VNode | null {
  if (game.beacon || startBlock !== unsealedBlock) return null;
  const blocksLeft = tables.historyBlocks - Math.max(0, Number(game.block.value - startBlock));
  if (blocksLeft <= 0) return null;
  return (
    <section class="notice aside" aria-label="Seal the result">
      <p>
        <strong>Seal this before you leave.</strong> It yields nothing unless its block's hash is
        stored within {count(blocksLeft)} blocks. Collecting also stores it, as does anyone's next
        action.
      </p>
      <button
        class="gold"
        aria-disabled={transactions.busy}
        onClick={() => transactions.send(seal)}
      >
        Seal the result
      </button>
    </section>
  );
}
