import { type FixOptions, fixSchema } from "@corbel/build";

/** `corbel fix` */
export async function fix(file: string, flags: FixOptions): Promise<void> {
  const tokens = await fixSchema(file, flags);
  if (tokens.length === 0) console.log(`${file} has no dangling references.`);
  else {
    const overlays = tokens.length === 1 ? "1 overlay" : `${tokens.length} overlays`;
    console.log([`Declared ${overlays} in ${flags.out ?? file}:`, ...tokens].join("\n  "));
    console.log("Corbel's SDKs stay the same. Pulumi's own generators change theirs.");
  }
}
