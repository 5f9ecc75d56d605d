// Typed views for a glance.

import {
  type Abi,
  type AbiFunction,
  type AbiParameter,
  type Address,
  concat,
  type ContractFunctionArgs,
  decodeAbiParameters,
  getAbiItem,
  toHex,
} from "viem";
import { encode, type Result, type View } from "./contract";
import { Problem } from "./problems";
import { type Probe, probe, type Words } from "./rpc/glance";

/** A view whose result has a fixed size. */
export interface Probed<T> {
  probes: Probe[];
  /** Its result in a glance, unless it failed. */
  in: (words: Words) => T | undefined;
}

interface ProbedView<T> extends Probed<T> {
  /** One number of a struct, which costs the endpoint one call of the view and not one for each word. */
  field: (name: keyof T & string) => Probed<bigint>;
}

export type Prober<A extends Abi> = <F extends View<A>>(
  name: F,
  args: ContractFunctionArgs<A, "view", F>,
) => ProbedView<Result<A, F>>;

const wordsIn = (parameters: readonly AbiParameter[]): number =>
  parameters.reduce((sum, parameter) => {
    const each = "components" in parameter ? wordsIn(parameter.components) : 1;
    return sum + each * Number(/\[(\d+)]$/.exec(parameter.type)?.[1] ?? 1);
  }, 0);

export function prober<A extends Abi>(abi: A, to: Address): Prober<A> {
  const view = (name: string, args: unknown): ProbedView<Record<string, unknown>> => {
    const { outputs } = getAbiItem({ abi: abi as Abi, name }) as AbiFunction;
    const data = encode(abi, name, args);
    const probes = Array.from({ length: wordsIn(outputs) }, (_, word) => probe(to, data, word));
    return {
      probes,
      in(words) {
        const own = probes.map((each) => words.get(each)).filter((word) => word !== undefined);
        if (own.length < probes.length) return undefined;
        const values = decodeAbiParameters(outputs, concat(own.map((w) => toHex(w, { size: 32 }))));
        return (values.length === 1 ? values[0] : values) as Record<string, unknown>;
      },
      field(field) {
        const fields = outputs.flatMap((output) =>
          "components" in output ? output.components : [],
        );
        const word = probe(
          to,
          data,
          wordsIn(
            fields.slice(
              0,
              fields.findIndex((each) => each.name === field),
            ),
          ),
        );
        return { probes: [word], in: (words) => words.get(word) };
      },
    };
  };
  return view as unknown as Prober<A>;
}

export function required<T>(view: Probed<T>, words: Words): T {
  const result = view.in(words);
  if (result !== undefined) return result;
  const advice = "Its program may have expired. Nothing is lost: anyone can activate it again.";
  throw new Problem("other", "A contract that this page needs did not answer", advice);
}

export const probesOf = (views: Probed<unknown>[]): Probe[] =>
  views.flatMap(({ probes }) => probes);
