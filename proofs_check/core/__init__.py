"""The trusted core. It alone makes the verdicts proved, refuted, undefined and vacuous.

Nothing here searches. Read it in this order: terms, goals, claims, balls, field, normal, laws,
arithmetic, limits, rules, calculus, replay, points, verdicts, analysis, matrices.
"""
