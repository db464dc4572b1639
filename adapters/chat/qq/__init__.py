"""QQ's official bots, through nonebot2's driver and its QQ adapter."""
