// A player's page. It only draws and asks: all that it is sent has had the secrets taken out in Python.
import { render } from "preact";
import { Display } from "../players/Display";
import type { PlayersView, SeatUpdate } from "../wire.generated";
import { Connection, type Listener, type Standing } from "./Connection";
import { NOTICES, Seat, type SeatState } from "./Seat";
import "./seat.css";

const KEPT = "rmwidgets links";
const MOST_LINKS = 12;

/** A phone holds every character whose link it has opened. */
function allTokens(opened: string): string[] {
  const kept = (localStorage.getItem(KEPT) ?? "").split(" ");
  const tokens = [...new Set([opened, ...kept])]
    .filter((each) => /^[\w-]{22}$/.test(each))
    .slice(0, MOST_LINKS);
  localStorage.setItem(KEPT, tokens.join(" "));
  return tokens;
}

function partyView({ party, ground, faces }: SeatUpdate): PlayersView | undefined {
  return party && ground ? { ...party, ground, faces } : undefined;
}

function sharedDisplay(): Listener {
  const [display, all] = [new Display(document.body), {} as SeatUpdate];
  return {
    update(update) {
      const view = partyView(Object.assign(all, update));
      if (view) display.show(view);
      if (!view?.ground.pictured) void display.map.stage.setPicture(undefined);
    },
    picture: (kind, bytes) =>
      kind === "map" ? display.map.stage.setPicture(bytes) : display.showPicture(bytes),
    standing: (standing) => display.say(NOTICES[standing]),
  };
}

function playersSeat(): Listener {
  let state: SeatState = { standing: "connecting", shown: "" };
  const forgetOthers = () => {
    localStorage.removeItem(KEPT);
    location.reload();
  };
  const set = (change: Partial<SeatState>) => {
    state = { ...state, ...change };
    render(<Seat {...state} view={partyView(state)} {...{ connection, forgetOthers }} />, document.body);
  };
  return {
    update: (update) => set({ ...update, faces: update.faces ?? state.faces }),
    picture(kind, bytes) {
      if (kind === "map") return set({ picture: bytes });
      URL.revokeObjectURL(state.shown);
      set({ shown: bytes.length ? URL.createObjectURL(new Blob([bytes as BlobPart])) : "" });
    },
    standing: (standing: Standing) => set({ standing }),
  };
}

const [, screen, token = ""] = /^#(screen\/)?(.*)/.exec(location.hash) ?? [];
const listener = screen ? sharedDisplay() : playersSeat();
const connection = new Connection(screen ? [token] : allTokens(token), listener);
listener.standing("connecting");
addEventListener("hashchange", () => location.reload());
