import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  decodeProperties,
  encodeProperties,
  type Features,
  propertiesFromJson,
} from "@corbel/marshal";
import { propertyRuns, wireKey, wireProperties } from "@corbel/testkit";
import {
  archive,
  asset,
  byteString,
  equals,
  formatPropertyPath,
  isArchive,
  isAsset,
  mark,
  parsePropertyPath,
  resourceReference,
  secret,
  unknown,
  type Value,
  walk,
} from "@corbel/values";
import { goProgram } from "@corbel-tools/toolchain";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";

interface Reply {
  bytes: string | null;
  steps: (string | number)[];
  printed: string;
  error?: string;
}

/** Asks Pulumi's Go SDK. */
async function ask(requests: object[]): Promise<Reply[]> {
  const file = join(scratchFolder(), "requests.json");
  writeFileSync(file, JSON.stringify(requests));
  return JSON.parse(await run(goProgram("wire-peer"), [file]));
}

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64");
const decoded = ({ bytes, error }: Reply) => {
  expect(error).toBeUndefined();
  return decodeProperties(Buffer.from(bytes ?? "", "base64"));
};

const urn = "urn:pulumi:dev::app::pkg:index:Thing::thing";
const dependencies = [urn];
const thing = { urn, name: "thing", type: "pkg:index:Thing" };

/** The values that wire-peer's vectors.go builds with Go's constructors. */
const vectors: Record<string, Value> = {
  scalars: [null, true, false, "", "\ufeffé😀"],
  numbers: [0, -0, 0.1, 2 ** 53, -Infinity],
  keys: { "": [], ["__proto__"]: {} },
  unknowns: (["string", "boolean", "number", "array", "object", "asset", "archive"] as const).map(
    (type) => unknown(type),
  ),
  secrets: [secret(null), secret(unknown()), secret(["a", secret("b")])],
  outputs: [unknown(), secret(unknown()), null, secret([unknown()])].map((value) =>
    mark(value, { dependencies }),
  ),
  references: [{ id: "id-1", packageVersion: "1.2.3" }, { id: unknown() }, {}].map((fields) =>
    resourceReference({ ...thing, ...fields }),
  ),
  assets: [
    {},
    { hash: "abc" },
    { hash: "abc", text: "hello" },
    { path: "a.txt" },
    { uri: "file:///a.txt" },
  ].map((fields) => asset(fields)),
  archives: [
    { hash: "abc" },
    { path: "a.zip" },
    { uri: "file:///a.zip" },
    { assets: {} },
    { assets: { "a.txt": asset({ text: "a" }), inner: archive({ path: "b.zip" }) } },
  ].map((fields) => archive(fields)),
  bytes: byteString(Uint8Array.of(0xff, 0, 0x61)),
};

const FEATURES = ["secrets", "resourceReferences", "outputValues", "byteStrings"];
const featureSets = Array.from({ length: 16 }, (_, bits) => {
  const lacking = FEATURES.filter((_, index) => bits & (1 << index));
  return {
    features: Object.fromEntries(lacking.map((name) => [name, false])) as Features,
    without: Object.fromEntries(lacking.map((name) => [name, true])),
  };
});

describe.each(Object.entries(vectors))("the vector of %s", (vector, v) => {
  test("is read from Go's bytes", async () => {
    const [reply] = await ask([{ vector }]);
    expect(decoded(reply!)).toEqual({ v });
  });

  test("is read by Go as its own, with each set of features", async () => {
    const theirs = await ask(featureSets.map(({ without }) => ({ vector, without })));
    const accepted = featureSets.flatMap(({ features }, index) => {
      const { error, bytes } = theirs[index]!;
      if (error) expect(() => encodeProperties({ v }, features)).toThrow("not valid UTF-8");
      return error ? [] : [{ ours: base64(encodeProperties({ v }, features)), theirs: bytes }];
    });
    expect(accepted).toHaveLength(vector === "bytes" ? 8 : 16);
    // Go reads both and writes them again, with its keys in order, so that the bytes can be compared.
    const rewritten = (side: "ours" | "theirs") =>
      ask(accepted.map((pair) => ({ bytes: pair[side] })));
    expect(await rewritten("ours")).toEqual(await rewritten("theirs"));
  });
});

test("generated values pass through Go unchanged, and it downgrades them as we do", async () => {
  // Go writes an empty text asset with no source, and reads an archive with none as empty.
  const asGoKeeps = (value: Value): Value =>
    walk(value, (node, _path, descend) => {
      if (isAsset(node)) return asset({ ...node, text: node.text || undefined });
      if (isArchive(node) && !node.path && !node.uri) {
        return archive({ ...node, assets: asGoKeeps(node.assets ?? {}) as any });
      }
      return descend(node);
    });
  const sets = featureSets.filter(({ features }) => features.byteStrings !== false);
  const cases = fc.sample(
    fc.tuple(wireProperties().map(propertiesFromJson), fc.constantFrom(...sets)),
    propertyRuns(1000),
  );
  const replies = await ask(
    cases.map(([properties, { without }]) => ({
      bytes: base64(encodeProperties(properties)),
      without,
    })),
  );
  const differing = cases.filter(([properties, { features }], index) => {
    const ours = decodeProperties(encodeProperties(properties, features));
    return !equals(decoded(replies[index]!), asGoKeeps(ours));
  });
  expect(differing.slice(0, 1)).toEqual([]);
});

describe("property paths", () => {
  test("parse as in Go, which alone takes a negative index", async () => {
    const unit = fc.constantFrom(
      ".",
      "[",
      "]",
      '"',
      '["',
      '"]',
      "[0]",
      "[*]",
      "\\",
      "*",
      "1",
      "+",
      "a",
      "é",
      " ",
    );
    const texts = fc.sample(fc.string({ unit, maxLength: 6 }), propertyRuns(5000));
    const replies = await ask([...texts, "a[-1]"].map((path) => ({ path })));
    const parse = (text: string) => {
      try {
        return parsePropertyPath(text);
      } catch {
        return "refused";
      }
    };
    expect([replies.pop()!.steps, parse("a[-1]")]).toEqual([["a", -1], "refused"]);
    expect(texts.map((text) => [text, parse(text)])).toEqual(
      replies.map(({ steps, error }, index) => [texts[index], error ? "refused" : steps]),
    );
  });

  test("print as in Go, except where Go could not read its own text", async () => {
    const key = wireKey().filter((key) => !(key.endsWith("\\") && /[.[]/.test(key)));
    const paths = fc.sample(
      fc.array(fc.oneof(key, fc.nat()), { maxLength: 4 }),
      propertyRuns(1000),
    );
    const replies = await ask(paths.map((path) => ({ path: formatPropertyPath(path) })));
    for (const [index, path] of paths.entries()) {
      expect(replies[index]!.steps).toEqual(path);
      if (path.some((step) => step === "" || String(step).endsWith("\\"))) continue;
      expect(formatPropertyPath(path)).toBe(replies[index]!.printed);
    }
  });
});
