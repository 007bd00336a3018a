from app.practice import rules


def test_a_withheld_exercise_says_why_and_is_not_suggested(client, install, monkeypatch):
    first = install("sqdist")
    install("inertia")
    assert "Start: Squared distances" in client.get("/").text
    monkeypatch.setattr(rules, "_withholders", [lambda _: {first.id: "It is in your homework."}])
    page = client.get("/").text
    assert "It is in your homework." in page
    assert "Start: Inertia" in page
