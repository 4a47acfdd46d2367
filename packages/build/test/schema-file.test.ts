import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProvider } from "../src/index.ts";
import { folderWith } from "./support.ts";

const entry = `import { implementSchema } from "@corbel/provider";
import { version } from "./package.json";
import schema from "./schema.json";
const create = () => ({ id: "a" });
export default implementSchema(schema, { version, resources: { "net:index:Gate": { create } } });
`;

test.each([
  ['{ "$ref": "Rule" }', "", "schema/invalid-reference", 3],
  ['{ "$ref": "#/resources/net:index:Gait" }', "", "schema/unknown-member", 3],
  ['{ "type": "string" }', ', "net:index:Wall": {}', "provider/missing-handler", 4],
])(
  "a fault in an implemented schema is shown in its file: %s%s",
  async (type, more, code, line) => {
    const project = folderWith({
      "index.ts": entry,
      "package.json": '{ "name": "net", "version": "1.0.0" }',
      "schema.json": `\ufeff{ "name": "net", "resources": {\r\n"net:index:Gate": { "inputProperties": {\r\n"a": ${type} } }\r\n${more} } }`,
    });
    const building = buildProvider(join(project, "index.ts"), { out: join(project, "out") });
    await expect(building).rejects.toMatchObject({
      diagnostics: [{ code, location: { file: expect.stringMatching(/schema\.json$/), line } }],
    });
  },
);
