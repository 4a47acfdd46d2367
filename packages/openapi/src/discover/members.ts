// Finds the resources and functions of a document, with the config's word over every guess.
import {
  type Diagnostic,
  DiagnosticError,
  isDiagnosticError,
  type Path,
} from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import { endpointNamed, noMatch } from "../config/section.ts";
import type { Config, ResourceConfig } from "../config/types.ts";
import type { Endpoint } from "../document/endpoint.ts";
import { isPlaceholder, routeOf } from "../document/paths.ts";
import type { Service } from "../document/service.ts";
import { inferFunction } from "../infer/function.ts";
import { Tasks } from "../infer/polling.ts";
import { inferResource, type Tools } from "../infer/resource.ts";
import { Types } from "../infer/types.ts";
import type { ApiFunction, Resource } from "../model.ts";
import { attempt, BrokenReference, Unusable, unlessBroken } from "../unusable.ts";
import { Names } from "../words.ts";
import { Filter } from "./filter.ts";
import { functionNames, RESERVED_MEMBERS, resourceNames } from "./names.ts";
import { type Plan, Planner } from "./plans.ts";

const DEPRECATED = "It is deprecated. To use it all the same, name it in the config.";

/** One run of discovery. Its types still have the keys of their drafts for names. */
export class Members {
  readonly resources = new Map<string, { readonly plan: Plan; readonly made: Resource }>();
  readonly functions = new Map<string, { readonly call: Endpoint; readonly made: ApiFunction }>();
  /** Why each operation that was tried makes no member. */
  readonly reasons = new Map<Endpoint, Unusable>();
  readonly tools: Tools;
  readonly #service: Service;
  readonly #config: Config;
  readonly #planner: Planner;
  readonly #filter: Filter;
  readonly #errors: Diagnostic[] = [];

