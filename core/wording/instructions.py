"""The blocks that `init` adds to an agent's instructions. They are in every prompt, so each word costs."""

from core.wording import Phrase

AGENTS = Phrase(
    """\
## 记忆（clawdiary）

### Every Session
- 只在和主人私聊时读：MEMORY.md、{now}、memory/INDEX.md，再看今天、昨天的日志和 memory/cron-inbox.md。群聊里都不读。
- 其余文件按 INDEX.md 用到再读，或用 clawdiary__search 找。

### 写下来
- 做完一件事、做了决定、切换任务或卡住时，立刻 clawdiary__log。优先级和待办用 clawdiary__now，做完就勾掉。
- 细节用 clawdiary__remember，under 依次考虑：lessons（真遇到、修好、验证过的坑）、decisions、projects、people、preferences。一个主题一个文件，先读后写。
- 日记、梦、策略用 clawdiary__note，有话才写；日记不给别人看。主人要求时，长文才用它存进 vault。
- 发帖前用 clawdiary__posted 查重，发完用 clawdiary__post 记下。心跳时用 clawdiary__heartbeat 看哪些检查到期。
- 遵守 evolution/rules.md。同类错误犯了两次，或主人说「复盘」时，读 EVOLUTION.md。
- 没有这些工具时，照文件已有的格式直接追加。日志只追加；不要整个重写 MEMORY.md；不记密钥。

### 子任务和定时任务
- 先只读：MEMORY.md、今天和前两天的日志、相关的 SKILL.md、memory/*-posts.md、memory/*-log.md。派活时把这两条一并交代。
- 写回：更新跟踪文件；值得一提的事追加到 memory/cron-inbox.md，格式是 `## [YYYY-MM-DD HH:MM] 来源 -- 标题` 加两三行。不改 MEMORY.md。
""",
    """\
## Memory (clawdiary)

### Every Session
- Only in a private chat with the owner, read MEMORY.md, {now} and memory/INDEX.md, then today's and yesterday's logs and memory/cron-inbox.md. In a group, read none.
- Open other files from INDEX.md as you need them, or use clawdiary__search.

### Write it down
- When you finish something, decide, switch tasks or get stuck, use clawdiary__log at once. Keep priorities and to-dos with clawdiary__now, and tick them off.
- File detail with clawdiary__remember. For `under`, take the first that fits: lessons (a real problem with a verified fix), decisions, projects, people, preferences. One subject a file; read before you write.
- Use clawdiary__note for diary, dream and strategy notes, when you have something to say. The diary is private. Long texts go to the vault only when the owner asks.
- Ask clawdiary__posted before you post, and record it with clawdiary__post. On a heartbeat, clawdiary__heartbeat says which checks are due.
- Follow evolution/rules.md. When one kind of error happens twice, or the owner asks for a retrospective, read EVOLUTION.md.
- Without these tools, append to the files in their own format. Logs are append-only. Never rewrite MEMORY.md whole, and never note a secret.

### Sub-agents and cron jobs
- First read, and do not change: MEMORY.md, the logs of today and the two days before, any relevant SKILL.md, memory/*-posts.md and memory/*-log.md. Pass these two points on when you delegate.
- Write back: update the tracking files, and append notable events to memory/cron-inbox.md as `## [YYYY-MM-DD HH:MM] Source -- Title` with two or three lines.
""",
)
HEARTBEAT = Phrase(
    """\
## 记忆（clawdiary）
- 调用 clawdiary__heartbeat：它把 memory/cron-inbox.md 移到日志、补上漏记的工作，并告诉你哪些检查到期。
- 只做到期的检查，做完用 done 记下。没有这个工具时，看 memory/heartbeat-state.json。
""",
    """\
## Memory (clawdiary)
- Call clawdiary__heartbeat. It moves memory/cron-inbox.md to the log, logs work that you missed, and says which checks are due.
- Make only those checks, and report each with `done`. Without the tool, go by memory/heartbeat-state.json.
""",
)
