import { relative, resolve } from "node:path";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Message } from "esbuild";
import { diagnostic, shipAsInstalled } from "../plugin/catalogue.ts";
import { asWritten } from "./copies.ts";

/** One of esbuild's errors as a finding. Its paths are relative to `root`. */
export function located({ text, location }: Message, root: string, hint?: string): Diagnostic {
  const finding = diagnostic("cannot-bundle", [], { text, hint });
  if (!location) return finding;
  const { file, line, column, length, lineText } = location;
  // esbuild counts columns in bytes.
  const before = asWritten(Buffer.from(lineText).subarray(0, column).toString());
  const place = { file: relative("", resolve(root, file)), line, column: before.length + 1 };
  return { ...finding, location: { ...place, length, lineText: asWritten(lineText) } };
}

/** The flag that gets round an error, where it arose in a library or is about a native addon. */
export function hintFor({ text }: Message, gateway: string | undefined): string | undefined {
  if (gateway) return shipAsInstalled(gateway);
  if (!text.includes('".node" files')) return undefined;
  return "Name the addon with --copy, and load it with createRequire(import.meta.url).";
}
