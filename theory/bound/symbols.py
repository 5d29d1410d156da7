"""The letters of the paper.

They carry no assumptions, because SymPy tells `Symbol("m", positive=True)` from `Symbol("m")`: with one,
`D.subs("m", 10)` would silently do nothing. `HYPOTHESES` says what values they take.
"""

from sympy import Symbol

lam = Symbol("lam")  # λ, the regularisation parameter
m = Symbol("m")  # the sample size
b = Symbol("b")  # ‖K − I‖∞
a = Symbol("a")  # ‖L_k^(−1/4) f_ρ‖²
M = Symbol("M")  # the bound on |y|
C_k = Symbol("C_k")  # max(1, sup |k|), eq. 11
c_v = Symbol("c_v")  # the constant of eq. 10
delta = Symbol("delta")  # the probability that a bound fails
v = Symbol("v")  # v*, the positive root of eq. 10
s = Symbol("s")  # √λ

mu = Symbol("mu")  # an eigenvalue of L_k
mu_max = Symbol("mu_max")  # the largest of them
alpha = Symbol("alpha")  # the coefficient of f_ρ on that eigenvalue's eigenfunction
u = Symbol("u")  # μ/λ
kappa = Symbol("kappa")  # an eigenvalue of K
scale = Symbol("scale")  # the factor on the Parzen sum (1/m) Σ yᵢk(xᵢ,·)
norm_f = Symbol("norm_f")  # ‖f_ρ‖
bias = Symbol("bias")  # ‖(scale·L_k − I) f_ρ‖

HYPOTHESES = (m >= 1, b >= 0, b <= m - 1, a > 0, M >= 1, C_k >= 1, c_v > 0, delta > 0, delta < 1, lam > 0)
