"""What can go wrong with a news source, and the titles of the two collections."""

from core.wording import Phrase

COLLECTIONS = {
    "all": Phrase("{day} 全部资讯", "All news of {day}"),
    "top": Phrase("{day} 高相关资讯", "Top news of {day}"),
}

UNREACHABLE = Phrase(
    "连不上（{cause}），请检查地址和网络", "could not be reached ({cause}); check the address and the network"
)
REFUSED = Phrase(
    "答复了 HTTP {status}，请检查地址是否还有效", "answered HTTP {status}; check that the address still holds"
)
TOO_SLOW = Phrase(
    "{seconds:g} 秒还没读完，可以调大 CLAWDIARY_NEWS_TIMEOUT",
    "took over {seconds:g} s; you can raise CLAWDIARY_NEWS_TIMEOUT",
)
TOO_LARGE = Phrase(
    "超过 {megabytes} MB，没有读；请换一个短一些的源", "is over {megabytes} MB and was not read; use a shorter feed"
)
MALFORMED = Phrase("不是完整的 RSS 或 Atom，请检查地址", "is no whole RSS or Atom feed; check the address")
MOVED = Phrase(
    "跳转到了别的网站（{host}），没有跟过去；可信的话请改用新地址",
    "leads to another site ({host}), which was not followed; set the new address if you trust it",
)
GOES_IN_CIRCLES = Phrase(
    "跳转超过 {count} 次，请改用最终的地址", "redirects more than {count} times; set its final address"
)
REDDIT_ENDED = Phrase(
    "读不到了：Reddit 已经停止提供 RSS。可以把它从资讯来源里去掉，或改用浏览器来读",
    "cannot be read, since Reddit has ended its feeds; take it off your sources, or have it read in your browser",
)
LAST_WORD = Phrase(
    "{cause}。以后不再提醒；每天仍会试一次，恢复了就接着读。",
    "{cause}. This is the last notice; it is still tried daily, and read again if it returns.",
)
BAD_TOKEN = Phrase("不接受令牌，请检查 {setting}", "refused the token; check {setting}")
ODD_ANSWER = Phrase(
    "的答复看不懂；如果一直这样，请升级 clawdiary",
    "gave an answer that could not be read; if that goes on, upgrade clawdiary",
)
MODEL_CAPPED = Phrase(
    "今天的 token 额度只够模型读 {count} 条，其余按关键词排。额度是 CLAWDIARY_LLM_DAILY_TOKENS。",
    "Today's tokens let the model read {count:story|stories}; the rest go by keywords. The limit is "
    "CLAWDIARY_LLM_DAILY_TOKENS.",
)

NO_EXTRA = Phrase(
    "需要在服务器上装好 news 扩展，见 docs/settings.zh.md",
    "needs the news extra on the server; see docs/settings.md",
)
NO_BROWSER = Phrase(
    "没有读：连不上 Chrome，请照 docs/settings.zh.md 启动它，或检查 CLAWDIARY_NEWS_CDP_URL",
    "was not read, since Chrome did not answer; start it as docs/settings.md says, or check CLAWDIARY_NEWS_CDP_URL",
)
LOGIN_WALL = Phrase(
    "要求登录，已停下；请在那个 Chrome 里重新登录", "asks for a login, so reading stopped; log in again in that Chrome"
)
CHALLENGE = Phrase(
    "出现了人机验证或访问限制，已停下；请在那个 Chrome 里自己看一下",
    "shows a challenge or a block, so reading stopped; have a look yourself in that Chrome",
)
NOT_TRIED = Phrase("没有读：同一个网站刚才拦下了", "was not tried, since the same site had just stopped us")
NO_POSTS = Phrase(
    "上没有找到帖子；网站可能改版了，请升级 clawdiary",
    "shows no post that could be read; the site may have changed, so upgrade clawdiary",
)

NOTION_REFUSES = Phrase(
    "Notion 不接受令牌。请检查 CLAWDIARY_NOTION_TOKEN。", "Notion refused the token. Check CLAWDIARY_NOTION_TOKEN."
)
NO_DATABASE = Phrase(
    "Notion 里找不到数据库 {id}，或没有写入权限。请在它的“连接”里加上你的集成。",
    "Notion has no database {id} that may be written to. Add your integration under its Connections.",
)
NO_URL_PROPERTY = Phrase(
    "Notion 数据库 {id} 缺少“网址”类型的属性，请加一个。",
    "The Notion database {id} has no property of the type URL. Add one.",
)
NOTION_BUSY = Phrase("Notion 暂时没有答复（{cause}）。", "Notion did not answer for now ({cause}).")
NOTION_REJECTS = Phrase(
    "Notion 拒收了一条（{cause}）。请运行 clawdiary doctor 检查属性。",
    "Notion rejected a story ({cause}). Run clawdiary doctor to check the properties.",
)
INSIDE_A_WORKSPACE = Phrase(
    "{path} 在 agent 的工作区里，别人写的资讯会被当成记忆。请把 CLAWDIARY_NEWS_FOLDER 设到别处。",
    "{path} is inside an agent's workspace, where strangers' text would pass for memory. Set "
    "CLAWDIARY_NEWS_FOLDER elsewhere.",
)
STILL_QUEUED = Phrase(
    "还有 {count} 条等着写入 Notion，下次会接着写。",
    "{count:story waits|stories wait} for Notion, and will go with the next job.",
)
