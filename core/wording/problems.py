"""What can go wrong in core, and what to do about it."""

from core.wording import Phrase

# Finding OpenClaw

NO_OPENCLAW = Phrase(
    "没有找到 OpenClaw。找过：{places}。请把 OPENCLAW_STATE_DIR 设为 openclaw.json 所在的文件夹；"
    "想先看看效果，可运行 clawdiary demo。",
    "OpenClaw was not found. Looked in: {places}. Set OPENCLAW_STATE_DIR to the folder that holds openclaw.json, "
    "or try clawdiary demo first.",
    chat=Phrase(
        "找不到 OpenClaw 了。这需要在服务器上处理。", "OpenClaw cannot be found. That needs attention on the server."
    ),
)
BAD_CONFIG = Phrase(
    "读不了 OpenClaw 配置 {path}：{cause}。请修好这个文件（openclaw doctor 可以帮忙）再试。",
    "Cannot read the OpenClaw configuration {path}: {cause}. Mend that file (openclaw doctor can help) and try again.",
)
NOT_JSON5 = Phrase("第 {line} 行附近不是合法的 JSON5", "it is not valid JSON5 near line {line}")
NOT_AN_OBJECT = Phrase("内容应该是一个 {{...}} 对象", "it should hold one {{...}} object")
CONFIG_TOO_LARGE = Phrase("文件超过 2 MB", "it is larger than 2 MB")
INCLUDE_TOO_DEEP = Phrase("$include 循环引用，或嵌套超过 10 层", "$include goes in a circle or more than 10 deep")
INCLUDE_OUTSIDE = Phrase(
    "$include 的 {target} 不在配置文件夹或 OPENCLAW_INCLUDE_ROOTS 之内",
    "$include names {target}, which is outside the configuration folder and OPENCLAW_INCLUDE_ROOTS",
)
INCLUDE_SHAPE = Phrase("$include 应该是路径或路径列表", "$include should be a path or a list of paths")
UNSET_VARIABLE = Phrase(
    "OpenClaw 配置里的路径 {path} 用到了变量 {name}，但它没有值。请把它写进 clawdiary 的 .env。",
    "The path {path} in OpenClaw's configuration uses {name}, which is not set. Add it to clawdiary's .env.",
)
BAD_HOST_ZONE = Phrase(
    "不认识 OpenClaw 的 userTimezone「{name}」，改用系统时区。可以设置 CLAWDIARY_TIMEZONE，例如 Asia/Shanghai。",
    'OpenClaw\'s userTimezone "{name}" is unknown, so the system zone is used. '
    "You can set CLAWDIARY_TIMEZONE, such as Europe/London.",
)
UNKNOWN_AGENT = Phrase("没有叫「{name}」的 agent。现有：{known}。", 'There is no agent "{name}". Choose from: {known}.')

# Reading transcripts

