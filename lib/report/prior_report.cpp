#include "report/prior_report.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "report/columns.h"

namespace wordlaws {
namespace {

// It may be far too small for a double.
std::string probability_text(double log_p) {
  if (log_p > -700) return format_real(std::exp(log_p));
  const double digits = log_p / std::numbers::ln10, exponent = std::floor(digits);
  return fmt::format("{:.9g}e{:.0f}", std::pow(10, digits - exponent), exponent);
}

Summary prior_summary(const FixedPrior& prior, const MessageSpace& space) {
  double mean = 0;
  for (int length = 1; length <= space.max_length; ++length) mean += length * std::exp(prior.log_length(length));
  Summary summary;
  summary.set("prior", prior.name());
  summary.set("length_penalty", Estimate<double>{prior.length_penalty(), "the gamma prior equals no length penalty"});
  summary.set("eta", Estimate<double>{prior.eta(), "the gamma prior is not an intermediate one"});
  summary.set("mean_length", mean);
  return summary;
}

}  // namespace

Report prior_report(const std::vector<std::string>& names, const MessageSpace& space) {
  std::vector<FixedPrior> priors;
  priors.reserve(names.size());
  for (const std::string& name : names) priors.emplace_back(name, space);
  const auto longest = static_cast<std::size_t>(space.max_length);
  return {.table =
              [=] {
                Table table{column_names(kPriorColumns), priors.size() * longest, [=](std::size_t row, RowWriter& out) {
                              const FixedPrior& prior = priors[row / longest];
                              out.count(row % longest + 1)
                                  .verbatim(probability_text(prior.log_length(static_cast<int>(row % longest + 1))));
                              if (priors.size() > 1) out.text(prior.name());
                            }};
                if (priors.size() > 1) table.columns.emplace_back("prior");
                return table;
              },
          .summary =
              [=] {
                Summary summary = priors.size() == 1 ? prior_summary(priors[0], space) : Summary();
                Json::Array each;
                for (const FixedPrior& prior : priors)
                  each.push_back(prior_summary(prior, space).json(/*with_version=*/false));
                if (priors.size() > 1) summary.set("priors", each);
                summary.set("alphabet", static_cast<std::uint64_t>(space.alphabet));
                summary.set("max_length", longest);
                summary.set("final_eos", std::string(kFinalEos.at(static_cast<std::size_t>(space.final_eos))));
                summary.set("log10_messages", space.log_size() / std::numbers::ln10);
                return summary;
              },
          .figure =
              [=] {
                Panel panel{fmt::format("Priors over lengths, A = {}, T = {}", space.alphabet, space.max_length),
                            {"length l"},
                            {"P(l)"},
                            Panel::kTopLeft};
                for (const FixedPrior& prior : priors) {
                  Series& line = panel.series.emplace_back(Series::kLine, prior.name(), panel.series.size());
                  for (int length = 1; length <= space.max_length; ++length)
                    line.add(length, std::exp(prior.log_length(length)));
                }
                return Figure{{panel}};
              }};
}

}  // namespace wordlaws
