// Loads a plugin as OpenClaw does, and fires each hook that arrives as a line of JSON.
import { createInterface } from "node:readline";
import { mock } from "node:test";

const [plugin, command, clock] = process.argv.slice(2);
const hooks = new Map();
const warnings = [];
// With "patient", the plugin's limits never fall due, so that a busy machine cannot fail a test.
if (clock === "patient") mock.timers.enable({ apis: ["setTimeout"] });
(await import(plugin)).default.register({
  pluginConfig: command ? { command } : {},
  logger: { warn: (text) => warnings.push(text) },
  on: (name, handle) => hooks.set(name, handle),
});
for await (const line of createInterface({ input: process.stdin })) {
  const [name, event, ctx] = JSON.parse(line);
  console.log(JSON.stringify({ result: (await hooks.get(name)(event, ctx)) ?? {}, warnings }));
}
