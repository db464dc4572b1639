// OpenClaw 2026.7 distrusts a memory file that is written after any other tool call of the turn, and stops loading it.
import { homedir } from "node:os";
import { relative, resolve } from "node:path";

const WRITING_TOOLS = ["write", "edit", "apply_patch"];
const MEMORY_FILE = /^(?:MEMORY|memory|(?:users\/[^/]+\/)?USER|memory\/.+)\.md$/;
const NOT_THIS_TURN =
  "Not written. After a clawdiary tool, this OpenClaw would mark the file untrusted and stop loading it. " +
  "Note it with clawdiary__remember or clawdiary__log, or write the file first in a later turn.";

export const taintsEveryCall = (api) => /^2026\.[78]\./.test(api.runtime?.version);

// Relative to the workspace.
function pathsOf({ params }, workspace) {
  const patched = [...String(params?.input).matchAll(/^\*\*\* [\w ]+: (.+)$/gm)].map((found) => found[1]);
  const paths = [params?.path, params?.file_path, params?.filePath, ...patched].filter(Boolean).map(String);
  return paths.map((path) => relative(workspace, resolve(workspace, path.replace(/^~(?=\/)/, homedir()))));
}

// Answers `before_tool_call`, so that a call of ours never costs the owner a memory file.
export function guardMemory(event, run) {
  if (String(event.toolName).startsWith("clawdiary__")) run.usedUs = true;
  const written = run.usedUs && WRITING_TOOLS.includes(event.toolName) ? pathsOf(event, run.workspace || ".") : [];
  if (written.some((path) => MEMORY_FILE.test(path))) return { block: true, blockReason: NOT_THIS_TURN };
}
