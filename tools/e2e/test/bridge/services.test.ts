import * as pulumi from "@pulumi/pulumi";
import { expect, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { startPostgres, startRestApi } from "./servers.ts";
import { bridged, each, perform, resourcesIn } from "./support.ts";

const SECRETS = {
  admin: "admin-pw-81f3",
  app: "app-pw-55c0",
  writeOnly: "wo-pw-9d27",
  token: "token-07be",
};

test("postgresql and restapi manage real servers, and a refresh shows only real drift", async () => {
  const [{ host, port, sql }, api, ...packages] = await Promise.all([
    startPostgres(SECRETS.admin),
    startRestApi(SECRETS.token),
    bridged("postgresql"),
    bridged("restapi"),
  ]);
  const [postgresql, restapi] = packages.map(({ sdk }) => sdk);
  const { stack, stateFile } = await createStack(packages.map(({ folder }) => folder));
  await stack.setAllConfig({
    "postgresql:host": { value: host },
    "postgresql:port": { value: `${port}` },
    "postgresql:username": { value: "postgres" },
    "postgresql:password": { value: SECRETS.admin, secret: true },
    "postgresql:sslmode": { value: "disable" },
  });
  sql("create role legacy connection limit 3; create table a (x int); create table b (x int)");
  api.things.set("old", { id: "old", size: 9 });

  const deploy =
    ({
      limit = 5,
      privileges = ["CONNECT", "CREATE"],
      encoding = "UTF8",
      size = 1,
      tables = ["a"],
    } = {}) =>
    async () => {
      const app = new postgresql.Role("app", {
        name: "app",
        login: true,
        password: SECRETS.app,
        connectionLimit: limit,
      });
      const reader = new postgresql.Role("reader", {
        login: true,
        passwordWo: SECRETS.writeOnly,
        passwordWoVersion: "1",
      });
      new postgresql.Role("legacy", { name: "legacy", connectionLimit: 3 }, { import: "legacy" });
      new postgresql.Database("scratch", { name: "scratch", encoding, owner: app.name });
      new postgresql.Schema("schema", { name: "reports", owner: app.name });
      new postgresql.Grant("grant", {
        database: "postgres",
        role: app.name,
        objectType: "database",
        privileges,
      });

      // Deleting the old grant revokes the tables that its replacement names too.
      new postgresql.Grant("tables", {
        database: "postgres",
        schema: "public",
        role: app.name,
        objectType: "table",
        objects: tables,
        privileges: ["SELECT"],
      });

      const provider = new restapi.Provider("api", {
        uri: api.uri,
        bearerToken: pulumi.secret(SECRETS.token),
        writeReturnsObject: true,
        retries: { maxRetries: 1 },
      });
      const thing = new restapi.Object(
        "thing",
        { path: "/things", data: JSON.stringify({ id: "new", size }) },
        { provider },
      );
      const old = {
        path: "/things",
        objectId: "old",
        data: JSON.stringify({ id: "old", size: 9 }),
      };
      new restapi.Object("old", old, { provider, import: "/things/old" });
      return { reader: reader.name, size: thing.apiData.size };
    };
  const limitOf = (role: string) =>
    sql(`select rolconnlimit from pg_roles where rolname = '${role}'`);

  const first = await perform(stack, "up", deploy());
  expect(first.steps).toMatchObject(each("create", "app reader scratch schema grant thing"));
  expect(first.outputs).toEqual({
    reader: expect.stringMatching(/^reader-[0-9a-f]{7}$/),
    size: "1",
  });
  expect(sql("select current_user", { user: "app", password: SECRETS.app })).toBe("app");
  expect(sql("select 1", { user: first.outputs.reader, password: SECRETS.writeOnly })).toBe("1");
  expect(resourcesIn(stateFile())).toMatchObject({
    legacy: { importID: "legacy" },
    old: { importID: "/things/old" },
  });

  expect((await perform(stack, "refresh")).steps).toEqual({});
  const reordered = await perform(stack, "up", deploy({ privileges: ["CREATE", "CONNECT"] }));
  expect([reordered.steps, reordered.outputs]).toEqual([{}, first.outputs]);

  const later = deploy({
    limit: 6,
    privileges: ["TEMPORARY", "CREATE", "CONNECT"],
    encoding: "SQL_ASCII",
    size: 2,
    tables: ["a", "b"],
  });
  const changed = await perform(stack, "up", later);
  expect(changed.steps).toEqual({
    ...each("update", "app grant thing"),
    ...each("replace", "scratch tables"),
  });
  expect(sql("select has_table_privilege('app', 'a', 'select')")).toBe("t");
  expect(changed.diffs).toMatchObject({ app: ["connectionLimit"], grant: ["privileges[0]"] });
  expect([limitOf("app"), api.things.get("new")]).toEqual(["6", { id: "new", size: 2 }]);

  sql("alter role app connection limit 99; drop schema reports");
  const drift = await perform(stack, "refresh");
  expect(drift.steps).toEqual({ app: "update", schema: "delete" });
  expect(drift.diffs.app).toEqual(["connectionLimit"]);
  expect((await perform(stack, "up", later)).steps).toEqual({ app: "update", schema: "create" });
  expect(limitOf("app")).toBe("6");
  for (const text of Object.values(SECRETS)) {
    expect(stateFile() + first.stdout + changed.stdout + drift.stdout).not.toContain(text);
  }

  await perform(stack, "destroy");
  expect(sql("select rolname from pg_roles where rolname !~ '^pg_'")).toBe("postgres");
  expect(api.things.size).toBe(0);
});
