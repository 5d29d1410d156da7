"""The trusted core. It alone makes the verdicts proved, refuted, undefined and vacuous.

Nothing here searches. Any proof, rule or witness may be proposed: if it is built from the declared types,
it leads to a true verdict or to an exception. Python itself cannot stop code that patches these modules.

Read in this order: terms, goals, claims, balls, field, arithmetic, normal, laws, limits, rules, calculus,
replay, points, verdicts, analysis, matrices. `work` only counts and remembers.
"""
