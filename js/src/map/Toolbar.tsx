import { useState } from "preact/hooks";
import { IconButton, type IconName } from "../shared/Icon";
import type { MapView } from "../wire.generated";
import * as editTools from "./editTools";
import * as tools from "./tools";

const TOOLS = {
  Move: { hint: "Drag a token; hold Shift to move it for free. Click a door to open it.", make: tools.move },
  Select: { hint: "Drag round several tokens, to move them together.", make: tools.selectSeveral },
  Target: { hint: "Click a foe. A right-click does the same at any time.", make: tools.target },
  Ruler: { hint: "Drag to measure.", make: tools.ruler },
  Point: {
    hint: "Click a spot, and it flashes on the players' screen.",
    make: (context) => ({ tap: context.point }),
  },
  Paint: {
    hint: "Drag to paint terrain.",
    make: (context, terrain) => editTools.brush(context, "paint", { terrain }),
  },
  Wall: { hint: "Drag to draw a wall.", make: (context) => editTools.segment(context, "wall") },
  Door: {
    hint: "Drag to draw a door. Click one to lock it, hide it or make it a window.",
    make: editTools.doors,
  },
  Room: {
    hint: "Click in a room, to name it and write its text.",
    make: (context) => editTools.marker(context, "room"),
  },
  Trap: {
    hint: "Click a hex, or a trap to change it.",
    make: (context) => editTools.marker(context, "trap"),
  },
  Light: {
    hint: "Click a hex. Make the map dark under Grid and fog.",
    make: (context) => editTools.marker(context, "light"),
  },
  Stairs: {
    hint: "Click a hex, to join it to another encounter.",
    make: (context) => editTools.marker(context, "stairs"),
  },
  Foes: {
    hint: "Click a hex, to put foes from the bestiary there.",
    make: (context) => editTools.marker(context, "foes"),
  },
  Label: { hint: "Click where the words go.", make: editTools.labeler },
  Erase: { hint: "Click a wall, a door or any mark.", make: editTools.eraser },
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
  view: MapView;
  /** Whether a drag moves one of the party, and not all. */
  apart: boolean;
  onApart(apart: boolean): void;
}

export function Toolbar({ tool, onTool, context, view, apart, onApart }: Props) {
  const [editing, setEditing] = useState(!view.playing);
  const { kinds, pictured } = context.stage.ground.view;
  const terrain =
    kinds.some((kind) => kind.name === tool.terrain) || tool.terrain === "open"
      ? tool.terrain
      : kinds[1]?.name;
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
      <div class="rm-tools rm-rail">
        {(["Move", "Select", "Target", "Ruler", ...(view.playing ? (["Point"] as const) : [])] as const).map(
          (name) => (
            <IconButton
              key={name}
              icon={name.toLowerCase() as IconName}
              label={name}
              hint={TOOLS[name].hint}
              pressed={tool.name === name}
              onClick={() => onTool({ name, terrain })}
            />
          ),
        )}
        {view.calm === "exploring" && (
          <IconButton
            icon="together"
            label="Together"
            hint="A drag moves the whole party."
            pressed={!apart}
            onClick={() => onApart(!apart)}
          />
        )}
        <IconButton
          icon="edit"
          label="Edit"
          hint="Draw on the map."
          expanded={editing}
          onClick={toggleEditing}
        />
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
          {(["Wall", "Door", "Label", "Room", "Trap", "Light", "Stairs"] as const).map(button)}
          {view.takes_foes && button("Foes")}
          {button("Erase")}
          {view.seen && (["Reveal", "Hide"] as const).map(button)}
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
