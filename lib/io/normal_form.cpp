#include "io/normal_form.h"

#include <unicode/normalizer2.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace wordlaws {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";
// ICU orders combining marks by insertion, which is quadratic, so a cluster of more bytes than this is ordered first.
constexpr std::size_t kLongCluster = 256;

const icu::Normalizer2& nfc() {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2& instance = *icu::Normalizer2::getNFCInstance(status);
  return instance;
}

std::string without_byte_order_marks(std::string_view text) {
  std::string kept;
  for (std::size_t at = 0; !text.empty(); text.remove_prefix(std::min(text.size(), at + kByteOrderMark.size()))) {
    at = std::min(text.find(kByteOrderMark), text.size());
    kept += text.substr(0, at);
  }
  return kept;
}

// Appends the characters decomposed, and with each run of marks in the order of their combining classes.
void append_in_canonical_order(const std::vector<UChar32>& characters, std::string& out) {
  std::vector<UChar32> parts;
  icu::UnicodeString own;
  for (const UChar32 c : characters) {
    if (nfc().getDecomposition(c, own) == 0) own = c;
    for (std::int32_t i = 0; i < own.length(); i = own.moveIndex32(i, 1)) parts.push_back(own.char32At(i));
  }
  const auto class_of = [](UChar32 c) { return nfc().getCombiningClass(c); };
  for (auto begin = parts.begin(); begin != parts.end();) {
    const auto end = std::find_if(begin + 1, parts.end(), [&](UChar32 c) { return class_of(c) == 0; });
    std::ranges::stable_sort(begin, end, {}, class_of);
    begin = end;
  }
  icu::UnicodeString::fromUTF32(parts.data(), static_cast<std::int32_t>(parts.size())).toUTF8String(out);
}

// Returns an equivalent text. Bytes that are not UTF-8 stay as they are.
std::string with_long_clusters_ordered(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string out;
  std::vector<UChar32> cluster;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    cluster.clear();
    for (std::size_t next = begin; next < text.size();) {
      UChar32 c = 0;
      U8_NEXT(bytes, next, text.size(), c);
      if (!cluster.empty() && (c < 0 || cluster[0] < 0 || nfc().hasBoundaryBefore(c) != 0)) break;
      cluster.push_back(c);
      end = next;
    }
    if (end - begin > kLongCluster) {
      append_in_canonical_order(cluster, out);
    } else {
      out += text.substr(begin, end - begin);
    }
  }
  return out;
}

}  // namespace

std::string_view normalised(std::string_view text, std::string& storage) {
  UErrorCode status = U_ZERO_ERROR;
  const bool is_short = text.size() <= kLongCluster;
  if (is_short && !text.contains(kByteOrderMark) && nfc().isNormalizedUTF8(text, status) != 0) return text;
  std::string prepared = without_byte_order_marks(text);
  if (!is_short) prepared = with_long_clusters_ordered(prepared);
  std::string normal;
  icu::StringByteSink sink(&normal);
  nfc().normalizeUTF8(0, prepared, sink, nullptr, status);
  if (normal == text) return text;
  storage = std::move(normal);
  return storage;
}

}  // namespace wordlaws
