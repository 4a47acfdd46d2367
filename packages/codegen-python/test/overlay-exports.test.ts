import { expect, test } from "vitest";
import { readNames } from "../src/plan/overlay-exports.ts";

test.each([
  ["# No = 1\n'''\nNo = 1\n'''\nA = 1", "A"],
  [`A = "'''"\nB = '#'; C = 1\nD = "'''"`, "A B C D"],
  ['A = """ \\""" \nNo = 1\n"""\nB = "\\\nNo = 1"', "A B"],
  ["A = dict(\nNo=1,\n)\nB = {\nNo: 1,\n}", "A B"],
  ["A, (B, *C) = D = No\nE: No = 1\nNo: int\nNo.x = No[0] = 1\nNo == 1", "A B C D E"],
  ["@No\nclass A(No):\n    No = 1\nasync def b(\nNo=1):\n    yield\ntype C[No] = int", "A b C"],
  ["from .no import A, \\\n    No as B\nfrom no import (\n    C,  # No)\n    D,\n)", "A B C D"],
  ["import a.no, no.no as b\nfrom no import *", "a b"],
  ["try:\n    from no import A\nexcept No:\n    B = 1\nif No:\n    C = 1\n", "A B C"],
  ["if typing.TYPE_CHECKING:\n    No = 1\nelse:\n    A = 1\n", "A"],
  ["é = 1\r\nclass B: ...\r\n", "é B"],
  ['__all__ = [\n  "A",  # "No"\n]\n__all__ += (\'B\',)\nA = B = No = 1', "A B"],
  ['__all__: list[str] = [r"A", """B"""]\nA = B = No = 1', "A B"],
  ["__all__ = 'A', 'B'\nA = B = No = 1", "A B"],
  ["__all__: list[str]\n__all__ = ['A'] + ['B']\nA = B = No = 1", "A B"],
  ["__all__ = ['No']\n__all__.append('A')\n__all__.extend(['B'])\n__all__.remove('No')", "A B"],
  ["__all__ = ['No']\n__all__ = ['A']\nA = No = 1", "A"],
  ["try:\n    __all__ = ['A']\nexcept No:\n    __all__ = []\nA = No = 1", "A"],
  ["__all__x = ['No']\nA = 1", "__all__x A"],
  ["if not TYPE_CHECKING:\n    A = 1\nelse:\n    No = 1\n", "A"],
  ["if (TYPE_CHECKING):\n    No = 1\nif '__main__' == __name__:\n    No = 1\nA = 1", "A"],
  ["match no:\n    case [1]:\n        A = 1\n    case _:\n        B = 1\n", "A B"],
  ["__all__ = list(other)\nA = 1", "__all__ A"],
  ["__all__ = [*other.__all__]\nA = 1", "__all__ A"],
])("%j exports %j", (source, names) => {
  expect([...readNames(source).exported].join(" ")).toBe(names);
});
