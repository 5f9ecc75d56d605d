// Serves the built site, with a deployment file that a test gives it.

import { type Plugin, preview } from "vite";

export interface Host {
  url: string;
  /** The text of `deployment.json`. */
  deployment: string;
  close: () => Promise<void>;
}

export async function startHost(): Promise<Host> {
  const plugin: Plugin = {
    name: "test-host",
    configurePreviewServer({ middlewares }) {
      // Vite would compress the WASM and the scripts again at each load of a page.
      middlewares.use(({ headers }, _, next) => {
        delete headers["accept-encoding"];
        next();
      });
      middlewares.use("/deployment.json", (_, response) =>
        response.setHeader("content-type", "application/json").end(host.deployment),
      );
    },
  };
  const server = await preview({
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
    plugins: [plugin],
  });
  const host: Host = {
    url: server.resolvedUrls?.local[0] ?? "",
    deployment: "",
    close: () => server.close(),
  };
  return host;
}
