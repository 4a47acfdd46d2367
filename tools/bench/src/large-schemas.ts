import { join } from "node:path";
import { repositoryRoot, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { timeProcess } from "./measure.ts";

export function timeCorbel(...args: string[]): ReturnType<typeof timeProcess> {
  return timeProcess(process.execPath, [
    join(repositoryRoot, "packages/cli/bin/corbel.js"),
    ...args,
  ]);
}

/** The schemas on which whole commands are timed. Each gives its file, and may write to `folder`. */
export const LARGE_SCHEMAS: Readonly<Record<string, (folder: string) => string>> = {
  kubernetes: () => join(toolchain.corpus, "providers/kubernetes.json"),
  digitalocean: () => join(toolchain.corpus, "providers/digitalocean.json"),
  aws(folder) {
    const out = join(folder, "bridged");
    timeCorbel("bridge", terraformProvider("aws"), "--language", "none", "--out", out);
    return join(out, "schema.json");
  },
};
