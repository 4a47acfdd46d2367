import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import type { ReferenceNames } from "./reference-names.ts";

/** One file of an SDK, held in memory. `writeTree` puts it on disk. */
export interface GeneratedFile {
  /** Relative to the SDK's root, with `/` between its parts. */
  readonly path: string;
  readonly contents: string | Uint8Array;
}

/** A hand-written file, at its path inside the SDK. */
export interface OverlayFile {
  readonly path: string;
  readonly contents: Uint8Array;
}

/** What an emitter is given besides the bound package. */
export interface EmitOptions {
  /** The emitter puts these among its files, and exports what they declare. */
  readonly overlays?: readonly OverlayFile[];
}

/** Something that a user's program can name. */
export interface PublicName {
  /** In full, from the SDK's root: `s3.BucketArgs`. */
  readonly name: string;
  /** The place in the schema that it comes from: `["resources", token]`. */
  readonly path: Path;
}

/** One language. Each function is pure, and gives the same result on every machine. */
export interface Emitter {
  /** Its key in a schema's `language` block, and its folder in the output. */
  readonly language: string;
  /** Naming problems. Without an error here, `emit` gives an SDK that compiles. */
  check(pkg: Package): readonly Diagnostic[];
  publicNames(pkg: Package): Iterable<PublicName>;
  /** The names that reference pages show. Without it, they show what `publicNames` gives. */
  referenceNames?(pkg: Package): ReferenceNames;
  /**
   * The SDK's files, made one at a time as they are read, so that a large SDK is never in memory.
   * @throws DiagnosticError where `check` reports an error, or an overlay file cannot be used.
   */
  emit(pkg: Package, options?: EmitOptions): Iterable<GeneratedFile>;
  /**
   * The name of an SDK on disk, if it is a default that its author cannot publish under, with the
   * schema's key that sets it. `read` gives a file's text, which is empty if there is no such file.
   */
  foreignName?(
    read: (path: string) => string,
  ): { readonly name: string; readonly key: string } | undefined;
}

/** Remembers a result for each package, so that `check` and `emit` can share their work. */
export function oncePerPackage<T>(compute: (pkg: Package) => T): (pkg: Package) => T {
  const results = new WeakMap<Package, T>();
  return (pkg) => {
    if (!results.has(pkg)) results.set(pkg, compute(pkg));
    return results.get(pkg) as T;
  };
}
