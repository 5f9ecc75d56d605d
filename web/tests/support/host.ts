// Serves the built site, with a deployment file that a test gives it.

import { type Plugin, preview } from "vite";

export interface Host {
  url: string;
  /** The text of `deployment.json`. */
  deployment: string;
  close: () => Promise<void>;
}

export async function startHost(): Promise<Host> {
  const deployment: Plugin = {
    name: "deployment",
    configurePreviewServer({ middlewares }) {
      middlewares.use("/deployment.json", (_, response) =>
        response.setHeader("content-type", "application/json").end(host.deployment),
      );
    },
  };
  const server = await preview({
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
    plugins: [deployment],
  });
  const host: Host = {
    url: server.resolvedUrls?.local[0] ?? "",
    deployment: "",
    close: () => server.close(),
  };
  return host;
}
