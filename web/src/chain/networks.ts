const NAMES: Record<number, string> = {
  42_161: "Arbitrum One",
  42_170: "Arbitrum Nova",
  421_614: "Arbitrum Sepolia",
  412_346: "Arbitrum dev chain",
};

export const chainName = (id: number): string => NAMES[id] ?? `Chain ${id}`;
