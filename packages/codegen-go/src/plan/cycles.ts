/**
 * The groups of nodes that can each reach all the others, by Kosaraju's two passes. A node on no
 * cycle is a group of its own. Neither pass recurses, so a long chain is safe.
 */
export function stronglyConnected<Node>(edges: ReadonlyMap<Node, ReadonlySet<Node>>): Node[][] {
  const finished: Node[] = [];
  const sources = new Map<Node, Node[]>([...edges.keys()].map((node) => [node, []]));
  const visited = new Set<Node>();
  const stack: { node: Node; targets: Iterator<Node> }[] = [];
  const enter = (node: Node): void => {
    if (visited.has(node)) return;
    visited.add(node);
    stack.push({ node, targets: (edges.get(node) ?? [])[Symbol.iterator]() });
  };
  for (const start of edges.keys()) {
    enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const target = top.targets.next();
      if (target.done) {
        finished.push(top.node);
        stack.pop();
      } else {
        sources.get(target.value)?.push(top.node);
        enter(target.value);
      }
    }
  }

  const groups: Node[][] = [];
  for (const start of finished.reverse()) {
    if (!visited.delete(start)) continue;
    const group = [start];
    for (const node of group) {
      for (const source of sources.get(node) ?? []) if (visited.delete(source)) group.push(source);
    }
    groups.push(group);
  }
  return groups;
}
