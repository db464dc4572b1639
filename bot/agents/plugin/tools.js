// clawdiary's commands as native tools. Unlike MCP tools, they know who is speaking and do not taint the turn.
import { tools } from "./offered.js";

const LIMIT_MS = 120_000; // a first search has to index
const NO_ANSWER = "clawdiary did not answer. The owner can run clawdiary doctor on the server.";

// `turnOf(ctx)` gives what the prompt hook was told about that session's present turn.
export function registerTools(api, child, turnOf) {
  const run = async (ctx, tool, values) => {
    const request = {
      hook: "tool",
      tool,
      values: values ?? {},
      agentId: ctx.agentId ?? "",
      senderId: String(ctx.requesterSenderId ?? ""),
      senderIsOwner: ctx.senderIsOwner,
      turn: turnOf(ctx),
    };
    const answer = await child.askApart(request, LIMIT_MS);
    // Nothing is thrown, since the host would write the arguments to its log, and a refused one may hold a key.
    const failed = answer?.refused ?? true;
    return { content: [{ type: "text", text: answer?.text ?? NO_ANSWER }], details: failed ? { status: "error" } : {} };
  };
  api.registerTool?.(
    (ctx) => tools.map(({ command, ...tool }) => ({ ...tool, execute: (_, values) => run(ctx, command, values) })),
    { names: tools.map((tool) => tool.name) },
  );
}
