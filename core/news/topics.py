"""Words of the news in both languages, since Chinese owners read English sources."""

from core.wording import Phrase

# An interest that is one of a group is met by any of it.
SAME = """
    ai, artificial intelligence, 人工智能, machine learning, 机器学习, llm, 大模型;
    llm, language model, 大模型, 大语言模型, gpt; agent, agentic, 智能体; open source, 开源; startup, 创业, 初创;
    funding, 融资; indie hacker, 独立开发, side project, 副业; security, 安全, vulnerability, 漏洞; privacy, 隐私;
    database, 数据库; programming, coding, 编程; frontend, 前端; backend, 后端; robot, robotics, 机器人;
    chip, semiconductor, 芯片, 半导体; game, gaming, 游戏; ecommerce, 电商; automation, 自动化; productivity, 效率;
    design, 设计; crypto, bitcoin, 加密货币, 比特币; blockchain, 区块链; investing, 投资; marketing, 营销;
    cloud, 云计算; self hosted, 自托管; electric vehicle, 电动车; space, 航天; health, 健康; education, 教育;
    apple, 苹果
"""
# For a story that meets no interest. The first with the most words in it names it.
CATEGORIES = {
    Phrase("AI", "AI"): "ai, llm, gpt, agent, neural, machine learning, openai, 人工智能, 大模型, 智能体",
    Phrase(
        "安全", "Security"
    ): "security, vulnerability, breach, exploit, malware, cve, privacy, 安全, 漏洞, 泄露, 隐私",
    Phrase("开发", "Software"): "python, rust, javascript, linux, compiler, database, api, library, framework, code, "
    "open source, 开源, 编程, 框架, 数据库, 代码",
    Phrase(
        "商业", "Business"
    ): "startup, funding, revenue, acquire, ipo, market, saas, pricing, 创业, 融资, 收购, 营收, 电商",
    Phrase("硬件", "Hardware"): "chip, gpu, cpu, robot, battery, phone, laptop, 芯片, 手机, 机器人, 电池, 硬件",
    Phrase(
        "科学", "Science"
    ): "research, scientist, physics, biology, climate, nasa, quantum, 研究, 科学, 物理, 航天, 量子",
}
OTHER = Phrase("其他", "Other")
