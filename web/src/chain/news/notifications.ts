// The browser's own notifications, for a player who has asked. They come while a tab is open.

import { signal } from "@preact/signals";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { isRecord, onStorageChange, storageSlot } from "../../storage";
import type { News } from "./board";
import { tell } from "./words";

const NAME = "notifications";
const FORMAT = 1;

const asked = storageSlot(
  NAME,
  (value): value is { format: number } => isRecord(value) && value.format === FORMAT,
);

/** Phones show a notification only through a service worker. */
const isSupported = "Notification" in window && "serviceWorker" in navigator;
const isOn = (): boolean => isSupported && Notification.permission === "granted" && !!asked.get();

export const isNotifying = signal(isOn());
onStorageChange(NAME, () => (isNotifying.value = isOn()));

async function worker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("notifier.js");
  return navigator.serviceWorker.ready;
}

export async function setNotifying(isWanted: boolean): Promise<void> {
  if (isWanted && !isSupported) {
    const advice = "It needs HTTPS. On an iPhone, first add the site to the Home Screen.";
    throw new Problem("other", "This browser shows no notifications", advice);
  }
  if (isWanted && (await Notification.requestPermission()) !== "granted") {
    const advice = "Allow them for this site in the browser's settings, then ask again.";
    throw new Problem("other", "Notifications are blocked", advice);
  }
  if (isWanted) await worker();
  asked.set(isWanted ? { format: FORMAT } : undefined);
  isNotifying.value = isWanted;
}

export function notify(news: News): void {
  if (!isNotifying.peek()) return;
  const { headline, href, action } = tell(news);
  // The tag makes one notification of those from several tabs.
  const tag = `${news.kind}:${news.id}`;
  const options = {
    tag,
    body: `${action}.`,
    icon: "icon-192.png",
    data: new URL(href, location.href).href,
  };
  worker()
    .then((registration) => registration.showNotification(headline, options))
    .catch((error: unknown) => console.warn("A notification could not be shown", error));
}
