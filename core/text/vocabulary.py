"""Other ways of saying the same thing, for comparing lines of memory.

A word belongs here only if swapping or dropping it never changes whom or what a line is about. So no opposites, no two
members of one kind, and nothing that narrows.
"""

import re

from core.text.patterns import lazy

# Each group is rewritten as its first word.
_SAME_ZH = """
    妈 母亲 老妈 妈妈; 爸 父亲 老爸 爸爸; 老婆 妻子 太太 媳妇; 老公 丈夫; 孩子 小孩 娃; 女儿 闺女; 猫 猫咪; 狗 狗狗;
    上司 领导 主管; 客户 顾客 客人; 同意 许可 批准 确认 点头; 喜欢 偏好 偏爱 喜爱; 不喜欢 不爱 讨厌; 吃 服用; 早餐 早饭;
    午餐 午饭 中饭; 晚餐 晚饭; 早上 早晨 清晨; 夜里 夜间; 理发 剪头发; 开会 会议; 出差 差旅; 酒店 宾馆; 预订 预定;
    买 购买 购入; 卖 出售; 价格 价钱 售价 定价; 工资 薪水; 房租 租金; 交 缴纳 缴 支付; 扣 扣款 扣费; 还款 还钱;
    库存 存货; 补货 进货; 快递 包裹; 车险 汽车保险; 车 汽车 车子; 鞋 鞋子; 码 尺码; 手机号 手机号码; 电话 电话号码;
    邮箱 邮箱地址; 邮件 电子邮件 email; 图 图片 图像; 照片 相片; 目录 文件夹; 接口 api; 数据库 db; 密码 口令;
    账号 帐号 账户; 网址 链接; 电脑 计算机; 中文 汉语; 英文 英语; 回复 回答 答复 应答;
    发 发布 发送 推送 交给 发给 发到 推到 推给 发往; 提醒 通知 告知 告诉 知会 喊; 删 删除 删掉 清除 清理 清掉;
    改 修改 更改 改动; 检查 核对 核实 校验 查验; 生成 构建; 部署 发版 上线; 重启 重新启动; 备份 备一份; 保留 留存 留着;
    到期 过期; 开始 开场; 结束 截止; 标注 注明 标明 标出 标上; 来源 出处; 原因 理由; 总结 汇总 摘要 小结;
    简短 简洁 精简 简练; 打码 遮住 隐藏 脱敏; 低于 少于 不到 不足 小于; 高于 多于 大于; 至少 最少 不少于 起码;
    前 之前 以前; 后 之后 过后; 只 仅 只能 只可以 仅限; 和 与 跟 以及; 或 或者; 出错 报错; 问 询问; 预算 经费;
    小时 钟头; 住在 居住在 家住; 公里 千米 km; 公斤 千克 kg; 元 块钱 人民币; 叫 名为 称为; 先 首先; 再 然后;
    店 店铺 店里 门店; 医生 大夫; 看病 就诊 就医; 驾照 驾驶证; 供应商 供货商; 立刻 马上 立即; 查 查询 查找 搜索;
    版 版本; 睡 睡觉; 搭 搭建; 休息 歇业; 生产 线上; 杯 杯子; 房 房子; 文章 稿子 稿件; 价 价位; 飞机 航班; 消息 信息;
    文件 文档; 对接 对接人 联系人; 导 导出; 优先 首选 尽量; 涨 上涨; 跌 下跌; 我 本人; 作业 功课; 锻炼 健身 运动; 遛 溜;
    包邮 免运费 免邮; 开门 开始营业 开店; 关门 打烊; 个股 单只股票; 建行 建设银行; 工行 工商银行; 招行 招商银行;
    农行 农业银行; 抓 抓取; 充 充值; 责备 批评; 座位 位子; 选 挑 挑选
"""
_SAME_EN = """
    like prefer love enjoy; not_like dislike hate; mum mom mother; dad father; kid child children; wife missus;
    send forward deliver; remind notify alert ping tell nudge; delete remove purge; check verify; buy purchase;
    reply answer response respond; short brief concise; under below; over above; beside next_to alongside;
    folder directory dir; repo repository; pr pull_request; db database; doc document documentation; image picture;
    email e-mail mail; app application; config configuration; uk british; us american; approve approval sign-off;
    chart graph; car vehicle; customer client; film movie; bike bicycle; flat apartment; noon midday; finish end;
    expire expiry; renew renewal; pay paid payment; backup back_up; before prior_to; only solely; allergic allergy;
    under less_than fewer_than shorter_than; over more_than longer_than; kg kilo kilogram; km kilometre kilometer;
    minute min; hour hr; birthday born; theme mode; website site; afraid scared frightened; start begin; big large;
    fast quick; phone mobile; cheap inexpensive; pixel px; art artwork; before earlier_than; after later_than;
    use choose pick
"""
# Verbs that say little without their object, and nouns that only name a value's sort.
_LIGHT_ZH = """
    存放 保存 存储 储存 放置 记录 记到 记在 填写 显示 展示 列出 附带 包含 包括 带有 添加 加入 运行 执行 安装 设置 设定
    配置 选择 选用 维护 托管 负责 属于 作为 当作 输出 提供 给出 得到 征得 获得 经过 通过 希望 想要 习惯 要求 务必 一定
    总是 一直 一向 固定 永远 一概 任何 所有 每次 一遍 一次 一下 一份 一个 平时 通常 一般 平常 直接 时候 时间 日期 地点
    位置 地方 路径 目录 内容 格式 形式 方式 分类 类别 数量 金额 号码 名字 名称 家里 目标 家中 家用 那边 这边 里面 上面
    当中 其中 一种 这个 那个 这台 那台 会 得 需 应 当 能 存 放 写 记 填 列 带 附 加 算 跑 装 设 定 选 走 做 打 开 收 用
    来 去 上 中 内 为 成 是 个 份 款 类 日 度 给 到 先 其 之 过 对 于 子 色 按 从 向 被 让 也 还 才 事 人 出 处理 进行
    完成 情况 问题 东西 相关 有关 方面 具体 自己 喝 说 讲 一起 一样 就好 即可 帮
"""
_LIGHT_EN = """
    add include show display list put place store save set take go goe get make write written format give provide hold
    keep kept want expect sure ensure need require using via through by to into as be being will would usually normally
    generally by_default default every_time time date day located location folder path name number type kind stay sit
    belong happen held scheduled due run done first it its them their this those there just really out cover accept see
    hand schedule host serve handle
"""


