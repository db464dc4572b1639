"""Why something failed, for a reader who is no programmer."""

from core.wording import Phrase

QUOTA = Phrase("额度用完", "quota used up")
RATE_LIMIT = Phrase("请求太频繁，被限流", "rate limited")
TOO_LONG = Phrase("对话太长，模型装不下", "the chat is too long for the model")
FILTERED = Phrase("被内容审核拦下", "blocked by a content filter")
NO_MODEL = Phrase("所选模型不可用", "the chosen model is not available")
SIGN_IN = Phrase("密钥或登录失效", "the key or login was refused")
PERMISSION = Phrase("没有权限", "no permission")
TIMEOUT = Phrase("超时", "timed out")
NETWORK = Phrase("网络连不上", "could not connect")
BUSY = Phrase("对方服务繁忙或故障", "the service was busy or down")
MISSING_PROGRAM = Phrase("缺少程序或依赖", "a program or package is missing")
MISSING_FILE = Phrase("找不到文件", "a file is missing")
NOT_FOUND = Phrase("要找的东西不存在", "not found")
DISK_FULL = Phrase("磁盘满了", "the disk is full")
MEMORY = Phrase("内存不够", "out of memory")
IN_USE = Phrase("被别的程序占用", "in use by another program")
CONFLICT = Phrase("版本冲突", "a version conflict")
REJECTED = Phrase("请求被拒绝", "the request was rejected")
BAD_CODE = Phrase("命令或脚本有错", "a faulty command or script")
MODEL = Phrase("模型出错", "the model failed")
