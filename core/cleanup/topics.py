"""What a line is about apart from its own words: "port 22" under one server's heading is not that under another's."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from core.store.entries import Entry
from core.text.claims import claim_of, is_value
from core.text.words import folded

# Headings made of these sort lines without saying whom or what they are about.
_GENERAL_ZH = """
    长期 短期 共享 记忆 记录 规则 规矩 规范 守则 原则 准则 偏好 喜好 习惯 决策 决定 事实 错误 修正 纠正 学习 笔记 经验
    教训 重要 其他 其它 杂项 杂记 杂事 琐事 日常 备忘录 备忘 备注 信息 资料 基本 基础 设施 个人 用户 主人 关于 我的 概况
    概览 档案 画像 背景 工作 生活 家庭 家人 家里 项目 技术 工具 环境 配置 设置 系统 服务器 开发 运维 沟通 交流 回复 风格
    格式 写作 流程 方式 约定 注意 事项 要点 关键 核心 常用 通用 一般 最近 近期 最新 以前 之前 更新 补充 新增 整理 待
    总结 日志 健康 财务 理财 出行 饮食 日程 安排 联系人 人物 人际 账号 设备 安全 知识 禁止 红线 要求 相关 内容 详情 细节
    情况 今天 上午 下午 晚上 部分 与 和 及 的 新 旧
"""
_GENERAL_EN = """
    long short term shared memory memories standing rule preference decision fact correction lesson learned learnt
    learning note misc miscellaneous other general important info information about me my user owner profile personal
    background context work life family home project tech technical tool tooling environment config configuration setup
    setting system server infra infrastructure dev development ops communication style format formatting writing
    workflow habit convention key core common recent latest old older new newer earlier later update updated log summary
    health finance money travel food schedule contact people account device security knowledge detail stuff thing
    history promoted from and the of to for section part md clawdiary mon tue wed thu fri sat sun
"""
_GENERAL = re.compile(
    r"\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?日?|月)?|\d\d:\d\d|(?:周|星期)[一二三四五六日天](?!\w)|^\W*(?:\d{1,2}"
    r"|[一二三四五六七八九十])[.、) ]"
    rf"|{'|'.join(sorted(_GENERAL_ZH.split(), key=len, reverse=True))}|\b(?:{'|'.join(_GENERAL_EN.split())})s?\b",
    re.IGNORECASE,
)
_SPHERE = re.compile(
    r"(工作|\bwork\b)|(家[庭人里]|\b(?:family|home)\b)|(个人|生活|\b(?:personal|life)\b)|(开发|\bdev\b)", re.IGNORECASE
)
_MENTIONED = 0.6  # of a topic's terms


def topic_of(entry: Entry) -> str:
    """Return what its headings and its file's name say in particular, which may be nothing."""
    return _topic((PurePosixPath(entry.file.relative).stem, *entry.headings))


def stand_apart(entry: Entry, other: Entry) -> bool:
    """Whether their headings name two spheres of life, as with work e-mail and personal e-mail."""
    spheres = _spheres(entry.headings), _spheres(other.headings)
    return all(spheres) and spheres[0] != spheres[1]


@lru_cache(maxsize=4096)
def _spheres(headings: tuple[str, ...]) -> frozenset[int | None]:
    return frozenset(match.lastindex for match in _SPHERE.finditer(" ".join(headings)))


def particular(title: str) -> str:
    """Return the title without dates, numbering and general words."""
    return " ".join(re.findall(r"[^\W_]+(?:[.:/][^\W_]+)*", _GENERAL.sub(" ", title)))


def mentions(text: str, topic: str) -> bool:
    wanted = set(claim_of(topic).terms)
    held = wanted & set(claim_of(text).terms)
    # "Server 1" and "Server 2" share all but the part that counts.
    named = all(term in held for term in wanted if is_value(term) or term.isascii())
    return bool(wanted) and named and len(held) >= _MENTIONED * len(wanted)


@lru_cache(maxsize=4096)
def _topic(titles: tuple[str, ...]) -> str:
    return " ".join(dict.fromkeys(folded(" ".join(map(particular, titles))).split()))
