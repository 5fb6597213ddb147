# Trains R's kohonen online on a square Gaussian map whose radius ends at 1, and prints its seconds and then its prototypes.
#
# usage: kohonen_map.R ROWS.f64 COLUMNS SIDE EPOCHS SEED

library(kohonen)

arguments <- commandArgs(trailingOnly = TRUE)
file <- arguments[1]
numbers <- as.integer(arguments[2:5])
rows <- matrix(readBin(file, "double", file.size(file) / 8), ncol = numbers[1], byrow = TRUE)
side <- numbers[2]
set.seed(numbers[4])
grid <- somgrid(side, side, "rectangular", neighbourhood.fct = "gaussian")
seconds <- system.time(map <- som(rows, grid, rlen = numbers[3], radius = c(side / 2, 1), keep.data = FALSE))[["elapsed"]]
cat(seconds, t(getCodes(map)), "\n")
