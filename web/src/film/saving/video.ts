import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { HEIGHT, WIDTH } from "../layout";
import type { Script } from "../script";
import { blank } from "../sprites";
import { framesOf, type Saved, type Saving } from "./frames";

const [SCALE, PER_SECOND, BITS_A_SECOND] = [4, 30, 2_000_000];

export async function encode(script: Script, saving: Saving): Promise<Saved> {
  const [width, height, bitrate] = [SCALE * WIDTH, SCALE * HEIGHT, BITS_A_SECOND];
  const codec = await getFirstEncodableVideoCodec(["avc", "vp8", "vp9"], {
    width,
    height,
    bitrate,
  });
  if (!codec) throw new Problem("other", "This browser can't make videos", "Save a GIF instead.");
  const format = codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const large = blank(width, height);
  const track = new CanvasSource(large.canvas, { codec, bitrate });
  output.addVideoTrack(track, { frameRate: PER_SECOND });
  await output.start();
  try {
    let frame = 0;
    for await (const { pen } of framesOf(script, PER_SECOND, "following", saving)) {
      large.drawImage(pen.canvas, 0, 0, width, height);
      await track.add(frame++ / PER_SECOND, 1 / PER_SECOND);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  const blob = new Blob([output.target.buffer ?? ""], { type: format.mimeType });
  return { blob, extension: format.fileExtension };
}
