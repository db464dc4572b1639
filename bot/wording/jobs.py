"""What `job`, `service` and `connect` say."""

from core.wording import Phrase

NIGHTLY = Phrase("整理当天的对话并推送日记", "consolidate the day and push the diary")
STATE = Phrase("把 SESSION-STATE.md 归档到当天的日志", "archive SESSION-STATE.md to the daily log")
STATE_ARCHIVED = Phrase(
    "已把 {count} 行工作状态归档到日志。", "Archived {count:line|lines} of working state to the daily log."
)
INBOX = Phrase("把收件箱移到日志，补上漏记的工作", "move the inbox to the daily log, and log work that was missed")
WEEKLY = Phrase("发周报，归档旧日志", "send the week's report, and archive old logs")
RULES = Phrase("让一直遵守的规则毕业，归档过时的", "graduate the rules that have held, and archive obsolete ones")
NAMES = {
    "nightly": Phrase("每晚的日记", "The nightly diary"),
    "inbox": Phrase("补记日志", "Filling in the log"),
    "state": Phrase("收好当天的工作记录", "Filing the day's working notes"),
    "weekly": Phrase("周报", "The weekly report"),
    "rules": Phrase("规则回顾", "The review of rules"),
    "news-logins": Phrase("检查资讯网站的登录", "Checking the news logins"),
    "news": Phrase("抓取资讯", "Fetching the news"),
    "news-report": Phrase("推送资讯", "Sending the news"),
}
RUNNERS = {
    "serve": Phrase("clawdiary serve", "clawdiary serve", chat=Phrase("机器人", "the bot")),
    "openclaw": Phrase("OpenClaw 的定时任务", "OpenClaw's scheduler"),
    "crontab": Phrase("系统 cron", "system cron"),
}
STATUSES = {"ok": Phrase("成功", "ok"), "failed": Phrase("失败", "failed")}

JOB = Phrase("{name}：{about}，{when}", "{name}: {about}, {when}")
JOB_IN_BRIEF = Phrase("{title}（{name}）：{when}", "{title} ({name}): {when}")
AT_IN_BRIEF = Phrase("{days} {at:%H:%M}", "{days} at {at:%H:%M}")
LAST_FAILED = Phrase(" ⚠️ 上次失败了", " ⚠️ failed last time")
NONE_SCHEDULED = Phrase(
    "⚠️ 这些任务还没有安排定时运行。请运行 clawdiary service 或 clawdiary connect。",
    "⚠️ Nothing is set to run these jobs. Run clawdiary service or clawdiary connect.",
)
HOW_TO_RUN = Phrase("现在就运行一个：{program} job run nightly", "To run one now: {program} job run nightly")
AT = Phrase("{days} {at:%H:%M}（{zone}）", "{days} at {at:%H:%M} ({zone})")
HALF_HOURLY = Phrase("每半小时", "every half hour")
DAYS = {None: Phrase("每天", "daily"), 0: Phrase("每周日", "on Sundays"), 5: Phrase("每周五", "on Fridays")}
NEXT = Phrase("下次：{at:%Y-%m-%d %H:%M}，由 {runner} 运行", "Next: {at:%Y-%m-%d %H:%M}, run by {runner}")
NOT_SCHEDULED = Phrase(
    "现在没有程序会按时运行它。请在服务器上运行 clawdiary service 或 clawdiary connect。",
    "Nothing is set to run it. Run clawdiary service or clawdiary connect on the server.",
)
LAST = Phrase("上次：{at:%Y-%m-%d %H:%M}，{status}", "Last: {at:%Y-%m-%d %H:%M}, {status}")
NO_LAST = Phrase("还没运行过", "It has not run yet")
NO_SUCH_JOB = Phrase("没有叫「{name}」的任务。现有：{known}。", 'There is no job "{name}". Choose from: {known}.')
JOB_IS_OFF = Phrase(
    "任务 {name} 还没有开启，设置方法见 docs/manual.zh.md。",
    "The job {name} is off until it is set up; see docs/manual.md.",
    chat=Phrase("这个任务还没有开启，要先在服务器上设置。", "That job is off until it is set up on the server."),
)
JOB_FAILED = Phrase(
    "⚠️ 任务 {name} 失败了。问题解决后，漏掉的日子会自动补上。",
    "⚠️ The job {name} failed. Missed days are caught up once it works again.",
    chat=Phrase(
        "⚠️ 「{title}」这次失败了。问题解决后，漏掉的日子会自动补上。",
        "⚠️ {title} failed. Missed days are caught up once it works again.",
    ),
)
QUEUED = Phrase("已完成，结果正发往 {count} 处。", "Done; the result is on its way to {count:recipient|recipients}.")
QUEUED_FOR_LATER = Phrase(
    "结果已排队（{count} 处），等 clawdiary serve 运行时发出。",
    "The result is queued for {count:recipient|recipients}, and goes out once clawdiary serve runs.",
    chat=Phrase("已完成，结果等机器人上线后发出。", "Done; the result goes out once the bot runs."),
)
NOBODY_TO_TELL = Phrase(
    "没有推送：还没有设置聊天平台和主人。", "Nothing was pushed, since no chat with an owner is set up."
)
STILL_RUNNING = Phrase("上一次 {name} 还在运行。", "The last {name} is still running.")
SENT = Phrase("已发给 {to}。", "Sent to {to}.")
UP_TO_DATE = Phrase("没有待办的任务或消息。", "No job or message is due.")
LOG_RAN = Phrase("任务 {name} 完成。", "The job {name} is done.")
LOG_FAILED = Phrase("任务 {name} 失败。请运行 clawdiary doctor。", "The job {name} failed. Run clawdiary doctor.")

