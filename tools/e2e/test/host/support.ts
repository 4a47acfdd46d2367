import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { bundle } from "../../../../packages/build/src/bundle/bundle.ts";
import { pluginFiles } from "../../../../packages/build/src/plugin/files.ts";
import { locatePackage, PULUMI } from "../../../../packages/build/src/plugin/node-modules.ts";
import { copyWithTrimmedPulumi } from "../../../../packages/build/src/plugin/trim-pulumi.ts";
import { scratchFolder } from "../../src/index.ts";

export const sealed = (value) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  value,
});

/** Builds the probe outside the checkout, beside the `@pulumi/pulumi` of the given project, if any. */
export async function buildProbe(project?: string) {
  const resolveFrom = scratchFolder();
  if (project) {
    mkdirSync(join(resolveFrom, "node_modules"));
    symlinkSync(
      realpathSync(join(project, "node_modules/@pulumi")),
      join(resolveFrom, "node_modules/@pulumi"),
    );
  }
  const probe = JSON.stringify(join(import.meta.dirname, "probe.ts"));
  const entry = `import { runPlugin } from "@corbel/provider/host"; runPlugin(async () => (await import(${probe})).probe);`;
  const built = scratchFolder({ isolated: true });
  const { files } = await bundle({ entry, resolveFrom });
  const pulumi = project
    ? await copyWithTrimmedPulumi(new Map([[PULUMI, locatePackage(PULUMI, resolveFrom)]]))
    : [];
  writeTree(built, pluginFiles({ name: "probe", version: "1.0.0", files: [...files, ...pulumi] }));
  return { built, executable: join(built, "bin/pulumi-resource-probe") };
}
