def sheets(admin, text, filename="quiz.csv"):
    return admin.post("/previews/sheets", content=text, params={"filename": filename})["items"]


def test_a_sheet_shows_its_headers_whether_or_not_they_are_recognised(admin):
    [unknown] = sheets(admin, "Week 1\nJuist,Vraag,Een,Twee\nB,Why?,So,Because\n")
    assert (unknown["header"], unknown["columns"]) == (2, None)
    assert unknown["rows"][1] == {"number": 2, "cells": ["Juist", "Vraag", "Een", "Twee"]}
    [known] = sheets(admin, "Answer,Question,A,B\nB,Why?,So,Because\n")
    assert known["columns"] == {"key": [1], "question": [2], "options": [3, 4]}
    assert sheets(admin, "Why? {=Because ~So}", "quiz.gift") == []


def test_an_empty_mapping_turns_a_column_off(admin):
    text = "Question,A,B,Answer,Topic\nWhy?,So,Because,B,Reasons\n"
    admin.post(
        "/banks/demo/imports", content=text, params={"filename": "a.csv", "column": "topic="}
    )
    assert [item["topic"] for item in admin.list("/banks/demo/items")] == [""]


def test_a_lesson_is_previewed_as_safe_html(admin):
    text = admin.post("/previews/lesson", {"topic": "Any", "markdown": "**b** <script>x</script>"})
    assert "<strong>b</strong>" in text["html"]
    assert "<script" not in text["html"]
