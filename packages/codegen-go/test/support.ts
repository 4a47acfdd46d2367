import { describeDiagnostic } from "@corbel/diagnostics";
import { bindPackage, type Package } from "@corbel/schema";
import { goEmitter } from "../src/index.ts";

export const string = { type: "string" };
export const ref = (token: string, more = {}) => ({ $ref: `#/types/acme:${token}`, ...more });
export const object = (properties: object = {}, more = {}) => ({
  type: "object",
  properties,
  ...more,
});

export function bind(schema: object, ...referenced: { name: string }[]): Package {
  const { package: pkg, diagnostics } = bindPackage(
    { name: "acme", ...schema },
    {
      allowDangling: true,
      loadPackage: ({ name }) => referenced.find((other) => other.name === name),
    },
  );
  if (!pkg) throw new Error(diagnostics.map(describeDiagnostic).join("\n"));
  return pkg;
}

/** The files by path. */
export function emit(pkg: Package, overlays: Record<string, string> = {}): Record<string, string> {
  const own = Object.entries(overlays).map(([path, text]) => ({
    path,
    contents: Buffer.from(text),
  }));
  const files = [...goEmitter.emit(pkg, { overlays: own })];
  return Object.fromEntries(files.map(({ path, contents }) => [path, contents.toString()]));
}

/** All the code of an SDK, with single spaces between its columns. */
export function code(pkg: Package, overlays?: Record<string, string>): string {
  return Object.values(emit(pkg, overlays)).join("").replace(/ +/g, " ");
}

export const namesOf = (pkg: Package): string[] =>
  [...goEmitter.publicNames(pkg)].map(({ name }) => name);

export const codesOf = (pkg: Package): string[] => goEmitter.check(pkg).map(({ code }) => code);
