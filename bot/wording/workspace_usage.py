"""Help for the commands on a workspace's layers."""

from core.wording import Phrase

INIT = Phrase("完成全部设置，一路回车即可", "Set everything up; Enter takes the usual answers")
ADD_BOT = Phrase("扫码建一个聊天机器人，并发出第一篇日记", "Create a chat bot with one scan, and send it a first diary")
A_CHAT = Phrase("qq、feishu 或 discord；不填就问你", "qq, feishu or discord; without it, you are asked")
STATUS = Phrase("是否正常、下一篇日记几点来", "Show whether all is well, and when the next diary comes")
IN_DETAIL = Phrase("每个 agent 和每个任务的详情", "The figures of each agent and each job")
NOW = Phrase("查看或修改当前的优先级和待办", "Show or change the priorities and to-dos")
LOG = Phrase("在今天的日志里记一笔", "Add an entry to today's log")
TREE = Phrase("浏览分类、文件和其中的记忆", "Browse categories, files and their entries")
NOTE = Phrase("写私人日记、梦、策略、收件箱或长文", "Write a private diary, dream, strategy, inbox or vault note")
POSTED = Phrase("查某个平台上是否发过类似的内容", "Ask whether this was already posted on a platform")
POST = Phrase("记下一条已发出的帖子", "Record a post that was made")
HEARTBEAT = Phrase(
    "处理收件箱、补记日志，并列出到期的检查", "Empty the inbox, fill gaps in the log, and list the checks due"
)

YES = Phrase("不再询问，直接创建", "Create it without asking")
TAKE_DOWN = Phrase(
    "去掉加给 agent 的说明和索引，记忆和笔记都保留", "Take out the agents' instructions and the index; all notes stay"
)
UNDER = Phrase(
    "只存进这个分类：lessons、decisions、projects、people 或 preferences",
    "File it only under lessons, decisions, projects, people or preferences",
)
SUBJECT = Phrase(
    "主题，也就是文件名；默认从内容里找", "Its subject, which names the file; by default found in the text"
)
A_BRANCH = Phrase("分类或文件名", "A category, or a file's name")
NOW_ACTION = Phrase(
    "show（默认）、todo（待办）、priority（优先）或 done（完成）", "show (the default), todo, priority or done"
)
A_POINT = Phrase(
    "事项，最多 200 字；done 时是它的序号或其中几个字", "Up to 200 characters; for done, its number or a few words"
)
A_TITLE = Phrase("标题，最多 200 字；有空格时加引号", "A title of up to 200 characters, in quotes if it has spaces")
A_BODY = Phrase("内容，最多 4000 字", "What happened, in up to 4000 characters")
NOTE_KIND = Phrase(
    "diary（日记）、dream（梦）、strategy（策略）、inbox（收件箱）或 vault（长文）",
    "diary, dream, strategy, inbox or vault",
)
NOTE_TEXT = Phrase("内容", "The text")
VAULT_FOLDER = Phrase("vault 里的文件夹", "A folder of the vault")
TAGS = Phrase("vault 笔记的标签，用逗号隔开", "Tags for a vault note, with commas between")
FROM_FILE = Phrase("从这个文件读取内容", "Take the text from this file")
A_PLATFORM = Phrase("平台，如 微博、twitter", "A platform, such as reddit")
A_POST = Phrase("要发的内容、标题或链接", "What you mean to post, or its link")
A_URL = Phrase("帖子的链接，以 http 开头", "The post's link, beginning with http")
ABOUT_POST = Phrase("一句话说明", "A line about it")
CHECK_DONE = Phrase("刚做完的检查的名字，如 email", "The name of a check that was just made, such as email")
EVERY = Phrase("这项检查隔多少分钟做一次，默认 240", "Minutes between two of that check; 240 by default")
