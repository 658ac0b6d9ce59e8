/** What passes between the GM's page and the players' window. */
export type Broadcast =
  { kind: "hello"; empty: boolean } | { kind: "view"; json: string } | { kind: "picture"; bytes: Uint8Array };
