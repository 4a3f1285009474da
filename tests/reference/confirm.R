# Confirmatory models from lavaan. Run from the repository's root.
suppressMessages(library(lavaan))
tests <- read.csv("public/samples/holzinger.csv")
bfi <- read.csv("public/samples/bfi.csv")
three <- "visual =~ x1 + x2 + x3\ntextual =~ x4 + x5 + x6\nspeed =~ x7 + x8 + x9"
two <- "agree =~ A1 + A2 + A3 + A4\nneuro =~ N1 + N2 + N3 + N4"
items <- c(paste0("A", 1:4), paste0("N", 1:4))

fitted <- function(data, request) {
  ordinal <- identical(request$estimator, "wlsmv")
  missing <- if (ordinal || identical(request$missing, "listwise") || !anyNA(data[items[items %in% names(data)]])) "listwise" else "ml"
  cfa(request$model, data, estimator = toupper(c(request$estimator, "ml")[1]), missing = missing, ordered = if (ordinal) items,
      group = request$group, group.equal = c(request$equal, ""), group.partial = c(request$partial, ""))
}

indices <- function(fit) {
  all <- fitMeasures(fit)
  scaled <- function(name) unname(all[if (paste0(name, ".scaled") %in% names(all)) paste0(name, ".scaled") else name])
  found <- list(chiSquare = scaled("chisq"), df = scaled("df"), cfi = scaled("cfi"), tli = scaled("tli"), rmsea = scaled("rmsea"),
                rmseaLower = scaled("rmsea.ci.lower"), rmseaUpper = scaled("rmsea.ci.upper"), srmr = unname(all["srmr_bentler_nomean"]),
                unscaledChiSquare = unname(all["chisq"]), aic = unname(all["aic"]), bic = unname(all["bic"]))
  Filter(Negate(is.na), found)
}

estimates <- function(fit, operator) {
  raw <- parameterEstimates(fit)
  standard <- standardizedSolution(fit)
  keep <- raw$op == operator
  unname(Map(function(...) list(...), name = trimws(paste(raw$lhs, sub("~1", "~ 1", raw$op), raw$rhs))[keep], estimate = raw$est[keep],
             standardError = raw$se[keep], standardized = standard$est.std[keep], standardizedError = standard$se[keep]))
}

case <- function(file, ..., robust = FALSE) {
  request <- list(...)
  fit <- fitted(if (file == "bfi") bfi else tests, request)
  expected <- list(fit = indices(fit), loadings = estimates(fit, "=~"))
  if (robust) expected$fit$robust <- as.list(setNames(fitMeasures(fit, paste0(c("cfi", "tli", "rmsea", "rmsea.ci.upper"), ".robust")), c("cfi", "tli", "rmsea", "rmseaUpper")))
  list(file = file, request = request, expected = expected)
}

difference <- function(restricted, wider) {
  table <- lavTestLRT(wider, restricted)
  list(test = list(chiSquare = table[2, "Chisq diff"], df = table[2, "Df diff"]))
}

invariance <- function(file, added, ...) {
  request <- list(...)
  fits <- lapply(0:length(added), function(n) fitted(if (file == "bfi") bfi else tests, c(request, list(equal = added[seq_len(n)]))))
  steps <- lapply(seq_along(fits), function(i) c(list(fit = indices(fits[[i]])), if (i > 1) list(difference = difference(fits[[i]], fits[[i - 1]]))))
  means <- Filter(function(mean) mean$standardError > 0 && !sub(" .*", "", mean$name) %in% c(names(tests), items), estimates(fits[[match("intercepts", added) + 1]], "~1"))
  list(file = file, request = request, expected = list(steps = steps, latentMeans = means))
}

plain <- cfa(three, tests)
best <- head(modificationIndices(plain, sort. = TRUE), 5)
loadings <- lavInspect(plain, "std")$lambda
correlations <- abs(cor(tests[paste0("x", 1:6)]))
within <- function(rows) mean(correlations[rows, rows][lower.tri(diag(3))])

jsonlite::write_json(list(
  versions = list(lavaan = format(packageVersion("lavaan"))),
  confirm = list(
    ml = case("holzinger", model = three),
    mlr = case("holzinger", model = three, estimator = "mlr", robust = TRUE),
    labels = case("holzinger", model = "visual =~ NA*x1 + a*x2 + a*x3 + x9\ntextual =~ x4 + x5 + 0.9*x6\nspeed =~ x7 + x8 + x9\nvisual ~~ 1*visual + 0*speed\nx2 ~~ x7"),
    secondOrder = case("holzinger", model = paste(three, "g =~ visual + textual + speed", sep = "\n")),
    bifactor = case("holzinger", model = "g =~ x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + x9\ntextual =~ x4 + x5 + x6\nspeed =~ x7 + x8 + x9\ng ~~ 0*textual + 0*speed\ntextual ~~ 0*speed"),
    partial = case("holzinger", model = three, group = "school", equal = I(c("loadings", "intercepts")), partial = I(c("x3 ~ 1", "visual =~ x2"))),
    fiml = case("bfi", model = two),
    fimlMlr = case("bfi", model = two, estimator = "mlr"),
    fimlMlrByGroup = case("bfi", model = two, estimator = "mlr", group = "gender"),
    wlsmv = case("bfi", model = two, estimator = "wlsmv", robust = TRUE)
  ),
  invariance = list(
    mlr = invariance("holzinger", c("loadings", "intercepts", "residuals"), model = three, group = "school", estimator = "mlr"),
    fiml = invariance("bfi", c("loadings", "intercepts", "residuals"), model = two, group = "gender"),
    wlsmv = invariance("bfi", c("thresholds", "loadings", "intercepts"), model = two, group = "gender", estimator = "wlsmv")
  ),
  details = list(
    fit = list(gfi = unname(fitMeasures(plain, "gfi_lisrel")), criticalN = unname(fitMeasures(plain, "cn_05")),
               normalWls = list(chiSquare = lavTest(plain, "browne.residual.nt.model")[[2]]$stat)),
    modifications = unname(Map(function(...) list(...), name = paste(best$lhs, best$op, best$rhs), index = best$mi, change = best$epc)),
    group = list(rSquared = unname(lavInspect(plain, "r2")), factorCorrelations = unname(unclass(lavInspect(plain, "cor.lv"))),
                 ave = unname(colSums(loadings^2) / 3), compositeReliability = unname(colSums(loadings)^2 / (colSums(loadings)^2 + 3 - colSums(loadings^2)))),
    htmt = mean(correlations[1:3, 4:6]) / sqrt(within(1:3) * within(4:6)),
    crossLoading = difference(plain, cfa(paste(three, "visual =~ x9", sep = "\n"), tests))
  )
), "tests/reference/confirm.json", auto_unbox = TRUE, digits = 5)
