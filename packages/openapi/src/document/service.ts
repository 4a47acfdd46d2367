import { attempt, Unusable } from "../unusable.ts";
import { Endpoint } from "./endpoint.ts";
import { type Document, nodeOf, resolve } from "./load.ts";
import { routeOf } from "./paths.ts";
import { Shapes } from "./shapes.ts";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

/** The operations of a document. */
export class Service {
  readonly document: Document;
  readonly shapes: Shapes;
  /** By key, in the order of their paths, so that no guess depends on how the document is sorted. */
  readonly endpoints = new Map<string, Endpoint>();
  /** The paths whose operations are behind a broken reference, and what is wrong with it. */
  readonly brokenPaths = new Map<string, Unusable>();
  readonly #byRoute = new Map<string, Endpoint>();

  constructor(document: Document) {
    this.document = document;
    this.shapes = new Shapes(document);
    const paths = nodeOf(document.root.paths);
    for (const path of Object.keys(paths).sort()) {
      if (!path.startsWith("/")) continue;
      const pathItem = attempt(() => resolve(document, paths[path]));
      if (pathItem instanceof Unusable) {
        this.brokenPaths.set(path, pathItem);
        continue;
      }
      for (const method of METHODS.filter((one) => pathItem[one.toLowerCase()])) {
        const endpoint = new Endpoint({ document, shapes: this.shapes, method, path, pathItem });
        this.endpoints.set(endpoint.key, endpoint);
        const route = `${method} ${routeOf(endpoint.segments)}`;
        if (!this.#byRoute.has(route)) this.#byRoute.set(route, endpoint);
      }
    }
  }

  /** The operation at a path, whatever that calls its placeholders. */
  at(method: Endpoint["method"], segments: readonly string[]): Endpoint | undefined {
    return this.#byRoute.get(`${method} ${routeOf(segments)}`);
  }

  /** The operations that change what is at a route. */
  writesAt(route: string): Endpoint[] {
    return METHODS.slice(1).flatMap((method) => this.#byRoute.get(`${method} ${route}`) ?? []);
  }

  withMethod(...methods: readonly Endpoint["method"][]): Endpoint[] {
    return [...this.endpoints.values()].filter(({ method }) => methods.includes(method));
  }
}
