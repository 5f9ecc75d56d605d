import { Instance, type Op, type RequestOf } from "@dungeon-miners/sdk/internal/rules/module";

export interface Question<O extends Op = Op> {
  module: WebAssembly.Module;
  op: O;
  request: RequestOf<O>;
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
