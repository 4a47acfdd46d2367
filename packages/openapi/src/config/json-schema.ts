/** The part of JSON Schema that the config needs, and that `checkConfig` understands. */
export interface Rule {
  readonly anyOf?: readonly Rule[];
  readonly type?: "string" | "boolean" | "integer" | "number" | "array" | "object";
  readonly enum?: readonly (string | false)[];
  readonly pattern?: string;
  /** What `pattern` asks for, in words. Editors show it too. */
  readonly patternErrorMessage?: string;
  readonly items?: Rule;
  readonly properties?: Readonly<Record<string, Rule>>;
  readonly propertyNames?: Rule;
  readonly required?: readonly string[];
  readonly additionalProperties?: Rule | false;
  /** Marks a function, which no JSON value can be. */
  readonly not?: Record<string, never>;
  readonly description?: string;
}

const string: Rule = { type: "string" };
const boolean: Rule = { type: "boolean" };
const integer: Rule = { type: "integer" };
const scalar: Rule = { anyOf: [string, { type: "number" }, boolean] };

const list = (items: Rule): Rule => ({ type: "array", items });
const orFalse = (...rules: Rule[]): Rule => ({ anyOf: [...rules, { enum: [false] }] });
const described = (description: string, rule: Rule): Rule => ({ description, ...rule });

function map(additionalProperties: Rule, propertyNames?: Rule): Rule {
  return { type: "object", additionalProperties, propertyNames };
}

function keys(properties: Record<string, Rule>, required?: string[]): Rule {
  return { type: "object", properties, required, additionalProperties: false };
}

function like({ source }: RegExp, words: string): Rule {
  return { ...string, pattern: source, patternErrorMessage: words };
}

const operation = (methods: string, example: string): Rule =>
  like(new RegExp(`^(${methods}) /`), `an operation, such as ${example}`);
const get = operation("GET", "GET /things/{id}");
const write = operation("POST|PUT|PATCH|DELETE", "POST /things");
const memberName = like(
  /^([A-Za-z]\w*(\/[A-Za-z]\w*)*:)?[A-Za-z]\w*$/,
  "a name of letters and digits, perhaps after a module and a colon",
);

const fields = described(
  "By the service's name for a field. config.url is a nested field.",
  map(
    keys({
      name: described("Its name in Pulumi.", like(/^[A-Za-z]\w*$/, "a name of letters and digits")),
      description: string,
      type: { enum: ["string", "integer", "number", "boolean", "any"] },
      secret: boolean,
      required: boolean,
      replaceOnChanges: boolean,
      unordered: described("The order of the list does not count.", boolean),
      readFrom: described("Where a reply has the value, such as labels.*.id.", string),
      writeOnly: described("A read does not show the true value.", boolean),
      updateAs: described("The update's key for it, or false to send none.", orFalse(string)),
      compare: keys({ ignoreCase: boolean, ignorePrefix: string, time: boolean }),
      omit: described("The provider knows nothing of it.", boolean),
    }),
  ),
);

const poll = described(
  "How to wait for the task that a write starts.",
  orFalse(
    keys({
      operation: described("The GET that shows the task. Without it, Location does.", get),
      parameters: described("Where the write's reply has each placeholder's value.", map(string)),
      status: described("Where the task has its status.", string),
      success: list(scalar),
      failure: list(scalar),
      reason: described("Where a failed task says why.", string),
    }),
  ),
);

const gone = described(
  "What means that an object is gone, besides a 404.",
  list({ anyOf: [integer, keys({ status: integer, field: string, equals: scalar })] }),
);

const resource = keys({
  create: write,
  read: get,
  update: orFalse(write),
  delete: orFalse(write),
  list: orFalse(get),
  description: string,
  id: described("The field that fills the last placeholder of the object's path.", string),
  parameters: described("The field, or path in a reply, that fills a placeholder.", map(string)),
  envelope: described(
    "Where replies have the object, such as data.",
    orFalse(string, keys({ request: orFalse(string), response: orFalse(string) })),
  ),
  poll,
  gone,
  guard: described("How a create finds that the object exists.", { enum: ["read", "list", false] }),
  singleton: described("It exists as long as its parent does.", boolean),
  deleteBeforeReplace: boolean,
  keepUnset: described("An update sends the live value of each input that is not set.", boolean),
  fields,
});

const paging = keys({
  items: described("Where a reply has the list.", string),
  page: described("The query parameter that counts pages.", string),
  first: described("The number of the first page.", integer),
  offset: described("The query parameter that counts members.", string),
  cursor: described("The query parameter that takes the cursor.", string),
  next: described("Where a reply has the next cursor, or else the next page's URL.", string),
});

/** The keys that go into the schema as they are. */
export const METADATA = {
  ...Object.fromEntries(
    "displayName description homepage license repository publisher logoUrl pluginDownloadURL"
      .split(" ")
      .map((key) => [key, string]),
  ),
  keywords: list(string),
  namespace: like(/^[a-z][a-z0-9-]*$/, "an npm scope, such as my-org"),
  language: map({ type: "object" }),
};

/** The JSON Schema of the config, which `config.schema.json` holds for editors. */
export const CONFIG: Rule = keys(
  {
    $schema: string,
    name: like(/^[A-Za-z][\w-]*$/, "a package's name, such as shop"),
    version: like(/^\d+\.\d+\.\d+([-+][\w.+-]+)?$/, "a version, such as 1.0.0"),
    ...METADATA,
    include: described("Keeps only these names and operations. * is any text.", list(string)),
    exclude: described("Leaves out these names and operations. * is any text.", list(string)),
    resources: map(resource, memberName),
    functions: orFalse(
      map(keys({ call: get, description: string, paging: orFalse(paging), fields }), memberName),
    ),
    types: described(
      "Names for types, each with a property that has the type, such as Thing.address.",
      map(string, like(/^[A-Z][A-Za-z\d]*$/, "a name of letters and digits, from a capital")),
    ),
    poll,
    gone,
    hooks: described("By operation. Only a TypeScript config can have them.", map({ not: {} })),
  },
  ["name", "version"],
);
