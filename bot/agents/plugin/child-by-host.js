// Stands in for child.js where OpenClaw lets no plugin start a program itself. The host's own runner starts one
// `clawdiary bridge` for each request. Nothing here throws or waits past its limit, so the agent always answers.
const START_MS = 2000; // added to each limit, since Python starts every time
const STUCK_MS = 120_000; // work goes on after its limit, but no longer than this
const MOST_RUNNING = 6;

// Half an emoji is no JSON to the other side.
const whole = (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value);

export class Child {
  #running = 0;

  constructor(command, warn, runtime) {
    this.command = command;
    this.warn = warn;
    this.runtime = runtime;
  }

  // Resolves with the answer, or with undefined. A busy chat cannot fill the machine with processes.
  async ask(request, limitMs) {
    if (this.#running < MOST_RUNNING) return this.askApart(request, limitMs);
  }

  askApart(request, limitMs) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, limitMs + START_MS);
      this.#run(request, Math.max(STUCK_MS, limitMs + START_MS))
        .then(resolve)
        .finally(() => clearTimeout(timer));
    });
  }

  // Each process ends by itself.
  stop() {}

  async #run(request, timeoutMs) {
    const input = JSON.stringify({ ...request, id: 1 }, whole) + "\n";
    let done;
    this.#running++;
    try {
      done = await this.runtime.system.runCommandWithTimeout([this.command, "bridge"], { input, timeoutMs });
      const answer = JSON.parse(done.stdout.trim().split("\n").at(-1));
      if (answer.error) this.warn(answer.error);
      return answer;
    } catch (error) {
      this.warn(`${this.command} stopped (${done?.signal ?? done?.code ?? error?.code}); run clawdiary doctor`);
    } finally {
      this.#running--;
    }
  }
}
