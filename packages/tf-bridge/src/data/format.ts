import type { Capabilities } from "@corbel/tf-client";
import type { Identity } from "../members.ts";
import type { Section } from "../tokens.ts";

/** Raised whenever an older reader would misread the folder. */
export const FORMAT = 1;

export const FILES = {
  index: "index.json",
  /** One line of JSON for each member, so that a plugin reads only those that it serves. */
  members: "members.jsonl",
  schema: "schema.json",
} as const;

/** Where a member's line is, in bytes. */
export type Extent = readonly [offset: number, length: number];

export type Entry = readonly [section: Section, terraformName: string, ...Extent];

export interface Index extends Identity {
  readonly format: number;
  readonly version: string;
  /** The provider's file, in the same folder. */
  readonly binary: string;
  readonly capabilities: Capabilities;
  readonly config: Extent;
  /** By token. */
  readonly members: Readonly<Record<string, Entry>>;
  /** By token. They are apart from `members`, where an older reader would take them for data sources. */
  readonly ephemeralResources?: Readonly<Record<string, Entry>>;
  /** The query by which a resource is listed, by the resource's token. */
  readonly listQueries?: Readonly<Record<string, Extent>>;
}
