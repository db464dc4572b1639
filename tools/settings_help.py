"""What each setting means, for `docs/settings.md` and `.env.example`."""

from typing import NamedTuple


class About(NamedTuple):
    names: str
    en: str
    zh: str
    default: str = ""  # only where the code has no value to show


GROUPS = {
    "General / 基本": [
        About("lang", "`zh` or `en`, for replies and new files", "语言"),
        About(
            "timezone", "The zone that decides what a day is", "时区", "OpenClaw's `userTimezone`, else the system's"
        ),
        About(
            "home",
            "clawdiary's own folder. Give each OpenClaw installation its own.",
            "clawdiary 自己的文件夹",
            "`~/.local/share/clawdiary`; on macOS under `~/Library/Application Support`",
        ),
    ],
    "Reading / 读取": [
        About(
            "owner_ids",
            "Sender ids in OpenClaw's chats that are you, as `ID` or `channel:ID`. They outrank the host's flag.",
            "被当成访客、其实是你的发言人 ID",
        ),
        About("read_deleted", "Read deleted sessions too", "是否读取已删除的会话"),
        About("workers", "Agents read at the same time", "并行数"),
        About("run_timeout", "Seconds to read and judge all agents", "总时限（秒）"),
        About("agent_timeout", "Seconds for one agent", "每个 agent 的时限（秒）"),
        About(
            "step_timeout",
            "Seconds for one transcript, one day's judging, or waiting for another writer",
            "每步的时限（秒）",
        ),
    ],
    "Memory / 记忆": [
        About("shared_workspace", "Where items float up to", "共享记忆的位置", "`<state>/workspace-shared`"),
        About("float_keywords", "What makes an item about the platform", "带这些词的记忆会共享"),
        About("float_opt_out", "Agents whose items never float. An unknown name is refused.", "不参与共享的 agent"),
        About(
            "stale_days",
            "Days unretrieved after which [clean-up](cleanup.md) proposes an entry",
            "多少天没被用到就提议清理",
        ),
        About(
            "archive_days", "Days after which a log [moves to the archive](layers.md#temperature)", "日志多少天后归档"
        ),
        About(
            "unmodified_days",
            "Days unchanged after which the index marks a file as stale",
            "文件多少天没改就在索引里标出",
        ),
        About(
            "graduation_days",
            "Days unbroken after which an active [rule](learning.md#rules) graduates",
            "规则多少天没违反就毕业",
        ),
        About("vault", "The folder of an [Obsidian vault](layers.md#notes)", "Obsidian 仓库的文件夹"),
    ],
    "Agents / 交给 agent 的": [
        About("context_budget", "Tokens of [memory for one prompt](agents.md#context)", "插件每次最多加入多少 token"),
        About(
            "mcp_conversations mcp_other_agents",
            "Open conversations, or other agents' memory, to [agents' tools](agents.md#tools)",
            "是否让 agent 搜对话记录、搜别的 agent 的记忆",
        ),
    ],
    "Optional models / 可选的模型": [
        About(
            "llm_openclaw",
            "Use OpenClaw's own model for the [second opinion](judging.md#a-second-opinion), in place of the endpoint "
            "below. `clawdiary writer on` sets it.",
            "用 OpenClaw 自己的模型润色（会消耗 token），不用填下面的地址和密钥；clawdiary writer on 会设好",
        ),
        About(
            "llm_base_url llm_model llm_api_key",
            "The first two turn the [second opinion](judging.md#a-second-opinion) on. The address is the one before "
            "`/chat/completions`.",
            "请模型复核、润色日记和记忆（会消耗 token），不填就不用",
        ),
        About("llm_daily_tokens", "What it may spend in a day", "每天的 token 上限"),
        About(
            "llm_timeout",
            "Seconds for one request to either endpoint",
            "每次请求的时限（秒）",
            "300, and 30 for embeddings",
        ),
        About(
            "llm_extra_body",
            'More fields for each request, as JSON, such as `{"enable_thinking": false}`. A `null` takes a field out.',
            "请求里额外的字段（JSON），比如用来关闭思考",
            "none",
        ),
        About(
            "embed_model",
            "A hub name, a folder, an endpoint's model or `off`, for [search by meaning](search.md#by-meaning)",
            "语义搜索的模型：名字、文件夹或 off",
            "the default model if the `semantic` extra is installed",
        ),
        About(
            "embed_base_url embed_api_key",
            "An endpoint in place of a local model. The address is the one before `/embeddings`.",
            "用接口代替本地模型",
        ),
    ],
    "The diary / 日记": [
        About("nightly_at", "When the [nightly job](schedule.md) runs", "整理时间"),
        About("push_at", "When its diary is pushed", "推送时间，如 08:00", "at once"),
        About("targets", "[Who gets it](chat.md#where-the-diary-goes)", "日记发给谁", "every owner"),
    ],
    "News / 资讯": [
        About(
            "news_feeds",
            "Feed addresses, `hackernews` or `github`; they turn [the digest](news.md) on",
            "订阅源",
        ),
        About("news_interests", "Words or phrases to rank by", "你关心的话题"),
        About("news_at", "When the sources are fetched", "抓取时间"),
        About("news_report_at", "When the digest is pushed", "推送时间"),
        About(
            "news_targets", "Who gets it, written as for the diary. A group gets it whole.", "资讯发给谁", "every owner"
        ),
        About("news_timeout", "Seconds for one source", "每个来源的时限（秒）"),
        About(
            "news_folder",
            "Where the Markdown collections go, outside every workspace",
            "资讯存放的文件夹",
            "`news` in clawdiary's own folder",
        ),
        About(
            "news_pages",
            "Up to ten pages of Reddit or X, to read [in your Chrome](news.md#reddit-and-x)",
            "用你的 Chrome 读的网页",
        ),
        About("news_cdp_url", "That Chrome's debugging address", "那个 Chrome 的调试地址"),
        About("news_pause", "Seconds between two pages", "两个网页之间等几秒"),
        About("producthunt_token", "A developer token, which adds Product Hunt", "Product Hunt 的开发者令牌"),
        About(
            "notion_token notion_all notion_top",
            "An integration's token, and the links of the [two databases](news.md#the-two-collections)",
            "Notion 的令牌，以及全部资讯和高相关两个数据库的链接",
        ),
        About("producthunt_url notion_api_base", "For a relay or a test server", "中转或测试用", "the services' own"),
    ],
    "Chats / 聊天": [
        About("qq_app_id qq_app_secret", "Turn [QQ](qq.zh.md) on", "QQ 机器人"),
        About("feishu_app_id feishu_app_secret", "Turn [Feishu](feishu.zh.md) on", "飞书机器人"),
        About("discord_token", "Turns [Discord](discord.md) on", "Discord 机器人"),
        About(
            "qq_owners feishu_owners discord_owners",
            "Who may use clawdiary's own bots, besides those who paired",
            "主人；可以不填，用 clawdiary pair 配对",
        ),
        About("feishu_domain", "For Lark, `https://open.larksuite.com`", "用 Lark 时填", "`https://open.feishu.cn`"),
        About(
            "discord_proxy",
            "An HTTP proxy. QQ, and Feishu apart from its socket, follow the usual proxy variables.",
            "Discord 的代理",
        ),
        About(
            "qq_api_base qq_auth_url qq_scan_url feishu_scan_url discord_api_base discord_gateway_url",
            "For a relay or a test server",
            "中转或测试用",
            "the platforms' own",
        ),
    ],
}
