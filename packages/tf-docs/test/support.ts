import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { renderDescription } from "@corbel/codegen";
import { bridgePackage } from "@corbel/tf-bridge";
import { type Sketch, schemasOf } from "../../tf-bridge/test/schemas.ts";
import { type DocumentedPackage, documentPackage, findDocs } from "../src/index.ts";

export { attribute, list, text } from "../../tf-bridge/test/schemas.ts";

/** Bridges a provider with these files as its documentation. In a text, `´` stands for a backtick. */
export function documented(
  sketch: Sketch,
  files: Record<string, string | Buffer>,
  overrides?: any,
) {
  const folder = mkdtempSync(join(tmpdir(), "corbel-docs-"));
  try {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), typeof contents === "string" ? ticks(contents) : contents);
    }
    let result!: DocumentedPackage;
    const bridge = bridgePackage({
      binary: "terraform-provider-acme_v1.2.3",
      schemas: schemasOf(sketch),
      overrides,
      document(mapped) {
        result = documentPackage(mapped, findDocs(folder));
        return result.schema;
      },
    });
    const written = bridge.files.find(({ path }) => path === "schema.json")!;
    return { ...result, schema: JSON.parse(Buffer.from(written.contents).toString()) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const ticks = (text: string) => text.replaceAll("´", "`");

export const inLanguage = (text: string | undefined, language = "nodejs") =>
  renderDescription(text, { language, fence: language === "nodejs" ? "typescript" : language });

/** Documents one resource, `acme_thing`, and gives its properties' descriptions by Pulumi path. */
export function thing(fields: NonNullable<Sketch["config"]>, page: string, overrides?: any) {
  const result = documented(
    { resources: { acme_thing: fields } },
    { "r/thing.md": page },
    overrides,
  );
  const resource: any = Object.values(result.schema.resources)[0];
  const texts: Record<string, string> = {};
  const walk = (properties: any, prefix: string): void => {
    for (const [name, one] of Object.entries<any>(properties)) {
      if (one.description) texts[prefix + name] = inLanguage(one.description);
      const type = result.schema.types[(one.items ?? one).$ref?.slice("#/types/".length)];
      if (type) walk(type.properties, `${prefix}${name}.`);
    }
  };
  walk({ ...resource.properties, ...resource.inputProperties }, "");
  const unmatched = result.coverage.unmatchedArguments.map(
    (one) => `${one.line} ${one.name} ${one.reason}`,
  );
  return { ...result, resource, texts, unmatched };
}
