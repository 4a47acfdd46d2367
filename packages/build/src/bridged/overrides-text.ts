import type { Overrides } from "@corbel/tf-bridge";
import { Document, isMap, visit } from "yaml";
import { isModule } from "./overrides-file.ts";

/**
 * Overrides as the text of a file that `readOverrides` reads back.
 * @param matched - The name of the package that they match.
 */
export function overridesText(overrides: Overrides, file: string, matched: string): string {
  const json = JSON.stringify(overrides, null, 2);
  if (/\.json$/i.test(file)) return `${json}\n`;
  const heading = `Overrides for corbel bridge, which match the names and shapes of the ${matched} package.`;
  if (isModule(file)) return `// ${heading}\nexport default ${json};\n`;

  // Many editors and scripts still read YAML 1.1, in which a bare `on` or `NO` is a boolean.
  const document = new Document(overrides, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  document.commentBefore = ` ${heading}`;
  // A field's options read best on the field's own line.
  visit(document, {
    Map(_key, node, ancestors) {
      const holdsMap = node.items.some(
        ({ key, value }) => isMap(value) && String(key) !== "default",
      );
      node.flow = ancestors.length > 1 && !holdsMap && JSON.stringify(node).length <= 100;
    },
    Seq(_key, node) {
      node.flow = JSON.stringify(node).length <= 100;
    },
  });
  return document.toString({ lineWidth: 0 });
}
