import type { Box, Point } from "../map/layout";

/** What passes between the GM's page and the players' window. Each "hello" is answered with "here". */
export type Broadcast =
  | { kind: "hello"; empty: boolean }
  | { kind: "here" }
  | { kind: "view"; json: string }
  | { kind: "picture" | "shown"; bytes: Uint8Array }
  | { kind: "point"; at: Point }
  | { kind: "look"; box?: Box };
