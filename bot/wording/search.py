"""What `search`, `context`, the plugin and the MCP server say."""

from core.wording import Phrase

FOUND = Phrase(
    "找到 {count} 条（{how}）：", "{count:hit|hits}, {how}:", chat=Phrase("找到 {count} 条：", "{count:hit|hits}:")
)
NOTHING_FOUND = Phrase(
    "没有找到（{how}）。可以换个说法，或者少写几个字。",
    "Nothing found ({how}). Try other words, or fewer.",
    chat=Phrase("没有找到。可以换个说法，或者少写几个字。", "Nothing found. Try other words, or fewer."),
)
BY_WORDS = Phrase("按字词匹配", "matched by words")
BY_MEANING = Phrase("按字词和语义匹配", "matched by words and meaning")
SHARED = Phrase("共享", "shared")
IN_FILE = Phrase("{path} 第 {line} 行", "{path}, line {line}")
ARCHIVED = Phrase("{source}（已归档）", "{source} (archived)")
HOW_TO_OPEN = Phrase("看前后文：{program} 打开 1", "To read around a hit: {program} open 1")
OPEN_NUMBER = Phrase("打开 {number}", "Open {number}")
YOU_SAID = Phrase("你：", "You:")
IT_SAID = Phrase("{agent} 答：", "{agent}:")
EARLIER = Phrase("上一段", "Earlier")
LATER = Phrase("下一段", "Later")
NO_SUCH_HIT = Phrase(
    "上次搜索里没有这一条，或者它已经删掉了。请重新搜索，再用序号打开，比如 {program} 打开 1。",
    "The last search has no such hit, or it has been deleted. Search again and give a number: {program} open 1.",
)
SHARED_HAS_NO_CONVERSATIONS = Phrase(
    "共享记忆里没有对话。请去掉 --user 或 --in conversations。",
    "The shared memory has no conversations. Leave out --user or --in conversations.",
)
NO_CONTEXT = Phrase("这条消息不会带上任何记忆。", "No memory goes with this message.")

# Tools

NOTED_AS_AGENT = Phrase(
    "已记入 {path}，标明是你自己记的。它不是主人的规则；主人亲口说的话每晚会另行整理。",
    "Noted in {path}, marked as your own. It is no rule of the owner's: their own words are gathered each night.",
)
NOTED_BEFORE = Phrase("这条已经在 {path} 里了。", "That is in {path} already.")
ONLY_PROPOSED = Phrase(
    "还没有删除任何东西。请把下面的话转告主人，只有主人能确认：",
    "Nothing is deleted yet. Pass this on to the owner, who alone can confirm:",
)
NOT_IN_PUBLIC = Phrase(
    "这个对话里有群聊或访客，记忆工具不可用。请让主人私聊你。",
    "A group or a guest is in this conversation, so the memory tools are closed. Have the owner ask in private.",
)
OLD_MCP_ENTRY = Phrase(
    "OpenClaw 里还登记着 clawdiary 的 MCP 工具，现在它们由插件提供。请重新运行 clawdiary connect。",
    "OpenClaw still lists clawdiary's MCP tools, which now come with the plugin. Run clawdiary connect again.",
)
TOOLS_NEED_CONNECT = Phrase(
    "OpenClaw 的工具配置（profile）让 {agents} 看不到记忆工具。请重新运行 clawdiary connect，它会补进 {setting}。",
    "OpenClaw's tool profile hides the memory tools from {agents}. Run clawdiary connect again, which adds them to "
    "{setting}.",
)
TOOLS_NOT_ALLOWED = Phrase(
    "{agents} 看不到记忆工具。想让它用，就在 openclaw.json 的 {setting} 里加上 clawdiary。",
    "The memory tools are hidden from {agents}. To show them, add clawdiary to {setting} in openclaw.json.",
)
TOOLS_DENIED = Phrase(
    "{agents} 看不到记忆工具，因为 openclaw.json 的 {setting} 禁用了它们。想让它用，就删掉那一项。",
    "The memory tools are hidden from {agents} by {setting} in openclaw.json. To show them, take that entry out.",
)
NO_SUCH_TOOL = Phrase("没有「{name}」这个工具。现有：{known}。", 'There is no tool "{name}". Choose from: {known}.')
BAD_TOOL_ARGUMENT = Phrase(
    "参数 {name} 缺失或不对。可用的参数：{known}。", "{name} is missing or wrong. The tool takes: {known}."
)
AGENT_ASKS = Phrase(
    "agent 提议删除：{text}（{program} confirm {id}，或 {program} reject {id}）",
    "An agent proposes to delete: {text} ({program} confirm {id}, or {program} reject {id})",
)

# connect

PLUGIN_INSTALLED = Phrase(
    "记忆插件、技能和工具已装好。如果网关没有自己重新加载，请运行 openclaw gateway restart。它们获得的权限：\n"
    "- 插件能读到每个 agent 的对话（allowConversationAccess），并在每次提问前加入最多 {budget} token 的记忆，"
    "这部分照常计费。\n"
    "- 插件把你说的数字、路径、设置和决定写进 SESSION-STATE.md。\n"
    "- agent 能搜索自己的和共享的记忆、写自己的笔记、提议删除；只有你能确认。\n"
    "撤回：clawdiary connect --remove",
    "The recall plugin, the skill and the tools are installed. If the gateway does not reload by itself, run "
    "openclaw gateway restart. The access that this grants:\n"
    "- The plugin reads every agent's conversations (allowConversationAccess), and adds up to {budget} tokens of "
    "memory to each prompt, which are billed like any others.\n"
    "- It writes your numbers, paths, settings and decisions to SESSION-STATE.md.\n"
    "- An agent can search its own and the shared memory, write notes of its own, and propose deletions, which only "
    "you can confirm.\n"
    "To take it back: clawdiary connect --remove",
)
NO_TOOLS = Phrase(
    "没能在 OpenClaw 的工具配置里放行记忆工具，插件的其余部分不受影响：{problem}",
    "OpenClaw's tool profile still hides the memory tools; the rest of the plugin works. {problem}",
)
NOTHING_TO_CONNECT = Phrase("--no-jobs 和 --no-plugin 只能用一个。", "Give either --no-jobs or --no-plugin, not both.")
PLUGIN_ON = Phrase("记忆插件已启用。", "The recall plugin is on.")
PLUGIN_NOT_NEEDED = Phrase(
    "目前没有要靠记忆插件才能看到的记忆，不启用也可以。", "The recall plugin is off, and no memory depends on it yet."
)
PLUGIN_OFF = Phrase(
    "没有启用记忆插件，agent 不会自动看到 memory/long-term.md 和共享记忆。请运行 clawdiary "
    "connect（已有自己的机器人就加 --no-jobs）。",
    "The recall plugin is off, so no agent is given memory/long-term.md or the shared memory. Run clawdiary connect, "
    "with --no-jobs if you have a bot of its own.",
)
PLUGIN_OUTDATED = Phrase(
    "装在 OpenClaw 里的插件和 clawdiary 现在的版本或设置不一致。请重新运行 clawdiary connect。",
    "The plugin in OpenClaw is not this release's, or has older settings. Run clawdiary connect again.",
)
