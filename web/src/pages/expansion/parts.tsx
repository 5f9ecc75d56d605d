// What both pages show.

import type { VNode } from "preact";
import {
  holds,
  itemName,
  type Amount,
  amountText,
  quantity,
} from "@dungeon-miners/sdk/internal/rules/items";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import { account } from "../../chain/wallet";
import { type Expansion, expansionHref, minerHref } from "../../router";
import { className } from "../../rules";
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
      <li key={item.id} class={holds(purse, item) ? "" : "hp"}>
        <ItemIcon id={item.id} />
        {amountText(item)}
        {!holds(purse, item) && <span class="unseen">, more than is held</span>}
      </li>
    ))}
  </ul>
);

/** An account's resources and tickets. */
export const Wealth = ({ purse }: { purse: Amount[] }): VNode => (
  <dl class="wealth">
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
      <CopyLink
        game={game}
        fragment={expansionHref(page, miner.id)}
        run={(task) => transactions.run("Copy the link", task)}
      />
    </div>
    <h3 class={`holder ${transactions.isOwner ? "dim" : "atk"}`}>
      {transactions.isOwner ? "You hold" : `Its owner holds${account.value ? " (not yours)" : ""}`}
    </h3>
    <Wealth purse={purse} />
  </section>
);
