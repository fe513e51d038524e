# Prints the rules of a PMML document as arules reads them, one a line: read_pmml.R DOCUMENT

rules <- arules::read.PMML(commandArgs(trailingOnly = TRUE)[1])
side <- function(items) vapply(arules::LIST(items), paste, "", collapse = ",")
measures <- arules::quality(rules)[c("support", "confidence", "lift", "leverage", "affinity")]
cells <- c(
  list(side(arules::lhs(rules)), side(arules::rhs(rules))),
  lapply(measures, sprintf, fmt = "%.17g"),
  list(arules::info(rules)$ntransactions)
)
writeLines(do.call(paste, c(cells, sep = "|")), useBytes = TRUE)
