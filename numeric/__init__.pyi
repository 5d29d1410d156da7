from .kernels.matrix import kernel_matrix as kernel_matrix
from .kernels.norm import norm_b as norm_b
