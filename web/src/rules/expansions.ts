// What `crates/browser` answers about expeditions and training. Chances run from 0 to 1.

/** An amount of the ERC-1155 token `id`. A resource's is in hundredths. */
export interface Lot {
  id: number;
  amount: number | bigint;
}

export interface Level {
  rarity: string;
  power: number;
  /** In percent. */
  boost: number;
  /** Of the upgrade to this level. */
  cost: Lot[];
}

export interface ExpeditionTables {
  resources: { id: number; worth: number }[];
  ticket: number;
  tasks: string[];
  assets: { name: string; boosts: string; levels: Level[] }[];
  tasksPerCooldown: number;
  cooldownSeconds: number;
}

export interface Forecast {
  seconds: number;
  yields: (Lot & { chance: number })[];
  ticketChance: number;
  worth: number;
}

/** What a Miner can expect with its tools and mine. */
export interface Prospects {
  power: number;
  forecasts: Forecast[];
  lottery: {
    upgrade: { asset: number; chance: number } | null;
    /** One relic of each kind. */
    relics: { id: number; chance: number }[];
  };
}

export interface TrainingTables {
  slots: string[];
  /** By digit, each with its name in every slot. */
  pieces: { names: string[]; rarity: string; power: number }[];
  dungeons: { name: string; difficulty: number; cost: Lot[] }[];
  superBonusPercent: number;
}

/** A hoard's piece for one slot, and what the hero could wear there afterwards. */
export interface Find {
  digit: number;
  gain: { digit: number; power: number; isReforged: boolean } | null;
}

export interface Appraisal {
  hoard: Find[];
  chance: number;
  grade: "AA" | "A" | "B" | "C" | "D" | "E";
  message: string;
}
