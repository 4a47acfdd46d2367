import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { hasErrors } from "@corbel/diagnostics";
import { bindPackage } from "@corbel/schema";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import { generateAndCompile, loadLanguage } from "@corbel-tools/corpus";
import fc from "fast-check";
import { expect, it } from "vitest";
import { variedSubjects } from "../schema/subjects.ts";
import { padded } from "./support.ts";

// The schemas are sampled and compiled as one batch, since starting a compiler costs the most.
it("compiles and loads the TypeScript SDK of every hostile schema that check accepts", async () => {
  const schemas = fc.sample(schemaDocument({ dangling: true, maxMembers: 10 }), propertyRuns(120));
  const subjects = schemas.flatMap((schema, index) => {
    const { package: pkg } = bindPackage(index % 4 === 0 ? padded(schema) : schema, {
      allowDangling: true,
    });
    return pkg && !hasErrors(nodejsEmitter.check(pkg)) ? { id: String(index), package: pkg } : [];
  });
  expect(subjects).toHaveLength(schemas.length);
  subjects.push(...variedSubjects(40));

  const failures = await generateAndCompile(await loadLanguage("nodejs"), subjects);
  const shown = [...failures].map(
    ([id, error]) => `${id}: ${error}\n${JSON.stringify(schemas[+id])}`,
  );
  expect(shown.sort((a, b) => a.length - b.length)[0], `${shown.length} failed`).toBeUndefined();
});
