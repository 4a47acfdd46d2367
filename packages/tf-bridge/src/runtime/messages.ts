import { type Diagnostic, describeDiagnostic, formatPath, type Path } from "@corbel/diagnostics";
import type { Failure } from "@corbel/provider/host";
import { type ObjectMapping, toPulumiPath } from "@corbel/tf-values";

/** A word or path that is not part of a longer name, a URL or a file's path. */
const MENTION = /(?<![\w./:@-])[a-z]\w*(?:\.\w+|\[\d+\])*(?![\w/@-])/g;

/** Gives a diagnostic about Terraform values Pulumi's names, in its path and in its text. */
export function withPulumiNames(diagnostic: Diagnostic, mapping: ObjectMapping): Diagnostic {
  const { path, message } = diagnostic;
  const rename = (mention: string, at: number): string => {
    const steps = mention
      .split(/[.[\]]+/)
      .filter(Boolean)
      .map(stepOf);
    // A bare word such as "rule" is as likely to be prose as a name.
    if (!/[_.[]/.test(mention) && !/["'`]/.test(message[at - 1] ?? "")) return mention;
    if (mapping.byKey.has(steps[0] as string))
      return formatPath(toPulumiPath(mapping, steps)) || mention;
    return siblingName(mapping, path, mention) ?? mention;
  };
  return {
    ...diagnostic,
    path: toPulumiPath(mapping, path),
    message: message.replace(MENTION, rename),
  };
}

function stepOf(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The Pulumi name of `key` in the nearest object on the path that has such a field. */
function siblingName(mapping: ObjectMapping, path: Path, key: string): string | undefined {
  for (let depth = path.length; depth > 0; depth--) {
    const name = toPulumiPath(mapping, [...path.slice(0, depth), key]).at(-1);
    const parent = toPulumiPath(mapping, path.slice(0, depth)).at(-1);
    if (typeof name === "string" && name !== key && name !== parent) return name;
  }
  return undefined;
}

export function failureOf(diagnostic: Diagnostic): Failure {
  return { path: diagnostic.path, reason: describeDiagnostic({ ...diagnostic, path: [] }) };
}
