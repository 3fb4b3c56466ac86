// Reads a JSON list of texts. For each, prints its pieces as [text, scopes], as VS Code cuts them.

const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main(grammarFile) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile),
  }).loadGrammar("source.folkways");

  function pieces(text) {
    let state = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return [...tokens.map((each) => [line.slice(each.startIndex, each.endIndex), each.scopes.slice(1)]), ["\n", []]];
    });
  }
  console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(pieces)));
}

main(process.argv[2]);
