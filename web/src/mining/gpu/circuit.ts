// 32-bit logic that is worked out now where its inputs are known, and written as WGSL where not.

/** A value, or the WGSL that names one. */
export type Word = number | string;

const isKnown = (word: Word): word is number => typeof word === "number";

const wgsl = (word: Word): string => (isKnown(word) ? `0x${(word >>> 0).toString(16)}u` : word);

export class Circuit {
  readonly statements: string[] = [];

  #define(expression: string): string {
    const name = `w${this.statements.length}`;
    this.statements.push(`let ${name} = ${expression};`);
    return name;
  }

  xor(...words: Word[]): Word {
    const known = words.filter(isKnown).reduce((sum, word) => sum ^ word, 0);
    const terms = [...words.filter((word) => !isKnown(word)), ...(known ? [known] : [])];
    return terms.length > 1 ? this.#define(terms.map(wgsl).join(" ^ ")) : (terms[0] ?? 0);
  }

  /** WGSL has no rotation, so this is the form that shader compilers recognise as one. */
  rotateLeft(word: Word, bits: number): Word {
    if (bits % 32 === 0) return word;
    if (isKnown(word)) return (word << bits) | (word >>> (32 - bits));
    return this.#define(`(${word} << ${bits}u) | (${word} >> ${32 - bits}u)`);
  }

  /** `a ^ (~b & c)`, which some GPUs do in one instruction. */
  chi(a: Word, b: Word, c: Word): Word {
    return this.#define(`${wgsl(a)} ^ (~${wgsl(b)} & ${wgsl(c)})`);
  }
}
