import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, relative } from "node:path";
import { unescape as unescaped } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import { $RefParser } from "@apidevtools/json-schema-ref-parser";
import { DiagnosticError } from "@corbel/diagnostics";
import * as yaml from "js-yaml";
import { catalogue } from "../catalogue.ts";
import { BrokenReference } from "../unusable.ts";

/** An object in a document. Nothing is known of its members, since documents are untidy. */
export type Node = Readonly<Record<string, unknown>>;

/** A document, with every local file that it refers to. */
export interface Document {
  readonly root: Node;
  /**
   * What a `$ref` leads to, which may be another reference, and the name that it has there.
   * @throws BrokenReference
   */
  follow(reference: string): { readonly node: Node; readonly name: string | undefined };
}

/** Whether a value is an object, and not a list. */
export function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const NOTHING: Node = {};

/** The value, if it is an object. */
export const nodeOf = (value: unknown): Node => (isNode(value) ? value : NOTHING);

/** The value, if it is a list. */
export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** The value, if it is text that says something. */
export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value.trim() || undefined : undefined;

const MOST_MEBIBYTES = 128;

/** Dates stay text, as they are in JSON. The library's types leave out its `types`. */
const YAML_SCHEMA = yaml.CORE_SCHEMA.extend({ implicit: [Reflect.get(yaml, "types").merge] });

/** Places in a document that hold things by name. */
const NAMED = /(?:^|\/(?:schemas|definitions|\$defs))\/([^/]+)$/;

/**
 * Reads a Swagger 2.0 or OpenAPI 3 document. It opens local files only.
 * @throws DiagnosticError if the first file cannot be read. A fault in another is a broken reference.
 */
export async function loadDocument(file: string): Promise<Document> {
  const url = pathToFileURL(file).href;
  const bytes = readBytes(file);
  const root = parseRoot(bytes, file, url);
  const faults = new Map<string, string>();
  const shown = (reference: string): string =>
    reference.startsWith("file:///")
      ? unescaped(
          reference.startsWith(`${url}#`)
            ? reference.slice(url.length)
            : relative(dirname(url), reference),
        )
      : reference;

  function parseOther(other: string): unknown {
    try {
      if (!other.startsWith("file:///")) throw new Error("remote references are never followed");
      const path = fileURLToPath(other);
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error("no such file");
      return parse(readBytes(path), other) ?? {};
    } catch (error) {
      faults.set(other, causeOf(error));
      return {};
    }
  }

  const files = await new $RefParser().resolve(url, root, {
    resolve: { file: false, http: false, local: { order: 1, canRead: true, read: () => "" } },
    parse: {
      ...{ json: false, yaml: false, text: false, binary: false },
      local: {
        order: 1,
        canParse: true,
        allowEmpty: true,
        parse: (one: { url: string }) => parseOther(new URL(one.url, url).href),
      },
    },
  });

  const followed = new Map<string, ReturnType<Document["follow"]>>();
  function follow(reference: string): ReturnType<Document["follow"]> {
    const [target = "", pointer = ""] = reference.split("#");
    const broken = (cause: string): Error =>
      new BrokenReference(`The reference ${shown(reference)} is broken: ${cause}.`);
    const fault = faults.get(target);
    if (fault !== undefined) throw broken(fault);
    let node: unknown;
    try {
      // Every reference is absolute, and so counts as external: this takes one step of a chain.
      node = files.get(reference, { resolve: { external: false } });
    } catch {
      throw broken("nothing is there");
    }
    if (!isNode(node) && typeof node !== "boolean") throw broken("no object is there");
    const name = pointer === "" ? basename(target, extname(target)) : NAMED.exec(pointer)?.[1];
    return { node: nodeOf(node), name: name?.replace(/%[\dA-F]{2}|~[01]/gi, " ") };
  }

  return {
    root,
    follow(reference) {
      const found = followed.get(reference) ?? follow(reference);
      followed.set(reference, found);
      return found;
    },
  };
}

/** Follows a chain of references to anything but a schema. What is beside a `$ref` wins. */
export function resolve(document: Document, value: unknown): Node {
  let node = nodeOf(value);
  for (const seen = new Set<string>(); typeof node.$ref === "string"; ) {
    const { $ref, ...beside } = node;
    if (seen.has($ref)) throw new BrokenReference("A reference leads back to itself.");
    seen.add($ref);
    node = { ...document.follow($ref).node, ...beside };
  }
  return node;
}

function readBytes(file: string): Uint8Array {
  if (statSync(file).size <= MOST_MEBIBYTES * 2 ** 20) return readFileSync(file);
  const cause = `it is larger than ${MOST_MEBIBYTES} MiB`;
  const location = { file, line: 1, column: 1 };
  throw new DiagnosticError({ ...catalogue("unreadable", [], { cause }), location });
}

function parseRoot(bytes: Uint8Array, file: string, url: string): Node {
  let root: Node;
  try {
    root = nodeOf(parse(bytes, url));
  } catch (error) {
    const mark = error instanceof yaml.YAMLException ? error.mark : undefined;
    const { line = 0, column = 0, buffer } = mark ?? {};
    const lineText = buffer?.split(/\r\n?|\n/)[line]?.replace(/\0$/, "");
    const location = { file, line: line + 1, column: column + 1, lineText };
    throw new DiagnosticError({
      ...catalogue("unreadable", [], { cause: causeOf(error) }),
      location,
    });
  }
  if (/^2(\.|$)/.test(String(root.swagger)) || /^3(\.|$)/.test(String(root.openapi))) return root;
  const location = { file, line: 1, column: 1 };
  throw new DiagnosticError({ ...catalogue("not-a-document", []), location });
}

function causeOf(error: unknown): string {
  return error instanceof yaml.YAMLException ? error.reason : (error as Error).message;
}

/** JSON is read as the YAML that it also is. Of two equal keys the last wins, as in other tools. */
function parse(bytes: Uint8Array, url: string): unknown {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  const [value, second] = yaml
    .loadAll(text, undefined, { json: true, schema: YAML_SCHEMA })
    .filter((one) => one !== null);
  if (second !== undefined) throw new Error("it holds more than one YAML document");
  makeAbsolute(value, url);
  return value;
}

/** Lets a reference be followed without knowing which file it came from. */
function makeAbsolute(root: unknown, url: string): void {
  // What is no URL is taken for the name of a file.
  const absolute = (reference: string): string =>
    URL.parse(reference, url)?.href ?? new URL(encodeURIComponent(reference), url).href;
  // A set visits what is added to it, and each YAML anchor once.
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (typeof node !== "object" || node === null) continue;
    const members = node as Record<string, unknown>;
    if (typeof members.$ref === "string") members.$ref = absolute(members.$ref);
    // The library would throw, and at the cost of the whole document.
    if (typeof members.$id === "string" && !URL.canParse(members.$id, url)) delete members.$id;
    const mapping: Record<string, unknown> = nodeOf(nodeOf(members.discriminator).mapping);
    for (const [tag, target] of Object.entries(mapping)) {
      if (typeof target !== "string") continue;
      const reference = /^[\w-]+$/.test(target) ? `#/components/schemas/${target}` : target;
      mapping[tag] = { $ref: reference };
    }
    for (const member of Object.values(members)) if (typeof member === "object") nodes.add(member);
  }
}
