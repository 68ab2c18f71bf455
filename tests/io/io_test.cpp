#include <filesystem>
#include <sstream>

#include "io/decompress.h"
#include "io/digits.h"
#include "io/output.h"
#include "io/scan.h"
#include "io/table.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

std::string unpack(const std::string& archive) { return std::string(decompressed(stream_of(archive)).peek(1 << 20)); }

std::string one_cell_table(TableFormat format, const Json& value) {
  std::string text;
  write_table({{"n", "x"}, 1, [&](std::size_t, RowWriter& out) { out.count(7).cell(value); }}, format,
              [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

TEST_CASE("tokens and lines are found as a plain loop finds them", "[simd]") {
  Draws draws(1);
  for (std::size_t size = 0; size < 300; ++size) {
    Bytes text(size);
    for (char& c : text) c = "ab\xC3\x89\x1f\x0e\x08 \t\n\r\v\f"[draws.below(13)];
    std::istringstream plain{std::string(text.view())};
    std::vector<std::string> expected(std::istream_iterator<std::string>(plain), {}), found;
    Buffer<std::uint32_t> edges;
    find_tokens(text.view(), edges);
    for (std::size_t i = 0; i < edges.size(); i += 2) found.emplace_back(&text[edges[i]], edges[i + 1] - edges[i]);
    REQUIRE(found == expected);
    REQUIRE(count_lines(text.view()) == static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')));
  }
}

TEST_CASE("counts are written as the standard library writes them") {
  Draws draws(2);
  std::array<char, kLongestCount> digits{};
  std::size_t wrong = 0;
  for (std::uint64_t i = 0; i < 100'000; ++i) {
    for (const std::uint64_t value : {i, 99'950'000 + i, draws.bits() >> draws.below(64)}) {
      wrong += std::string(digits.data(), write_count(digits.data(), value)) != std::to_string(value) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("an archive is read whole or refused wherever it is cut") {
  const Scratch scratch;
  const std::string program = GENERATE("gzip", "bzip2", "xz", "xz -T2 --block-size=9999", "zstd");
  const std::string text = scratch.out("seq 300"), archive = scratch.out("seq 300 | " + program);
  CHECK(unpack(archive) == text);
  CHECK(unpack(archive + archive) == text + text);
  CHECK(unpack(scratch.out(": | " + program)).empty());
  for (std::size_t size = 10 /* the longest magic */; size < 2 * archive.size(); ++size) {
    INFO(program << " cut at " << size << " of twice " << archive.size());
    if (size != archive.size()) REQUIRE_THROWS_AS(unpack((archive + archive).substr(0, size)), Error);
  }
  std::string damaged = archive;
  damaged[damaged.size() / 2] ^= 0x10;
  CHECK_THROWS_AS(unpack(damaged), Error);
}

TEST_CASE("each table format keeps text as text") {
  CHECK(one_cell_table(TableFormat::kTsv, "\"=a") == "n\tx\n7\t\"=a\n");
  CHECK(one_cell_table(TableFormat::kTsv, "a\tb") == "n\tx\n7\ta▁b\n");
  CHECK(one_cell_table(TableFormat::kTsv, Json()) == "n\tx\n7\tNA\n");
  CHECK(one_cell_table(TableFormat::kCsv, "a,\"b") == "n,x\n7,\"a,\"\"b\"\n");
  for (const std::string formula : {"=1+1", "+1", "-1", "@a"}) {
    CHECK(one_cell_table(TableFormat::kCsv, formula) == "n,x\n7,'" + formula + "\n");
  }
  CHECK(one_cell_table(TableFormat::kCsv, -0.5) == "n,x\n7,-0.5\n");
  CHECK(one_cell_table(TableFormat::kJsonl, "é\"\\\x01") == "{\"n\":7,\"x\":\"é\\\"\\\\\\u0001\"}\n");
  CHECK(one_cell_table(TableFormat::kJsonl, Json()) == "{\"n\":7,\"x\":null}\n");
}

TEST_CASE("JSON holds no NaN and no invalid UTF-8") {
  CHECK_THROWS_AS(Json(std::nan("")).dump(), Error);
  CHECK(Json("caf\xE9").dump() == "\"caf\uFFFD\"");
  const std::string text = R"({"b":[1,-2.5,null],"a":{"t":true}})";
  CHECK(Json::parse(text).dump() == text);
}

TEST_CASE("a file that is not committed leaves the old one") {
  const Scratch scratch;
  write_file(scratch.path("f"), "old");
  AtomicFile(scratch.path("f")).write("new");
  CHECK(scratch.out("ls; cat f") == "data\nf\nold");
}

}  // namespace wordlaws
