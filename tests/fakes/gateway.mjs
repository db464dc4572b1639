// Loads a plugin as OpenClaw does, and fires each hook that arrives as a line of JSON.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { mock } from "node:test";

const [plugin, command, clock, version] = process.argv.slice(2);
const hooks = new Map();
const warnings = [];
// With "patient", the plugin's limits never fall due, so that a busy machine cannot fail a test.
if (clock === "patient") mock.timers.enable({ apis: ["setTimeout"] });
const services = [];
const asked = [];
let makeTools, completion;
// Two steps that are no hooks: an agent calls a tool, and the host's model is given its next answer.
hooks.set("tool", ({ name, values }, ctx) => {
  const tool = makeTools(ctx).find((tool) => tool.name === name);
  return tool.execute("call", values);
});
hooks.set("model", async (answer) => {
  if (!completion) for (const service of services) if (service.id === "clawdiary-model") await service.start();
  completion = answer;
  return { asked };
});
// A chat's message passes two hooks, and goes to the model unless one claims it. The result is what was sent back.
hooks.set("message", async ({ text, ...ctx }) => {
  const sent = [];
  const dispatcher = { sendFinalReply: (reply) => sent.push(reply) > 0, getQueuedCounts: () => ({}) };
  const event = { content: text, channel: ctx.Surface, senderId: ctx.SenderId, isGroup: ctx.ChatType !== "direct" };
  const early = await hooks.get("before_dispatch")(event, { conversationId: ctx.To.split(":").at(-1) });
  if (early?.handled) return { sent: early.text ? [{ text: early.text }] : [] };
  const late = await hooks.get("reply_dispatch")?.({ ctx: { ...ctx, BodyForCommands: text } }, { dispatcher });
  return late?.handled ? { sent } : { sent: ["the model's answer"] };
});
hooks.set("meanwhile", ([name, event], ctx) => void hooks.get(name)(event, ctx));
const complete = async (request) => {
  asked.push(request);
  if (completion.code) throw Object.assign(new Error("key sk-abcdef1234567890 is wrong"), completion);
  return completion.never ? new Promise(() => {}) : completion;
};
const runCommandWithTimeout = async ([program, ...words], { input }) => {
  const { error, stdout, status } = spawnSync(program, words, { input, encoding: "utf8" });
  if (error?.code === "ENOENT") throw error;
  return { stdout, code: status };
};
(await import(plugin)).default.register({
  pluginConfig: command ? { command } : {},
  logger: { warn: (text) => warnings.push(text) },
  registerTool: (factory) => (makeTools = factory),
  registerService: (service) => services.push(service),
  registerCommand: ({ name, handler }) => hooks.set(`/${name}`, (_, ctx) => handler(ctx)),
  runtime: { version, llm: { complete }, system: { runCommandWithTimeout } },
  on: (name, handle) => hooks.set(name, handle),
});
for await (const line of createInterface({ input: process.stdin })) {
  const [name, event, ctx] = JSON.parse(line);
  console.log(JSON.stringify({ result: (await hooks.get(name)(event, ctx)) ?? {}, warnings }));
}
