"""Work for credit: deadlines, scores, extensions and timed exams."""
