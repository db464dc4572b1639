"""What `news` and its jobs say."""

from core.wording import Phrase

NEWS = Phrase("今天的资讯；也可以标记多看或少看", "Show the news digest, or ask for more or less of a story")
AN_ACTION = Phrase(
    "show（默认）、more（多看）、less（少看）或 unmark（取消标记）", "show (the default), more, less or unmark"
)
A_STORY = Phrase("那一条的序号", "The story's number")
LIMIT = Phrase("最多几条，默认 15", "How many stories at most; 15 by default")
FETCH = Phrase("抓取并整理资讯", "fetch and rank the news")
REPORT = Phrase("推送资讯", "push the news digest")
LOGINS = Phrase("检查浏览器里的登录还在不在", "check that the browser is still logged in")

FEEDS = Phrase(
    "用逗号隔开的订阅地址，或 hackernews、github",
    "feed addresses, or hackernews or github, with commas between",
)
PAGES = Phrase("最多 10 个用逗号隔开的网址", "up to 10 addresses, with commas between")
A_DATABASE = Phrase(" Notion 数据库的链接或 32 位 ID", "a Notion database's link, or its id of 32 digits")

OFF = Phrase(
    "资讯还没有开启。在 .env 里设置 CLAWDIARY_NEWS_FEEDS（如 hackernews,github）和 CLAWDIARY_NEWS_INTERESTS 即可。",
    "The news digest is off. Set CLAWDIARY_NEWS_FEEDS, such as hackernews,github, and CLAWDIARY_NEWS_INTERESTS in "
    ".env.",
    chat=Phrase(
        "资讯还没有开启。先在服务器上选好来源和你的兴趣，就会每天收到。",
        "The news digest is off. It comes daily once its sources and your interests are set on the server.",
    ),
)
NOT_YET = Phrase(
    "还没有抓取过。现在就抓：{program} job run news",
    "Nothing has been fetched yet. To do so now: {program} job run news",
)
TITLE = Phrase(
    "📰 资讯 · {day}\n新的 {count} 条，其中高相关 {top} 条。",
    "📰 News · {day}\n{count:new story|new stories}, {top} highly relevant.",
)
THE_REST = Phrase(
    "……还有 {count} 条，用 {program} news --limit 50 多看一些。", "…and {count} more: {program} news --limit 50"
)
MARK_BY_NUMBER = Phrase("想多看哪类就说「1 要」，少看就说「2 不要」", "More like one: “1 yes”. Fewer: “2 no”.")
HOW_TO_MARK = Phrase(
    "多看这类：{program} news more 序号\n少看这类：{program} news less 序号",
    "More like one: {program} news more NUMBER\nFewer: {program} news less NUMBER",
)
MORE_OF_IT = Phrase("好，以后多看这类：{title}", "From the next digest on, more like: {title}")
LESS_OF_IT = Phrase("好，以后少看这类：{title}", "From the next digest on, fewer like: {title}")
UNMARKED = Phrase("已取消标记：{title}", "No longer marked: {title}")
HOW_TO_UNMARK = Phrase("标错了就说「撤销」。", "To take it back, say “undo”.")
NO_SUCH_STORY = Phrase(
    "没有「{id}」这一条。请写上序号，如 {program} news {action} 1。",
    'There is no story "{id}". Give its number, as in {program} news {action} 1.',
)
FETCHED = Phrase(
    "抓到 {count} 条新资讯，其中高相关 {top} 条。查看：{program} news",
    "Fetched {count:new story|new stories}, {top} highly relevant. To read them: {program} news",
)
LOGINS_HOLD = Phrase("浏览器里的登录都还在。", "The browser is still logged in everywhere.")
LOGINS_FAIL = Phrase("⚠️ 今天这些网页的资讯可能抓不到：", "⚠️ Today's news may lack these pages:")
HALF_OF_NOTION = Phrase(
    "CLAWDIARY_NOTION_TOKEN 要和 CLAWDIARY_NOTION_ALL 或 CLAWDIARY_NOTION_TOP 一起设置。请补上，或者都留空。",
    "CLAWDIARY_NOTION_TOKEN goes with CLAWDIARY_NOTION_ALL or CLAWDIARY_NOTION_TOP. Set what is missing, or leave "
    "all empty.",
)
NOTION_NEEDS = Phrase("Notion {what}", "Notion {what}")
