// npm runs this when it installs the repository from a git URL. pnpm runs it too, and needs nothing.
// `ws:standalone` copies the CLI's dependencies, since npm cannot pack pnpm's hard links.
import { execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";

if (/npm-cli\.js$/.test(process.env.npm_execpath ?? "")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // The settings of the outer install, such as --global, are not for this one.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(execpath|config_(global|prefix))$/i.test(name),
  );
  for (const folder of ["node_modules", "dist"]) rmSync(folder, { recursive: true, force: true });
  for (const command of ["install --frozen-lockfile", "run ws:standalone"]) {
    execSync(`npx -y ${packageManager} ${command}`, {
      stdio: "inherit",
      env: Object.fromEntries(inherited),
    });
  }
}
