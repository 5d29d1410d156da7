"""Reads LaTeX back by the conventions of print, apart from the code that wrote it, and finds its value."""

import re

import mpmath

NOISE = r"\\(?:begin|end)\{aligned\}|\\\\|&|\\quad|\\[,!]|\\(?:left|right|bigg[lr])(?![a-z])"
FUNCTIONS = {r"\ln": mpmath.log, r"\exp": mpmath.exp, r"\tanh": mpmath.tanh}
CLOSING = {"(": ")", "{": "}", r"\lvert": r"\rvert"}
ENDS_A_PRODUCT = {"+", "-", "/", ",", ")", "}", r"\}", r"\rvert", ""}


class Reading:
    """Juxtaposition binds tighter than a slash, and `ln x y` is ln(xy), as a reader would take them."""

    def __init__(self, tex, values):
        text = re.sub(NOISE, " ", tex).replace(r"\mathbin{\hat{}}", "^")
        # Spaces do not show in a formula, so digits on both sides of one make a single number.
        text = re.sub(r"\^(\d)", r"^{\1}", text)
        self.tokens = ["", *reversed(re.findall(r"\\[A-Za-z]+|\\.|[\d.][\d. ]*|\S", text))]
        self.values = {"e": mpmath.e, r"\pi": mpmath.pi, **values}
        self.value = self.sum()
        assert self.tokens == [""], tex

    def accept(self, *tokens):
        return self.tokens.pop() if self.tokens[-1] in tokens else None

    def sum(self):
        total = -self.quotient() if self.accept("-") else self.quotient()
        while sign := self.accept("+", "-"):
            total += self.quotient() * (1 if sign == "+" else -1)
        return total

    def quotient(self):
        value = self.product()
        return value / self.product() if self.accept("/") else value

    def product(self):
        value = self.power()
        while self.tokens[-1] not in ENDS_A_PRODUCT:
            self.accept(r"\cdot", r"\times")
            value *= self.power()
        return value

    def power(self):
        base = self.atom()
        return base ** self.atom() if self.accept("^") else base

    def atom(self):
        token = self.tokens.pop()
        if token in CLOSING:
            value = self.sum()
            assert self.accept(CLOSING[token])
            return abs(value) if token == r"\lvert" else value
        if token == r"\frac":
            return self.atom() / self.atom()
        if token == r"\sqrt":
            return mpmath.sqrt(self.atom())
        if token in FUNCTIONS:
            exponent = self.atom() if self.accept("^") else 1
            return FUNCTIONS[token](self.atom() if self.tokens[-1] == "(" else self.product()) ** exponent
        if token in (r"\min", r"\max"):
            items = []
            while self.accept(r"\{", ","):
                items.append(self.sum())
            assert self.accept(r"\}")
            return min(items) if token == r"\min" else max(items)
        return mpmath.mpf(token.replace(" ", "")) if token[0].isdigit() else self.values[token]