DATABASE_LOCKED = Phrase(
    "数据库 {path} 正被别的程序占用。请稍后再运行，漏掉的日子会自动补上。",
    "The database {path} is locked by another program. Run again later; missed days are caught up.",
)
DATABASE_DAMAGED = Phrase(
    "数据库 {path} 已损坏或打不开（{cause}）。请检查权限，或运行 openclaw doctor；修好后会自动补上。",
    "The database {path} is damaged or cannot be opened ({cause}). Check its permissions or run openclaw doctor; "
    "missed days are caught up afterwards.",
)
UNKNOWN_SCHEMA = Phrase(
    "不认识数据库 {path} 的结构（版本 {version}）。请升级 clawdiary，或运行 openclaw doctor。",
    "The database {path} has an unknown schema (version {version}). Upgrade clawdiary, or run openclaw doctor.",
)
UNREADABLE = Phrase(
    "读不了 {path}（{cause}）。请检查权限；如果文件已损坏，把它移走再运行。",
    "Cannot read {path} ({cause}). Check its permissions, or move it away if it is damaged, and run again.",
)
BAD_INDEX = Phrase(
    "读不了 {path}，群聊只能靠消息本身来分辨。请运行 openclaw doctor。",
    "Cannot read {path}, so group chats are told only by their messages. Run openclaw doctor.",
)
SKIPPED_LINES = Phrase(
    "{name} 里有 {count} 行残缺或不认识，已跳过。如果每天都出现，请升级 clawdiary。",
    "Skipped {count:torn or unknown line|torn or unknown lines} in {name}. If this happens daily, upgrade clawdiary.",
    chat=Phrase("对话记录里有 {count} 行残缺，已跳过。", "Skipped {count:torn line|torn lines} of a conversation."),
)
OVERSIZED_LINES = Phrase(
    "{name} 里有 {count} 行超过 16 MB，已跳过（多半是图片或工具输出）。",
    "Skipped {count:line|lines} over 16 MB in {name} (usually an image or tool output).",
    chat=Phrase(
        "对话记录里有 {count} 行太大（多半是图片），已跳过。",
        "Skipped {count:huge line|huge lines} of a conversation, most likely pictures.",
    ),
)
NOTHING_READABLE = Phrase(
    "对话记录里没有一条消息读得懂。请运行 clawdiary doctor 查看，必要时升级 clawdiary。",
    "No message in the transcripts could be read. Run clawdiary doctor, and upgrade clawdiary if need be.",
)
ONLY_GUESTS = Phrase(
    "有 {count} 条私聊消息被当作访客，没有整理。如果那是你，请把你的 ID 加进 OpenClaw 的 commands.ownerAllowFrom，"
    "或 CLAWDIARY_OWNER_IDS（clawdiary doctor 会列出 ID）。",
    "{count:direct message|direct messages} counted as a guest's and went unread. If that was you, add your id to "
    "OpenClaw's commands.ownerAllowFrom or to CLAWDIARY_OWNER_IDS (clawdiary doctor lists the ids).",
    chat=Phrase(
        "有 {count} 条私聊消息被当作访客，没有整理。如果那是你，问到“这是你吗”时请回答是。",
        "{count:direct message|direct messages} went unread as a guest's. If that was you, say so when asked.",
    ),
)

# Workers

TIMED_OUT = Phrase(
    "超过 {seconds:g} 秒还没完成（{step}），已停止，没有写入任何内容。请再运行一次，或调大 {setting}。",
    "Stopped after {seconds:g} s ({step}); nothing was written. Run again, or raise {setting}.",
    chat=Phrase(
        "超过 {seconds:g} 秒还没整理完，先停下了。下次整理会再试。",
        "Stopped after {seconds:g} s, with nothing written. The next run tries again.",
    ),
)
NOT_STARTED = Phrase("尚未开始", "not started")
WORKER_DIED = Phrase(
    "整理进程意外退出（{cause}），没有写入任何内容。请再运行一次；如果还是这样，请反馈这条消息。",
    "The worker ended unexpectedly ({cause}); nothing was written. Run again, and report this message if it recurs.",
)

# Writing

