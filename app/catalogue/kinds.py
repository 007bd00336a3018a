"""The kinds of exercise that take an answer."""

from grader.folder import Kind

KIND_NAMES = {
    Kind.CODE: "Code exercises",
    Kind.WRITTEN: "Written questions",
    Kind.QUIZ: "Quiz questions",
}
