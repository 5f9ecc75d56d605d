// The service worker. It only opens a notification's page, and caches nothing, so that no player
// is ever served old code or an old deployment file.

/** TypeScript can't have a worker's library beside the DOM's. */
declare const clients: {
  claim(): Promise<void>;
  matchAll(): Promise<{ focus(): Promise<void>; navigate(url: string): Promise<void> }[]>;
  openWindow(url: string): Promise<void>;
};

interface WorkerEvent extends Event {
  waitUntil(task: Promise<unknown>): void;
  notification: Notification;
}

async function openPage(url: string): Promise<void> {
  const [tab] = await clients.matchAll();
  await (tab ? tab.focus().then(() => tab.navigate(url)) : clients.openWindow(url));
}

addEventListener("activate", (event) => (event as WorkerEvent).waitUntil(clients.claim()));

addEventListener("notificationclick", (event) => {
  const { notification } = event as WorkerEvent;
  notification.close();
  (event as WorkerEvent).waitUntil(openPage(String(notification.data)));
});
