// Writes the public types as one text: what each entry exports, then each declaration that can be reached from those.
// It is sorted by name and has no comments, so that moving a type or rewording its comment changes nothing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

// Version 5, for its compiler API.
const ts = createRequire(new URL("../package/", import.meta.url))("typescript");

export function publicTypes(root) {
  const { name, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const entries = Object.entries(exports).map(([path, { types }]) => [
    name + path.slice(1),
    types && join(root, types),
  ]);
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const program = ts.createProgram(entries.map(([, file]) => file).filter(Boolean), options);
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const byName = (a, b) => a.name.localeCompare(b.name, "en");

  const reached = new Set();
  const lists = entries.map(([entry, file]) => {
    const symbols = file ? checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))) : [];
    const lines = symbols.sort(byName).map((symbol) => {
      reached.add(resolved(symbol));
      const isValue =
        resolved(symbol).flags & ts.SymbolFlags.Value &&
        !symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
      return `    ${isValue ? "" : "type "}${symbol.name}`;
    });
    return [`entry ${entry}`, ...lines].join("\n");
  });

  const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
  const statementsOf = (symbol) =>
    (symbol.declarations ?? []).map(statementOf).filter(({ parent }) => parent && ts.isSourceFile(parent));
  function follow(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol && statementsOf(resolved(symbol)).length > 0) reached.add(resolved(symbol));
    ts.forEachChild(node, follow);
  }
  for (const symbol of reached) statementsOf(symbol).forEach(follow);

  const print = (node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/^(export )?(declare )?/, "");
  const declarations = [...reached].sort(byName).map((symbol) => statementsOf(symbol).map(print).join("\n"));
  return `${[...lists, ...declarations].join("\n\n")}\n`;
}
