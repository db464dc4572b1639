"""The words that point to each command in a chatty message, wherever in it they stand.

Each command has three lists: sure, likely and faint clues. A clue is a pattern in which `_` is a space and `~` a few
characters of any kind. An English clue begins at the start of a word. TIME and AGENT stand where the message named
one, and it ends in ASKS or TELLS. `chat` is small talk or a mere statement.
"""

_WHAT = "[了过的]?[些点]?(?:什么|啥|嘛|哪些)(?!时候|样)"

READING = {
    "diary": (
        rf"""[干做忙搞弄整]{_WHAT}.*(?:TIME|AGENT) (?:TIME|AGENT).*(?:[干做忙搞弄整]|发生){_WHAT} 日记 日报 diary
        (?:been|got|get|was|were)_up_to\b catch_me_up fill_me_in up_to_speed i_miss recap rundown""",
        rf"""[干做忙搞弄整写聊]{_WHAT} TIME 发生 nutshell sum_up 捋 [干做][活事] 干得 忙不忙 产出 汇[总报] 总结 回顾
        小结 简报 战[况果绩] 流水账 搬砖 摸鱼 偷懒 工作量 表现 成果 收获 动[静态] 进[展度] 报告 [得的][怎咋]么?样
        过得 (?<=TIME)_*的_*(?:\W|TELLS|ASKS) entry round-?up summar digest in_brief highlights
        (?:get|got|gotten)_done work(?:ed|ing)?_on happened(?!_to|_with) went_(?:on|down) report look_back overview
        accomplish productive busy slack(?:ing|ed) do_any (?:go|went)(?=_*TIME) activity brief log\b(?!_in)
        write-?up lowdown gist tl;?dr""",
        r"""AGENT 它们|他们|大家|agents|\bthey\b|everyone 情况 [怎咋]么?样 [发念给报说讲]~[我下遍听] [看瞅瞧] 顺利
        记录 补 错过 story|deal\b ^\S{0,3}_*(?=TIME_*(?:TELLS|ASKS)) did\b do(?:ne|ing)\b go(?:ing)?\b
        send|show|give|see\b|read|need update anything""",
    ),
    "week": ("周报 周总结 weekly 一周的", "", ""),
    "usage": (
        r"""tokens?(?!~(?:过期|失效|放|在哪|是什么|是啥|expire|stored|is_|for_(?:the|git))) 用量
        (?:AGENT|TIME).*[花烧费废用耗]~多少[钱前] how_much.*(?:cost|spen[dt]|burn).*(?:AGENT|TIME)
        how_much.*AGENT.*(?:cost|spen[dt]|burn) costing_me (?:damage|bill|cost|花销|花费|费用|开销).*(?:TIME|AGENT)
        (?:TIME|AGENT).*(?:花销|花费|[费废]用|开销)""",
        r"""[花烧费废耗][了掉]?我?~(?:多少|几) 用[了掉]多少 收[钱费] 成本 开销 [费废]用 花[费销] 消耗 额度 贵不贵
        [烧费]钱 [烧费]得 词元 最[贵费烧] expensive pricey costs?\b spen[dt] burn usage credits bill\b damage""",
        r"TIME AGENT|它们|他们|agents money|钱花 总共|一共|total|so_far api|模型 账单",
    ),
    "todo": (
        r"""待办
        (?:什么|啥|哪些|哪[几件]|多少|有没有|还有).{0,8}[没未]有?.?(?:[做办干弄搞完填结]|处理|解决|收尾|闭环|落实)
        还[剩差欠]~(?:什么|啥|哪|多少|几) [没未].?(?:完|完成|搞定)的 烂尾 遗留 to-?dos?\b to_do_list loose_ends
        my_plate unfinished outstanding open_(?:items|tasks|loops) left_(?:to_do|undone|over|hanging) what'?s_left
        still_(?:\w+_){0,3}(?:do|open|hanging|pending|done|finish)""",
        r"""[悬欠拖挂卡压等]着 卡住 落下 漏[了掉] 尾巴 没.?完 未.完 [要该得][做干办]~(?:什么|啥) ddl 积压 半截 半拉
        坑 [好完]了没 跟进 (?:never|not|n't|nt)_(?:\w+_){0,3}(?:finish|done|complet) pending hanging stuck blocked
        remain left\b overdue backlog half-?done in_progress wip\b (?:need|have|got|should)_(?:i_|to_)?do\b
        follow_up fail 失败 on_my_list""",
        r"还有|还没|还[要得]|still|yet 事|活|任务|tasks?|things|anything 哪些|啥|什么|what 剩",
    ),
    "review": (
        r"""[等要需待]~我.{0,3}(?:确认|审|核|批|拍板|点头|决定|定|过目|同意|回答|表态|拿主意|签|选)
        待(?:确认|审|批|定) [要想]问我
        my_(?:approval|sign-?off|ok|review|confirmation|decision|say|input|answer|call) questions?_for_me
        (?:to|wanna)_ask_me
        (?:me|i)_(?:need_|have_|should_)?(?:to_)?(?:ok|approve|confirm|review|sign_off|decide|look_over|weigh_in|answer)""",
        r"""拿不准 不确定 审[核批] 确认 拍板 等着?我 候选 approv review confirm unsure not_sure
        waiting_(?:on|for)_me queue""",
        r"有没有|有啥|有什么|哪些|anything|any\b 问题|questions 要不要记",
    ),
    "news": (
        r"""新闻(?![稿联]) 资讯 头条
        (?:ai|科技|模.|行业|圈|外面|业界|网上).{0,10}(?:新[鲜东动消进花闻玩]|大事|热点|瓜|动[态静向])
        news\b(?!_(?:on|about|from)_(?!ai|tech)) headlines
        (?:new|happen|going_on|latest|hot).{0,24}_(?:ai|tech|world|hn)\b""",
        r"""新鲜事 world|圈 热[点搜榜门] [早快晚]报 大事 圈 业界 值得[看读] trending worth_reading hacker
        product_hunt tech\b stories""",
        r"ai\b anything 科技|行业 新|new\b|latest 外面|世界|world",
    ),
    "list": (
        r"""(?:记[了住得着下]+|存[了着]|知道|了解)(?:关于)?我?的?[些点]?(?:什么|啥|哪些|多少)(?!时候)
        [记存][住下]?的~[全都] (?:所有|全部|现有|长期)的?记忆 记忆~(?:清单|列表|列|有(?:什么|啥|哪些))
        对我~(?:了解|印象) (?:know|remember\w*|got|have|saved|stored|learn\w+)_(?:\w+_)?(?:about|on)_me\b
        (?:everything|all|what|things)_you(?:'?ve)?_(?:\w+_)?(?:remember|know|saved|stored|kept)\w*\b(?!_about|_on)
        ^(?:show_|list_)?(?:me_)?(?:all|everything|全部|所有)_*TELLS""",
        r"""记忆 小本 脑子 你[都到底]*[记存][了的着] 关于我 列[出一个给] 清单 档案 memories
        your_(?:memory|notes|brain|head) on_file dump""",
        r"全部|所有|都|all\b|everything [看康瞧瞅]|show|see\b|list 哪些|啥|什么|what",
    ),
    "status": (
        r"""你~(?:[在再]线|活着|挂了|坏[了掉]|死了|.机了?|掉线|正常|罢工|在[跑运工动])
        (?:系统|一切|运行|运转)~(?:正常|还好|状[态况]|没问题) (?:日记|日报|推送)~[不没]有?(?:[发法来推到]|收到)
        没收到~(?:日记|日报|推送) [宕死当岩]机 got_nothing health_?check ^still_(?:up|alive|running|working)
        (?:you|everything|things|system|this_thing|bot)_(?:still_|all_)?(?:up(?!_to)|alive|running|working(?!_on))
        (?:you|everything|things|system|this_thing|bot)_(?:still_|all_)?(?:online|broken|down|dead|ok|healthy)
        (?:didn'?t|never|haven'?t|no)_(?:get|got|receive|diary).{0,16}(?:diary|TIME)""",
        r"""[挂死崩寄]了 坏[了掉] [宕死当]机 没[动反][静应] 没收到 正常 状态 活着 故障 出问题 运[行转] 吱一?声 健康
        体检 罢工 掉线 status broken alive crash got_nothing properly in_order dead\b health offline""",
        r"你|you\b 是不是|还|still 系统|一切|system|everything 咋没|怎么没",
    ),
    "help": (
        r"""你[都还到底究竟]*[能会](?:帮我)?[干做]?些?点?(?:什么|啥|嘛|哪些)
        (?:你|这个?|东西|玩意儿?|机器人)[要该]?(?:怎么|咋|如何)(?:使?用|玩) (?:什么|啥|哪些)(?:功能|命令|指令|本事)
        (?:功能|命令|指令)~[哪那]些 介绍~自己 自我介绍 使用(?:说明|教程|方法|指南) 说明书 不太?会用
        [能以][问跟对和]你~(?:什么|啥)
        what_(?:\w+_){0,3}(?:can|could|do|should)_(?:you|i)_(?:\w+_)?(?:do|ask|say|type)\b
        how_(?:\w+_){1,3}(?:use_(?:you|this)|(?:this|you)(?:_\w+)?_works?) commands capable_of cheat_?sheet""",
        r"""教程 教教?我 新手|萌新 用法 功能 [指命]令 帮助 菜单 [怎咋]么?[用玩说] 不[太]?[会懂] 干[嘛啥什]么?[用的]
        第一次用 上手 help\b(?!_me_\w) instructions guide manual tutorial new_(?:here|to_this) confus lost\b
        该说(?:什么|啥) options good_for explain how_does""",
        r"你|you\b 这个|this\b 怎么|咋|how\b",
    ),
    "more": (
        r"""下一?页 再来[几点一些] 其余 [剩余][下余]的?(?:部分|内容|呢) 后面的?呢 接着[说发来] the_rest next_page
        keep_going carry_on show_more""",
        r"""继续 往下 更多 就这[点些] 没[说发]完 然后呢 还有[吗呢没么] 完整 展开 more\b continue go_on
        is_that_(?:all|it) cut_off""",
        r"^.{0,8}(?:TELLS|ASKS)",
    ),
    "search": (
        r"还是没 [搜查找]一?[下找查搜] 搜 search look_?up dig_up",
        r"""来着 哪[个家里儿天一] 在哪 放哪 什么时候|啥时候 几[点号月] (?:周|礼拜|星期)几 是多少 是(?:什么|啥|谁)
        叫(?:什么|啥) 为什么|为啥 找不[到着] (?<![别要])忘了 我忘 [记想]不[住得起清] 记得.+[吗不么] [说提聊]过 which
        where when\b who\b why\b forgot (?:n't|nt)_(?:remember|recall) remind_me_wh find\b mention
        (?:did|have)_(?:i|we)_(?:ever|say|decide|pick|tell)
        what(?:'s|_is|_was)_(?:my|our|the_(?!story|damage|news|status|latest))""",
        r"上次|之前|以前|那个|last_time 关于(?!我)|about_(?!me)",
    ),
    "chat": (
        "",
        r"""谢 辛苦 晚安 早安 休息 睡[觉了] 哈哈 溜了 [吃干]饭 拜拜 再见 不错 厉害 真[棒好乖行] 靠谱 天气 心情 笑死
        加油 thank cheers haha lol\b nice great good_(?:night|morning|job|bot) night\b bye love_you lovely brilliant
        (?:nice|good|great)_(?:work|one) got_home 累|困|饿|烦 开心|高兴 下雨 好[冷热] weather tired""",
        "",
    ),
}
# Whatever these lead to is shown first, and waits for a yes.
CHANGING = {
    "undo": (
        r"""撤[销回] (?:恢复|还原|回滚)(?:\W|TELLS|ASKS|[一回吧啊成到刚上原]) [回退]到(?:刚|上一|之前|原)
        [改退撤变弄加找放换还]回[去来] [按点删]错 手滑 [不别]该删 反悔 刚~(?:不算|取消|作废) 当我没说 undo revert
        un-?delete reverse_(?:that|it|the) didn'?t_mean
        (?:put|bring|take|change|get|roll|have|want)_(?:\w+_){1,3}back\b(?!_to_me|_up) shouldn'?t_have
        (?:way|how)_it_was""",
        r"""恢复 还原 后悔 误[删操] 不小心 上一[步版] 原[样来]的? 退回 by_(?:mistake|accident) accident restore
        oops|whoops wrong_one go_back""",
        r"刚|just|last 错|mistake",
    ),
    "cleanup": (
        r"""去个?重 大扫除 断舍离
        (?:记忆|记的|存的|脑子|笔记).{0,16}(?:重复|乱|太多|.理|收拾|精简|瘦身|臃肿|矛盾|打架|清一|捋)
        (?:.理|收拾|精简|打扫|捋|清一?[下清])~(?:记忆|脑子) de-?dup duplicates dupes declutter clear-?out
        spring_clean housekeeping ^(?:clean|清理)_*TELLS
        (?:clean|prune|trim|tidy|consolidate|organi[sz]e|sort_out).{0,20}(?:memor|notes)""",
        r"""重复 过[期时]的 没用的 冗余 清理|清一?[下清] 收拾|打扫|整理|梳理 合并 乱 tidy clean mess clutter bloat
        junk stale repeat merge prune old_stuff""",
        r"记忆|memor 好多|太多|一堆|lots?_of",
    ),
    "remember": (
        "",
        r"""记[住死牢着好] 给我记 以后|今后|往后 下次 记得(?!.*ASKS) from_now_on going_forward in_(?:the_)?future
        fyi heads_up""",
        r"一律|都要|都用|每次|永远|别再|always|never 过敏|生日|喜欢|allergic|birthday|prefer",
    ),
    "edit": (
        "",
        r"""不是.+是 [记写搞弄]错 不对 改 [更跟]新 更正|纠正 换了|变了|搬家?了 现在[是用住叫] wrong update correct
        change moved actually typo""",
        r"那一?条|这条|记的|你记|you_(?:have|got|wrote) 应该|should 现在|now\b not\b",
    ),
    "done": (
        "",
        r"""(?<![没未])[办做弄搞干修交写缴付买订][完好妥过掉][了啦] 已经?[签交缴付办发] 关[闭掉] 不用再?[挂管提催]
        挂着干 [交缴签续付]了 完事 了结 done\b finished sorted fixed paid submitted booked signed renewed handled
        close\b""",
        r"[这那]一?[件项] 待办|list\b 已经|早就?|already 可以|can\b",
    ),
    "forget": (
        r"不想让你 rather_you_(?:did|not)",
        r"""删 忘[掉了]吧 不[用要必]~[记留存] 不要了 不用了 不[算作]数 过时 不想让你记 hold_on_to no_longer not_true
        any_?more rather_you (?:n't|nt|not)_(?:\w+_){0,3}(?:keep|stor|remember) out_of_date lose\b""",
        r"那一?条|这条|that_(?:one|bit|note) 记忆|memory|about 关于",
    ),
    "share": ("", "", ""),
}