CANNOT_WRITE = Phrase(
    "写不了 {path}（{cause}）。原有内容没有丢失。请检查磁盘空间和权限，再运行一次。",
    "Cannot write {path} ({cause}). Nothing was lost. Check the disk space and permissions, then run again.",
)
NO_WORKSPACE = Phrase(
    "工作区 {path} 不存在，所以什么都没写，这些天会留到以后整理。请检查 openclaw.json 里的 workspace；"
    "如果 OpenClaw 跑在容器里，请在同一个容器里运行 clawdiary。",
    "The workspace {path} does not exist, so nothing was written, and its days stay due. "
    "Check its workspace key in openclaw.json; if OpenClaw runs in a container, run clawdiary there too.",
)
GUARDED = Phrase(
    "{path} 受 OpenClaw 保护，从外部修改会让它不再被加载，所以没有动它。请让 agent 自己来改。",
    "{path} is guarded by OpenClaw, and an outside edit would stop it from loading, so it was left alone. "
    "Ask the agent to make the change.",
)
NOT_UTF8 = Phrase(
    "{path} 不是 UTF-8 编码，没有改动它。请用编辑器把它另存为 UTF-8。",
    "{path} is not UTF-8, so it was left alone. Save it as UTF-8 in an editor.",
)
FILE_TOO_LARGE = Phrase(
    "{path} 超过 {megabytes} MB，没有读取。请把旧内容移到别的文件里。",
    "{path} is over {megabytes} MB and was not read. Move its older parts to another file.",
)
NAME_TAKEN = Phrase(
    "{path} 不是 clawdiary 写的，没有覆盖它。请给它改个名字再运行。",
    "{path} was not written by clawdiary, so it was left alone. Rename it and run again.",
)
KEEPS_CHANGING = Phrase(
    "{path} 一直在被别的程序修改，这次没有写入。请稍后再运行。",
    "Another program keeps changing {path}, so it was not written. Run again later.",
)
BUSY = Phrase(
    "另一个 clawdiary 正在写入，等了 {seconds:g} 秒还没结束。请稍后再运行。",
    "Another clawdiary was still writing after {seconds:g} s. Run again later.",
)
HANDOVER_TOO_LARGE = Phrase(
    "要改的内容太多，一条消息交不完。请逐条确认。",
    "That is too much for one message to the agent. Go through it one by one.",
)
HOLDS_SECRET = Phrase(
    "这句话里像是有密钥或密码，没有记。请去掉那部分再发，比如只说它存在哪里。",
    "That seems to hold a key or password, so nothing was stored. Leave that part out, "
    "and say where it is kept instead.",
)
HANDOVER_HOLDS_SECRET = Phrase(
    "要写回 {path} 的内容里有密码或密钥，不能发给模型，所以没有交办。需要的话，请自己告诉 agent。",
    "What would go back into {path} holds a secret, which is not sent to a model. If you need it, tell the agent "
    "yourself.",
)
NOBODY_TO_HAND_TO = Phrase(
    "{path} 受 OpenClaw 保护，又不属于任何 agent，没法交办，所以没有动它。",
    "{path} is guarded by OpenClaw and belongs to no agent that could edit it, so it was left alone.",
)
WOULD_BE_DISTRUSTED = Phrase(
    "{path} 在 agent 上次写入之后被从外部改过，agent 再写一次，OpenClaw 就不再加载它，所以没有交办。"
    "请先撤回那次外部修改；clawdiary doctor 有说明。",
    "{path} was edited from outside since the agent last wrote it, so the agent's next write would make OpenClaw stop "
    "loading it. Nothing was handed over. Take that outside edit back first; clawdiary doctor explains.",
)
INDEX_UNUSABLE = Phrase(
    "用不了搜索索引 {path}（{cause}）。请检查磁盘空间和权限后再试；这个文件可以放心删除，会自动重建。",
    "Cannot use the search index {path} ({cause}). Check the disk space and permissions, and try again. The file is "
    "safe to delete, and is rebuilt.",
)
STATE_UNUSABLE = Phrase(
    "用不了 clawdiary 的记录 {path}（{cause}）。请检查磁盘空间和权限。",
    "Cannot use clawdiary's records in {path} ({cause}). Check the disk space and permissions.",
)
STATE_DAMAGED = Phrase(
    "clawdiary 的记录 {path} 损坏了，也没有完好的备份。把它移走即可："
    "记忆都还在，只是以前的操作不能撤销，删过的条目可能回来。",
    "clawdiary's records in {path} are damaged, and there is no sound copy. Move the file away: every memory stays, "
    "but earlier changes cannot be undone, and deleted lines may return.",
)
SPARE_WILL_TAKE_OVER = Phrase(
    "clawdiary 的记录 {path} 损坏了。旁边的备份 state-spare.db 是好的，下一条命令会自动换上它，请不要移走文件。"
    "运行 clawdiary status，再运行一次 doctor。",
    "clawdiary's records in {path} are damaged. The spare copy, state-spare.db, is sound and will take over at the "
    "next command, so leave the file where it is. Run clawdiary status, and then doctor again.",
)
STATE_JUST_RESTORED = Phrase(
    "clawdiary 的记录损坏了，已经换上备份。请再试一次。",
    "clawdiary's records were damaged, and the spare copy has taken over. Try again.",
)
CONFLICT_MARKERS = Phrase(
    "{path} 第 {line} 行起有没解决的 git 冲突，两边的内容都不算记忆。"
    "请留下对的那一边，删掉 <<<<<<< 等标记行，也可以让 agent 来改。",
    "{path} has an unresolved git conflict at line {line}, and neither side counts as memory. Keep the right side and "
    "delete the marker lines, or ask the agent to.",
)
STATE_RESTORED = Phrase(
    "clawdiary 的记录文件损坏了，已换成上次整理时留的备份。记忆都还在；之前的操作不能再撤销，待确认的事需要重新发起。"
    "损坏的文件在 {path}，可以删掉。建议检查一下磁盘。",
    "clawdiary's records were damaged, and the copy from the last run has taken their place. Every memory stays, but "
    "earlier changes cannot be undone, and open proposals are gone. You may delete {path}. Do check the disk.",
)
STATE_TOO_NEW = Phrase(
    "{path} 是更新版本的 clawdiary 写的。请升级 clawdiary。",
    "{path} was written by a newer clawdiary. Upgrade clawdiary.",
)
NO_SUCH_OPERATION = Phrase(
    "没有编号为 {id} 的操作可撤销（它可能已经撤销过，或超过了 {days} 天）。用 history 命令查看编号。",
    "There is no change {id} to undo: it may be undone already, or older than {days} days. See the history command.",
)

