#include "language/dumps/given_arrays.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "language/dumps/egg_arrays.h"

namespace wordlaws {

RawDump dump_of_arrays(Array messages, const Array& meanings) {
  const bool has_meanings = !meanings.shape.empty();
  if (has_meanings && meanings.rows() != messages.rows()) throw Error("the messages and the meanings differ in number");
  Language language = language_from({.messages = std::move(messages)});
  const std::size_t block = one_hot_block(meanings);
  for (std::size_t i = 0; has_meanings && i < meanings.rows(); ++i) {
    language.utterances[i].meaning =
        block > 0 ? joined(winners(meanings.row(i), block)) : fmt::format("{}", fmt::join(meanings.row(i), ","));
  }
  // Symbols that stand alone have no EOS.
  const RawDump::Zero zero = language.eos ? RawDump::kByPlace : RawDump::kStated;
  return {"arrays", zero, Weighting::kUniform, {std::move(language)}};
}

}  // namespace wordlaws
