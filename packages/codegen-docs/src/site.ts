import { avoidDevices, NameScope, sdkResources } from "@corbel/codegen";
import type { Module, Package, Type } from "@corbel/schema";
import { type NamedType, type PageMember, propertiesOf } from "./members.ts";

/** One file of the site. */
export interface Page {
  /** Empty, or one name ending in `/`. */
  readonly folder: string;
  /** The file's name, without its extension. */
  readonly stem: string;
  readonly title: string;
  /** The types that have a section here, each with its anchor. */
  readonly types: Map<NamedType, string>;
  readonly anchors: NameScope;
}

/** The pages of one module. */
export interface ModulePages {
  readonly name: string;
  readonly index: Page;
  readonly members: ReadonlyMap<PageMember, Page>;
  /** For the types that no member's page shows. */
  readonly typePages: readonly Page[];
}

/** Every page and anchor, settled before any text is written. */
export interface Site {
  /** The root is first, and its index is the site's. */
  readonly modules: readonly [ModulePages, ...ModulePages[]];
  /** The first page that shows each member. */
  readonly homes: ReadonlyMap<PageMember | NamedType, Page>;
}

/**
 * The most properties and enum values that a page's types may have between them. One resource can
 * reach tens of thousands, and a thousand resources can reach the same ones.
 */
const ROWS_PER_PAGE = 1000;

/** The folder of the site's script, style sheet and search index. */
export const ASSETS = "assets";

const FIXED_ANCHORS = new Set(
  "content inputs outputs configuration methods types resources functions modules".split(" "),
);

/** A name that is safe in a path, a URL and an anchor, and means the same on any disk. */
export function slug(name: string): string {
  const plain = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return plain.replace(/^-|-$/g, "").slice(0, 80) || "unnamed";
}

/** What the package is called in titles. */
export function titleOf(pkg: Package): string {
  return pkg.displayName?.trim() || pkg.name;
}

/** Gives each resource and function a page, and each type a section on at least one page. */
export function planSite(pkg: Package): Site {
  const homes = new Map<PageMember | NamedType, Page>();
  const folders = new NameScope({ reserved: new Set([ASSETS]) });

  const planned = pkg.modules.map((module) => {
    const folder = module.name && `${folders.claim(avoidDevices(slug(module.name)))}/`;
    const stems = new NameScope();
    const addPage = (name: string, title = name): Page => ({
      folder,
      stem: stems.claim(avoidDevices(slug(name))),
      title,
      types: new Map(),
      anchors: new NameScope({ reserved: FIXED_ANCHORS }),
    });
    const index = addPage("index", module.name || titleOf(pkg));
    const members = new Map(membersOf(pkg, module).map((one) => [one, addPage(one.name)]));
    for (const [member, page] of members) {
      homes.set(member, page);
      for (const type of nearestTypes(pkg, member)) show(type, page, homes);
    }
    return { module, index, members, addPage };
  });

  const modules = planned.map(({ module, index, members, addPage }): ModulePages => {
    const typePages: Page[] = [];
    let room = 0;
    for (const type of module.types.filter((one) => !homes.has(one))) {
      if (rowsOf(type) > room) {
        const number = typePages.length + 1;
        typePages.push(addPage(number === 1 ? "Types" : `Types, part ${number}`));
        room = ROWS_PER_PAGE;
      }
      room -= rowsOf(type);
      show(type, typePages.at(-1) as Page, homes);
    }
    return { name: module.name, index, members, typePages };
  });
  return { modules: modules as [ModulePages], homes };
}

function membersOf(pkg: Package, { name, resources, functions }: Module): PageMember[] {
  const provider = name === "" ? sdkResources(pkg).filter(({ isProvider }) => isProvider) : [];
  return [...provider, ...resources, ...functions];
}

function show(type: NamedType, page: Page, homes: Map<PageMember | NamedType, Page>): void {
  page.types.set(type, page.anchors.claim(slug(type.name)));
  if (!homes.has(type)) homes.set(type, page);
}

function rowsOf(type: NamedType): number {
  return 1 + (type.kind === "enum" ? type.values : type.properties).length;
}

/** The package's own types that a member reaches, nearest first, as far as a page has room. */
function nearestTypes(pkg: Package, member: PageMember): Set<NamedType> {
  const found = new Set<NamedType>();
  let room = ROWS_PER_PAGE;
  const visit = (type: Type): void => {
    if (type.kind === "array" || type.kind === "map") visit(type.element.type);
    else if (type.kind === "union") for (const one of type.members) visit(one.type);
    else if (type.kind === "object" || type.kind === "enum") {
      if (type.package !== pkg || found.has(type) || rowsOf(type) > room) return;
      room -= rowsOf(type);
      found.add(type);
    }
  };

  const methods = member.kind === "resource" ? member.methods.map((one) => one.function) : [];
  for (const owner of [member, ...methods]) {
    for (const { type } of propertiesOf(owner)) visit(type);
    // A result that is an object is listed as the function's outputs.
    if (owner.kind === "function" && owner.returnType && owner.returnType.kind !== "object") {
      visit(owner.returnType);
    }
  }
  if (member === pkg.provider) for (const { type } of pkg.config) visit(type);
  // A set's iterator also visits what is added while it runs.
  for (const outer of found) for (const { type } of propertiesOf(outer)) visit(type);
  return found;
}