# Proposals

NO_SUCH_PROPOSAL = Phrase(
    "没有编号为 {id} 的待确认操作。请核对编号。", "Nothing with the id {id} is waiting to be confirmed. Check the id."
)
CONFIRMED_ALREADY = Phrase("{id} 已经确认过了，没有重复执行。", "{id} was confirmed already; nothing was done again.")
REJECTED_ALREADY = Phrase(
    "{id} 已经取消了。如果还需要，请重新发一次命令。",
    "{id} was cancelled. Give the command again if you still want it.",
)
PROPOSAL_EXPIRED = Phrase(
    "{id} 已经过期，没有执行。请重新发一次命令。", "{id} has expired; nothing was done. Give the command again."
)

# Other programs

NO_PROGRAM = Phrase(
    "找不到 {name} 命令。请先安装它，或把它所在的文件夹加进 PATH。",
    "The program {name} was not found. Install it, or add its folder to PATH.",
)
PROGRAM_FAILED = Phrase(
    "{command} 失败了（{cause}）。请在终端里单独运行它，排除问题后再试。",
    "{command} failed ({cause}). Run it by itself in a terminal, mend the cause, and try again.",
)

# Dates

BAD_DAY = Phrase(
    "看不懂日期「{text}」。请写成 2026-12-25、12月25日、昨天、3天前 或 上周五。",
    'Cannot read the date "{text}". Write it as 2026-12-25, yesterday, 3 days ago or last Friday.',
)

# The optional model

