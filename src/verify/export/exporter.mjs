// Writes the schemas that a JavaScript module really emits, for `rxcompat --import`.
// It runs in the user's own Node, as `node --input-type=module -e SOURCE -- TARGET NAME`, with the
// user's own Zod. import.c describes the lines that it writes to descriptor 3.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

const RESULTS = 3;
const ENDINGS = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"];
const LEFT_OUT = /^(\..*|node_modules|tests?|__tests__|__mocks__)$|\.(test|spec|d|config)\.\w+$/;
const HERE = path.resolve("index.js");

function send(item) {
  const line = Buffer.from(JSON.stringify(item) + "\n");
  for (let at = 0; at < line.length; ) at += fs.writeSync(RESULTS, line, at);
}

function sendError(subject, error) {
  const hint = error?.code === "ERR_UNKNOWN_FILE_EXTENSION" ? "; install tsx in the project" : "";
  send({ error: `${subject}: ${String(error).split("\n")[0]}${hint}` });
}

const statusOf = (name) => fs.statSync(name, { throwIfNoEntry: false });

function filesIn(directory) {
  return fs
    .readdirSync(directory, { withFileTypes: true })
    .filter((entry) => !LEFT_OUT.test(entry.name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const name = path.join(directory, entry.name);
      if (entry.isDirectory()) return filesIn(name);
      return ENDINGS.includes(path.extname(name)) ? [name] : [];
    });
}

// Each module of the target, with the name that its ids start with. Runs none of them.
function locate(target) {
  const file = ["", ...ENDINGS].map((end) => target + end).find((name) => statusOf(name)?.isFile());
  const files = file ? [file] : statusOf(target)?.isDirectory() ? filesIn(target) : [];
  if (files.length) {
    return files.map((name) => ({ label: path.normalize(name), file: fs.realpathSync(name) }));
  }
  try {
    const url = import.meta.resolve?.(target);
    const found = url ? fs.realpathSync(new URL(url)) : createRequire(HERE).resolve(target);
    return [{ label: target, file: found }];
  } catch {
    return [];
  }
}

// Loads the build of a package that the user's module has loaded: each build has its own registry.
async function usersCopy(name, file) {
  for (const require of [createRequire(file), createRequire(HERE)]) {
    let found;
    try {
      found = require.resolve(name);
    } catch {
      continue;
    }
    const twin = found.replace(/\.cjs$/, ".js");
    const isRequired = require.cache[found] || twin === found || !statusOf(twin);
    return isRequired ? require(found) : import(pathToFileURL(twin));
  }
  throw new Error(`${name} is not installed`);
}

function enableTypeScript(file) {
  for (const require of [createRequire(file), createRequire(HERE)]) {
    try {
      require.resolve("tsx");
    } catch {
      continue; // A recent Node needs no help, and an older one says so when it loads the file.
    }
    require("tsx/cjs/api").register();
    return import(pathToFileURL(require.resolve("tsx/esm/api").replace(/\.cjs$/, ".mjs"))).then(
      (api) => api.register(),
    );
  }
}

const isZod4 = (value) => value?._zod?.traits?.has?.("$ZodType") === true;
const isZod = (value) => isZod4(value) || typeof value?._def?.typeName === "string";
const isPlain = (value) =>
  typeof value === "object" &&
  value !== null &&
  [null, Object.prototype].includes(Object.getPrototypeOf(value));

// The flags of each regex, by its text, which is all that the schema has of it.
function validatorsOf(root) {
  const found = Object.create(null);
  const seen = new Set([root]);
  for (const node of seen) {
    if (node instanceof RegExp) {
      if (!found[node.source]?.flags) found[node.source] = { from: "ecma", flags: node.flags };
      continue;
    }
    const definition = node?._zod?.def ?? node?._def;
    if (!definition && !Array.isArray(node) && !isPlain(node)) continue;
    for (const key of Object.keys(definition ?? node)) {
      if (definition && key === "defaultValue") continue;
      const value = (definition ?? node)[key];
      const isDeferred = definition && typeof value === "function" && /^(shape|getter)$/.test(key);
      seen.add(isDeferred ? value() : value);
    }
  }
  return found;
}

