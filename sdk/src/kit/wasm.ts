// The package's WASM comes as base64 in a module, so no bundler or runtime needs to know of it.

export function compileText({ default: base64 }: { default: string }): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place += 1) bytes[place] = text.charCodeAt(place);
  return WebAssembly.compile(bytes);
}

/** Lets all else that waits run. Unlike a timer, it is not slowed in a background tab. */
export function giveWay(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
