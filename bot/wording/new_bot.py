"""What is said while a bot is created."""

from adapters.chat.new_bot import Reason
from core.wording import Phrase

NEEDS_A_TERMINAL = Phrase(
    "这一步要回答几个问题，请在终端里运行 clawdiary add-bot，不加 --json。",
    "This asks a few questions. Run clawdiary add-bot in a terminal, without --json.",
)
NO_SUCH_PLATFORM = Phrase("没有 {name} 这个平台。可以用：{names}", "There is no platform {name}. Use one of: {names}")
WHICH_PLATFORM = Phrase("在哪里建机器人？\n{choices}\n回车 = 1：", "Where should the bot be?\n{choices}\nEnter = 1: ")
REPLACE = Phrase(
    "已经有一个机器人了（{title}）。回车 = 继续用它，y = 换一个：",
    "A {title} bot is set up already. Enter = keep it, y = replace it: ",
)

BEFORE_A_SCAN = {
    "qq": Phrase(
        "⚠️ 扫码后请选「新建」机器人。不要选 OpenClaw 正在用的那个：它的密钥可能被重置，OpenClaw 就连不上 QQ 了。",
        "⚠️ After the scan, create a new bot. Do not pick the one that OpenClaw uses: that may reset its secret, "
        "and cut OpenClaw off from QQ.",
    )
}
HOW = Phrase(
    "用手机扫一下码，就能建好机器人（{title}）。扫码的人就是主人。\n回车 = 显示二维码，2 = 手动填写，n = 跳过：",
    "One scan with {title} on your phone creates the bot, and whoever scans becomes its owner.\n"
    "Enter = show the code, 2 = type the credentials, n = skip: ",
)
HOW_NOW = Phrase(
    "回车 = 重新扫码，2 = 手动填写，n = 跳过：", "Enter = a new code, 2 = type the credentials, n = skip: "
)
SCAN = Phrase(
    "扫下面的码，或在手机上打开这个链接。不要发给别人。\n{link}",
    "Scan the code below, or open this link on your phone. Give it to nobody else.\n{link}",
)
WAITING = Phrase(
    "等你扫码……（码显示不全就把窗口拉大；Ctrl-C 取消）",
    "Waiting… (enlarge the window if the code is cut; Ctrl-C cancels)",
)
TOO_NARROW = Phrase(
    "窗口太窄，画不下二维码。请用上面的链接，或者拉宽窗口，按 Ctrl-C 再来一次。",
    "The window is too narrow for the code. Use the link, or widen the window and press Ctrl-C for a new one.",
)
CANCELLED = Phrase("已取消扫码。", "The scan was cancelled.")
NO_BOT = {
    Reason.EXPIRED: Phrase("二维码过期了。", "The code has expired."),
    Reason.DECLINED: Phrase("手机上没有同意，所以没有建。", "It was declined on the phone, so no bot was made."),
    Reason.WRONG_CREDENTIALS: Phrase(
        "{title} 不认这个凭据，没有保存。请重新复制一次。", "{title} refuses that, so it was not saved. Copy it again."
    ),
    Reason.FAILED: Phrase(
        "连不上{title}，或者它没有正常回应（{detail}）。请检查网络；机器人已经建好的话，可以手动填写。",
        "{title} could not be reached, or gave no usable answer ({detail}). Check the network. If the bot exists "
        "by now, you can type its credentials.",
    ),
}
OPENCLAWS_OWN = Phrase(
    "⚠️ 你选的是 OpenClaw 正在用的机器人，clawdiary 不会用它。它的密钥可能已被重置，现在的密钥存在 {path}。\n"
    "请用它换掉 openclaw.json 里这个机器人的密钥，运行 openclaw gateway restart，再删掉这个文件。\n"
    "下次扫码请选「新建」。",
    "⚠️ You picked the bot that OpenClaw uses, so clawdiary leaves it alone. Its secret may have been reset, and the "
    "present one is in {path}.\nPut that in place of the bot's secret in openclaw.json, run openclaw gateway restart, "
    "and delete the file.\nAt the next scan, create a new bot.",
)

GUIDE = Phrase(
    "请照 docs/bots.zh.md 建一个新机器人（不要用 OpenClaw 的那个），再把下面的值粘贴进来。密钥不会显示；回车 = 跳过。",
    "Create a new bot, not OpenClaw's own, as docs/bots.md says, and paste its values below. A secret is not "
    "shown. Enter = skip this.",
)
SAVED = Phrase(
    "✅ 机器人的凭据已存到 {path}，只有你能读。", "✅ The bot's credentials are in {path}, for you alone to read."
)
OVERRIDDEN = Phrase(
    "新机器人还没生效：环境变量或当前文件夹的 .env 里也有 {names}。删掉那里的，再运行 clawdiary add-bot {name}。",
    "The new bot is not in force: {names} is also set in the environment, or in this folder's .env. Remove it "
    "there, and run clawdiary add-bot {name}.",
)
OWNED = Phrase("✅ 创建它的账号就是主人。", "✅ The account that created it is its owner.")
INVITE = Phrase(
    "打开这个链接，把机器人加进一个你在的服务器，它才能给你发私信：\n{link}\n加好后按回车：",
    "Open this link and add the bot to a server that you are in, or it cannot message you:\n{link}\n"
    "Press Enter once you have: ",
)
UNFINISHED = Phrase(
    "还没弄完，做完的都还在。再运行 clawdiary add-bot {name} 就能接着设置。",
    "It is not finished. What was done stays, and clawdiary add-bot {name} carries on from there.",
)
