"""Pure comparisons of a returned value with an expected one.

Each returns what is wrong, in words for the learner, or `None` if nothing is. Returned values come
from untrusted code, so no check may raise because of one.
"""
