// Fairy-Stockfish's WebAssembly build as a UCI program that knows Scientist Chess.
//   node engine-fairy.js FOLDER_WITH_NODE_MODULES VARIANTS.ini

const fs = require("fs");
const path = require("path");
const readline = require("readline");

const [folder, variants] = process.argv.slice(2);
const home = path.resolve(folder, "node_modules", "fairy-stockfish-nnue.wasm");
const wasmBinary = fs.readFileSync(path.join(home, "stockfish.wasm"));

require(path.join(home, "stockfish.js"))({ wasmBinary }).then(async (engine) => {
  engine.FS.writeFile("/variants.ini", fs.readFileSync(variants));
  engine.postMessage("setoption name VariantPath value /variants.ini");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    if (line.trim() === "quit") break;
    engine.postMessage(line);
  }
  process.exit(0);
});
