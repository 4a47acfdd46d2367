// Loads each entry point by `require` and by `import`, in a plain Node with no loader of ours.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const failures = new Map();

for (const { id, file, values } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  try {
    const required = require(file);
    assert.deepEqual(Object.keys(required).sort(), values.sort());
    const imported = await import(pathToFileURL(file));
    const isVariable = (name) =>
      file.endsWith("/config/index.js") && !(required[name] instanceof Function);
    for (const name of values) {
      assert(name in imported, `${name} cannot be imported`);
      assert(isVariable(name) || imported[name] !== undefined, `${name} is undefined`);
    }
  } catch (error) {
    failures.set(id, `${file}: ${error.stack}`);
  }
}
console.log(JSON.stringify([...failures]));
