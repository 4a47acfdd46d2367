// A provider that repeats its secrets, for `rows/secrets.ts`.
import { definePackage, t } from "@corbel/provider";

const pkg = definePackage({ name: "talker", version: "1.0.0" });

const waiting: (() => void)[] = [];

/** A create logs its secrets once `together` calls are in flight, or else quotes them in an error. */
const Thing = pkg.resource("Thing", {
  inputs: { secrets: t.array(t.string().secret()), together: t.integer().optional() },
  async create({ inputs: { secrets, together }, log }) {
    if (!together) throw new Error(`refused ${secrets.join(" ")}`);
    await new Promise<void>((resolve) => {
      if (waiting.push(resolve) === together) for (const start of waiting.splice(0)) start();
    });
    for (const secret of secrets) log.info(`signing in with ${secret}`);
    return { id: "thing" };
  },
});

export default pkg.provider([Thing]);
