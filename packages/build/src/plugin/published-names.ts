import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@corbel/diagnostics";
import { LANGUAGES } from "../sdks/languages.ts";
import { loadEmitters } from "../sdks/load.ts";
import { diagnostic } from "./catalogue.ts";

/** Warns of each SDK in a built folder whose name its author cannot publish under. */
export async function checkPublishedNames(builtFolder: string): Promise<Diagnostic[]> {
  const sdks = join(builtFolder, "sdk");
  const emitters = await loadEmitters(LANGUAGES.filter((one) => existsSync(join(sdks, one))));
  return emitters.flatMap((emitter) => {
    const found = emitter.foreignName?.((path) => {
      const file = join(sdks, emitter.language, path);
      return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : "";
    });
    return found ? diagnostic("foreign-name", [], found) : [];
  });
}
