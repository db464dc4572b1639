"""What each setting means, for the pages of settings and `.env.example`."""

from typing import NamedTuple

from core.wording import Phrase


class About(NamedTuple):
    names: str
    zh: str
    en: str


GROUPS = {
    Phrase("基本", "General"): [
        About("lang", "语言，`zh` 或 `en`", "The language, `zh` or `en`"),
        About("timezone", "时区，默认跟随 OpenClaw 或系统", "The time zone; by default OpenClaw's, or the system's"),
        About(
            "home",
            "clawdiary 的文件夹，每套 OpenClaw 各用一个",
            "clawdiary's own folder, one for each OpenClaw installation",
        ),
        About(
            "nightly_at",
            "几点写日记；设在中午以前，写的是前一天",
            "When the diary is written; before noon, it covers the day before",
        ),
        About("push_at", "几点发日记，默认写完就发", "When it is sent; by default at once"),
        About(
            "targets",
            "机器人把日记发给谁，如 `qq:OPENID`、`discord:group:ID`，默认是所有主人。"
            "群只收到条数，除非在后面加 `/full`；加 `/300` 可以限制每条消息的字数",
            "Who gets it from your bot, such as `qq:OPENID` or `discord:group:ID`; by default every owner. "
            "A group gets counts unless you add `/full`, and `/300` limits a message's length",
        ),
    ],
    Phrase("读取对话", "Reading conversations"): [
        About(
            "owner_ids",
            "你在 OpenClaw 聊天里的 ID，写成 `ID` 或 `渠道:ID`",
            "Your ids in OpenClaw's chats, as `ID` or `channel:ID`",
        ),
        About("read_deleted", "是否读取已删除的会话", "Read deleted sessions too"),
        About("workers", "同时读几个 agent", "Agents read at the same time"),
        About("run_timeout", "一次整理最多几秒", "Seconds for a whole run"),
        About("agent_timeout", "每个 agent 最多几秒", "Seconds for one agent"),
        About("step_timeout", "每一步最多几秒", "Seconds for one step"),
    ],
    Phrase("记忆", "Memory"): [
        About("shared_workspace", "共享记忆的文件夹", "The folder of shared memory"),
        About("float_keywords", "带这些词的记忆会自动共享", "Memories with these words are shared"),
        About("float_opt_out", "不自动共享的 agent", "Agents whose memories are not shared that way"),
        About("stale_days", "多少天没用到就提议清理", "Days unused before a clean-up offers an entry"),
        About("archive_days", "日志多少天后归档", "Days before a log is archived"),
        About("unmodified_days", "文件多少天没改就在索引里标出", "Days unchanged before the index marks a file"),
        About("graduation_days", "规则多少天没违反就毕业", "Days unbroken before a rule graduates"),
        About("vault", "Obsidian 仓库的文件夹", "The folder of an Obsidian vault"),
        About("context_budget", "插件每次最多加入多少 token", "The most tokens that the plugin adds to a prompt"),
        About(
            "mcp_conversations",
            "是否让 agent 读对话和日记",
            "Let agents read conversations and diaries",
        ),
        About("mcp_other_agents", "是否让 agent 读别的 agent 的记忆", "Let agents read each other's memory"),
    ],
    Phrase("可选的模型", "Optional models"): [
        About(
            "llm_openclaw",
            "用 OpenClaw 的模型润色，由 `clawdiary writer on` 设置",
            "Reword with OpenClaw's model, as `clawdiary writer on` sets",
        ),
        About(
            "llm_base_url llm_model llm_api_key",
            "改用 OpenAI 兼容的接口润色，地址写到 `/chat/completions` 之前",
            "Or reword with an OpenAI-compatible endpoint; give the address before `/chat/completions`",
        ),
        About("llm_daily_tokens", "每天最多花多少 token", "The most tokens in a day"),
        About(
            "llm_timeout",
            "每次请求最多几秒，默认润色 300、搜索 30",
            "Seconds for a request; by default 300, and 30 for embeddings",
        ),
        About(
            "llm_extra_body",
            """请求里额外的字段，如 `'{"enable_thinking": false}'`""",
            """More fields for each request, such as `'{"enable_thinking": false}'`""",
        ),
        About(
            "embed_model",
            "按意思搜索用的模型：名字、文件夹或 `off`",
            "The model for search by meaning: a name, a folder or `off`",
        ),
        About(
            "embed_base_url embed_api_key",
            "用在线接口代替本地的搜索模型，它会收到全部索引内容",
            "An endpoint in place of that local model; it is sent all that is indexed",
        ),
    ],
    Phrase("资讯", "News"): [
        About("news_feeds", "RSS 地址、`hackernews` 或 `github`", "Feed addresses, `hackernews` or `github`"),
        About("news_interests", "你关心的话题", "Your interests"),
        About("news_at", "几点抓取", "When to fetch"),
        About("news_report_at", "几点发送", "When to send"),
        About(
            "news_targets",
            "发给谁，写法和日记一样，但群会收到全文",
            "Who gets it, written as for the diary; a group gets it whole",
        ),
        About("news_timeout", "每个来源最多几秒", "Seconds for one source"),
        About("news_folder", "存放资讯的文件夹，不能在工作区里", "Where stories are kept, outside every workspace"),
        About("news_pages", "用 Chrome 读的网页，最多十个", "Up to ten pages to read in Chrome"),
        About("news_cdp_url", "Chrome 的调试地址", "Chrome's debugging address"),
        About("news_pause", "两个网页之间等几秒", "Seconds between two pages"),
        About("producthunt_token", "Product Hunt 的开发者令牌", "A developer token, which adds Product Hunt"),
        About(
            "notion_token notion_all notion_top",
            "Notion 的令牌，以及全部资讯、精选资讯两个数据库的链接",
            "Notion's token, and the links of the databases for all stories and for the best",
        ),
    ],
    Phrase("机器人", "Bots"): [
        About(
            "qq_app_id qq_app_secret feishu_app_id feishu_app_secret discord_token",
            "机器人的 ID 和密钥，`clawdiary add-bot` 会填好",
            "The bots' credentials, which `clawdiary add-bot` fills in",
        ),
        About("qq_owners feishu_owners discord_owners", "配对之外的主人", "Owners, besides those who paired"),
        About("feishu_domain", "用 Lark 时填 `https://open.larksuite.com`", "For Lark, `https://open.larksuite.com`"),
        About("discord_proxy", "Discord 的 HTTP 代理", "An HTTP proxy for Discord"),
        About(
            "qq_api_base qq_auth_url qq_scan_url feishu_scan_url discord_api_base discord_gateway_url "
            "producthunt_url notion_api_base",
            "中转或测试用的地址",
            "Addresses of a relay or a test server",
        ),
    ],
}
