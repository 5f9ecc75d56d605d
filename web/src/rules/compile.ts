export async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  // Not `compileStreaming`, which fails on hosts that don't know the WASM media type.
  return WebAssembly.compile(await response.arrayBuffer());
}
