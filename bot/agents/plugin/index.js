// Passes OpenClaw's hooks to clawdiary, which decides everything.
import { Child } from "./child.js";
import installed from "./command.js";
import { isCommand, registerCommands } from "./commands.js";
import { registerModel } from "./model.js";
import { guardMemory, taintsEveryCall } from "./taint.js";
import { registerTools } from "./tools.js";

const LIMITS_MS = { start: 0, message: 1000, prompt: 3000, compaction: 4000 };
const NEAR_MS = 15 * 60_000; // for this long after a public turn, a sub-agent may be working for that chat
const MOST_KEPT = 1000; // sessions, and turns
const LONGEST_TEXT = 200_000;
const INJECTED = /<clawdiary-context>[\s\S]*?<\/clawdiary-context>/g;
const GROUP_ADDRESS = /^(?:qqbot:)?(?:group|guild):|^qqbot:channel:/;

const string = (value) => (typeof value === "string" || typeof value === "number" ? String(value) : "");
const list = (value) => (Array.isArray(value) ? value : []);
const textOf = ({ content }) => string(content) || list(content).map((block) => string(block?.text)).join("\n");
const spoken = (messages, role) => list(messages).filter((message) => message?.role === role).map(textOf);
const lastReply = (messages) => spoken(messages, "assistant").findLast((text) => text.trim())?.slice(-1000);
const agentOf = (ctx, key) => string(ctx.agentId) || key.split(":")[1] || "";

// What is known about one session or turn. Those not heard of for longest are dropped.
function recordIn(map, key) {
  const record = map.get(key) ?? {};
  map.delete(key);
  map.set(key, record);
  if (map.size > MOST_KEPT) map.delete(map.keys().next().value);
  return record;
}

export default {
  id: "clawdiary",
  name: "clawdiary",
  register(api) {
    const command = api.pluginConfig?.command ?? installed;
    let lastWarning;
    const warn = (text) => text !== lastWarning && api.logger?.warn?.(`clawdiary: ${(lastWarning = text)}`);
    // The host may register a plugin more than once, and hooks of one turn may reach different copies.
    const { child, sessions, turns, inPublic } = (globalThis[Symbol.for(`clawdiary ${command}`)] ??= {
      child: new Child(command, warn, api.runtime),
      sessions: new Map(),
      turns: new Map(),
      inPublic: new Map(),
    });

    const on = (name, handle) =>
      api.on(name, async (event, ctx) => {
        try {
          const key = string(ctx?.sessionKey ?? event?.sessionKey);
          return await handle(event ?? {}, ctx ?? {}, recordIn(sessions, key), key);
        } catch (error) {
          warn(`${name}: ${error?.name}`);
        }
      });

    const request = (hook, ctx, session, key, more) => ({
      hook,
      agentId: string(ctx.agentId),
      sessionKey: key,
      sessionId: string(ctx.sessionId),
      senderId: string(ctx.senderId),
      channel: string(ctx.channel ?? ctx.messageProvider),
      chatId: string(ctx.chatId),
      isGroup: Boolean(session.isGroup),
      before: session.reply,
      ...more,
    });
    const ask = (hook, ...about) => child.ask(request(hook, ...about), LIMITS_MS[hook]);

    // A tool may be given another session key than the prompt hook, but it gets the same session id.
    registerTools(api, child, (ctx) => turns.get(ctx.sessionId || ctx.sessionKey)?.request);
    registerModel(api, warn);
    const claim = registerCommands(api, child);

    on("gateway_start", () => void child.ask({ hook: "start" }, LIMITS_MS.start));
    on("gateway_stop", () => child.stop());

    on("before_dispatch", async (event, ctx, session, key) => {
      // QQ's plugin can leave `isGroup` false in a group, and puts other people's messages in `body`.
      session.isGroup = event.isGroup || GROUP_ADDRESS.test(string(ctx.conversationId));
      const text = (string(event.content) || string(event.body)).slice(0, LONGEST_TEXT);
      if (isCommand(text)) return claim(text, event, ctx);
      if (key) await ask("message", { ...event, ...ctx }, session, key, { text });
    });

    on("message_sent", async ({ success, to, content }, ctx) => {
      const sent = { channel: string(ctx.channelId), to: string(to), text: string(content).slice(0, LONGEST_TEXT) };
      if (success) await child.ask({ hook: "sent", ...sent }, LIMITS_MS.message);
    });

    on("before_prompt_build", async (event, ctx, session, key) => {
      const agent = agentOf(ctx, key);
      session.reply = lastReply(event.messages) ?? session.reply;
      const chat = ctx.chatId ? recordIn(sessions, `chat ${ctx.channel} ${ctx.chatId}`) : {};
      const turn = {
        text: string(event.currentUserMessage ?? event.prompt).slice(0, LONGEST_TEXT),
        trigger: string(ctx.trigger),
        provenance: string(ctx.inputProvenance?.kind),
        nearPublic: Date.now() - (inPublic.get(agent) ?? 0) < NEAR_MS,
        forPublicChat: !ctx.senderId && Boolean(chat.public),
      };
      if (ctx.runId && taintsEveryCall(api)) recordIn(turns, `run ${ctx.runId}`).workspace = string(ctx.workspaceDir);
      const seen = { ...request("prompt", ctx, session, key, turn), id: 0 };
      for (const name of [key, ctx.sessionId].filter(Boolean)) recordIn(turns, name).request = seen;
      const answer = await ask("prompt", ctx, session, key, {
        ...turn,
        shown: spoken(event.messages, "user").flatMap((text) => text.match(INJECTED) ?? []).join("\n").slice(-LONGEST_TEXT),
        restore: Boolean(session.compacted),
      });
      if (ctx.senderId) chat.public = answer ? answer.public !== false : (chat.public ?? true);
      if (answer && answer.public !== false && !key.includes(":subagent:")) inPublic.set(agent, Date.now());
      if (answer?.restored) session.compacted = false;
      return answer?.text ? { prependContext: answer.text } : undefined;
    });

    on("agent_end", (event, ctx, session) => void (session.reply = lastReply(event.messages) ?? session.reply));

    on("before_compaction", async (event, ctx, session, key) => {
      const said = list(event.messages).filter((message) => ["user", "assistant"].includes(message?.role));
      const messages = said.slice(-200).map((message) => ({ ...message, content: textOf(message).slice(0, 20_000) }));
      await ask("compaction", ctx, session, key, { messages });
    });
    on("after_compaction", (event, ctx, session) => void (session.compacted = true));

    if (taintsEveryCall(api)) {
      on("before_tool_call", (event, ctx) => {
        const id = ctx.runId ?? event.runId;
        return id ? guardMemory(event, recordIn(turns, `run ${id}`)) : undefined;
      });
    }
  },
};
