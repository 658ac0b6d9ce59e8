// Generates the wire types, then bundles each widget. The results are committed, so that users need no Node.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const python = process.env.PYTHON ?? "../.venv/bin/python";
writeFileSync("src/wire.generated.ts", execFileSync(python, ["-m", "rmwidgets._views.typescript"]));

// Of the icon set, only those that the art's lists name are shipped.
const { icons } = JSON.parse(readFileSync("node_modules/@iconify-json/game-icons/icons.json", "utf8"));
const column = (file, n) =>
  readFileSync(`../tables/art/${file}`, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[n]);
const used = [...column("figures.csv", 1), ...column("stamps.csv", 3).filter((shape) => shape[0] !== "M")];
const paths = used.map((name) => [name, / d="([^"]+)"/.exec(icons[name].body)[1]]);
writeFileSync(
  "../rmwidgets/_maps/pictures/icons.json",
  `${JSON.stringify(Object.fromEntries(paths), null, 0)}\n`,
);

const options = { bundle: true, minify: true, target: ["chrome114", "firefox125", "safari17"] };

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
    seats: "src/tracker/seatsAlone.tsx",
    sheet: "src/sheet/index.tsx",
    tracker: "src/tracker/index.tsx",
    widgets: "src/style/index.css",
  },
  outdir: "../rmwidgets/_widgets/static",
  format: "esm",
});

await build({
  ...options,
  entryPoints: { seat: "src/seat/index.tsx" },
  outdir: "../rmwidgets/_seats/static",
});
