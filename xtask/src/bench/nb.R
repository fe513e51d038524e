# Times arulesNBMiner's mining call, once for each line of input.
# Arguments: a file of baskets, k, a, n and the maximum length.
options(java.parameters = "-Xmx12g")
suppressMessages(library(arulesNBMiner))

args <- commandArgs(trailingOnly = TRUE)
separator <- if (endsWith(args[1], ".dat")) " " else ","
lines <- strsplit(readLines(args[1]), separator, fixed = TRUE)
items <- factor(unlist(lines))
incidences <- Matrix::sparseMatrix(as.integer(items), rep(seq_along(lines), lengths(lines)))
baskets <- as(incidences, "transactions")
rm(lines, items, incidences)
parameter <- new(
  "NBMinerParameter",
  pi = 0.99, theta = 0.5, k = as.numeric(args[2]), a = as.numeric(args[3]),
  n = as.integer(args[4]), minlen = 2L, maxlen = as.integer(args[5]), rules = FALSE
)

input <- file("stdin", "r")
while (length(readLines(input, n = 1)) > 0) {
  seconds <- system.time(found <- NBMiner(baskets, parameter))[["elapsed"]]
  # Java would otherwise collect its garbage while the next program is being timed.
  rJava::.jgc(R.gc = FALSE)
  cat(sprintf("%f %d\n", seconds, length(found)))
  flush(stdout())
}
