"""`todo` and `done`."""

from core.wording import Phrase

TODO = Phrase("还没办完的事（只看不写）", "What failed or still waits; writes nothing")
DONE = Phrase("把一件没办完的事标为办完", "Mark an open item as done")
AN_ITEM = Phrase("todo 里 # 后面的编号，或标题里的几个字", "The id after # in todo, or a few words of the title")

OPEN = Phrase("还有 {count} 件没办完", "{count:item is|items are} open")
NOTHING_OPEN = Phrase("事情都办完了。", "Nothing is open.")
NOT_ALL_READ = Phrase("有些对话没读到，可能还有没办完的事。", "Some chats could not be read, so more may be open.")
HOW_TO_CLOSE = Phrase("办完了或不用办了：{program} done {id}", "Done, or no longer needed? {program} done {id}")
CLOSED = Phrase("✅ 办完了：{title}", "✅ Done: {title}")
WHICH_ITEM = Phrase(
    "有 {count} 件符合。请用 {program} done 编号 指定一件：", "{count} items match. Name one with {program} done ID:"
)
NO_SUCH_ITEM = Phrase(
    "没办完的事里没有「{query}」。{program} todo 会列出它们。",
    'No open item matches "{query}". {program} todo lists them.',
    chat=Phrase(
        "没办完的事里没有「{query}」。说「待办」可以看全部。",
        "No open item matches “{query}”. Say “todo” to see them all.",
    ),
)
