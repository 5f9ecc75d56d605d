/** A Miner's win. Amounts are in wei. */
export interface Prize {
  id: number;
  amount: bigint;
  /** The token that drew the second prize. */
  secondId: number;
  secondAmount: bigint;
}
