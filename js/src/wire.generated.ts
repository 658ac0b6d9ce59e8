// Generated from rmwidgets/_views/wire.py by `npm run build`.

export interface SeatMessage {
  id: string;
  do: string;
  name?: string;
  args?: Record<string, string | number | boolean | Array<string | number>>;
  ask?: string;
  typed?: string;
}

export interface GridView {
  columns: number;
  rows: number;
  pointy: boolean;
  odd: boolean;
  origin: [number, number];
  pitch: [number, number];
}

export interface Door {
  start: [number, number];
  end: [number, number];
  open?: boolean;
  locked?: boolean;
  stuck?: boolean;
  secret?: boolean;
  window?: boolean;
  difficulty?: "absurd" | "easy" | "extremely hard" | "hard" | "light" | "medium" | "routine" | "sheer folly" | "very hard";
  key?: string;
}

export interface Label {
  text: string;
  at: [number, number];
  secret?: boolean;
}

export interface Stamp {
  path: string;
  fill: string;
  size: number;
}

export interface TerrainArt {
  letters: string;
  color: string;
  edge: string;
  spread: number;
  stamps: Array<Stamp>;
}

export interface TerrainView {
  name: string;
  letter: string;
  art: TerrainArt | null;
}

export interface Mark {
  kind: "light" | "room" | "stairs" | "trap";
  text: string;
  at: [number, number];
  shape?: Array<Array<[number, number]>>;
  reach?: number;
  spent?: boolean;
}

export interface GroundView {
  grid: GridView;
  size: [number, number];
  pictured: boolean;
  show_grid: boolean;
  show_labels: boolean;
  walls: Record<string, Array<[number, number]>>;
  doors: Record<string, Door>;
  labels: Record<string, Label>;
  terrain: Record<string, string>;
  kinds: Array<TerrainView>;
  marks?: Array<Mark>;
  dark?: Array<Array<[number, number]>>;
}

export interface Piece {
  name: string;
  short: string;
  side: number;
  hex: [number, number];
  facing: number;
  placed: boolean;
  health: number;
  size: number;
  marks?: string;
  conditions?: string;
  target?: string;
  acting?: boolean;
  down?: boolean;
  hidden?: boolean;
  body?: Array<[number, number]>;
  aside?: boolean;
  riding?: boolean;
  band?: boolean;
}

export interface PlayersRow {
  name: string;
  side: number;
  health: string;
  acting: boolean;
  share: number;
}

export interface Faces {
  figures: Record<string, string>;
  paths: Record<string, string>;
  portraits: Record<string, string>;
}

export interface Landed {
  name: string;
  text: string;
  hurt: boolean;
}

export interface Blow {
  entry: number;
  actor: string;
  landed: Array<Landed>;
  magic?: boolean;
  dice?: string;
  critical?: [string, string] | null;
}

export interface PlayersView {
  round: number;
  phase: string;
  ground: GroundView;
  fog: Record<string, string> | null;
  focus: Array<[number, number]>;
  pieces: Array<Piece>;
  order: Array<PlayersRow>;
  critical: [string, string] | null;
  note?: string;
  curtain?: boolean;
  explored?: Array<Array<[number, number]>>;
  in_sight?: Array<Array<[number, number]>> | null;
  time?: string;
  faces?: Faces | null;
  blow?: Blow | null;
}

export interface Badge {
  text: string;
  mark: string;
  tone?: "boon" | "daze" | "harm" | "plain";
  public?: string | null;
}

export interface Ask {
  key: string;
  kind: "choice" | "go" | "roll";
  title: string;
  label?: string;
  dice?: string;
  options?: Array<string>;
}

export interface Field {
  name: string;
  label: string;
  kind: "choice" | "lines" | "number" | "shown" | "slider" | "text" | "toggle" | "who" | "whom";
  value?: string | number | boolean | null;
  options?: Array<string>;
  top?: number;
  key?: string;
  hint?: string;
  lookup?: string;
  notes?: Array<string>;
}

export interface Form {
  title: string;
  do: string;
  args?: Record<string, unknown>;
  fields?: Array<Field>;
  more?: Array<Field>;
  key?: string;
  into?: string;
}

