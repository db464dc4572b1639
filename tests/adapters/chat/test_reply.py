from pathlib import Path

from adapters.chat.reply import Button, Item, Reply, Section


def test_sections_are_parted_by_a_blank_line_and_empty_ones_are_left_out():
    agent = Section("main", lines=["3 chats"], sections=[Section("Done", items=["Filed invoices"]), Section()])
    reply = Reply("Monday", sections=[Section(), agent]).followed_by(Section(lines=["Good night"]))
    assert reply.text == "Monday\n\nmain\n3 chats\nDone\n- Filed invoices\n\nGood night"


def test_numbered_items_carry_their_details_under_them():
    questions = Section("Your call", items=[Item("Use port 80", ["Was: port 8080"]), "Use pnpm"], numbered=True)
    assert Reply(sections=[questions]).text == "Your call\n1. Use port 80\n   Was: port 8080\n2. Use pnpm"


def test_json_holds_the_text_the_buttons_the_picture_and_the_data():
    reply = Reply("Week", {"days": 7}, buttons=(Button("Yes", "confirm k3"),), picture=Path("week.png"))
    assert reply.as_json() == {
        "ok": True,
        "text": "Week",
        "buttons": [{"label": "Yes", "command": "confirm k3"}],
        "image": "week.png",
        "days": 7,
    }
