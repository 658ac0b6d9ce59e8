import { useState } from "preact/hooks";
import * as editTools from "./editTools";
import * as tools from "./tools";

const TOOLS = {
  Move: { hint: "Drag a token; hold Shift to move it for free. Click a door to open it.", make: tools.move },
  Select: { hint: "Drag round several tokens, to move them together.", make: tools.selectSeveral },
  Target: { hint: "Click a foe. A right-click does the same at any time.", make: tools.target },
  Ruler: { hint: "Drag to measure.", make: tools.ruler },
  Paint: {
    hint: "Drag to paint terrain.",
    make: (context, terrain) => editTools.brush(context, "paint", { terrain }),
  },
  Wall: { hint: "Drag to draw a wall.", make: (context) => editTools.segment(context, "wall") },
  Door: { hint: "Drag to draw a door.", make: (context) => editTools.segment(context, "door") },
  Label: { hint: "Click where the words go.", make: editTools.labeler },
  Erase: { hint: "Click a wall, a door or a label.", make: editTools.eraser },
  Reveal: { hint: "Drag to show the players.", make: (context) => editTools.brush(context, "reveal", {}, 1) },
  Hide: {
    hint: "Drag to bring back the fog.",
    make: (context) => editTools.brush(context, "reveal", { seen: false }, 1),
  },
  "Fit grid": { hint: "Click the centers of two printed hexes, side by side.", make: editTools.gridFitter },
} satisfies Record<string, { hint: string; make(context: tools.ToolContext, terrain?: string): tools.Tool }>;

type ToolName = keyof typeof TOOLS;

export interface ToolChoice {
  name: ToolName;
  terrain?: string;
}

export const makeTool = ({ name, terrain }: ToolChoice, context: tools.ToolContext) =>
  TOOLS[name].make(context, terrain);

interface Props {
  tool: ToolChoice;
  onTool(choice: ToolChoice): void;
  context: tools.ToolContext;
  fogged: boolean;
  /** In a game, the players' screen. */
  players?: { open(): void; peeking: boolean; setPeeking(on: boolean): void; curtain: boolean };
}

export function Toolbar({ tool, onTool, context, fogged, players }: Props) {
  const [editing, setEditing] = useState(!players);
  const { kinds, pictured } = context.stage.ground.view;
  const terrain = tool.terrain ?? kinds[1]?.name;
  const button = (name: ToolName) => (
    <button
      key={name}
      type="button"
      title={TOOLS[name].hint}
      aria-pressed={tool.name === name}
      onClick={() => onTool({ name, terrain })}
    >
      {name}
    </button>
  );
  const toggleEditing = () => {
    setEditing(!editing);
    onTool({ name: "Move" });
  };
  return (
    <>
      <div class="rm-tools">
        {(["Move", "Select", "Target", "Ruler"] as const).map(button)}
        <button type="button" aria-expanded={editing} onClick={toggleEditing}>
          Edit {editing ? "▴" : "▾"}
        </button>
        {players && (
          <span class="rm-tools">
            <button type="button" title="Open a window for the players' display" onClick={players.open}>
              Players
            </button>
            <button
              type="button"
              title="See what the players see"
              aria-pressed={players.peeking}
              onClick={() => players.setPeeking(!players.peeking)}
            >
              Their view
            </button>
            <button
              type="button"
              title="Cover the players' screen"
              aria-pressed={players.curtain}
              onClick={() => context.host.send("curtain", { drawn: !players.curtain })}
            >
              Curtain
            </button>
          </span>
        )}
      </div>
      {editing && (
        <div class="rm-tools">
          {button("Paint")}
          <select
            aria-label="terrain"
            value={terrain}
            onChange={(event) => onTool({ name: "Paint", terrain: event.currentTarget.value })}
          >
            {["open", ...kinds.map((kind) => kind.name)].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          {(["Wall", "Door", "Label", "Erase"] as const).map(button)}
          {fogged && (["Reveal", "Hide"] as const).map(button)}
          {pictured && button("Fit grid")}
          <button type="button" onClick={() => context.ask(context.view().settings)}>
            Grid and fog
          </button>
          <button type="button" aria-label="Undo on the map" onClick={() => context.host.send("undo")}>
            Undo
          </button>
        </div>
      )}
      {tool.name !== "Move" && <small>{TOOLS[tool.name].hint}</small>}
    </>
  );
}
