import { hostileText, propertyRuns, schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bind, code, emit, namesOf, object, ref, string } from "./support.ts";

const runs = { numRuns: propertyRuns(25) };
const all = (text: string, pattern: RegExp): string[] => (text.match(pattern) ?? []).sort();

test("every input interface and output type is registered exactly once", () => {
  const property = fc.property(schemaDocument({ dangling: true }), (schema) => {
    const pkg = bind(schema);
    const text = code(pkg).replace(/^\t*\/\/.*\n/gm, "");
    const inputs = all(text, /(?<=RegisterInputType\(reflect\.TypeOf\(\(\*)[^)]+/g);
    const expected = pkg.language.go.disableInputTypeRegistrations
      ? []
      : all(text, /(?<=^type )\S+(?= interface \{)/gm);
    expect(inputs).toEqual(expected);
    expect(all(text, /(?<=RegisterOutputType\()[^{]+/g)).toEqual(
      all(text, /(?<=^type )\S+(?= struct\{ \*pulumi.OutputState)/gm),
    );
  });
  fc.assert(property, runs);
});

test("disableInputTypeRegistrations leaves the outputs registered", () => {
  const text = code(bind({ language: { go: { disableInputTypeRegistrations: true } } }));
  expect(text).not.toContain("RegisterInputType");
  expect(text).toContain("RegisterOutputType(ProviderOutput{})");
});

test("the public names are distinct, and hold all that is declared outside internal packages", () => {
  const property = fc.property(schemaDocument({ dangling: true }), (schema) => {
    const pkg = bind({ ...schema, language: { go: { importBasePath: "a.test/sdk" } } });
    const names = namesOf(pkg);
    expect(new Set(names).size).toBe(names.length);
    for (const [path, text] of Object.entries(emit(pkg))) {
      if (path.startsWith("sdk/internal/")) continue;
      const folder = path.split("/").slice(1, -1).join("/");
      const declared = all(text, /(?<=^(?:type|func|var|const) )\p{Lu}[^ (]*/gmu);
      const qualified = declared.map((name) => (folder ? `${folder}.${name}` : name));
      expect(qualified.filter((name) => !names.includes(name))).toEqual([]);
    }
  });
  fc.assert(property, runs);
});

test("text stays inside its comments and strings", () => {
  const skeleton = (text: string): string => {
    const documented = { description: `a${text}`, deprecationMessage: `a${text}` };
    const field = { ...string, ...documented, default: text, defaultInfo: { environment: [text] } };
    const pkg = bind({
      description: text,
      config: { variables: { field } },
      types: {
        "acme:index:E": { type: "string", enum: [{ ...documented, name: "V", value: text }] },
        "acme:index:T": object({ field, e: ref("index:E") }, { description: text }),
      },
      resources: { "acme:index:R": { ...documented, inputProperties: { t: ref("index:T") } } },
    });
    const whole = code(pkg);
    expect(whole).not.toMatch(/(?![\n\t])[\p{Cc}\ufeff\u2028\u2029]/u);
    return whole.replace(/^\t*\/\/(?:[ \t].*)?\n/gm, "").replace(/"(?:\\.|[^"\\\n])*"/g, '""');
  };
  const harmless = skeleton("text");
  fc.assert(
    fc.property(hostileText(), (text) => {
      expect(skeleton(text)).toBe(harmless);
    }),
    runs,
  );
});

test("a long chain of modules and types needs no deep recursion", () => {
  const length = 3000;
  const types = Object.fromEntries(
    Array.from({ length }, (_, i) => [
      `acme:m${i}:T${i}`,
      object({ next: ref(`m${(i + 1) % length}:T${(i + 1) % length}`) }),
    ]),
  );
  expect(namesOf(bind({ types }))).toContain("m2999.T2999");
});
