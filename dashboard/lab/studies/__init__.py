"""The sections that run on request. Each is a `Study`: its fields, and the `StudyRun` they make."""