async function convert(schema, file) {
  if (!isZod4(schema)) {
    return (await usersCopy("zod-to-json-schema", file)).zodToJsonSchema(schema);
  }
  const { toJSONSchema } = await usersCopy("zod/v4/core", file);
  try {
    return toJSONSchema(schema);
  } catch {
    // A transform has no schema for its result, and a model writes its input.
    return toJSONSchema(schema, { io: "input" });
  }
}

// The lines that name the model or strictness, each with the one before it.
async function usesOf(name, file) {
  const { readFile } = await import("node:fs/promises");
  const path = String(file).startsWith("file:") ? new URL(file) : file;
  const text = await readFile(path, "utf8").catch(() => "");
  if (!/toJSONSchema|zodToJsonSchema/.test(text)) return undefined;
  const matters = (line = "") => line.includes(name) || line.includes("strict");
  const lines = text.split("\n");
  return lines.filter((line, at) => matters(line) || matters(lines[at + 1])).join("\n");
}

const listerOf = (value) => (value?.server ?? value)?._requestHandlers?.get?.("tools/list");

// As the AI SDK and LangChain have tools.
const argumentsOf = (value) =>
  [value?.inputSchema, value?.parameters, value?.description && value?.schema].find(isZod);

async function exportServer(id, server) {
  let cursor;
  do {
    const page = await listerOf(server)({ method: "tools/list", params: { cursor } }, {});
    for (const { name, inputSchema } of page.tools) {
      const validators = validatorsOf(server._registeredTools?.[name]?.inputSchema);
      send({ id: `${id}.${name}`, tool: name, schema: inputSchema, validators });
    }
    cursor = page.nextCursor;
  } while (cursor);
}

const exported = new Set();

// Returns whether the value is of a kind that has schemas.
async function exportValue(label, name, value, file, opensObjects) {
  const id = `${label}:${name}`;
  try {
    const schema = isZod(value) ? value : argumentsOf(value);
    if (!schema && !listerOf(value)) {
      let hasAny = false;
      for (const [key, inner] of opensObjects && isPlain(value) ? Object.entries(value) : []) {
        const innerName = name === "default" ? key : `${name}.${key}`;
        hasAny = (await exportValue(label, innerName, inner, file, name === "default")) || hasAny;
      }
      return hasAny;
    }
    if (exported.has(value)) return true;
    exported.add(value);
    if (schema) {
      const ownName = typeof value.name === "string" ? value.name : name.split(".").at(-1);
      const tool = schema === value ? undefined : ownName;
      const head = { id, tool, schema: await convert(schema, file) };
      const code = await usesOf(name, file);
      send({ ...head, validators: validatorsOf(schema), library: "zod", code });
    } else {
      await exportServer(id, value);
    }
  } catch (error) {
    sendError(`${id} has no schema`, error);
  }
  return true;
}

async function exportModules(modules, name) {
  const typed = modules.find(({ file }) => /ts$/.test(file));
  if (typed) await enableTypeScript(typed.file);
  const loaded = [];
  for (const each of modules) {
    try {
      loaded.push({ ...each, names: await import(pathToFileURL(each.file)) });
    } catch (error) {
      sendError(`${each.label} does not import`, error);
    }
  }
  // An index only passes schemas on, and `default` may repeat the other names.
  const isIndex = ({ file }) => path.parse(file).name === "index";
  let isFound = false;
  for (const { label, file, names } of loaded.sort((a, b) => isIndex(a) - isIndex(b))) {
    const at = (root) => name.split(".").reduce((value, key) => value?.[key], root);
    const entries = name ? [[name, at(names) ?? at(names.default)]] : Object.entries(names);
    const isLate = ([key, value]) => key === "default" || key === "module.exports" || !isZod(value);
    for (const [key, value] of entries.sort((a, b) => isLate(a) - isLate(b))) {
      const shown = key === "module.exports" ? "default" : key;
      isFound = (await exportValue(label, shown, value, file, true)) || isFound;
    }
  }
  if (name && !isFound && loaded.length === modules.length) {
    send({ error: `no Zod schema, tool or server is exported as ${name}` });
  }
}

const [target, name] = process.argv.splice(1, 2, "rxcompat");
const exit = process.exit.bind(process);
process.exit = (status) => {
  throw new Error(`it called process.exit(${status ?? ""})`);
};
const modules = locate(target);
if (modules.length) {
  await exportModules(modules, name);
} else {
  send({ absent: "Node finds no such file or package" });
}
send({ done: true });
exit(0);
