"""Table 1 of Zhang, Peng and Riedel (AAAI 2005), as printed."""

from typing import NamedTuple


class Printed(NamedTuple):
    """The errors of 3-NN, Parzen, RLS and the SVM, their deviations, and RLS's mean λ and barrier."""

    means: tuple[float, ...]
    deviations: tuple[float | None, ...]
    lam: float | None
    barrier: float | None


TABLE_1 = {
    "sonar": Printed((0.226, 0.210, 0.152, 0.135), (0.033, 0.021, 0.031, 0.043), None, None),
    "glass": Printed((0.088, 0.067, 0.058, 0.062), (0.028, 0.018, 0.019, 0.022), 0.005, 0.457),
    "creditcard": Printed((0.150, 0.159, 0.123, 0.130), (0.017, 0.021, 0.017, 0.016), 0.105, 0.526),
    "heart-c": Printed((0.188, 0.187, 0.180, 0.180), (0.024, 0.023, 0.022, 0.020), 0.023, 0.542),
    "heart-h": Printed((0.235, 0.194, 0.212, 0.214), (0.053, 0.028, 0.039, 0.029), 2.045, 0.456),
    "iris": Printed((0.068, 0.080, 0.083, 0.048), (0.027, 0.028, 0.041, 0.018), 8.010, 0.101),
    "ionosphere": Printed((0.170, 0.150, 0.063, 0.061), (0.019, 0.022, 0.018, 0.016), 0.000, 0.518),
    "thyroid": Printed((0.052, 0.048, 0.029, 0.028), (0.023, 0.024, 0.013, 0.020), 2.00, 0.546),
    "letter": Printed((0.006, 0.005, 0.002, 0.002), (0.002, 0.001, 0.002, 0.001), 6.00, 0.084),
    "pima": Printed((0.274, 0.265, 0.240, 0.243), (0.018, 0.019, 0.016, 0.023), 0.006, 0.656),
    "cancer-w": Printed((0.027, 0.037, 0.027, 0.033), (0.007, 0.009, 0.007, 0.007), 0.005, 0.263),
    "cancer": Printed((0.321, 0.271, 0.276, 0.286), (0.030, 0.010, 0.020, 0.019), None, None),
    "catdog": Printed((0.411, 0.362, 0.118, 0.084), (None, None, None, None), 0.000, 0.464),
}
