// One operation of a document, the same whether that is Swagger 2.0 or OpenAPI 3.
import type { Operation } from "../model.ts";
import { Unusable } from "../unusable.ts";
import { type Document, listOf, type Node, nodeOf, resolve, textOf } from "./load.ts";
import { placeholdersOf, segmentsOf, templateOf } from "./paths.ts";
import type { Shape, Shapes } from "./shapes.ts";

/** A parameter in a path or a query. */
export interface Parameter {
  readonly name: string;
  readonly required: boolean;
  readonly shape: Shape;
  /** What joins the members of a list, if the key is not repeated. */
  readonly separator: string | undefined;
}

/** What a request sends. */
export interface RequestBody {
  readonly mediaType: string;
  readonly shape: Shape;
}

/** Where an operation stands in its document. */
interface Place {
  readonly document: Document;
  readonly shapes: Shapes;
  readonly method: Operation["method"];
  readonly path: string;
  readonly pathItem: Node;
}

const FORM = "application/x-www-form-urlencoded";
const JSON_TYPE = "application/json";

/** The media types that we can send, best first. A JSON Patch is a list of edits, and no object. */
const SENDABLE = [
  /^application\/json\b(?!-)/,
  /merge-patch\+json/,
  /^(?!.*json-patch).*(?:[/+]json\b|\/\*)/,
  /x-www-form-urlencoded/,
];

const SEPARATORS = new Map(
  Object.entries({ ssv: " ", spaceDelimited: " ", tsv: "\t", pipes: "|", pipeDelimited: "|" }),
);

/** Each part is read when it is asked for, so that a broken reference costs only what needs it. */
export class Endpoint {
  readonly method: Operation["method"];
  readonly path: string;
  /** Such as `POST /things`. */
  readonly key: string;
  readonly segments: readonly string[];
  readonly placeholders: readonly string[];
  readonly #place: Place;

  constructor(place: Place) {
    this.#place = place;
    this.method = place.method;
    this.path = templateOf(place.path);
    this.key = `${place.method} ${place.path}`;
    this.segments = segmentsOf(this.path);
    this.placeholders = placeholdersOf(this.path);
  }

  get #node(): Node {
    return this.#resolve(this.#place.pathItem[this.method.toLowerCase()]);
  }

  get deprecated(): boolean {
    return this.#node.deprecated === true;
  }

  get description(): string | undefined {
    return textOf(this.#node.description) ?? textOf(this.#node.summary);
  }

  /** What the document calls it, in a few words. */
  get title(): string {
    return textOf(this.#node.summary) ?? textOf(this.#node.operationId) ?? "";
  }

  get query(): Parameter[] {
    return this.#parameters("query").map((node) => this.#parameter(node));
  }

  /** A placeholder that the document forgot to declare is a string. */
  pathParameter(name: string): Parameter {
    const declared = this.#parameters("path").find((node) => node.name === name);
    return this.#parameter(declared ?? { name, type: "string" });
  }

  /** @throws Unusable if it is of no type that we can send. */
  get body(): RequestBody | undefined {
    const offered = this.#offeredBodies();
    if (offered.length === 0) return undefined;
    const [chosen] = SENDABLE.flatMap((type) => offered.filter(([name]) => type.test(name)));
    if (!chosen) {
      const types = offered.map(([name]) => name).join(" or ");
      throw new Unusable(`${this.key} takes ${types}, and only JSON and forms can be sent.`);
    }
    const [mediaType, schema] = chosen;
    const shape = this.#place.shapes.ofSchema(schema);
    return { mediaType: mediaType.includes("*") ? JSON_TYPE : mediaType, shape };
  }

  /** The statuses of success that it lists. */
  get statuses(): number[] {
    return Object.keys(nodeOf(this.#node.responses))
      .filter((status) => /^2\d\d$/.test(status))
      .map(Number);
  }

  /** The JSON of its first success that has any. */
  get reply(): Shape | undefined {
    const { produces = this.#place.document.root.produces } = this.#node;
    const isJson = (type: unknown): boolean => /json|\*\/\*/.test(String(type));
    for (const { schema, content } of this.#successes()) {
      const types = listOf(produces);
      if (schema && (types.length === 0 || types.some(isJson))) {
        return nodeOf(schema).type === "file" ? undefined : this.#place.shapes.ofSchema(schema);
      }
      const [, media] = Object.entries(nodeOf(content)).find(([type]) => isJson(type)) ?? [];
      if (media !== undefined) return this.#place.shapes.ofSchema(nodeOf(media).schema);
    }
    return undefined;
  }

  /** Whether a success names a URL in a header. */
  get givesLocation(): boolean {
    return this.#successes().some(({ headers }) =>
      Object.keys(nodeOf(headers)).some((name) => /^(?:operation-)?location$/i.test(name)),
    );
  }

  #successes(): Node[] {
    const responses = nodeOf(this.#node.responses);
    const statuses = Object.keys(responses).filter((status) => status.startsWith("2"));
    return (statuses.length > 0 ? statuses : ["default"]).map((status) =>
      this.#resolve(responses[status]),
    );
  }

  #offeredBodies(): [mediaType: string, schema: unknown][] {
    const { requestBody, consumes = this.#place.document.root.consumes } = this.#node;
    const types = listOf(consumes).map(String);
    const [body] = this.#parameters("body");
    if (body) return (types.length > 0 ? types : [JSON_TYPE]).map((type) => [type, body.schema]);
    const form = this.#parameters("formData");
    if (form.length > 0) {
      const schema = { properties: Object.fromEntries(form.map((node) => [node.name, node])) };
      return [[form.some(({ type }) => type === "file") ? "multipart/form-data" : FORM, schema]];
    }
    const content = Object.entries(nodeOf(this.#resolve(requestBody).content));
    return content.map(([type, media]) => [type, nodeOf(media).schema]);
  }

  /** An operation's own parameter overrides that of its path. */
  #parameters(place: string): Node[] {
    const all = [this.#place.pathItem, this.#node]
      .flatMap(({ parameters }) => listOf(parameters))
      .map((parameter) => this.#resolve(parameter))
      .filter((node) => node.in === place);
    return [...new Map(all.map((node) => [node.name, node])).values()];
  }

  #parameter(node: Node): Parameter {
    const isSwagger = "swagger" in this.#place.document.root;
    const shape = this.#place.shapes.ofSchema(node.schema ?? node);
    const style = String(node.collectionFormat ?? node.style ?? "form");
    const repeats = isSwagger ? style === "multi" : (node.explode ?? style === "form");
    return {
      name: String(node.name),
      required: node.required === true,
      shape: {
        ...shape,
        description: textOf(node.description) ?? shape.description,
        deprecated: node.deprecated === true,
        example: textOf(node.example) ?? shape.example,
      },
      separator: repeats || !shape.items ? undefined : (SEPARATORS.get(style) ?? ","),
    };
  }

  #resolve(value: unknown): Node {
    return resolve(this.#place.document, value);
  }
}
