"""The eigenvalues of L_k where they are known, for the kernel exp(−‖x − x′‖²/σ²)."""

from sympy import Symbol, besseli, exp, sqrt

from theory.bound.symbols import alpha, mu

sigma = Symbol("sigma")  # the kernel's width
tau = Symbol("tau")  # the standard deviation of normal inputs
j = Symbol("j")  # 0, 1, 2, ...

# a is the sum of this over the eigenfunctions.
a_term = alpha**2 / sqrt(mu)

# Uniform on the unit circle: cos jθ and sin jθ share this eigenvalue.
z = 2 / sigma**2
circle_eigenvalue = exp(-z) * besseli(j, z)

# N(0, τ²): the eigenfunctions are (c/p)^(1/4) (2ʲj!)^(−1/2) exp(−(c − p)x²) Hⱼ(√(2c)·x).
p = 1 / (4 * tau**2)
q = 1 / sigma**2
c = sqrt(p**2 + 2 * p * q)
R = q / (p + q + c)
normal_eigenvalue = (1 - R) * R**j
