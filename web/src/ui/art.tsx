// Pictures. Each is an SVG inside an <img>, where it can run no script and fetch nothing.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Subject } from "@dungeon-miners/sdk/internal/generated/protocol";
import { ask } from "../rules";

const motionQuery = matchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = signal(motionQuery.matches);
motionQuery.addEventListener("change", ({ matches }) => (reducedMotion.value = matches));

/** The first frame. A page's styles can't stop an animation inside an image. */
function still(svg: string): string {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const node of parsed.querySelectorAll("animate, animateTransform, set")) node.remove();
  return new XMLSerializer().serializeToString(parsed);
}

const dataUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

interface ImageProps {
  /** Left out for a picture that only repeats the text beside it. */
  alt?: string;
  class?: string;
}

export function Svg({ svg, alt = "", class: kind = "" }: ImageProps & { svg: string }): VNode {
  const freeze = reducedMotion.value && svg.includes("<animate");
  const src = useMemo(() => dataUrl(freeze ? still(svg) : svg), [svg, freeze]);
  return <img class={`art ${kind}`} src={src} alt={alt} decoding="async" />;
}

/** A picture drawn here, by the same code that the contracts run. */
export function Art({ subject, ...image }: ImageProps & { subject: Subject }): VNode {
  const key = JSON.stringify(subject);
  const svg = useMemo(() => ask("picture", { subject: JSON.parse(key) as Subject }), [key]);
  return <Svg svg={svg} {...image} />;
}

export const EncounterIcon = ({ id }: { id: number }): VNode => (
  <Art subject={{ of: "encounter", id }} class="icon" />
);

/** Saves the first frame at the SVG's own size, which is a whole multiple of its pixels. */
export async function downloadPng(svg: string, name: string): Promise<void> {
  const image = new Image();
  image.src = dataUrl(still(svg));
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.min(image.naturalWidth, 4096);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("the browser made no picture");
  download(blob, name);
}

/** Long enough for the slowest browser to have begun saving. */
const DOWNLOAD_MS = 60_000;

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
