# Times dig_associations of nuggets, once for each line of input.
# Arguments: a table, the method, the t-norm, the longest antecedent and the least confidence.
options(cli.progress_show_after = Inf)
suppressMessages(library(nuggets))

args <- commandArgs(trailingOnly = TRUE)
breaks <- if (args[2] == "dummy") NULL else 3
predicates <- partition(read.csv(args[1]), .method = args[2], .breaks = breaks)
search <- function() {
  dig_associations(
    predicates,
    t_norm = args[3], max_length = as.integer(args[4]),
    min_support = 0.02, min_confidence = as.numeric(args[5]), threads = 2L
  )
}

input <- file("stdin", "r")
while (length(readLines(input, n = 1)) > 0) {
  seconds <- system.time(found <- nrow(search()))[["elapsed"]]
  cat(sprintf("%f %d\n", seconds, found))
  flush(stdout())
}