def _groups(table: str) -> dict[str, str]:
    groups = ([word.replace("_", " ") for word in group.split()] for group in table.split(";"))
    return {word: group[0] for group in groups for word in group}


def _any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_ZH, _EN = _groups(_SAME_ZH), _groups(_SAME_EN)
_ENDING = "(?:e?s|e?d|ing)?"
_LATIN, _CHINESE = [*_EN, *filter(str.isascii, _ZH)], [word for word in _ZH if not word.isascii()]
_OTHER_WORD = lazy(rf"\b({_any_of(_LATIN)}){_ENDING}\b(?![./:_@]\w)|({_any_of(_CHINESE)})", re.ASCII)
_LIGHT_LATIN = [word.replace("_", " ") for word in _LIGHT_EN.split()]
_LIGHT_CHINESE = [word for word in _LIGHT_ZH.split() if len(word) > 1]

LIGHT_WORD = lazy(rf"\b(?:{_any_of(_LIGHT_LATIN)}){_ENDING}\b|{_any_of(_LIGHT_CHINESE)}", re.ASCII)
LIGHT_CHARACTERS = frozenset(word for word in _LIGHT_ZH.split() if len(word) == 1)
# Of each group, only one can hold for the same thing.
ALTERNATIVES = [
    frozenset(group.split())
    for group in """
        前 后; 男 女; 横 竖; 公 私; 深 浅; 长 短; 左 右; 中 英; 繁 简; 升 降; 早 晚 午; 含 免; befor after; light dark;
        uk us; left right; public privat; metric imperi; formal casual; ascend descend; celsius fahrenheit; tab space;
        morn even afternoon; portrait landscap; manual automat; free paid
    """.split(";")
]
# One of these is enough to narrow what follows it, or to turn it round.
QUALIFIERS = frozenset(
    "新旧老大小主副总分前后内外男女公私高低长短冷热生熟早晚夜午左右东西南北红黑白蓝绿黄灰金银春夏秋冬首末真假正反快慢轻重干湿冰甜辣"
    "爸妈爷奶姨舅叔姑哥姐弟妹儿孙婆岳他她猫狗鱼鸟车电纸现原备次半全只再又未非无免少多没难易国省市校班群单双空满下云"
)


def in_one_wording(text: str) -> str:
    """The text is in lower case."""
    return _OTHER_WORD.sub(lambda found: _EN.get(found[1]) or _ZH[found[1] or found[2]], text)
