# Trains a map with R's kohonen, by its parallel mode if the rule is batch. map_job.py has the arguments and the output.

library(kohonen)

arguments <- commandArgs(trailingOnly = TRUE)
doubles <- function(file) readBin(file, "double", file.size(file) / 8)
side <- as.integer(arguments[3])
start <- matrix(doubles(arguments[2]), nrow = side^2, byrow = TRUE)
rows <- matrix(doubles(arguments[1]), ncol = ncol(start), byrow = TRUE)
set.seed(as.integer(arguments[7]))

began <- Sys.time()
map <- som(
  rows, somgrid(side, side, "rectangular", neighbourhood.fct = "gaussian"),
  mode = c(online = "online", batch = "pbatch")[[arguments[4]]],
  dist.fcts = c(euclidean = "sumofsquares", manhattan = "manhattan")[[arguments[5]]],
  rlen = as.integer(arguments[6]), radius = c(side / 2, 1), init = start,
  keep.data = FALSE, normalizeDataLayers = FALSE
)
cat(as.numeric(Sys.time() - began, units = "secs"), t(getCodes(map)), "\n")
