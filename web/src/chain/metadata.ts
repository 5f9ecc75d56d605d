import { isRecord, isString } from "../storage";
import type { Game } from "./game";
import { Problem } from "./problems";

function unwrap(uri: unknown, mediaType: string): string {
  const prefix = `data:${mediaType};base64,`;
  if (!isString(uri) || !uri.startsWith(prefix)) {
    const advice = `The contract gave something other than ${mediaType} in a data URI.`;
    throw new Problem("other", "The picture can't be shown", advice);
  }
  const bytes = Uint8Array.from(atob(uri.slice(prefix.length)), (char) => char.charCodeAt(0));
  return new TextDecoder().decode(bytes);
}

/** The SVG in a token's `tokenURI`. A link to anywhere else is refused, not followed. */
export async function tokenPicture(game: Game, id: number): Promise<string> {
  const uri = await game.read("tokenURI", [BigInt(id)]);
  const metadata: unknown = JSON.parse(unwrap(uri, "application/json"));
  return unwrap(isRecord(metadata) && metadata.image, "image/svg+xml");
}
