import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { timeBridge } from "./corbel.ts";

/** Bridges the AWS provider into `folder`, and gives its schema's file. */
export function awsSchema(folder: string): string {
  const out = join(folder, "bridged");
  timeBridge("aws", out);
  return join(out, "schema.json");
}

/** The schemas on which whole commands are timed. Each gives its file, and may write to `folder`. */
export const LARGE_SCHEMAS: Readonly<Record<string, (folder: string) => string>> = {
  kubernetes: () => join(toolchain.corpus, "providers/kubernetes.json"),
  digitalocean: () => join(toolchain.corpus, "providers/digitalocean.json"),
  aws: awsSchema,
};
