// Passes `/memory` and `/记忆` to clawdiary, which decides who may see what. Neither reaches the model.
const OURS = /^(?:\s*(?:@[^\s/／]{1,60}|<[@a-z][^<>]{1,120}>)){0,5}\s*[/／]\s*(?:记忆|記憶|memory(?![a-z_-]))/i;
const LIMIT_MS = 20 * 60_000;
const LONGEST_TEXT = 5000;
const AT_ONCE = 4; // for those whom the host lets give commands, and as many for all others
const DOWN = "clawdiary 现在没有回应，请稍后再试。It is not answering just now; please try again later.";

const string = (value) => (typeof value === "string" || typeof value === "number" ? String(value) : "");
const running = { true: 0, false: 0 };

// Older hosts have no `reply_dispatch`, or one that draws no buttons.
function takesWholeReplies(api) {
  const [year, month] = string(api.runtime?.version).split(".").map(Number);
  return year * 100 + month >= 202607;
}

// Resolves with the message to send, which for a guest has no text.
async function relay(child, text, { channel, senderId, source, to, sessionKey, isAuthorized, ...more }) {
  const fields = Object.entries({ channel, senderId, source, to, sessionKey }).map(([name, value]) => [name, string(value)]);
  const request = { hook: "command", text: text.slice(0, LONGEST_TEXT), isAuthorized, ...Object.fromEntries(fields), ...more };
  try {
    const answer = ++running[isAuthorized] <= AT_ONCE && (await child.askApart(request, LIMIT_MS));
    if (answer?.reply) return answer.reply;
  } catch (error) {
    child.warn(`command: ${error?.name}`);
  } finally {
    running[isAuthorized]--;
  }
  return isAuthorized ? { text: DOWN } : {};
}

export const isCommand = (text) => OURS.test(text);

// Returns what `before_dispatch` does with a command.
export function registerCommands(api, child) {
  // Telegram and Discord put this in their menus, and call it without any hook.
  api.registerCommand?.({
    name: "memory",
    description: "AI 日记和记忆 · Diary and memory",
    acceptsArgs: true,
    requireAuth: false,
    async handler(ctx) {
      const { channel, senderId, from: source, to, sessionKey } = ctx;
      const [isAuthorized, byProgram] = [ctx.isAuthorizedSender === true, Array.isArray(ctx.gatewayClientScopes)];
      const line = `/memory ${string(ctx.args)}`.trim();
      const reply = await relay(child, line, { channel, senderId, source, to, sessionKey, isAuthorized, byProgram });
      return reply.text ? reply : { suppressReply: true };
    },
  });

  if (!takesWholeReplies(api)) {
    return async (text, event, ctx) => {
      if (/^\/memory(?:\s|$)/.test(text)) return; // the registered command is told more about the chat
      const { channel, senderId, sessionKey } = event;
      const chat = { source: ctx.conversationId, to: ctx.conversationId, isGroup: Boolean(event.isGroup) };
      const reply = await relay(child, text, { channel, senderId, sessionKey, isAuthorized: true, ...chat });
      return { handled: true, text: reply.text };
    };
  }

  // A command's name must be ASCII, so `/记忆` is claimed here. So is `/memory`, of which the host would drop all but a line.
  api.on("reply_dispatch", async ({ ctx, sendPolicy }, { dispatcher, recordProcessed, markIdle }) => {
    const text = string(ctx.BodyForCommands ?? ctx.CommandBody ?? ctx.RawBody ?? ctx.Body);
    if (!isCommand(text)) return;
    const reply = await relay(child, text, {
      channel: ctx.Surface ?? ctx.Provider,
      senderId: ctx.SenderId,
      source: ctx.From,
      to: ctx.To,
      sessionKey: ctx.SessionKey,
      isAuthorized: ctx.CommandAuthorized === true,
      isGroup: (ctx.ChatType ?? "direct") !== "direct",
      byProgram: Array.isArray(ctx.GatewayClientScopes) || (ctx.InputProvenance?.kind ?? "external_user") !== "external_user",
      writtenAt: Number(ctx.Timestamp) > 1e12 ? Number(ctx.Timestamp) : 0,
    });
    const queuedFinal = Boolean(reply.text) && sendPolicy !== "deny" && dispatcher.sendFinalReply(reply);
    recordProcessed?.("completed", { reason: "clawdiary" });
    markIdle?.("message_completed");
    return { handled: true, queuedFinal, counts: dispatcher.getQueuedCounts() };
  });
  return () => undefined;
}
