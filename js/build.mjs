// Generates the wire types, then bundles each widget. The results are committed, so that users need no Node.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const python = process.env.PYTHON ?? "../.venv/bin/python";
writeFileSync("src/wire.generated.ts", execFileSync(python, ["-m", "rmwidgets._views.typescript"]));

const options = { bundle: true, minify: true, target: ["chrome111", "firefox115", "safari16.4"] };

// The players' window has no server to fetch from, so the map carries its script as a string.
const players = await build({
  ...options,
  entryPoints: ["src/players/index.tsx"],
  loader: { ".css": "text" },
  write: false,
});

await build({
  ...options,
  define: { PLAYERS_SCRIPT: JSON.stringify(players.outputFiles[0].text) },
  entryPoints: {
    map: "src/map/index.tsx",
    roller: "src/roller/index.tsx",
    sheet: "src/sheet/index.tsx",
    tracker: "src/tracker/index.tsx",
    widgets: "src/style/index.css",
  },
  outdir: "../rmwidgets/_widgets/static",
  format: "esm",
});
