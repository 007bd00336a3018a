import sqlalchemy as sa

from app.accounts.links import digest
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Token, User, new_secret

MAX_TOKENS = 50
PREFIX = "centroid_"  # so that a secret scanner can know one


def held_by(user: User) -> list[Token]:
    return list(db.session.scalars(sa.select(Token).filter_by(user_id=user.id).order_by(Token.id)))


def issue(user: User, name: str) -> str:
    """The secret, of which only a hash is stored."""
    secret = PREFIX + new_secret()
    with writing(user):
        if len(held_by(user)) >= MAX_TOKENS:
            raise Refused(f"You can hold at most {MAX_TOKENS} tokens. Revoke one first.")
        db.session.add(Token(user_id=user.id, name=name, token_hash=digest(secret)))
    return secret


def revoke(user: User, token_id: int) -> None:
    with writing():
        db.session.execute(sa.delete(Token).filter_by(id=token_id, user_id=user.id))


def holder(secret: str) -> User | None:
    return db.session.scalar(sa.select(User).join(Token).filter_by(token_hash=digest(secret)))
