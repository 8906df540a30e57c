// Prints Node's version, then answers one line of JSON for each that ecma.py sends.
"use strict";

const readline = require("readline");
const vm = require("vm");

// Only a script run through `vm` can be interrupted in the middle of a match.
const sandbox = vm.createContext({});
const matchAll = new vm.Script("values.map((value) => regex.test(value))");

function compile(pattern, whole) {
  let regex;
  try {
    regex = new RegExp(pattern, "u");
  } catch {
    regex = new RegExp(pattern);
  }
  // Wrapping is safe now that the bare pattern is known to be balanced.
  return whole ? new RegExp(`^(?:${pattern})$`, regex.flags) : regex;
}

function answer({ pattern, values, whole, timeout }) {
  try {
    Object.assign(sandbox, { regex: compile(pattern, whole), values });
    return { matches: matchAll.runInContext(sandbox, { timeout }) };
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
      return { status: "timeout", error: error.message };
    }
    return { status: error.name === "SyntaxError" ? "rejected" : "crashed", error: error.message };
  }
}

console.log(JSON.stringify({ version: process.versions.node }));
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});
