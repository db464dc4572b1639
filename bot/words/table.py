"""Words that mean much the same. What the examples teach about one word of a row holds for the others too.

`_` is a space, and an English word stands for all of its forms. A row's name is its mark in `weights.txt`, so run
`python -m bench.words --write` after a change.
"""

ALIKE = {
    "COST": """词元 用量 花销 花费 费用 开销 成本 消耗 额度 账单 烧钱 花钱 费钱 烧了 花了 耗了 用了多少 贵不贵 最贵
        花多少 埋单 经费 偷啃 token cost spend spent burn usage credits bill expensive pricey damage money dollars
        expense expenditure consume consumption""",
    "APPROVE": """确认 审核 审批 待审 待定 拍板 点头 过目 表态 拿主意 拿不准 不确定 候选 问我 等我 等着我 要我
        需要我 定夺 请示 批准 批示 同意 决定 发话 裁决 把关 核实 我定 我选 我挑 我批 我审 拿不定 不肯定 建议 提议
        approve approval review confirm sign_off unsure queue decide decision look_over ask_me on_me my_ok my_input
        authorise authorize consent verdict validate suggestion proposal yes_or_no yes_no thumbs_up say_so my_okay
        my_opinion my_call go_ahead green_light accept blessing""",
    "UNFINISHED": """待办 没做 没办 没干 没弄 没搞 没完 没处理 没解决 没收尾 未完 未做 未办 未处理 还剩 还差 还欠
        剩啥 烂尾 遗留 悬着 欠着 拖着 挂着 卡着 卡住 落下 尾巴 积压 半截 一半 坑 跟进 要做 要办 该干 该做 手头
        剩余任务 未了 未结 未竟 没结 没了结 没交 手尾 未搞 欠 压着 搁着 搁置 要赶 还得 待处理 事项 ddl todo to_do
        loose_ends plate unfinished outstanding left pending hanging stuck blocked remain overdue backlog half_done
        in_progress wip follow_up incomplete open_items open_tasks open_loops still_open tasks chores undone
        dangling not_finished havent_finished not_done havent_done havent_got need_to_do gotta_do have_to_do
        needs_doing never_finished open_jobs""",
    "NEWS": """新闻 资讯 头条 新鲜事 热点 热搜 热门 快讯 早报 晚报 大事 业界 行业 科技 圈 外面 大模型 瓜 时事 时讯
        报道 业内 外界 产业 大厂 人工智能 新模型 新版 新品 发布 前沿 新动态 新东西 news headlines trending tech
        hacker hn stories world industry worth_reading announce released launch bulletin buzz papers current_affairs
        ai model articles breakthrough""",
    "RULES": "规则 规矩 rules",
    "LESSONS": "经验 教训 lessons",
    "HISTORY": "历史 操作记录 修改记录 改动记录 history recent_changes",
    "JOBS": "定时任务 scheduled_jobs",
    "MEMORY": """记忆 小本 脑子 档案 记的 存的 笔记 本子 记事本 底档 条目 资料 脑袋 memory brain notes on_file
        your_head notebook recollections records""",
    "KNOWS": """记得 记了 记着 记住了 记下了 存了 存着 了解 知道 印象 攒了 记录了 装了 know stored saved memorized
        hold written_down about_me""",
    "ALL": "全部 所有 全都 逐条 清单 列表 列出 列一 罗列 一览 everything all list dump enumerate recite full",
    "HEALTH": """在线 活着 挂了 坏了 崩了 死机 宕机 掉线 罢工 正常 状态 故障 运行 运转 在跑 在工作 没反应 没动静
        没收到 没发 没推 健康 体检 卡死 趴窝 好使 没声 连着 连线 连接 报错 出错 出问题 有问题 自检 冇收到 status
        alive running online offline broken dead crash healthy health properly ping frozen operating fault error
        glitch you_down working_ok still_working it_working you_working you_ok all_ok everything_ok something_wrong
        gone_wrong connected diagnostic""",
    "HELP": """帮助 功能 命令 指令 教程 教我 教教 用法 菜单 说明 指南 新手 上手 怎么用 咋用 如何用 怎么使用 如何使用
        怎么玩 咋玩 不会用 能干 能做 会干 会做 会啥 会什么 干嘛的 干啥的 本事 介绍 攻略 技能 怎么操作 如何操作
        怎么设 怎么调 怎么关 如何关 咋说 什么意思 啥意思 点用 入门 不会弄 从何下手 用处 help commands instructions
        guide manual menu features tutorial options capable cheat_sheet confused can_you_do how_do_i how_does how_to
        cmds tour ropes functions explain teach how_can_i what_can turn_off settings get_started who_are_you 你是谁""",
    "MORE": """继续 下一页 下页 翻页 往下 更多 其余 剩下的 余下 后面 接着 再来 然后呢 还有吗 还有呢 展开 完整 more
        continue go_on next the_rest keep_going carry_on cut_off""",
    "DID": """干了 做了 忙了 搞了 弄了 整了 干啥 干嘛 忙啥 忙什么 忙些 做什么 干什么 做咗 整啥 搞啥 忙活 干活 发生
        搬砖 摸鱼 偷懒 做过 干过 做啲 干的活 happen up_to get_done got_done work_on accomplish productive busy slack
        went_on went_down miss been_doing was_doing were_doing did_they achieve""",
    "SUMMARY": """日记 日报 总结 汇报 汇总 回顾 小结 简报 战报 战况 战绩 业绩 报告 复盘 流水账 产出 成果 收获 表现
        进展 进度 工作量 概况 摘要 概要 纪要 日志 情形 省流 盘点 总览 diary recap rundown summary summarize
        summarise sum_up digest report overview highlights roundup round_up journal entry progress activity lowdown
        gist tldr brief catch_me_up fill_me_in up_to_speed writeup write_up synopsis nutshell debrief big_picture
        catch_up""",
    "WEEK": """周报 周总结 周记 周刊 一周 整周 七天 七日 几天 成个星期 成个礼拜 week weekly wkly seven_days
        several_days few_days""",
    "FIND": """搜 查找 查询 查查 查一 查下 找找 找一 找下 检索 翻翻 搜寻 搵 关键词 翻出 翻一下 search find look_up
        look_for dig_up locate dig_out rummage hunt trace retrieve anything_on anything_about something_about""",
    "WHICH": """来着 哪个 哪家 哪里 哪儿 哪天 在哪 放哪 什么时候 啥时候 几点 几号 周几 是多少 是什么 是啥 是谁
        叫什么 叫啥 为什么 为啥 说过 提过 聊过 何处 何时 几楼 几时 边度 点解 哪位 哪种 哪款 当初 上回 上次 以前
        which where when who why recall mention remind_me last_time did_i did_we""",
    "CHAT": """谢 辛苦 晚安 早安 休息 睡 哈哈 吃饭 拜拜 再见 不错 厉害 真棒 靠谱 天气 心情 笑死 加油 累 困 饿 烦
        开心 高兴 下雨 好冷 好热 可爱 愉快 快乐 好看 好吃 了不起 真好 真快 好棒 无聊 打招呼 唔该 呜呜 嘿嘿 嘻嘻 难受
        thank cheers haha lol nice great good_night good_morning good_bot bye love lovely brilliant weather tired
        sweetheart wonderful marvellous beautiful amazing awesome clever smart funny bored sleepy hungry ugh aww wow
        cute rain sunny goodnight""",
    "UNDO": """撤销 撤回 撤了 撤掉 恢复 还原 复原 回滚 回退 退回 改回 变回 加回 找回 换回 弄回 放回 按错 点错 删错
        误删 误操作 手滑 反悔 后悔 不该 不小心 上一步 撤 退一步 退掉 收回 收返 变返 取消 不作数 不算数 原样 原来的
        先前的 倒回 回到 undo revert rollback roll_back ctrl_z undelete reverse restore it_back that_back go_back
        didnt_mean by_mistake accident retract reinstate recover rewind annul cancel put_back bring_back take_back
        as_it_was how_it_was like_before previous second_thoughts""",
    "TIDY": """清理 整理 收拾 打扫 梳理 精简 瘦身 清一 清清 合并 去重 大扫除 断舍离 归拢 压缩 清洗 理理 理一 清扫
        优化 tidy clean cleanup dedupe dedup declutter prune trim merge consolidate organize organise housekeeping
        clear_out sort_out weed sweep compact condense straighten streamline maintenance thin_out spring_clean
        arrange""",
    "CLUTTER": """重复 过期的 过时的 没用的 多余 冗余 垃圾 乱 臃肿 矛盾 太多 重覆 重样 啰嗦 陈旧 陈年 失效 过期
        意思一样 duplicates dupes junk stale mess clutter bloat repeat doubles redundant obsolete garbage rubbish
        messy old_stuff same_thing contradict cruft""",
    "KEEP": """记住 记一下 记下 记一笔 记上 记好 记牢 牢记 记着点 记个 别忘 不要忘 备忘 备注 存一下 记一记 记低
        存一条 加条 加一条 存上 存起来 存个 留个底 添一笔 写进 刻进 不能忘 莫忘 不许忘 登记 remember dont_forget
        never_forget in_mind make_a_note take_note note_that jot write_down for_the_record future_reference fyi rmbr
        save_this save_that store_this note_this note_down hang_on_to hold_on_to memorise register not_forget""",
    "ALWAYS": "以后 今后 往后 下次 每次 一律 永远 都要 都用 别再 from_now_on going_forward in_future always never",
    "CHANGE": """改成 改为 改到 改一下 改下 换成 换为 换到 挪到 调到 调成 变成 更新 更正 纠正 修改 修正 应该是
        现在是 其实是 而是 订正 改做 改返 调整 替换 改口 改过来 change update correct correction fix amend edit
        replace swap switch should_be should_say is_now alter modify revise reword rename tweak adjust overwrite
        substitute rewrite make_that instead""",
    "WRONG": """不对 记错 写错 打错 搞错 弄错 有误 变了 换了 改了 错了 写反 变动 搬家 换人 wrong incorrect typo
        outdated out_of_date anymore no_longer mistake mistaken misspelt""",
    "FINISHED": """搞定 完成了 办完 做完 弄完 搞完 干完 写完 办好 弄好 修好 办妥 处理完 处理好 解决了 完事 了结 结了
        勾掉 划掉 销掉 打勾 打个勾 勾了 交了 付了 完毕 搞掂 了了 了却 拿下 结案 办结 勾去 做掉 已办 已交 已完成
        标成完成 不用再催 不用催 ✅ done finished completed sorted handled resolved dealt_with taken_care tick cross
        mark close paid submitted booked renewed settled wrapped_up seen_to strike_off check_off posted""",
    "DELETE": """删 忘掉 忘记 忘了吧 去掉 拿掉 抹掉 抹了 扔掉 扔了 丢掉 清掉 清除 移除 作废 不要了 别记 不用记
        不要记 别再记 不用留 别留 除去 注销 撇了 弄走 别存 不用存 不必再记 不必记 不留 销毁 忘了它 forget delete
        remove erase scrap scratch scrub ditch nuke wipe purge strike unlearn drop bin rid_of unsave discard dispose
        expunge throw_away throw_out take_out stop_remembering del""",
    "LEAVE": """别删 不要删 不用删 不许删 别改 不要改 不用改 别撤 不用撤 不要撤 别动 dont_delete
        do_not_delete dont_remove dont_change do_not_change dont_undo no_need_to_undo leave_it""",
    "THAT_ONE": "那条 这条 那一条 这一条 那句 那项 the_one that_one bit_about thing_about note_about",
    "SHARE": "共享 分享 同步 share",
    "THEY": "它们 他们 你们 大家 助手 机器人 小龙虾 agents bots assistants they team everyone",
}