  /** @throws DiagnosticError with each mistake in the config. */
  constructor(service: Service, config: Config) {
    const { shapes } = service;
    this.tools = { shapes, types: new Types(shapes), tasks: new Tasks(service, config.poll) };
    this.#service = service;
    this.#config = config;
    this.#planner = new Planner(service);
    this.#filter = new Filter(config);
    this.#findResources();
    this.#findFunctions();
    if (this.#errors.length > 0) throw new DiagnosticError(this.#errors);
  }

  warnings(): Diagnostic[] {
    const broken = [
      ...[...this.reasons].map(([{ key }, reason]) => [key, reason] as const),
      ...this.#service.brokenPaths,
    ].filter(([, reason]) => reason instanceof BrokenReference);
    return [
      ...this.#filter.warnings(),
      ...broken.map(([operation, { message }]) =>
        catalogue("broken-reference", [], { operation, reason: message }),
      ),
      ...(this.resources.size === 0 ? [catalogue("no-resources", [])] : []),
    ];
  }

  #findResources(): void {
    const entries = Object.entries(this.#config.resources ?? {});
    const added = entries.filter(([, { create }]) => create !== undefined);
    for (const [name, given] of added) this.#addConfigured(name, given, undefined);
    const plans = this.#discoverPlans(
      new Names([
        ...RESERVED_MEMBERS,
        ...added.map(([name]) => name),
        ...Object.keys(this.#config.types ?? {}),
      ]),
    );
    for (const [name, given] of entries.filter(([, { create }]) => create === undefined)) {
      this.#addConfigured(name, given, plans);
      plans.delete(name);
    }
    for (const [name, plan] of plans) {
      const refusal = this.#filter.refusal(name, plan.create.key);
      const result = refusal
        ? new Unusable(refusal)
        : attempt(() => this.#addResource(name, plan, {}));
      if (result) this.#skip(plan, result);
    }
  }

  /** The plans that the config has not made, by name. A POST has the first claim on an object. */
  #discoverPlans(names: Names): Map<string, Plan> {
    const claimed = [...this.resources.values()].map(({ plan }) => plan);
    const taken = new Set(claimed.flatMap(writesOf));
    const routes = new Set(claimed.map(({ route }) => route));
    const rank = ({ method, segments }: Endpoint): number =>
      ["POST", "PUT", "PATCH"].indexOf(method) * 2 + Number(isPlaceholder(segments.at(-1)));
    const plans: Plan[] = [];
    for (const create of this.#service
      .withMethod("POST", "PUT", "PATCH")
      .sort((a, b) => rank(a) - rank(b))) {
      if (taken.has(create) || routes.has(routeOf(create.segments))) continue;
      const plan = attempt(() => this.#planner.plan(create));
      if (plan instanceof Unusable) this.reasons.set(create, this.reasons.get(create) ?? plan);
      else if (create.deprecated) this.#skip(plan, new Unusable(DEPRECATED));
      else {
        plans.push(plan);
        routes.add(plan.route);
        for (const write of writesOf(plan)) taken.add(write);
      }
    }
    return new Map(plans.map((plan) => [names.claim(...resourceNames(plan)), plan]));
  }

  #skip(plan: Plan, reason: Unusable): void {
    const consequence = new Unusable(`It goes with ${plan.create.key}, which is skipped.`);
    for (const write of this.#service.writesAt(plan.route)) this.reasons.set(write, consequence);
    this.reasons.set(plan.create, reason);
  }

  #addConfigured(
    name: string,
    given: ResourceConfig,
    discovered: ReadonlyMap<string, Plan> | undefined,
  ): void {
    const at = ["resources", name];
    const named = (key: "create" | "read" | "update" | "delete" | "list") => {
      const operation = given[key];
      return operation
        ? endpointNamed(this.#service, operation, [...at, key])
        : operation === false
          ? false
          : undefined;
    };
    this.#reporting(name, at, () => {
      const create = named("create") || discovered?.get(name)?.create;
      if (!create) throw noMatch(at, "discovered resource", name, discovered?.keys() ?? []);
      if (RESERVED_MEMBERS.includes(name)) throw new Unusable("Pulumi reserves that name.");
      const plan = this.#planner.plan(create, {
        read: named("read") || undefined,
        update: named("update"),
        delete: named("delete"),
        list: named("list"),
        singleton: given.singleton,
      });
      const refusal = this.#filter.refusal(name, create.key, true);
      if (refusal) this.#skip(plan, new Unusable(refusal));
      else this.#addResource(name, plan, given);
    });
  }

  #addResource(name: string, plan: Plan, given: ResourceConfig): undefined {
    const { gone } = this.#config;
    const made = this.tools.types.transaction(() =>
      inferResource(this.tools, name, plan, { gone, ...given }, ["resources", name]),
    );
    this.resources.set(name, { plan, made });
  }

  #findFunctions(): void {
    const { functions = {} } = this.#config;
    if (functions === false) return;
    const entries = Object.entries(functions);
    const added = entries.filter(([, { call }]) => call !== undefined);
    const names = new Names([...this.resources.keys(), ...added.map(([name]) => name)]);
    const reads = [...this.resources.values()]
      .filter(({ made }) => !made.read.paging)
      .map(({ plan }) => plan.read.key);
    const taken = new Set([...reads, ...added.map(([, { call }]) => call)]);
    const discovered = new Map(
      this.#service
        .withMethod("GET")
        .filter((get) => !taken.has(get.key) && !unlessBroken(() => get.deprecated))
        .map((get) => [names.claim(...functionNames(get)), get]),
    );

    const add = (name: string, call: Endpoint, given = {}): undefined => {
      const made = this.tools.types.transaction(() =>
        inferFunction(this.tools, name, call, given, ["functions", name]),
      );
      this.functions.set(name, { call, made });
    };
    for (const [name, given] of entries) {
      const at = ["functions", name];
      this.#reporting(name, at, () => {
        const call = given.call
          ? endpointNamed(this.#service, given.call, [...at, "call"])
          : discovered.get(name);
        if (!call) throw noMatch(at, "discovered function", name, discovered.keys());
        discovered.delete(name);
        if (!this.#filter.refusal(name, call.key, true)) add(name, call, given);
      });
    }
    for (const [name, get] of discovered) {
      const result = this.#filter.refusal(name, get.key)
        ? undefined
        : attempt(() => add(name, get));
      if (result) this.reasons.set(get, result);
    }
  }

  /** What the config asks for by name must be made, so a failure is an error at its place. */
  #reporting(name: string, at: Path, work: () => undefined): void {
    try {
      const reason = attempt(work)?.message;
      if (reason) this.#errors.push(catalogue("unusable-member", at, { name, reason }));
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      this.#errors.push(...error.diagnostics);
    }
  }
}

/** The operations of a plan that change something. */
export function writesOf(plan: Plan): Endpoint[] {
  return [plan.create, plan.update, plan.delete].filter((write) => write !== undefined);
}
