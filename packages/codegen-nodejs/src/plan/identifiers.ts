import { enumMemberText, fitsOnDisk, upperFirst } from "@corbel/codegen";
import type { EnumValueSpec } from "@corbel/schema";

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** A module with one of these names is exported with a leading underscore. */
const KEYWORDS = words(`
  await break case catch class const continue debugger default delete do else enum export extends
  false finally for function if implements import in instanceof interface new null package private
  protected public return super switch this throw true try typeof var void while with yield`);

/** What a generated file cannot declare, although it can export something under such a name. */
export const RESERVED_LOCALS: ReadonlySet<string> = new Set([
  ...KEYWORDS,
  ...words(`
    arguments eval let static undefined globalThis pulumi utilities exports require any bigint
    boolean never number object string symbol unknown infer keyof readonly unique`),
]);

/** Exports that would change how a module loads. */
export const RESERVED_EXPORTS = words("default then __esModule __proto__");

/** What Pulumi's runtime keeps on a resource, or relies on in its bag of properties. */
export const RUNTIME_MEMBERS = words(`
  __proto__ hasOwnProperty getProvider __aliases __childResources __data __name __parentResource
  __pluginDownloadURL __protect __prov __providers __pulumiComponentResource __pulumiCustomResource
  __pulumiResource __pulumiType __registered __registrationId __remote __transformations __version`);

/** Members of `ComponentResource`, which an output cannot be declared over. */
export const COMPONENT_MEMBERS = words("getData initialize registerOutputs");

const SIMPLE = /^[A-Za-z_$][\w$]*$/;

export function isSimpleName(text: string): boolean {
  return SIMPLE.test(text);
}

/** Each illegal character becomes `_`. The result may be a keyword. */
export function identifier(text: string): string {
  if (SIMPLE.test(text)) return text;
  const legal = text.replace(/[^\p{ID_Continue}$]/gu, "_");
  return /^[\p{ID_Start}_$]/u.test(legal) ? legal : `_${legal}`;
}

export function typeName(name: string): string {
  return identifier(upperFirst(name));
}

/** The name of a resource, object or enum: `a-record` is `ARecord`. */
export function className(name: string): string {
  if (!name.includes("-", 1)) return typeName(name);
  return identifier(name.split("-").map(upperFirst).join(""));
}

/** Drops hyphens, and lower-cases the whole leading run of capitals: `HTTPCheck` is `httpcheck`. */
export function camelName(name: string): string {
  const joined = name.includes("-") ? name.split("-").map(upperFirst).join("") : name;
  return identifier(joined.replace(/^\P{Ll}+/u, (run) => run.toLowerCase()));
}

export function namespaceName(segment: string): string {
  const name = identifier(segment);
  return KEYWORDS.has(name) ? `_${name}` : name;
}

export function enumMemberName(member: Readonly<EnumValueSpec>, owner: string): string {
  const name = typeName(enumMemberText(member) || "Empty").replace(/_+/g, "_");
  return name.startsWith("_") ? owner + name : name;
}

/** A module's folder. It cannot climb out of the SDK, or pass for one of the SDK's files. */
export function folderName(segment: string): string {
  return shorten(segment.toLowerCase()).replace(
    /[^\p{L}\p{N}_.-]|^\.|\.$|\.(?=(?:js|ts|json|md)$)|^$|(?<=^node_modules)$/gu,
    "_",
  );
}

/** At most 100 characters, and few enough bytes to leave room for a suffix and an extension. */
export function shorten(name: string): string {
  const short = name.slice(0, 100);
  return fitsOnDisk(`${short}_99.d.ts`) ? short : short.slice(0, 80);
}
