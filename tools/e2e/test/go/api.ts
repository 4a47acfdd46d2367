import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Every exported type, constant, function, method and field in an SDK, with its
 * type, by folder and name. The package of helpers is left out.
 */
export function readApi(sdk: string, helpers = "internal"): Map<string, string> {
  const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" });
  const root = join(
    sdk,
    dirname(filesIn(sdk).find((file) => file.endsWith("pulumi-plugin.json"))!),
  );
  const api = new Map<string, string>();
  for (const file of filesIn(root)) {
    const folders = dirname(file).split("/");
    // `x` holds the generic variant.
    if (!file.endsWith(".go") || [helpers, "x"].some((name) => folders.includes(name))) continue;
    const code = readFileSync(join(root, file), "utf8").replace(/^\s*\/\/.*\n/gm, "");
    const add = (name: string, type: string): void => {
      const isExported = name.split(".").every((part) => /^\p{Lu}/u.test(part));
      // Imports go by different aliases.
      if (isExported) api.set(`${dirname(file)} ${name}`, type.replace(/\b(?!pulumi\.)\w+\./g, ""));
    };

    for (const [, name, type, body = ""] of code.matchAll(
      /^type (\S+) (.*?)(?: \{\n([\s\S]*?)^\})?$/gm,
    )) {
      add(name!, type!.replace(/^struct\{\}$/, "struct"));
      if (type !== "struct") continue;
      for (const [, field, of] of body.matchAll(/^\t(\S+) +(\S+)/gm)) add(`${name}.${field}`, of!);
    }
    for (const [, name, value] of code.matchAll(/^\t(\S+) += (\p{Lu}\S*\(.*\))$/gmu)) {
      add(name!, value!);
    }
    const functions = /^func (?:\((?:\w+ )?\*?(\S+)\) )?([^\s(]+)\(([^)]*)\) (.*)\{$/gm;
    for (const [, receiver, name, parameters, results] of code.matchAll(functions)) {
      add(
        receiver ? `${receiver}.${name}` : name!,
        `(${typesOf(parameters!)}) ${typesOf(results!)}`,
      );
    }
  }
  return api;
}

function typesOf(list: string): string {
  const parts = list.replace(/[()]/g, "").split(",");
  return parts.map((part) => part.trim().split(" ").at(-1)).join(", ");
}
