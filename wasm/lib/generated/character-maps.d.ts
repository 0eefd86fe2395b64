// The build writes the module itself: see scripts/lib/character-maps.mjs.

/** Adobe's predefined character maps, in a group for each language. `maps` has each file's bytes in base64. */
declare const groups: {
  files: string[];
  load(): Promise<{ default: { licence: string; maps: Record<string, string> } }>;
}[];
export default groups;
