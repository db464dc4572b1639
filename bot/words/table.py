"""One row for each command: the words that point to it, wherever in a message they stand.

Clues are patterns with spaces between them. In a clue `_` is a space and `~` a few characters of any kind. An English
clue begins at the start of a word. TIME and AGENT stand where the message named one.
"""

from typing import NamedTuple


class Row(NamedTuple):
    command: str  # `diary` and `usage` become today, day or week; `chat` is small talk
    sure: str = ""  # one is enough
    likely: str = ""  # one is enough where the message speaks of nothing else
    faint: str = ""  # they only add to other clues
    verb: str = ""  # asks for a change; the words around it say of what


_WHAT = "[了过的]?[些点]?(?:什么|啥|嘛|哪些)(?!时候|样)"
_DOING = "[干做忙搞弄整]"

READING = (
    Row(
        "usage",
        sure=r"""tokens?(?!~(?:过期|失效|放|在哪|是什么|是啥|expire|stored|is_|for_(?:the|git))) 用量
        (?:AGENT|TIME).*(?:[花烧费废用耗]~多少[钱前]|花[销费]|[费废]用|开销) costing most_expensive
        how_much(?=.*(?:AGENT|TIME)).*(?:cost|spen[dt]|burn)
        (?:damage|bill|cost|花[销费]|费用|开销).*(?:TIME|AGENT)""",
        likely=r"""[花烧费废耗][了掉]?我?~(?:多少|几) 用[了掉]多少 收[钱费] 成本 开销 [费废]用 花[费销] 消耗 额度
        贵不贵 [烧费花]钱 钱花 [烧费]得 词元 最[贵费烧] expensive pricey costs?\b spen[dt] burn usage credits bill\b
        damage""",
        faint=r"TIME AGENT|它们|他们|agents money 总共|一共|total|so_far api|模型 账单|统计|使用|us(?:ed?|ing)\b",
    ),
    Row(
        "review",
        sure=r"""[等要需待]~我.{0,3}(?:确认|审|核|批|拍板|点头|决定|定|过目|同意|回答|表态|拿主意|签|选)
        待(?:确认|审|批|定) [要想]问我 my_(?:approval|sign-?off|ok|review|confirmation|decision|say|input|answer|call)
        questions?_for_me (?:to|wanna)_ask_me
        (?:me|i)_(?:need_|have_|should_)?(?:to_)?(?:ok|approve|confirm|review|sign_off|decide|look_over|answer)""",
        likely="""拿不准 不确定 审[核批] 确认 拍板 等着?我 候选 approv review confirm unsure not_sure queue
        waiting_(?:on|for)_me""",
        faint=r"有没有|有啥|有什么|哪些|anything|any\b 问题|questions 要不要记|需要|need",
    ),
    Row(
        "todo",
        sure=r"""手[头上]还有 还有[啥什么]*活 待办
        (?:什么|啥|咩|哪|多少|有没有|还有).{0,8}[没未]有?.?(?:[做办干弄搞完填结]|处理|解决|收尾|闭环|落实)
        还[剩差欠]~(?:什么|啥|哪|多少|几) [没未].?(?:完|完成|搞定)的 烂尾 遗留 to-?dos?\b to_do_list loose_ends
        my_plate unfinished outstanding open_(?:items|tasks|loops) left_(?:to_do|undone|over|hanging) what'?s_left
        still_(?:\w+_){0,3}(?:do|open|hanging|pending|done|finish) ^(?:my_)?tasks\W*$""",
        likely=r"""[悬欠拖挂卡压等]着 卡住 落下 漏[了掉] 尾巴 (?<!有)[没未]有?(?:.?完成?|[做办干弄搞]|处理|解决)
        剩(?![下余]的呢) (?:[要该需待]|[还我]得).{0,2}(?:[做干办]|处理) ddl 积压 半截 半拉 坑 [好完]了没 跟进 失败
        (?:never|not|\w+n'?t)_(?:\w+_){0,3}(?:finish|done|complet) pending hanging stuck blocked remain left\b overdue
        backlog half-?done in_progress wip\b (?:need|have|got|should)_(?:i_|to_)?do\b to_do\b needs_doing follow_up
        fail waiting 等我[处做办] on_my_list open\W*$ incomplete undone my_attention""",
        faint=r"""还有|还没|还[要得]|still|yet 事|活|任务|tasks?|things|anything 哪些|啥|什么|what
        明天|接下来|事项|[清列][单表]|list\b|items|(?:is|have|has|did)n""",
    ),
    Row(
        "news",
        sure=r"""新闻(?![稿联]) 资讯 头条 news\b(?!_(?:on|about|from)_(?!ai|tech)) headlines
        (?:ai|科技|模.|行业|圈|外面|业界|网上).{0,10}(?:新[鲜东动消进花闻玩]|大事|热点|瓜|动[态静向])
        (?:new|happen|going_on|latest|hot).{0,24}_(?:ai|tech|world|hn|openclaw)\b""",
        likely=r"""新鲜事 world|圈 热[点搜榜门] [早快晚]报 大事 业界 值得[看读] trending worth_reading hacker
        product_hunt tech\b stories in_ai\b""",
        faint=r"ai\b anything 科技|行业|技术 新|new\b|latest|top\b 外面|世界|world",
    ),
    Row("rule list", likely=r"规则|规矩|rules?\b", faint=r"[定立]|遵守|列表|list\b|follow|set\b"),
    Row("learn list", likely="经验|教训|lessons|learnings", faint=r"学到|列表|list\b|learn"),
    Row("history", likely="历史|(?:操作|修改|改动)记录|history|recent_changes", faint="操作|修改|记录|changes"),
    Row("job list", likely=r"定时任务|scheduled_jobs|schedule\b", faint=r"列表|list\b"),
    Row(
        "list",
        sure=r"""(?:记[了住得着下]+|存[了着]|知道|了解)(?:关于)?我?的?[些点]?(?:什么|啥|哪些|多少|几条)(?!时候)
        [记存][住下]?的~[全都] (?:所有|全部|现有|长期)的?记忆 记忆~(?:清单|列表|列|有(?:什么|啥|哪些))
        对我~(?:了解|印象) (?:know|remember\w*|got|have|saved|stored|learn\w+)_(?:\w+_)?(?:about|on)_me\b
        (?:everything|all|what|things)_you(?:'?ve)?_(?:\w+_)?(?:remember|know|saved|stored|kept)\w*\b(?!_about|_on)
        ^(?:show_|list_)?(?:me_)?(?:all|everything|全部|所有|看看)$""",
        likely=r"""记忆库? 小本 脑子 记[得住着下了过]|[你都]存[了的着]|记的 关于我 列[出一个给表] 清单 档案
        memor(?:y|ies) your_(?:memory|notes|brain|head) on_file dump what'?s_(?:saved|stored) ^list\b
        (?:you|u|AGENT)_(?:\w+_)?(?:remember|know|saved|stored|memori)""",
        faint=r"全部|所有|都|all\b|everything [看康瞧瞅]|show|see\b|list 哪些|啥|什么|what 信息|了解|里",
    ),
    Row(
        "status",
        sure=r"""你~(?:[在再]线|活着|挂了|坏[了掉]|死了|.机了?|掉线|正常|罢工|在[跑运工动])
        (?:系统|一切|运行|运转)~(?:正常|还好|状[态况]|没问题) (?:日记|日报|推送)~[不没]有?(?:[发法来推到]|收到)
        没收到~(?:日记|日报|推送) [宕死当]机 got_nothing health_?check ^still_(?:up|alive|running|working)
        (?:you|everything|things|system|this_thing|bot)_(?:still_|all_)?(?:up(?!_to)|alive|running|working(?!_on))
        (?:you|everything|things|system|this_thing|bot)_(?:still_|all_)?(?:online|broken|down|dead|ok|healthy)
        (?:didn'?t|never|haven'?t|no)_(?:get|got|receive|diary).{0,16}(?:diary|TIME)""",
        likely=r"""(?<![困累饿烦笑热冷])[挂死崩寄]了 坏[了掉] 没[动反][静应] 没收到 正常 状态 活着 故障 出问题 运[行转]
        在跑 在工作 吱一?声 健康 体检 罢工 掉线 status broken alive crash properly in_order dead\b health offline
        running working(?!_on) (?:everything|all)_(?:ok|good|fine|alright)""",
        faint=r"你|you\b 是不是|还|still 系统|一切|服务|system|everything 咋没|怎么没",
    ),
    Row(
        "help",
        sure=r"""你[都还到底究竟]*[能会](?:帮我)?[干做]?些?点?(?:什么|啥|嘛|哪些)
        (?:你|这个?|东西|玩意儿?|机器人)[要该]?(?:怎么|咋|如何)(?:使?用|玩) (?:什么|啥|哪些)(?:功能|命令|指令|本事)
        (?:功能|命令|指令)~[哪那]些 介绍~自己 自我介绍 使用(?:说明|教程|方法|指南) 说明书 不太?会用
        [能以][问跟对和]你~(?:什么|啥) ^你是(?:谁|什么|啥) (?:who|what)_are_you\W*$ commands capable_of cheat_?sheet
        what_(?:\w+_){0,3}(?:can|could|do|should)_(?:you|i)_(?:\w+_)?(?:do|ask|say|type)\b
        how_(?:\w+_){1,3}(?:use_(?:you|this)|(?:this|you|it)(?:_\w+)?_works?)""",
        likely=r"""教程 教教?我 新手|萌新 用法 功能 [指命]令 帮助 菜单 说明 (?:[怎咋]么?|如何)(?:使?用|玩|说|操作)
        不太?[会懂] 干[嘛啥什]么?[用的] [能会][做干] 有(?:什么|啥)用 第一次用 上手 该说(?:什么|啥) help\b(?!_me_\w)
        instructions guide manual menu features tutorial new_(?:here|to_this) confus lost\b options good_for explain
        how_does how_to_use""",
        faint=r"你|you\b 这个|this\b 怎么|咋|how\b 支持|need|available",
    ),
    Row(
        "more",
        sure="""下一?页 再来[几点一些] 其余 [剩余][下余]的?(?:部分|内容|呢) 后面的?呢 接着[说发来] the_rest next_page
        keep_going carry_on show_more""",
        likely=r"""继续 往下 更多 就这[点些] 没[说发]完 然后呢 还有[吗呢没么] 完整 展开 more\b continue go_on ^next
        is_that_(?:all|it) cut_off""",
        faint="^(?=.{0,8}$)",
    ),
    Row(
        "diary",
        sure=rf"""{_DOING}{_WHAT}.*(?:TIME|AGENT) (?:TIME|AGENT).*(?:{_DOING}|发生){_WHAT} 日记 日报 周报 周总结
        weekly(?=\W*$|_(?:report|summary|recap|digest|review|round)) ^\w{{2,6}}都?{_DOING}{_WHAT}[了呢呀啊?]*$
        ^what_did_\w+_do\W*$ diary (?:been|got|get|was|were)_up_to\b catch_me_up fill_me_in up_to_speed i_miss recap
        rundown""",
        likely=rf"""(?:{_DOING}|[写聊]|学到?){_WHAT} TIME 错过 出了?(?:什么|啥)(?:事|岔子|错) 发生 捋 [干做][活事] 干得
        忙不忙 产出 汇[总报] 总结 回顾 小结 简报 战[况果绩] 流水账 搬砖 摸鱼 偷懒 工作量 表现 成果 收获 动[静态]
        进[展度] 报告 [得的][怎咋]么?样 过得 ^AGENT nutshell sum_up entry round-?up summar digest in_brief highlights
        (?:get|got|gotten)_done work(?:ed|ing)?_on happen(?!ed_to|ed_with) went_(?:on|down) report look_back overview
        accomplish productive busy slack(?:ing|ed) do_any (?:go|went)(?=_*TIME) activity brief log\b(?!_in) write-?up
        lowdown gist tl;?dr journal progress (?:they|agents?)_(?:been_|get_)?do what'?s_new updates\b
        (?:the|my)_day\b""",
        faint=rf"""AGENT 它们|他们|大家|agents|they\b|everyone 情况 [怎咋]么?样|如何 [发念给报说讲]~[我下遍听] [看瞅瞧]
        ^\S{{1,3}}_*(?=TIME$) 顺利 记录 补 {_DOING}|[写聊]|完成|处理|[从到早上中下午晚]{{2}} story|deal\b did\b
        do(?:ne|ing)\b go(?:ing|ne)?\b|look send|show|give|see\b|read|need update
        anything|talk|discuss|learn|finish|work""",
    ),
    Row(
        "search",
        sure="还是没 [搜查找]一?[下找查搜] 搜 search look_?up dig_up",
        likely=r"""来着 哪[个家里儿天一] 在哪 放哪 什么时候|啥时候 几[点号月] (?:周|礼拜|星期)几 是多少
        是(?:什么|啥|谁) 叫(?:什么|啥) 为什么|为啥 找不[到着] (?<![别要])忘了 我忘 [记想]不[住得起清] 记得.+[吗不么]
        [说提聊]过 which where when\b who\b why\b forgot \w+n'?t_(?:remember|recall) remind_me_wh find\b mention
        (?:did|have)_(?:i|we)_(?:ever|say|decide|pick|tell)
        what(?:'s|_is|_was)_(?:my|our|the_(?!story|damage|news|status|latest))""",
        faint="上次|之前|以前|那个|last_time 关于(?!我)|about_(?!me)",
    ),
    Row(
        "chat",
        sure="(?:nice|good|great)_(?:work|job|one)",
        likely=r"""谢 辛苦 晚安 早安 休息 睡[觉了] 哈哈 溜了 [吃干]饭 拜拜 再见 不错 厉害 真[棒好乖行] 靠谱 天气 心情
        笑死 加油 累|困|饿|烦 开心|高兴 下雨 好[冷热] thank cheers haha lol\b nice great good_(?:night|morning|bot)
        night\b bye love_you lovely brilliant got_home weather tired""",
    ),
)
# Whatever these lead to is shown first, and waits for a yes.
CHANGING = (
    Row(
        "undo",
        sure=r"""撤[销回了掉] (?:恢复|还原|回滚|回退)(?:\W|$|[一回吧啊成到刚上原]) [回退]到(?:刚|上一|之前|原)
        [改退撤变弄加找放换还]回[去来] [按点删]错 手滑 [不别]该删 反悔 刚~(?:不算|取消|作废) 取消(?:刚|上一) 当我没说
        undo revert roll_?back ctrl.?z un-?delete reverse_(?:that|it|the) didn'?t_mean shouldn'?t_have
        (?:put|bring|take|change|get|roll|have|want)_(?:\w+_){1,3}back\b(?!_to_me|_up) (?:way|how)_it_was""",
        likely="""恢复 还原 后悔 误[删操] 不小心 上一[步版] 原[样来]的? 退回 by_(?:mistake|accident) accident restore
        oops|whoops wrong_one go_back""",
        faint="刚才?|just|last 错|mistake 操作|修改|改动",
    ),
    Row(
        "cleanup",
        sure=r"""去个?重 大扫除 断舍离 (?:[删去清][掉除了一]|合并)~(?:重复|过[期时]|没用|多余|垃圾)
        (?:重复|过[期时]|没用|多余)的~[删去清] (?:delete|remove|rid_of|clear)_(?:\w+_){0,2}(?:junk|stale)
        (?:记忆|记的|存的|脑子|笔记).{0,16}(?:重复|乱|太多|.理|收拾|精简|瘦身|臃肿|矛盾|打架|清一|捋)
        (?:.理|收拾|精简|打扫|捋|清一?[下清])~(?:记忆|脑子) de-?dup duplicates? dupes declutter clear-?out spring_clean
        clean_?up\W*$ housekeeping (?:clean|prune|trim|tidy|consolidate|organi[sz]e|sort_out).{0,20}(?:memor|notes)""",
        likely="""重复 过[期时]的 没用的 冗余 清理|清一?[下清] 收拾|打扫|整理|梳理|精简|瘦身 合并 乱 tidy clean mess
        clutter bloat junk stale repeat merge prune old_stuff""",
        faint="记忆|内存|memor 好多|太多|一堆|lots?_of",
    ),
    Row(
        "remember",
        verb=r"""(?:别|不要|不能|不许)忘[了记掉]?[啊哈哦呀]* 记死了? (?<!不)要记[住得] 备注一下 备忘
        (?:mark|note|码|存)一?下
        (?<![没不的用别要再忘日笔])(?<!想让你)记(?:住(?!的|了?[没吗])|一[下笔]哈?|下来?(?![的了])|着点?|好了?|[牢上]|个事)
        (?:don'?t|do_not|never)_forget\b (?<!not_)(?<!stop_)(?<!you_)(?<!need_to_)remember\b(?:_th(?:at|is)\b)?
        (?:keep|bear)_(?:\w+_)?in_mind (?:make_a|take)_note note_(?:that|down) for_(?:future_reference|the_record)
        (?:jot|write)_(?:\w+_)?down you_should_know just_so_you_know""",
        likely="""记[住死牢着好] 给我记 以后|今后|往后 下次 记得 from_now_on going_forward in_(?:the_)?future fyi
        heads_up""",
        faint="一律|都要|都用|每次|永远|别再|always|never 过敏|生日|喜欢|allergic|birthday|prefer",
    ),
    Row(
        "edit",
        verb=r"""[修更]?改[成为到做作] 换[成为到] [挪搬调移涨降][到成] 更[新正][成为] 变[成为]
        (?<=[条个])改(?![一下了]) (?<=..)改(?=\d) (?<=..)应该是
        (?:不是|不对|错了|变了|换了|改了).{0,16}?(?:应该是|现在是|其实是|而是|[,_]是) should_(?:be|say|read)\b
        (?:changed?|moved?|switch(?:ed)?|update[ds]?|correct)(?:_it|_that)?_to\b
        (?:wrong|any_?more|no_longer_\w+|not_\w+)\W+(?:it'?s|it_is)(?:_now|_actually)? is_(?:now|actually)\b""",
        sure=r"""(?:[更跟]新|更正|纠正|修改|改)一?下 [记写]错了 (?:update|fix|correct|amend)_(?:that|it|your)\b
        you_(?:have|got)_.{0,30}wrong ^that(?:'?s|_is)_wrong correction""",
        likely="""不是.+是 [搞弄]错 不对 改 [更跟]新 更正|纠正 换了|变了|搬家?了 现在[是用住叫] wrong update correct
        change moved actually typo""",
        faint=r"那一?条|这条|记的|你记|you_(?:have|got|wrote) 应该|should 现在|now\b not\b",
    ),
    Row(
        "done",
        verb=r"""[勾划销消]掉 [勾销]了 打个?勾 算?完成了 算(?:完成|完了|办完) 标.{0,3}(?:完成|办完) 搞定 闭环了
        结[案了] [办做弄搞干修交写][完好妥][了啦] 处理[完好掉] 解决了 已经?(?:完成|办|交|处理|解决)
        不用再?[提催跟盯办做管] check_?掉 (?:tick|check|cross|knock)(?:ed)?\b(?=.*\boff\b) off_(?:the|my)_(?:\w+_)?list
        mark\b(?=.*(?:done|complete|resolved))
        (?:is|are|been|'s|all|it|that)_(?:all_|now_|already_)?(?:done|sorted|finished|complete|fixed|handled|resolved)\b
        dealt_with taken_care_of close_(?:out|it|that|the)\b done$ ^(?:i'?m_)?done(?:_with|:)
        ^(?:i_|i'?ve_)?(?:just_|already_|finally_)?(?:finished|completed|handled)\b ^i_(?:already_)?did\b""",
        likely=r"""(?<![没未])[办做弄搞干修交写缴付买订][完好妥过掉][了啦] 已经?[签交缴付办发] 关[闭掉]
        不用再?[挂管提催] 挂着干 [交缴签续付]了 完事 了结 done\b finished sorted fixed paid submitted booked signed
        renewed handled close\b""",
        faint=r"[这那]一?[件项] 待办|list\b 已经|早就?|already 可以|can\b",
    ),
    Row(
        "forget",
        verb=r"""[忘删拿去清抹扔丢移][掉除] 删[了吧去] 删+$ ^删(?![错了]) ^忘[记了](?![^,]*了) 忘[了记]吧 忘了它
        扔了[吧它] 作废 可以忘 [不别][用要必]?[再在]?[记留存](?![得不])[着了住]* (?<=[条个])不要了
        (?:forget|delete|remove|erase|scrap|scratch|scrub|ditch|nuke|wipe|purge|strike|unlearn)\b ^drop\b get_rid_of
        (?:bin|drop)(?=_(?:it|that|the)\b) take(?=(?:_\w+){1,5}_out\b) stop_(?:remembering|keeping)
        (?:no_need|don'?t_(?:need|want_you)|no_longer_need|^don'?t|^do_not)(?:_to)?_(?:remember|keep|save)\w*""",
        sure="不想让你 rather_you_(?:did|not)",
        likely=r"""删 不[用要必]~[记留存] 不要了 不用了 不[算作]数 过时 hold_on_to no_longer not_true any_?more
        rather_you (?:\w+n'?t|not)_(?:\w+_){0,3}(?:keep|stor|remember) out_of_date outdated lose\b""",
        faint="那一?条|这条|that_(?:one|bit|note) 记忆|memory|about 关于",
    ),
    Row(
        "share",
        verb=r"""共享 (?:分享|同步)(?=给|出去) (?:让|告诉)(?:所有|其他|别的|每个).* share\b
        (?:all|other|every)_(?:\w+_)?agents?\b.{0,12}know\b""",
    ),
)
