"""Help, and complaints about commands and settings."""

from pydantic.fields import FieldInfo

from core.wording import Phrase


def phrase_of(field: FieldInfo) -> Phrase:
    return next(note for note in field.metadata if isinstance(note, Phrase))


ABOUT = Phrase(
    "clawdiary：每晚整理 OpenClaw 各个 agent 的对话，记住值得记的，写成一篇日记。",
    "clawdiary reads what your OpenClaw agents did each night, keeps what is worth keeping, and writes a diary.",
)
FOOTER = Phrase(
    "clawdiary 命令 --help 查看详细用法。For English, set CLAWDIARY_LANG=en.",
    "See clawdiary COMMAND --help for more. 中文：CLAWDIARY_LANG=zh",
)

TODAY = Phrase("今天到现在的日记（只看不写）", "Today's diary so far; writes nothing")
DAY = Phrase("某一天的日记（只看不写）", "The diary of one day; writes nothing")
RUN = Phrase(
    "整理对话，写入每日摘要和长期记忆；默认整理今天、昨天和漏掉的日子",
    "Write summaries and long-term memory; by default for today, yesterday and any missed days",
)
UNDO = Phrase("撤销最近一次改动，或指定编号的那次", "Reverse the latest change, or the one with this id")
HISTORY = Phrase("列出还能撤销的改动", "List the changes that can be undone")
DOCTOR = Phrase("检查找到了什么、哪里有问题、该怎么办", "Show what was found, what is wrong, and what to do")
DEMO = Phrase("在临时文件夹里用虚构的对话演示一遍", "Try it on an invented installation in a temporary folder")

A_DAY = Phrase("日期，如 2026-12-25、12月25日、昨天", "A date, such as 2026-12-25 or yesterday")
ONLY_DAY = Phrase("只整理这一天", "Only this day")
SINCE = Phrase("从这一天整理到今天", "From this day to today")
AGENT = Phrase("只限这个 agent（ID 或名字）", "Only this agent, by id or name")
DRY_RUN = Phrase("只显示将要做的改动，不写入", "Show the changes and write nothing")
REDO = Phrase(
    "恢复撤销过的整理，并重建被删掉的摘要文件", "Bring back an undone run, and summary files that were deleted"
)
AN_ID = Phrase("clawdiary history 里的编号", "A number from clawdiary history")
JSON = Phrase("输出一个 JSON 对象", "Print one JSON object")

NO_SUCH_COMMAND = Phrase(
    "没有「{name}」这个命令。用 clawdiary --help 查看全部命令。", 'There is no command "{name}". See clawdiary --help.'
)
DID_YOU_MEAN = Phrase(
    "没有「{name}」这个命令。你是想用 {close} 吗？", 'There is no command "{name}". Did you mean {close}?'
)
UNEXPECTED = Phrase("不认识「{word}」。用法：{form}", 'Did not expect "{word}". Usage: {form}')
BAD_FLAG = Phrase("{flag} 的值缺失或多余。用法：{form}", "{flag} lacks its value, or takes none. Usage: {form}")
BAD_ARGUMENT = Phrase(
    "{name} 缺失或不对，应该是：{wanted}。用法：{form}", "{name} is missing or wrong. {wanted}. Usage: {form}"
)
DATE_OR_SINCE = Phrase("--date 和 --since 只能用一个。", "Give either --date or --since, not both.")
SINCE_FUTURE = Phrase(
    "{day} 还没到，今天是 {today}。请换一个日期。", "{day} is still to come; today is {today}. Give an earlier date."
)
INTERRUPTED = Phrase(
    "已中断。没有文件写到一半，下次运行会接着做。", "Interrupted. No file is half written, and the next run carries on."
)

BAD_SETTING = Phrase(
    "设置 {name} 的值「{value}」不对，应该是{wanted}。请在 .env 或环境变量里改正。",
    'The setting {name} is "{value}", but should be {wanted}. Correct it in .env or in the environment.',
)
IN_SETTING = Phrase("请改正设置 {name}：{problem}", "Correct the setting {name}: {problem}")
BAD_ENV_FILE = Phrase(
    "读不了 {path}：{cause}。请改正后再试。", "Cannot read {path}: {cause}. Correct it and try again."
)
BAD_LINE = Phrase(
    "第 {line} 行应该写成 名字=值，引号要成对", "line {line} should read NAME=value, with any quotes closed"
)
TOO_LARGE = Phrase("文件超过 256 KB", "it is larger than 256 KB")
A_FOLDER = Phrase("一个文件夹的路径", "the path of a folder")
A_LANGUAGE = Phrase(" zh 或 en", "zh or en")
A_ZONE = Phrase("时区的名字，如 Asia/Shanghai", "the name of a zone, such as Asia/Shanghai or Europe/London")
TRUE_OR_FALSE = Phrase(" true 或 false", "true or false")
A_COUNT = Phrase(" 1 到 32 的整数", "a whole number from 1 to 32")
SECONDS = Phrase("大于 0、不超过 86400 的秒数", "a number of seconds above 0 and up to 86400")
