# Runs OPUS Miner once, and prints the seconds of that call, which includes reading the file.
# Arguments: a file of baskets, and a file for the self-sufficient itemsets, one a line.
suppressMessages(library(opusminer))

args <- commandArgs(trailingOnly = TRUE)
separator <- if (endsWith(args[1], ".dat")) " " else ","
sink(nullfile())
seconds <- system.time(found <- opus(args[1], k = 10000, sep = separator))[["elapsed"]]
sink()
writeLines(as.character(found$itemset[found$self_sufficient]), args[2])
cat(sprintf("%f\n", seconds))
