"""The paper's experiment: four classifiers compared on its data sets, or on the user's."""
