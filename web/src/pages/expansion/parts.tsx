// What both pages show.

import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/ledger";
import type { Call } from "../../chain/transact";
import { account } from "../../chain/wallet";
import { count } from "../../format";
import { type Expansion, expansionHref, minerHref } from "../../router";
import { className, tables } from "../../rules";
import { holds, itemName, type Lot, lotName, quantity } from "../../rules/items";
import { Art } from "../../ui/art";
import { MinerPicture } from "../../ui/miner-cards";
import { CopyLink, ExpansionLinks } from "../../ui/miner-links";
import { Owner } from "../../ui/parts";
import type { Orders } from "./orders";

export const ItemIcon = ({ id }: { id: number }): VNode => (
  <Art subject={{ of: "itemIcon", id }} class="item" />
);

/** A price, with what the purse lacks marked. */
export const Cost = ({ cost, purse }: { cost: Lot[]; purse: Lot[] }): VNode => (
  <ul class="cost" aria-label="Cost">
    {cost.map((lot) => (
      <li key={lot.id} class={holds(purse, lot) ? "" : "hp"} title={lotName(lot)}>
        <ItemIcon id={lot.id} />
        {quantity(lot)}
        <span class="unseen">
          {" "}
          {itemName(lot.id)}
          {!holds(purse, lot) && ", more than is held"}
        </span>
      </li>
    ))}
  </ul>
);

interface BannerProps {
  game: Game;
  page: Expansion;
  miner: Entry;
  purse: Lot[];
  orders: Orders;
}

/** Whose page this is, and what its owner has to spend. */
export const Banner = ({ game, page, miner, purse, orders }: BannerProps): VNode => (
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
        {account.value && !orders.isOwner && "Only its owner can act for it. "}
        <a href={`#/${page}`}>Choose another</a>
      </p>
    </div>
    <div class="buttons">
      <ExpansionLinks game={game} id={miner.id} current={page} />
      <CopyLink game={game} fragment={expansionHref(page, miner.id)} run={orders.run} />
    </div>
    <dl class="wealth" aria-label="Its owner holds">
      {purse.map((lot) => (
        <div key={lot.id}>
          <dt>
            <ItemIcon id={lot.id} />
            <span>{itemName(lot.id)}</span>
          </dt>
          <dd>{quantity(lot)}</dd>
        </div>
      ))}
    </dl>
  </section>
);

interface UnsealedProps {
  game: Game;
  orders: Orders;
  startBlock: bigint;
  unsealedBlock: bigint;
  seal: Call;
}

/** Offers to store an open action's block hash, for as long as nobody has. */
export function Unsealed({
  game,
  orders,
  startBlock,
  unsealedBlock,
  seal,
}: UnsealedProps): VNode | null {
  if (startBlock !== unsealedBlock) return null;
  const blocksLeft = tables.historyBlocks - Math.max(0, Number(game.block.value - startBlock));
  if (blocksLeft <= 0) return null;
  return (
    <section class="notice aside" aria-label="Seal the result">
      <p>
        <strong>Seal this before you leave.</strong> It yields nothing unless its block's hash is
        stored within {count(blocksLeft)} blocks. Collecting also stores it, as does anyone's next
        action.
      </p>
      <button class="gold" aria-disabled={orders.busy} onClick={() => orders.give(seal)}>
        Seal the result
      </button>
    </section>
  );
}
