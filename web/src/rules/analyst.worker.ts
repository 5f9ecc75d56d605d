import { Instance } from "./module";
import type { Op, RequestOf } from "./protocol";

export interface Question {
  module: WebAssembly.Module;
  op: Op;
  request: RequestOf<Op>;
}

export type Reply = { answer: unknown } | { error: string };

let instance: Promise<Instance> | undefined;

async function reply({ module, op, request }: Question): Promise<Reply> {
  try {
    instance ??= Instance.of(module);
    return { answer: (await instance).ask(op, request) };
  } catch (error) {
    return { error: String(error) };
  }
}

addEventListener("message", ({ data, ports }: MessageEvent<Question>) => {
  void reply(data).then((result) => ports[0]?.postMessage(result));
});
