import { RESERVED_SETTINGS } from "@corbel/values";
import { type Document, nodeOf, resolve, textOf } from "../document/load.ts";
import type { Credential } from "../model.ts";
import { unlessBroken } from "../unusable.ts";
import { Names } from "../words.ts";
import { propertyName } from "./types.ts";

/** The settings that the document's security schemes ask for. Of OAuth, only a ready token is taken. */
export function credentialsOf(document: Document): Credential[] {
  const { components, securityDefinitions } = document.root;
  const schemes = unlessBroken(() =>
    resolve(document, securityDefinitions ?? resolve(document, components).securitySchemes),
  );
  const names = new Names([...RESERVED_SETTINGS, "id", "urn", "pulumi", "baseUrl", "headers"]);
  const credentials = new Map<string, Credential>();
  const add = (candidates: string[], credential: Omit<Credential, "property">): void => {
    const place = `${credential.in} ${credential.key} ${credential.prefix}`.toLowerCase();
    if (!credentials.has(place)) {
      credentials.set(place, { property: names.claim(...candidates), ...credential });
    }
  };

  for (const [name, value] of Object.entries(nodeOf(schemes))) {
    const scheme = unlessBroken(() => resolve(document, value)) ?? {};
    const description = textOf(scheme.description);
    const kind = String(scheme.type === "http" ? scheme.scheme : scheme.type).toLowerCase();
    const place = (["header", "query", "cookie"] as const).find((one) => one === scheme.in);
    const key = textOf(scheme.name);
    if (kind === "basic") {
      add(["username"], { in: "username", description });
      add(["password"], { in: "password", description });
    } else if (["bearer", "oauth2", "openidconnect"].includes(kind)) {
      add(["token", "bearerToken"], {
        in: "header",
        key: "Authorization",
        prefix: "Bearer ",
        description,
      });
    } else if (kind === "apikey" && place && key) {
      add([propertyName(name)], { in: place, key, description });
    }
  }
  return [...credentials.values()];
}
