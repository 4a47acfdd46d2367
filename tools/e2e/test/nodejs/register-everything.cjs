// Uses every resource and function of an SDK under Pulumi's mocks, and prints what the engine is sent.
const { createRequire } = require("node:module");
const [folder, schemaFile] = process.argv.slice(2);
const pulumi = createRequire(`${folder}/`)("@pulumi/pulumi");
const schema = require(schemaFile);
const sdk = require(folder);

function sample(type) {
  const named = schema.types?.[decodeURIComponent(type.$ref ?? "").replace("#/types/", "")];
  if (named) return samples(named.properties);
  if (type.type === "array") return [sample(type.items)];
  if (type.type === "object") return { key: sample(type.additionalProperties) };
  return { boolean: true, integer: 3, number: 0.5 }[type.type] ?? "text";
}

function samples(properties = {}, only = Object.keys(properties)) {
  return Object.fromEntries(only.map((name) => [name, sample(properties[name])]));
}

async function main() {
  const mocks = { newResource: ({ inputs }) => ({ id: "id", state: inputs }), call: () => ({}) };
  await pulumi.runtime.setMocks(mocks);
  const sent = [];
  const monitor = pulumi.runtime.getMonitor();
  for (const rpc of ["registerResource", "readResource", "invoke"]) {
    const original = monitor[rpc].bind(monitor);
    monitor[rpc] = (request, done) => {
      const { sourceposition, stacktrace, ...fields } = request.toObject();
      sent.push({ rpc, ...fields });
      return original(request, done);
    };
  }
  const settle = async (resource) => {
    await resource.urn.promise();
    sent.push(Object.keys(resource).sort());
  };

  const resources = Object.entries({ ...schema.resources, "::Provider": schema.provider });
  for (const [token, { inputProperties, requiredInputs = [] }] of resources) {
    const Class = sdk[token.split(":")[2]];
    const options = { protect: true, version: "9.9.9", additionalSecretOutputs: ["id"] };
    await settle(new Class("least", samples(inputProperties, requiredInputs)));
    await settle(new Class("most", samples(inputProperties), options));
    if (Class.get) await settle(Class.get("read", "id"));
  }
  for (const [token, { inputs }] of Object.entries(schema.functions ?? {})) {
    if (token.startsWith("pulumi:")) continue;
    const name = token.split(":")[2];
    await sdk[name](samples(inputs?.properties));
    await sdk[`${name}Output`](samples(inputs?.properties)).promise();
  }
  console.log(JSON.stringify(sent));
}

main();