MODEL_FAILED = Phrase(
    "模型接口没有答复（{cause}），这次只用本地判断。请检查 .env 里这个模型的地址、密钥和名字。",
    "The model's endpoint did not answer ({cause}), so this was done without it. Check its address, key and name in "
    ".env.",
)
HOST_MODEL_AWAY = Phrase(
    "连不上 OpenClaw 的模型（{cause}），只用本地判断。请确认网关在运行；还不行就运行 clawdiary connect，再重启网关。",
    "OpenClaw's model cannot be reached ({cause}), so the local wording is used. Check that the gateway runs. If it "
    "does, run clawdiary connect and restart it.",
)
HOST_MODEL_FAILED = Phrase(
    "OpenClaw 的模型没有答复（{cause}），这次只用本地判断。请看看 agent 自己还能不能回话。",
    "OpenClaw's model did not answer ({cause}), so this was done without it. Check that your agent still answers.",
)
HOST_LENDS_NO_MODEL = Phrase(
    "这个版本的 OpenClaw 不把模型借给插件，只用本地判断。请升级到 2026.5.12 或更新，或运行 clawdiary writer off。",
    "This OpenClaw lends plugins no model, so the local wording is used. Upgrade it to 2026.5.12 or later, or run "
    "clawdiary writer off.",
)
HOST_MODEL_OF_WHOM = Phrase(
    "OpenClaw 不知道该用哪个 agent 的模型，只用本地判断。请运行 openclaw config set "
    "agents.defaults.systemAgent.agentId 加上 agent 的名字。",
    "OpenClaw does not know which agent's model to use, so the local wording is used. Run openclaw config set "
    "agents.defaults.systemAgent.agentId with an agent's id.",
)
MODEL_NONSENSE = Phrase(
    "模型的答复没法用，这次只用本地判断。如果一直这样，请换一个模型。",
    "The model's answer was unusable, so this was done without it. If that goes on, use another model.",
)
MODEL_NOT_TRIED = Phrase(
    "今天的 token 额度不够，没有试模型。额度是 CLAWDIARY_LLM_DAILY_TOKENS。",
    "Today's tokens are used up, so the model was not tried. The limit is CLAWDIARY_LLM_DAILY_TOKENS.",
)
MODEL_PARTLY = Phrase(
    "有 {count} 条模型没写或写得和对话对不上，用的是本地的写法。",
    "{count:line keeps its|lines keep their} local wording: the model's was missing or did not match the chat.",
)
MODEL_ONLY_THOUGHT = Phrase(
    "模型只思考、没作答，这次只用本地判断。请用 CLAWDIARY_LLM_EXTRA_BODY 关掉思考，或在 .env 里换一个模型。",
    "The model thought and gave no answer, so this was done without it. Turn its thinking off in "
    "CLAWDIARY_LLM_EXTRA_BODY, or name another model in .env.",
)
EMBEDDER_FAILED = Phrase(
    "语义模型 {name} 用不了（{cause}）。请检查 .env 里的 CLAWDIARY_EMBED_ 设置。",
    "The embedding model {name} cannot be used ({cause}). Check the CLAWDIARY_EMBED_ settings in .env.",
)
NOT_BERT = Phrase(
    "它是 {kind} 模型；不是标准 BERT 的模型要有 ONNX 文件才能用",
    "it is of the type {kind}, and any model but a standard BERT needs an ONNX file",
)
MODEL_DOWNLOADING = Phrase(
    "语义模型正在后台下载，下好之前先按字词匹配。",
    "The embedding model is being downloaded in the background. Until then, words alone are matched.",
)
MODEL_NOT_DOWNLOADED = Phrase(
    "语义模型没下载成功（{cause}），每 {hours} 小时再试一次。可以在 .env 里用 HF_ENDPOINT 指定镜像，"
    "或设 CLAWDIARY_EMBED_MODEL=off。",
    "The embedding model could not be downloaded ({cause}), and is tried every {hours} hours. In .env, name a mirror "
    "in HF_ENDPOINT, or set CLAWDIARY_EMBED_MODEL=off.",
)
CUT_SHORT = Phrase("中途停了", "it was cut short")
NO_SEMANTIC_EXTRA = Phrase(
    "设置了 CLAWDIARY_EMBED_MODEL，但没有安装语义搜索。请在 clawdiary 的文件夹里运行 .venv/bin/pip install "
    "'.[semantic]'。",
    "CLAWDIARY_EMBED_MODEL is set, but the semantic extra is not installed. In clawdiary's folder, run "
    ".venv/bin/pip install '.[semantic]'.",
)
EMBEDDER_CHANGED = Phrase(
    "语义模型换过了，旧的向量已清除。请再试一次。",
    "The embedding model has changed, so its old vectors were dropped. Try again.",
)
STILL_EMBEDDING = Phrase(
    "还有 {count} 条只能按字词匹配；下次搜索和每晚的任务会接着处理。",
    "{count:passage is|passages are} still matched by words alone. The next search and the nightly job carry on.",
)
MODEL_CAPPED = Phrase(
    "今天的 token 额度用完了，有 {count} 条没有经过模型。额度是 CLAWDIARY_LLM_DAILY_TOKENS。",
    "Today's tokens ran out, so {count:line was|lines were} written without the model. "
    "The limit is CLAWDIARY_LLM_DAILY_TOKENS.",
)

# edit and share

LINE_HOLDS_SECRET = Phrase(
    "那一行含有密码或密钥，不能修改或共享。要删掉它：{program} forget {id}",
    "That line holds a password or key, so it is neither edited nor shared. To delete it: {program} forget {id}",
)
MEMORY_IS_GONE = Phrase(
    "那条记忆已经被改过或删掉了，没有改动。看现在记着什么：{program} list",
    "That memory has been changed or deleted since, so nothing was done. See what there is: {program} list",
    chat=Phrase(
        "那条记忆已经被改过或删掉了，没有改动。问「你记得什么」可以看现在的。",
        "That memory has been changed or deleted since, so nothing was done. Ask “what do you remember”.",
    ),
)
SAID_ALREADY = Phrase(
    "已经有一条记忆是这么说的。要删掉旧的这条：{program} forget {id}",
    "Another memory says that already. To delete the old one: {program} forget {id}",
)
ROW_NEEDS_CELLS = Phrase(
    "这条是表格里的一行，请写 {count} 格，用 | 隔开。",
    "That is a row of a table. Give its {count} cells, with | between them.",
)
