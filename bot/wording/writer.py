"""The optional writer."""

from core.wording import Phrase

ABOUT = Phrase(
    "让 OpenClaw 自己的模型润色日记（会消耗 token），或关掉",
    "Have OpenClaw's own model word the diary, which costs tokens",
)
AN_ACTION = Phrase("on、off 或 status（默认）", "on, off or status (the default)")
QUESTION = Phrase(
    "要让 OpenClaw 的模型每晚润色日记吗？不用填密钥，但会消耗 token，每天最多 {limit} 个。\n回车 = 不用，y = 打开：",
    "Have OpenClaw's model word the diary each night? It needs no key, but costs tokens, at most {limit} a day.\n"
    "Enter = no, y = turn it on: ",
)
ON = Phrase(
    "日记由 OpenClaw 的模型润色，每天最多 {limit} token。关掉：clawdiary writer off",
    "OpenClaw's model words the diary, for at most {limit} tokens a day. To stop: clawdiary writer off",
)
OFF = Phrase(
    "日记在本地写成，不用模型。想让 OpenClaw 的模型润色（会消耗 token）：clawdiary writer on",
    "The diary is written without a model. To have OpenClaw's word it, which costs tokens: clawdiary writer on",
)
OWN_ENDPOINT = Phrase(
    "日记由你在 .env 里设的 {name} 润色。不想用，就删掉 CLAWDIARY_LLM_BASE_URL 和 CLAWDIARY_LLM_MODEL。",
    "The diary is worded by {name}, as set in .env. To stop, remove CLAWDIARY_LLM_BASE_URL and CLAWDIARY_LLM_MODEL.",
)
ANSWERED = Phrase("✅ 试了一句，模型有答复。", "✅ The model answered a short test.")
NEEDS_PLUGIN = Phrase(
    "要通过记忆插件才能用 OpenClaw 的模型。请先运行 clawdiary connect（已有自己的机器人就加 --no-jobs）。",
    "OpenClaw's model is reached through the recall plugin. First run clawdiary connect, with --no-jobs if you have a "
    "bot of its own.",
)
SET_ELSEWHERE = Phrase(
    "没有生效：环境变量或当前文件夹的 .env 里设了 {name}。请把那一处删掉。",
    "That had no effect, since {name} is set in the environment or in this folder's .env. Remove it there.",
)
LAST_FAILURE = Phrase("上一次请模型润色：{failure}", "When the model was last asked: {failure}")
