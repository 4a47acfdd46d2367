import type { EnumType, ObjectType, PackageFunction, Property, Resource } from "@corbel/schema";

/** What a language calls one property. */
export interface PropertyName {
  readonly property: Property;
  readonly name: string;
}

/** What a program writes to use one resource, function, method or type. */
export interface MemberNames {
  /** What the program imports: an npm package, a Python package or a Go import path. */
  readonly from?: string;
  /** Its own name, and then those that go with it: `s3.Bucket`, `s3.BucketArgs`. */
  readonly names: readonly string[];
  /** An object's properties, or the inputs and outputs of anything else. */
  readonly properties?: readonly PropertyName[];
  /** An enum's members, in the order of its `values`. */
  readonly values?: readonly string[];
  /** A resource's methods, in the order of its `methods`. */
  readonly methods?: readonly MemberNames[];
}

/** The names in one package's SDK, for its reference pages. */
export interface ReferenceNames {
  /** What readers call the language: `TypeScript`. */
  readonly label: string;
  /** The language of its examples' code fences, where that is not the emitter's `language`. */
  readonly fence?: string;
  /** Gives nothing for a member that the SDK leaves out, such as a hand-written one. */
  of(member: Resource | PackageFunction | ObjectType | EnumType): MemberNames | undefined;
  /** How a program reads each of the package's settings. */
  readonly config?: readonly PropertyName[];
}
