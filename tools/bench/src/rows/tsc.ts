import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { timeCorbel } from "../corbel.ts";
import { LARGE_SCHEMAS } from "../large-schemas.ts";
import { timeProcess } from "../measure.ts";
import type { Row, Side } from "../row.ts";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const published = join(toolchain.publishedSdks, "node_modules/@pulumi");

/** A project with both SDKs. Ours is all of the provider, with a module for each service. */
function installSdks(folder: string): void {
  const { resources } = JSON.parse(readFileSync(LARGE_SCHEMAS.aws?.(folder) as string, "utf8"));
  const service = (token: string) => /index\/([a-z\d]+)[A-Z]/.exec(token)?.[1] ?? [];
  const modules = [...new Set(Object.keys(resources).flatMap(service))];
  const [config, out] = [join(folder, "overrides.json"), join(folder, "modular")];
  writeFileSync(config, JSON.stringify({ modules }));
  const provider = terraformProvider("aws");
  timeCorbel("bridge", provider, "--config", config, "--language", "nodejs", "--out", out);
  mkdirSync(join(folder, "node_modules"));
  renameSync(join(out, "sdk/nodejs"), join(folder, "node_modules/ours"));
  symlinkSync(published, join(folder, "node_modules/@pulumi"));
}

const PULUMI_ALONE =
  'import * as pulumi from "@pulumi/pulumi";\nexport const x = pulumi.output(1);\n';

/** Type-checks a program. The memory is what it needs beyond that of `@pulumi/pulumi` alone. */
function checking(folder: string, name: string, program: string): Side {
  const check = (file: string, text: string): ReturnType<typeof timeProcess> => {
    writeFileSync(join(folder, file), text);
    const options =
      "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node";
    return timeProcess(process.execPath, [tsc, ...options.split(" "), file], { cwd: folder });
  };
  return () => {
    const { milliseconds, peakBytes } = check(`${name}.cts`, PULUMI_ALONE + program);
    return { milliseconds, peakBytes: peakBytes - check("alone.cts", PULUMI_ALONE).peakBytes };
  };
}

function tscRow(id: string, how: string, memory: number, imports: (sdk: string) => string): Row {
  const program = (sdk: string): string =>
    `${imports(sdk)}\nexport const arn = new Bucket("b", { tags: { team: "a" } }).arn;\n`;
  return {
    id,
    work: `\`tsc\` on one S3 bucket, imported ${how}; memory above \`@pulumi/pulumi\` alone`,
    peer: "`@pulumi/aws`",
    goal: { memory },
    runs: 3,
    prepare(folder) {
      installSdks(folder);
      return {
        ours: checking(folder, "ours", program("ours")),
        peer: checking(folder, "peer", program("@pulumi/aws")),
      };
    },
  };
}

export const rows: Row[] = [
  tscRow("tsc-root", "from the root", 1 / 2, (sdk) => {
    return `import * as aws from "${sdk}";\nconst { Bucket } = aws.s3;`;
  }),
  tscRow("tsc-module", "by module", 1 / 3, (sdk) => `import { Bucket } from "${sdk}/s3";`),
];
