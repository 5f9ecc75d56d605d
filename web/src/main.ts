// Imported here and not from CSS, so that the build lists their licences.
import "@fontsource/jacquard-24/latin-400.css";
import "@fontsource/jersey-10/latin-400.css";

// The app is imported late, so that a failure to load its WASM can still be reported.
const root = document.getElementById("root");
if (root) {
  import("./app")
    .then(({ start }) => start(root))
    .catch((error: unknown) => {
      const splash = root.querySelector(".splash") ?? root;
      splash.textContent = `The game could not be loaded. Reload to try again. (${String(error)})`;
    });
}
