# Runs MAVE, with its defaults, on tables written by the accuracy or benchmark page.
#
#     Rscript mave.R TABLE.csv ...
#
# Each table has a header, and the response in its last column. For each one, prints a line
# of JSON: the CPU seconds to fit and choose K, that K, and the directions for each K up to 4.
library(MAVE)

for (path in commandArgs(trailingOnly = TRUE)) {
  table <- as.matrix(read.csv(path))
  X <- table[, -ncol(table)]
  y <- table[, ncol(table)]
  time <- system.time(fit <- mave.dim(mave(y ~ X, method = "meanMAVE")))
  result <- list(
    seconds = time[["user.self"]] + time[["sys.self"]],
    K = fit$dim.min,
    directions = lapply(seq_len(min(4, ncol(X))), function(K) unname(coef(fit, K)))
  )
  cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA), "\n")
}
