// Imported here and not from CSS, so that the build lists their licences.
import "@fontsource/jacquard-24/latin-400.css";
import "@fontsource/jersey-10/latin-400.css";

const SLOW_MS = 20_000;

// The app is imported late, so that a failure to load its WASM can still be reported.
const root = document.getElementById("root");
if (root) {
  // A slow download may still finish, so it is told of and not stopped.
  setTimeout(() => {
    const slow = "The site's host is slow to send the game. Wait, or reload to try again.";
    root.querySelector(".splash:not(.failed)")?.replaceChildren(slow);
  }, SLOW_MS);
  import("./app")
    .then(({ start }) => start(root))
    .catch((error: unknown) => {
      const splash = root.querySelector(".splash") ?? root;
      splash.classList.add("failed");
      splash.textContent = `The game could not be loaded. Reload to try again. (${String(error)})`;
    });
}
