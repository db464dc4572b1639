// One long-lived `clawdiary bridge`. Nothing here throws or waits past its limit, so the agent always answers.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const RETRY_MS = 30_000; // after a start that failed
const STUCK_MS = 120_000; // a first indexing may take this long; anything longer is ended
const MOST_WAITING = 100;

// Half an emoji is no JSON to the other side.
const whole = (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value);

export class Child {
  #process;
  #waiting = new Map();
  #count = 0;
  #retryAt = 0;
  #slow = false;

  constructor(command, warn) {
    this.command = command;
    this.warn = warn;
  }

  // Resolves with the answer, or with undefined. Once a prompt has waited in vain, none waits until the child answers.
  ask(request, limitMs) {
    const [oldest] = this.#waiting.values();
    if (oldest && Date.now() - oldest.since > STUCK_MS) this.stop();
    if (!this.#process && Date.now() >= this.#retryAt) this.#start();
    if (!this.#process || this.#waiting.size >= MOST_WAITING) return Promise.resolve();
    return new Promise((resolve) => {
      const id = ++this.#count;
      const timer = setTimeout(() => {
        if (request.hook === "prompt" && !this.#slow) this.warn(`no answer within ${limitMs} ms`);
        this.#slow ||= request.hook === "prompt";
        resolve();
      }, this.#slow ? 0 : limitMs);
      const settle = (answer) => (clearTimeout(timer), resolve(answer));
      this.#waiting.set(id, { since: Date.now(), settle });
      this.#process.stdin.write(JSON.stringify({ ...request, id }, whole) + "\n");
    });
  }

  // Like `ask`, but in a process of its own, so that slow work holds up no hook and is not taken for stuck.
  async askApart(request, limitMs) {
    const apart = new Child(this.command, this.warn);
    const answer = await apart.ask(request, limitMs);
    apart.stop();
    return answer;
  }

  stop() {
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
    this.#slow = false;
    for (const { settle } of this.#waiting.values()) settle();
    this.#waiting.clear();
  }

  #start() {
    const child = spawn(this.command, ["bridge"], { stdio: ["pipe", "pipe", "ignore"] });
    let answered = false;
    const gone = (cause) => {
      if (this.#process !== child) return;
      this.warn(`${this.command} stopped (${cause}); run clawdiary doctor`);
      this.#retryAt = answered ? 0 : Date.now() + RETRY_MS;
      this.stop();
    };
    this.#process = child;
    child.on("error", (error) => gone(error.code)).on("exit", (code, signal) => gone(signal ?? code));
    child.stdin.on("error", () => {});
    createInterface({ input: child.stdout }).on("line", (line) => (answered = this.#receive(line) || answered));
    // The host's command line loads plugins too, and must be able to exit. The child leaves when its input closes.
    for (const handle of [child, child.stdin, child.stdout]) handle.unref?.();
  }

  #receive(line) {
    let answer;
    try {
      answer = JSON.parse(line);
    } catch {
      return false;
    }
    const waiting = this.#waiting.get(answer?.id);
    if (!waiting) return false;
    this.#waiting.delete(answer.id);
    this.#slow = false;
    if (answer.error) this.warn(answer.error);
    waiting.settle(answer);
    return true;
  }
}
