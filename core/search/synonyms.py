"""A few everyday things that people ask about in one word and tell in another."""

from core.text.terms import pairs, pieces, word_terms

# Each Chinese word is one or two characters, as the index holds them.
_GROUPS = """
    名字 姓名 名称 叫; 年龄 年纪 多大 岁; 多高 身高; 工作 职业 上班; 家乡 老家; 爱好 兴趣 喜欢; 电话 号码 phone;
    邮箱 邮件 email; 地址 地点 位置 address; 价格 价钱 费用 块 元; 运费 包邮 邮费; 生日 birthday;
    老婆 妻子 媳妇; 老公 丈夫; 孩子 小孩 女儿 儿子; 客户 客人 顾客; 推迟 延期 改期; 报错 错误 失败 error;
    目录 路径 folder path; 端口 port; 据库 database; 务器 server; 备份 backup; 部署 deploy; 配置 设置 config;
    脚本 script; 模型 model; 技能 skill; 定时 cron; 日志 log; 测试 test;
    job work career; trip travel vacation holiday visit; movie film; show series episode; book read novel;
    pet dog cat puppy; food dish meal cook recipe dinner lunch; university college school study; sibling brother sister;
    parent mother father; partner wife husband boyfriend girlfriend; home house apartment; exercise workout gym;
    hobby enjoy love; favorite favourite love; sick ill doctor health; buy purchase order; cost price pay; start begin;
    live move
"""


def _keys(text: str) -> set[str]:
    return {
        key for piece, is_run in pieces(text) for key in ([*pairs(piece), *piece] if is_run else word_terms(piece)[:1])
    }


_SETS = [
    [(word_terms(word) or [word])[0] if word.isascii() else word for word in group.split()]
    for group in _GROUPS.split(";")
]


def other_words(text: str) -> list[str]:
    """The terms that stand for the same as a word of this plain text."""
    keys = {key for key in _keys(text) if len(key) > 1}
    return [word for group in _SETS if not keys.isdisjoint(group) for word in group if word not in keys]
