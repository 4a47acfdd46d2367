import { join } from "node:path";
import { goProgram, toolchain } from "@corbel-tools/toolchain";
import { expect, it } from "vitest";
import { corbel, run, scratchFolder } from "../../src/index.ts";
import { exportedNames, missingNames } from "./support.ts";

const PROVIDERS = `archive cloudinit command docker docker-build kafka kubernetes postgresql random
  std synced-folder terraform time tls`.split(/\s+/);
const EDGE =
  `legacy-names naming-collisions output-funcs output-funcs-tfbridge20 plain-object-defaults
  simple-enum-schema dash-named-schema hyphenated-symbols simple-methods-schema-single-value-returns
  provider-config-schema regress-py-12980`.split(/\s+/);

it.each([...PROVIDERS.map((name) => `providers/${name}`), ...EDGE.map((name) => `edge/${name}`)])(
  "has every name that upstream's generator gives %s",
  async (name) => {
    const [ours, theirs] = [scratchFolder(), scratchFolder()];
    const schema = join(toolchain.corpus, `${name}.json`);
    const args = ["gen", schema, "--language", "nodejs", "--version", "1.0.0", "--out"];
    await corbel([...args, ours]);
    await run(goProgram("upstream-codegen"), [...args, theirs]);
    const expected = exportedNames(join(theirs, "nodejs/index.ts"));
    expect(expected).toContain("Provider.isInstance");
    expect(missingNames(exportedNames(join(ours, "nodejs/index.d.ts")), expected)).toEqual([]);
  },
);
