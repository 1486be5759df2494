"""From a scheme to formulas in its operations. Counting knows no prices."""
