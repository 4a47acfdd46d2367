import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CopyFinder, type Secret, SecretMemory } from "../src/redaction.ts";

function knowing(...secrets: Secret[]): SecretMemory {
  const memory = new SecretMemory();
  memory.remember(secrets);
  return memory;
}

const PASSWORD = "Tr0ub4dor-horse";

function thrownBy(work: () => unknown): string {
  try {
    work();
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("It did not throw.");
}

describe("a part of a secret is cut", () => {
  test.each([
    ["JSON", JSON.stringify({ auths: [{ token: PASSWORD }] })],
    ["JSON, under any name", JSON.stringify({ list: [1, PASSWORD] }, null, 2)],
    ["JSON, as a key", JSON.stringify({ [PASSWORD]: true })],
    ["JSON in JSON", JSON.stringify({ body: JSON.stringify({ key: PASSWORD }) })],
    ["broken JSON", `{"token": ${PASSWORD}, `],
    ["a URL", `amqps://app:${PASSWORD}@mq.test/`],
    ["a URL that escapes it", `amqps://app:${PASSWORD.replace("-", "%2D")}@mq.test/`],
    ["a URL's query", `https://mq.test/?a=1&sig=${PASSWORD}`],
    ["a URL's path", `https://mq.test/hooks/${PASSWORD}`],
    ["a bearer header", `Bearer ${PASSWORD}`],
    ["a basic header", `Basic ${btoa(`app:${PASSWORD}`)}`],
    ["a connection string", `Server=mq.test;User Id=app;Password=${PASSWORD};`],
    ["a login", `app:${PASSWORD}`],
    ["an env file", `HOST=mq.test\r\nexport KEY="${PASSWORD}"\r\n`],
    ["YAML", `users:\n- name: app\n  token: ${PASSWORD}\n`],
    ["a Docker login", JSON.stringify({ auths: { "r.test": { auth: btoa(`app:${PASSWORD}`) } } })],
    ["base64", btoa(PASSWORD)],
    ["a file in base64", btoa(`users:\n- name: app\n  token: ${PASSWORD}\n`)],
    ["a script", `#!/bin/sh\nlogin --user app --with ${PASSWORD} --quiet\n`],
  ])("from %s", (_format, secret) => {
    const memory = knowing(secret);
    expect(memory.redact(`the token "${PASSWORD}" was refused`)).toBe(
      'the token "[secret]" was refused',
    );
    expect(memory.redact(`sent <${secret}>`)).toBe("sent <[secret]>");
    const unrelated = "Bearer auths to https://other.test/ need a password, token or users list";
    expect(memory.redact(unrelated)).toBe(unrelated);
  });

  test.each([
    "amqps://app:abc@mq.test/",
    '{"user":"app","password":"abc"}',
    "host=mq.test password=abc",
    "user: app\npassword: abc",
  ])("though it is short, from %j", (secret) => {
    expect(knowing(secret).redact("app gave abc to mq.test/abcd")).toMatch(
      /^app gave \[secret\] to mq.test\/abcd$/,
    );
  });

  test.each([
    "mongodb://app:PW@db.test:10255/?ssl=true&appName=@shop@",
    "jdbc:sqlserver://db.test:1433;user=app;password=PW;encrypt=true",
    "jdbc:oracle:thin:app/PW@db.test:1521:shop",
    "app:PW@tcp(db.test:3306)/shop",
    "amqp://app:other@one.test,amqp://app:PW@two.test",
    "https://api.test:8443?mail=ann@corp.test&token=PW&page=2",
    "cache.test:6380,password=PW,ssl=True",
    "DB=postgres://app:PW@db.test/shop",
    "<login><password>PW</password></login>",
    "login --user app --password PW",
    "--password=PW",
    "{'token': 'PW'}",
    "{token: PW}",
    'password = "PW" # rotate me',
    "Driver={PostgreSQL};Uid=app;Pwd={PW};",
    "machine api.test login app password PW",
    "machine api.test\n  login app\n  password PW\n",
    "db.test:5432:shop:app:PW\n",
    "//registry.test/:_authToken=PW\n",
    "curl -s -u 'app:PW' https://api.test",
    "mysql -uapp -pPW shop",
    "CREATE ROLE app WITH LOGIN PASSWORD 'PW';",
    "create user app identified by 'PW'",
  ])("and is a copy, whatever its looks, from %j", (format) => {
    for (const password of [PASSWORD, "sunshine", "ab&c(d)9xY"]) {
      const secret = format.replace("PW", password);
      expect(knowing(secret).redact(`app gave [${password}]`)).toBe("app gave [[secret]]");
      expect(new CopyFinder([secret]).isIn(`db://app:${password}@host`)).toBe(true);
    }
  });

  test.each([
    "ALTER ROLE app PASSWORD 'a''b\"c9'",
    "Server=db.test;Password='a''b\"c9';",
    'user: app\npassword: "a\'b\\"c9"',
  ])("with its quotes as they are meant, from %j", (secret) => {
    expect(knowing(secret).redact(`app gave a'b"c9`)).toBe("app gave [secret]");
  });

  test("but not what a script only calls a key or a token", () => {
    const memory = knowing('#!/bin/sh\nsort --key name\nlogin --token "$FOO" --password --quiet');
    expect(memory.redact("name $FOO --quiet")).toBe("name $FOO --quiet");
  });

  test("when it is a map's key, but not a field's name", () => {
    const keys = ["tenant-7f3a9c", "ann@corp.test", "password", "DB_HOST", "s3Bucket"];
    expect(knowing(...keys.map((text) => ({ text }))).redact(keys.join(" "))).toBe(
      "[secret] [secret] password DB_HOST s3Bucket",
    );
  });
});

test.each([
  "Tr0ub4dor-horse-battery-staple-9",
  "extraordinary horse battery staple",
  "amqps://app:Tr0ub4dor-horse@mq.test/",
  '{"user":"application","note": Tr0ub4dor-horse, "more": 1}',
])("what Node's errors quote of %j is cut", (secret) => {
  for (const known of [secret, { text: secret, name: "note" }]) {
    const memory = knowing(known);
    expect(memory.redact(thrownBy(() => JSON.parse(secret)))).toMatch(/"\[secret\]"\.\.\./);
    expect(memory.redact(thrownBy(() => Buffer.alloc(secret as never)))).toMatch(
      /type string \('\[secret\]\.\.\./,
    );
  }
});

test("a secret is cut however Node, Go, a URL or XML escapes it", () => {
  const password = 'a"b\\c<d>&(e) f*~';
  const url = Object.assign(new URL("db://ann@host"), { password });
  for (const [printed, hidden] of [
    [inspect({ password }), "{ password: '[secret]' }"],
    [url.href, "db://ann:[secret]@host"],
    [`${new URLSearchParams({ password })}`, "password=[secret]"],
    [JSON.stringify(JSON.stringify(password)), '"\\"[secret]\\""'],
    [String.raw`"a\"b\\c\u003cd\u003e\u0026(e) f*~"`, '"[secret]"'],
    ["a%22b%5Cc%3Cd%3E%26%28e%29+f%2A~", "[secret]"],
    [`(${btoa(password)})`, "([secret])"],
    ["<p>a&quot;b\\c&lt;d&#62;&amp;(e) f&#x2A;~</p>", "<p>[secret]</p>"],
  ]) {
    expect(knowing(password).redact(printed!)).toBe(hidden);
  }
  expect(knowing("é😀\x07ß").redact(String.raw`"\xe9\U0001f600\a\u00df" é\ud83d\ude00\x07ß`)).toBe(
    '"[secret]" [secret]',
  );
});

test("a key is cut line by line, and a certificate's first line is not", () => {
  const lines = ["MIIEvQIBADANBgkq7hkiG9w0BAQEFAASC", "BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"];
  const key = `-----BEGIN PRIVATE KEY-----\n${lines.join("\n")}\n-----END PRIVATE KEY-----\n`;
  const memory = knowing(key);
  expect(memory.redact(JSON.stringify({ key }))).toBe('{"key":"[secret]"}');
  expect(memory.redact(inspect({ key }))).not.toMatch(/MIIE|BKcw/);
  expect(memory.redact("-----BEGIN CERTIFICATE-----")).toBe("-----BEGIN CERTIFICATE-----");
});

test("no secret survives, however secrets overlap", () => {
  const text = (minLength) => fc.string({ unit: fc.constantFrom(...'a7#" '), minLength });
  const secrets = fc.array(
    text(8).filter((value) => value.trim().length >= 8),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(secrets, text(0), (values, filler) => {
      const result = knowing(...values).redact(values.join(filler));
      for (const value of values) expect(result).not.toContain(value.trim());
    }),
  );
});

test("each of many secrets with one start and different lengths is found in a long run", () => {
  const secrets = Array.from({ length: 40 }, (_, index) => `${"#9".repeat(64 + index)}b`);
  const finder = new CopyFinder(secrets);
  const run = "#9".repeat(1000);
  expect(finder.isIn(run)).toBe(false);
  for (const rest of ["", run]) expect(finder.isIn(`${run}b${rest}`)).toBe(true);
});

describe("short and ordinary values", () => {
  const settings = { STAGE: "test", DEBUG: "true", COUNT: "3", REGION: "us-east-1", APP: "nginx" };
  const members = Object.entries(settings).map(([name, text]) => ({ name, text }));

  test.each([
    "pulling nginx-proxy:latest for latest-build",
    "the test passed on attempt 3 of 30, which is true",
    "see test.example.com and s3.us-east-1.example.com",
  ])("leave %j alone", (text) => {
    expect(knowing(...members).redact(text)).toBe(text);
  });

  test("are cut where they are quoted by themselves", () => {
    expect(knowing(...members).redact('no stage "test" in us-east-1.')).toBe(
      'no stage "[secret]" in [secret].',
    );
  });

  test("are cut wherever they stand alone if they are credentials", () => {
    const memory = knowing("42", "test", { name: "dbPassword", text: "abc" }, "hunter2", "", " ");
    expect(memory.redact("42 of 1420, test latest test-build, abc abcd, xhunter2")).toBe(
      "[secret] of 1420, [secret] latest test-build, [secret] abcd, x[secret]",
    );
  });

  test("are no credentials if they only turn something on or off", () => {
    const switches = [{ name: "ENABLE_AUTH", text: "true" }, "BYPASS=1", "off"];
    const text = "1 of 127.0.0.1 is off, which is true";
    expect(knowing(...switches).redact(text)).toBe(text);
    expect(new CopyFinder(switches).isIn("true")).toBe(false);
  });

  test("within a telling secret are not cut by themselves", () => {
    expect(knowing("my-password-7Qx2z").redact("bad password: my-password-7Qx2z")).toBe(
      "bad password: [secret]",
    );
  });

  test("are not cut from the mark itself", () => {
    const memory = knowing("secret");
    expect(memory.redact(memory.redact("a secret"))).toBe("a [secret]");
  });

  test.each([
    ["postgres://postgres:postgres@db.test/shop", "postgresql"],
    [{ name: "Accept", text: "application/json" }, "sent as application/json"],
    [{ name: "Type", text: "text/html; charset=utf-8" }, "sent as text/html; charset=utf-8"],
    [`#!/bin/bash\n##########\nlogin ${PASSWORD}\n`, "#!/bin/bash\n##########\nreboot"],
    [
      { name: "ROLE", text: "arn:aws:iam::123456789012:role/a" },
      "arn:aws:iam::123456789012:user/b",
    ],
    ["set -e\ncp -prv /var/lib/mysql /backup\n", "rv"],
    ["-", "a - b"],
  ])("in %j neither cut nor mark %j", (secret, text) => {
    expect(knowing(secret).redact(text)).toBe(text);
    expect(new CopyFinder([secret]).isIn(text)).toBe(false);
  });

  test("include times and addresses", () => {
    const memory = knowing('{"expires":"2026-03-04T05:06:07Z","via":"192.168.100.200"}');
    const text = "2026-03-04T05:09:00Z 192.168.100.7";
    expect(memory.redact(text)).toBe(text);
  });
});

describe("memory", () => {
  const token = (index: number) => `${(Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(36)}#Z9`;
  const file = (index: number) => token(index).repeat(2 ** 17);

  test("learns between messages", () => {
    const memory = new SecretMemory();
    for (let index = 0; index < 500; index++) {
      memory.remember([token(index)]);
      expect(memory.redact(`${token(0)} ${token(index)} ${token(index + 1)}`)).toBe(
        `[secret] [secret] ${token(index + 1)}`,
      );
    }
  });

  test("forgets the oldest, but not one that is held or was used again", () => {
    const memory = knowing(token(0), token(1));
    memory.hold([token(2)]);
    for (let index = 3; index < 400; index++) memory.remember([token(index).repeat(800), token(1)]);
    expect(memory.redact([0, 1, 2, 300].map(token).join(" "))).toBe(
      `${token(0)} [secret] [secret] [secret]`,
    );
  });

  test("lets large secrets push out only each other, and never within one call", () => {
    const memory = knowing(PASSWORD, file(0));
    memory.remember([1, 2, 3, 4, 5].map(file));
    expect(memory.redact(`${PASSWORD} ${token(0)} ${token(1)}`)).toBe(
      `[secret] ${token(0)} [secret]`,
    );
  });

  test("forgets at once what was only held", () => {
    const memory = knowing("other-secret");
    const release = memory.hold([PASSWORD]);
    expect(memory.redact(PASSWORD)).toBe("[secret]");
    release();
    expect(memory.redact(PASSWORD)).toBe(PASSWORD);
  });
});
