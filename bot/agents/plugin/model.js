// Lends OpenClaw's model to clawdiary's jobs, over a socket that only this account can open. A line in, a line out.
import { chmod, chmodSync, mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { socket } from "./offered.js";

// The host's own words could quote a key or the prompt, so a failure is only named.
async function complete(llm, line, signal) {
  if (!llm?.complete) return { error: "UNSUPPORTED" };
  try {
    const { instructions, data, mostTokens } = JSON.parse(line);
    const { text, usage, stopReason } = await llm.complete({
      systemPrompt: instructions,
      messages: [{ role: "user", content: data }],
      maxTokens: mostTokens,
      purpose: "clawdiary.writer",
      signal,
    });
    if (stopReason === "error" || stopReason === "aborted") return { error: "PROVIDER_ERROR" };
    return { text: Buffer.from(text).toString(), cost: usage?.totalTokens };
  } catch (error) {
    return { error: String(error?.code ?? error?.name) };
  }
}

function answer(api, connection) {
  const hungUp = new AbortController();
  connection.on("error", () => {}).on("close", () => hungUp.abort());
  createInterface({ input: connection })
    .on("error", () => {})
    .once("line", async (line) => {
      connection.end(JSON.stringify(await complete(api.runtime?.llm, line, hungUp.signal)) + "\n");
    });
}

export function registerModel(api, warn) {
  let server;
  const stop = () => void server?.close();
  const start = () => {
    stop();
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    chmodSync(dirname(socket), 0o700);
    rmSync(socket, { force: true }); // a gateway that was killed leaves it
    server = createServer((connection) => answer(api, connection));
    server.on("error", (error) => warn(`${socket}: ${error.code}`));
    server.listen(socket, () => chmod(socket, 0o600, () => {})).unref();
  };
  if ((api.registrationMode ?? "full") === "full") api.registerService?.({ id: "clawdiary-model", start, stop });
}
