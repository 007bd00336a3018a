from app.api import learning, teaching
from app.api.access import blueprint

__all__ = ["blueprint", "learning", "teaching"]
