#include "io/scan.h"

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/scan.cpp"
#include <hwy/foreach_target.h>

#include "core/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordlaws::HWY_NAMESPACE {

std::uint64_t count_line_feeds(std::string_view text) {
  const auto is_line_feed = [](ByteVector v) HWY_ATTR { return hn::Eq(v, hn::Set(ByteTag(), '\n')); };
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += 64) {
    count += hwy::PopCount(mask_of(text.data() + at, is_line_feed) & first_bits(text.size() - at));
  }
  return count;
}

std::uint32_t* find_edges(std::string_view text, std::uint32_t* edges) {
  const auto is_white = [](ByteVector v) HWY_ATTR {
    const ByteTag d;
    const auto past_controls = hn::SaturatedSub(hn::Sub(v, hn::Set(d, '\t')), hn::Set(d, '\r' - '\t'));
    return hn::Or(hn::Eq(v, hn::Set(d, ' ')), hn::Eq(past_controls, hn::Zero(d)));
  };
  std::uint64_t carry = 0;
  for (std::size_t at = 0; at <= text.size(); at += 64) {
    const std::uint64_t inside = ~mask_of(text.data() + at, is_white) & first_bits(text.size() - at);
    edges = append_positions(edges, inside ^ (inside << 1 | carry), at);
    carry = inside >> 63;
  }
  return edges;
}

}  // namespace wordlaws::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordlaws {

std::uint64_t count_lines(std::string_view text) { return WL_CHOOSE_SIMD(count_line_feeds)(text); }

void find_tokens(std::string_view text, Buffer<std::uint32_t>& edges) {
  edges.clear();
  if (!text.empty()) edges.extend_to(WL_CHOOSE_SIMD(find_edges)(text, edges.room(text.size() + 1)));
}

}  // namespace wordlaws
#endif
