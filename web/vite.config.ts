import { defineConfig, type Plugin } from "vite";

// Only `connect-src` is open, since the player chooses the endpoint.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data:",
  "connect-src http: https: ws: wss:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Left out of the dev server, whose hot reloading needs inline styles and a WebSocket. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [contentSecurityPolicy],
  // Safari 16 is the oldest browser aimed at. It gained WASM SIMD only in 16.4.
  build: {
    target: ["es2022", "safari16"],
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    // A service worker must lie beside the page, under a name that stays.
    rolldownOptions: {
      input: { index: "index.html", notifier: "src/notifier.ts" },
      output: {
        entryFileNames: ({ name }) =>
          name === "notifier" ? "[name].js" : "assets/[name]-[hash].js",
      },
    },
  },
  worker: { format: "es" },
});
