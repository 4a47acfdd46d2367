import assert from "node:assert/strict";
import { posix } from "node:path";
import fc from "fast-check";
import { propertyRuns } from "../runs.ts";
import { schemaDocument } from "../schema/document.ts";
import type { SchemaDocument } from "../schema/document-types.ts";
import { checkLaw, type LawOptions } from "./law.ts";

/** The part of `@corbel/codegen`'s `Emitter` that the laws call. */
export interface EmitterUnderTest<Package> {
  check(pkg: Package): readonly { readonly severity?: string }[];
  emit(pkg: Package): Iterable<{ readonly path: string; readonly contents: string | Uint8Array }>;
}

/** `bindPackage` from `@corbel/schema`, which this package does not import. */
export type Binder<Package> = (
  document: SchemaDocument,
  options: { readonly allowDangling: boolean },
) => { readonly package: Package | undefined };

/** Which schemas an emitter's laws are tried on, and how many. */
export interface EmitterLawOptions extends Omit<LawOptions, "properties"> {
  /** By default, schemas with hostile names and dangling references, and some that aim at paths. */
  readonly documents?: fc.Arbitrary<SchemaDocument>;
}

type Tree = ReadonlyMap<string, Buffer>;

/**
 * The laws that any emitter must keep: the same schema gives the same bytes, on another day too;
 * each file has a path of its own inside the folder; and declaring a dangling token as an overlay
 * changes no byte. A schema in which the emitter's `check` finds an error is passed over.
 */
export function assertEmitterLaws<Package>(
  emitter: EmitterUnderTest<Package>,
  bind: Binder<Package>,
  { documents = hostileDocuments(), numRuns = propertyRuns(30), seed }: EmitterLawOptions = {},
): Promise<void> {
  function bound(document: SchemaDocument): Package {
    const pkg = bind(document, { allowDangling: true }).package;
    assert.ok(pkg, "The schema is not valid.");
    return pkg;
  }

  async function check(document: SchemaDocument): Promise<void> {
    const pkg = bound(document);
    fc.pre(emitter.check(pkg).every(({ severity }) => severity === "warning"));
    const tree = treeOf(emitter.emit(pkg));
    assertSame(tree, treeOf(emitter.emit(pkg)), "from one run to the next");
    const later = yearsLater(() => treeOf(emitter.emit(bound(document))));
    assertSame(tree, later, "when the same schema is read again on another day");
    const declared = treeOf(emitter.emit(bound(withOverlaysDeclared(document))));
    assertSame(tree, declared, "when a dangling token is declared as an overlay");
  }
  return checkLaw(documents, check, { numRuns, seed });
}

/** A valid token may hold dots and slashes. */
const AIMED_AT_PATHS = ["../..:Up", "a/../../..:Out", "/etc:Root", "index:../../Name", "a//b:Gap"];

function hostileDocuments(): fc.Arbitrary<SchemaDocument> {
  const aims = fc.subarray(AIMED_AT_PATHS, { maxLength: 1 });
  return fc.tuple(schemaDocument({ dangling: true }), aims).map(([document, aimed]) => {
    const { name } = document;
    // AWS's own case, so that every schema tries the law of overlays.
    const properties = { arn: { type: "string", $ref: `#/types/${name}:index/aRN:ARN` } } as const;
    const added = ["laws/role:Role", ...aimed].map((rest) => [
      `${name}:${rest}`,
      { inputProperties: properties, properties },
    ]);
    return { ...document, resources: { ...document.resources, ...Object.fromEntries(added) } };
  });
}

function withOverlaysDeclared(document: SchemaDocument): SchemaDocument {
  const references = JSON.stringify(document).matchAll(/(?<="\$ref":"#\/types\/)[^"]+/g);
  const overlays = Array.from(references, ([token]) => [
    decodeURIComponent(token),
    { type: "object", isOverlay: true },
  ]);
  return { ...document, types: { ...Object.fromEntries(overlays), ...document.types } };
}

/** An empty part, `.` or `..`, a drive, a backslash or a control character. */
const ASTRAY = /(?:^|\/)\.{0,2}(?:\/|$)|^[A-Za-z]:|[\\\p{Cc}]/u;

function treeOf(files: ReturnType<EmitterUnderTest<never>["emit"]>): Tree {
  const tree = new Map<string, Buffer>();
  const taken = new Set<string>();
  for (const { path, contents } of files) {
    const quoted = JSON.stringify(path);
    assert.ok(!ASTRAY.test(path), `The path ${quoted} does not name a file inside the folder.`);
    assert.ok(!taken.has(path.toLowerCase()), `Two files have the path ${quoted}, case aside.`);
    taken.add(path.toLowerCase());
    tree.set(path, Buffer.from(contents));
  }
  for (const path of taken) {
    for (let up = posix.dirname(path); up !== "."; up = posix.dirname(up)) {
      assert.ok(!taken.has(up), `A file and a folder have the path ${JSON.stringify(up)}.`);
    }
  }
  return tree;
}

function assertSame(first: Tree, second: Tree, when: string): void {
  for (const path of new Set([...first.keys(), ...second.keys()])) {
    const [a, b] = [first.get(path), second.get(path)];
    assert.ok(a && b && a.equals(b), `The file ${JSON.stringify(path)} changes ${when}.`);
  }
}

/** A date in a header is the usual way to break the first law, and two quick runs would miss it. */
function yearsLater<Result>(work: () => Result): Result {
  const Today = Date;
  const now = (): number => Today.now() + 1e11;
  globalThis.Date = new Proxy(Today, {
    construct: (target, args, as) => Reflect.construct(target, args.length ? args : [now()], as),
    apply: () => new Today(now()).toString(),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  });
  try {
    return work();
  } finally {
    globalThis.Date = Today;
  }
}