# service

ALREADY_SERVING = Phrase(
    "已经有一个 clawdiary serve 在运行。请先停掉它（Ctrl-C，或 clawdiary service remove）。",
    "Another clawdiary serve is running. Stop it first, with Ctrl-C or clawdiary service remove.",
)
SERVICE_RUNS = Phrase("服务正在运行。看日志：{logs}", "The service is running. Its log: {logs}")
SERVICE_DOWN = Phrase(
    "服务已安装，但没有在运行。请运行 clawdiary doctor，或看日志：{logs}",
    "The service is installed but not running. Run clawdiary doctor, or read its log: {logs}",
)
SERVICE_STARTED = Phrase("查看是否在运行：clawdiary service status", "To see whether it runs: clawdiary service status")
LASTING = Phrase("关掉终端或重启之后，它会自己接着运行。", "It carries on when you close the terminal or restart.")
NO_SERVICE = Phrase("还没有安装服务。请运行 clawdiary service。", "No service is installed. Run clawdiary service.")
SERVICE_REMOVED = Phrase("服务已移除，记忆没有改动。", "The service is removed. Memory is untouched.")
STARTED_BY_HAND = Phrase(
    "没有安装服务，但有一个手动启动的 serve 在运行。请在它的终端里按 Ctrl-C，或用 pgrep -af serve 找到它再 kill。",
    "No service is installed, but a serve that was started by hand is running. Press Ctrl-C in its terminal, "
    "or find it with pgrep -af serve and kill it.",
)
NO_CRON = Phrase(
    "注意：这台机器没有可用的 systemd 或 cron，重启后它不会自己启动。请装上 cron 再运行一次 clawdiary service，"
    "或让这条命令开机时运行：{launcher} service start",
    "This machine has no working systemd or cron, so it will not come back after a restart. Install cron and run "
    "clawdiary service again, or have this run at start-up: {launcher} service start",
)
LINGER = Phrase(
    "注意：你退出登录后它会停止。要让它一直运行，请执行：sudo loginctl enable-linger $USER",
    "It will stop when you log out. To keep it running: sudo loginctl enable-linger $USER",
)

# connect

WHERE_TO = Phrase(
    "请用 --channel 和 --to 指明日记发到哪个私聊，例如 --channel qqbot --to qqbot:c2c:你的OPENID。"
    "已经有自己的机器人、只想装记忆插件，就用 --no-jobs。OpenClaw 登记的主人：{known}",
    "Say which private chat gets the diary with --channel and --to, such as --channel telegram --to 12345. "
    "With a bot of its own, --no-jobs installs just the recall plugin. OpenClaw's own owners: {known}",
)
NEEDS_ZONE = Phrase(
    "系统时区没有 OpenClaw 认得的名字。请设置 CLAWDIARY_TIMEZONE，例如 Asia/Shanghai。",
    "The system's zone has no name that OpenClaw knows. Set CLAWDIARY_TIMEZONE, such as Europe/London.",
)
CONNECTED = Phrase(
    "已登记到{runner}并核对无误，日记会发给 {to}。",
    "Registered with {runner} and found in its list. The diary goes to {to}.",
)
NOT_REGISTERED = Phrase(
    "登记之后，{runner}的列表里却没有 {name}，它不会运行。请确认 OpenClaw 网关在运行，再试一次。",
    "{name} is not in the list of {runner} after registering, so it will not run. Check that the gateway is up, "
    "and try again.",
)
HOW_TO_COMMAND = Phrase(
    "在那个聊天里发 /memory 或 /记忆，就能查看、确认和撤销，如 /memory 今天。",
    "In that chat, send /memory to read, confirm and undo, as in /memory today.",
)
CONFIRM_IN_TERMINAL = Phrase(
    "没有插件，聊天里就没有 /memory 命令和按钮；查看、撤销和确认都在终端里做，如 clawdiary confirm 编号。",
    "Without the plugin the chat has no /memory commands or buttons. Reading, undoing and confirming happen in the "
    "terminal, as in clawdiary confirm ID.",
)
COUNTS_ONLY = Phrase(
    "{to} 是群，或者无法确定是你的私聊，所以只会收到条数。如果那是你的私聊，请把你的 ID 写进 CLAWDIARY_OWNER_IDS。",
    "{to} is a group, or not known to be your private chat, so it gets counts only. If it is yours, put your id in "
    "CLAWDIARY_OWNER_IDS.",
)
WHO_ARE_YOU = Phrase(
    "还不能确定你是主人，所以只给条数。如果你是，请在服务器上把 {id} 写进 CLAWDIARY_OWNER_IDS。",
    "You are not known to be the owner, so you get counts only. If you are, put {id} in CLAWDIARY_OWNER_IDS on the "
    "server.",
)
OWN_BOT_FIRST = Phrase(
    "你自己的机器人在运行时，日记只由它发；它停了才发到 OpenClaw 的聊天。",
    "While your own bot is running, it alone sends the diary. OpenClaw's chat gets it when that bot is stopped.",
)
NOT_CONNECTED = Phrase(
    "还没有连接到 OpenClaw 的聊天渠道。请先运行 clawdiary connect。",
    "No OpenClaw channel is connected. Run clawdiary connect first.",
)
DISCONNECTED = Phrase("已从 OpenClaw 移除，记忆没有改动。", "Removed from OpenClaw. Memory is untouched.")
