"""Who may call each route, with a request that succeeds for them.

A key is an operation's id. Clients are generated from these, so they never change.
`$name` is an id from `Course.ids`, or `$email`, the caller's own. Rows are called from the top
down, so one that ends something goes after those that need it.
"""

from dataclasses import dataclass
from functools import partial

from tests.service.access.population import item
from tests.service.people import PASSWORD


@dataclass(frozen=True)
class Row:
    who: str
    path: str
    """Under /api/v1, if the route is."""
    body: dict | bytes | None = None
    gives: int | None = None
    """The rightful caller's status, if it is no 2xx."""


anyone = partial(Row, "anyone")
learner = partial(Row, "learner")  # anyone who is signed in, about their own things
owner = partial(Row, "owner")  # only the learner whose ids these are
admin = partial(Row, "admin")

SIGN_IN = {"email": "$email", "password": PASSWORD}
NEW_USER = {"email": "new@example.com", "password": PASSWORD}
ANSWER = {"id": "0b9c1f0e-7c53-4c0b-8f0e-5d1f3a6f2b71", "question_id": "$question"}
OFFLINE_ANSWER = ANSWER | {"answered_at": "2030-03-01T12:00:00Z"}
LESSON = {"topic": "Nets", "markdown": "They have layers."}
SHEET = b"Question,A,B,Answer\nWhich?,This,That,A\n"

ROWS = {
    "check_health": anyone("/healthz"),
    "check_readiness": anyone("/readyz"),
    "sign_up": anyone("/accounts", NEW_USER),
    # The link is spent: it made the admin of this database.
    "create_first_admin": anyone("/setup", NEW_USER | {"setup_token": "$setup"}, gives=403),
    "sign_in": anyone("/tokens", SIGN_IN),
    "sign_in_browser": anyone("/tokens/cookie", SIGN_IN),
    "get_account_options": anyone("/account-options"),
    "request_reset": anyone("/password-resets", {"email": "$email"}, gives=409),  # no mail here
    "reset_password": anyone(
        "/password-resets/redeem", {"reset_token": "$reset", "password": PASSWORD}
    ),
    # Study
    "get_question": owner("/questions/$question"),
    "take_hint": owner("/questions/$question/hints"),
    "get_hints": owner("/questions/$question/hints"),
    "report_question": owner("/questions/$question/report", {"comment": "Unclear."}),
    "undo_answer": owner("/answers/$answer/undo"),
    "submit_answer": owner("/answers", ANSWER),
    "get_next_review": learner("/reviews/next"),
    "start_practice": owner("/practice", {"bank": "$bank"}),
    "list_answers": learner("/answers"),
    "list_cards": learner("/cards"),
    "update_card": owner("/cards/$bank/q1", {"buried": True}),
    "reset_card": owner("/cards/$bank/q1/reset"),
    "list_mistakes": learner("/mistakes"),
    "get_today": learner("/today"),
    "get_progress": learner("/progress"),
    "start_catch_up": learner("/catch-up", {"days": 7}),
    "stop_catch_up": learner("/catch-up"),
    "make_pack": learner("/packs", {"size": 2, "keep": ["$question"]}),
    "upload_answers": learner("/answers/batch", {"answers": [OFFLINE_ANSWER]}),
    "list_changes": learner("/changes"),
    "run_neuron": learner("/playground/neuron", {"inputs": [1], "weights": [2], "bias": 3}),
    "run_descent": learner("/playground/descent", {"learning_rate": 0.5}),
    "run_network": learner("/playground/network", {"hidden_layers": 1, "units": 1}),
    # Exams
    "get_plan": owner("/enrolments/$bank/plan?exam_on=2030-04-01"),
    "list_tests": learner("/tests"),
    "get_test": owner("/tests/$test"),
    "respond_in_test": owner("/tests/$test/questions/$test_question", {"flagged": True}),
    "finish_test": owner("/tests/$test/finish"),
    "start_test": owner("/tests", {"bank": "$bank", "length": 1}),
    # Banks
    "list_families": learner("/families"),
    "list_banks": learner("/banks"),
    "get_bank": owner("/banks/$bank"),
    "get_syllabus": owner("/banks/$bank/syllabus"),
    "join_bank": owner("/enrolments/$bank", {}),
    "leave_bank": owner("/enrolments/$bank"),
    "create_bank": admin("/banks", {"slug": "another", "title": "Another"}),
    "update_bank": admin("/banks/$bank", {"published": True}),
    "list_items": admin("/banks/$bank/items"),
    "create_item": admin("/banks/$bank/items", item("new", "q9")),
    "get_item": admin("/banks/$bank/items/q1"),
    "replace_item": admin("/banks/$bank/items/q1", item("edited", "q1")),
    "retire_item": admin("/banks/$bank/items/q1", {"retired": True}),
    "save_lesson": admin("/banks/$bank/lessons", LESSON),
    "preview_item": admin("/previews", item("new", "q9")),
    "preview_lesson": admin("/previews/lesson", LESSON),
    "preview_sheets": admin("/previews/sheets", SHEET),
    "import_bank": admin("/banks/$bank/imports", SHEET),
    "export_bank": admin("/banks/$bank/export"),
    "get_statistics": admin("/banks/$bank/statistics"),
    "get_class_view": admin("/banks/$bank/class"),
    "list_reports": admin("/banks/$bank/reports"),
    "close_report": admin("/reports/$report", {"closed": True}),
    # Accounts
    "list_users": admin("/users"),
    "add_user": admin("/users", NEW_USER | {"email": "added@example.com"}),
    "update_user": admin("/users/$user", {"role": "learner"}),
    "issue_reset": admin("/users/$user/password-reset"),
    "list_devices": learner("/me/devices"),
    "revoke_device": owner("/me/devices/$device"),
    "change_password": learner(
        "/me/password", {"current_password": PASSWORD, "new_password": PASSWORD}
    ),
    "get_me": learner("/me"),
    "update_me": learner("/me", {"new_per_day": 5}),
    "export_my_data": learner("/me/export"),
    "sign_out": learner("/tokens/current"),
    # Whoever has the code is no outsider, so Bob is given one that opens a bank with no secrets.
    "join_by_code": learner("/enrolments", {"join_code": "$open_code"}),
    "delete_me": learner("/me", {"password": PASSWORD}),
}
