from app.accounts import passwords


def test_details_are_tidied_as_on_a_roster(client):
    client.post("/account", data={"first_name": " Ada\u202e\n King ", "email": "\u200bA@x.org "})
    assert (client.user.first_name, client.user.email) == ("Ada King", "a@x.org")


def test_an_address_must_be_one_address(client):
    assert "not an email address" in client.post("/account", data={"email": "a,b@x.org"}).text


def test_a_password_matches_however_its_accents_are_typed():
    assert passwords.matches(passwords.hash_of("café au lait"), "cafe\u0301 au lait")
