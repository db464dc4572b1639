from datetime import timedelta

import pytest
from msgspec.structs import replace

from core.diary.open_items import same_subject, still_open
from core.store.tasks import Status, Task
from tests.kit import NIGHT, NOON


def task(line, status=Status.FAILED, *, at=NOON, messages=1, agent="main"):
    title, _, outcome = line.partition(" | ")
    entries = tuple(f"{title} {at} {number}" for number in range(messages))
    return Task(agent, at, at, "s1", entries[0], title, outcome, status, entries, messages, False)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("把销售周报发到飞书群 | 应用缺少发消息权限", "权限开好了，再发一次周报 | 周报已发到飞书群"),
        ("登录商城后台 | 需要你重新扫码", "扫码了 | 商城后台登录成功"),
        ("给官网换新证书 | 端口被占用", "再试试官网证书 | 已生效"),
        ("备份数据库 | 磁盘满了", "清理完磁盘了，重新备份数据库 | 完成"),
        ("Renew the certificate of the shop | Port 80 is closed", "Try renewing the certificate again | Renewed"),
        ("Send the weekly report to Feishu | No permission", "I granted the permission | Weekly report sent"),
        ("Deploy | The build failed", "deploy! | Live"),
        ("把店铺的资料备份一下 | 上传到 NAS 成功", "上传到 NAS 成功"),
    ],
)
def test_a_subject_is_known_again_in_other_words(earlier, later):
    assert same_subject(task(earlier), task(later))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("把销售周报发到飞书群 | 应用缺少权限", "把会议纪要发到飞书群 | 会议纪要已发到飞书群"),
        ("安装天气技能 | 下载超时", "安装日历技能 | 日历技能安装成功"),
        ("Install the weather skill | Timed out", "Install the calendar skill | The calendar skill is installed"),
        ("Send the weekly report to Feishu | No permission", "Send the meeting notes to Feishu | Sent to Feishu"),
        ("Back up the shop's database | The disk is full", "What is the weather like? | Sunny"),
    ],
)
def test_like_wording_about_another_thing_is_another_subject(earlier, later):
    assert not same_subject(task(earlier), task(later))


def test_one_agent_does_not_settle_what_another_left_open():
    assert not same_subject(task("Renew the certificate"), task("Renew the certificate", agent="ops"))


def test_work_that_goes_on_past_midnight_settles_itself():
    late = task("Draft the third chapter | Still writing", at=NIGHT + timedelta(minutes=10))
    early = task("Shorten the ending | Saved", Status.DONE, at=NIGHT + timedelta(minutes=20))
    assert still_open([late, early], (), early.end) == []


def test_of_a_busy_day_only_what_the_owner_worked_on_is_carried():
    done = [task(title, Status.DONE, messages=4) for title in ("Sort photos", "Book flights", "Pay rent")]
    tasks = [*done, task("Move the server | No disk", messages=9), task("Play music | No speaker")]
    assert [item.text for item in still_open(tasks, (), NIGHT)] == ["Move the server", "Play music"]
    assert [item.text for item in still_open(tasks, (), NIGHT + timedelta(days=1))] == ["Move the server"]


def test_a_task_that_broke_off_is_dropped_once_the_owner_has_moved_on():
    broken, morrow = task("Move the server | stopped half-way"), NIGHT + timedelta(days=1)
    later = [task(title, Status.DONE, at=NIGHT) for title in ("Sort photos", "Book flights", "Pay rent")]
    assert len(still_open([broken, *later[:2]], (), morrow)) == 1
    assert still_open([broken, *later], (), morrow) == []


def test_even_a_failure_with_a_reason_is_dropped_after_many_other_tasks():
    failed = replace(task("Move the server | No disk", messages=5), answer="s1-0")
    later = [task(f"Errand{letter}", Status.DONE, at=NIGHT) for letter in "abcdefgh"]
    assert len(still_open([failed, *later[:7]], (), NIGHT + timedelta(days=1))) == 1
    assert still_open([failed, *later], (), NIGHT + timedelta(days=1)) == []