export interface OwnView {
  name: string;
  about: string;
  health: number;
  full_health: number;
  badges: Array<Badge>;
  ask: Ask | null;
  orders: Form | null;
  actions: Array<Form>;
  pages: Array<string>;
  whispers: Array<string>;
  held: string;
  news: string;
}

export interface Modifier {
  label: string;
  value: number;
  op?: "add" | "cap" | "scale";
  was?: number | null;
}

export interface Item {
  label: string;
  detail?: string;
  forms?: Array<Form>;
  value?: string;
  terms?: Array<Modifier>;
  minor?: boolean;
  secret?: string;
}

export interface Limb {
  place: "abdomen" | "chest" | "head" | "left arm" | "left leg" | "right arm" | "right leg";
  text?: string;
  armor?: string;
  harm?: "disabled" | "hurt" | "whole";
}

export interface Section {
  title: string;
  form?: Form | null;
  items?: Array<Item>;
  add?: Form | null;
  actions?: Array<Form>;
  note?: string;
  search?: string;
  body?: Array<Limb>;
  to_do?: string | null;
}

export interface Told {
  round: number;
  text: string;
  quotes: Array<string>;
}

export interface Reply {
  id: string;
  revision: number;
  error?: string;
  confirm?: string;
  notice?: string;
  data?: unknown;
}

export interface SeatUpdate {
  role?: "player" | "screen" | null;
  party?: PlayersView | null;
  ground?: GroundView | null;
  faces?: Faces | null;
  own?: Array<OwnView> | null;
  sheet?: Array<Section> | null;
  log?: Array<Told> | null;
  reply?: Reply | null;
}

export interface SeatRow {
  name: string;
  connected: boolean;
  key: string;
}

export interface SeatRequest {
  key: string;
  text: string;
  reason: string;
}

export interface SeatsView {
  address?: string;
  rows?: Array<SeatRow>;
  requests?: Array<SeatRequest>;
  advice?: string;
}

export interface Frame {
  revision: number;
  paused: boolean;
  notice: string;
  curtain?: boolean;
  offer?: boolean;
}

export interface Choices {
  names: Array<string>;
  bands: Array<string>;
}

export interface BareView {
  frame: Frame;
  cast: Choices;
}

export interface Invitation {
  link: string;
  code: string;
}

export interface Message {
  id: string;
  do: string;
  args?: Record<string, unknown>;
  rolls?: Array<unknown>;
  override?: Record<string, number>;
  seen?: number | null;
}

export interface Row {
  name: string;
  side: number;
  side_name: string;
  order: string;
  health: number;
  full_health: number;
  plan: string;
  slots: Array<string>;
  badges?: Array<Badge>;
  attention?: string;
  acting?: boolean;
  down?: boolean;
  hidden?: boolean;
}

export interface RecentEntry {
  number: number;
  text: string;
  ruling: boolean;
  amend: Form;
  when?: string;
  words?: string;
}

export interface TrackerView {
  frame: Frame;
  cast: Choices;
  scene: string;
  round: number;
  phases: Array<string>;
  phase: string;
  now: Array<string>;
  then: Array<string>;
  rows: Array<Row>;
  reserves: Array<[string, number]>;
  events: Array<RecentEntry>;
  undo: string;
  redo: string;
  saving: "in memory" | "read-only" | "saved";
  secret_next: boolean;
  calm?: string;
  elsewhere?: number;
}

export interface EveningView {
  sections: Array<Section>;
  waiting: number;
  offers: Array<string>;
}

export interface Question {
  kind: "choice" | "go" | "review" | "roll" | "text";
  label: string;
  hint?: string;
  who?: string;
  options?: Array<string>;
  fields?: Array<Field>;
  required?: boolean;
  odds?: Record<string, number>;
  key?: string;
}

export interface Line {
  kind: "effect" | "note" | "roll" | "ruling" | "sum" | "text";
  text: string;
  label?: string;
  terms?: Array<Modifier>;
}

export interface Landing {
  target: string;
  cell: string;
  hits: number;
  severity?: string;
}

export interface Effects {
  hits?: number;
  stun?: number;
  no_parry?: number;
  must_parry?: number;
  parry_penalty?: number;
  no_attack?: number;
  bleed?: number;
  penalty?: number;
  penalty_rounds?: number;
  bonus?: number;
  bonus_rounds?: number;
  dies_in?: number | null;
  out?: boolean;
  prone?: boolean;
  disarmed?: boolean;
  weapon_breaks?: boolean;
  keeps_pp?: boolean;
  critical?: string;
  wound?: string;
  severity?: string;
  lost?: Array<string>;
  useless?: Array<string>;
}

