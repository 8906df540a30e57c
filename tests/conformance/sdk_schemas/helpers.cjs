// Runs one vendor's TypeScript helper on a list of schemas. No client is made, and nothing is sent.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

const [vendor, directory] = process.argv.slice(2);
const installed = (file) => path.join(directory, "node_modules", file);

// The package does not export its conversion, so its file is evaluated with one more statement.
function geminiHelper() {
  const file = installed("@google/genai/dist/node/index.cjs");
  const body = `${fs.readFileSync(file, "utf8")}\nreturn tTool;`;
  const convert = new Function("exports", "require", body)({}, createRequire(file));
  return (parameters) => {
    const [made] = convert({ functionDeclarations: [{ parameters }] }).functionDeclarations;
    return made.parameters ?? made.parametersJsonSchema;
  };
}

const helper = {
  openai: () => require(installed("openai/lib/transform.js")).toStrictJsonSchema,
  anthropic: () =>
    require(installed("@anthropic-ai/sdk/lib/transform-json-schema.js")).transformJSONSchema,
  gemini: geminiHelper,
}[vendor]();

const answers = JSON.parse(fs.readFileSync(0, "utf8")).map((schema) => {
  try {
    return { sent: JSON.parse(JSON.stringify(helper(schema))) };
  } catch (error) {
    return { error: String(error).slice(0, 300) };
  }
});
process.stdout.write(JSON.stringify(answers));
