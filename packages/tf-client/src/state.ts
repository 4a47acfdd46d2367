import type { CtyValue } from "@corbel/cty";

/** A provider's second name for an object, versioned apart from its state. Treat it as opaque. */
export interface Identity {
  readonly version: number;
  readonly json: string;
}

/** A real object as its provider last described it. */
export interface ResourceState {
  readonly value: CtyValue;
  /** The provider's own bookkeeping, which may hold secrets. */
  readonly private?: Uint8Array;
  readonly identity?: Identity;
}

/** A state as plain JSON data, which later versions of the provider can upgrade. It holds secrets. */
export interface StoredState {
  /** The version of the resource's schema. */
  readonly version: number;
  /** The value in Terraform's JSON form. It is text so that numbers stay exact. */
  readonly json: string;
  /** In base64. */
  readonly private?: string;
  readonly identity?: Identity;
}