export interface Branch {
  label: string;
  effects: Effects;
  gear?: "arm greaves" | "chest armor" | "helm" | "leg greaves" | "shield" | null;
  worn?: boolean;
}

export interface Critical {
  table?: string;
  column?: string;
  roll?: number;
  text?: string;
  source?: string;
  effects?: Effects;
  branches?: Array<Branch>;
  location?: string;
  wound?: string;
  doubt?: string;
}

export interface Facts {
  actor?: string | null;
  target?: string | null;
  total?: number | null;
  modifiers?: Array<Modifier>;
  cell?: string | null;
  source?: string | null;
  totals?: Record<string, number>;
  passed?: Array<string>;
  weapon?: string | null;
  miss?: "dodged" | "fumble" | "miss" | "parried" | null;
  hits?: number | null;
  location?: string | null;
  blows?: Array<Landing>;
  criticals?: Array<Critical>;
  results?: Array<Critical>;
  unseen?: Array<string>;
  hurt?: Record<string, number>;
  down?: Array<string>;
  dead?: Array<string>;
  spell?: string | null;
  level?: number | null;
  cast?: boolean | null;
  area?: Array<[number, number]> | null;
  item?: string | null;
  found?: Array<string>;
  hazard?: string | null;
  difficulty?: string;
  kind?: "moving" | "static" | null;
  clock?: string;
  hours?: number | null;
  halted?: boolean;
  travelers?: Array<string>;
  miles?: number;
  mode?: string;
  region?: string;
  decayed?: string;
  walked?: boolean;
  room?: string | null;
  discovered?: Array<string>;
  stances?: Record<string, string>;
  experience?: Record<string, number>;
  levels?: Record<string, number>;
  told?: Array<string> | null;
  notes?: Array<string> | null;
  changed?: Record<string, unknown>;
  renamed?: Record<string, string>;
}

export interface Card {
  title: string;
  outcome?: string;
  lines?: Array<Line>;
  who?: Array<string>;
  secret?: boolean;
  facts?: Facts;
  withheld?: boolean;
}

export interface Aftermath {
  headline: string;
  perils: string;
  steps: Array<Form>;
}

export interface Situation {
  mode?: "" | "exploring" | "fighting" | "travelling";
  headline?: string;
  detail?: string;
  text?: string;
  secret?: string;
  steps?: Array<Form>;
}

export interface RollerView {
  frame: Frame;
  cast: Choices;
  question: Question | null;
  card: Card | null;
  pending: boolean;
  latest: Card | null;
  subject: string;
  attention: string;
  orders: Form | null;
  actions: Array<Form>;
  tables: Record<string, Array<string>>;
  table_roll: string;
  aftermath: Aftermath | null;
  situation: Situation | null;
  fresh?: boolean;
}

export interface SheetView {
  frame: Frame;
  cast: Choices;
  name: string;
  side: number;
  health: number;
  full_health: number;
  badges: Array<Badge>;
  pages: Array<string>;
  page: string;
  sections: Array<Section>;
  card: Card | null;
  question: Question | null;
  undo: string;
  file?: string;
  filed?: "behind" | "differs" | "missing" | "saved";
  in_play?: boolean;
  about?: string;
}

export interface MapView {
  frame: Frame;
  game: string;
  playing: boolean;
  hex_size: number;
  unit: string;
  pieces: Array<Piece>;
  area: Array<[number, number]>;
  seen: Record<string, string> | null;
  settings: Form;
  calm?: "" | "exploring" | "travelling";
  takes_foes?: boolean;
  noticed?: Array<string>;
  blow?: Blow | null;
  showing?: boolean;
}

export interface Reach {
  steps: Array<[string, boolean]>;
  costs: Record<string, number>;
  allowed: number;
  limit: number;
  obstacles: boolean;
}

export interface Way {
  hexes: Array<[number, number]>;
  text: string;
  fine?: boolean;
}

export interface TokenMenu {
  cast: Choices;
  actions: Array<Form>;
}
